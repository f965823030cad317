"""Computes explicit strides for the views that upstream's lowering gets wrong.

For a subview that drops axes, it guesses from the strides which axes those are, and may abort or
guess wrong. For an `expand_shape`, it ignores the sizes that the op is given and finds them by
dividing, and aborts if an axis is split into more than one that is dynamic.
"""

from mlir import ir
from mlir.dialects import arith, memref

from ...ir import ops
from ...ir.reshapes import Reshape
from ...ir.slices import Slice
from ...transforms.rewriting import build


def lower_views(module: ir.Operation) -> None:
    everything = ops.walk(module)
    any_strided = any(op.name == "memref.subview" and not Slice(op).is_dense for op in everything)
    for op in everything:
        if op.name == "memref.subview" and _may_be_misread(op, any_strided):
            lower = _subview
        elif op.name == "memref.expand_shape" and not op.result.type.has_static_shape:
            lower = _expansion
        else:
            continue
        with ir.InsertionPoint(op), op.location:
            op.result.replace_all_uses_with(lower(op))
        op.erase()


def _may_be_misread(subview: ir.Operation, any_strided: bool) -> bool:
    """Upstream guesses right if the source's strides all differ and every subview is dense.

    Such a subview is left to be folded into its accesses, as streaming stores require.
    """
    source = subview.operands[0].type
    if subview.result.type.rank == source.rank:
        return False
    return any_strided or len(set(source.get_strides_and_offset()[0])) < source.rank


def _metadata(view: ir.Value) -> tuple[ir.Value, ir.Value, list[ir.Value]]:
    base, offset, *sizes_and_strides = memref.ExtractStridedMetadataOp(view).results
    return base, offset, sizes_and_strides[view.type.rank :]


def _subview(op: ir.Operation) -> ir.Value:
    part = Slice(op)
    whole_rank = build.slice_of(part.whole, part.offsets, part.sizes, strides=part.strides)
    base, offset, strides = _metadata(whole_rank)
    sizes, strides = ([axes[axis] for axis in part.kept] for axes in (part.sizes, strides))
    return build.reinterpret(op.result.type, base, offset, sizes, strides)


def _expansion(op: ir.Operation) -> ir.Value:
    (base, offset, outer), sizes = _metadata(op.operands[0]), Reshape(op).sizes
    strides = Reshape(op).split_strides(
        outer, build.constant(1), lambda stride, axis: arith.muli(stride, build.index(sizes[axis]))
    )
    return build.reinterpret(op.result.type, base, offset, sizes, strides)
