"""Element types, scalars, rounding and math functions on the CPU."""

import ml_dtypes
import numpy as np
import pytest
from helpers.calling import EVERYTHING, A, B, C
from helpers.kernel_text import generic
from helpers.kernels import accumulating_matmul
from numpy.testing import assert_array_equal

import transform_interp as ti

TYPES = {
    "f64": np.float64, "f32": np.float32, "f16": np.float16, "bf16": ml_dtypes.bfloat16,
    "i64": np.int64, "i32": np.int32, "i16": np.int16, "i8": np.int8, "i1": np.bool_,
}  # fmt: skip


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
    types = "i1, i8, index, bf16, f64"
    kernel = ti.compile(f"""func.func @f(%a: i1, %b: i8, %c: index, %d: bf16, %e: f64) -> ({types}) {{
      %twice = arith.addf %d, %d : bf16
      return %a, %b, %c, %twice, %e : {types}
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
