"""Checks NumPy values against specs, and converts between arrays and memref descriptors."""

import ctypes
from collections.abc import Sequence
from functools import lru_cache
from numbers import Complex, Integral, Real
from types import SimpleNamespace
from typing import Any

import numpy as np
from numpy.lib.stride_tricks import as_strided
from numpy.typing import NDArray

from ..program.interface import ArgumentSpec
from ..support.errors import ArgumentError
from . import dlpack

Array = NDArray[Any]
_OVERLAP_EFFORT = 100_000
# NumPy's C API fixes an array's data pointer right after the object's header.
DATA_OFFSET = object.__basicsize__
pointer_at = ctypes.c_int64.from_address


def dtype_of(name: str) -> np.dtype[Any]:
    if name == "bfloat16":
        import ml_dtypes  # takes a second

        return np.dtype(ml_dtypes.bfloat16)
    return np.dtype(name)


@lru_cache(64)
def dtype_name(dtype: np.dtype[Any]) -> str:
    return dtype.name  # cached, because NumPy is slow to compute it


def is_integer(dtype: np.dtype[Any]) -> bool:
    return dtype.kind in "biu"


def checked(value: object, spec: ArgumentSpec, what: str) -> Array:
    """Checks `value` against `spec`, and returns a view of it, of rank 0 for a scalar."""
    array = _scalar(value, spec, what) if spec.shape is None else as_array(value, what)
    if array is None:
        raise ArgumentError(f"{what} must be an array for {spec.type}, not {type(value).__name__}")
    check_type(dtype_name(array.dtype), array.shape, spec, what)
    if spec.value is not None and bytes_of(array).hex() != spec.value:
        wanted = np.frombuffer(bytes.fromhex(spec.value), dtype_of(spec.dtypes[0]))
        formatted = " ".join(map(str, wanted))
        raise ArgumentError(f"{what} must be {formatted}, for which the kernel is specialized")
    return array


def bytes_of(array: Array) -> bytes:
    return np.asarray(array, dtype_of(dtype_name(array.dtype))).tobytes()


def check_type(dtype: str, shape: tuple[int, ...], spec: ArgumentSpec, what: str) -> None:
    if dtype not in spec.dtypes:
        raise ArgumentError(f"{what} has dtype {dtype}, but {spec.type} needs {spec.dtypes[0]}")
    if spec.unranked or spec.shape is None:
        return
    if len(shape) != len(spec.shape):
        expected = f"{spec.type} has rank {len(spec.shape)}"
        raise ArgumentError(f"{what} has rank {len(shape)}, but {expected}")
    if any(wanted not in (None, size) for wanted, size in zip(spec.shape, shape)):
        raise ArgumentError(f"{what} has shape {shape}, which does not fit {spec.type}")


def as_array(value: Any, what: str) -> Array | None:
    """A NumPy view of any kind of array; None for other values."""
    if isinstance(value, np.ndarray) or not hasattr(value, "__dlpack_device__"):
        return np.asarray(value) if hasattr(value, "__array__") else None
    if not dlpack.is_on_host(value):
        raise ArgumentError(f"{what} is in a device's memory, which this target cannot extent")
    if getattr(value, "is_neg", bool)():  # PyTorch would share it without its sign
        value = value.resolve_neg()
    data = dlpack.borrow(value, what)
    dtype = dtype_of(data.dtype)
    return view(data.address, data.shape, data.strides, dtype, data.capsule, data.writable)


def view(
    address: int,
    shape: Sequence[int],
    strides: Sequence[int],
    dtype: np.dtype[Any],
    owner: object,
    writable: bool = True,
) -> Array:
    """An array on memory that is valid for as long as `owner` lives. Strides count elements."""
    if 0 in shape:
        return np.empty(shape, dtype)
    interface = {
        "version": 3,
        "data": (address, not writable),
        "shape": tuple(shape),
        "strides": tuple(stride * dtype.itemsize for stride in strides),
        "typestr": f"|V{dtype.itemsize}",
    }
    return np.asarray(SimpleNamespace(__array_interface__=interface, owner=owner)).view(dtype)


