"""The `tile` statement."""

import numpy as np
import pytest
from helpers.kernel_text import generic
from helpers.kernels import MATMUL, MM, accumulating_matmul
from helpers.random_schedules import HORNER, MAC
from helpers.running import checked, checked_matmul, integers, refusal

OP = 'op = match("linalg.generic")\n'
COPY = "%y = arith.addf %v0, %v0 : f32"


@pytest.mark.parametrize(
    "source", [MATMUL, accumulating_matmul("memref")], ids=["tensor", "memref"]
)
@pytest.mark.parametrize("sizes", ["[4, 8, 3]", "[4]", "[0, 0, 1]", "[99, 99, 99]", "[0, 0, 0]"])
def test_tiles_keep_the_result(source, sizes):
    loops = sum(size != "0" for size in sizes.strip("[]").split(", "))
    assert checked_matmul(f"all = tile(mm, {sizes})", source).ir.count("scf.for") == loops


def test_loops_come_back_in_dimension_order_whatever_their_nesting():
    checked_matmul("""i, j, k = tile(mm, [4, 8, 2], order=[2, 0, 1])
    require match("scf.for", within=k) == i + j and match("scf.for", within=i) == j""")


def test_tiles_that_divide_evenly_are_static():
    kernel = checked_matmul(
        "tile(mm, [4, 8, 2])", accumulating_matmul(m=8, n=16, k=6), [(8, 16, 6)]
    )
    assert "affine.min" not in kernel.ir and "memref<4x2xf32" in kernel.ir


def test_strided_windows_and_offsets():
    source = generic(["2 * i + 3 * j + 1", "j", "i"], "pr", ["?xf32"] * 3, MAC)
    x, w = integers(28), integers(3)
    kernel = checked(source, OP + "tile(op, [4, 2])", (x, w, integers(11)))
    expected = [x[2 * i + 1 : 2 * i + 8 : 3] @ w for i in range(11)]
    np.testing.assert_array_equal(kernel(x, w, np.zeros(11, np.float32)), expected)


@pytest.mark.parametrize(
    "call, message",
    [
        ("tile(mm, [-1])", "not between"),
        ("tile(mm, [1, 1, 1, 1])", "has 3 dimensions"),
        ("tile(mm, [1, 0, 1], order=[0, 1])", "[0, 2] in some order"),
        ("tile(mm, [4, size - 8])", "number of loops"),
        ('tile(match("tensor.dim"), [1])', "not a structured linalg op"),
        ("for n in 1..999 { tile(mm, [1]) }", "nest deeper"),
    ],
)
def test_bad_arguments(call, message):
    error = refusal(MATMUL, f"param size = 8\n{MM}{call}")
    assert error.line == 3 and message in str(error)


def test_an_ordered_reduction_is_only_tiled_in_order():
    source = generic(["i, j", ""], "rr", ["?x?xi32", "i32"], HORNER)
    arguments = integers(5, 7, dtype=np.int32), np.array(1, np.int32)
    checked(source, OP + "tile(op, [1, 3])", arguments)
    for sizes in ("[0, 3]", "[2, 3]", "[1, 1], order=[1, 0]"):
        assert "depends on the order" in str(refusal(source, OP + f"tile(op, {sizes})"))


def test_buffers_that_overlap_are_not_reordered():
    source = generic(["j, i", "i, j"], "pp", ["4x4xf32"] * 2, COPY, "memref")
    assert "may overlap" in str(
        refusal(source.replace("ins(%x0", "ins(%x1"), OP + "tile(op, [2, 2])")
    )
    x = integers(4, 4)
    with pytest.raises(ValueError, match="overlap"):
        checked(source, OP + "tile(op, [2, 2])", (x, x))(x, x)
