"""Copies from global to shared memory: their widths, and the zeros past an edge."""

import re

import numpy as np
import pytest
from helpers.gpu import (
    F16,
    SMALL,
    TENSOR_CORES,
    assert_multiplies,
    built,
    bundled_small,
    runnable,
)
from helpers.running import integers

STAGED = """mm = match("contraction")
i, j, k = tile(mm, [32, 32, {depth}])
rings = stage(mm, 0, k) + stage(mm, 1, k)
map_blocks([i, j])
map_warps(tile(mm, [16, 16]))
{inner}
tensor_core(mm)
{after}"""
PIPELINED = "multibuffer(rings, 3)\npipeline(k)"


@pytest.mark.parametrize(
    "k, n, sizes", [(64, 32, {"16"}), (68, 32, {"8", "16"}), (66, 28, {"4", "8"}), (67, 31, set())]
)
def test_the_widest_aligned_piece_is_copied(k, n, sizes, executed):
    assert_multiplies(runnable(bundled_small(3)), [(30, n, k)])
    assert set(executed) - {""} == sizes


@pytest.mark.slow
def test_ragged_sizes_stay_on_the_fast_path(executed):
    kernel, steps = runnable(built(F16, TENSOR_CORES)), {}
    for size in [(128, 128, 512), (128, 128, 516), (128, 128, 520), (101, 120, 512)]:
        executed.clear()
        assert_multiplies(kernel, [size])
        steps[size] = executed[""]
    aligned, *ragged = steps.values()
    assert max(ragged) < 1.3 * aligned


@pytest.mark.slow
def test_a_row_may_end_inside_a_piece(executed):
    sliced = (
        "%part = tensor.extract_slice %a[0, 0] [%m, %k] [1, 1] : tensor<?x?xf16> to tensor<?x?xf16>"
    )
    source = F16.read_text().replace("ins(%a,", "ins(%part,")
    source = source.replace("%empty =", f"%k = tensor.dim %b, %c0 : tensor<?x?xf16>\n{sliced}\n%empty =")  # fmt: skip
    a, b = integers(20, 48).astype(np.float16), integers(43, 32).astype(np.float16)
    a[:, 43:] = np.nan
    found = runnable(built(source, TENSOR_CORES, **SMALL))(a, b)
    np.testing.assert_array_equal(found, a[:, :43].astype(np.float32) @ b)
    assert set(executed) == {"", "16"}


@pytest.mark.slow
@pytest.mark.parametrize(
    "depth, inner, after, is_masked",
    [
        (32, "", "", False),
        (24, "", PIPELINED, False),
        (32, "tile(mm, [0, 0, 16])", PIPELINED, False),
        (32, "", PIPELINED.replace("(k)", '(k, engine="inline", peel=true)'), False),
        (96, "tile(mm, [0, 0, 48])\ntile(mm, [0, 0, 32])", PIPELINED, True),
        (48, "", PIPELINED + "\nbufferize()\ntile(mm, [0, 0, 24])", True),
    ],
)
def test_tensor_cores_mask_only_what_is_not_zero(depth, inner, after, is_masked):
    program = built(F16, STAGED.format(depth=depth, inner=inner, after=after))
    assert_multiplies(runnable(program), [(20, 24, 104), (33, 17, 101), (5, 4, 4), (4, 4, 0)])
    assert bool(re.search(r"selp.*65535", program.listing)) == is_masked


KEPT = """!row = memref<64xf32, strided<[1], offset: ?>>
func.func @kept(%x: memref<?x64xf32>, %y: memref<?xf32>, %out: memref<?x64xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %rows = memref.dim %x, %c0 : memref<?x64xf32>
  %length = memref.dim %y, %c0 : memref<?xf32>
  %n = affine.min affine_map<(n) -> (n, 64)>(%length)
  scf.for %i = %c0 to %rows step %c1 {
    %buffer = memref.alloc() : memref<64xf32>
    %from = memref.subview %x[%i, 0] [1, 64] [1, 1] : memref<?x64xf32> to !row
    memref.copy %from, %buffer : !row to memref<64xf32>
    %few = memref.subview %y[0] [%n] [1] : memref<?xf32> to memref<?xf32, strided<[1]>>
    %front = memref.subview %buffer[0] [%n] [1] : memref<64xf32> to memref<?xf32, strided<[1]>>
    memref.copy %few, %front : memref<?xf32, strided<[1]>> to memref<?xf32, strided<[1]>>
    %to = memref.subview %out[%i, 0] [1, 64] [1, 1] : memref<?x64xf32> to !row
    memref.copy %buffer, %to : memref<64xf32> to !row
  }
  return
}"""


@pytest.mark.slow
def test_what_is_read_past_a_copy_is_not_zeroed():
    kernel = runnable(built(KEPT, 'map_blocks(match("scf.for"))'))
    for length in (8, 13):
        x, y, out = integers(2, 64), integers(length), np.zeros((2, 64), np.float32)
        kernel(x, y, out)
        x[:, :length] = y
        np.testing.assert_array_equal(out, x)
