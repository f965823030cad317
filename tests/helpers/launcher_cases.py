"""What the CUDA launcher must do, checked against the driver model.

`backends/cuda/test_launcher.py` runs this as a script, because a process can load only one driver.
"""

import ctypes
import gc
import json
import os
import sys
import traceback
import weakref
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest

from helpers import driver_model
from helpers.paths import ROOT

A, B = np.random.default_rng(0).integers(-3, 4, (2, 40, 40)).astype(np.float16)
PRODUCT = A.astype(np.float32) @ B.astype(np.float32)
NUMBERS = np.int32([12, 24, -36])
# It adds a constant, and divides by its second argument.
DIVIDE = """func.func @f(%x: tensor<3xi32>, %y: tensor<3xi32>) -> tensor<3xi32> {
  %table = arith.constant dense<[12, 0, 24]> : tensor<3xi32>
  %sum = arith.addi %x, %table : tensor<3xi32>
  %q = arith.divsi %sum, %y : tensor<3xi32>
  return %q : tensor<3xi32>
}"""
ADD = DIVIDE.replace("divsi", "addi")
WITH_TMA = ROOT / "tests/stored/export_4_cuda"
CASES = {}


def case(function):
    CASES[function.__name__] = function
    return function


class Foreign:
    """Another library's array. It records each stream that borrows it, and whether a context is current."""

    def __init__(self, driver, array, skip=0):
        from transform_interp.backends.cuda.runtime.device_array import DeviceArray

        address = driver.queue.allocate(array.nbytes + skip) + skip
        driver.queue.upload(array, address)
        self.memory = memory = ForeignMemory(driver, address)
        inner = DeviceArray(memory, array.shape, array.dtype.name)
        self.__dlpack__, self.__dlpack_device__ = inner.__dlpack__, inner.__dlpack_device__


class ForeignMemory:
    def __init__(self, driver, address):
        self.driver, self.address, self.ordinal, self.lent = driver, address, 0, []

    def make_ready_for(self, stream):
        self.lent.append((stream, self.driver.depth > 0))


def settle():
    from transform_interp.backends.cuda.runtime.resources import pending_work

    pending_work(os.getpid()).join()
    gc.collect()


@case
def host_arrays(ti, driver, load):
    np.testing.assert_array_equal(load("matmul")(A, np.asfortranarray(B)), PRODUCT)
    assert not driver.live and ti.backends.cuda.runtime.device.description() == "Model"


@case
def device_arrays_are_neither_copied_nor_waited_for(ti, driver, load):
    matmul, a, b = load("matmul"), Foreign(driver, A), Foreign(driver, B, skip=2)
    result = matmul(a, b, stream=SimpleNamespace(cuda_stream=99))
    assert a.memory.lent == b.memory.lent == [(99, True)]
    assert not driver.called("Memcpy|Memset|(Stream|Ctx)Synchronize")
    assert driver.called("cuLaunchKernel")[0][9] == 99
    np.testing.assert_array_equal(np.asarray(result), PRODUCT)
    host = np.empty_like(PRODUCT)
    assert matmul(b, B, out=result) is result and matmul(a, B, out=host) is host
    np.testing.assert_array_equal(np.asarray(result), B.astype(np.float32) @ B)
    np.testing.assert_array_equal(host, PRODUCT)
    with pytest.raises(ti.ArgumentError, match="sizes disagree"):
        matmul(a, Foreign(driver, B[:5]))


@case
def queued_work_keeps_its_arrays_and_its_module(ti, driver, load):
    a = Foreign(driver, A)
    watched = weakref.ref(a.memory)
    driver.running.clear()
    load("matmul")(a, Foreign(driver, B))
    del a
    gc.collect()
    assert watched() is not None and len(driver.live) == len(driver.modules) == 1
    driver.running.set()
    settle()
    assert watched() is None and not driver.live and not driver.modules


@case
def a_result_is_ready_for_a_stream_after_its_last_use(ti, driver, load):
    add, x = load("add"), Foreign(driver, NUMBERS)

    def waits(action):
        driver.calls.clear()
        action()
        return sorted({call[1:] for call in driver.called("waits")})

    result = add(x, x, stream=10)
    assert waits(lambda: add(x, x, out=result, stream=11)) == [(11, 10)]
    assert waits(lambda: result.__dlpack__(stream=10)) == [(10, 11)]
    for reader in (12, 13):  # they wait for the writer, and not for each other
        assert waits(lambda: add(result, x, stream=reader)) == [(reader, 11)]  # noqa: B023
    assert waits(lambda: add(x, x, out=result, stream=14)) == [(14, 11), (14, 12), (14, 13)]
    assert waits(lambda: result.__dlpack__(stream=-1)) == []


