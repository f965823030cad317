"""A stand-in for NVIDIA's driver, behind the real `cuda-bindings`, that runs kernels in the simulator.

Work is done as it is queued, but its events are reached only while `running` is set. Its clock
counts launches and copies.
"""

import ctypes
import itertools
import re
import subprocess
import sys
import threading
from ctypes import POINTER, c_char_p, c_float, c_int, c_size_t, c_ubyte, c_uint, c_uint64, c_void_p
from functools import partial
from types import SimpleNamespace

import numpy as np

# As in NVIDIA's, the second form of cuGetProcAddress comes with CUDA 12.0.
SOURCE = """
#include <string.h>
void *(*resolve)(const char *, int);
int cuDriverGetVersion(int *version) { *version = VERSION; return 0; }
#if VERSION >= 12000
int cuGetProcAddress_v2(const char *name, void **function, int version, long flags, int *found) {
  *function = version <= VERSION ? resolve(name, version) : 0;
  if (!strcmp(name, "cuGetProcAddress")) *function = cuGetProcAddress_v2;
  if (!strcmp(name, "cuDriverGetVersion")) *function = cuDriverGetVersion;
  if (found) *found = !*function;
  return 0;
}
#endif"""
CONTEXT, INVALID_VALUE, OUT_OF_MEMORY, INVALID_CONTEXT = 77, 1, 2, 201
NO_BINARY_FOR_GPU, NOT_READY, NOT_SUPPORTED, CAPTURE_UNSUPPORTED = 209, 600, 801, 900
MAX_SHARED, MULTIPROCESSORS, MAJOR, MINOR, SHARED_OPT_IN = 8, 16, 75, 76, 97
SIGNATURES = {
    "cuInit": [c_uint],
    "cuDeviceGet": [POINTER(c_int), c_int],
    "cuDeviceGetName": [c_void_p, c_int, c_int],
    "cuDeviceGetAttribute": [POINTER(c_int), c_int, c_int],
    "cuDevicePrimaryCtxRetain": [POINTER(c_uint64), c_int],
    "cuCtxPushCurrent": [c_uint64],
    "cuCtxPopCurrent": [c_void_p],
    "cuCtxSynchronize": [],
    "cuStreamSynchronize": [c_uint64],
    "cuModuleLoadData": [POINTER(c_uint64), c_char_p],
    "cuStreamIsCapturing": [c_uint64, POINTER(c_int)],
    "cuStreamWaitEvent": [c_uint64, c_uint64, c_uint],
    "cuThreadExchangeStreamCaptureMode": [POINTER(c_int)],
    "cuEventCreate": [POINTER(c_uint64), c_uint],
    "cuEventRecord": [c_uint64, c_uint64],
    "cuEventSynchronize": [c_uint64],
    "cuEventQuery": [c_uint64],
    "cuEventElapsedTime": [POINTER(c_float), c_uint64, c_uint64],
    "cuEventDestroy": [c_uint64],
    "cuStreamCreate": [POINTER(c_uint64), c_uint],
    "cuStreamBeginCapture": [c_uint64, c_int],
    "cuStreamEndCapture": [c_uint64, POINTER(c_uint64)],
    "cuGraphInstantiateWithFlags": [POINTER(c_uint64), c_uint64, c_uint64],
    "cuGraphLaunch": [c_uint64, c_uint64],
    "cuMemsetD8Async": [c_uint64, c_ubyte, c_size_t, c_uint64],
    "cuModuleUnload": [c_uint64],
    "cuModuleGetFunction": [POINTER(c_uint64), c_uint64, c_char_p],
    "cuFuncSetAttribute": [c_uint64, c_int, c_int],
    "cuMemAlloc": [POINTER(c_uint64), c_size_t],
    "cuMemAllocAsync": [POINTER(c_uint64), c_size_t, c_uint64],
    "cuMemFree": [c_uint64],
    "cuMemFreeAsync": [c_uint64, c_uint64],
    "cuMemcpyHtoDAsync": [c_uint64, c_void_p, c_size_t, c_uint64],
    "cuMemcpyDtoHAsync": [c_void_p, c_uint64, c_size_t, c_uint64],
    "cuMemcpyDtoH": [c_void_p, c_uint64, c_size_t],
    "cuMemcpyDtoDAsync": [c_uint64, c_uint64, c_size_t, c_uint64],
    "cuLaunchKernel": [c_uint64, *[c_uint] * 7, c_uint64, POINTER(c_void_p), c_void_p],
    "cuTensorMapEncodeTiled": [
        *(c_void_p, c_int, c_uint, c_uint64),
        *[POINTER(c_uint64)] * 2,
        *[POINTER(c_uint)] * 2,
        *[c_int] * 4,
    ],
}
MAP_DTYPES = ["u1", "u2", "u4", "i4", "u8", "i8", "f2", "f4", "f8"]  # by CUtensorMapDataType
# Drivers up to CUDA 13.1 set it in a map's second word, though a small tensor must not have it.
FAULTY_BIT = 1 << 21


