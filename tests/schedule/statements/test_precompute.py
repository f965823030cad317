"""The `precompute` statement, and kernels with bound arguments."""

import platform
import re
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from helpers.kernels import MATMUL, MM, accumulating_matmul
from helpers.layers import PACKED, layers, layers_reference
from helpers.running import fenced, integers, program_of, refusal
from numpy.testing import assert_array_equal

import transform_interp as ti

PACK_B = f"""precompute(constant=[1])
{MM}packed = stage(mm, operand=1, block=[0, 16])
i, j = tile(mm, [4, 16, 0], order=[1, 0])
"""


@pytest.fixture(scope="module")
def matmul():
    return ti.compile(MATMUL, PACK_B)


@pytest.fixture(scope="module")
def model():
    return ti.compile(layers(3), PACKED)


def weights(count):
    return [np.roll(integers(40, 40), n) for n in range(count)]


def test_a_binding_keeps_the_work_until_it_is_refreshed(matmul):
    a, b = integers(13, 11), fenced(integers(11, 37))
    bound, before = matmul.bind({1: b}), a @ b
    assert_array_equal(bound(a), before)
    b += 1
    assert_array_equal(bound(a), before)  # which shows that B is not read again
    assert_array_equal(bound(a[:5]), before[:5])
    bound.refresh()
    assert_array_equal(bound(a), a @ b)


def test_plain_calls_and_other_bindings_are_never_stale(matmul):
    a, b = integers(13, 11), integers(11, 37)
    first, second = matmul.bind({1: b.copy()}), matmul.bind({1: b.T.copy().T[:, :20]})
    assert_array_equal(first(a), a @ b)
    assert_array_equal(second(a), a @ b[:, :20])
    of_a = matmul.bind({0: a})
    for _ in range(3):
        b += 1
        assert_array_equal(matmul(a, b), a @ b)
        assert_array_equal(of_a(b), a @ b)
    assert_array_equal(of_a.bind({0: b})(), a @ b)


def test_refreshing_sees_an_array_that_had_to_be_copied(matmul):
    a, b = integers(13, 11), integers(37, 11).T
    bound = matmul.bind({1: b})
    bound(a)
    b += 1
    bound.refresh()
    assert_array_equal(bound(a), a @ b)


def test_bad_bindings(matmul):
    b = integers(8, 8)
    for call, cause in [
        (lambda: matmul.bind([b]), "takes a dict"),
        (lambda: matmul.bind({2: b}), "no argument 2"),
        (lambda: matmul.bind({1: b[0]}), "argument 1 has rank 1"),
        (lambda: matmul.bind({1: b})(b, b), "takes 1 argument"),
        (lambda: matmul.bind({1: b})(integers(8, 9)), "9"),
        (lambda: matmul.bind({1: b})(b.copy(), out=b), "write bound argument 1"),
    ]:
        with pytest.raises(ti.ArgumentError, match=cause):
            call()


def test_layers_share_their_code_and_each_keeps_its_own_weight(model):
    x, ws = integers(8, 40), weights(3)
    expected, bound = layers_reference(x, ws), model.bind(dict(enumerate(ws, 1)))
    assert_array_equal(model(x, *ws), expected)
    assert_array_equal(bound(x), expected)
    for w in ws:
        w[...] = np.nan
    assert_array_equal(bound(x), expected)
    assert len(re.findall(r"func\.func private @layer", model.ir)) == 2
    assert model.ir.count("call @layer_prepare") == 3
    # The scaled weights are freed, and the accumulators' zeros are not kept.
    assert "transform_interp.precomputed = 3" in model.ir


def test_threads_may_make_the_first_call_together(model):
    ws, xs = weights(3), [np.roll(integers(8, 40), n) for n in range(16)]
    with ThreadPoolExecutor(4) as pool:
        found = list(pool.map(model.bind(dict(enumerate(ws, 1))), xs))
    assert_array_equal(found, [layers_reference(x, ws) for x in xs])


@pytest.mark.slow
def test_jit_binds_for_each_shape():
    b = integers(11, 37)
    before, bound = b.copy(), ti.jit(MATMUL, PACK_B, disk_cache=False).bind({1: b})
    bound(integers(5, 11))
    b += 1
    assert_array_equal(bound(integers(5, 11)), integers(5, 11) @ before)
    bound.refresh()
    assert_array_equal(bound(integers(5, 11)), integers(5, 11) @ b)


@pytest.mark.slow
@pytest.mark.parametrize("which", ["argument=1", "buffer=packed"])
def test_a_loop_prefetches_the_next_panel_as_one_row(which):
    kernel = ti.compile(MATMUL, f"{PACK_B}tile(mm, [0, 0, 1])\nvectorize(mm)\nprefetch(j, {which})")
    assert set(re.findall(r"memref.prefetch .* memref<([\w?]+)", kernel.ir)) == {"?xf32"}
    a, b = integers(13, 11), integers(11, 37)
    assert_array_equal(kernel.bind({1: b})(a), a @ b)


