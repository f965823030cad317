"""Reads any array that supports DLPack, in host or device memory, without copying it."""

import ctypes
from ctypes import POINTER, c_int32, c_int64, c_uint8, c_uint16, c_uint32, c_uint64, c_void_p
from dataclasses import dataclass
from typing import Any

from ..support.errors import ArgumentError

CPU, CUDA, CUDA_PINNED, CUDA_MANAGED = 1, 2, 3, 13
_KINDS = {0: "int", 1: "uint", 2: "float", 4: "bfloat", 5: "complex"}
_BOOLEAN, _READ_ONLY = 6, 1
_GetName = ctypes.PYFUNCTYPE(ctypes.c_char_p, ctypes.py_object)
_GetPointer = ctypes.PYFUNCTYPE(c_void_p, ctypes.py_object, ctypes.c_char_p)
_capsule_name = _GetName(("PyCapsule_GetName", ctypes.pythonapi))
_capsule_pointer = _GetPointer(("PyCapsule_GetPointer", ctypes.pythonapi))


class Tensor(ctypes.Structure):
    _fields_ = (
        *(("data", c_void_p), ("device_type", c_int32), ("device_id", c_int32)),
        *(("rank", c_int32), ("code", c_uint8), ("bits", c_uint8), ("lanes", c_uint16)),
        *(("shape", POINTER(c_int64)), ("strides", POINTER(c_int64)), ("offset", c_uint64)),
    )


class _Versioned(ctypes.Structure):
    _fields_ = (
        *(("version", c_uint32 * 2), ("context", c_void_p), ("deleter", c_void_p)),
        *(("flags", c_uint64), ("tensor", Tensor)),
    )


@dataclass(frozen=True)
class Borrowed:
    """Another library's array, valid for as long as `capsule` lives. Strides count elements."""

    address: int
    shape: tuple[int, ...]
    strides: tuple[int, ...]
    dtype: str
    writable: bool
    device: tuple[int, int]
    capsule: object


def is_on_host(value: Any) -> bool:
    try:
        return int(value.__dlpack_device__()[0]) in (CPU, CUDA_PINNED)
    except (BufferError, RuntimeError, ValueError):  # a device that DLPack has no name for
        return False


def is_on_a_device(value: Any) -> bool:
    return hasattr(value, "__dlpack_device__") and not is_on_host(value)


def ordinal_of(value: Any) -> int:
    try:
        return int(value.__dlpack_device__()[1])
    except (BufferError, RuntimeError, ValueError) as error:
        raise ArgumentError(f"an array cannot be shared through DLPack: {error}") from None


def borrow(value: Any, what: str, **options: object) -> Borrowed:
    try:
        try:
            capsule = value.__dlpack__(max_version=(1, 0), **options)
        except TypeError:  # the library predates DLPack 1.0
            capsule = value.__dlpack__(**options)
        name = _capsule_name(capsule)
    except (BufferError, RuntimeError, TypeError, ValueError) as error:
        raise ArgumentError(f"{what} cannot be shared through DLPack: {error}") from None
    pointer = _capsule_pointer(capsule, name)
    if name == b"dltensor_versioned":
        managed = _Versioned.from_address(pointer)
        tensor, writable = managed.tensor, not managed.flags & _READ_ONLY
    else:
        tensor, writable = Tensor.from_address(pointer), True
    dtype = "bool" if tensor.code == _BOOLEAN else f"{_KINDS.get(tensor.code)}{tensor.bits}"
    if tensor.lanes != 1 or tensor.bits < 8 or tensor.code not in (*_KINDS, _BOOLEAN):
        raise ArgumentError(f"{what} has an element type that kernels cannot take")
    shape = tuple(tensor.shape[: tensor.rank]) if tensor.rank else ()
    strides = tuple(tensor.strides[: tensor.rank]) if tensor.strides else row_major(shape)
    address, device = (tensor.data or 0) + tensor.offset, (tensor.device_type, tensor.device_id)
    return Borrowed(address, shape, strides, dtype, writable, device, capsule)


def tensor_in(capsule: object) -> Tensor:
    """The struct in a capsule from before DLPack 1.0. The capsule's consumer sees changes to it."""
    return Tensor.from_address(_capsule_pointer(capsule, b"dltensor"))


def code_of(dtype: str) -> int:
    codes = {kind: code for code, kind in _KINDS.items()}
    return codes.get(dtype.rstrip("0123456789"), _BOOLEAN)


def row_major(shape: tuple[int, ...]) -> tuple[int, ...]:
    strides = [1] * len(shape)
    for axis in reversed(range(len(shape) - 1)):
        strides[axis] = strides[axis + 1] * shape[axis + 1]
    return tuple(strides)
