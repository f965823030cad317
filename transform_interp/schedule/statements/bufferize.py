"""`bufferize`."""

from ...transforms.buffers.bufferization import bufferize_module
from ...transforms.context import TransformContext
from .declaration import statement


@statement("bufferize")
def bufferize(context: TransformContext) -> None:
    """Turns tensors into buffers, then runs the recorded directives in order.

    It is implied at the end of a schedule, and does nothing to a kernel that is on buffers. Tensor
    arguments are never written.

    Handles: linalg ops and loops keep theirs. A handle to a `tensor.empty`, `tensor.pad`,
    `bufferization.alloc_tensor` or staged buffer names the `memref.alloc` behind it.

    ```sched
    mm = match("linalg.matmul")
    k = tile(mm, [0, 0, 32])
    b = stage(mm, operand=1, at=k)
    bufferize()
    require b == match("memref.alloc", within=k)
    ```
    """
    if context.on_tensors:
        bufferize_module(context.tracker, context.entry, context.quote)
        context.on_tensors = False
        context.run_directives()
