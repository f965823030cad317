"""Comparisons, with both sides first converted to one type, as PyTorch does.

torch-mlir compares an f32 with a number in f64, so that `x == 0.1` is never true. It also takes
True for -1.
"""

from functools import partial
from typing import Any

import torch
from torch import Tensor
from torch._subclasses.fake_tensor import unset_fake_temporarily
from torch.utils._python_dispatch import _disable_current_modes

from .common import aten, common_type, decomposes


def _compare(op: Any, a: Tensor, b: Any) -> Any:
    dtype = common_type(a, b)
    if dtype.is_complex:
        return NotImplemented
    if a is b and op in (aten.eq, aten.ne, aten.le, aten.ge):  # torch-mlir would forget NaNs
        return a.isnan() if op is aten.ne else ~a.isnan()
    dtype = torch.int32 if dtype == torch.bool else dtype
    if isinstance(b, Tensor):
        return NotImplemented if a.dtype == b.dtype == dtype else op(a.to(dtype), b.to(dtype))
    if not isinstance(b, int | float):
        return op(a.to(dtype), a.new_full((), b, dtype=dtype))
    rounded = _rounded(b, dtype)
    is_ready = a.dtype == dtype and repr(rounded) == repr(b)
    return NotImplemented if is_ready else op(a.to(dtype), rounded)


def _rounded(number: float, dtype: torch.dtype) -> Any:
    exact = torch.float64 if isinstance(number, float) else torch.int64
    with _disable_current_modes(), unset_fake_temporarily():
        return torch.tensor(number, dtype=exact).to(dtype).item()


for _op in (aten.eq, aten.ne, aten.lt, aten.le, aten.gt, aten.ge):
    decomposes(_op.Tensor, _op.Scalar)(partial(_compare, _op))
