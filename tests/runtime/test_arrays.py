"""Arrays in any layout, and which of them a call may write."""

import numpy as np
import pytest
from helpers.calling import EVERYTHING, A, B, C
from helpers.kernel_text import generic
from helpers.kernels import accumulating_matmul
from helpers.running import integers
from numpy.testing import assert_array_equal

import transform_interp as ti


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
