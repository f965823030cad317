"""Flash attention on tensor cores, in the simulator, against NumPy in f64."""

import os
import re
from functools import cache

import numpy as np
import pytest
from helpers.attention import Graph, datasets, laid_out, softmax, variant
from helpers.gpu import CUDA, built, ptxas_accepts, refused, runnable
from helpers.paths import ROOT
from helpers.running import outputs

from transform_interp import api

KERNEL, SCHEDULE = ROOT / "kernels/attention_f16.mlir", ROOT / "schedules/attention_cuda.sched"
SEEDS = range(*map(int, os.environ.get("GPU_ATTENTION_SEEDS", "0:2").split(":")))
HEAD = 128
# For any attention with the dimensions b, h, i, d and j. `warps` is how each product is divided.
FLASH = """last = match("linalg.generic", attr="last")
loops = fuse_reductions(last, {sizes}, keep_narrow=true)
keys = loops[-1]
products = match("contraction", within=keys)
{approximations}
map_blocks([loops[0], loops[1], loops[2]])
for op in products {{ stage(op, operand=1, at=keys) }}
stage(products[0], operand=0, at=loops[2])
for op in products {{
    map_warps(tile(op, {warps}))
    tensor_core(op)
}}
"""
FAST = "approximate(keys)\napproximate(producer(producer(products[1], 0), 0), distribute=true)"


@cache
def bundled(entry, **params):
    return api.build(api.read_request(KERNEL, SCHEDULE, params, entry, CUDA))


def small(entry):
    return bundled(entry, bm=64, bn=32)


def heads(count, queries, keys):
    rng = np.random.default_rng([count, queries, keys])
    return [rng.standard_normal((count, n, HEAD)).astype(np.float16) for n in (queries, keys, keys)]


def expected(q, k, v, is_causal):
    q, k, v = (x.astype(np.float64) for x in (q, k, v))
    scores = q @ k.transpose(0, 2, 1) / np.sqrt(HEAD)
    is_seen = np.arange(k.shape[1]) <= np.arange(q.shape[1])[:, None]
    scores = np.where(is_seen | (not is_causal), scores, -np.inf)
    weights = np.exp(scores - scores.max(-1, keepdims=True, initial=-np.inf))
    with np.errstate(invalid="ignore"):
        return (weights / weights.sum(-1, keepdims=True)) @ v


def on_tensor_cores(seed, warps=(16,), approximations="", **fixed):
    fixed = {"static": "fd", "f": 16, "d": 24, "i": 40, "j": 50, "b": 1, "h": 1} | fixed
    fixed |= {"collapses": False, "returns_weights": False, "dropout": False, "vectorizes": False}
    case = variant(seed, "f16", heads=1, rows=32, block=16, **fixed)
    sizes = re.search(r"\[.*\]", case.schedule)[0]
    schedule = FLASH.format(sizes=sizes, warps=list(warps), approximations=approximations)
    return case, built(case.graph.source(*case.results), schedule)


def assert_right(case, program, all_data):
    kernel = runnable(program)
    for data in all_data:
        for found, result in zip(outputs(kernel, *case.graph.arrays(data)), case.results):
            # A weight that underflows in f16 turns an infinite value into NaN.
            pair = (np.where(np.isinf(x), np.nan, x) for x in (found, laid_out(result, data)))
            np.testing.assert_allclose(*pair, rtol=3e-3, atol=3e-3)


@pytest.mark.slow
@pytest.mark.parametrize("entry", ["attention", "attention_causal"])
def test_the_bundled_schedule_is_right_on_whole_ragged_and_empty_sizes(entry):
    kernel = runnable(small(entry))
    for sizes in [(1, 128, 128), (2, 70, 70), (1, 37, 100), (1, 1, 1), (1, 5, 0), (0, 4, 4)]:
        q, k, v = heads(*sizes)
        wanted = expected(q, k, v, entry == "attention_causal")
        np.testing.assert_allclose(kernel(q, k, v), wanted, atol=2e-3, err_msg=str(sizes))


@pytest.mark.slow
def test_shared_memory_holds_only_q_and_the_rings_and_nothing_spills(tmp_path):
    program = bundled("attention_causal")
    assert program.device.launches()[-1].shared_bytes == (128 + 2 * 2 * 64) * HEAD * 2
    assert {ring.engine for ring in program.rings} == {"cp.async"}
    assert "float32" not in [buffer.dtype for buffer in program.device.buffers]
    ptxas_accepts(program, tmp_path)


@pytest.mark.slow
def test_hidden_blocks_are_skipped_only_in_heads_whose_values_are_finite(executed):
    def steps(v):
        executed.clear()
        found = runnable(small("attention_causal"))(q, k, v)
        np.testing.assert_allclose(found, expected(q, k, v, True), atol=2e-3)
        return executed[""], np.isnan(found).sum()

    q, k, v = heads(2, 64, 320)
    skipping, _ = steps(v)
    v[1, 300, 5] = np.inf  # no query sees it, but its weight of 0 makes a NaN
    visiting, nans = steps(v)
    assert nans == 64 and visiting > 1.3 * skipping


@pytest.mark.slow
def test_a_block_that_no_mask_or_edge_cuts_selects_nothing():
    code = small("attention_causal").device.code.decode()
    blocks = [block for block in re.split(r"\$L__BB\w+:|bra", code) if "ex2" in block]
    (interior,) = (block for block in blocks if block.count("mma.sync") == 2 * 32)
    assert "selp" not in interior and "setp" not in interior
    assert interior.count("shfl") == 8 and "st.shared" not in interior


@pytest.mark.slow
@pytest.mark.parametrize("seed", SEEDS)
def test_variants_of_attention(seed):
    case, program = on_tensor_cores(seed)
    operands = (32 * 16 + 16 * 16 + 16 * 32) * 2
    is_ordered = case.choices.get("maximum") == "select"  # so lanes cannot divide a row
    assert is_ordered or program.device.launches()[-1].shared_bytes <= operands
    assert_right(case, program, datasets(case, seed))


@pytest.mark.slow
@pytest.mark.parametrize("masking", ["select", "lowest"])
def test_the_fast_exponential_recovers_from_blocks_that_are_wholly_masked(masking):
    fixed = {"mask": "window", "masking": masking, "form": "softmax", "bias": "", "scale": True}
    case, program = on_tensor_cores(1, approximations=FAST, **fixed)
    assert b"ex2.approx" in program.device.code
    assert_right(case, program, [case.graph.data(case.sizes, np.random.default_rng(0))])


@pytest.mark.slow
def test_scores_whose_rows_are_split_among_warps_go_through_shared_memory():
    case, program = on_tensor_cores(2, warps=(16, 8), mask="causal", form="softmax")
    assert b"st.shared.b32" in program.device.code or b"st.shared.v2.b32" in program.device.code
    assert_right(case, program, [case.graph.data(case.sizes, np.random.default_rng(0))])


def test_a_weight_that_might_overflow_is_not_kept_narrow():
    graph = Graph({})
    x, scale, v = (
        graph.argument("x", "ij"),
        graph.argument("s", "ij"),
        graph.argument("v", "jd", "f16"),
    )
    scaled = graph.map([softmax(graph, x), scale], "%r = arith.mulf %0, %1 : f32", np.multiply)
    source = graph.source(graph.contract(graph.rounded(scaled), v, "id", "j"))
    error = refused(source, 'fuse_reductions(match("contraction"), [16, 0, 16], keep_narrow=true)')
    assert "might overflow f16" in str(error) and "leave out keep_narrow" in str(error)
