"""Buffers of a block that are not live together have the same bytes of shared memory."""

import re

import numpy as np
import pytest
from helpers.gpu import CUDA, built, refused, runnable
from helpers.running import integers
from numpy.testing import assert_array_equal

from transform_interp.runtime.gpu.device import SimulatedFault

TWO = """!h = tensor<?x?xf16>
!s = tensor<?x?xf32>
func.func @two(%a: !h, %b: !h, %c: !h, %d: !h, %z: !s) -> !s {
  %first = linalg.matmul ins(%a, %b : !h, !h) outs(%z : !s) -> !s
  %both = linalg.matmul ins(%c, %d : !h, !h) outs(%first : !s) -> !s
  return %both : !s
}"""
SCHEDULE = """param depth = 3
first, second = match("linalg.matmul")
i, j = tile(second, [64, 64])
fuse(first, into=j)
{grid}
for mm in [first, second] {{
    k = tile(mm, [0, 0, 32])
    rings = stage(mm, 0, k, space="{space}") + stage(mm, 1, k, space="{space}")
    {groups}
    tensor_core(mm)
    multibuffer(rings, depth)
    pipeline(k, engine="{engine}")
}}"""
WARPS = "map_warps(tile(mm, [32, 32]))"


def schedule(engine="cp.async", grid="map_blocks([i, j])", groups=WARPS, space="shared"):
    return SCHEDULE.format(engine=engine, grid=grid, groups=groups, space=space)


def shared_bytes(program):
    return max(getattr(step, "shared_bytes", 0) for step in program.device.steps)


def assert_adds_products(kernel, sizes=((72, 64, 96, 40), (33, 17, 5, 67), (8, 8, 0, 8))):
    for m, n, k, other in sizes:
        a, b, c, d = integers(m, k), integers(k, n), integers(m, other), integers(other, n)
        z = integers(m, n)
        found = kernel(*(x.astype(np.float16) for x in (a, b, c, d)), z)
        assert_array_equal(found, z + a @ b + c @ d)


@pytest.mark.slow
@pytest.mark.parametrize(
    "depth, grid", [(1, "map_blocks([i, j])"), (3, "map_persistent([i, j], 1)")]
)
def test_two_pipelines_take_turns(depth, grid):
    program = built(TWO, schedule(grid=grid), depth=depth)
    assert shared_bytes(program) == depth * 2 * 64 * 32 * 2
    assert_adds_products(runnable(program))


@pytest.mark.slow
@pytest.mark.parametrize("engine", ["tma", "warpgroup"])
def test_rings_that_tma_fills_take_turns(engine):
    text = schedule(engine, "map_persistent([i, j], 1)", "map_warpgroups(tile(mm, [64]))")
    program = built(TWO, text, "cuda:sm_90a")
    assert shared_bytes(program) < 2 * 3 * 2 * 64 * 32 * 2
    assert_adds_products(runnable(program))


@pytest.mark.slow
def test_the_barrier_between_them_is_needed():
    program = built(TWO, schedule())
    handover = list(re.finditer(rb"(wait_group\s+0;\s+)bar.sync\s+0;", program.device.code))[-1]
    code = program.device.code[: handover.end(1)] + program.device.code[handover.end() :]
    with pytest.raises(SimulatedFault, match="race"):
        assert_adds_products(runnable(program, code))


@pytest.mark.slow
def test_a_declared_memory_holds_the_larger_turn():
    text = 'memory("tiles", space=3, bytes={})\n' + schedule(space="tiles").replace("{", "{{").replace("}", "}}")  # fmt: skip
    (map_,) = built(TWO, text.format(24576)).memories
    places = sorted((buffer.live, buffer.offset) for buffer in map_.buffers)
    assert places == [((0,), 0), ((0,), 12288), ((1,), 0), ((1,), 12288)]
    assert "they need 24,576 bytes" in str(refused(TWO, text.format(24000)))


# %copy is used after %sums in each trip, but %sums also passes from one trip to the next.
TRIPS = """!b = memref<64xf32>
!row = memref<64xf32, strided<[1], offset: ?>>
func.func @f(%x: memref<?x64xf32>, %y: memref<?x64xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %zero = arith.constant 0.0 : f32
  %rows = memref.dim %x, %c0 : memref<?x64xf32>
  scf.for %block = %c0 to %c1 step %c1 {
    %sums = memref.alloc() : !b
    %copy = memref.alloc() : !b
    scf.for %i = %c0 to %rows step %c1 {
      %from = memref.subview %x[%i, 0] [1, 64] [1, 1] : memref<?x64xf32> to !row
      %to = memref.subview %y[%i, 0] [1, 64] [1, 1] : memref<?x64xf32> to !row
      %clears = arith.cmpi eq, %i, %c0 : index
      scf.if %clears {
        linalg.fill ins(%zero : f32) outs(%sums : !b)
      }
      linalg.add ins(%sums, %from : !b, !row) outs(%sums : !b)
      memref.copy %sums, %to : !b to !row
      linalg.add ins(%to, %to : !row, !row) outs(%copy : !b)
      memref.copy %copy, %to : !b to !row
    }
  }
  return
}"""
CLEARED = re.sub(r"scf.if %clears \{\n(.*)\n *\}", r"\1", TRIPS)


@pytest.mark.parametrize(
    "source, target, size",
    [
        (TRIPS, CUDA, 512),
        pytest.param(CLEARED, CUDA, 256, marks=pytest.mark.slow),
        pytest.param(CLEARED, "vulkan", 512, marks=pytest.mark.slow),
    ],
    ids=["carried", "cleared", "vulkan"],
)
def test_a_buffer_that_a_loop_carries_keeps_its_bytes(source, target, size):
    program = built(source, 'map_blocks(match("scf.for")[0])', target)
    x, y = integers(3, 64), np.zeros((3, 64), np.float32)
    runnable(program)(x, y)
    assert_array_equal(y, 2 * (x.cumsum(0) if source == TRIPS else x))
    assert shared_bytes(program) == size
