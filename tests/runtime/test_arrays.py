"""Arrays in any layout, and which of them a call may write."""

import ctypes
import gc
from concurrent.futures import ThreadPoolExecutor

import ml_dtypes
import numpy as np
import pytest
from helpers.kernel_text import generic
from helpers.kernels import MATMUL, MM, accumulating_matmul
from helpers.paths import ROOT
from helpers.running import integers
from helpers.streams import PIPE, fold, load, stream
from numpy.testing import assert_array_equal

import transform_interp as ti
from transform_interp.runtime.comparison import compare

TYPES = {
    "f64": np.float64, "f32": np.float32, "f16": np.float16, "bf16": ml_dtypes.bfloat16,
    "i64": np.int64, "i32": np.int32, "i16": np.int16, "i8": np.int8, "i1": np.bool_,
}  # fmt: skip
EVERYTHING = f"""{MM}j, k = tile(mm, [0, 16, 4])
multibuffer(stage(mm, operand=1, at=k, block=[0, 8]), 2)
pipeline(k)
tile(mm, [3, 8, 1])
vectorize(mm)"""
A, B, C = integers(7, 9), integers(9, 21), integers(7, 21)


@pytest.fixture(scope="module")
def matmul():
    return ti.compile(accumulating_matmul(), EVERYTHING)


@pytest.mark.parametrize("element, dtype", TYPES.items())
@pytest.mark.parametrize("schedule", [None, EVERYTHING], ids=["plain", "scheduled"])
def test_element_types(element, dtype, schedule):
    a, b, c = (x > 2 if element == "i1" else x for x in (A, B, C))
    result = ti.compile(accumulating_matmul(element=element), schedule)(
        *(x.astype(dtype) for x in (a, b, c))
    )
    assert result.dtype == dtype
    assert_array_equal(result.astype(np.float64), (c + a @ b).astype(dtype).astype(np.float64))


@pytest.mark.parametrize("narrow", ["f16", "bf16"])
@pytest.mark.parametrize("wide", ["f32", "f64"])
def test_narrowing_rounds_to_nearest(narrow, wide):
    source = generic(
        ["i", "i"], "p", [f"?x{wide}", f"?x{narrow}"], f"%y = arith.truncf %v0 : {wide} to {narrow}"
    )
    x = np.linspace(-3, 3, 101, dtype=np.float32).astype(TYPES[wide])
    expected = x.astype(TYPES[narrow])
    assert_array_equal(ti.compile(source)(x, expected * 0).view(np.int16), expected.view(np.int16))


@pytest.mark.parametrize("function", ["exp", "tanh", "erf", "sqrt"])
@pytest.mark.parametrize("element", ["f32", "f16"])
def test_math_is_the_same_with_and_without_vectors(function, element):
    source = generic(["i", "i"], "p", [f"?x{element}"] * 2, f"%y = math.{function} %v0 : {element}")
    x = np.linspace(0, 3, 21).astype(TYPES[element])
    plain = ti.compile(source)(x, x)
    vectorized = ti.compile(source, 'op = match("linalg.generic")\ntile(op, [8])\nvectorize(op)')
    assert_array_equal(vectorized(x, x), plain)
    if function != "erf":
        np.testing.assert_allclose(plain, getattr(np, function)(x), rtol=2e-3)


def test_scalars_and_several_results():
    kinds = "i1, i8, index, bf16, f64"
    kernel = ti.compile(f"""func.func @f(%a: i1, %b: i8, %c: index, %d: bf16, %e: f64) -> ({kinds}) {{
      %twice = arith.addf %d, %d : bf16
      return %a, %b, %c, %twice, %e : {kinds}
    }}""")
    results = kernel(True, 255, np.int32(-2), 1.5, 3)
    assert results == (True, -1, -2, 3.0, 3.0)
    assert [type(result) for result in results] == [bool, int, int, float, float]
    for wrong in [(2, 0, 0, 0, 0), (0, 256, 0, 0, 0), (0, 0, 1.5, 0, 0), (0, 0, 0, "x", 0)]:
        with pytest.raises(ti.ArgumentError):
            kernel(*wrong)


