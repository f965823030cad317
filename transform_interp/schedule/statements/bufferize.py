"""`bufferize` moves the kernel from tensors to buffers."""

from ...ir.loop import Loop
from ...support.errors import Refusal
from ...transforms.buffers.bufferization import bufferize_module
from ...transforms.buffers.fixed_buffers import carries_buffers, device_loops, fix_carried_buffers
from ...transforms.context import NeedsBuffers, TransformContext
from ...transforms.scope import only_affected
from ...transforms.sliding.slide import slide_recorded
from .declaration import statement


@statement("bufferize")
def bufferize(context: TransformContext) -> None:
    """Converts tensors to buffers, then runs the recorded [directives](language.md#directives).

    It runs by itself at the end of a schedule, and does nothing if the kernel is already on
    buffers. A compiled kernel never writes to its tensor arguments, and one from `apply` writes
    only to those marked `bufferization.writable = true`.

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
    if context.request.until:
        if context.call.name != "bufferize":
            cause = 'this bufferizes the kernel, but the caller asked to stop at "tensors"'
            raise Refusal(cause, fix="write bufferize() before it")
        raise NeedsBuffers(context.call)
    if context.on_tensors:
        needs_fixed_buffers = context.target.has_launches and not carries_buffers(context.module)
        with only_affected(context):
            entry = None if context.request.is_whole_module else context.entry
            bufferize_module(context.tracker, context.module, entry, context.quote)
            for loop in device_loops(context.module) if needs_fixed_buffers else ():
                fix_carried_buffers(context.tracker, Loop(loop))
        run_recorded(context)


def run_recorded(context: TransformContext) -> None:
    """Does what waited for buffers. Windows slide first, as part of making their buffers."""
    context.on_tensors = False
    slide_recorded(context)
    context.run_directives()
