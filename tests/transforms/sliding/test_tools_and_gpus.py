"""Sliding windows on GPUs, and under `check`, `explain` and `estimate`."""

import json

import pytest
from helpers.commands import cli
from helpers.gpu import CUDA, built, refused, runnable
from helpers.windows import Windowed, fetch_counter, slide
from numpy.testing import assert_array_equal

pytestmark = pytest.mark.slow
SHARED = 'b = stage(op, operand=0, at=h, space="shared", slide=true)\n'


@pytest.mark.parametrize("target, engine", [(CUDA, "cp.async"), (CUDA, "inline"), ("vulkan", "inline")])
@pytest.mark.parametrize(
    "case, depth, fetched",
    [
        (Windowed("nhwc", window=5, rows=7, channels=4), 1, 11),
        (Windowed("nhwc", rows=9, channels=4, is_dynamic=False), 2, 11),
        (Windowed("depthwise", 3, 2, 2, rows=7, channels=8), 3, 9),
        (Windowed("pooling", rows=7, channels=4, padding=(1, 1)), 3, 7),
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
        assert program.rings[0].engine == engine and b"cp.async.cg" in program.device.code


def test_blocks_cannot_keep_rows_for_each_other():
    case = Windowed()
    assert "side by side" in str(refused(case.source, f"{case.tiled(h=2)}map_blocks([h])\n{SHARED}"))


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
