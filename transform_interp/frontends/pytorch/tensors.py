"""Passes tensors to kernels and back, without copying them."""

from collections.abc import Sequence
from functools import cache
from typing import Any

import numpy as np
import torch

from ...runtime import arrays, dlpack
from ...runtime.arrays import Array
from .nodes import DTYPES
from .plan import Port


@cache
def _numpy_type(dtype: torch.dtype) -> np.dtype[Any]:
    return arrays.dtype_of(DTYPES[dtype])


def to_argument(value: Any, port: Port) -> Any:
    """The array keeps the memory alive, but not the tensor.

    `Tensor.numpy` would not do: it lacks bf16, and forbids resizing the tensor ever after.
    """
    if port.order is None:
        return value
    stored = value.permute(port.order).resolve_neg().contiguous()
    shape, dtype = stored.shape, _numpy_type(stored.dtype)
    owner = stored.untyped_storage()
    return arrays.view(stored.data_ptr(), shape, dlpack.row_major(shape), dtype, owner)


def from_result(array: Array, port: Port) -> torch.Tensor:
    order: Sequence[int] = port.order or ()
    array = array.transpose([order.index(axis) for axis in range(len(order))])
    if port.dtype == torch.bfloat16:
        return torch.from_numpy(array.view(np.int16)).view(torch.bfloat16)
    return torch.from_numpy(array.view(_numpy_type(port.dtype)))
