"""`map_rows` runs a loop's ops on rows in registers, whatever their length and alignment."""

from collections import Counter

import numpy as np
import pytest
from helpers.gpu import built, ptxas_accepts, refused, runnable
from helpers.paths import ROOT
from helpers.rows import data, generic

from transform_interp.backends.backend import LoadOptions, backend_of
from transform_interp.backends.cuda.simulator.device import Simulator
from transform_interp.backends.cuda.simulator.traffic import Statistics

slow = pytest.mark.slow
SOFTMAX = ROOT / "kernels/softmax.mlir", ROOT / "schedules/softmax_cuda.sched"
RMSNORM = ROOT / "kernels/rmsnorm.mlir", ROOT / "schedules/rmsnorm_cuda.sched"
SHAPES = [(1, 1), (5, 3), (3, 128), (5, 1001), (2, 4096), (3, 9003), (0, 4), (4, 0)]


def normal(*shape):
    return np.random.default_rng(0).normal(size=shape).astype(np.float32)


def softmax(x, axis=1):
    with np.errstate(invalid="ignore"):
        powers = np.exp(np.float64(x) - x.max(axis, keepdims=True, initial=-np.inf))
    return powers / powers.sum(axis, keepdims=True)


@pytest.mark.parametrize(
    "params",
    [{}, pytest.param({"rows": 32, "threads": 128, "elements": 16, "fast": 0}, marks=slow)],
)
def test_softmax(params):
    kernel = runnable(built(*SOFTMAX, **params))
    for shape in SHAPES:
        x = 4 * normal(*shape)
        np.testing.assert_allclose(kernel(x), softmax(x), rtol=1e-5, err_msg=str(shape))
    x = normal(6, 300)
    x[0, 7], x[1, 5:], x[2], x[3, 299], x[4] = np.nan, -np.inf, -np.inf, np.inf, x[4] * 1e30
    np.testing.assert_allclose(kernel(x), softmax(x), rtol=1e-5)


@slow
def test_rmsnorm():
    kernel = runnable(built(*RMSNORM))
    for shape in SHAPES[:-1]:
        x, weights = normal(*shape), data(shape[1])
        scale = (np.mean(np.float64(x) ** 2, 1, keepdims=True) + 1e-6) ** -0.5
        np.testing.assert_allclose(kernel(x, weights), x * scale * weights, rtol=2e-6)


def moved(program, *arguments):
    """The bytes of global memory that a call moves, by instruction and by their width."""
    statistics, totals = Statistics(), Counter()
    device = Simulator(program.device.code, statistics)
    backend_of(program.target).kernel_on(device, program, LoadOptions())(*arguments)
    for (instruction, space), traffic in statistics.items():
        if space == "global":
            size = traffic.bytes_per_lane
            totals[instruction.name, size] += size * traffic.lanes
            totals["excess"] += 32 * (traffic.transactions - traffic.fewest)
    return +totals


@slow
def test_each_element_is_moved_once_in_whole_sectors():
    softmax_, rmsnorm = built(*SOFTMAX), built(*RMSNORM)
    for columns in (128, 1000, 4096, 8192):
        x = normal(3, columns)
        assert moved(softmax_, x) == {("ld", 16): x.nbytes, ("st", 16): x.nbytes}
        with_weights = {("ld", 16): 2 * x.nbytes, ("st", 16): x.nbytes}
        assert moved(rmsnorm, x, normal(columns)) == with_weights
    odd = moved(softmax_, normal(4, 4097))  # only the ends of a row are narrow
    assert odd["ld", 4] == odd["st", 4] == 4 * (1 + 5 + 5 + 1)
    assert odd["ld", 16] == odd["st", 16] == 4 * 4 * 4097 - odd["ld", 4]
    long = moved(softmax_, normal(1, 10000))  # what is not held is read in each of three passes
    assert long == {("ld", 16): 4 * (8192 + 3 * 1808), ("st", 16): 4 * 10000}


@slow
@pytest.mark.parametrize("bundled", [SOFTMAX, RMSNORM])
@pytest.mark.parametrize("target", ["cuda:sm_80", "cuda:sm_90a"])
def test_nothing_spills(bundled, target, tmp_path):
    ptxas_accepts(built(*bundled, target), tmp_path)


FUSED_SOFTMAX = """lowest, largest, powers, zero, total, ratios = decompose(match("linalg.softmax"))
loops = tile(ratios, {})
fuse(lowest + largest + powers + zero + total, into={})
map_rows(loops, threads=96, elements=8)"""


@slow
def test_rows_that_are_strided_and_have_several_axes():
    source = """!t = tensor<?x?x?xf32>
    func.func @f(%x: !t) -> !t {
      %r = linalg.softmax dimension(1) ins(%x : !t) outs(%x : !t) -> !t
      return %r : !t
    }"""
    kernel = runnable(built(source, FUSED_SOFTMAX.format([2, 0, 3], "loops[1]")))
    for shape in [(3, 20, 4), (1, 300, 1)]:
        np.testing.assert_allclose(kernel(normal(*shape)), softmax(normal(*shape)), rtol=1e-5)


