"""For CUDA, `check` reports bank conflicts and narrow global accesses, at the schedule's lines."""

import json
import re
from dataclasses import replace

import pytest
from helpers.commands import cli
from helpers.gpu import CUDA, F16, SMALL, TENSOR_CORES
from helpers.paths import ROOT
from helpers.rows import generic

from transform_interp import api

slow = pytest.mark.slow
SUM = "%r = arith.addf %a, %b : f32; linalg.yield %r : f32"
TRANSPOSED_SUM = generic("ij,ji->ji", "f32 f32 f32", SUM, i=64, j=64)
# A warp reads the first operand with two large strides, and no swizzle suits both.
REVERSED_SUM = generic("ijk,kji->kji", "f32 f32 f32", SUM, i=8, j=32, k=32)
TILED = """op = match("linalg.generic")
i, j = tile(op, [32, 32])
stage(op, operand=1, at=j)
{}
map_blocks([i, j])
"""


def check(folder, source, schedule, *options):
    (folder / "k.mlir").write_text(source)
    (folder / "s.sched").write_text(schedule)
    files = str(folder / "k.mlir"), str(folder / "s.sched")
    return cli("check", *files, "--target", CUDA, "--strict", *options).stdout


def test_a_conflict_is_blamed_on_the_stage_of_its_buffer(tmp_path):
    schedule = TILED.format("stage(op, operand=0, at=j)")
    report = json.loads(check(tmp_path, REVERSED_SUM, schedule, "--json"))
    (found,) = report["bank_conflicts"]
    assert (found["statement"], found["line"], found["access"]) == ("stage", 4, "load")
    assert found["ways"] == 2 and found["kernel_place"]["line"] == 2
    assert report["narrow_accesses"] == []


@slow
def test_a_strided_load_is_blamed_on_the_mapping(tmp_path):
    text = " ".join(check(tmp_path, TRANSPOSED_SUM, TILED.format("")).split())
    assert "s.sched:5: map_blocks: global loads of 4 bytes that touch 2 times the sectors" in text
    assert re.search(r"for linalg.generic at \S*k.mlir:2", text) and "banks" not in text


@slow
def test_the_edges_of_small_sizes_do_not_count():
    files = (str(ROOT / name) for name in ("kernels/rmsnorm.mlir", "schedules/rmsnorm_cuda.sched"))
    options = "--target", CUDA, "--shape", "3x7", "--shape", "7", "--json"
    report = json.loads(cli("check", *files, *options).stdout)
    assert report["access_inputs"] == [[256, 256], [256]]
    assert report["bank_conflicts"] == report["narrow_accesses"] == []


@slow
def test_line_numbers_leave_the_instructions_alone():
    def instructions(request):
        code = api.build(request).device.code.decode()
        return code.count(".loc\t"), re.findall(r"^\t([@a-z].*;)", code, re.MULTILINE)

    request = api.read_request(F16, TENSOR_CORES, SMALL, None, CUDA)
    plain, checked = instructions(request), instructions(replace(request, checking="late"))
    assert plain[0] == 0 < checked[0] and plain[1] == checked[1]