def _scalar(value: Any, spec: ArgumentSpec, what: str) -> Array:
    if getattr(value, "ndim", None) == 0 and hasattr(value, "item"):
        value = value.item()
    dtypes = [dtype_of(name) for name in spec.dtypes]
    kind = dtypes[0].kind
    if not isinstance(value, Integral if kind in "biu" else Complex if kind == "c" else Real):
        wanted = "an integer" if kind in "iu" else "a boolean" if kind == "b" else "a number"
        raise ArgumentError(f"{what} must be {wanted} for {spec.type}, not {type(value).__name__}")
    number: Any = value
    for dtype in dtypes[:1] if spec.type == "index" else dtypes:
        try:
            with np.errstate(over="ignore"):
                array = np.array(number if kind in "biuc" else float(number), dtype)
        except OverflowError:
            continue
        if not is_integer(dtype) or array.item() == number:
            return array.view(dtypes[0])
    raise ArgumentError(f"{what} is {value}, which does not fit {spec.type}")


def address_of(array: Array) -> int:
    return pointer_at(id(array) + DATA_OFFSET).value


def overlap(first: Array, second: Array) -> bool:
    try:
        return bool(np.shares_memory(first, second, max_work=_OVERLAP_EFFORT))  # type: ignore[arg-type]
    except np.exceptions.TooHardError:
        return True


def overlaps_itself(array: Array) -> bool:
    """Whether two elements may share memory. Strides from `as_strided` can give a false yes."""
    extent = array.itemsize
    for stride, size in sorted((abs(t), n) for t, n in zip(array.strides, array.shape) if n > 1):
        if stride < extent:
            return array.size > 0
        extent += stride * (size - 1)
    return False


def fits(array: Array, spec: ArgumentSpec, at_any_address: bool = False) -> bool:
    """Whether the kernel can use the array's own memory."""
    if not ((at_any_address or array.flags.aligned) and array.dtype.isnative):
        return False
    if spec.strides is None:
        return array.flags.c_contiguous
    return all(
        size <= 1 or (stride % array.itemsize == 0 and wanted in (None, stride // array.itemsize))
        for size, stride, wanted in zip(array.shape, array.strides, spec.strides)
    )


def conforming_copy(array: Array, spec: ArgumentSpec) -> Array:
    """A copy of `array` with the layout that `spec` requires."""
    dtype = array.dtype.newbyteorder("=") if not array.dtype.isnative else array.dtype
    if spec.strides is None:
        return np.array(array, dtype, order="C")
    # The axes with dynamic strides are laid out outside all those with static strides.
    spans = [(s or 0) * max(n - 1, 0) for s, n in zip(spec.strides, array.shape)]
    length, strides = 1 + sum(map(abs, spans)), list(spec.strides)
    for axis in reversed(range(array.ndim)):
        if strides[axis] is None:
            strides[axis], length = length, length * max(array.shape[axis], 1)
    storage = np.empty(length, dtype)[-sum(span for span in spans if span < 0) :]
    copy = as_strided(storage, array.shape, [(s or 0) * dtype.itemsize for s in strides])
    if overlaps_itself(copy):
        raise ArgumentError(f"shape {array.shape} does not fit the strides of {spec.type}")
    copy[...] = array
    return copy


def descriptor_of(array: Array, spec: ArgumentSpec) -> list[int]:
    """The words of the array's memref descriptor: two pointers, offset, sizes and strides."""
    offset = spec.offset or 0
    base = address_of(array) - offset * array.itemsize
    if spec.strides is None:
        strides = list(dlpack.row_major(array.shape))
    else:
        actual = [stride // array.itemsize for stride in array.strides]
        strides = [given if fixed is None else fixed for given, fixed in zip(actual, spec.strides)]
    return [base, base, offset, *array.shape, *strides]


def from_descriptor(words: list[int], dtype: np.dtype[Any], owner: object) -> Array:
    """A view of the memref that the descriptor `words` describe."""
    rank = (len(words) - 3) // 2
    shape, strides = words[3 : 3 + rank], words[3 + rank :]
    if any(size < 0 for size in shape):
        raise ArgumentError(f"these arguments give a result the shape {tuple(shape)}")
    return view(words[1] + words[2] * dtype.itemsize, shape, strides, dtype, owner)
