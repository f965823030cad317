"""What `run` and `check` compare with, and which build they blame for a fault at run time."""

import json

import pytest
from helpers.commands import cli
from helpers.gpu import need_vulkan
from helpers.kernels import MATMUL
from helpers.running import program_of

import transform_interp as ti
from transform_interp import api
from transform_interp.tools.check import check
from transform_interp.tools.measure import run

SMALL = "--shape", "5x6", "--shape", "6x7"
REQUEST = run.RunOptions([], [], 0, (None, None), 60)


def test_run_with_no_schedule_claims_no_comparison():
    text = cli("run", "-", *SMALL, stdin=MATMUL).stdout
    assert "not compared" in text and "matches" not in text and "unscheduled" not in text
    assert not json.loads(cli("run", "-", *SMALL, "--json", stdin=MATMUL).stdout)["compared"]


@pytest.mark.slow
def test_a_gpu_with_no_schedule_is_compared_with_the_cpu(monkeypatch):
    need_vulkan()
    build = api.build

    def with_a_wrong_gpu(request, **options):
        if request.target.has_launches:
            wrong = MATMUL.replace("0.0 : f32", "1.0 : f32")
            request = api.read_request(wrong, None, None, None, "vulkan")
        return build(request, **options)

    monkeypatch.setattr(api, "build", with_a_wrong_gpu)
    text = cli("run", "-", *SMALL, "--target", "vulkan", stdin=MATMUL, status=1).stdout
    assert "DIFFERS from the unscheduled kernel on the CPU" in text


def dividing(by, before=""):
    """Divides the first element by `by`, in line 8."""
    return f"""func.func @f(%x: memref<1xindex>, %y: memref<?xf32>, %z: memref<?xf32>) {{
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = memref.dim %y, %c0 : memref<?xf32>
  %m = memref.dim %z, %c0 : memref<?xf32>
  %v = memref.load %x[%c0] : memref<1xindex>
  %none = arith.subi %n, %m : index {before}
  %q = arith.divui %v, %{by} : index
  memref.store %q, %x[%c0] : memref<1xindex>
  return
}}"""


def test_run_reports_a_fault_as_the_kernels_with_its_place():
    found = json.loads(cli("run", "-", "--json", stdin=dividing("none"), status=1).stdout)
    assert (found["file"], found["line"]) == ("<stdin>", 8)
    assert "division by zero" in found["error"] and "in the unscheduled kernel" in found["error"]


def test_check_reports_a_fault_as_the_kernels_with_its_place():
    report = json.loads(cli("check", "-", "--json", stdin=dividing("none"), status=1).stdout)
    assert report["fault"]["landing"] is None and report["fault"]["kernel_place"]["line"] == 8


def test_a_fault_that_only_the_scheduled_build_has():
    wrong, right = dividing("none"), dividing("c1")
    with pytest.raises(ti.ExecutionError, match="in the scheduled kernel only"):
        run.run_and_compare(program_of(wrong, None), program_of(right, None), REQUEST)
    builds = {"early": program_of(wrong, None, "early")}
    fault = check.run_check(builds, program_of(right, None, "early"), REQUEST)["fault"]
    assert fault["landing"] == "early" and fault["kernel_place"]["line"] == 8


def test_check_counts_the_generated_sizes_at_which_the_reference_faults():
    report = json.loads(cli("check", "-", "--json", stdin=dividing("n")).stdout)
    assert report["passed"] and report["skipped"]["reference_fault"] == 1
    assert "1 skipped case" in report["gaps"][0] and "division by zero" in report["gaps"][0]


def test_check_keeps_sizes_equal_that_the_kernel_asserts_to_be():
    same = '%same = arith.cmpi eq, %n, %m : index cf.assert %same, "sizes differ"'
    report = json.loads(cli("check", "-", "--json", "--strict", stdin=dividing("c1", same)).stdout)
    assert report["cases"] == 3  # 11, 0 and 1