def library_in(folder, version):
    """Builds the library that the bindings load. A `Driver` supplies its functions."""
    library = folder / "libcuda.so.1"
    options = ["-shared", "-fPIC", f"-DVERSION={version}", f"-Wl,-soname,{library.name}"]
    subprocess.run(["cc", *options, "-xc", "-", "-o", library], input=SOURCE.encode(), check=True)
    return library


class Driver:
    def __init__(self, library):
        from transform_interp.backends.cuda.simulator.device import SimulatedQueue

        self.queue, self.live, self.calls = SimulatedQueue(None), set(), []
        self.become(80, shared_kib=163)
        self.total_bytes, self.capturing = 1 << 24, set()
        self.modules, self.kernels, self.events, self.handles = {}, {}, {}, itertools.count(1)
        self.maps, self.graphs, self.recorded, self.reached, self.clock = {}, {}, {}, {}, 0
        self.thread, self.running = threading.local(), threading.Event()
        self.running.set()
        self.functions = {name.encode(): ctypes.CFUNCTYPE(c_int, *kinds)(self.entry(name)) for name, kinds in SIGNATURES.items()}  # fmt: skip
        self.resolve = ctypes.CFUNCTYPE(c_void_p, c_char_p, c_int)(lambda name, _: ctypes.cast(self.functions.get(name), c_void_p).value)  # fmt: skip
        c_void_p.in_dll(ctypes.CDLL(library), "resolve").value = ctypes.cast(
            self.resolve, c_void_p
        ).value

    @property
    def depth(self):
        """The depth of this thread's stack of contexts."""
        return getattr(self.thread, "depth", 0)

    @property
    def capability(self):
        return 10 * self.attributes[MAJOR] + self.attributes[MINOR]

    def become(self, capability, shared_kib=227):
        major, minor = divmod(capability, 10)
        self.attributes = {MAJOR: major, MINOR: minor, SHARED_OPT_IN: shared_kib << 10, MULTIPROCESSORS: 2}  # fmt: skip

    def called(self, pattern):
        return [call for call in self.calls if re.search(pattern, call[0])]

    def entry(self, name):
        def call(*arguments):
            self.calls.append((name, *arguments))
            if not self.depth and not re.match("cuInit|cuDevice|cuCtxPush", name):
                return INVALID_CONTEXT
            try:
                return getattr(self, name.removesuffix("Async"), lambda *_: 0)(*arguments) or 0
            except Exception as error:
                print(name, repr(error), file=sys.stderr)
                return INVALID_VALUE

        return call

    def cuDeviceGet(self, device, ordinal):
        device[0] = ordinal

    def cuDeviceGetName(self, name, length, device):
        ctypes.memmove(name, b"Model\0", 6)

    def cuDeviceGetAttribute(self, value, attribute, device):
        value[0] = self.attributes[attribute]

    def cuDevicePrimaryCtxRetain(self, context, device):
        context[0] = CONTEXT

    def cuCtxPushCurrent(self, context):
        assert context == CONTEXT
        self.thread.depth = self.depth + 1

    def cuCtxPopCurrent(self, _):
        self.thread.depth -= 1

    def cuModuleLoadData(self, module, text):
        from transform_interp.backends.cuda.simulator.device import Simulator

        chip, only = re.search(rb"\.target sm_(\d+)(a?)", text).groups()
        if self.capability < int(chip) or (only and self.capability != int(chip)):
            return NO_BINARY_FOR_GPU
        module[0] = next(self.handles)
        self.modules[module[0]] = text.decode(), Simulator(text)

    def cuModuleUnload(self, module):
        del self.modules[module]

    def cuModuleGetFunction(self, function, module, name):
        function[0] = next(self.handles)
        self.kernels[function[0]] = SimpleNamespace(module=module, name=name.decode(), shared=48 << 10)  # fmt: skip

    def cuFuncSetAttribute(self, function, attribute, value):
        assert attribute == MAX_SHARED and value <= self.attributes[SHARED_OPT_IN]
        self.kernels[function].shared = value

    def cuStreamIsCapturing(self, stream, status):
        status[0] = stream in self.capturing

    def cuStreamCreate(self, stream, flags):
        stream[0] = 1000 + next(self.handles)

    def cuStreamSynchronize(self, stream):
        return CAPTURE_UNSUPPORTED if stream in self.capturing else 0

    def cuStreamBeginCapture(self, stream, mode):
        assert stream > 2, "the default streams cannot be captured"
        self.capturing.add(stream)
        self.graphs[stream] = []

    def cuStreamEndCapture(self, stream, graph):
        self.capturing.remove(stream)
        graph[0] = next(self.handles)
        self.graphs[graph[0]] = self.graphs.pop(stream)

    def cuGraphInstantiateWithFlags(self, executable, graph, flags):
        executable[0] = graph

    def cuGraphLaunch(self, executable, stream):
        for work in self.graphs[executable]:
            self.submit(stream, work)

    def submit(self, stream, work):
        if stream in self.capturing:
            self.graphs.setdefault(stream, []).append(work)
        else:
            self.clock += 1
            work()

    def cuEventCreate(self, event, flags):
        event[0] = next(self.handles)
        self.events[event[0]] = None

    def cuEventRecord(self, event, stream):
        assert event in self.events
        self.events[event], self.recorded[event] = stream, self.clock
        self.reached.pop(event, None)

    def cuEventSynchronize(self, event):
        self.running.wait()
        self.reached |= self.recorded

    def cuEventQuery(self, event):
        return 0 if event in self.reached else NOT_READY

    def cuEventElapsedTime(self, milliseconds, start, end):
        milliseconds[0] = (self.reached[end] - self.reached[start]) / 10

    def cuEventDestroy(self, event):
        del self.events[event]

    def cuStreamWaitEvent(self, stream, event, flags):
        assert stream not in self.capturing
        self.calls.append(("waits", stream, self.events[event]))

    def cuMemAlloc(self, address, size, stream=None):
        taken = sum(len(self.queue.buffers[each >> 40].data) for each in list(self.live))
        if taken + size > self.total_bytes:
            self.running.set()
            return OUT_OF_MEMORY
        address[0] = self.queue.allocate(size)
        self.live.add(address[0])

    def cuMemsetD8(self, target, value, size, stream):
        self.queue.bytes_at(target, size)[:] = value

    def cuMemFree(self, address, stream=None):
        self.live.remove(address)

    def cuMemcpyHtoD(self, target, source, size, stream):
        ctypes.memmove(self.queue.bytes_at(target, size).ctypes.data, source, size)

    def cuMemcpyDtoH(self, target, source, size, stream=None):
        ctypes.memmove(target, self.queue.bytes_at(source, size).ctypes.data, size)

    def cuMemcpyDtoD(self, target, source, size, stream):
        self.submit(stream, partial(np.copyto, *(self.queue.bytes_at(at, size) for at in (target, source))))  # fmt: skip

    def cuTensorMapEncodeTiled(self, out, kind, rank, address, sizes, strides, box, steps, interleave, swizzle, promotion, fill):  # fmt: skip
        """Makes the checks that NVIDIA documents. Its arrays have the innermost axis first."""
        from transform_interp.runtime.gpu.tensor_maps import BoundMap

        if self.capability < 90:
            return NOT_SUPPORTED
        assert out % 64 == 0 and address % 16 == 0 and 1 <= rank <= 5 and strides
        dtype, sizes, strides, box = np.dtype(MAP_DTYPES[kind]), sizes[:rank], strides[: rank - 1], box[:rank]  # fmt: skip
        assert all(0 < size <= 1 << 32 for size in sizes) and all(0 < n <= 256 for n in box)
        assert all(stride % 16 == 0 and stride < 1 << 40 for stride in strides)
        row, span = box[0] * dtype.itemsize, [0, 32, 64, 128][swizzle]
        assert row % 16 == 0 and row <= (span or row) and 0 <= promotion <= 3
        assert steps[:rank] == [1] * rank and interleave == fill == 0, "not modelled"
        handle = next(self.handles)
        self.maps[handle] = BoundMap(address, dtype, *(tuple(n[::-1]) for n in (sizes, strides, box)), span)  # fmt: skip
        ctypes.memmove(out, np.uint64([handle, FAULTY_BIT, *[0] * 14]).tobytes(), 128)

    def parameter(self, pointer, size):
        data = ctypes.string_at(pointer, size)
        if size <= 8:
            return np.frombuffer(data, f"u{size}")
        handle, flags = np.frombuffer(data, np.uint64)[:2].tolist()
        map_ = self.maps[handle]
        last = np.dot(np.subtract(map_.sizes, 1), [*map_.strides, map_.dtype.itemsize])
        assert flags == (0 if last + 1 < 128 << 10 else FAULTY_BIT)
        return map_

    def cuLaunchKernel(self, function, blocks, y, z, threads, ty, tz, shared, stream, parameters, extra):  # fmt: skip
        """Like a driver, it learns the parameters' sizes from the PTX alone."""
        kernel = self.kernels[function]
        text, simulator = self.modules[kernel.module]
        head = re.search(rf"\.entry {kernel.name}\([^{{]*", text)[0]
        assert y == z == ty == tz == 1 and shared <= kernel.shared and not extra
        assert threads == int(re.search(r"\.reqntid (\d+)", head)[1])
        declared = re.findall(r"\.param (?:\.align \d+ )?\.\w(\d+)[^,)\[]*(?:\[(\d+)\])?", head)
        sizes = [int(bits) // 8 * int(count or 1) for bits, count in declared]
        values = [self.parameter(parameters[n], size) for n, size in enumerate(sizes)]
        launch = SimpleNamespace(name=kernel.name, threads=threads, shared_bytes=shared, parameters=())  # fmt: skip
        self.submit(stream, partial(self.start, simulator, launch, blocks, values))

    def start(self, simulator, launch, blocks, values):
        self.queue.simulator = simulator
        values = [value if isinstance(value, np.ndarray) else self.queue.encode(value) for value in values]  # fmt: skip
        self.queue.start(launch, blocks, [], values)
