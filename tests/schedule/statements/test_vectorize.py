"""The `vectorize` statement."""

import re

import numpy as np
import pytest
from helpers.kernel_text import generic
from helpers.kernels import MATMUL, MM, accumulating_matmul
from helpers.random_schedules import HORNER, INDEXED, MAC
from helpers.running import checked, checked_matmul, integers, refusal

OP = 'op = match("linalg.generic")\n'
both = pytest.mark.parametrize("container", ["tensor", "memref"])


def innermost_loops(text):
    return re.findall(r"scf\.for [^\n]*iter_args[^\n]*\{\n(.*?)scf\.yield", text, re.DOTALL)


@both
@pytest.mark.parametrize(
    "sizes", ["[6, 16, 1]", "[2, 24, 4]", "[3, 5, 0]", "[1, 64, 1]", "[1, 1, 8]"]
)
def test_ragged_tiles(container, sizes):
    shapes = [(13, 67, 11), (6, 48, 8), (1, 1, 1), (0, 3, 2), (3, 5, 0)]
    kernel = checked_matmul(
        f"tile(mm, {sizes})\nvectorize(mm)", accumulating_matmul(container), shapes
    )
    assert "linalg.matmul" not in kernel.ir and "vector.fma" in kernel.ir


@both
def test_accumulators_stay_in_registers_and_full_tiles_are_unmasked(container):
    kernel = checked_matmul("tile(mm, [6, 8, 1])\nvectorize(mm)", accumulating_matmul(container))
    full, edge = innermost_loops(kernel.ir)
    assert full.count("vector.fma") == edge.count("vector.fma") == 6
    assert not re.search("scf.if|transfer_write|create_mask", full + edge)
    masked = r"transfer_read [^\n]*\], %\w+, %\w+ "
    assert re.search(masked, edge) and not re.search(masked, full)


def test_static_even_tiles_have_no_edge_version():
    source = accumulating_matmul(m=12, n=32, k=5)
    kernel = checked_matmul("tile(mm, [6, 16, 1])\nvectorize(mm)", source, [(12, 32, 5)])
    assert "scf.if" not in kernel.ir and "mask" not in kernel.ir


def test_no_hidden_copies():
    kernel = checked_matmul('import "matmul.sched"')
    assert kernel.ir.count("memref.alloc(") == 3 and "memref.copy" not in kernel.ir


@both
def test_a_reduction_along_the_lanes_is_peeled(container):
    source = generic(["i, j", "j", "i"], "pr", ["?x?xf32", "?xf32", "?xf32"], MAC, container)
    calls = [(integers(m, n), integers(n), integers(m)) for m, n in [(5, 37), (2, 16), (3, 0)]]
    kernel = checked(source, OP + "tile(op, [2, 16])\nvectorize(op)", *calls)
    assert "vector.reduction" in kernel.ir and "mask" not in innermost_loops(kernel.ir)[0]


def test_indices_and_division_ignore_lanes_past_the_edge():
    source = generic(["i, j", "j, i", "i, j"], "pp", ["?x?xi32"] * 3, INDEXED)
    x, y = integers(5, 43, dtype=np.int32, low=1), integers(43, 5, dtype=np.int32)
    kernel = checked(source, OP + "tile(op, [2, 32])\nvectorize(op)", (x, y, x))
    i, j = np.indices(x.shape)
    np.testing.assert_array_equal(kernel(x, y, x), (i * j + j) // x + y.T)


def test_gathers_read_no_further_than_the_real_lanes():
    body = (
        "%at = arith.index_cast %v0 : i32 to index\n%y = tensor.extract %table[%at] : tensor<?xf32>"
    )
    source = generic(["i", "i"], "p", ["?xi32", "?xf32"], body).replace(
        "@f(", "@f(%table: tensor<?xf32>, "
    )
    picks = integers(11, dtype=np.int32, low=0)
    checked(source, OP + "tile(op, [8])\nvectorize(op)", (integers(5), picks, integers(11)))


def test_an_ordered_reduction_keeps_its_order():
    source = generic(["i, j", "j"], "rp", ["?x?xi32", "?xi32"], HORNER)
    arguments = integers(9, 21, dtype=np.int32), integers(21, dtype=np.int32)
    checked(source, OP + "tile(op, [4, 8])\nvectorize(op)", arguments)
    scalar = generic(["i", ""], "r", ["8xi32", "i32"], HORNER)
    assert "depends on the order" in str(refusal(scalar, OP + "vectorize(op)"))


def test_infinities_and_nans_stay_in_place():
    a, b = integers(7, 5), integers(5, 19)
    a[6, 4], b[0, 18] = np.inf, np.nan
    checked(MATMUL, MM + "tile(mm, [6, 16, 1])\nvectorize(mm)", (a, b))


@pytest.mark.parametrize(
    "schedule, message",
    [
        ("vectorize(mm)", "no constant bound"),
        ("tile(mm, [512, 512, 1])\nvectorize(mm)", "over the limit"),
        ("tile(mm, [2, 8, 1])\nvectorize(mm)\ntile(mm, [1])", "vectorized at <schedule>:3:1"),
    ],
)
def test_refusals(schedule, message):
    assert message in str(refusal(MATMUL, MM + schedule))
