"""The simulator and `check` find faults that are planted in a CUDA pipeline."""

import json
import re

import pytest
from helpers.commands import cli
from helpers.gpu import (
    CUDA,
    F16,
    SIZES,
    SMALL,
    TENSOR_CORES,
    assert_multiplies,
    built,
    bundled_small,
    runnable,
)
from helpers.kernels import MM
from helpers.planting import plant

from transform_interp.runtime.gpu.device import SimulatedFault


def fault_in(program, code):
    with pytest.raises(SimulatedFault) as caught:
        assert_multiplies(runnable(program, code.encode()), SIZES[:3])
    return str(caught.value)


NESTED = (
    MM
    + """i, j, outer = tile(mm, [32, 32, 80])
fuse(match("linalg.fill"), j)
k = tile(mm, [0, 0, 16])
a = stage(mm, 0, k)
b = stage(mm, 1, k)
map_blocks([i, j])
map_warps(tile(mm, [16, 16]))
tensor_core(mm)
multibuffer(a + b, 2)
pipeline(k)"""
)


@pytest.mark.parametrize("depth, barriers", [(1, 2), (2, 1), (4, 1), ("nested", 2)])
def test_removing_any_barrier_is_a_race(depth, barriers):
    program = built(F16, NESTED) if depth == "nested" else bundled_small(depth)
    found = list(re.finditer(r"bar\.sync\s+0;", program.listing))
    assert len(found) == barriers
    assert_multiplies(runnable(program), SIZES[:1])
    for barrier in found:
        code = program.listing[: barrier.start()] + program.listing[barrier.end() :]
        assert "race in shared memory" in fault_in(program, code)


@pytest.mark.parametrize("depth", [2, 3, 5])
def test_a_wait_count_that_is_too_high(depth):
    program = bundled_small(depth)
    code = re.sub(r"wait_group\s+\d+", f"wait_group {depth - 1}", program.listing)
    assert "is still copying to" in fault_in(program, code)


@pytest.mark.slow
def test_check_finds_a_slot_too_few(monkeypatch):
    options = [str(F16), str(TENSOR_CORES), "--target", CUDA, "--json"]
    options += [word for pair in SMALL.items() for word in ("--set", "{}={}".format(*pair))]
    report = json.loads(cli("check", *options).stdout)
    assert report["passed"] and report["simulated"] and report["trips"]["a"] == [0, 1, 2, 3, 4, 5]
    plant(monkeypatch, "a slot too few")
    assert (
        "race in shared memory"
        in json.loads(cli("check", *options, status=1).stdout)["fault"]["message"]
    )


@pytest.mark.parametrize(
    "old, new, problem",
    [
        (r"cp\.async\.commit_group;", "pmevent 1;", "does not know pmevent"),
        (r"mul\.wide\.s32", "mul.wide.sat.s32", "does not know mul.wide.sat"),
        (r"%tid\.x", "%smid", "does not know the operand %smid"),
        (r"(st\.global\.b32\s+\[%rd\d+)\]", r"\1+65536]", "out of bounds"),
        (r"(ldmatrix[^\[]*\[%r\d+)\]", r"\1+8]", "misaligned"),
    ],
)
def test_what_else_the_simulator_refuses(old, new, problem):
    program = bundled_small(3)
    assert problem in fault_in(program, re.sub(old, new, program.listing))
