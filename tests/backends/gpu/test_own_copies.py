"""A kernel's own `nvgpu` copies run on GPUs, and become `cp.async` on CUDA."""

import re

import numpy as np
import pytest
from helpers.gpu import CUDA, both, built, refused, runnable
from helpers.own_transfers import fetch, fold, function, kernel, wait
from helpers.running import integers

import transform_interp as ti
from transform_interp.runtime.gpu.device import SimulatedFault

TILE = "memref<32xf32, #gpu.address_space<workgroup>>"
COMMIT = "%group = nvgpu.device_async_create_group %none\n"
# For each plane of %x, the rows are added up in reverse. Thread t copies one chunk of a row.
SUMS = function(
    "(%x: m<?x?x?>, %sums: m<?x32>)",
    f"""%planes = memref.dim %x, %c0 : m<?x?x?>; %rows = memref.dim %x, %c1 : m<?x?x?>
    %columns = memref.dim %x, %c2 : m<?x?x?>; %c31 = arith.constant 31 : index; %c32 = arith.constant 32 : index
    %none = ub.poison : !nvgpu.device.async.token
    scf.for %p = %c0 to %planes step %c1 {{
      %tile = memref.alloc() : {TILE}
      scf.for %k = %c0 to %rows step %c1 {{
        scf.for %t = %c0 to %c32 step %c4 {{
          %left = arith.subi %columns, %t : index; %some = arith.minsi %left, %c4 : index; %read = arith.maxsi %some, %c0 : index
          %copy = nvgpu.device_async_copy %x[%p, %k, %t], %tile[%t], 4, %read : m<?x?x?> to {TILE}
        }}
        {COMMIT}nvgpu.device_async_wait %group
        scf.for %u = %c0 to %c32 step %c1 {{
          %mirror = arith.subi %c31, %u : index; %new = memref.load %tile[%mirror] : {TILE}
          %old = memref.load %sums[%p, %u] : m<?x32>; %both = arith.addf %old, %new : f32
          memref.store %both, %sums[%p, %u] : m<?x32>
        }}
      }}
    }}
    return""",
)
# The same, but each chunk is committed where it is copied.
EACH = SUMS.replace(COMMIT, "").replace("wait %group", "wait %none").replace(f"to {TILE}\n", f"to {TILE}\n{COMMIT}")  # fmt: skip
SCHEDULE = """param depth = 3
loops = match("scf.for")
k = loops[1]
map_blocks(loops[0])
map_threads([loops[2], loops[3]])
multibuffer(match("memref.alloc"), depth, k)
pipeline(k)
"""


def assert_adds(run, sizes=((2, 7, 32), (1, 2, 30), (2, 3, 13), (1, 0, 32))):
    for planes, rows, columns in sizes:
        x, sums = integers(planes, rows, columns), np.zeros((planes, 32), np.float32)
        run(x, sums)
        np.testing.assert_array_equal(sums, np.pad(x.sum(1), [(0, 0), (0, 32 - columns)])[:, ::-1])


@pytest.mark.slow
@both
@pytest.mark.parametrize("source, depth", [(SUMS, 1), (SUMS, 3), (EACH, 2)], ids=range(3))
def test_threads_copy_ahead_and_pad_with_zeros(source, depth, target):
    program = built(source, SCHEDULE, target, depth=depth)
    assert_adds(runnable(program))
    if target == CUDA:
        code = program.device.code.decode()
        sizes = re.findall(r"cp\.async\.c[ag]\.shared\.global.*\], (\d+), %r", code)
        assert set(sizes) == {"4", "8", "16"} and "st.shared" not in code
        assert set(re.findall(r"cp\.async\.wait_group\s+(\d+)", code)) == {str(depth - 1)}
        assert [ring.engine for ring in program.rings] == ["cp.async" if depth > 1 else None]


@pytest.mark.slow
def test_the_simulator_notices_one_group_too_many():
    program = built(SUMS, SCHEDULE)
    code = re.sub(rb"(cp\.async\.wait_group\s+)2", rb"\g<1>3", program.device.code)
    with pytest.raises(SimulatedFault):
        assert_adds(runnable(program, code))


@pytest.mark.slow
def test_a_copy_past_the_end_is_a_fault():
    unpadded = runnable(built(SUMS.replace(", %read :", " :"), SCHEDULE))
    with pytest.raises(ti.ExecutionError, match="out of bounds"):
        assert_adds(unpadded, [(1, 2, 30)])


@pytest.mark.slow
def test_threads_cannot_count_groups_that_each_commits_for_itself():
    source = EACH.replace("wait %none", "wait %none {numGroups = 4 : i32}\nnvgpu.device_async_wait %none")  # fmt: skip
    assert "groups of one thread" in str(refused(source, SCHEDULE, depth=1))


@pytest.mark.slow
def test_a_gpu_has_no_dma_ops():
    schedule = 'multibuffer(match("memref.alloc")[0], 2)\npipeline(match("scf.for"))'
    assert "cannot run memref.dma_start" in str(
        refused(kernel(fetch() + wait() + fold()), schedule)
    )
