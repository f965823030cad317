"""Moves a transpose behind a pad or a concatenation, so that a layout carries through them."""

from mlir import ir
from mlir.dialects import tensor

from ...ir import ops
from ...ir.handles import Tracker
from ...ir.slices import padding
from . import views
from .reading import formula_of
from .writing import replace_op, restored


def sink_transpose(tracker: Tracker, op: ir.Operation) -> None:
    if op.name not in ("tensor.pad", "tensor.concat") or tracker.has_facts(op):
        return
    if not all(map(views.is_static, [*op.operands, op.result])):
        return
    axes = [axis for axis, size in enumerate(op.result.type.shape) if size != 1]
    sources = [_transposed(tracker, operand, axes) for operand in op.operands]
    order = sources[0] and sources[0][1]
    if not order or any(source is None or source[1] != order for source in sources):
        return
    stored = [axes[n] for n in order]
    shape = [op.result.type.shape[axis] for axis in stored]
    type_ = ir.RankedTensorType.get(shape, op.result.type.element_type)
    operands = [
        views.reshaped(source[0], [operand.type.shape[axis] for axis in stored])
        for source, operand in zip(filter(None, sources), op.operands)
    ]
    if op.name == "tensor.concat":
        new = tensor.ConcatOp(type_, stored.index(op.attributes["dim"].value), operands).operation
    elif not any(ops.uses(index) for index in ops.body(op).arguments):
        low, high = ([side[axis] for axis in stored] for side in padding(op))
        new = tensor.PadOp(type_, operands[0], [], [], low, high).operation
        block = new.regions[0].blocks.append(*[ir.IndexType.get()] * len(stored))
        for inner in ops.children(ops.body(op)):
            block.append(inner)
    else:
        return
    tracker.add_successor(op, new)
    whole = views.squeezed(op.result.type.shape)
    replace_op(tracker, op, restored(tracker, new.result, whole, order))


def _transposed(
    tracker: Tracker, value: ir.Value, axes: list[int]
) -> tuple[ir.Value, list[int]] | None:
    """The tensor that `value` is a transpose of, and which of `axes` each of its own is."""
    maker = ops.producer(views.root(value))
    copy = maker and formula_of(tracker, maker)
    if not copy or not copy.is_copy or not copy.is_whole(copy.inputs[0]):
        return None
    if list(copy.shape) != [value.type.shape[axis] for axis in axes]:
        return None
    return copy.inputs[0].value, copy.inputs[0].dimensions
