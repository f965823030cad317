"""The bundled schedule whose blocks also divide K."""

import numpy as np
import pytest
from helpers.gpu import F16, SIZES, assert_multiplies, built, ptxas_accepts, refused, runnable
from helpers.paths import ROOT
from helpers.running import integers

pytestmark = pytest.mark.slow

SPLIT = ROOT / "schedules/matmul_cuda_split.sched"
SMALL = {"bm": 32, "bn": 32, "wm": 16, "wn": 16}


def test_every_part_is_copied_in_chunks(executed):
    program = built(F16, SPLIT, parts=3, **SMALL)
    assert sum(hasattr(step, "threads") for step in program.device.steps) == 2
    assert_multiplies(runnable(program), [(33, 40, 200), (8, 8, 40)])  # a third of 200 is odd
    assert set(executed) == {"", "16"} and "atom" not in program.listing
    assert_multiplies(runnable(program), SIZES)


def test_consumers_join_the_second_launch(tmp_path):
    program = built(ROOT / "kernels/matmul_f16_bias_relu.mlir", SPLIT)
    ptxas_accepts(program, tmp_path)
    assert sum(hasattr(step, "threads") for step in program.device.steps) == 2
    a, b, bias = integers(20, 72), integers(72, 136), integers(136)
    found = runnable(program)(a.astype(np.float16), b.astype(np.float16), bias)
    np.testing.assert_array_equal(found, np.maximum(a @ b + bias, 0))


def test_the_multiple_is_positive():
    schedule = 'split_reduction(match("contraction"), 2, 2, multiple=0)'
    assert "'multiple' must be between 1 and" in str(refused(F16, schedule))
