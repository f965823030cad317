"""`bufferize` moves the kernel from tensors to buffers."""

from ...transforms.buffers.bufferization import bufferize_module
from ...transforms.context import TransformContext
from .declaration import statement


@statement("bufferize")
def bufferize(context: TransformContext) -> None:
    """Converts tensors to buffers, then runs the recorded [directives](language.md#directives).

    It runs by itself at the end of a schedule, and does nothing if the kernel is already on
    buffers. The kernel never writes to its tensor arguments.

    Handles: those of linalg ops and loops stay valid. A handle to a `tensor.empty`, `tensor.pad`,
    `bufferization.alloc_tensor` or staged buffer now names the `memref.alloc` that stores it.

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