@case
def a_capture_meets_no_event(ti, driver, load):
    matmul, a, b = load("matmul"), Foreign(driver, A), Foreign(driver, B)
    result = matmul(a, b)
    settle()
    driver.calls.clear()
    driver.capturing.add(7)
    matmul(a, b, out=result, stream=7)
    assert driver.called("cuLaunchKernel") and not driver.called("Event|Synchronize|Alloc")


@case
def a_constant_is_uploaded_once(ti, driver, load):
    add, x = load("add"), Foreign(driver, NUMBERS)
    add(x, x)
    assert len(driver.called("HtoD")) == 1
    driver.calls.clear()
    result = add(x, x, stream=5)
    assert not driver.called("Memcpy|(Stream|Ctx)Synchronize")
    np.testing.assert_array_equal(np.asarray(result), 2 * NUMBERS + [12, 0, 24])


@case
def a_capsule_describes_its_array_and_keeps_it(ti, driver, load):
    result = load("matmul")(Foreign(driver, A[:3]), Foreign(driver, B))
    lent, address = ti.runtime.dlpack.borrow(result, "it"), result.memory.address
    assert (lent.address, lent.shape, lent.dtype, lent.device) == (address, (3, 40), "float32", (2, 0))  # fmt: skip
    del result
    settle()
    assert driver.live == {address}
    del lent
    assert not driver.live


@case
def a_capsule_may_be_dropped_with_an_exception_pending(ti, driver, load):
    results = [load("matmul")(Foreign(driver, A), Foreign(driver, B))]
    settle()
    with pytest.raises(ZeroDivisionError):
        [results.pop().__dlpack__(), 1 / 0]
    assert not driver.live


@case
def a_borrower_may_call_the_deleter_without_the_gil(ti, driver, load):
    deleter, managed = consumed(load("matmul")(Foreign(driver, A), Foreign(driver, B)))
    settle()
    assert len(driver.live) == 1
    ctypes.CFUNCTYPE(None, ctypes.c_void_p)(deleter)(managed)
    assert not driver.live


def consumed(array, name=b"used_dltensor"):
    """Takes the array over as a borrower does. Returns its deleter, and the deleter's argument."""
    from transform_interp.runtime import dlpack

    capsule = array.__dlpack__()
    managed = ctypes.addressof(dlpack.tensor_in(capsule))
    ctypes.pythonapi.PyCapsule_SetName(ctypes.py_object(capsule), name)
    return ctypes.c_void_p.from_address(managed + ctypes.sizeof(dlpack.Tensor) + 8).value, managed


@case
def a_fault_leaves_the_kernel_usable(ti, driver, load):
    divide, x = load("divide"), Foreign(driver, NUMBERS)
    with pytest.raises(ti.ExecutionError, match="division by zero") as caught:
        divide(x, Foreign(driver, np.int32([1, 0, 1])), stream=3)
    assert caught.value.line == 4
    np.testing.assert_array_equal(np.asarray(divide(x, np.int32([2, 3, 4]))), [12, 8, -3])


@case
def a_failed_allocation_names_its_line(ti, driver, load):
    add = load("add")
    add(NUMBERS, NUMBERS)
    driver.total_bytes = 8
    with pytest.raises(ti.ExecutionError, match="cannot allocate 12 bytes") as caught:
        add(Foreign(driver, NUMBERS), Foreign(driver, NUMBERS))
    assert caught.value.line in (3, 4) and isinstance(caught.value, MemoryError)
    with pytest.raises(ti.ExecutionError, match="cannot allocate 12 bytes"):
        add(NUMBERS, NUMBERS)
    driver.total_bytes = 100
    np.testing.assert_array_equal(add(NUMBERS, NUMBERS), 2 * NUMBERS + [12, 0, 24])


