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
    type_ = _collapsed_type(value, value.type.shape, groups)
    return tensor.collapse_shape(type_, value, _reassociation(groups))


def expand(
    value: ir.Value, groups: Sequence[Sequence[int]], sizes: Sequence[build.Index]
) -> ir.Value:
    if all(len(group) == 1 for group in groups):
        return value
    static, dynamic = build.split_mixed(sizes)
    source = build.cast(value, _collapsed_type(value, static, groups))
    type_ = ir.RankedTensorType.get(static, value.type.element_type)
    return tensor.expand_shape(type_, source, _reassociation(groups), dynamic, static)


def _collapsed_type(like: ir.Value, shape: list[int], groups: Sequence[Sequence[int]]) -> ir.Type:
    joined = [[shape[axis] for axis in group] for group in groups]
    sizes = [build.DYNAMIC if build.DYNAMIC in group else math.prod(group) for group in joined]
    return ir.RankedTensorType.get(sizes, like.type.element_type)


def _reassociation(groups: Sequence[Sequence[int]]) -> ir.Attribute:
    i64 = ir.IntegerType.get_signless(64)
    axes = [[ir.IntegerAttr.get(i64, axis) for axis in group] for group in groups]
    return ir.ArrayAttr.get(list(map(ir.ArrayAttr.get, axes)))


def absorb_unit_axes(tracker: Tracker, op: ir.Operation) -> None:
    """Makes a generic read the source of each input's `expand_shape` that only adds unit axes.

    Such a reshape follows a reduction that keeps its dimensions, and would stop it being fused.
    """
    if op.name != "linalg.generic":
        return
    linalg = Structured(op)
    maps = list(linalg.maps)
    for number in linalg.inputs:
        reshape = ops.producer(linalg.operands[number], "tensor.expand_shape")
        if reshape is None:
            continue
        shape, subscripts = reshape.result.type.shape, linalg.subscripts[number]
        needed = [size != 1 or bool(s.coefficients) for size, s in zip(shape, subscripts)]
        kept = [[axis for axis in group if needed[axis]] for group in Reshape(reshape).groups]
        if kept and all(len(axes) == 1 for axes in kept):
            op.operands[number] = reshape.operands[0]
            maps[number] = maps[number].get_submap([axes[0] for axes in kept])
            if ops.is_unused(reshape) and reshape not in tracker.named():
                tracker.erase(reshape)
    op.attributes["indexing_maps"] = ir.ArrayAttr.get([ir.AffineMapAttr.get(map_) for map_ in maps])
