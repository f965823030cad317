"""Peeling an inner mapped loop."""

import numpy as np
import pytest
from helpers.gpu import CUDA, F16, assert_multiplies, built, runnable
from helpers.kernel_text import generic
from helpers.kernels import MATMUL, MM

pytestmark = pytest.mark.slow
TILED = MM + 'i, j, k = tile(mm, [32, 32, 32])\nfuse(match("linalg.fill"), into=j)\n'
CORES = """multibuffer(stage(mm, 0, k) + stage(mm, 1, k), 2)
map_warps(tile(mm, [16, 16]))
tensor_core(mm)
pipeline(k)
"""


@pytest.mark.parametrize("schedule", ["peel(j)\nmap_blocks([i, j])\n", "map_blocks([i, j])\npeel(j)\n"])  # fmt: skip
def test_the_edge_of_the_blocks_is_a_second_launch_with_its_sums_in_registers(schedule):
    program = built(F16, TILED + schedule + CORES)
    assert len(program.device.launches()) == 2
    kernels = program.listing.split(".entry")[1:]
    assert all("mma.sync" in code and "ld.global.b32" not in code for code in kernels)
    assert_multiplies(runnable(program), [(64, 64, 64), (40, 72, 104), (33, 7, 40)])


@pytest.mark.parametrize("target", [CUDA, "vulkan"])
def test_the_edge_of_the_threads(target):
    schedule = TILED + "map_blocks([i, j])\nr, c = tile(mm, [4, 5])\npeel(c)\nmap_threads([r, c])"
    kernel = runnable(built(MATMUL, schedule, target))
    assert_multiplies(kernel, [(32, 32, 32), (35, 39, 40)], np.float32)


def test_a_static_edge_that_is_no_longer_a_loop():
    source = generic(["i, j", "i, j"], "pp", ["20x37xf32"] * 2, "%y = arith.addf %v0, %v1 : f32")
    schedule = 'i, j = tile(match("linalg.generic"), [8, 16])\npeel(j)\nmap_blocks([i, j])'
    x = np.arange(740, dtype=np.float32).reshape(20, 37)
    np.testing.assert_array_equal(runnable(built(source, schedule))(x, x), 2 * x)
