"""The `run`, `apply` and `examples` commands, from the checkout and from a wheel."""

import json
import subprocess
import sys
import zipfile
from dataclasses import replace

import numpy as np
import pytest
from helpers.commands import cli
from helpers.kernel_text import generic
from helpers.kernels import MATMUL
from helpers.paths import ROOT
from helpers.random_schedules import MAC
from helpers.running import integers
from helpers.streams import PIPE, fold, load, stream

from transform_interp import api

FILES = str(ROOT / "kernels/matmul.mlir"), str(ROOT / "schedules/matmul.sched")
SMALL = "--shape", "20x30", "--shape", "30x70"


@pytest.fixture(autouse=True)
def in_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def report(*arguments, **options):
    return json.loads(cli("run", *arguments, "--json", **options).stdout)


def test_run_reports_the_result_the_speed_and_the_rings():
    text = cli("run", *FILES, "--set", "depth=3").stdout
    for expected in (
        "matches the unscheduled kernel",
        "GFLOP/s",
        "512x512",
        "default sizes",
        "depth 3,",
        " bytes",
    ):
        assert expected in text


def test_run_as_json(tmp_path):
    (tmp_path / "s.sched").write_text(
        'mm = match("linalg.matmul")\nj = tile(mm, [0, 16])\nb = stage(mm, operand=1, at=j)\n'
        "multibuffer(b, 3)\npipeline(j, distance=1)\nprint(b)"
    )
    found = report(FILES[0], "s.sched", *SMALL)
    assert found["matches"] and found["gflops"] == pytest.approx(
        2 * 20 * 30 * 70 / found["seconds"] / 1e9
    )
    assert found["rings"] == [
        {
            "name": "b",
            "line": 4,
            "depth": 3,
            "ahead": 1,
            "behind": 0,
            "engine": "inline",
            "bytes": 3 * 30 * 16 * 4,
            "without_tma": None,
        }
    ]


def test_a_wrong_result_is_status_1(monkeypatch):
    build = api.build

    def with_another_reference(request, **options):
        other = replace(request.kernel, text=request.kernel.text.replace("0.0 : f32", "0.01 : f32"))
        return build(request if request.schedule else replace(request, kernel=other), **options)

    monkeypatch.setattr(api, "build", with_another_reference)
    assert "DIFFERS" in cli("run", *FILES, *SMALL, status=1).stdout
    cli("run", *FILES, *SMALL, "--atol", "0.02")


def test_inputs_from_files_and_outputs_to_one():
    np.save("a.npy", integers(5, 7))
    assert report(FILES[0], "--arg", "0=a.npy")["shapes"] == [[5, 7], [7, 512]]
    cli("run", *FILES, "--arg", "0=a.npy", "--arg", "1=2", "--shape", "7x3", "--output", "c.npz")
    np.testing.assert_array_equal(np.load("c.npz")["result0"], integers(5, 7) @ np.full((7, 3), 2))


def test_default_sizes_respect_a_window():
    source = generic(["i + j", "j", "i"], "pr", ["?xf32", "3xf32", "?xf32"], MAC)
    assert report("-", stdin=source)["shapes"] == [[514], [3], [512]]


def test_arguments_that_determine_indices_must_be_given_and_their_faults_are_reported(tmp_path):
    body = f"%at = memref.load %picks[%k] : memref<?xindex>\n{load(index='at')}{fold()}"
    (tmp_path / "k.mlir").write_text(stream(body, extra=", %picks: memref<?xindex>"))
    assert "--arg 2=FILE.npy, or =VALUE" in cli("run", "k.mlir", status=2).stderr
    assert report("k.mlir", "-", "--arg", "2=1", stdin=PIPE)["matches"]
    assert "out of bounds" in cli("run", "k.mlir", "--arg", f"2={2**50}", status=1).stderr


def test_a_kernel_that_never_ends_is_stopped():
    source = "func.func @f() { cf.br ^again\n^again:\n cf.br ^again }"
    assert "--timeout" in cli("run", "-", "--timeout", "1", stdin=source, status=1).stderr


@pytest.mark.parametrize(
    "emit, expected",
    [("mlir", "vector.fma"), ("llvm", "define void @"), ("asm", "<transform_interp_entry>:")],
)
@pytest.mark.slow
def test_apply(tmp_path, emit, expected):
    text = cli("apply", *FILES, "--emit", emit).stdout
    assert expected in text
    assert cli("apply", "-", FILES[1], "--emit", emit, "-o", "out", stdin=MATMUL).stdout == ""
    assert (tmp_path / "out").read_text() == text


def test_a_refusal_is_status_1_and_keeps_the_old_output(tmp_path):
    (tmp_path / "out").write_text("old")
    result = cli("apply", FILES[0], "-", "-o", "out", "--json", stdin="\n[bold]tile()", status=1)
    assert result.stderr.startswith("<stdin>:2:") and "[bold]tile()" in result.stderr
    assert json.loads(result.stdout)["line"] == 2
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]


@pytest.mark.parametrize(
    "arguments, message",
    [
        (["absent.mlir"], "no such kernel file"),
        (["kernels/matmul.mlir"], "transform-interp examples"),
        (FILES[::-1], "kernel comes first"),
        (["-", "-"], "only one"),
        ([*FILES, "--set", "depth"], "NAME=VALUE"),
        ([*FILES, "--set", "dept=2"], "did you mean 'depth'"),
        ([FILES[0], "--shape", "4x4"], "one for each"),
        ([FILES[0], "--shape", "4x4", "--shape", "5x4"], "sizes disagree"),
        ([FILES[0], "--shape", "4", "--shape", "4x4"], "does not fit"),
        ([FILES[0], "--shape", "-4x4", "--shape", "4x4"], "joined by x"),
        ([FILES[0], "--shape", "9999999x9999999", "--shape", "4x4"], "memory"),
        ([FILES[0], "--arg", "2=1"], "has 2 arguments"),
        ([FILES[0], "--arg", f"0={FILES[1]}"], "readable .npy"),
        ([FILES[0], "--output", "absent/c.npz"], "folder does not exist"),
        ([FILES[0], "--output", FILES[0]], "replace an input"),
        ([FILES[0], "--target", "gpu"], "no target"),
    ],
)
def test_wrong_usage_is_status_2(arguments, message):
    assert message in cli("run", *arguments, status=2).stderr


def test_examples_never_replace_a_changed_file(tmp_path):
    cli("examples")
    (tmp_path / "schedules/matmul.sched").write_text("mine")
    assert "kept your schedules/matmul.sched" in cli("examples").stdout
    assert (tmp_path / "schedules/matmul.sched").read_text() == "mine"
    assert (tmp_path / "kernels/matmul.mlir").read_text() == MATMUL


@pytest.mark.slow
def test_a_wheel_runs_away_from_the_checkout(tmp_path):
    build = [sys.executable, "-m", "build", "--wheel", "--no-isolation", "--outdir", ".", str(ROOT)]
    subprocess.run(build, check=True, capture_output=True)
    zipfile.ZipFile(next(tmp_path.glob("*.whl"))).extractall("site")

    def installed(*arguments):
        start = "import sys; sys.path.insert(0, 'site'); import transform_interp as ti; "
        start += "assert 'site/' in ti.__file__; import transform_interp.__main__"
        return subprocess.run(
            [sys.executable, "-c", start, *arguments], check=True, capture_output=True
        ).stdout

    installed("examples", "mine")
    assert b"matches" in installed(
        "run", "mine/kernels/matmul.mlir", "mine/schedules/matmul.sched", *SMALL
    )
