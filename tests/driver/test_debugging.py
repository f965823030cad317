"""An internal error keeps its traceback, and the switches show what the compiler did."""

import os
import subprocess
import sys
import traceback

import pytest
from helpers.commands import cli
from helpers.kernels import MATMUL, MM
from helpers.paths import ROOT
from helpers.planting import plant

import transform_interp as ti
from transform_interp.support import debugging

KERNEL = str(ROOT / "kernels/matmul.mlir")
PIPELINED = MM + "k = tile(mm, [0, 0, 8])\nmultibuffer(stage(mm, 1), 2)\npipeline(k)\n"


@pytest.mark.parametrize(
    ("fault", "function"),
    [("a bug", "_bug"), ("a bug in the lowering", "_bug"), ("abort", "_abort")],
)
def test_the_workers_traceback_is_the_cause_of_the_error(fault, function, monkeypatch):
    plant(monkeypatch, fault)
    with pytest.raises(ti.Error) as caught:
        ti.compile(MATMUL, "canonicalize()")
    assert function in "".join(traceback.format_exception(caught.value.__cause__))
    assert function not in str(caught.value)


def test_a_refusal_has_no_traceback():
    with pytest.raises(ti.ScheduleError) as caught:
        ti.compile(MATMUL, 'match("linalg.dot")')
    assert caught.value.__cause__ is None


def test_the_command_shows_it_only_when_asked(monkeypatch):
    plant(monkeypatch, "a bug")
    said = cli("apply", KERNEL, "-", stdin="canonicalize()", status=1).stderr
    assert "--traceback" in said and "in _bug" not in said
    said = cli("--traceback", "apply", KERNEL, "-", stdin="canonicalize()", status=1).stderr
    assert "in _bug" in said and "<stdin>:1:1: canonicalize: internal error" in said


@pytest.mark.slow
def test_a_debugger_stops_where_an_error_is_raised_in_process(tmp_path):
    (tmp_path / "s.sched").write_text("canonicalize()")
    (tmp_path / "run.py").write_text(f"""import sys
from transform_interp.schedule.statements import canonicalize
from transform_interp.cli.main import main
def planted(*_):
    secret = 41
    raise KeyError
canonicalize.clean_up = planted
sys.argv[1:] = ["--in-process", "apply", {KERNEL!r}, "s.sched"]
main()""")
    command = [sys.executable, "-m", "pdb", "-c", "continue", "run.py"]
    environment = {**os.environ, "PYTHONPATH": os.pathsep.join(sys.path)}
    options = {"cwd": tmp_path, "env": environment, "capture_output": True, "text": True}
    assert "(Pdb) 42" in subprocess.run(command, input="p secret + 1\n", **options).stdout


@pytest.mark.parametrize(
    ("target", "schedule", "last"),
    [
        ("cpu", PIPELINED, "llvm.func"),
        ("cuda:sm_80", MM + "map_blocks(tile(mm, [8, 8]))", "nvvm.kernel"),
        ("vulkan", MM + "map_blocks(tile(mm, [8, 8]))", "spirv.func"),
    ],
    ids=["cpu", "cuda", "vulkan"],
)
def test_the_ir_is_dumped_after_each_step_and_the_code_is_the_same(
    target, schedule, last, tmp_path
):
    form = "spirv" if target == "vulkan" else "llvm"
    command = "apply", KERNEL, "-", "--target", target, "--emit", form
    plain = cli(*command, stdin=schedule).stdout
    assert cli("--dump-ir", str(tmp_path), *command, stdin=schedule).stdout == plain
    files = sorted((tmp_path / "matmul-scheduled-0").iterdir())
    texts = {path.stem[5:]: path.read_text() for path in files}
    assert list(texts)[:3] == ["parsing", "match-line-1", "tile-line-2"]
    assert "scf.for" not in texts["match-line-1"] and "scf.for" in texts["tile-line-2"]
    assert "tensor<" not in texts["bufferize"] and last in files[-1].read_text()


def test_the_verifier_names_the_statement_that_broke_the_ir(monkeypatch, tmp_path):
    plant(monkeypatch, "invalid IR")
    monkeypatch.setenv(debugging.DUMP_VARIABLE, str(tmp_path))
    with pytest.raises(ti.ScheduleError, match="the IR is invalid after tile, line 2") as caught:
        ti.compile(MATMUL, MM + "tile(mm, [7])\ntile(mm, [0, 8])")
    assert str(max(tmp_path.glob("*/*"))) in str(caught.value)


def test_a_folder_that_cannot_be_written_is_an_error(tmp_path):
    (tmp_path / "file").touch()
    said = cli("--dump-ir", str(tmp_path / "file"), "apply", KERNEL, status=2).stderr
    assert "cannot dump the IR there" in said
