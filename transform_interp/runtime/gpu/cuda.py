"""Launches PTX through NVIDIA's `cuda-bindings`. The driver compiles it for the GPU at hand."""

import ctypes
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from typing import Any

import numpy as np

from ...errors import ArgumentError, MachineError
from .. import arrays, dlpack
from ..arrays import Array
from ..dlpack import Borrowed
from .device import Device, Queue
from .device_array import DeviceArray
from .plan import Launch

_LEGACY_STREAM = 1  # DLPack's name for CUDA's stream 0
_INSTEAD = "`check` simulates the kernel, and `export` writes it out for another machine"


@cache
def _driver() -> Any:
    try:
        from cuda.bindings import driver
    except ImportError:
        raise MachineError(
            f"running on CUDA needs cuda-bindings, the `cuda` extra; {_INSTEAD}"
        ) from None
    try:
        (status,) = driver.cuInit(0)
    except (RuntimeError, OSError):
        raise MachineError(f"this machine has no NVIDIA driver; {_INSTEAD}") from None
    if status:
        raise MachineError(f"the NVIDIA driver found no usable GPU ({status.name}); {_INSTEAD}")
    return driver


def _call(name: str, *arguments: object) -> Any:
    status, *results = getattr(_driver(), name)(*arguments)
    if status:
        raise MachineError(f"CUDA failed in {name}: {status.name}")
    return results[0] if results else None


@cache
def _context(ordinal: int) -> Any:
    """The one that PyTorch and others share."""
    return _call("cuDevicePrimaryCtxRetain", _call("cuDeviceGet", ordinal))


@contextmanager
def _current(ordinal: int) -> Iterator[None]:
    _call("cuCtxPushCurrent", _context(ordinal))
    try:
        yield
    finally:
        _driver().cuCtxPopCurrent()


def description() -> str:
    return str(_call("cuDeviceGetName", 100, _call("cuDeviceGet", 0)).partition(b"\0")[0].decode())


def _stream_handle(stream: Any) -> int:
    if hasattr(stream, "__cuda_stream__"):
        return int(stream.__cuda_stream__()[1])
    try:
        return int(getattr(stream, "cuda_stream", getattr(stream, "ptr", stream)) or 0)
    except (TypeError, ValueError):
        raise ArgumentError(
            f"stream must be a CUDA stream or its handle, not {type(stream).__name__}"
        ) from None


class CudaDevice(Device):
    def __init__(self, code: bytes, target: str) -> None:
        self._code, self._target, self._lock = code, target, threading.Lock()
        self._modules: dict[int, Any] = {}
        self._functions: dict[tuple[int, str], Any] = {}

    @contextmanager
    def queue(self, stream: object, ordinal: int | None) -> Iterator[Queue]:
        queue = _CudaQueue(self, _stream_handle(stream), ordinal or 0)
        with _current(queue.ordinal):
            try:
                yield queue
            finally:
                for address in queue.temporaries:
                    _driver().cuMemFreeAsync(address, queue.stream)

    def function(self, ordinal: int, kernel: Launch) -> Any:
        with self._lock:
            if ordinal not in self._modules:
                self._check_gpu(ordinal)
                text = np.frombuffer(self._code + b"\0", np.uint8)
                self._modules[ordinal] = _call("cuModuleLoadData", text.ctypes.data)
            if (ordinal, kernel.name) not in self._functions:
                function = _call(
                    "cuModuleGetFunction", self._modules[ordinal], kernel.name.encode()
                )
                limit = (
                    _driver().CUfunction_attribute.CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES
                )
                _call("cuFuncSetAttribute", function, limit, kernel.shared_bytes)  # to pass 48 KB
                self._functions[ordinal, kernel.name] = function
            return self._functions[ordinal, kernel.name]

    def _check_gpu(self, ordinal: int) -> None:
        names = (f"CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_{part}" for part in ("MAJOR", "MINOR"))
        attributes = (getattr(_driver().CUdevice_attribute, name) for name in names)
        major, minor = (
            _call("cuDeviceGetAttribute", each, _call("cuDeviceGet", ordinal))
            for each in attributes
        )
        if 10 * major + minor < int(self._target.rpartition("_")[2]):
            raise MachineError(
                f"the kernel is for {self._target}, but GPU {ordinal} is sm_{major}{minor}"
            )


class _CudaQueue(Queue):
    def __init__(self, device: CudaDevice, stream: int, ordinal: int) -> None:
        self.device, self.stream, self.ordinal = device, stream, ordinal
        self.temporaries: list[int] = []

    def allocate(self, size: int) -> int:
        self.temporaries.append(int(_call("cuMemAllocAsync", max(size, 1), self.stream)))
        return self.temporaries[-1]

    def upload(self, source: Array, target: int) -> None:
        _call("cuMemcpyHtoDAsync", target, arrays.address_of(source), source.nbytes, self.stream)
        self.synchronize()  # pinned memory would be read later, when it may have changed

    def download(self, source: int, target: Array) -> None:
        _call("cuMemcpyDtoHAsync", arrays.address_of(target), source, target.nbytes, self.stream)
        self.synchronize()

    def copy(self, source: int, target: int, size: int) -> None:
        _call("cuMemcpyDtoDAsync", target, source, size, self.stream)

    def launch(
        self, kernel: Launch, blocks: int, buffers: Sequence[int], scalars: Sequence[Array]
    ) -> None:
        values = [*(np.array(address, np.uint64) for address in buffers), *scalars]
        places = (ctypes.c_void_p * len(values))(*map(arrays.address_of, values))
        shape = blocks, 1, 1, kernel.threads, 1, 1, kernel.shared_bytes
        function = self.device.function(self.ordinal, kernel)
        _call("cuLaunchKernel", function, *shape, self.stream, ctypes.addressof(places), 0)

    def synchronize(self) -> None:
        _call("cuStreamSynchronize", self.stream)

    def borrow(self, value: Any, what: str) -> Borrowed:
        if int(value.__dlpack_device__()[0]) not in (dlpack.CUDA, dlpack.CUDA_MANAGED):
            raise ArgumentError(f"{what} is on a device that is not CUDA's")
        return dlpack.borrow(value, what, stream=self.stream or _LEGACY_STREAM)

    def new_array(self, shape: tuple[int, ...], dtype: str) -> DeviceArray:
        size = int(np.prod(shape)) * arrays.dtype_of(dtype).itemsize
        memory = _Memory(int(_call("cuMemAlloc", max(size, 1))), self.ordinal, self.stream)
        return DeviceArray(memory, shape, dtype)


class _Memory:
    """A result's. `stream` is the one that fills it."""

    def __init__(self, address: int, ordinal: int, stream: int) -> None:
        self.address, self.ordinal, self.stream = address, ordinal, stream
        self._driver, self._context = _driver(), _context(ordinal)

    def make_ready_for(self, stream: int | None) -> None:
        if stream != -1 and (stream or _LEGACY_STREAM) != (self.stream or _LEGACY_STREAM):
            with _current(self.ordinal):
                _call("cuCtxSynchronize")  # its own stream may be gone by now

    def read_into(self, target: Array) -> None:
        with _current(self.ordinal):
            _call("cuCtxSynchronize")
            _call("cuMemcpyDtoH", arrays.address_of(target), self.address, target.nbytes)

    def __del__(self) -> None:
        self._driver.cuCtxPushCurrent(self._context)
        self._driver.cuMemFree(self.address)  # which waits for work that may use it
        self._driver.cuCtxPopCurrent()
