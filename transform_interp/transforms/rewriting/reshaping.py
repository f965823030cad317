"""Splits and joins the axes of tensors."""

import math
from collections.abc import Sequence

from mlir import ir
from mlir.dialects import tensor

from ...ir import ops
from ...ir.handles import Tracker
from ...ir.reshapes import Reshape
from ...ir.structured import Structured
from . import build


def collapse(value: ir.Value, groups: Sequence[Sequence[int]]) -> ir.Value:
    if all(len(group) == 1 for group in groups):
        return value
    kind = _collapsed_type(value, value.type.shape, groups)
    return tensor.collapse_shape(kind, value, _reassociation(groups))


def expand(
    value: ir.Value, groups: Sequence[Sequence[int]], sizes: Sequence[build.Index]
) -> ir.Value:
    if all(len(group) == 1 for group in groups):
        return value
    static, dynamic = build.split(sizes)
    source = build.cast(value, _collapsed_type(value, static, groups))
    kind = ir.RankedTensorType.get(static, value.type.element_type)
    return tensor.expand_shape(kind, source, _reassociation(groups), dynamic, static)


def _collapsed_type(like: ir.Value, shape: list[int], groups: Sequence[Sequence[int]]) -> ir.Type:
    joined = [[shape[axis] for axis in group] for group in groups]
    sizes = [min(each) if min(each) < 0 else math.prod(each) for each in joined]
    return ir.RankedTensorType.get(sizes, like.type.element_type)


def _reassociation(groups: Sequence[Sequence[int]]) -> ir.Attribute:
    word = ir.IntegerType.get_signless(64)
    return ir.ArrayAttr.get(
        [ir.ArrayAttr.get([ir.IntegerAttr.get(word, a) for a in g]) for g in groups]
    )


def absorb_unit_axes(tracker: Tracker, op: ir.Operation) -> None:
    """Let a generic read past an `expand_shape` that only adds axes of size 1, as after a reduction
    that keeps its dimensions. Its producer can then be fused."""
    if op.name != "linalg.generic":
        return
    linalg = Structured(op)
    maps = list(linalg.maps)
    for number in linalg.inputs:
        reshape = ops.producer(linalg.operands[number], "tensor.expand_shape")
        if reshape is None:
            continue
        shape, subscripts = reshape.result.type.shape, linalg.subscripts[number]
        groups = Reshape(reshape).groups
        kept = [
            [a for a in group if shape[a] != 1 or subscripts[a].coefficients] for group in groups
        ]
        if groups and all(len(axes) == 1 for axes in kept):
            op.operands[number] = reshape.operands[0]
            maps[number] = maps[number].get_submap([axes[0] for axes in kept])
            if ops.is_unused(reshape) and reshape not in tracker.named():
                tracker.erase(reshape)
    op.attributes["indexing_maps"] = ir.ArrayAttr.get([ir.AffineMapAttr.get(map_) for map_ in maps])
