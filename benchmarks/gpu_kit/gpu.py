"""Arrays, graphs and a clock on GPU 0, through the driver alone. Its context must be current."""

import math
from ctypes import byref, c_float, c_void_p

import numpy as np

from transform_interp.backends.cuda.runtime.device_array import DeviceArray
from transform_interp.backends.cuda.runtime.driver import bindings, call, direct
from transform_interp.backends.cuda.runtime.resources import Memory

STREAM = 0  # which is PyTorch's and Triton's too
_POISON, _MARGIN = 0xFF, 4096  # those bytes are NaN in every type of float
_MOST_HEAD_START = 256


def upload(array, skip=0):
    """The copy begins `skip` bytes after an aligned address."""
    memory = Memory(array.nbytes + skip, 0)
    memory.address += skip
    if array.size:
        call("cuMemcpyHtoDAsync", memory.address, array.ctypes.data, array.nbytes, STREAM)
        synchronize()
    return DeviceArray(memory, array.shape, array.dtype.name)


def synchronize():
    call("cuCtxSynchronize")


class Result:
    """An array between two margins, which show a write out of bounds."""

    def __init__(self, shape, dtype):
        self.size = math.prod(shape) * np.dtype(dtype).itemsize
        memory = Memory(self.size + 2 * _MARGIN, 0)
        self.start, memory.address = memory.address, memory.address + _MARGIN
        self.array = DeviceArray(memory, shape, dtype)

    def poison(self):
        call("cuMemsetD8Async", self.start, _POISON, self.size + 2 * _MARGIN, STREAM)

    def read(self):
        synchronize()
        data = np.empty(self.size + 2 * _MARGIN, np.uint8)
        call("cuMemcpyDtoH", data.ctypes.data, self.start, data.size)
        if (data[:_MARGIN] != _POISON).any() or (data[-_MARGIN:] != _POISON).any():
            raise AssertionError("it wrote outside its result")
        return data[_MARGIN:-_MARGIN].view(self.array.dtype).reshape(self.array.shape)


def copy(source, destination):
    size = math.prod(source.shape) * source.dtype.itemsize
    call("cuMemcpyDtoDAsync", destination.memory.address, source.memory.address, size, STREAM)


def captured(work, count):
    """Returns a function that replays `count` calls of `work(stream)` as one graph."""
    driver = bindings()
    stream = call("cuStreamCreate", int(driver.CUstream_flags.CU_STREAM_NON_BLOCKING))
    call("cuStreamBeginCapture", stream, driver.CUstreamCaptureMode.CU_STREAM_CAPTURE_MODE_RELAXED)
    try:
        for _ in range(count):
            work(int(stream))
    finally:
        graph = call("cuStreamEndCapture", stream)
    executable = call("cuGraphInstantiate", graph, 0)
    return lambda: call("cuGraphLaunch", executable, STREAM)


class Clock:
    """Times work on the GPU, without the host's time to queue it.

    The GPU first clears `scratch_bytes`, which also empties its L2, as often as it takes for the
    host to queue the work and both events before the GPU reaches the first.
    """

    def __init__(self, scratch_bytes):
        self.scratch, self.size, self.head_start = Memory(scratch_bytes, 0), scratch_bytes, 4
        self.start, self.end = (call("cuEventCreate", 0) for _ in range(2))

    def seconds(self, work):
        """Also returns whether the host was ahead. It cannot be if `work` waits for the GPU."""
        head_start = self.head_start
        while True:
            for _ in range(head_start):
                call("cuMemsetD8Async", self.scratch.address, 0, self.size, STREAM)
            call("cuEventRecord", self.start, STREAM)
            work()
            call("cuEventRecord", self.end, STREAM)
            was_ahead = bindings().cuEventQuery(self.start)[0].name == "CUDA_ERROR_NOT_READY"
            call("cuEventSynchronize", self.end)
            if was_ahead or head_start >= _MOST_HEAD_START:
                return self._elapsed(), was_ahead
            head_start *= 4

    def _elapsed(self):
        """Recent bindings call a form of the function that needs a driver for CUDA 12.8."""
        elapsed, milliseconds = direct("cuEventElapsedTime", *[c_void_p] * 3), c_float()
        elapsed(byref(milliseconds), int(self.start), int(self.end))
        return milliseconds.value / 1e3
