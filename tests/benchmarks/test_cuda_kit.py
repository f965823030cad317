"""The test kit for a GPU, from end to end on the model of the driver."""

import json
import os
import re
import subprocess
import sys
from types import SimpleNamespace

import cuda_kit
import numpy as np
import pytest
from gpu_kit import problems, table
from helpers import driver_model
from helpers.commands import tool
from helpers.gpu import CUDA
from helpers.paths import ROOT

import transform_interp as ti

GOOD = "softmax_cuda-softmax"
# It stands in for compute-sanitizer, and finds a race in every kernel.
SANITIZER = """#!/bin/sh
echo "========= COMPUTE-SANITIZER"
case "$2" in
  racecheck) echo "========= Error: Race reported between two accesses"; exit 86;;
  synccheck) echo "========= Error: Device not supported"; exit 1;;
esac
shift 8
case "$*" in *softmax_cuda*) exec "$@";; esac
"""


def test_every_bundled_cuda_schedule_is_in_the_kit():
    texts = {path.name: path.read_text() for path in (ROOT / "schedules").glob("*.sched")}
    libraries = {name for text in texts.values() for name in re.findall(r'import "(.*)"', text)}
    for_cuda = {name for name, text in texts.items() if re.search("cuda|hopper", name + text)}
    assert for_cuda - libraries <= {f"{builds.schedule}.sched" for builds in cuda_kit.CATALOG}
    assert {builds.entry or builds.kernel for builds in cuda_kit.CATALOG} == set(problems.PROBLEMS)


@pytest.mark.parametrize("name", problems.PROBLEMS)
def test_a_comparison_allows_rounding_and_finds_one_wrong_element(name):
    problem, rows = problems.PROBLEMS[name], slice(None, None, 2)
    inputs = problem.inputs(problem.edges[1])
    actual = problem.expected(slice(None), *inputs).astype(problem.result)
    expected = problem.expected(rows, *inputs)
    assert problem.difference(actual, expected, rows) is None
    actual[..., 2, 3] += 0.1 * abs(actual).max()
    assert re.search(r"wrong: \(.*2, 3\) is", problem.difference(actual, expected, rows))
    actual[..., 1, 0] = np.nan
    assert "unwritten" in problem.difference(actual, expected, rows)


def test_our_best_kernel_is_held_against_the_best_of_each_group():
    groups = {"slow": "one", "fast": "other", "shallow": table.DEPTH_1, "library": "cuBLAS"}
    row = {
        "problem": "matmul_f16",
        "contenders": {name: {"group": group} for name, group in groups.items()},
        "final": {"slow": [3, 3, 3], "fast": [2, 2, 9], "shallow": [4, 4, 4], "library": [1, 1, 1]},
    }
    ratios = table.ratios(row)
    assert [ratios[group]["met"] for group in ("cuBLAS", "Triton", table.DEPTH_1)] == [False, None, True]  # fmt: skip
    assert (ratios["cuBLAS"]["quartiles"][1], ratios[table.DEPTH_1]["quartiles"][1]) == (0.5, 2)


def test_a_folder_with_other_files_is_left_alone(tmp_path):
    (tmp_path / "kernels").mkdir()
    with pytest.raises(SystemExit, match="other files"):
        cuda_kit.write(tmp_path)
    assert (tmp_path / "kernels").exists()


def plant(kit, name, schedule=None, dimension=1, **changes):
    """Adds a kernel. `helpers/kit_machine.py` makes some misbehave, by their function's name."""
    source = (ROOT / "kernels/softmax.mlir").read_text().replace("@softmax", f"@{name}")
    source = source.replace("dimension(1)", f"dimension({dimension})")
    ti.export(source, schedule, kit / "kernels" / name, target=CUDA)
    index = json.loads((kit / cuda_kit.INDEX).read_text())
    (kit / cuda_kit.INDEX).write_text(json.dumps({name: index[GOOD] | changes, **index}))


@pytest.fixture(scope="module")
def finished(tmp_path_factory):
    tool("cc")
    kit, machine = tmp_path_factory.mktemp("kit"), tmp_path_factory.mktemp("machine")
    assert cuda_kit.write(kit, only=f"^{GOOD}$") == []
    plant(kit, "wrong", dimension=0)
    plant(kit, "hangs")
    plant(kit, "crashes_in_a_graph", ROOT / "schedules/softmax_cuda.sched")
    plant(kit, "too_new", target="cuda:sm_100")
    (machine / "sitecustomize.py").write_text("from helpers import kit_machine; kit_machine.install()")  # fmt: skip
    (machine / "compute-sanitizer").write_text(SANITIZER)
    (machine / "compute-sanitizer").chmod(0o755)
    environment = os.environ | {
        "KIT_DRIVER": str(driver_model.library_in(machine, 12000)),
        "PYTHONPATH": f"{machine}:{ROOT / 'tests'}",
        "PATH": f"{machine}:{os.environ['PATH']}",
    }
    command = [sys.executable, kit / "run.py", "--small", "--patience=8", "--jobs=2"]
    done = subprocess.run(command, env=environment, capture_output=True, text=True, timeout=480)
    assert done.returncode == 1 and not done.stderr, done.stderr
    return SimpleNamespace(kit=kit, said=done.stdout, **json.loads((kit / "results.json").read_text()))  # fmt: skip


@pytest.mark.slow
def test_it_goes_on_past_kernels_that_fail_or_hang(finished):
    results = {name: checks["results"] for name, checks in finished.checks.items()}
    statuses = {name: result["status"] for name, result in results.items()}
    assert statuses == {"too_new": "not run", "hangs": "HUNG", "wrong": "FAILED", "crashes_in_a_graph": "passed", GOOD: "passed"}  # fmt: skip
    assert results["wrong"]["cause"].count("elements are wrong") > 1
    assert results["hangs"]["cause"] == "at 8x4096: no progress for 8 s"
    assert sum(path.stat().st_size for path in finished.kit.rglob("*")) < 50e6


@pytest.mark.slow
def test_the_others_are_timed_without_a_kernel_that_crashes(finished):
    (row,) = finished.times
    assert finished.checks["crashes_in_a_graph"]["timing"]["status"] == "FAILED"
    each = pytest.approx([1e-4, 1e-4])  # the model's time for a launch or a copy
    assert row["final"] == {GOOD: each, "cuMemcpyDtoD": each}
    assert row["contenders"][GOOD]["notes"] == []
    assert "PyTorch cannot be imported" in row["contenders"]["copy"]["not_run"]
    assert "ours over copy: 1.00 (quartiles 1.00 to 1.00), target 0.85: met" in finished.said


@pytest.mark.slow
def test_it_reports_what_the_sanitizer_finds(finished):
    checks = finished.checks[GOOD]
    statuses = [checks[tool]["status"] for tool in ("memcheck", "synccheck", "racecheck")]
    assert statuses == ["passed", "not run", "FAILED"]
    assert "Race reported" in checks["racecheck"]["cause"]
    assert "memcheck" not in finished.checks["hangs"]


@pytest.mark.slow
def test_the_peers_compute_what_our_kernels_do():
    for package in ("torch", "triton"):
        pytest.importorskip(package)
    command = [sys.executable, "-m", "helpers.peers_on_cpu"]
    done = subprocess.run(command, cwd=ROOT / "tests", capture_output=True, text=True, timeout=300)
    verdicts = [line.partition(": ")[2] for line in done.stdout.splitlines()]
    assert verdicts == ["right"] * 10, done.stdout + done.stderr
