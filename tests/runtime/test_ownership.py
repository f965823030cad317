"""Who allocates and frees results, and arrays from other libraries."""

import gc
import threading
import time

import ml_dtypes
import numpy as np
import pytest
from helpers.allocators import Counting
from helpers.kernels import ALIASES, MATMUL, UNIQUE
from helpers.running import integers

import transform_interp as ti
from transform_interp.runtime import dlpack


@pytest.mark.parametrize("count", [0, 1, 2, 3, 100, 20_000])
def test_unique(count):
    x = np.random.default_rng(count).integers(-count // 3 - 1, count // 3 + 1, count)
    before, unique = x.copy(), ti.compile(UNIQUE)
    np.testing.assert_array_equal(unique(x), np.unique(x))
    assert (x == before).all() and unique.result_shapes(x) == (None,)


def test_a_result_is_not_copied_and_is_freed_when_its_last_view_dies():
    heap = Counting()
    unique = ti.compile(UNIQUE, allocator=heap)
    result = unique(np.array([3, 1, 3]))
    ((block, size),) = heap.live.items()
    assert block <= result.ctypes.data < block + size and result.flags.writeable
    view = result[1:]
    del result, unique
    gc.collect()
    assert view.tolist() == [3] and heap.live
    del view
    assert not heap.live


@pytest.mark.slow
def test_a_hundred_thousand_calls_leak_nothing():
    heap, x = Counting(), np.array([3, 1, 3])
    unique = ti.compile(UNIQUE, allocator=heap)
    unique(x)
    each = heap.allocations
    for _ in range(100_000):
        unique(x)
    assert each > 0 and heap.allocations == heap.frees == 100_001 * each


def test_results_that_alias_an_argument_a_constant_or_each_other():
    heap = Counting()
    kernel, x, m = ti.compile(ALIASES, allocator=heap), np.array([2, 5, 6, 7]), np.array([9])
    for _ in range(3):
        results = kernel(x, m)
        assert [r.tolist() for r in results] == [[5, 6], [7, 8], [9], [2, 2], [2, 2]]
        for number, result in enumerate(results):
            assert not any(np.shares_memory(result, o) for o in (x, *results[:number]))
            result[...] = -1
    del results, result
    assert heap.allocations and not heap.live and not heap.wrong


def test_out_is_written_with_no_allocation():
    heap = Counting()
    matmul, a = ti.compile(MATMUL, allocator=heap), integers(40, 40)
    out = np.empty(matmul.result_shapes(a, (40, 40))[0], np.float32)
    assert matmul(a, a, out=out) is out and (out == a @ a).all() and heap.allocations == 0


@pytest.mark.parametrize(
    "allocate, error", [(lambda n: 0, MemoryError), (lambda n: 1 / 0, ZeroDivisionError), (lambda n: 8, ti.Error)]
)  # fmt: skip
def test_an_allocator_that_fails(allocate, error):
    unique = ti.compile(UNIQUE, allocator=ti.Allocator(allocate, lambda address: None))
    with pytest.raises(error):
        unique(np.array([1, 2]))


def test_result_shapes_checks_sizes():
    matmul = ti.compile(MATMUL)
    for shapes in [((2, 3), (4, 5)), ((2,), (2, 5)), ((2, -1), (1, 1)), ((2, 3), "no")]:
        with pytest.raises(ti.ArgumentError):
            matmul.result_shapes(*shapes)


class Foreign:
    """An array of some other library, which speaks only DLPack, and an old version of it."""

    def __init__(self, array, code=None, device=1):
        self.array, self.code, self.device = array, code, device

    def __dlpack_device__(self):
        return self.device, 0

    def __dlpack__(self):
        capsule = self.array.__dlpack__()
        if self.code:
            dlpack.Tensor.from_address(
                dlpack._capsule_pointer(capsule, b"dltensor")
            ).code = self.code
        return capsule


def address_kernel(element):
    return ti.compile(f"""func.func @f(%m: memref<?x{element}>) -> (index, {element}) {{
      %c0 = arith.constant 0 : index
      %at = memref.extract_aligned_pointer_as_index %m : memref<?x{element}> -> index
      %first = memref.load %m[%c0] : memref<?x{element}>
      return %at, %first : index, {element}
    }}""")


def test_dlpack_arrays_go_in_without_a_copy():
    x, halves = np.float32([3, 4]), np.array([1.5, 2], ml_dtypes.bfloat16)
    assert address_kernel("f32")(Foreign(x)) == (x.ctypes.data, 3)
    assert address_kernel("bf16")(Foreign(halves.view(np.uint16), 4)) == (halves.ctypes.data, 1.5)
    a, out = integers(3, 5), np.zeros((3, 3), np.float32)
    wrapped = Foreign(out)
    assert ti.compile(MATMUL)(Foreign(a), Foreign(a.T), out=wrapped) is wrapped
    np.testing.assert_array_equal(out, a @ a.T)
    with pytest.raises(ti.ArgumentError, match="device's memory"):
        address_kernel("f32")(Foreign(x, device=2))


def test_pytorch():
    torch = pytest.importorskip("torch")
    for element, dtype in [("f32", torch.float32), ("bf16", torch.bfloat16), ("i1", torch.bool)]:
        x = torch.ones(3, dtype=dtype)[1:]
        assert address_kernel(element)(x) == (x.data_ptr(), 1)
    matmul, a, out = ti.compile(MATMUL), torch.arange(6.0).reshape(2, 3), torch.empty(2, 2)
    assert matmul(a, a.T, out=out) is out and torch.equal(out, a @ a.T)
    with pytest.raises(ti.ArgumentError, match="detach"):
        matmul(a.clone().requires_grad_(), a.T)


def test_a_call_releases_the_gil():
    """The kernel returns once Python, in another thread, has answered it."""
    kernel = ti.compile("""func.func private @usleep(i32) -> i32
    func.func @f(%flags: memref<2xi32>) {
      %c0 = arith.constant 0 : index
      %c1 = arith.constant 1 : index
      %most = arith.constant 10000 : index
      %one = arith.constant 1 : i32
      %pause = arith.constant 1000 : i32
      memref.store %one, %flags[%c0] : memref<2xi32>
      scf.for %i = %c0 to %most step %c1 {
        %answer = memref.atomic_rmw ori %pause, %flags[%c1] : (i32, memref<2xi32>) -> i32
        %waiting = arith.cmpi sge, %answer, %one : i32
        scf.if %waiting { %r = func.call @usleep(%pause) : (i32) -> i32 }
      }
      %last = memref.load %flags[%c1] : memref<2xi32>
      memref.store %last, %flags[%c0] : memref<2xi32>
      return
    }""")
    for _ in ("checked", "repeated"):
        flags = np.int32([0, 1])
        thread = threading.Thread(target=kernel, args=[flags])
        thread.start()
        while thread.is_alive():
            time.sleep(0.001)
            flags[1] = -1 if flags[0] else 1
        assert flags[0] < 0


def test_repeated_calls_with_scalars_are_still_checked():
    kernel = ti.compile("""func.func @f(%x: tensor<?xf32>, %n: index, %s: f32) -> tensor<?xf32> {
      %part = tensor.extract_slice %x[0] [%n] [1] : tensor<?xf32> to tensor<?xf32>
      %scale = tensor.splat %s[%n] : tensor<?xf32>
      %y = arith.mulf %part, %scale : tensor<?xf32>
      return %y : tensor<?xf32>
    }""")
    x = integers(4)
    for n, scale in [(2, 0.5), (2, 3.0), (4, 3.0), (True, 2.0), (False, 2.0), (2, 7)]:
        np.testing.assert_array_equal(kernel(x, n, scale), x[: int(n)] * scale)
    with pytest.raises(ti.ArgumentError, match="out of bounds"):
        kernel(x, 5, 3.0)
    with pytest.raises(ti.ArgumentError, match="out= has 0 arrays"):
        kernel(x, 2, 3.0, out=())
