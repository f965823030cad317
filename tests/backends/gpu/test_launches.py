"""How both GPU targets turn a kernel's ops, loops and branches into launches."""

import numpy as np
import pytest
from helpers.gpu import BLOCKS, CUDA, assert_multiplies, both, on_gpu
from helpers.kernels import MATMUL, MM, accumulating_matmul
from helpers.library import LIBRARY
from helpers.paths import ROOT
from helpers.running import assert_same, integers
from helpers.streams import fold, load, stream, stream_calls

import transform_interp as ti

pytestmark = pytest.mark.slow


@both
@pytest.mark.parametrize("name", ["conv2d", "blur", "attention"])
def test_ops_that_no_statement_maps_become_launches(name, target):
    _, reference, shapes = LIBRARY[name]
    arguments = [
        integers(*(size if size == 64 else min(size, 9) for size in shape)) / 4 for shape in shapes
    ]
    found = on_gpu(ROOT / f"kernels/{name}.mlir", None, target)(*arguments)
    np.testing.assert_allclose(found, reference(*arguments), rtol=1e-4, atol=1e-5)


@both
@pytest.mark.parametrize("depth", [1, 3])
def test_a_hand_written_loop_is_one_block_with_a_ring(target, depth):
    source = stream("%buf = memref.alloc() : memref<8xi32>\n" + load() + fold(), alloc="")
    schedule = f'multibuffer(match("memref.alloc"), {depth})\npipeline(match("scf.for"))'
    kernel, plain = on_gpu(source, schedule, target), ti.compile(source)
    for arguments in stream_calls():
        assert_same(kernel, plain, *arguments)


@both
def test_launches_in_a_loop_of_the_host(target):
    schedule = MM + "tile(mm, [0, 0, 4])\nmap_blocks(tile(mm, [8, 8]))"
    kernel = on_gpu(accumulating_matmul(), schedule, target)
    a, b, c = integers(9, 10), integers(10, 17), integers(9, 17)
    expected = c + a @ b
    assert kernel(a, np.asfortranarray(b), c, out=c) is c and (c == expected).all()


@both
def test_a_pipeline_of_the_host_around_launches(target):
    schedule = MM + "k = tile(mm, [0, 0, 4])\nmultibuffer(stage(mm, 1), 2)\nmap_blocks(tile(mm, [8, 8]))\npipeline(k)"  # fmt: skip
    assert_multiplies(on_gpu(MATMUL, schedule, target), [(9, 10, 13)], np.float32)


def test_the_scheduled_ir_is_still_a_sequential_program():
    kernel = ti.compile(MATMUL, BLOCKS + "map_threads(tile(mm, [2, 2]))", target=CUDA)
    a = integers(20, 20)
    np.testing.assert_array_equal(ti.compile(kernel.ir)(a, a), a @ a)


RECURRENCE = """!t = tensor<?x?xf32>
func.func @f(%x: !t, %y: !t, %steps: index, %grow: index) -> !t {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %r:2 = scf.for %step = %c0 to %steps step %c1 iter_args(%old = %x, %new = %y) -> (!t, !t) {
    %m = tensor.dim %x, %c0 : !t
    %n = tensor.dim %x, %c1 : !t
    %rows = arith.addi %m, %grow : index
    %empty = tensor.empty(%m, %n) : !t
    %sum = linalg.add ins(%old, %new : !t, !t) outs(%empty : !t) -> !t
    %next = tensor.extract_slice %sum[0, 0] [%rows, %n] [1, 1] : !t to !t
    scf.yield %new, %next : !t, !t
  }
  return %r#1 : !t
}"""


@both
def test_loops_that_pass_tensors_on(target):
    kernel, x, y = on_gpu(RECURRENCE, None, target), integers(3, 4), integers(4, 3).T
    for steps_, expected in [(0, y), (1, x + y), (4, 3 * x + 5 * y)]:
        np.testing.assert_array_equal(kernel(x, y, steps_, 0), expected)
    with pytest.raises(ti.ArgumentError, match="on a GPU"):
        kernel(x, y, 1, -1)
    hosted = on_gpu(MATMUL, MM + "tile(mm, [8, 16, 8])\non_host(mm)\ntile(mm, [2])", target)
    assert_multiplies(hosted, [(9, 20, 11)], np.float32)


@both
def test_a_branch_that_chooses_between_tensors(target):
    source = """!t = tensor<?xf32>
    func.func @f(%x: !t, %first: i1) -> (!t, !t) {
      %r:2 = scf.if %first -> (!t, !t) {
        %twice = arith.addf %x, %x : !t
        scf.yield %twice, %x : !t, !t
      } else {
        %negated = arith.negf %x : !t
        scf.yield %x, %negated : !t, !t
      }
      return %r#0, %r#1 : !t, !t
    }"""
    kernel, x = on_gpu(source, None, target), integers(5)
    np.testing.assert_array_equal(kernel(x, True), [2 * x, x])
    np.testing.assert_array_equal(kernel(x, False), [x, -x])
    source = "!t = tensor<5xf32>\nfunc.func @f(%x: !t, %y: !t, %first: i1) -> !t {\n%r = scf.if %first -> !t { scf.yield %x : !t } else { scf.yield %y : !t }\nreturn %r : !t }"  # fmt: skip
    np.testing.assert_array_equal(on_gpu(source, None, target)(x, x + 1, False), x + 1)


@both
def test_a_sum_of_no_terms_keeps_its_first_value(target):
    a, b, c = integers(3, 0), integers(0, 4), integers(3, 4)
    np.testing.assert_array_equal(on_gpu(accumulating_matmul(), None, target)(a, b, c), c)
