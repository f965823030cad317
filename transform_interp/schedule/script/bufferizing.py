"""Notices that a script has bufferized the kernel, and runs the directives that waited for it."""

from ...ir import ops
from ...transforms.buffers.globals import has_program_globals
from ...transforms.context import TransformContext
from ..statements.bufferize import bufferize

_CONVERSIONS = {"bufferization.to_buffer", "bufferization.to_tensor"}


def catch_up(context: TransformContext, boundaries: bool = False) -> None:
    """Does nothing while ops work on tensors. With `boundaries`, the functions' arguments and
    results may still be tensors, as upstream leaves them by default, and are converted too."""
    module = context.module
    if not context.on_tensors:
        return
    if not ops.has_tensors(module):
        if has_program_globals(module):
            bufferize(context)
        context.on_tensors = False
        context.run_directives()
    elif boundaries:
        users = {
            op.name
            for op in ops.walk(module)
            if any(map(ops.is_tensor, [*op.operands, *op.results]))
        }
        if users & _CONVERSIONS and users <= _CONVERSIONS | {"func.return", "func.call"}:
            bufferize(context)
