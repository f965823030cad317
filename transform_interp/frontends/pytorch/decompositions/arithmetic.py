"""Elementwise ops that torch-mlir would compute slowly or differently from PyTorch."""

from collections.abc import Callable
from typing import Any

import torch
from torch import Tensor

from .common import aten, common_type, decomposes, widened


@decomposes(aten.pow.Tensor_Scalar)
def _power(x: Tensor, exponent: Any) -> Any:
    forms: dict[float, Callable[[Tensor], Tensor]] = {
        2: lambda x: x * x,
        3: lambda x: x * x * x,
        0.5: torch.sqrt,
        -0.5: torch.rsqrt,
        -1: torch.reciprocal,
    }
    is_square = type(exponent) is int and exponent == 2 and x.dtype != torch.bool
    if type(exponent) not in (int, float) or not (x.is_floating_point() or is_square):
        return NotImplemented
    return forms[exponent](widened(x)).to(x.dtype) if exponent in forms else NotImplemented


@decomposes(aten.reciprocal.default)
def _reciprocal(x: Tensor) -> Any:
    """torch-mlir asserts that no element is zero."""
    return x.new_ones(()) / x if not x.is_complex() else NotImplemented


def _promoted(a: Any, b: Any) -> tuple[Tensor, Tensor, torch.dtype]:
    """Both operands in the type in which PyTorch computes, and the type of its result."""
    dtype = common_type(a, b)

    def converted(x: Any) -> Tensor:
        if isinstance(x, Tensor):
            return widened(x.to(dtype))
        if dtype.is_floating_point:
            return torch.full((), x, dtype=torch.promote_types(dtype, torch.float32))
        return torch.full((), x, dtype=torch.int64).to(dtype)

    return converted(a), converted(b), dtype


@decomposes(aten.fmod.Tensor, aten.fmod.Scalar)
def _fmod(a: Tensor, b: Any) -> Any:
    """torch-mlir's rounds a quotient, but its remainder is exact."""
    a, b, dtype = _promoted(a, b)
    if not dtype.is_floating_point:
        return NotImplemented
    rest = a.abs() % b.abs()
    return torch.where(rest == a.abs(), a, torch.where(a < 0, -rest, rest)).to(dtype)


@decomposes(aten.floor_divide.default, aten.floor_divide.Scalar)
def _floor_divide(a: Tensor, b: Any) -> Tensor:
    """torch-mlir takes the floor of a rounded quotient, so that 1 // 0.1 is 10 and not 9."""
    a, b, dtype = _promoted(a, b)
    if not dtype.is_floating_point:
        quotient = torch.div(a, b, rounding_mode="trunc")
        is_above = (quotient * b != a) & ((a < 0) ^ (b < 0))
        return torch.where(is_above, quotient - 1, quotient)
    rest = _fmod(a, b)
    near = (a - rest) / b
    near = torch.where((rest != 0) & ((rest < 0) ^ (b < 0)), near - 1, near)
    whole = torch.where(near - near.floor() > 0.5, near.floor() + 1, near.floor())
    return torch.where(b == 0, a / b, torch.where(near == 0, a / b * 0, whole)).to(dtype)


@decomposes(aten.div.Tensor_mode, aten.div.Scalar_mode)
def _divide(a: Tensor, b: Any, *, rounding_mode: str | None) -> Any:
    return _floor_divide(a, b) if rounding_mode == "floor" else NotImplemented


@decomposes(aten.neg.default)
def _negate(x: Tensor) -> Any:
    """torch-mlir negates an integer as a float."""
    return NotImplemented if x.is_floating_point() or x.is_complex() else x.new_zeros(()) - x


@decomposes(aten.copysign.Tensor)
def _copy_sign(a: Tensor, b: Tensor) -> Any:
    if a.is_floating_point() or b.is_floating_point():
        return NotImplemented
    return torch.copysign(a.to(torch.get_default_dtype()), b.to(torch.get_default_dtype()))


@decomposes(aten.maximum.default)
def _maximum(a: Tensor, b: Tensor) -> Any:
    """torch-mlir's drops a NaN, as does its minimum."""
    return torch.where((a > b) | a.isnan(), a, b) if a.is_floating_point() else NotImplemented


@decomposes(aten.minimum.default)
def _minimum(a: Tensor, b: Tensor) -> Any:
    return torch.where((a < b) | a.isnan(), a, b) if a.is_floating_point() else NotImplemented


@decomposes(aten.hardtanh.default)
def _hardtanh(x: Tensor, min_val: Any = -1, max_val: Any = 1) -> Any:
    return x.clamp(min_val, max_val) if x.is_floating_point() else NotImplemented
