"""A fault on a GPU raises with the kernel's line, and leaves the kernel usable."""

import numpy as np
import pytest
from helpers.gpu import both, built, on_gpu, ptxas_accepts, runnable
from helpers.kernel_text import generic
from helpers.kernels import MATMUL, MM
from helpers.paths import ROOT
from helpers.running import integers

import transform_interp as ti

pytestmark = pytest.mark.slow

I32 = np.int32
THREADS = 'op = match("linalg.generic")\nmap_blocks(tile(op, [8]))\nmap_threads(tile(op, [2]))'


def assert_faults(source, op, problem, kernel, *arguments):
    """`op` is text on the line that is to blame."""
    with pytest.raises(ti.ExecutionError, match=problem) as caught:
        kernel(*arguments)
    assert op in source.splitlines()[caught.value.line - 1] and op in str(caught.value)


DIVISIONS = {
    "divsi": lambda a, b: np.trunc(a / b),
    "remsi": np.fmod,
    "floordivsi": np.floor_divide,
    "ceildivsi": lambda a, b: -(-a // b),
    "divui": lambda a, b: a.view(np.uint32) // b.view(np.uint32),
    "remui": lambda a, b: a.view(np.uint32) % b.view(np.uint32),
    "ceildivui": lambda a, b: -(-a.view(np.uint32).astype(np.int64) // b.view(np.uint32)),
}


@both
@pytest.mark.parametrize("name", DIVISIONS)
def test_division(target, name):
    source = generic(["i"] * 2, "p", ["?xi32"] * 2, f"%y = arith.{name} %v0, %v1 : i32")
    kernel = on_gpu(source, THREADS * (name == "divsi"), target)
    a, b = np.arange(-300, 300, dtype=I32), np.resize(I32([3, -2, -1]), 600)
    assert_faults(source, name, "division by zero", kernel, a, np.where(a > 250, 0, b))
    if name.endswith("divsi"):
        assert_faults(source, name, "divided by -1", kernel, I32([1, -(2**31)]), I32([1, -1]))
    np.testing.assert_array_equal(kernel(a, b), DIVISIONS[name](a, b).astype(np.int64).astype(I32))


@both
def test_a_division_that_is_not_reached(target):
    body = """%zero = arith.constant 0 : i32
    %ok = arith.cmpi ne, %v1, %zero : i32
    %y = scf.if %ok -> i32 {
      %q = arith.divsi %v0, %v1 : i32
      scf.yield %q : i32
    } else { scf.yield %zero : i32 }"""
    kernel = on_gpu(generic(["i"] * 2, "p", ["?xi32"] * 2, body), None, target)
    assert kernel(I32([6, 6]), I32([0, 2])).tolist() == [0, 3]


SCALARS = """func.func @f(%out: memref<?xi32>, %a: index, %b: index) {
  %c0 = arith.constant 0 : index
  %n = memref.dim %out, %c0 : memref<?xi32>
  %fits = arith.cmpi sge, %n, %b : index
  cf.assert %fits, "{b} is too large"
  %q = arith.divsi %a, %b : index
  %v = arith.index_cast %q : index to i32
  linalg.fill ins(%v : i32) outs(%out : memref<?xi32>)
  return
}"""


def test_faults_in_sizes_and_scalars_are_found_by_the_host():
    program, out = built(SCALARS, None), np.zeros(3, I32)
    assert not any(getattr(step, "faults", ()) for step in program.device.steps)
    kernel = runnable(program)
    assert_faults(SCALARS, "cf.assert", "assertion failed: {b} is too large", kernel, out, 1, 4)
    assert_faults(SCALARS, "divsi", "division by zero", kernel, out, 1, 0)
    assert_faults(SCALARS, "divsi", "divided by -1", kernel, out, -(2**63), -1)
    kernel(out, 7, 2)
    assert out.tolist() == [3] * 3


LOOKUP = """func.func @f(%table: tensor<?xf32>, %at: tensor<?xi32>, %out: tensor<?xf32>) -> tensor<?xf32> {
  %r = linalg.generic {iterator_types = ["parallel"], indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>]}
    ins(%at : tensor<?xi32>) outs(%out : tensor<?xf32>) {
  ^bb0(%k: i32, %old: f32):
    %zero = arith.constant 0 : i32
    %ok = arith.cmpi sge, %k, %zero : i32
    cf.assert %ok, "negative index"
    %i = arith.index_cast %k : i32 to index
    %y = tensor.extract %table[%i] : tensor<?xf32>
    linalg.yield %y : f32
  } -> tensor<?xf32>
  return %r : tensor<?xf32>
}"""


@both
@pytest.mark.parametrize("schedule", ["", THREADS])
def test_an_assertion_and_an_index_from_memory(target, schedule):
    kernel, table, out = on_gpu(LOOKUP, schedule, target), integers(5), np.zeros(20, np.float32)
    at = np.arange(20, dtype=I32) % 5
    assert_faults(LOOKUP, "cf.assert", "assertion failed: negative index", kernel, table, at - 1, out)  # fmt: skip
    assert_faults(LOOKUP, "extract", "index 5 is out of bounds for a size of 5", kernel, table, at + 1, out)  # fmt: skip
    np.testing.assert_array_equal(kernel(table, at, out), table[at])


def test_an_index_is_tested_in_all_its_bits(tmp_path):
    source = LOOKUP.replace("i32", "i64")
    program, table = built(source, None), integers(5)
    ptxas_accepts(program, tmp_path)
    assert_faults(source, "extract", f"index {2**32 + 1} is out", runnable(program), table, np.int64([2**32 + 1]), table[:1])  # fmt: skip


@both
def test_an_assertion_on_data_between_launches(target):
    source = """func.func @f(%x: memref<2xf32>) {
      %c0 = arith.constant 0 : index
      %v = memref.load %x[%c0] : memref<2xf32>
      %ok = arith.cmpf ord, %v, %v : f32
      cf.assert %ok, "not a number"
      linalg.fill ins(%v : f32) outs(%x : memref<2xf32>)
      return
    }""".replace("outs(%x", "outs(%y").replace("@f(", "@f(%y: memref<2xf32>, ")
    kernel, y = on_gpu(source, None, target), np.zeros(2, np.float32)
    assert_faults(source, "cf.assert", "not a number", kernel, y, np.float32([np.nan, 1]))
    kernel(y, np.float32([3, 1]))
    assert y.tolist() == [3, 3]


# It adds up the rows that `at` lists from `ends[0]` to `ends[1]`, and then marks one place.
BAG = """func.func @f(%table: memref<?x8xf32>, %at: memref<?xi32>, %ends: memref<4xi32>, %sum: memref<8xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %a = memref.load %ends[%c0] : memref<4xi32>
  %b = memref.load %ends[%c1] : memref<4xi32>
  %s = memref.load %ends[%c2] : memref<4xi32>
  %first = arith.index_cast %a : i32 to index
  %end = arith.index_cast %b : i32 to index
  %step = arith.index_cast %s : i32 to index
  scf.for %k = %first to %end step %step {
    %n = memref.load %at[%k] : memref<?xi32>
    %i = arith.index_cast %n : i32 to index
    %row = memref.subview %table[%i, 0] [1, 8] [1, 1] : memref<?x8xf32> to memref<8xf32, strided<[1], offset: ?>>
    %copy = memref.alloc() : memref<8xf32>
    linalg.copy ins(%row : memref<8xf32, strided<[1], offset: ?>>) outs(%copy : memref<8xf32>)
    linalg.add ins(%copy, %sum : memref<8xf32>, memref<8xf32>) outs(%sum : memref<8xf32>)
  }
  %m = memref.load %ends[%c3] : memref<4xi32>
  %place = arith.index_cast %m : i32 to index
  %mark = arith.constant 0.5 : f32
  memref.store %mark, %sum[%place] : memref<8xf32>
  return
}"""


@both
def test_views_stores_and_loops_that_depend_on_data(target):
    kernel, table, total = on_gpu(BAG, None, target), integers(4, 8), np.zeros(8, np.float32)
    for op, problem, at, ends in [
        ("subview", "index 4 is out of bounds for a size of 4", [0, 4], [0, 2, 1, 0]),
        ("subview", "index -1 is out", [-1, 0], [0, 2, 1, 0]),
        ("load %at", "index 2 is out", [0, 1], [0, 2**31 - 1, 1, 0]),  # and the loop ends there
        ("scf.for", "step must be positive, not 0", [0, 1], [0, 2, 0, 0]),
        ("memref.store", "index 8 is out", [0, 1], [0, 2, 1, 8]),
    ]:
        assert_faults(BAG, op, problem, kernel, table, I32(at), I32(ends), total)
    assert not total.any()
    kernel(table, I32([9, 3, 9, 1]), I32([1, 4, 2, 7]), total)
    np.testing.assert_array_equal(total, [*(table[3] + table[1])[:7], 0.5])


SLICED = """func.func @f(%a: tensor<?x32xf16>, %b: tensor<32x32xf16>, %at: tensor<i32>) -> tensor<32x32xf32> {
  %n = tensor.extract %at[] : tensor<i32>
  %i = arith.index_cast %n : i32 to index
  %rows = tensor.extract_slice %a[%i, 0] [32, 32] [1, 1] : tensor<?x32xf16> to tensor<32x32xf16>
  %zero = arith.constant 0.0 : f32
  %e = tensor.empty() : tensor<32x32xf32>
  %z = linalg.fill ins(%zero : f32) outs(%e : tensor<32x32xf32>) -> tensor<32x32xf32>
  %r = linalg.matmul ins(%rows, %b : tensor<32x32xf16>, tensor<32x32xf16>) outs(%z : tensor<32x32xf32>) -> tensor<32x32xf32>
  return %r : tensor<32x32xf32>
}"""


def test_a_slice_from_memory_in_a_pipeline_on_tensor_cores():
    schedule = MM + """i, j, k = tile(mm, [16, 32, 16])
    multibuffer(stage(mm, 0, k) + stage(mm, 1, k), 2)
    map_blocks([i, j])
    map_warps(tile(mm, [16, 16]))
    tensor_core(mm)
    pipeline(k)"""  # fmt: skip
    kernel, a, b = on_gpu(SLICED, schedule), integers(40, 32, dtype=np.float16), integers(32, 32, dtype=np.float16)  # fmt: skip
    assert_faults(SLICED, "extract_slice", "index 40 is out of bounds for a size of 40", kernel, a, b, np.array(9, I32))  # fmt: skip
    np.testing.assert_array_equal(kernel(a, b, np.array(8, I32)), a[8:].astype(np.float32) @ b)


@both
def test_a_subscript_that_is_out_of_bounds_only_in_the_middle(target):
    source = generic(["(i * 3) mod 7", "i"], "p", ["?xf32"] * 2, "%y = arith.addf %v0, %v1 : f32")
    kernel, out = on_gpu(source, None, target), np.zeros(4, np.float32)
    assert_faults(source, "linalg.generic", "index 6 is out", kernel, integers(6), out)
    x = integers(7)
    np.testing.assert_array_equal(kernel(x, out), x[[0, 3, 6, 2]])


@both
def test_a_buffer_that_cannot_be_allocated(target):
    source = """func.func @f(%n: index) -> tensor<1xf32> {
      %one = arith.constant 1.0 : f32
      %e = tensor.empty(%n) : tensor<?xf32>
      %ones = linalg.fill ins(%one : f32) outs(%e : tensor<?xf32>) -> tensor<?xf32>
      %s = arith.constant dense<0.0> : tensor<1xf32>
      %r = linalg.generic {iterator_types = ["parallel", "reduction"], indexing_maps = [affine_map<(i, k) -> (k)>, affine_map<(i, k) -> (i)>]}
        ins(%ones : tensor<?xf32>) outs(%s : tensor<1xf32>) {
      ^bb0(%x: f32, %sum: f32):
        %y = arith.addf %x, %sum : f32
        linalg.yield %y : f32
      } -> tensor<1xf32>
      return %r : tensor<1xf32>
    }"""
    kernel = on_gpu(source, None, target)
    for count in [2**40] + [2**31 - 2**21] * (target == "vulkan"):
        assert_faults(source, "tensor.empty", f"cannot allocate {4 * count} bytes", kernel, count)
    assert_faults(source, "tensor.empty", "cannot allocate a buffer of over", kernel, 2**61)
    assert kernel(5) == 5


def test_a_schedules_own_divisions_are_not_tested():
    schedule = MM + "i, j, k = tile(mm, [8, 8, 8])\nmap_blocks(i)\nmultibuffer(stage(mm, 0, k), 2)\npipeline(k, across=j)"  # fmt: skip
    program, a, b = built(MATMUL, schedule), integers(9, 50), integers(50, 9)
    assert not any(getattr(step, "faults", ()) for step in program.device.steps)
    np.testing.assert_array_equal(runnable(program)(a, b), a @ b)


def test_a_cuda_export_in_format_2_reports_its_faults():
    kernel = runnable(ti.load(ROOT / "tests/stored/export_2_cuda")._program)
    table, out = integers(5), np.zeros(2, np.float32)
    assert_faults(LOOKUP, "cf.assert", "negative index", kernel, table, I32([0, -1]), out)
    assert_faults(LOOKUP, "extract", "index 7 is out", kernel, table, I32([0, 7]), out)
    np.testing.assert_array_equal(kernel(table, I32([4, 1]), out), table[[4, 1]])
