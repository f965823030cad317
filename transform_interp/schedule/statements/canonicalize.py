"""`canonicalize`."""

from ...analysis import effects
from ...ir import ops
from ...ir.loop import loops_around
from ...transforms.context import TransformContext
from ...transforms.rewriting.passes import CANONICALIZE, clean_up, verify
from .declaration import statement


@statement("canonicalize")
def canonicalize(context: TransformContext) -> None:
    """Runs MLIR's canonicalizer on the whole kernel. No other statement needs it.

    Handles: a loop, buffer or linalg op that a variable or a recorded directive names is kept, even
    a loop of one trip or a buffer that nothing reads. So are the loops that use such a buffer. Any
    other op may be folded away, and a later use of a handle that has lost all its ops is an error
    that gives both lines.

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
    turning = {loop for op in uses for loop in loops_around(op)}
    clean_up(context.tracker, context.module, CANONICALIZE, named | turning)
    verify(context.tracker, context.module)
