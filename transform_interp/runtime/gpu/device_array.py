"""A result in a GPU's memory, which other libraries take over through DLPack."""

import ctypes
from typing import Any

import numpy as np

from .. import arrays, dlpack
from ..arrays import Array

_NAME = b"dltensor"
_Callback = ctypes.CFUNCTYPE(None, ctypes.c_void_p)
_new_capsule = ctypes.PYFUNCTYPE(ctypes.py_object, ctypes.c_void_p, ctypes.c_char_p, _Callback)(
    ("PyCapsule_New", ctypes.pythonapi)
)
_is_valid, _pointer = (
    ctypes.PYFUNCTYPE(result, ctypes.c_void_p, ctypes.c_char_p)((name, ctypes.pythonapi))
    for result, name in [
        (ctypes.c_int, "PyCapsule_IsValid"),
        (ctypes.c_void_p, "PyCapsule_GetPointer"),
    ]
)
_lent: dict[int, object] = {}  # by the address of each structure that a borrower holds


class _Managed(ctypes.Structure):
    _fields_ = (("tensor", dlpack.Tensor), ("context", ctypes.c_void_p), ("deleter", _Callback))


def _return(address: int) -> None:
    _lent.pop(address, None)


def _drop_capsule(capsule: int) -> None:
    if _is_valid(capsule, _NAME):  # a borrower renames it
        _lent.pop(_pointer(capsule, _NAME), None)


_DELETER, _DESTRUCTOR = _Callback(_return), _Callback(_drop_capsule)


class DeviceArray:
    """`torch.from_dlpack` and the like share it; `numpy.asarray` copies it to the host."""

    def __init__(self, memory: Any, shape: tuple[int, ...], dtype: str) -> None:
        self._memory, self.shape, self.dtype = memory, shape, arrays.dtype_of(dtype)

    def __repr__(self) -> str:
        return f"<DeviceArray {self.dtype}{list(self.shape)} on GPU {self._memory.ordinal}>"

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Array:
        array = np.empty(self.shape, self.dtype)
        if array.size:
            self._memory.read_into(array)
        return array if dtype is None else array.astype(dtype)

    def __dlpack_device__(self) -> tuple[int, int]:
        return dlpack.CUDA, self._memory.ordinal

    def __dlpack__(
        self,
        *,
        stream: int | None = None,
        max_version: object = None,
        dl_device: object = None,
        copy: bool | None = None,
    ) -> object:
        if copy or dl_device not in (None, self.__dlpack_device__()):
            raise BufferError("a DeviceArray is only shared where it is")
        self._memory.make_ready_for(stream)
        shape = (ctypes.c_int64 * len(self.shape))(*self.shape)
        element = dlpack.code_of(self.dtype.name), 8 * self.dtype.itemsize, 1
        tensor = dlpack.Tensor(
            self._memory.address, *self.__dlpack_device__(), len(self.shape), *element, shape
        )
        managed = _Managed(tensor, None, _DELETER)
        _lent[ctypes.addressof(managed)] = managed, shape, self._memory
        return _new_capsule(ctypes.addressof(managed), _NAME, _DESTRUCTOR)
