"""NVIDIA's driver, through `cuda-bindings`: finding it, calling it, and its contexts."""

import ctypes
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any

from ....support.errors import KernelError, MachineError

_INSTEAD = "`check` simulates the kernel, and `export` writes it out for another machine"
# Current cuda-bindings find each function through `cuGetProcAddress_v2`, which came with CUDA 12.0.
_OLDEST_VERSION = 12_000


@cache
def bindings() -> Any:
    try:
        from cuda.bindings import driver
    except ImportError:
        cause = "running on CUDA needs cuda-bindings, the `cuda` extra"
        raise MachineError(f"{cause}; {_INSTEAD}") from None
    try:
        (status,) = driver.cuInit(0)
    except (RuntimeError, OSError):
        _check_version()
        raise MachineError(f"this machine has no NVIDIA driver; {_INSTEAD}") from None
    if status:
        raise MachineError(f"the NVIDIA driver found no usable GPU ({status.name}); {_INSTEAD}")
    return driver


def _check_version() -> None:
    """Asks the driver directly, because the bindings cannot call one that is too old."""
    version = ctypes.c_int()
    try:
        ctypes.CDLL("libcuda.so.1").cuDriverGetVersion(ctypes.byref(version))
    except OSError:
        return
    if 0 < version.value < _OLDEST_VERSION:
        found, oldest = (f"{v // 1000}.{v % 1000 // 10}" for v in (version.value, _OLDEST_VERSION))
        raise MachineError(
            f"this machine's NVIDIA driver is for CUDA {found}, but running a kernel needs "
            f"one for CUDA {oldest} or later; {_INSTEAD}"
        )


def call(name: str, *arguments: object) -> Any:
    status, *results = getattr(bindings(), name)(*arguments)
    if not status:
        return results[0] if results else None
    message = f"CUDA failed in {name}: {status.name}"
    if status.name == "CUDA_ERROR_OUT_OF_MEMORY" and name.startswith("cuMemAlloc"):
        raise MemoryError(message)
    if status.name == "CUDA_ERROR_LAUNCH_OUT_OF_RESOURCES":
        raise KernelError(f"a block needs more registers than this GPU has ({status.name})")
    raise MachineError(message)


@cache
def direct(name: str, *types: Any) -> Callable[..., None]:
    """A function as our oldest driver has it, through ctypes. It raises if the call fails."""
    address = int(call("cuGetProcAddress", name.encode(), _OLDEST_VERSION, 0) or 0)
    if not address:
        raise MachineError(f"this machine's NVIDIA driver has no {name}")
    function = ctypes.CFUNCTYPE(ctypes.c_int, *types)(address)

    def checked(*arguments: object) -> None:
        if status := function(*arguments):
            raise MachineError(f"CUDA failed in {name}: {bindings().CUresult(status).name}")

    return checked


def attribute(ordinal: int, name: str) -> int:
    which = getattr(bindings().CUdevice_attribute, f"CU_DEVICE_ATTRIBUTE_{name}")
    return int(call("cuDeviceGetAttribute", which, call("cuDeviceGet", ordinal)))


@cache
def _context(ordinal: int) -> Any:
    """The GPU's primary context, which PyTorch and other libraries share."""
    return call("cuDevicePrimaryCtxRetain", call("cuDeviceGet", ordinal))


@contextmanager
def current(ordinal: int) -> Iterator[None]:
    call("cuCtxPushCurrent", _context(ordinal))
    try:
        yield
    finally:
        bindings().cuCtxPopCurrent()
