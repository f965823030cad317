"""`affine.for` loops, and the affine ops in them, against NumPy."""

import numpy as np
import pytest
from helpers.kernel_text import F32, function
from helpers.running import fenced, integers, rings

import transform_interp as ti

# For each block of four elements, of which the last may be short, doubles those at even places.
BLOCKS = function(
    "(%x: m<?>, %y: m<?>, %from: index) -> f32",
    """%n = memref.dim %x, %c0 : m<?>
    affine.for %i = 0 to %n { affine.store %zero, %y[%i] : m<?> } {untouched}
    %total = affine.for %k = max affine_map<()[s] -> (0, s)>()[%from] to %n step 4
        iter_args(%sum = %zero) -> f32 {
      %tile = memref.alloc() : m<4>
      affine.for %i = 0 to min affine_map<(k)[n] -> (4, n - k)>(%k)[%n] {
        %v = affine.load %x[%k + %i] {mine = 1} : m<?>
        affine.store %v, %tile[%i] : m<4>
      }
      %more = affine.for %i = affine_map<(k) -> (k)>(%k)
          to min affine_map<(k)[n] -> (k + 4, n)>(%k)[%n] iter_args(%part = %sum) -> f32 {
        %v = affine.load %tile[%i - %k] : m<4>
        %w = affine.if affine_set<(i) : (i mod 2 == 0, i >= 0)>(%i) -> f32 {
          %twice = arith.addf %v, %v : f32; affine.yield %twice : f32
        } else { affine.yield %v : f32 }
        affine.store %w, %y[%i] : m<?>
        %next = arith.addf %part, %w : f32; affine.yield %next : f32
      }
      affine.yield %more : f32
    } {mine = 2}
    return %total : f32""",
)


@pytest.mark.parametrize(
    "schedule",
    [
        'pipeline(match("affine.for")[1])',
        pytest.param("unroll(k, 2)", marks=pytest.mark.slow),
        pytest.param("peel(k)", marks=pytest.mark.slow),
    ],
)
def test_a_nest_is_converted_with_its_accesses(schedule):
    kernel = ti.compile(
        BLOCKS,
        f"""k = match("affine.for")[1]
        load = match("affine.load")[0]
        multibuffer(match("memref.alloc"), 2)
        require k == match("affine.for")[1] and load == match("affine.load", attr="mine")
        require enclosing_loop(load, 2) == k
        {schedule}""".replace("        ", ""),
    )
    assert rings(kernel) == ["128"]
    assert kernel.ir.count("affine.for") == 1
    assert all(mark in kernel.ir for mark in ("untouched", "mine = 1", "mine = 2"))
    assert kernel.ir.count("mine = 1") > 1
    for size, first in [(0, 0), (1, -3), (4, 0), (13, 2), (3, 7), (18, 0)]:
        x, y = integers(size), fenced(np.ones(size, F32))
        expected = x * np.where(np.arange(size) % 2, 1, 2) * (np.arange(size) >= first)
        assert kernel(fenced(x), y, first) == expected.sum()
        np.testing.assert_array_equal(y, expected)


def test_a_loop_on_tensors():
    source = function(
        "(%a: t<4x12>, %b: t<12x4>, %c: t<4x4>) -> t<4x4>",
        """%r = affine.for %k = 0 to 12 step 4 iter_args(%sum = %c) -> t<4x4> {
          %p = tensor.extract_slice %a[0, %k] [4, 4] [1, 1] : t<4x12> to t<4x4>
          %q = tensor.extract_slice %b[%k, 0] [4, 4] [1, 1] : t<12x4> to t<4x4>
          %m = linalg.matmul ins(%p, %q : t<4x4>, t<4x4>) outs(%sum : t<4x4>) -> t<4x4>
          affine.yield %m : t<4x4> }
        return %r : t<4x4>""",
    )
    schedule = 'multibuffer(stage(match("linalg.matmul"), 1), 2)\npipeline(match("affine.for"))'
    kernel, (a, b, c) = ti.compile(source, schedule), map(integers, (4, 12, 4), (12, 4, 4))
    assert kernel.ir.split("linalg.matmul")[0].count("linalg.copy") >= 2
    np.testing.assert_array_equal(kernel(a, b, c), c + a @ b)


