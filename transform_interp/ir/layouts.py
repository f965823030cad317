"""Whether a layout gives each element of a buffer a place of its own."""

import math
import operator
from typing import Any

import numpy as np
from mlir import ir

from . import affine, ops

_MAX_ENUMERATED = 1 << 20  # elements
_OPERATORS: dict[str, Any] = {
    "addi": operator.add,
    "muli": operator.mul,
    "mod": operator.mod,
    "floordivsi": operator.floordiv,
    "ceildivsi": lambda left, right: -(-left // right),
}


def is_static(type_: ir.Type) -> bool:
    """Whether the type alone says where each element is."""
    return type_.has_static_shape and not type_.affine_map.n_symbols


def is_one_to_one(type_: ir.Type) -> bool:
    """False if two elements share a place, or if the type cannot rule that out."""
    if _keeps_indices(type_.affine_map) or _has_nested_strides(type_):
        return True
    if not is_static(type_) or (count := math.prod(type_.shape)) > _MAX_ENUMERATED:
        return False
    indices = list(np.indices(type_.shape).reshape(type_.rank, count))
    places = affine.fold(type_.affine_map, indices, lambda n: np.full(count, n), _apply)
    return len(np.unique(np.array(places), axis=1).T) == count


def _apply(name: str, left: Any, right: Any) -> Any:
    return _OPERATORS[name](left, right)


def _keeps_indices(map_: ir.AffineMap) -> bool:
    """Whether each index is a result, or its quotient and its remainder by one divisor both are."""
    results = list(map_.results)
    split = [
        result.lhs
        for result in results
        if isinstance(result, ir.AffineModExpr)
        and ir.AffineExpr.get_floor_div(result.lhs, result.rhs) in results
    ]
    indices = (ir.AffineExpr.get_dim(d, map_.context) for d in range(map_.n_dims))
    return all(index in results + split for index in indices)


def _has_nested_strides(type_: ir.Type) -> bool:
    """Whether a step along each axis passes all that the shorter strides reach."""
    if not (ops.has_strides(type_) and type_.has_static_shape):
        return False
    reach, strides = 0, type_.get_strides_and_offset()[0]
    for stride, size in sorted(zip(map(abs, strides), type_.shape)):
        if size > 1 and not reach < stride < abs(ir.ShapedType.get_dynamic_stride_or_offset()):
            return False
        reach += stride * max(size - 1, 0)
    return True
