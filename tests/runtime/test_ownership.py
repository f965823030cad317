"""Who allocates and frees results, and that nothing leaks."""

import ctypes
import gc

import numpy as np
import pytest
from helpers.allocators import Counting
from helpers.calling import A, B, C
from helpers.kernels import ALIASES, MATMUL, UNIQUE
from helpers.running import integers
from helpers.streams import fold, load, stream
from numpy.testing import assert_array_equal

import transform_interp as ti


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
    per_call = heap.allocations
    for _ in range(100_000):
        unique(x)
    assert per_call > 0 and heap.allocations == heap.frees == 100_001 * per_call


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


T = "tensor<?xf32>"
AWKWARD_RESULTS = f"""func.func @f(%x: {T}, %n: tensor<index>, %flag: i1) -> ({T}, tensor<2xf32>, {T}, {T}, {T}, {T}, {T}) {{
  %constant = arith.constant dense<[1.0, 2.0]> : tensor<2xf32>
  %size = tensor.extract %n[] : tensor<index>
  %negated = linalg.negf ins(%x : {T}) outs(%x : {T}) -> {T}
  %head = tensor.extract_slice %negated[1] [%size] [2] : {T} to {T}
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %grown = scf.for %i = %c0 to %size step %c1 iter_args(%so_far = %x) -> {T} {{
    %longer = tensor.concat dim(0) %so_far, %x : ({T}, {T}) -> {T}
    scf.yield %longer : {T}
  }}
  %either = scf.if %flag -> {T} {{
    %square = linalg.square ins(%x : {T}) outs(%x : {T}) -> {T}
    scf.yield %square : {T}
  }} else {{
    scf.yield %x : {T}
  }}
  return %x, %constant, %negated, %negated, %head, %grown, %either : {T}, tensor<2xf32>, {T}, {T}, {T}, {T}, {T}
}}"""


@pytest.mark.parametrize("flag", [True, False])
def test_results_own_their_memory(flag):
    kernel, x = ti.compile(AWKWARD_RESULTS), np.arange(6, dtype="f")
    results = kernel(x, np.array(2), flag)
    del kernel
    gc.collect()
    expected = [x, [1, 2], -x, -x, [-1, -3], np.tile(x, 3), x * x if flag else x]
    for result, value in zip(results, expected, strict=True):
        assert_array_equal(result, value)
        assert result.flags.writeable and not np.shares_memory(result, x)
    assert len({id(result) for result in results}) == len(results)


def heap_bytes():
    class Info(ctypes.Structure):
        _fields_ = [("counts", ctypes.c_size_t * 10)]

    libc = ctypes.CDLL(None)
    if not hasattr(libc, "mallinfo2"):
        pytest.skip("needs glibc")
    libc.mallinfo2.restype = Info
    gc.collect()
    counts = libc.mallinfo2().counts
    return counts[4] + counts[7]  # mapped, and in use


@pytest.mark.slow
def test_calls_do_not_leak(matmul):
    awkward, x = ti.compile(AWKWARD_RESULTS), integers(500)
    unfreed = ti.compile(
        stream(f"%own = memref.alloc() : memref<8xi32>\n{load('own')}{fold('own')}")
    )
    rows = np.ones((20, 8), np.int32)

    def calls(count):
        for n in range(count):
            matmul(A, B, C), awkward(x, np.array(n % 3), n % 2), unfreed(rows[0].copy(), rows)
        return heap_bytes()

    # Python resizes its own tables now and then, but a leak shows in every round.
    assert min(np.diff([calls(20), calls(700), calls(700), calls(700)])) < 10_000


@pytest.mark.slow
def test_dropped_kernels_do_not_leak():
    def compiles(count):
        for _ in range(count):
            ti.compile("func.func @f() { return }")()
        return heap_bytes()

    before = compiles(3)
    assert compiles(30) - before < 60_000