@pytest.mark.slow
@pytest.mark.parametrize(
    "schedule", ["interchange(i, j)", "parallel(i, 2)", "unroll_and_jam(i, 2)", "prefetch(i)"]
)
def test_iterations_are_reordered(schedule):
    source = function(
        "(%x: m<5x64>, %y: m<64x5>)",
        """affine.for %i = 0 to 5 { affine.for %j = 0 to 64 {
          %v = affine.load %x[%i, 63 - %j] : m<5x64>; affine.store %v, %y[%j, %i] : m<64x5> } }
        return""",
    )
    kernel = ti.compile(source, f'i, j = match("affine.for")\n{schedule}')
    x, y = integers(5, 64), np.zeros((64, 5), F32)
    kernel(x, y)
    assert "affine.for" not in kernel.ir
    np.testing.assert_array_equal(y, x[:, ::-1].T)


@pytest.mark.slow
def test_an_outer_loop_stays_affine_and_shares_one_ring():
    source = function(
        "(%x: m<3x8>, %y: m<3x8>)",
        """affine.for %i = 0 to 3 { affine.for %j = 0 to 8 {
          %cell = memref.alloc() : m<>
          %v = affine.load %x[%i, %j] : m<3x8>; affine.store %v, %cell[] : m<>
          %w = affine.load %cell[] : m<>; affine.store %w, %y[%i, 7 - %j] : m<3x8> } }
        return""",
    )
    kernel = ti.compile(source, 'multibuffer(match("memref.alloc"), 2)')
    assert (
        kernel.ir.index("memref.alloc") < kernel.ir.index("affine.for") < kernel.ir.index("scf.for")
    )
    kernel(x := integers(3, 8), y := np.zeros((3, 8), F32))
    np.testing.assert_array_equal(y, x[:, ::-1])


@pytest.mark.slow
def test_transfers_vectors_and_parallel_loops_inside():
    source = function(
        "(%x: m<6x4>, %y: m<6x4>, %z: m<6x2>)",
        """%tile = memref.alloc() : m<4>; %tag = memref.alloc() : memref<2xi32>
        affine.for %k = 0 to 6 {
          affine.prefetch %x[%k, 0], read, locality<3>, data : m<6x4>
          affine.dma_start %x[5 - %k, 0], %tile[0], %tag[%k mod 2], %c4 : m<6x4>, m<4>, memref<2xi32>
          affine.dma_wait %tag[%k mod 2], %c4 : memref<2xi32>
          %v = affine.vector_load %tile[0] : m<4>, vector<4xf32>
          affine.vector_store %v, %y[%k, 0] : m<6x4>, vector<4xf32>
          %r:2 = affine.parallel (%i, %j) = (0, 0) to (min(%k, 4), 2)
              reduce ("addf", "maximumf") -> (f32, f32) {
            %e = affine.load %tile[%i] : m<4>; affine.yield %e, %e : f32, f32 }
          affine.store %r#0, %z[%k, 0] : m<6x2>; affine.store %r#1, %z[%k, 1] : m<6x2>
        }
        return""",
    )
    kernel = ti.compile(source, 'unroll(match("affine.for"), 2)')
    x, y, z = integers(6, 4), np.zeros((6, 4), F32), np.zeros((6, 2), F32)
    kernel(x, y, z)
    assert kernel.ir.count("memref.dma_start") == kernel.ir.count("scf.reduce(") == 2
    np.testing.assert_array_equal(y, x[::-1])
    expected = [(2 * row[:k].sum(), row[:k].max(initial=-np.inf)) for k, row in enumerate(y)]
    np.testing.assert_array_equal(z, expected)


MIXED = function(
    "(%x: m<?x4>, %y: m<?x4>)",
    """%n = memref.dim %x, %c0 : m<?x4>
    scf.for %k = %c0 to %n step %c1 {
      %from = memref.subview %x[%k, 0] [1, 4] [1, 1] : m<?x4> to !row
      %to = memref.subview %y[%k, 0] [1, 4] [1, 1] : m<?x4> to !row
      affine.for %i = 0 to 3 { linalg.add ins(%from, %to : !row, !row) outs(%to : !row) }
    }
    return""",
).replace("!row", "memref<4xf32, strided<[1], offset: ?>>")


def test_an_scf_for_is_the_default_among_loops_of_several_forms():
    schedule = """add = match("linalg.add")
    require enclosing_loop(add) == match("scf.for")
    multibuffer(stage(add, operand=0), 2)
    pipeline(match("scf.for")[0])"""
    kernel, x, y = ti.compile(MIXED, schedule), integers(5, 4), np.zeros((5, 4), F32)
    kernel(fenced(x), y)
    np.testing.assert_array_equal(y, 3 * x)
    assert kernel.ir.split("linalg.add")[0].count("linalg.copy") == 2
