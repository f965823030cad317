"""Sliding windows on GPUs, and under `check`, `explain` and `estimate`."""

import json

import pytest
from helpers.commands import cli
from helpers.gpu import CUDA, built, refused, runnable
from helpers.memories import SPM
from helpers.windows import Windowed, fetch_counter, slide
from numpy.testing import assert_array_equal

pytestmark = pytest.mark.slow
MACHINE = """clock = "1 GHz"
compute = {rate = "4 op/cycle"}
memory = {main = {bandwidth = "1 GB/s", latency = "1 us"}, spm = {bandwidth = "64 B/cycle"}}
dma = {channels = 1}
"""
SHARED = 'b = stage(op, operand=0, at=h, space="shared", slide=true)\n'


@pytest.mark.parametrize(
    "target, engine, case, depth, fetched",
    [
        (CUDA, "cp.async", Windowed("nhwc", window=5, rows=7, channels=4), 1, 11),
        (CUDA, "cp.async", Windowed("nhwc", rows=9, channels=4), 2, 11),
        (CUDA, "cp.async", Windowed("pooling", rows=7, channels=4, padding=(1, 1)), 3, 7),
        (CUDA, "inline", Windowed("depthwise", 3, 2, 2, rows=7), 3, 9),
        ("vulkan", "inline", Windowed("nchw", rows=9, padding=(1, 1)), 2, 9),
    ],
)
def test_a_block_keeps_rows_in_shared_memory(target, engine, case, depth, fetched):
    schedule = case.tiled(n=1, h=2) + 'fuse(match("tensor.pad"), into=h)\n' * any(case.padding)
    schedule += f'map_blocks([n])\n{SHARED}multibuffer(b, {depth})\npipeline(h, engine="{engine}")'
    program = built(case.source, schedule, target)
    kernel, arrays = runnable(program), case.arrays()
    assert_array_equal(kernel(*arrays), case.expected(*arrays))
    assert fetch_counter(kernel.ir)(*arrays) == fetched * case.row_bytes()
    if engine == "cp.async" and depth > 1:
        assert program.rings[0].engine == engine and b".shared.global" in program.device.code


def test_blocks_cannot_keep_rows_for_each_other():
    case = Windowed()
    assert "slide at the inner loop" in str(
        refused(case.source, f"{case.tiled(h=2)}map_blocks([h])\n{SHARED}")
    )


@pytest.fixture
def report(tmp_path):
    def run(command, case, schedule, *options):
        (tmp_path / "k.mlir").write_text(case.source)
        (tmp_path / "s.sched").write_text(schedule)
        files = (str(tmp_path / name) for name in ("k.mlir", "s.sched"))
        return json.loads(cli(command, *files, "--json", *options).stdout)

    return run


@pytest.mark.parametrize("engine", ["thread", "dma"])
def test_check_passes_at_every_edge_trip_count(report, engine):
    case = Windowed(is_dynamic=True)
    schedule = f'{case.tiled(h=2)}{slide()}multibuffer(b, 3)\npipeline(h, engine="{engine}")'
    found = report("check", case, schedule)
    assert found["passed"] and set(found["trips"]["b"]) >= {1, 2, 3, 4, 5}


def test_explain_shows_the_moves_with_the_compute(report):
    case = Windowed(rows=64)
    found = report("explain", case, f"{case.tiled(h=2)}{slide()}multibuffer(b, 2)\npipeline(h)")
    fill, compute = found["pipelines"][0]["lanes"]
    assert (fill["lead"], fill["ops"]) == (1, ["linalg.copy"]) and len(compute["ops"]) == 2


def test_check_needs_no_more_of_a_memory_than_the_kernel(report):
    case = Windowed()
    schedule = f'memory("spm", space=1, bytes=160, align=16)\n{case.tiled(h=2)}{slide()}'
    assert report("check", case, f"{schedule}multibuffer(b, 2)\npipeline(h)")["passed"]


def test_estimate_counts_fetches_and_moves_apart(report, tmp_path):
    (tmp_path / "m.toml").write_text(MACHINE)
    case = Windowed(rows=18)
    schedule = f"{case.tiled(h=1)}{slide()}dma(b)\nmultibuffer(b, 2)\npipeline(h)"
    found = report("estimate", case, SPM + schedule, "--machine", str(tmp_path / "m.toml"))
    into_ring = {t["lane"]: t["bytes"] for t in found["traffic"] if t["destination"] == "b"}
    assert into_ring == {"channel 0": 20 * case.row_bytes(), "processor": 17 * 2 * case.row_bytes()}
