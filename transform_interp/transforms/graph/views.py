"""Looks through reshapes of static tensors, and builds them again."""

from collections.abc import Sequence
from itertools import accumulate
from operator import mul

from mlir import ir
from mlir.dialects import tensor

from ...ir import ops
from ...ir.reshapes import TENSOR_RESHAPES
from ..rewriting import reshaping
from .formulas import Shape

_RESHAPES = (*TENSOR_RESHAPES, "tensor.cast", "tensor.reshape")


def is_static(value: ir.Value) -> bool:
    """Whether it is a plain tensor of known sizes, none of which is 0."""
    type_ = value.type
    is_plain = isinstance(type_, ir.RankedTensorType) and type_.encoding is None
    return is_plain and all(size > 0 for size in type_.shape)


def is_reshape(op: ir.Operation) -> bool:
    if op.name not in _RESHAPES or not (is_static(op.operands[0]) and is_static(op.result)):
        return False
    return op.name != "tensor.reshape" or ops.producer(op.operands[1], "arith.constant") is not None


def root(value: ir.Value) -> ir.Value:
    """The tensor that `value` is a reshape of, or else `value`."""
    while (op := ops.producer(value)) is not None and is_reshape(op):
        value = op.operands[0]
    return value


def readers(value: ir.Value) -> set[ir.Operation]:
    """The ops that use `value` or a reshape of it."""
    found: set[ir.Operation] = set()
    for user in ops.users(value):
        found |= readers(user.result) if is_reshape(user) else {user}
    return found


def squeezed(shape: Sequence[int]) -> Shape:
    return tuple(size for size in shape if size != 1)


def reshaped(value: ir.Value, shape: Sequence[int]) -> ir.Value:
    """`value` in another shape, by at most one collapse and one expansion."""
    old, new = list(value.type.shape), list(shape)
    if old == new:
        return value
    result = ir.RankedTensorType.get(new, value.type.element_type)
    if not squeezed(new):  # one element, which may need a tensor of rank 0 in between
        scalar, groups = ir.RankedTensorType.get([], result.element_type), ir.ArrayAttr.get([])
        value = tensor.collapse_shape(scalar, value, groups) if old else value
        return tensor.expand_shape(result, value, groups, [], new) if new else value
    cuts = sorted((set(accumulate(old, mul)) & set(accumulate(new, mul))) - {1})
    return reshaping.expand(reshaping.collapse(value, _groups(old, cuts)), _groups(new, cuts), new)


def _groups(shape: list[int], cuts: list[int]) -> list[list[int]]:
    groups: list[list[int]] = [[] for _ in cuts]
    for axis, count in enumerate(accumulate(shape, mul)):
        groups[next(n for n, cut in enumerate(cuts) if count <= cut)].append(axis)
    return groups
