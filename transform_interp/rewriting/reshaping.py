"""Splits and joins the axes of tensors."""

import math
from collections.abc import Sequence

from mlir import ir
from mlir.dialects import tensor

from . import build


def collapse(value: ir.Value, groups: Sequence[Sequence[int]]) -> ir.Value:
    if all(len(group) == 1 for group in groups):
        return value
    shape = []
    for group in groups:
        sizes = [value.type.shape[axis] for axis in group]
        shape.append(min(sizes) if min(sizes) < 0 else math.prod(sizes))
    kind = ir.RankedTensorType.get(shape, value.type.element_type)
    return tensor.collapse_shape(kind, value, _reassociation(groups))


def expand(
    value: ir.Value, groups: Sequence[Sequence[int]], sizes: Sequence[build.Index]
) -> ir.Value:
    if all(len(group) == 1 for group in groups):
        return value
    static, dynamic = build.split(sizes)
    joined = [[static[axis] for axis in group] for group in groups]
    shape = [min(each) if min(each) < 0 else math.prod(each) for each in joined]
    source = build.cast(value, ir.RankedTensorType.get(shape, value.type.element_type))
    kind = ir.RankedTensorType.get(static, value.type.element_type)
    return tensor.expand_shape(kind, source, _reassociation(groups), dynamic, static)


def _reassociation(groups: Sequence[Sequence[int]]) -> ir.Attribute:
    word = ir.IntegerType.get_signless(64)
    return ir.ArrayAttr.get(
        [ir.ArrayAttr.get([ir.IntegerAttr.get(word, a) for a in g]) for g in groups]
    )
