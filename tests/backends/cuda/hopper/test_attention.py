"""Flash attention with TMA and `wgmma`, in the simulator, against NumPy in f64."""

import re

import numpy as np
import pytest
from helpers.gpu import ptxas_accepts, runnable
from helpers.hopper import HOPPER
from helpers.paths import ROOT

from transform_interp import api

KERNEL, SCHEDULE = ROOT / "kernels/attention_f16.mlir", ROOT / "schedules/attention_hopper.sched"
pytestmark = pytest.mark.slow


def assert_attends(program, is_causal, all_sizes):
    kernel, rng = runnable(program), np.random.default_rng(0)
    for count, queries, keys in all_sizes:
        arrays = [rng.standard_normal((count, n, 128)).astype(np.float16) for n in (queries, keys, keys)]  # fmt: skip
        q, k, v = (array.astype(np.float64) for array in arrays)
        is_seen = (np.arange(keys) <= np.arange(queries)[:, None]) | (not is_causal)
        weights = np.exp(q @ k.transpose(0, 2, 1) / np.sqrt(128)) * is_seen
        expected = (weights / weights.sum(-1, keepdims=True)) @ v
        np.testing.assert_allclose(kernel(*arrays), expected, atol=2e-3)
        assert bool(kernel.fallbacks) == (keys == 0)


def test_the_bundled_schedule_keeps_its_scores_in_registers_and_spills_none(tmp_path):
    program = api.build(api.read_request(KERNEL, SCHEDULE, {}, "attention_causal", HOPPER))
    ptxas_accepts(program, tmp_path)
    assert [(ring.engine, ring.without_tma) for ring in program.rings] == [("warpgroup", None)] * 2
    assert "mma.sync" not in program.listing
    assert re.search(r"wgmma.mma_async[^;]*\}, \{", program.listing)  # the weights are registers
    assert_attends(program, True, [(1, 300, 300)])


@pytest.mark.parametrize(
    "entry, params",
    [
        ("attention", {"engine": "tma", "depth": 3, "bm": 64}),
        ("attention_causal", {"depth": 1, "store": "threads"}),
    ],
)
def test_whole_ragged_and_empty_sizes(entry, params):
    program = api.build(api.read_request(KERNEL, SCHEDULE, {"bn": 64} | params, entry, HOPPER))
    sizes = [(1, 128, 256), (2, 70, 70), (1, 37, 200), (1, 1, 1), (1, 5, 0)]
    assert_attends(program, entry == "attention_causal", sizes)
