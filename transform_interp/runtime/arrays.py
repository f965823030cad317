"""Checks NumPy values against ports, and converts between arrays and memref descriptors."""

import ctypes
from numbers import Complex, Integral, Real
from typing import Any

import numpy as np
from numpy.lib.stride_tricks import as_strided
from numpy.typing import NDArray

from ..errors import ArgumentError
from .interface import Port

Array = NDArray[Any]
_OVERLAP_EFFORT = 100_000


def dtype_of(name: str) -> np.dtype[Any]:
    if name == "bfloat16":
        import ml_dtypes  # takes a second

        return np.dtype(ml_dtypes.bfloat16)
    return np.dtype(name)


def is_integer(dtype: np.dtype[Any]) -> bool:
    return dtype.kind in "biu"


def checked(value: object, port: Port, what: str) -> Array:
    """`value` as an array, of rank 0 for a scalar. An array is not copied."""
    if port.shape is None:
        return _scalar(value, port, what)
    if not hasattr(value, "__array__"):
        raise ArgumentError(f"{what} must be an array for {port.type}, not {type(value).__name__}")
    array = np.asarray(value)
    if array.dtype.name not in port.dtypes:
        raise ArgumentError(
            f"{what} has dtype {array.dtype}, but {port.type} needs {port.dtypes[0]}"
        )
    if array.ndim != len(port.shape):
        raise ArgumentError(
            f"{what} has rank {array.ndim}, but {port.type} has rank {len(port.shape)}"
        )
    if any(wanted not in (None, size) for wanted, size in zip(port.shape, array.shape)):
        raise ArgumentError(f"{what} has shape {array.shape}, which does not fit {port.type}")
    return array


def _scalar(value: Any, port: Port, what: str) -> Array:
    if isinstance(value, np.ndarray | np.generic) and value.ndim == 0:
        value = value.item()
    dtypes = [dtype_of(name) for name in port.dtypes]
    kind = dtypes[0].kind
    if not isinstance(value, Integral if kind in "biu" else Complex if kind == "c" else Real):
        wanted = "an integer" if kind in "iu" else "a boolean" if kind == "b" else "a number"
        raise ArgumentError(f"{what} must be {wanted} for {port.type}, not {type(value).__name__}")
    number: Any = value
    for dtype in dtypes[:1] if port.type == "index" else dtypes:
        try:
            with np.errstate(over="ignore"):
                array = (
                    np.array(number, dtype) if kind in "biuc" else np.array(float(number), dtype)
                )
        except OverflowError:
            continue
        if not is_integer(dtype) or array.item() == number:
            return array.view(dtypes[0])
    raise ArgumentError(f"{what} is {value}, which does not fit {port.type}")


def overlap(first: Array, second: Array) -> bool:
    try:
        return bool(np.shares_memory(first, second, max_work=_OVERLAP_EFFORT))  # type: ignore[arg-type]
    except np.exceptions.TooHardError:
        return True


def overlaps_itself(array: Array) -> bool:
    """May err towards yes, for strides that only `as_strided` makes."""
    reach = array.itemsize
    for stride, size in sorted((abs(t), n) for t, n in zip(array.strides, array.shape) if n > 1):
        if stride < reach:
            return array.size > 0
        reach += stride * (size - 1)
    return False


def fits(array: Array, port: Port) -> bool:
    """Whether the kernel can use the array's own memory."""
    if not (array.flags.aligned and array.dtype.isnative):
        return False
    if port.strides is None:
        return array.flags.c_contiguous
    return all(
        size <= 1 or (stride % array.itemsize == 0 and wanted in (None, stride // array.itemsize))
        for size, stride, wanted in zip(array.shape, array.strides, port.strides)
    )


def conforming_copy(array: Array, port: Port) -> Array:
    dtype = array.dtype.newbyteorder("=") if not array.dtype.isnative else array.dtype
    if port.strides is None:
        return np.array(array, dtype, order="C")
    # Dynamic strides go outside all the static ones.
    spans = [(s or 0) * max(n - 1, 0) for s, n in zip(port.strides, array.shape)]
    length, strides = 1 + sum(map(abs, spans)), list(port.strides)
    for axis in reversed(range(array.ndim)):
        if strides[axis] is None:
            strides[axis], length = length, length * max(array.shape[axis], 1)
    storage = np.empty(length, dtype)[-sum(span for span in spans if span < 0) :]
    copy = as_strided(storage, array.shape, [(s or 0) * dtype.itemsize for s in strides])
    if overlaps_itself(copy):
        raise ArgumentError(f"shape {array.shape} does not fit the strides of {port.type}")
    copy[...] = array
    return copy


def describe(array: Array, port: Port) -> list[int]:
    """The words of a memref descriptor."""
    offset = port.offset or 0
    base = array.ctypes.data - offset * array.itemsize
    if port.strides is None:
        strides = [1] * array.ndim
        for axis in reversed(range(array.ndim - 1)):
            strides[axis] = strides[axis + 1] * array.shape[axis + 1]
    else:
        actual = [stride // array.itemsize for stride in array.strides]
        strides = [own if wanted is None else wanted for own, wanted in zip(actual, port.strides)]
    return [base, base, offset, *array.shape, *strides]


def copy_out(words: list[int], dtype: np.dtype[Any]) -> Array:
    """A new array with the contents of the memref that the descriptor `words` describe."""
    rank = (len(words) - 3) // 2
    shape, strides = words[3 : 3 + rank], words[3 + rank :]
    if any(size < 0 for size in shape):
        raise ArgumentError(f"these arguments give a result the shape {tuple(shape)}")
    if 0 in shape:
        return np.empty(shape, dtype)
    first = (ctypes.c_char * dtype.itemsize).from_address(words[1] + words[2] * dtype.itemsize)
    bytes_view = np.frombuffer(memoryview(first), f"V{dtype.itemsize}")
    elements = as_strided(bytes_view, shape, [stride * dtype.itemsize for stride in strides])
    return np.array(elements.view(dtype), order="C")