def test_boolean_constants_and_comparisons():
    kernel = ti.compile("""func.func @f(%x: tensor<4xf32>, %y: tensor<4xf32>) -> tensor<4xi1> {
      %keep = arith.constant dense<[true, false, true, true]> : tensor<4xi1>
      %less = arith.cmpf olt, %x, %y : tensor<4xf32>
      %both = arith.andi %less, %keep : tensor<4xi1>
      return %both : tensor<4xi1>
    }""")
    assert kernel(np.arange(4, dtype="f"), np.full(4, 3, "f")).tolist() == [
        True,
        False,
        True,
        False,
    ]


def test_arrays_in_any_layout(matmul):
    unaligned = np.frombuffer(b"\0" + C.tobytes(), np.float32, offset=1).reshape(C.shape)
    for a in (
        np.asfortranarray(A),
        np.repeat(A, 2, 1)[:, ::2],
        A[::-1].copy()[::-1],
        A.astype(">f4"),
    ):
        assert_array_equal(matmul(a, B, unaligned), C + A @ B)
    assert_array_equal(matmul(A, np.broadcast_to(B[0], B.shape), C), C + A @ np.tile(B[0], (9, 1)))


def test_memrefs_are_updated_in_place_in_any_layout():
    kernel, c = ti.compile(accumulating_matmul("memref"), EVERYTHING), np.asfortranarray(C)
    assert kernel(A, B, c) is None
    assert_array_equal(c, C + A @ B)
    c.flags.writeable = False
    with pytest.raises(ti.ArgumentError, match="read-only"):
        kernel(A, B, c)


@pytest.mark.parametrize("layout", ["strided<[?], offset: ?>", "strided<[3], offset: 5>"])
def test_strided_memrefs(layout):
    source = generic(["i"], "p", [f"?xf32, {layout}"], "%y = arith.negf %v0 : f32", "memref")
    kernel = ti.compile(
        source.replace(f"%v0: f32, {layout}", "%v0: f32").replace(f"%y : f32, {layout}", "%y : f32")
    )
    for view in (np.s_[::3], np.s_[:4], np.s_[::-2]):
        x, expected = np.arange(12, dtype="f"), np.arange(12, dtype="f")
        kernel(x[view])
        expected[view] *= -1
        assert_array_equal(x, expected)


def test_tensor_arguments_change_only_through_out(matmul):
    c, other = C.copy(), np.empty_like(C, order="F")
    assert_array_equal(matmul(A, B, c), C + A @ B)
    assert matmul(A, B, c, out=other) is other
    assert_array_equal(c, C)
    assert matmul(A, B, c, out=c) is c
    assert_array_equal(c, C + A @ B)
    assert_array_equal(other, c)


def test_out_may_be_any_argument(matmul):
    for position in range(3):
        square = [integers(20, 20) + n for n in range(3)]
        expected = square[2] + square[0] @ square[1]
        assert_array_equal(matmul(*square, out=square[position]), expected)
    x = integers(20, 20)
    expected = x + x @ x
    assert_array_equal(matmul(x, x, x, out=x), expected)


@pytest.mark.parametrize(
    "arguments, out, message",
    [
        ((A, B), None, "takes 3 arguments"),
        ((A.astype(float), B, C), None, "dtype float64"),
        ((A[0], B, C), None, "rank 1"),
        ((A.tolist(), B, C), None, "must be an array"),
        ((A, B[:8], C), None, r"9 \(axis 1 of argument 0\) and 8 \(axis 0 of argument 1\)"),
        ((A, B, C[:, :20]), None, "sizes disagree"),
        ((A, B, C), np.zeros((7, 20), "f"), r"has shape \(7, 21\)"),
        ((A, B, C), np.zeros((7, 21)), "dtype float64"),
        ((A, B, C), (C, C), "has 1 result"),
    ],
)
def test_wrong_arguments_raise_before_any_code_runs(matmul, arguments, out, message):
    with pytest.raises(ti.ArgumentError, match=message):
        matmul(*arguments, out=out)


