"""Launches PTX through NVIDIA's `cuda-bindings`. The driver compiles it for the GPU at hand."""

import ctypes
import math
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import numpy as np

from ....program.device_plan import Launch
from ....runtime import arrays, dlpack
from ....runtime.arrays import Array
from ....runtime.dlpack import Borrowed
from ....runtime.gpu.device import Device, PointerQueue, Queue, check_limit
from ....runtime.gpu.tensor_maps import BoundMap
from ....support.errors import ArgumentError, MachineError
from . import resources, tensor_maps
from .device_array import DeviceArray
from .driver import attribute, bindings, call, current
from .resources import LEGACY_STREAM, Event, Memory, release_with


def description() -> str:
    return str(call("cuDeviceGetName", 100, call("cuDeviceGet", 0)).partition(b"\0")[0].decode())


def _stream_handle(stream: Any) -> int:
    if hasattr(stream, "__cuda_stream__"):
        return int(stream.__cuda_stream__()[1])
    try:
        return int(getattr(stream, "cuda_stream", getattr(stream, "ptr", stream)) or 0)
    except (TypeError, ValueError):
        name = type(stream).__name__
        raise ArgumentError(f"stream must be a CUDA stream or its handle, not {name}") from None


class CudaDevice(Device):
    """A kernel's module and constants, which stay on each GPU for as long as this object lives."""

    def __init__(self, code: bytes, target: str) -> None:
        self._code, self._target, self.lock = code, target, threading.Lock()
        self._modules: dict[int, Any] = {}
        self._functions: dict[tuple[int, str], Any] = {}
        self.constants: dict[tuple[int, int], Memory] = {}

    @contextmanager
    def queue(self, stream: object, ordinal: int | None) -> Iterator[Queue]:
        queue = _CudaQueue(self, _stream_handle(stream), ordinal or 0)
        with current(queue.ordinal):
            try:
                yield queue
            finally:
                queue.close()

    def function(self, ordinal: int, kernel: Launch) -> Any:
        with self.lock:
            if ordinal not in self._modules:
                self.check_gpu(ordinal)
                text = np.frombuffer(self._code + b"\0", np.uint8)
                self._modules[ordinal] = call("cuModuleLoadData", text.ctypes.data)
                release_with(self, ordinal, "cuModuleUnload", self._modules[ordinal])
            if (ordinal, kernel.name) not in self._functions:
                available = attribute(ordinal, "MAX_SHARED_MEMORY_PER_BLOCK_OPTIN")
                check_limit(kernel.shared_bytes, available, "bytes of shared memory")
                function = call("cuModuleGetFunction", self._modules[ordinal], kernel.name.encode())
                attributes = bindings().CUfunction_attribute
                limit = attributes.CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES
                call("cuFuncSetAttribute", function, limit, kernel.shared_bytes)  # to exceed 48 KB
                self._functions[ordinal, kernel.name] = function
            return self._functions[ordinal, kernel.name]

    def check_gpu(self, ordinal: int) -> None:
        if ordinal in self._modules:
            return
        major, minor = (attribute(ordinal, f"COMPUTE_CAPABILITY_{p}") for p in ("MAJOR", "MINOR"))
        chip, actual = self._target.rpartition("_")[2], f"GPU {ordinal} is sm_{major}{minor}"
        needed = int(chip.removesuffix("a"))
        # The driver compiles PTX for any later GPU, unless it uses the instructions of one chip.
        if chip.endswith("a") and 10 * major + minor != needed:
            only = f"which runs only on sm_{needed}"
            instead = "code for cuda:sm_80 runs on sm_80 and on every later GPU"
            raise MachineError(f"the kernel is for {self._target}, {only}, but {actual}; {instead}")
        if 10 * major + minor < needed:
            raise MachineError(f"the kernel is for {self._target}, but {actual}")