@case
def dropped_results_are_waited_for_when_memory_runs_out(ti, driver, load):
    matmul, a, b = load("matmul"), Foreign(driver, A), Foreign(driver, B)
    driver.total_bytes = PRODUCT.nbytes
    driver.running.clear()
    matmul(a, b)
    np.testing.assert_array_equal(np.asarray(matmul(a, b)), PRODUCT)


@case
def a_gpu_that_is_too_old_or_too_small(ti, driver, load):
    driver.attributes[driver_model.SHARED_OPT_IN] = 50_000
    with pytest.raises(ti.KernelError, match="65,536 bytes of shared memory, but this GPU has 50,000"):  # fmt: skip
        load("matmul")(A, B)
    driver.attributes |= {driver_model.MAJOR: 7, driver_model.MINOR: 5}
    with pytest.raises(ti.Error, match="GPU 0 is sm_75"):
        load("matmul")(A, B)


@case
def code_for_sm_80_runs_on_later_gpus(ti, driver, load):
    for capability, shared_kib in [(89, 99), (90, 227), (100, 227), (120, 99)]:
        driver.become(capability, shared_kib)
        np.testing.assert_array_equal(load("matmul")(A[:9], B), PRODUCT[:9])


@case
def code_for_sm_90a_runs_on_no_other_gpu(ti, driver, load):
    for capability in (80, 100):
        driver.become(capability)
        with pytest.raises(ti.Error, match=f"only on sm_90, but GPU 0 is sm_{capability}"):
            load(WITH_TMA)(A, B)


@case
def tensor_maps_are_encoded_once(ti, driver, load):
    driver.become(90)
    matmul, a, b = load(WITH_TMA), Foreign(driver, A[:24]), Foreign(driver, B)
    result = matmul(a, b)
    np.testing.assert_array_equal(np.asarray(result), PRODUCT[:24])
    assert len(driver.called("cuTensorMapEncodeTiled")) == 3 and matmul.fallbacks == ()
    matmul(a, b, out=result)
    assert len(driver.called("cuTensorMapEncodeTiled")) == 3


@case
def an_unaligned_array_takes_the_fallback(ti, driver, load):
    driver.become(90)
    matmul = load(WITH_TMA)
    result = matmul(Foreign(driver, A), Foreign(driver, B, skip=2))
    np.testing.assert_array_equal(np.asarray(result), PRODUCT)
    assert "argument 1 starts at an address" in matmul.fallbacks[0].reason
    assert not driver.called("cuTensorMapEncodeTiled")


@case
def jit_borrows_on_the_stream_and_reads_values(ti, driver, load):
    add = ti.jit(ADD, target="cuda:sm_80", constraints={1: "value"}, specialize="always", disk_cache=False)  # fmt: skip
    x, y = Foreign(driver, NUMBERS), Foreign(driver, np.int32([1, 2, 3]))
    np.testing.assert_array_equal(np.asarray(add(x, y, stream=42)), [25, 26, -9])
    assert set(x.memory.lent + y.memory.lent) == {(42, True)}
    with pytest.raises(ti.ArgumentError, match="must be 1 2 3"):
        add.kernel_for(x, y)(x, x)


def main(library, folder):
    heavy = dict.fromkeys(["mlir", "llvm", "lark", "islpy", "optuna", "platformdirs"])
    sys.modules.update(heavy)
    import transform_interp as ti

    driver, failures = driver_model.Driver(library), {}
    attributes, total_bytes = driver.attributes, driver.total_bytes
    for name, function in CASES.items():
        for module in heavy if name.startswith("jit") else ():
            del sys.modules[module]
        driver.attributes, driver.total_bytes, driver.calls = dict(attributes), total_bytes, []
        try:
            function(ti, driver, lambda kernel: ti.load(Path(folder, kernel)))
            driver.running.set()
            settle()
            assert not (driver.live or driver.modules or driver.events or driver.depth), "a leak"
        except BaseException:
            failures[name] = traceback.format_exc()
            driver.running.set()
    print(json.dumps(failures))
    # A library's static destructor calls a deleter after Python has shut down.
    result = ti.load(Path(folder, "add"))(Foreign(driver, NUMBERS), NUMBERS)
    settle()
    ctypes.CDLL(None)["__cxa_atexit"](*map(ctypes.c_void_p, (*consumed(result), None)))
    return result.__dlpack__()


if __name__ == "__main__":
    capsule_at_exit = main(*sys.argv[1:])
