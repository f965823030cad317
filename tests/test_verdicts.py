"""What `run` and `check` compare with, and whom they blame for a fault while a kernel runs."""

import json

import pytest
from gpu_support import need_vulkan
from support import MATMUL, MM, cli, program_of

import transform_interp as ti
from transform_interp import api
from transform_interp.measuring import check, checked_kernel, run
from transform_interp.measuring.outputs import run_once
from transform_interp.runtime.faults import DIVISION_BY_ZERO, FaultSite

SMALL = "--shape", "5x6", "--shape", "6x7"
REQUEST = run.Request([], [], 0, (None, None), 60)
SCHEDULE = MM + "tile(mm, [4])"


def test_run_with_no_schedule_claims_no_comparison():
    text = cli("run", "-", *SMALL, stdin=MATMUL).stdout
    assert "not compared" in text and "matches" not in text and "unscheduled" not in text
    assert not json.loads(cli("run", "-", *SMALL, "--json", stdin=MATMUL).stdout)["compared"]


def test_a_gpu_with_no_schedule_is_compared_with_the_cpu(monkeypatch):
    need_vulkan()
    build = api.build

    def with_a_wrong_gpu(request, **options):
        if request.gpu is not None:
            wrong = MATMUL.replace("0.0 : f32", "1.0 : f32")
            request = api.read_request(wrong, None, None, None, "vulkan")
        return build(request, **options)

    monkeypatch.setattr(api, "build", with_a_wrong_gpu)
    text = cli("run", "-", *SMALL, "--target", "vulkan", stdin=MATMUL, status=1).stdout
    assert "DIFFERS from the unscheduled kernel on the CPU" in text


@pytest.fixture(scope="module")
def builds():
    return program_of(MATMUL, SCHEDULE, "early"), program_of(MATMUL, None, "early")


def faulting(monkeypatch, module, when):
    """Make the calls for which `when(program, inputs)` holds raise, as a division by zero does."""

    def call(kernel, program, inputs):
        if when(program, inputs):
            raise FaultSite(DIVISION_BY_ZERO, ti.errors.Place("k.mlir", 7, 3)).error()
        return run_once(kernel, program, inputs)

    monkeypatch.setattr(module, "run_once", call)


@pytest.mark.parametrize(
    "culprit, words", [(0, "scheduled kernel only"), (1, "unscheduled kernel")]
)
def test_run_says_which_build_faulted_and_where(monkeypatch, culprit, words):
    programs = program_of(MATMUL, SCHEDULE), program_of(MATMUL, None)
    faulting(monkeypatch, run, lambda program, _: program is programs[culprit])
    with pytest.raises(ti.ExecutionError, match=f"k.mlir:7:3: integer div.*\n.* the {words}") as e:
        run.run_trial(*programs, run.Request(["5x6", "6x7"], [], 0, (None, None), 60))
    assert (e.value.line, e.value.column) == (7, 3)


@pytest.mark.parametrize("culprit, landing", [(0, "early"), (1, None)])
def test_check_reports_a_fault_with_its_place_in_the_kernel(monkeypatch, builds, culprit, landing):
    faulting(monkeypatch, checked_kernel, lambda program, _: program is builds[culprit])
    report = check.run_check({"early": builds[0]}, builds[1], REQUEST)
    assert not report["passed"] and report["fault"]["landing"] == landing
    assert report["fault"]["kernel_place"] == {"file": "k.mlir", "line": 7, "column": 3}


def test_check_counts_the_sizes_of_its_own_at_which_the_reference_faults(monkeypatch, builds):
    faulting(monkeypatch, checked_kernel, lambda _, inputs: not inputs[0].size)
    report = check.run_check({"early": builds[0]}, builds[1], REQUEST)
    assert report["passed"] and report["skipped"]["reference_fault"] == 2  # no rows, no columns
    assert "skipped 2 cases" in report["gaps"][0] and "division by zero" in report["gaps"][0]