class _CudaQueue(PointerQueue):
    def __init__(self, device: CudaDevice, stream: int, ordinal: int) -> None:
        self.device, self.stream, self.ordinal = device, stream, ordinal
        self.temporaries: list[int] = []
        self.borrowed: list[Borrowed] = []
        self.own_arrays: list[tuple[Memory, bool]] = []  # each with whether the call writes it
        self.is_busy = False  # whether work was queued since the last wait

    def close(self) -> None:
        """Keeps alive what the queued work uses. In a CUDA graph's capture, the caller must."""
        for address in self.temporaries:
            bindings().cuMemFreeAsync(address, self.stream)
        if self.is_busy and not resources.is_capturing(self.stream):
            done = Event(self.ordinal, self.stream)
            for memory, writes in self.own_arrays:
                memory.note_use(done, writes)
            resources.keep_until(done, [self.device, *self.borrowed])

    def allocate(self, size: int) -> int:
        self.temporaries.append(resources.allocate("cuMemAllocAsync", size, self.stream))
        return self.temporaries[-1]

    def constant(self, number: int, contents: Array) -> int:
        with self.device.lock:
            if (self.ordinal, number) not in self.device.constants:
                memory = Memory(contents.nbytes, self.ordinal)
                self.upload(contents, memory.address)  # it waits, so any stream may read it
                self.device.constants[self.ordinal, number] = memory
            return self.device.constants[self.ordinal, number].address

    def upload(self, source: Array, destination: int) -> None:
        address = arrays.address_of(source)
        call("cuMemcpyHtoDAsync", destination, address, source.nbytes, self.stream)
        self.synchronize()  # pinned memory would be read later, when it may have changed

    def download(self, source: int, destination: Array) -> None:
        call(
            "cuMemcpyDtoHAsync",
            arrays.address_of(destination),
            source,
            destination.nbytes,
            self.stream,
        )
        self.synchronize()

    def copy(self, source: int, destination: int, size: int) -> None:
        call("cuMemcpyDtoDAsync", destination, source, size, self.stream)
        self.is_busy = True

    def clear(self, destination: int, size: int) -> None:
        call("cuMemsetD8Async", destination, 0, size, self.stream)

    def encode(self, map_: BoundMap) -> Array:
        self.device.check_gpu(self.ordinal)  # or an older GPU would fail here, with no reason
        return tensor_maps.encoded(self.ordinal, map_)

    def start(
        self, kernel: Launch, blocks: int, buffers: Sequence[int], scalars: Sequence[Array]
    ) -> None:
        values = [*(np.array(address, np.uint64) for address in buffers), *scalars]
        pointers = (ctypes.c_void_p * len(values))(*map(arrays.address_of, values))
        shape = blocks, 1, 1, kernel.threads, 1, 1, kernel.shared_bytes
        function = self.device.function(self.ordinal, kernel)
        call("cuLaunchKernel", function, *shape, self.stream, ctypes.addressof(pointers), 0)
        self.is_busy = True

    def synchronize(self) -> None:
        call("cuStreamSynchronize", self.stream)
        self.is_busy = False

    def borrow(self, value: Any, what: str, writes: bool) -> Borrowed:
        if int(value.__dlpack_device__()[0]) not in (dlpack.CUDA, dlpack.CUDA_MANAGED):
            raise ArgumentError(f"{what} is on a device that is not CUDA's")
        if isinstance(value, DeviceArray):
            value.memory.make_ready_for(self.stream, writes)
            self.own_arrays.append((value.memory, writes))
            array = value.borrowed()
        else:
            array = dlpack.borrow(value, what, stream=self.stream or LEGACY_STREAM)
        self.borrowed.append(array)
        return array

    def new_array(self, shape: tuple[int, ...], dtype: str) -> DeviceArray:
        size = math.prod(shape) * arrays.dtype_of(dtype).itemsize
        return DeviceArray(Memory(size, self.ordinal), shape, dtype)