BUFFERS = """
func.func @f(%w: memref<8xi32>, %x: memref<8xi32>, %y: memref<8xi32>) {{
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c8 = arith.constant 8 : index
  %zero = arith.constant 0 : i32
  %t = memref.alloc() : memref<8xi32>
  linalg.mul ins(%w, %w : memref<8xi32>, memref<8xi32>) outs(%t : memref<8xi32>)
  linalg.add ins(%t, %x : memref<8xi32>, memref<8xi32>) outs(%y : memref<8xi32>)
  {}
  memref.dealloc %t : memref<8xi32>
  return
}}"""
ADD = "linalg.add ins(%{}, %{} : memref<8xi32>, memref<8xi32>) outs(%{} : memref<8xi32>)\n"
SUM = """%sum = scf.for %i = %c0 to %c8 step %c1 iter_args(%s = %zero) -> i32 {
    %e = memref.load %t[%i] : memref<8xi32>
    %n = arith.addi %s, %e : i32
    scf.yield %n : i32
  }
  memref.store %sum, %y[%c0] : memref<8xi32>"""


@pytest.mark.parametrize(
    "rest, expected",
    [
        (ADD.format(*"wwt") + ADD.format(*"tyy"), lambda w, x: w * w + x + 2 * w),
        (ADD.format(*"txt") + ADD.format(*"tyy"), lambda w, x: 2 * (w * w + x)),
        (SUM, lambda w, x: np.r_[(w * w).sum(), (w * w + x)[1:]]),
    ],
    ids=["written again", "updated by the call", "a scalar result"],
)
def test_buffers_that_are_reused(rest, expected):
    w, x, y = (np.arange(8, dtype=np.int32) + n for n in (1, 5, 0))
    bound = ti.compile(BUFFERS.format(rest), "precompute(constant=[0])").bind({0: w})
    for _ in range(2):
        bound(x, y)
        assert_array_equal(y, expected(w, x))


def test_a_fault_while_preparing_leaves_nothing_kept():
    source = BUFFERS.format("").replace("linalg.mul", "linalg.div")
    w, x, y = (np.zeros(8, np.int32) for _ in range(3))
    bound = ti.compile(source, "precompute(constant=[0])").bind({0: w})
    for _ in range(2):
        with pytest.raises(ti.ExecutionError):
            bound(x, y)
    w += 3
    bound(x, y)
    assert_array_equal(y, np.ones(8))


def test_a_large_broadcast_is_not_kept():
    source = """
    func.func @f(%x: tensor<512x64xf32>, %b: tensor<64xf32>) -> tensor<512x64xf32> {
      %e = tensor.empty() : tensor<512x64xf32>
      %n = tensor.empty() : tensor<64xf32>
      %s = linalg.exp ins(%b : tensor<64xf32>) outs(%n : tensor<64xf32>) -> tensor<64xf32>
      %w = linalg.broadcast ins(%s : tensor<64xf32>) outs(%e : tensor<512x64xf32>) dimensions = [0]
      %f = tensor.empty() : tensor<512x64xf32>
      %y = linalg.add ins(%x, %w : tensor<512x64xf32>, tensor<512x64xf32>)
        outs(%f : tensor<512x64xf32>) -> tensor<512x64xf32>
      return %y : tensor<512x64xf32>
    }"""
    store = program_of(source, "precompute(constant=[1])").code.convention.store
    assert store.bytes() == 64 + 64 * 4


def test_refusals():
    assert "no argument 2" in str(refusal(MATMUL, "precompute(constant=[2])"))
    error = refusal(accumulating_matmul("memref"), "precompute(constant=[2])")
    assert "argument 2 is marked constant, but the kernel writes it" in str(error)


@pytest.mark.slow
def test_a_call_in_a_loop_prepares_a_weight_of_dynamic_size_once():
    t = "tensor<?x?xf32>"
    source = f"""
    func.func private @step(%x: {t}, %w: {t}) -> {t} {{
      %y = linalg.matmul ins(%x, %w : {t}, {t}) outs(%x : {t}) -> {t}
      return %y : {t}
    }}
    func.func @f(%x: {t}, %w: {t}, %n: index) -> {t} {{
      %c0 = arith.constant 0 : index
      %c1 = arith.constant 1 : index
      %r = scf.for %i = %c0 to %n step %c1 iter_args(%h = %x) -> {t} {{
        %next = func.call @step(%h, %w) : ({t}, {t}) -> {t}
        scf.yield %next : {t}
      }}
      return %r : {t}
    }}"""
    x, w = integers(3, 20), integers(20, 20)
    expected, bound = x + 2 * x @ w + x @ w @ w, ti.compile(source, PACK_B).bind({1: w})
    assert_array_equal(bound(x, 2), expected)
    w[...] = np.nan
    assert_array_equal(bound(x, 2), expected)


def test_a_weight_at_an_odd_address_is_bound_where_it_lies(matmul):
    a, b = integers(13, 11), integers(11, 37)
    odd_a, odd_b = (
        np.frombuffer(bytearray(b"\0" + x.tobytes()), np.float32, offset=1).reshape(x.shape)
        for x in (a, b)
    )
    bound = matmul.bind({0: odd_a, 1: odd_b})
    assert_array_equal(bound(), a @ b)
    odd_a += 1  # A is not packed, so only a copy could hide this
    assert_array_equal(bound(), (a + (platform.machine() == "x86_64")) @ b)
