"""The bundled matmul for Hopper: assembled by ptxas, and run in the simulator."""

import re

import numpy as np
import pytest
from helpers.gpu import F16, assert_multiplies, built, ptxas_accepts, runnable
from helpers.hopper import ALIGNED, HOPPER, MATMUL_HOPPER, ODD, SMALL, small_matmul
from helpers.paths import ROOT
from helpers.running import integers

from transform_interp.runtime.gpu.device import SimulatedFault


def main_kernel(program):
    return program.listing.partition("_fallback")[0]


def test_a_producer_feeds_wgmma_across_tiles():
    program = small_matmul()
    (launch,) = program.device.launches()
    assert (launch.threads, len(launch.tensor_maps)) == (384, 3)
    assert [(r.engine, r.ahead, r.without_tma) for r in program.rings] == [("warpgroup", 2, None)] * 2  # fmt: skip
    code = main_kernel(program)
    assert "wgmma.wait_group.sync.aligned 1" in code and "setmaxnreg" in code
    assert not re.search(r"mma\.sync|[ls][dt]\.global|cp\.async\.c[ag]|div\.u64", code)
    kernel = runnable(program)
    assert_multiplies(kernel, ALIGNED[1:2])
    assert kernel.fallbacks == ()


@pytest.mark.slow
@pytest.mark.parametrize(
    "engine, depth, blocks, store",
    [
        ("warpgroup", 4, 2, "tma"),
        ("warpgroup", 2, 0, "threads"),
        ("tma", 3, 3, "threads"),
        ("tma", 1, 2, "tma"),
    ],
)
def test_every_kind_of_size(engine, depth, blocks, store):
    kernel = runnable(small_matmul(engine=engine, depth=depth, blocks=blocks, store=store))
    for sizes in ALIGNED + ODD:
        assert_multiplies(kernel, [sizes])
        assert bool(kernel.fallbacks) == (sizes in ODD)
    assert_multiplies(kernel, [(0, 8, 8)])


@pytest.mark.slow
@pytest.mark.parametrize("engine", ["warpgroup", "tma"])
def test_the_bundled_schedule_assembles_without_spills_or_serialized_wgmma(engine, tmp_path):
    program = built(F16, MATMUL_HOPPER, HOPPER, engine=engine)
    ptxas_accepts(program, tmp_path)
    assert main_kernel(program).count("wgmma.mma_async.sync.aligned.m64n256k16") == 4
    assert_multiplies(runnable(program), [(136, 264, 328)])


@pytest.mark.slow
def test_a_fused_f16_result_is_stored_by_tma():
    source = ROOT / "kernels/matmul_f16_bias_relu.mlir"
    program = built(source, MATMUL_HOPPER, HOPPER, **SMALL | {"bn": 128})
    assert "st.global" not in main_kernel(program)
    a, b, bias = integers(200, 40), integers(40, 136), integers(136)
    kernel = runnable(program)
    found = kernel(a.astype(np.float16), b.astype(np.float16), bias)
    np.testing.assert_array_equal(found, np.maximum(a @ b + bias, 0))
    assert kernel.fallbacks == ()


@pytest.mark.slow
@pytest.mark.parametrize("engine", ["warpgroup", "tma"])
@pytest.mark.parametrize(
    "old, new, sizes, problem",
    [
        (
            r"wait_group\.sync\.aligned 1",
            "wait_group.sync.aligned 2",
            ALIGNED,
            "may still be reading",
        ),
        (r"wgmma\.wait_group\.sync\.aligned 0;", "", ALIGNED, "may still be in flight"),
        (r"(expect_tx[^;]*), 10240;", r"\1, 8192;", ALIGNED, "wrong phase or count"),
        (
            r"wait_group\.read 0;",
            "wait_group.read 2;",
            ALIGNED,
            "TMA store .* may still be reading",
        ),
        (r"fence\.proxy\.async[^;]*;", "", ALIGNED, "no fence.proxy.async"),
        (r"fence\.proxy\.async[^;]*;", "", ODD, "no fence.proxy.async"),
        (r"cp\.async\.mbarrier\.arrive[^;]*;", "", [(128, 36, 100)], "still copying to"),
    ],
)
def test_the_simulator_finds_a_planted_fault(engine, old, new, sizes, problem):
    program = small_matmul(engine=engine)
    code, count = re.subn(old, new, program.listing)
    assert count
    with pytest.raises(SimulatedFault, match=problem):
        assert_multiplies(runnable(program, code.encode()), sizes)
