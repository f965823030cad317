"""Block-sparse attention and a grouped matmul, as a front end writes them on tensors."""

import numpy as np
import pytest
from helpers.gpu import CUDA, on_gpu
from helpers.kernel_text import F32, function
from helpers.running import integers, outputs, program_of

import transform_interp as ti

pytestmark = pytest.mark.slow
engines = pytest.mark.parametrize("engine", ["inline", "thread", "dma"])

ATTENTION = function(
    "(%q: t<8x16>, %keys: t<16x?>, %values: t<?x16>, %mask: tensor<?xi32>) -> t<8x16>",
    """%blocks = tensor.dim %mask, %c0 : tensor<?xi32>; %none = arith.constant 0 : i32
    %e = tensor.empty() : t<8x16>; %start = linalg.fill ins(%zero : f32) outs(%e : t<8x16>) -> t<8x16>
    %r = scf.for %b = %c0 to %blocks step %c1 iter_args(%out = %start) -> t<8x16> {
      %flag = tensor.extract %mask[%b] : tensor<?xi32>; %keep = arith.cmpi ne, %flag, %none : i32
      %next = scf.if %keep -> t<8x16> {
        %at = arith.muli %b, %c4 : index
        %k = tensor.extract_slice %keys[0, %at] [16, 4] [1, 1] : t<16x?> to t<16x4>
        %v = tensor.extract_slice %values[%at, 0] [4, 16] [1, 1] : t<?x16> to t<4x16>
        %blank = tensor.empty() : t<8x4>; %z = linalg.fill ins(%zero : f32) outs(%blank : t<8x4>) -> t<8x4>
        %s = linalg.matmul ins(%q, %k : t<8x16>, t<16x4>) outs(%z : t<8x4>) -> t<8x4>
        %p = linalg.abs ins(%s : t<8x4>) outs(%blank : t<8x4>) -> t<8x4>
        %o = linalg.matmul ins(%p, %v : t<8x4>, t<4x16>) outs(%out : t<8x16>) -> t<8x16>
        scf.yield %o : t<8x16>
      } else { scf.yield %out : t<8x16> }
      scf.yield %next : t<8x16>
    }
    return %r : t<8x16>""",
)
KEYS_AND_VALUES = """b = match("scf.for")
for mm in match("linalg.matmul") { multibuffer(stage(mm, operand=1, at=b), 3) }
"""


def assert_attends(call):
    for mask in ([], [0], [1], [1, 0, 0, 1, 1], [0, 1, 1, 0, 0]):
        length = 4 * (np.flatnonzero(mask).max(initial=-1) + 1)  # no room for the last blocks
        q, keys, values = integers(8, 16), integers(16, length), integers(length, 16)
        expected = (abs(q @ keys) * np.repeat(mask, 4)[:length]) @ values
        np.testing.assert_array_equal(call(q, keys, values, np.int32(mask)), expected)


@engines
def test_block_sparse_attention(engine):
    schedule = (
        KEYS_AND_VALUES + f'pipeline(b, engine="{engine}")\nvectorize(match("linalg.matmul"))'
    )
    kernel = ti.compile(ATTENTION, schedule)
    assert_attends(lambda *arrays: outputs(kernel, *arrays)[0])
    assert [ring.ahead for ring in program_of(ATTENTION, schedule).rings] == [2, 2]


@pytest.mark.parametrize("target", [CUDA, "vulkan"])
def test_block_sparse_attention_on_a_gpu(target):
    assert_attends(on_gpu(ATTENTION, KEYS_AND_VALUES + "pipeline(b)", target))


GROUPED = function(
    "(%x: t<?x?>, %weights: t<?x?x8>, %sizes: tensor<?xi32>, %y: t<?x8>) -> t<?x8>",
    """%groups = tensor.dim %sizes, %c0 : tensor<?xi32>; %depth = tensor.dim %x, %c1 : t<?x?>
    %r:2 = scf.for %g = %c0 to %groups step %c1 iter_args(%all = %y, %from = %c0) -> (t<?x8>, index) {
      %size = tensor.extract %sizes[%g] : tensor<?xi32>; %rows = arith.index_cast %size : i32 to index
      %a = tensor.extract_slice %x[%from, 0] [%rows, %depth] [1, 1] : t<?x?> to t<?x?>
      %w = tensor.extract_slice %weights[%g, 0, 0] [1, %depth, 8] [1, 1, 1] : t<?x?x8> to t<?x8>
      %c = tensor.extract_slice %all[%from, 0] [%rows, 8] [1, 1] : t<?x8> to t<?x8>
      %p = linalg.matmul ins(%a, %w : t<?x?>, t<?x8>) outs(%c : t<?x8>) -> t<?x8>
      %new = tensor.insert_slice %p into %all[%from, 0] [%rows, 8] [1, 1] : t<?x8> into t<?x8>
      %to = arith.addi %from, %rows : index; scf.yield %new, %to : t<?x8>, index
    }
    return %r#0 : t<?x8>""",
)


@engines
@pytest.mark.parametrize("tiles", ["i, k = tile(mm, [4, 0, 3])", "k = tile(mm, [0, 0, 3])"])
def test_a_grouped_matmul(engine, tiles):
    schedule = f"""g = match("scf.for")
    mm = match("linalg.matmul")
    {tiles}
    for n in [0, 1] {{ multibuffer(stage(mm, operand=n, at=k), 3) }}
    pipeline(k, across=g, engine="{engine}")"""
    kernel = ti.compile(GROUPED, schedule)
    for sizes, depth in [([], 2), ([0, 0], 4), ([5, 0, 1, 9, 0], 7), ([3, 2], 0), ([1, 4], 1)]:
        x, weights = integers(sum(sizes), depth), integers(len(sizes), depth, 8)
        expected = np.einsum("ik,ikj->ij", x, np.repeat(weights, sizes, 0))
        found = outputs(kernel, x, weights, np.int32(sizes), np.zeros((len(x), 8), F32))[0]
        np.testing.assert_array_equal(found, expected)
    assert kernel.ir.count("scf.while") >= 2


def test_elements_of_a_tensor_are_read_ahead():
    source = function(
        "(%x: t<?>, %y: t<?>) -> t<?>",
        """%n = tensor.dim %x, %c0 : t<?>
        %r = scf.for %k = %c0 to %n step %c1 iter_args(%t = %y) -> t<?> {
          %v = tensor.extract %x[%k] : t<?>; %m = arith.mulf %v, %v : f32
          %new = tensor.insert %m into %t[%k] : t<?>; scf.yield %new : t<?>
        }
        return %r : t<?>""",
    )
    stages = '[match("tensor.extract"), match("arith.mulf"), match("tensor.insert")]'
    kernel = ti.compile(source, f'pipeline(match("scf.for"), stages={stages})')
    for x in map(integers, range(5)):
        np.testing.assert_array_equal(outputs(kernel, x, x * 0)[0], x * x)
    assert kernel.ir.split("memref.store")[0].count("memref.load") == 2
