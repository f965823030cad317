"""`canonicalize` runs MLIR's canonicalizer, and keeps the ops that handles name."""

from ...analysis import effects
from ...ir import ops
from ...ir.loop import LOOPS, loops_around
from ...transforms.context import TransformContext
from ...transforms.rewriting.passes import CANONICALIZE, clean_up, verify
from .declaration import statement


@statement("canonicalize")
def canonicalize(context: TransformContext) -> None:
    """Runs MLIR's canonicalizer on the whole kernel. No other statement requires it.

    Handles: a loop, buffer or linalg op is kept if a variable or a recorded directive names it,
    even a loop of one iteration or a buffer that nothing reads. The loops that use such a buffer
    are kept too. Any other op may be folded away. Using a handle whose ops are all gone is an
    error, which gives the line of the use and the line of the removal.

    ```sched
    mm = match("linalg.matmul")
    j, k = tile(mm, [0, 16, 1000000])
    canonicalize()
    require len(k) == 1
    ```
    """
    verify(context.tracker, context.module)
    named = context.tracker.named()
    buffers = [op for op in named if op.name in ops.ALLOCATIONS + ops.TENSOR_ALLOCATIONS]
    uses = [user for op in buffers for user in (op, *effects.buffer_users(op.result))]
    using_loops = {loop for op in uses for loop in loops_around(op, LOOPS)}
    clean_up(context.tracker, context.module, CANONICALIZE, named | using_loops)
    verify(context.tracker, context.module)
