"""Threads divide a reduction where its terms may come in any order, and combine by shuffles."""

import numpy as np
import pytest
from helpers.gpu import built, ptxas_accepts, runnable
from helpers.rows import data, generic

slow = pytest.mark.slow
SUM = "%r = arith.addf %a, %b : f32; linalg.yield %r : f32"
OP = 'op = match("linalg.generic")\n'
SHAPES = [(3, 1), (70, 7), (9, 130), (2, 1024), (3, 5001), (0, 4), (4, 0)]


def shuffles(program):
    return b"shfl.sync.bfly" in program.device.code


def assert_sums_rows(program, shapes=SHAPES):
    kernel = runnable(program)
    for shape in shapes:
        x, out = data(shape), data(shape[0], seed=1)
        expected = out + x.sum(1)
        kernel(x, out)
        np.testing.assert_array_equal(out, expected, str(shape))


@pytest.mark.parametrize(
    "schedule, has_barrier",
    [
        ("", True),
        pytest.param(OP + "map_blocks(tile(op, [3]))", True, marks=slow),
        pytest.param(OP + "map_blocks(tile(op, [6]))\nmap_warps(tile(op, [2]))", False, marks=slow),
        pytest.param(OP + "i, k = tile(op, [2, 1500])\nmap_blocks(i)", True, marks=slow),
    ],
)
def test_row_sums(schedule, has_barrier):
    program = built(generic("ij->i", "f32 f32", SUM), schedule)
    assert shuffles(program) and b"ld.global.nc.v4" in program.device.code
    assert (b"bar.sync" in program.device.code) == has_barrier
    assert_sums_rows(program)


@slow
@pytest.mark.parametrize(
    "name, element, function",
    [
        ("maximumf", "f32", np.maximum), ("minnumf", "f32", np.fmin), ("maxnumf", "f16", np.fmax),
        ("minimumf", "bf16", np.minimum), ("addf", "f64", np.add), ("muli", "i64", np.multiply),
        ("minsi", "i8", np.minimum), ("xori", "i16", np.bitwise_xor), ("andi", "i1", np.logical_and),
    ],
)  # fmt: skip
def test_combiners(name, element, function, tmp_path):
    body = f"%r = arith.{name} %a, %b : {element}; linalg.yield %r : {element}"
    program = built(generic("ij->i", f"{element} {element}", body), None)
    x, out = data((5, 1203), element), data(5, element, 1)
    if "f" in element:
        x[0, 700] = x[1] = out[1] = out[2] = np.nan
        x[3] = out[3] = -np.inf
    else:
        x[:3] |= np.ones((), x.dtype)
    with np.errstate(invalid="ignore"):
        expected = function(out, function.reduce(x, 1, x.dtype))
    runnable(program)(x, out)
    np.testing.assert_array_equal(out.astype(float), expected.astype(float))
    assert shuffles(program)
    ptxas_accepts(program, tmp_path)


@slow
@pytest.mark.parametrize(
    "subscripts, shape", [("ij->j", (900, 3)), ("ij->j", (5, 700)), ("ijk->j", (3, 4, 77)), ("ijk->", (5, 41, 3)), ("ijk->ik", (2, 300, 3))]
)  # fmt: skip
def test_other_axes(subscripts, shape):
    program, x = built(generic(subscripts, "f32 f32", SUM), None), data(shape)
    expected = np.einsum(subscripts, x)
    out = np.zeros(expected.shape, np.float32)
    runnable(program)(x, out)
    np.testing.assert_array_equal(out, expected)
    assert shuffles(program)


@slow
def test_several_outputs_of_mixed_types_with_a_mask():
    body = (
        "%w = arith.extf %a : f16 to f32; %p = arith.mulf %w, %b : f32; %s = arith.subf %c, %p : f32; "
        "%j = linalg.index 1 : index; %n = arith.index_cast %j : index to i64; %z = arith.constant 0.0 : f32; "
        "%t = arith.cmpf ogt, %p, %z : f32; %m = arith.maxsi %d, %n : i64; %r = arith.select %t, %m, %d : i64; "
        "linalg.yield %s, %r : f32, i64"
    )
    program = built(generic("ij,j->i,i", "f16 f32 f32 i64", body), None)
    for columns in (5, 64, 2999):
        x, v = data((6, columns), "f16"), data(columns, seed=1)
        sums, last = np.zeros(6, np.float32), np.full(6, -1)
        runnable(program)(x, v, sums, last)
        np.testing.assert_array_equal(sums, -(x @ v))
        np.testing.assert_array_equal(last, np.where(x * v > 0, np.arange(columns), -1).max(1))
    assert shuffles(program)


@slow
def test_a_reduction_that_depends_on_its_order_keeps_it():
    body = "%h = arith.constant 0.5 : f32; %r = math.fma %b, %h, %a : f32; linalg.yield %r : f32"
    program, x, out = (
        built(generic("ij->i", "f32 f32", body), None),
        data((2, 20)),
        np.zeros(2, "f"),
    )
    runnable(program)(x, out)
    np.testing.assert_array_equal(out, x @ 0.5 ** np.arange(20)[::-1])
    assert not shuffles(program)


@slow
def test_without_spare_shared_memory_a_team_is_one_warp():
    stages = "i, k = tile(op, [1, 41728])\nstage(op, operand=0, at=k)\nmap_blocks(i)"
    program = built(generic("ij->i", "f32 f32", SUM), OP + stages)
    assert shuffles(program) and program.device.launches()[0].shared_bytes == 163 << 10
    assert_sums_rows(program, [(2, 3000)])
