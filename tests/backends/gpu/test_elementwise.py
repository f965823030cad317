"""Elementwise ops load and store 16 bytes at a time where they can, and are right elsewhere."""

import re

import numpy as np
import pytest
from helpers.gpu import built, ptxas_accepts, runnable
from helpers.rows import data, generic

slow = pytest.mark.slow
OP = 'op = match("linalg.generic")\n'
AFFINE = (
    "%p = arith.mulf %a, %b : f32; %w = arith.extf %c : f16 to f32; %s = arith.addf %p, %w : f32; "
    "%r = arith.truncf %s : f32 to f16; linalg.yield %r : f16"
)
SHAPES = [(1, 1), (40, 64), (7, 36), (33, 131), (1, 5003), (0, 8), (3, 0)]


def has_vectors(program):
    return all(re.search(rf"{op}\.global(\.nc)?\.v[24]", program.device.code.decode()) for op in ("ld", "st"))  # fmt: skip


@pytest.mark.parametrize(
    "schedule",
    [
        "",
        pytest.param(OP + "map_blocks(tile(op, [16, 60]))", marks=slow),
        pytest.param(OP + "map_blocks(tile(op, [8, 64]))\nmap_threads(tile(op, [2, 8]))", marks=slow),
        pytest.param(OP + "i, j = tile(op, [16, 64])\nstage(op, operand=0, at=j)\nmap_blocks([i, j])", marks=slow),
    ],
)  # fmt: skip
def test_mixed_types_and_broadcasts(schedule):
    program = built(generic("ij,i,j->ij", "f32 f32 f16 f16", AFFINE), schedule)
    kernel = runnable(program)
    for rows, columns in SHAPES:
        x, scale, bias = data((rows, columns)), data(rows, seed=1), data(columns, "f16", 2)
        out = np.empty(x.shape, np.float16)
        kernel(x, scale, bias, out)
        np.testing.assert_array_equal(out, x * scale[:, None] + bias)
    assert has_vectors(program)


@slow
@pytest.mark.parametrize("element", ["i8", "i16", "i64"])
def test_in_place_with_a_transposed_input_and_indices(element, tmp_path):
    body = (
        f"%j = linalg.index 1 : index; %n = arith.index_cast %j : index to {element}; "
        f"%s = arith.addi %a, %n : {element}; %r = arith.subi %s, %b : {element}; linalg.yield %r : {element}"
    )
    program = built(generic("ji->ij", f"{element} {element}", body), None)
    for shape in [(32, 48), (5, 3), (35, 1)]:
        x, out = data(shape, element), data(shape[::-1], element, 1)
        expected = x.T + np.arange(shape[1])[:, None] - out
        runnable(program)(x, out)
        np.testing.assert_array_equal(out, expected)
    assert has_vectors(program)
    ptxas_accepts(program, tmp_path)


@slow
def test_a_slice_that_starts_anywhere():
    kernel = runnable(built("""!part = memref<?xf32, strided<[1], offset: ?>>
    func.func @f(%x: memref<?xf32>, %y: memref<?xf32>, %from: index, %to: index, %n: index) {
      %a = memref.subview %x[%from] [%n] [1] : memref<?xf32> to !part
      %b = memref.subview %y[%to] [%n] [1] : memref<?xf32> to !part
      linalg.add ins(%a, %b : !part, !part) outs(%b : !part)
      return
    }""", None))  # fmt: skip
    for start, to, count in [(0, 4, 2051), (1, 4, 100), (4, 2, 100), (8, 8, 3)]:
        x, y = data(2100), data(2100, seed=1)
        expected = y.copy()
        expected[to : to + count] += x[start : start + count]
        kernel(x, y, start, to, count)
        np.testing.assert_array_equal(y, expected)


@slow
def test_a_lane_beyond_the_end_does_not_fault():
    body = "%r = arith.divsi %a, %b : i32; linalg.yield %r : i32"
    x, out = np.arange(1, 1030, dtype=np.int32), np.zeros(1029, np.int32)
    runnable(built(generic("i,i->i", "i32 i32 i32", body), None))(x * 3, x, out)
    assert (out == 3).all()
