"""Spells out the strides of a `memref.expand_shape` that has dynamic sizes.

Upstream's lowering ignores the sizes that the op is given. It finds them by dividing, and aborts if
an axis is split into more than one that is dynamic.
"""

from mlir import ir
from mlir.dialects import arith, memref

from ...payload import ops
from ...payload.slices import expanded_shape, reassociation
from ...rewriting import build


def _lower(op: ir.Operation) -> None:
    source, sizes = op.operands[0], expanded_shape(op)
    with ir.InsertionPoint(op), op.location:
        base, offset, *rest = memref.ExtractStridedMetadataOp(source).results
        strides = [build.constant(1)] * len(sizes)
        for stride, group in zip(rest[source.type.rank :], reassociation(op)):
            for axis in reversed(group):
                strides[axis], stride = stride, arith.muli(stride, build.index(sizes[axis]))
        view = build.reinterpret(op.result.type, base, offset, sizes, strides)
    op.result.replace_all_uses_with(view)
    op.erase()


def lower_expansions(module: ir.Operation) -> None:
    for op in ops.walk(module):
        if op.name == "memref.expand_shape" and not op.result.type.has_static_shape:
            _lower(op)
