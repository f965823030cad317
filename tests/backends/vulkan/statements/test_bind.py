"""The `bind` statement."""

import json

import numpy as np
import pytest
from helpers.gpu import assert_multiplies, built, refused, runnable
from helpers.kernels import MATMUL, MM
from helpers.paths import ROOT

import transform_interp as ti

SCHEDULE = ROOT / "schedules/matmul_vulkan.sched"


def test_bindings_follow_the_parameters_unless_overridden(tmp_path):
    default = built(MATMUL, SCHEDULE, "vulkan").device.steps[-1]
    assert default.bindings == ((0, 0), (0, 1), (0, 2), (0, 3))
    assert [p.buffer for p in default.parameters[:4]] == [0, 1, 2, None]
    schedule = SCHEDULE.read_text() + "bind(argument=0, binding=1)\nbind(argument=1)\nbind(result=0, set=2, binding=7)\nbind(scalars=true, set=3)"  # fmt: skip
    program = built(MATMUL, schedule, "vulkan")
    assert "bind(2, 7)" in program.listing
    ti.export(MATMUL, schedule, tmp_path, target="vulkan")
    launch = json.loads((tmp_path / "manifest.json").read_text())["steps"][-1]
    assert launch["bindings"] == [[0, 1], [0, 0], [2, 7], [3, 0]]
    for kernel in (runnable(program), ti.load(tmp_path)):
        assert_multiplies(kernel, [(9, 40, 17)], np.float32)


@pytest.mark.parametrize(
    "schedule, line, problem",
    [
        ("\nbind(argument=0, binding=1)", 2, "argument 0 and argument 1 would both have set 0, binding 1"),
        ("bind(argument=0, set=1)\nbind(result=0, set=1)", 2, "argument 0 and result 0"),
        ("bind(argument=0, set=1)\nbind(argument=0, set=2)", 2, "was bound at"),
        ("bind(argument=2)", 1, "has 2 arguments"),
        ("bind(set=1)", 1, "give one of"),
        ("bind(result=0, set=4)", 1, "from 0 to 3"),
        (MM + "map_warps(tile(mm, [4]))", 2, "no warps"),
        (MM + "i, j, k = tile(mm, [128, 8, 128])\nmap_blocks([i, j])\nstage(mm, 0)", 4, "limit of 32,768"),
    ],
)  # fmt: skip
def test_refusals(schedule, line, problem):
    error = refused(MATMUL, schedule, "vulkan")
    assert problem in str(error) and error.line == line