def test_bounds_inside_loops_and_windows_are_checked():
    kernel = ti.compile(
        stream(load() + fold(), extra=", %n: index").replace("to %rows", "to %n"), PIPE
    )
    total, rows = np.zeros(8, np.int32), np.ones((3, 8), np.int32)
    with pytest.raises(ti.ArgumentError, match="out of bounds: 4 elements"):
        kernel(total, rows, 4)
    assert not total.any()
    kernel(total, rows, 3)
    assert (total == 13).all()
    body = "%p = arith.mulf %v0, %v1 : f32\n%y = arith.addf %v2, %p : f32"
    with pytest.raises(ti.ArgumentError, match="out of bounds: 7 elements"):
        ti.compile(generic(["i + j", "j", "i"], "pr", ["?xf32"] * 3, body))(
            integers(6), integers(3), integers(5)
        )


def test_overlap_is_an_error_only_where_a_transform_assumed_none():
    source, rows = stream(load() + fold()), np.ones((3, 8), np.int32)
    with pytest.raises(ValueError, match="overlap"):
        ti.compile(source, PIPE)(rows[1], rows)
    ti.compile(source)(rows[1], rows)
    assert rows[:, 0].tolist() == [1, 49, 1]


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


def test_dropped_kernels_do_not_leak():
    def compiles(count):
        for _ in range(count):
            ti.compile("func.func @f() { return }")()
        return heap_bytes()

    before = compiles(3)
    assert compiles(30) - before < 60_000


def test_calls_from_several_threads(matmul):
    with ThreadPoolExecutor(4) as threads:
        for n, result in enumerate(threads.map(lambda n: matmul(A + n, B, C), range(64))):
            assert_array_equal(result, C + (A + n) @ B)


def test_the_ir_is_deterministic_and_keeps_the_entry():
    texts = {ti.compile(MATMUL, ROOT / "schedules/matmul.sched").ir for _ in range(3)}
    (text,) = texts
    assert "func.func @matmul(%arg0: memref<?x?xf32>, %arg1: memref<?x?xf32>)" in text
    assert "tensor" not in text and "transform_interp" not in text
    assert_array_equal(ti.compile(text)(A, B), A @ B)


def test_comparison():
    x = np.array([1, -100, np.inf, np.nan] * 8, np.float32)
    assert not compare(x * (1 + 2**-21), x, 1).difference
    assert compare(x * (1 + 2**-16), x, 1).difference
    assert not compare(x * (1 + 2**-16), x, 4096).difference
    assert not compare(x * 1.01, x, 1, rtol=0.02).difference
    assert "first, at [2]" in compare(np.where(np.isinf(x), -x, x), x, 1).difference
    assert compare(np.nan_to_num(x, posinf=np.inf), x, 1, rtol=1).difference
    assert compare(np.array([2**62 + 1]), np.array([2**62]), 99, rtol=1).difference


def test_exp_is_within_one_unit_in_the_last_place():
    kernel = ti.compile(generic(["i", "i"], "p", ["?xf32"] * 2, "%y = math.exp %v0 : f32"))
    x = np.arange(0, 2**32, 1021, dtype=np.uint32).view(np.float32)
    x = np.concatenate([x, np.float32([np.inf, -np.inf, 88.72283, 88.72284, -103.9, -87.4])])
    with np.errstate(all="ignore"):
        exact, found = np.exp(x.astype(np.float64)), kernel(x, x)
        finite = np.isfinite(exact.astype(np.float32))
        assert_array_equal(found[~finite], exact[~finite].astype(np.float32))
    assert (
        abs(found[finite] - exact[finite]) <= np.spacing(exact[finite].astype(np.float32))
    ).all()


def test_a_repeated_call_still_notices_overlap_and_read_only_arrays():
    kernel, x = ti.compile(MATMUL), integers(6, 6)
    y, out = x + 1, np.empty_like(x)
    for _ in range(2):
        assert kernel(x, y, out=out) is out and np.array_equal(kernel(y, x), y @ x)
    expected = x @ y
    assert_array_equal(kernel(x, y, out=y), expected)
    out.flags.writeable = False
    with pytest.raises(ti.ArgumentError, match="read-only"):
        kernel(x, y, out=out)
