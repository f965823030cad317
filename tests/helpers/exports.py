"""Calls an exported library through its C interface."""

import ctypes
import platform

import pytest

OK, WRONG_SIZE, OVERLAP, UNSUPPORTED_CPU = 0, 3, 5, 7
TYPES = ["", "bool", *(f"{u}int{n}" for u in ("", "u") for n in (8, 16, 32, 64)), "float16", "bfloat16", "float32"]  # fmt: skip
x86 = pytest.mark.skipif(platform.machine() != "x86_64", reason="names x86-64 processors")


class Array(ctypes.Structure):
    _fields_ = (
        *(("data", ctypes.c_void_p), ("type", ctypes.c_int32), ("rank", ctypes.c_int32)),
        *(("shape", ctypes.c_int64 * 8), ("strides", ctypes.c_void_p)),
        *(("release", ctypes.CFUNCTYPE(None, ctypes.c_void_p)), ("block", ctypes.c_void_p)),
    )


def packed(folder, *given, function="ti_packed"):
    """The status, and the arrays afterwards. None stands for a result to be allocated."""
    library = ctypes.CDLL(str(next(folder.glob("*.so"))))
    arrays = (Array * len(given))(
        *(Array() if a is None else Array(a.ctypes.data, TYPES.index(a.dtype.name), a.ndim, a.shape) for a in given)
    )  # fmt: skip
    return library[function](arrays, ctypes.c_size_t(len(given))), arrays
