import numpy as np
import pytest
from helpers.kernel_text import generic
from helpers.kernels import MATMUL
from helpers.narrow import assert_exact, matmul, values
from helpers.paths import ROOT
from helpers.running import integers, outputs, refusal, rings
from numpy.testing import assert_array_equal

import transform_interp as ti

OP = 'mm = match("linalg.generic")\n'
slow = pytest.mark.slow


@pytest.mark.parametrize(
    "left, right, operand, to",
    [
        ("i8", "i8", 0, "u8"),
        pytest.param("i8", "u8", 1, "i8", marks=slow),
        pytest.param("u8", "i8", 1, "u8", marks=slow),
        pytest.param("u8", "i8", 0, "i16", marks=slow),
        pytest.param("i8", "i8", 1, "i32", marks=slow),
        pytest.param("bf16", "bf16", 0, "f32", marks=slow),
    ],
)
def test_the_result_stays_the_same(left, right, operand, to):
    schedule = f"""{OP}made = convert(mm, operand={operand}, to="{to}")
    require made == producer(mm, {operand})
    require element_type(mm, {operand}) == "{to.replace("u", "i")}"
    require len(convert(mm, operand={operand}, to="{to}")) == 0
    stage(mm, operand={operand}, at=tile(mm, [4, 8, 16])[-1], producer=made)"""
    kernel = ti.compile(matmul(left, right), schedule)
    assert_exact(lambda *arguments: outputs(kernel, *arguments)[0], left, right)


@slow
def test_the_correction_takes_over_a_fill_of_any_value():
    source = (ROOT / "kernels/matmul_i8.mlir").read_text().replace("0 : i32", "7 : i32")
    schedule = """mm = match("linalg.matmul")
    convert(mm, operand=0, to="u8")
    require len(match("linalg.fill")) == 1 and mm == match("contraction")"""
    a, b = integers(5, 9, dtype=np.int8), integers(9, 3, dtype=np.int8)
    assert_array_equal(ti.compile(source, schedule)(a, b), a.astype(np.int32) @ b + 7)


@slow
def test_an_input_with_a_window():
    body = """%a = arith.extsi %v0 : i8 to i32 %b = arith.extsi %v1 : i8 to i32
    %p = arith.muli %a, %b : i32 %y = arith.addi %v2, %p : i32"""
    source = generic(["i + j", "j", "i"], "pr", ["12xi8", "3xi8", "10xi32"], body)
    x, w = integers(12, dtype=np.int8) * 30, integers(3, dtype=np.int8) * 30
    kernel = ti.compile(source, OP + 'convert(mm, operand=0, to="u8")')
    assert_array_equal(kernel(x, w, np.zeros(10, np.int32)), np.correlate(x.astype(np.int32), w))
    assert "plain subscripts" in str(refusal(source, OP + 'convert(mm, operand=1, to="u8")'))


SQUARES = (
    "%a = arith.extsi %v0 : i8 to i32 %p = arith.muli %a, %a : i32 %y = arith.addi %v1, %p : i32"
)


@pytest.mark.parametrize(
    "source, arguments, words",
    [
        (matmul("i8", "i8"), '0, "f8"', "must be one of"),
        (matmul("i8", "i8"), '2, "i64"', "not an input"),
        (matmul("i8", "i8"), '0, "i64"', "from i8 to i32, and i64 is not on the way"),
        (matmul("i8", "i8"), '0, "f32"', "not on the way"),
        (matmul("i16", "i16"), '0, "u8"', "not bytes"),
        (MATMUL, '0, "f64"', "does not only extend"),
        (generic(["i, j", "i"], "pr", ["?x?xi8", "?xi32"], SQUARES), '0, "u8"', "and another"),
    ],
    ids=range(7),
)
def test_refusals(source, arguments, words):
    op = "linalg.matmul" if source == MATMUL else "linalg.generic"
    assert words in str(refusal(source, f'convert(match("{op}"), {arguments})'))


QUANTIZED = """func.func @f(%a: tensor<?x?xi8>, %b: tensor<?x?xi8>, %za: i32, %zb: i32,
    %c: tensor<?x?xi32>) -> tensor<?x?xi32> {
  %r = linalg.quantized_matmul ins(%a, %b, %za, %zb : tensor<?x?xi8>, tensor<?x?xi8>, i32, i32)
      outs(%c : tensor<?x?xi32>) -> tensor<?x?xi32>
  return %r : tensor<?x?xi32>
}"""


@slow
def test_without_its_zero_points_a_quantized_matmul_gets_dot_products():
    schedule = """mm = match("linalg.quantized_matmul")
    convert(mm, operand=1, to="i8")
    convert(mm, operand=0, to="u8")
    tile(mm, [2, 16])
    vectorize(mm)"""
    kernel = ti.compile(QUANTIZED, schedule)
    assert "vector.contract" in kernel.ir
    a, b, c = values("i8", 5, 23), values("i8", 23, 19), integers(5, 19, dtype=np.int32)
    for za, zb in [(3, -7), (0, 0), (-100_000, 2**30)]:
        expected = c + (a.astype(np.int32) - za) @ (b.astype(np.int32) - zb)
        assert_array_equal(outputs(kernel, a, b, za, zb, c)[0], expected)


@slow
def test_handles_and_directives_from_before_still_apply():
    schedule = f"""{OP}j, k = tile(mm, [0, 16, 8])
    b = stage(mm, operand=1, at=k)
    multibuffer(b, 2)
    pipeline(k)
    convert(mm, operand=1, to="u8")
    require mm == match("contraction", within=k)"""
    kernel = ti.compile(matmul("i8", "i8"), schedule)
    assert rings(kernel)
    assert_exact(lambda *arguments: outputs(kernel, *arguments)[0], "i8", "i8")
