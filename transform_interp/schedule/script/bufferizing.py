"""Takes over the buffers that upstream's ops make, and runs the directives that wait for them."""

from mlir import ir
from mlir.dialects import memref

from ...ir import ops
from ...transforms.buffers.globals import has_program_globals
from ...transforms.context import TransformContext
from ...transforms.pipelining.ring import Ring
from ..statements.bufferize import bufferize, run_recorded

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
        else:
            run_recorded(context)
    elif boundaries:
        users = {
            op.name
            for op in ops.walk(module)
            if any(map(ops.is_tensor, [*op.operands, *op.results]))
        }
        if users & _CONVERSIONS and users <= _CONVERSIONS | {"func.return", "func.call"}:
            bufferize(context)


def retype_byte_buffers(context: TransformContext) -> None:
    """Upstream's `promote` allocates bytes and views them as a tile. A device's memory is typed,
    so there the tile itself is allocated."""
    everything = ops.walk(context.module) if context.target.has_launches else []
    for op in [op for op in everything if op.name == "memref.view"]:
        bytes_ = ops.producer(op.operands[0], *ops.ALLOCATIONS)
        if bytes_ is None or ops.constant(op.operands[1]) != 0:
            continue
        others = [user for user in ops.users(bytes_.result) if user != op]
        is_only_view = all(user.name == "memref.dealloc" for user in others)
        if is_only_view and op.block == bytes_.block and not context.tracker.fact(bytes_, Ring):
            create = memref.AllocOp if bytes_.name == "memref.alloc" else memref.AllocaOp
            with ir.InsertionPoint(op), bytes_.location:
                tile = create(op.result.type, list(op.operands)[2:], []).operation
            context.tracker.supersede(op, tile)
            context.tracker.supersede(bytes_, tile)
