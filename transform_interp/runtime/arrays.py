"""Checks NumPy values against ports, and converts between arrays and memref descriptors."""

import ctypes
from collections.abc import Sequence
from functools import lru_cache
from numbers import Complex, Integral, Real
from typing import Any

import numpy as np
from numpy.lib.stride_tricks import as_strided
from numpy.typing import NDArray

from ..program.interface import Port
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
    return dtype.name  # which NumPy works out slowly each time


def is_integer(dtype: np.dtype[Any]) -> bool:
    return dtype.kind in "biu"


def checked(value: object, port: Port, what: str) -> Array:
    """`value` as an array, of rank 0 for a scalar. An array is not copied."""
    array = _scalar(value, port, what) if port.shape is None else as_array(value, what)
    if array is None:
        raise ArgumentError(f"{what} must be an array for {port.type}, not {type(value).__name__}")
    check_type(dtype_name(array.dtype), array.shape, port, what)
    if port.value is not None and bytes_of(array).hex() != port.value:
        wanted = np.frombuffer(bytes.fromhex(port.value), dtype_of(port.dtypes[0]))
        spelled = " ".join(map(str, wanted))
        raise ArgumentError(f"{what} must be {spelled}, for which the kernel is specialized")
    return array


def bytes_of(array: Array) -> bytes:
    return np.asarray(array, dtype_of(dtype_name(array.dtype))).tobytes()


def check_type(dtype: str, shape: tuple[int, ...], port: Port, what: str) -> None:
    if dtype not in port.dtypes:
        raise ArgumentError(f"{what} has dtype {dtype}, but {port.type} needs {port.dtypes[0]}")
    if port.unranked or port.shape is None:
        return
    if len(shape) != len(port.shape):
        raise ArgumentError(
            f"{what} has rank {len(shape)}, but {port.type} has rank {len(port.shape)}"
        )
    if any(wanted not in (None, size) for wanted, size in zip(port.shape, shape)):
        raise ArgumentError(f"{what} has shape {shape}, which does not fit {port.type}")


def as_array(value: Any, what: str) -> Array | None:
    """A NumPy view of any kind of array; None for other values."""
    if isinstance(value, np.ndarray) or not hasattr(value, "__dlpack_device__"):
        return np.asarray(value) if hasattr(value, "__array__") else None
    if not dlpack.is_on_host(value):
        raise ArgumentError(f"{what} is in a device's memory, which this target cannot reach")
    if getattr(value, "is_neg", bool)():  # PyTorch would share it without its sign
        value = value.resolve_neg()
    lent = dlpack.borrow(value, what)
    dtype = dtype_of(lent.dtype)
    return view(lent.address, lent.shape, lent.strides, dtype, lent.capsule, lent.writable)


class _Memory:
    def __init__(self, interface: dict[str, Any], owner: object) -> None:
        self.__array_interface__, self.owner = interface, owner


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
    return np.asarray(_Memory(interface, owner)).view(dtype)


def _scalar(value: Any, port: Port, what: str) -> Array:
    if getattr(value, "ndim", None) == 0 and hasattr(value, "item"):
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


def address_of(array: Array) -> int:
    return pointer_at(id(array) + DATA_OFFSET).value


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
    base = address_of(array) - offset * array.itemsize
    if port.strides is None:
        strides = list(dlpack.row_major(array.shape))
    else:
        actual = [stride // array.itemsize for stride in array.strides]
        strides = [own if wanted is None else wanted for own, wanted in zip(actual, port.strides)]
    return [base, base, offset, *array.shape, *strides]


def described(words: list[int], dtype: np.dtype[Any], owner: object) -> Array:
    """A view of the memref that the descriptor `words` describe."""
    rank = (len(words) - 3) // 2
    shape, strides = words[3 : 3 + rank], words[3 + rank :]
    if any(size < 0 for size in shape):
        raise ArgumentError(f"these arguments give a result the shape {tuple(shape)}")
    return view(words[1] + words[2] * dtype.itemsize, shape, strides, dtype, owner)
