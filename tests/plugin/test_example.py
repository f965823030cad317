"""examples/plugin adds a statement, an op model, an engine and a target by being installed."""

import json
import os
import subprocess
import sys

import numpy as np
import pytest
from helpers.commands import cli
from helpers.kernels import MATMUL
from helpers.paths import ROOT
from helpers.running import integers

import transform_interp as ti

pytestmark = pytest.mark.usefixtures("example")
KERNEL, SCHEDULE = str(ROOT / "kernels/matmul.mlir"), ROOT / "examples/plugin/example.sched"
TEXT = SCHEDULE.read_text()
A, B = integers(13, 150), integers(150, 37)


def test_the_example_is_pipelined_by_its_engine_and_gives_numpys_result():
    kernel = ti.compile(MATMUL, SCHEDULE, target="acme")
    loads = [line for line in kernel.ir.splitlines() if "acme.load" in line]
    assert len(loads) == 2 and all("priority = 2" in line for line in loads)  # prologue and loop
    np.testing.assert_array_equal(kernel(A, B), A @ B)


@pytest.mark.slow
def test_the_commands_take_it():
    options = [KERNEL, str(SCHEDULE), "--target", "acme", "--set", "depth=4", "--json"]
    report = json.loads(cli("run", *options, "--shape", "9x200", "--shape", "200x20").stdout)
    (ring,) = report["rings"]
    assert report["matches"] and report["compared"]
    assert (ring["engine"], ring["depth"], ring["ahead"]) == ("acme.queue", 4, 2)
    report = json.loads(cli("check", *options).stdout)
    assert report["complete"] and report["target"] == "acme"


def test_an_export_for_its_target_loads(tmp_path):
    ti.export(MATMUL, SCHEDULE, tmp_path, target="acme")
    np.testing.assert_array_equal(ti.load(tmp_path)(A, B), A @ B)


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ("operand=1", "operant=1", "acme_stage has no argument 'operant'; did you mean 'operand'"),
        ("operand=1", 'operand="b"', "'operand' must be an integer, not a string"),
        ("acme_stage(", "acme_stag(", "did you mean 'acme_stage'"),
        ("priority=2", "priority=true", "'priority' must be an integer, not a boolean"),
        ("priority=2", "priority=9", "'priority' must be from 0 to 3"),
        ('"acme.queue"', '"acme.queu"', "did you mean 'acme.queue'"),
        ("(b, depth)", "(b, 2)", "ring 'b' needs at least 3 slots, not 2"),
    ],
)
def test_its_arguments_are_checked_as_ours_are(old, new, said):
    with pytest.raises(ti.ScheduleError, match=said) as caught:
        ti.compile(MATMUL, TEXT.replace(old, new), target="acme")
    assert caught.value.line > 5


def test_the_reference_has_it():
    assert (
        "`acme_stage(op, operand, at)` takes `op`, an op" in cli("reference", "acme_stage").stdout
    )
    whole = cli("reference").stdout
    assert "=, priority=)" in whole and "The engine `acme.queue` for cpu, from" in whole


def test_the_caller_imports_neither_the_plugin_nor_mlir(example):
    script = f"""import sys, transform_interp as ti, transform_interp.plugin
ti.compile({KERNEL!r}, {str(SCHEDULE)!r}, target="acme")
assert not {{"mlir", "acme_plugin"}} & set(sys.modules)"""
    path = os.pathsep.join([str(example.parent), *sys.path])
    subprocess.run(
        [sys.executable, "-c", script], check=True, env={**os.environ, "PYTHONPATH": path}
    )
