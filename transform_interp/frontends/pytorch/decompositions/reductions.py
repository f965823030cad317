"""Means, variances, and extrema with their indices."""

import math
from collections.abc import Sequence
from functools import partial
from typing import Any

import torch
from torch import Tensor

from .common import Decomposition, aten, decomposes, widened


def _axes(x: Tensor, dim: Sequence[int] | None) -> list[int]:
    return list(dim or range(x.dim()))


@decomposes(aten.mean.dim, aten.mean.default)
def _mean(x: Tensor, dim: Any = None, keepdim: bool = False, *, dtype: Any = None) -> Any:
    if x.dim() == 0:
        return NotImplemented
    axes = _axes(x, dim)
    total = widened(x.to(dtype or x.dtype)).sum(axes, keepdim)
    return (total / math.prod(x.shape[axis] for axis in axes)).to(dtype or x.dtype)


@decomposes(aten.var_mean.correction)
def _var_mean(x: Tensor, dim: Any = None, *, correction: Any = None, keepdim: bool = False) -> Any:
    if x.dim() == 0 or x.is_complex():
        return NotImplemented
    axes = _axes(x, dim)
    count = math.prod(x.shape[axis] for axis in axes)
    if correction != 0:
        count = torch.sym_max(count - (1 if correction is None else correction), 0)
    mean = widened(x).mean(axes, keepdim=True)
    centered = widened(x) - mean
    variance = (centered * centered).sum(axes, keepdim) / count
    return variance.to(x.dtype), mean.reshape(variance.shape).to(x.dtype)


@decomposes(aten.var.correction)
def _var(x: Tensor, dim: Any = None, **options: Any) -> Any:
    both = _var_mean(x, dim, **options)
    return both if both is NotImplemented else both[0]


def _with_index(extreme: Decomposition, x: Tensor, dim: int, keepdim: bool = False) -> Any:
    """The first maximum or minimum, and its index. torch-mlir's index passes over a NaN."""
    if x.dim() == 0 or not x.is_floating_point():
        return NotImplemented
    best, count = extreme(x, dim, keepdim=True), x.shape[dim]
    positions = torch.arange(count).view([-1] + [1] * (x.dim() - 1 - dim % x.dim()))
    index = torch.where((x == best) | x.isnan(), positions, torch.iinfo(torch.int64).max)
    return best if keepdim else best.squeeze(dim), index.amin(dim, keepdim)


def _index_of(extreme: Decomposition, x: Tensor, dim: Any = None, keepdim: bool = False) -> Any:
    if x.dim() == 0 or not x.is_floating_point():
        return NotImplemented
    if dim is not None:
        return _with_index(extreme, x, dim, keepdim)[1]
    return _with_index(extreme, x.flatten(), 0)[1].view([1] * x.dim() if keepdim else [])


decomposes(aten.max.dim)(partial(_with_index, torch.amax))
decomposes(aten.min.dim)(partial(_with_index, torch.amin))
decomposes(aten.argmax.default)(partial(_index_of, torch.amax))
decomposes(aten.argmin.default)(partial(_index_of, torch.amin))