# A layer norm of f16 that works in place, keeps its reduced axis, and updates a running mean.
LAYER_NORM = """#all = affine_map<(i, j) -> (i, j)>
#row = affine_map<(i, j) -> (i)>
#kept = affine_map<(i, j) -> (i, 0)>
#each = affine_map<(i) -> (i)>
!rows = memref<?x?xf16, strided<[?, 1], offset: ?>>
!means = memref<?xf32, strided<[1], offset: ?>>
func.func @f(%all: memref<?x?xf16>, %running: memref<?xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %zero = arith.constant 0.0 : f32
  %m = memref.dim %all, %c0 : memref<?x?xf16>
  %n = memref.dim %all, %c1 : memref<?x?xf16>
  %count = arith.index_cast %n : index to i32
  %length = arith.sitofp %count : i32 to f32
  scf.for %i = %c0 to %m step %c3 {
    %h = affine.min affine_map<(i, m) -> (3, m - i)>(%i, %m)
    %x = memref.subview %all[%i, 0] [%h, %n] [1, 1] : memref<?x?xf16> to !rows
    %old = memref.subview %running[%i] [%h] [1] : memref<?xf32> to !means
    %sums = memref.alloc(%h) : memref<?xf32>
    %centred = memref.alloc(%h, %n) : memref<?x?xf32>
    linalg.fill ins(%zero : f32) outs(%sums : memref<?xf32>)
    linalg.generic {indexing_maps = [#all, #row], iterator_types = ["parallel", "reduction"]} ins(%x : !rows) outs(%sums : memref<?xf32>) {
    ^bb0(%v: f16, %s: f32):
      %w = arith.extf %v : f16 to f32
      %r = arith.addf %s, %w : f32
      linalg.yield %r : f32
    }
    linalg.generic {indexing_maps = [#all, #row, #all], iterator_types = ["parallel", "parallel"]} ins(%x, %sums : !rows, memref<?xf32>) outs(%centred : memref<?x?xf32>) {
    ^bb0(%v: f16, %s: f32, %unused: f32):
      %w = arith.extf %v : f16 to f32
      %mean = arith.divf %s, %length : f32
      %r = arith.subf %w, %mean : f32
      linalg.yield %r : f32
    }
    linalg.add ins(%old, %sums : !means, memref<?xf32>) outs(%old : !means)
    linalg.fill ins(%zero : f32) outs(%sums : memref<?xf32>)
    %squares = memref.expand_shape %sums [[0, 1]] output_shape [%h, 1] : memref<?xf32> into memref<?x1xf32>
    linalg.generic {indexing_maps = [#all, #kept], iterator_types = ["parallel", "reduction"]} ins(%centred : memref<?x?xf32>) outs(%squares : memref<?x1xf32>) {
    ^bb0(%v: f32, %s: f32):
      %r = math.fma %v, %v, %s : f32
      linalg.yield %r : f32
    }
    linalg.generic {indexing_maps = [#all, #row, #all], iterator_types = ["parallel", "parallel"]} ins(%centred, %sums : memref<?x?xf32>, memref<?xf32>) outs(%x : !rows) {
    ^bb0(%v: f32, %s: f32, %unused: f16):
      %variance = arith.divf %s, %length : f32
      %scale = math.rsqrt %variance : f32
      %w = arith.mulf %v, %scale : f32
      %r = arith.truncf %w : f32 to f16
      linalg.yield %r : f16
    }
    memref.dealloc %centred : memref<?x?xf32>
    memref.dealloc %sums : memref<?xf32>
  }
  return
}"""
ROWS = 'map_rows(match("scf.for"), threads=64, elements=8)'


@slow
def test_a_layer_norm_in_place():
    kernel = runnable(built(LAYER_NORM, ROWS))
    for shape in [(4, 13), (7, 256), (2, 1501)]:
        x, running = data(shape, "f16"), data(shape[0], seed=1)
        exact, sums = np.float64(x), running + x.sum(1, np.float32)
        kernel(x, running)
        expected = (exact - exact.mean(1, keepdims=True)) / exact.std(1, keepdims=True)
        np.testing.assert_allclose(x, expected, atol=2e-3)
        np.testing.assert_array_equal(running, sums)


@slow
def test_refusals():
    def cause(source, schedule, target="cuda:sm_80"):
        error = str(refused(source, schedule, target))
        assert "map_rows: " in error
        return error

    ordered = LAYER_NORM.replace("math.fma %v, %v, %s", "math.fma %s, %v, %v")
    assert "depends on the order" in cause(ordered, ROWS)
    mirrored = LAYER_NORM.replace(
        "[#all, #kept]", "[affine_map<(i, j) -> (i, j floordiv 2)>, #kept]"
    )
    mirrored = mirrored.replace("affine_map<(i, j) -> (i, j floordiv 2)>, #kept]", "affine_map<(i, j) -> (i, j floordiv 2)>, #all, #kept]").replace("ins(%centred : memref<?x?xf32>)", "ins(%centred, %x : memref<?x?xf32>, !rows)").replace("^bb0(%v: f32, %s: f32):", "^bb0(%v: f32, %u: f16, %s: f32):")  # fmt: skip
    assert "shifted, reshaped or partial" in cause(mirrored, ROWS)
    assert "no warps" in cause(LAYER_NORM, ROWS, "vulkan")
    assert "multiple of 32" in cause(LAYER_NORM, ROWS.replace("64", "48"))
    sums = generic("ij->i", "f32 f32", "%r = arith.addf %a, %b : f32; linalg.yield %r : f32")
    tiled = 'i, k = tile(match("linalg.generic"), [4, 64])\nmap_rows(i)'
    assert "only linalg ops" in cause(sums, tiled)
