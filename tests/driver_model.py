"""A stand-in for NVIDIA's driver, behind the real `cuda-bindings`, that runs kernels in the simulator.

Run as a script with a library built from `SOURCE` and an exported f16 matmul, it tests the launcher.
"""

import ctypes
import gc
import re
import sys
from ctypes import POINTER, c_char_p, c_int, c_size_t, c_uint, c_uint64, c_void_p
from types import SimpleNamespace

import numpy as np

SOURCE = """
void *(*resolve)(const char *);
int cuDriverGetVersion(int *version) { *version = 13000; return 0; }
int cuGetProcAddress_v2(const char *name, void **function, int version, long flags, int *found) {
  *function = resolve(name);
  if (found) *found = !*function;
  return 0;
}"""
CONTEXT, INVALID_VALUE, INVALID_CONTEXT, MOST_SHARED = 77, 1, 201, 8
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
}


class Driver:
    def __init__(self, library):
        from transform_interp.simulating.device import SimulatedQueue

        self.queue, self.live, self.calls, self.depth = SimulatedQueue(None), set(), [], 0
        self.shared_limit, self.capability = 48 << 10, (8, 0)
        self.functions = {name.encode(): ctypes.CFUNCTYPE(c_int, *kinds)(self.entry(name)) for name, kinds in SIGNATURES.items()}  # fmt: skip
        self.resolve = ctypes.CFUNCTYPE(c_void_p, c_char_p)(lambda name: ctypes.cast(self.functions.get(name), c_void_p).value)  # fmt: skip
        c_void_p.in_dll(ctypes.CDLL(library), "resolve").value = ctypes.cast(
            self.resolve, c_void_p
        ).value

    def entry(self, name):
        def call(*arguments):
            self.calls.append((name, *arguments))
            if not self.depth and not re.match("cuInit|cuDevice|cuCtxPush", name):
                return INVALID_CONTEXT
            try:
                return getattr(self, name.removesuffix("Async"), lambda *_: 0)(*arguments) or 0
            except Exception as error:
                print(name, repr(error))
                return INVALID_VALUE

        return call

    def cuDeviceGet(self, device, ordinal):
        device[0] = ordinal

    def cuDeviceGetName(self, name, length, device):
        ctypes.memmove(name, b"Model\0", 6)

    def cuDeviceGetAttribute(self, value, attribute, device):
        value[0] = self.capability[attribute - 75]

    def cuDevicePrimaryCtxRetain(self, context, device):
        context[0] = CONTEXT

    def cuCtxPushCurrent(self, context):
        assert context == CONTEXT
        self.depth += 1

    def cuCtxPopCurrent(self, _):
        self.depth -= 1

    def cuModuleLoadData(self, module, text):
        from transform_interp.simulating.device import Simulator

        module[0], self.text, self.queue.simulator = 1, text.decode(), Simulator(text)

    def cuModuleGetFunction(self, function, module, name):
        function[0], self.name = 1, name.decode()

    def cuFuncSetAttribute(self, function, attribute, value):
        assert attribute == MOST_SHARED
        self.shared_limit = value

    def cuMemAlloc(self, address, size, stream=None):
        address[0] = self.queue.allocate(size)
        self.live.add(address[0])

    def cuMemFree(self, address, stream=None):
        self.live.remove(address)

    def cuMemcpyHtoD(self, target, source, size, stream):
        ctypes.memmove(self.queue.bytes_at(target, size).ctypes.data, source, size)

    def cuMemcpyDtoH(self, target, source, size, stream=None):
        ctypes.memmove(target, self.queue.bytes_at(source, size).ctypes.data, size)

    def cuMemcpyDtoD(self, target, source, size, stream):
        self.queue.bytes_at(target, size)[:] = self.queue.bytes_at(source, size)

    def cuLaunchKernel(self, function, blocks, y, z, threads, ty, tz, shared, stream, parameters, extra):  # fmt: skip
        """Like a driver, it learns the parameters' sizes from the PTX alone."""
        assert y == z == ty == tz == 1 and shared <= self.shared_limit and not extra
        assert threads == int(re.search(r"\.reqntid (\d+)", self.text)[1])
        sizes = [int(bits) // 8 for bits in re.findall(r"^\s*\.param \.\w(\d+)", self.text, re.MULTILINE)]  # fmt: skip
        values = [np.frombuffer(ctypes.string_at(parameters[n], size), f"u{size}") for n, size in enumerate(sizes)]  # fmt: skip
        launch = SimpleNamespace(
            name=self.name, threads=threads, shared_bytes=shared, parameters=()
        )
        self.queue.launch(launch, blocks, [], values)


def main(library, folder):
    sys.modules.update(dict.fromkeys(["mlir", "llvm", "lark", "islpy", "optuna", "platformdirs"]))
    import pytest

    import transform_interp as ti
    from transform_interp.runtime.gpu import cuda
    from transform_interp.runtime.gpu.device_array import DeviceArray

    driver, matmul = Driver(library), ti.load(folder)
    a, b = np.random.default_rng(0).integers(-3, 4, (2, 40, 40)).astype(np.float16)
    product = a.astype(np.float32) @ b.astype(np.float32)
    np.testing.assert_array_equal(matmul(a, np.asfortranarray(b)), product)
    assert not driver.live and not driver.depth and cuda.description() == "Model"

    def on_device(array, skip=0):
        address = driver.queue.allocate(array.nbytes + skip) + skip
        driver.queue.upload(array, address)
        memory = SimpleNamespace(address=address, ordinal=0, make_ready_for=streams.append)
        return DeviceArray(memory, array.shape, array.dtype.name)

    streams, driver.calls = [], []
    result = matmul(on_device(a), on_device(b, skip=2), stream=SimpleNamespace(cuda_stream=99))
    assert streams == [99, 99] and not any("Memcpy" in c[0] or "Synchronize" in c[0] for c in driver.calls)  # fmt: skip
    assert next(call for call in driver.calls if call[0] == "cuLaunchKernel")[9] == 99
    np.testing.assert_array_equal(np.asarray(result), product)
    host = np.empty_like(product)
    assert (
        matmul(on_device(b), b, out=result) is result and matmul(on_device(a), b, out=host) is host
    )
    np.testing.assert_array_equal(np.asarray(result), b.astype(np.float32) @ b)
    np.testing.assert_array_equal(host, product)
    capsule = result.__dlpack__()
    del result
    gc.collect()
    assert len(driver.live) == 1
    del capsule
    assert not driver.live and not driver.depth
    with pytest.raises(ti.ArgumentError, match="sizes disagree"):
        matmul(on_device(a), on_device(b[:5]))
    driver.capability = (7, 5)
    with pytest.raises(ti.Error, match="GPU 0 is sm_75"):
        ti.load(folder)(a, b)


if __name__ == "__main__":
    main(*sys.argv[1:])
