"""`run_tool` passes the module through the caller's command or callable, and keeps the handles."""

import json
import os
import shlex
import time

import pytest
from helpers.commands import cli
from helpers.kernels import MM, accumulating_matmul
from helpers.running import integers
from helpers.suspending import MLIR_OPT, PIPELINES, WHOLE, after_passes, rings_of, suspended
from mlir import ir
from numpy.testing import assert_array_equal

import transform_interp as ti
from transform_interp.support import limits
from transform_interp.support.errors import InputError

slow = pytest.mark.slow
SOURCE = accumulating_matmul(m=16, n=32, k=64)
SCHEDULE = f"""{MM}k = tile(mm, [0, 0, 8])
b = stage(mm, operand=1, at=k, block=[0, 16])
multibuffer(b, 2)
run_tool("ours")
pipeline(k)
tile(mm, [4])
"""
COMMAND = shlex.join([str(MLIR_OPT), "--canonicalize", "--cse"])
ARRAYS = A, B, C = integers(16, 64), integers(64, 32), integers(16, 32)


def assert_scheduled(kernel):
    assert rings_of(kernel) == [("b", 2, 1)] and "memref<4x8xf32" in kernel.ir
    assert_array_equal(kernel(A, B, C.copy()), C + A @ B)


def failure(tool, schedule=SCHEDULE):
    with pytest.raises(ti.ScheduleError) as caught:
        ti.apply(SOURCE, schedule, tools={"ours": tool})
    assert "internal error" not in str(caught.value) and "crashed" not in str(caught.value)
    return str(caught.value)


@pytest.mark.parametrize(
    ("passes", "locations"),
    [
        ("freed", False),
        *(pytest.param(*case, marks=slow) for case in [("inside", False), ("strided", True)]),
    ],
)
def test_handles_and_directives_survive_a_callable(passes, locations):
    seen = []

    def tool(text):
        seen.append(text)
        return after_passes(text, PIPELINES[passes], locations)

    assert_scheduled(ti.compile(SOURCE, SCHEDULE, tools={"ours": tool}))
    assert len(seen) == 1 and "scf.for" in seen[0] and "memref" not in seen[0]


@pytest.mark.parametrize("flag", ["", pytest.param("--emit-bytecode", marks=slow)])
def test_a_command(flag):
    assert_scheduled(ti.compile(SOURCE, SCHEDULE, tools={"ours": f"{COMMAND} {flag}"}))


@slow
def test_what_the_tool_does_is_kept_and_it_may_return_a_module():
    def tool(text):
        module = ir.Module.parse(text, ir.Context())
        module.body.operations[0].attributes["npu.core"] = ir.UnitAttr.get(module.context)
        return module

    applied = ti.apply(SOURCE, SCHEDULE, tools={"ours": tool})
    assert "npu.core" in applied.ir and "transform_interp.handle" not in applied.ir


@slow
def test_a_space_may_be_an_attribute():
    schedule = SCHEDULE.replace("block=[0, 16]", 'space="#npu.sram"')
    applied = ti.apply(SOURCE, schedule, tools={"ours": f"{COMMAND} --allow-unregistered-dialect"})
    assert "xi8, #npu.sram>" in applied.ir and applied.rings[0]["ahead"] == 1


def test_errors_still_quote_the_kernel_after_a_tool():
    message = failure(
        lambda text: text, MM + 'run_tool("ours")\nstage(match("linalg.matmul"), operand=7)'
    )
    assert "<kernel>:2:8" in message and "%r = linalg.matmul" in message


@slow
def test_a_tool_sees_upstream_ops_after_a_pipeline_is_made():
    schedule = SCHEDULE.replace('run_tool("ours")\n', "") + 'bufferize()\nrun_tool("ours")'
    assert_scheduled(ti.compile(SOURCE, schedule, tools={"ours": COMMAND}))


def test_a_handle_that_the_tool_loses_is_an_error_where_it_is_used():
    schedule = MM + 'k = tile(mm, [0, 0, 8])\nrun_tool("ours")\nunroll(k, 2)'
    message = failure(lambda text: after_passes(text, f"{WHOLE},convert-scf-to-cf"), schedule)
    assert message.startswith(
        "<schedule>:4:1: unroll: a handle was lost in tool 'ours' at <schedule>:3"
    )


def raises(text):
    raise KeyError("no such pass")


@pytest.mark.parametrize(
    ("tool", "expected"),
    [
        (["sh", "-c", "echo bad flag >&2; exit 3"], "bad flag"),
        (["sh", "-c", "kill -SEGV $$"], "Segmentation fault"),
        ("no-such-program --cse", "cannot be started"),
        ("echo garbage", "gave invalid MLIR"),
        ("true", "gave an empty module"),
        (r"printf '\301\200\0'", "output of ours"),
        (raises, "raised KeyError"),
        (lambda text: None, "returned NoneType"),
        (lambda text: text.replace("@mm", "@other"), "the entry 'mm' is gone"),
    ],
)
def test_a_tool_that_fails_is_an_error_at_its_statement(tool, expected):
    message = failure(tool)
    assert message.startswith("<schedule>:5:1: run_tool: ") and expected in message


@slow
def test_a_command_that_hangs_is_stopped_with_its_children(monkeypatch, tmp_path):
    ti.apply(SOURCE)  # the worker starts within the usual limit
    monkeypatch.setenv(limits.TIMEOUT_VARIABLE, "2")
    began = time.monotonic()
    assert "took longer than 2 s" in failure(
        ["sh", "-c", f"(sleep 3; touch {tmp_path}/alive) & sleep 60"]
    )
    assert time.monotonic() - began < 30
    time.sleep(1.5)
    assert not (tmp_path / "alive").exists()


@slow
def test_a_command_that_never_stops_printing_is_stopped():
    began = time.monotonic()
    assert "printed more than the limit" in failure("yes")
    assert time.monotonic() - began < 20


def test_a_schedule_cannot_name_a_command(tmp_path):
    message = failure("cat", f'run_tool("touch {tmp_path}/made")')
    assert "the caller gave no tool" in message and not (tmp_path / "made").exists()


@pytest.mark.parametrize(
    "tools", [["cat"], {"ours": 3}, {"ours": ""}, {"ours": "cat 'a"}, {3: "cat"}]
)
def test_wrong_tools_are_refused(tools):
    with pytest.raises(InputError, match="tool"):
        ti.apply(SOURCE, SCHEDULE, tools=tools)


@slow
def test_a_tool_after_bufferize_is_needed_only_on_resuming():
    text = suspended(
        SOURCE,
        SCHEDULE.replace('run_tool("ours")', 'bufferize()\nrun_tool("ours")').replace(
            "tile(mm, [4])", ""
        ),
    )
    assert ti.apply(text, resume=True, tools={"ours": "cat"}).rings[0]["ahead"] == 1
    with pytest.raises(ti.ScheduleError, match="<schedule>:6:1: run_tool: the caller gave no tool"):
        ti.apply(text, resume=True)


@slow
@pytest.mark.parametrize(
    "command", ["apply", "run", "check", "explain --no-timing", "export -o out", "tune --trials 2"]
)
def test_every_command_that_compiles_takes_tools(command, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "k.mlir").write_text(SOURCE)
    (tmp_path / "my.sched").write_text("param d = 2 in 2..3\n" + SCHEDULE.replace("b, 2", "b, d"))
    name, *options = command.split()
    result = cli(name, "k.mlir", "my.sched", *options, "--tool", "ours=tee seen.mlir", "--json")
    assert json.loads(result.stdout) and "scf.for" in (tmp_path / "seen.mlir").read_text()


@slow
def test_the_disk_cache_tells_tools_apart(tmp_path):
    script = tmp_path / "tool.sh"

    def result(tool):
        jit = ti.jit(
            SOURCE, 'run_tool("ours")', tools={"ours": tool}, disk_cache=tmp_path / "cache"
        )
        return jit(A, B, C.copy())

    script.write_text(f"echo >> {tmp_path}/runs; cat")
    for _ in range(2):
        assert_array_equal(result(["sh", script]), C + A @ B)
    assert (tmp_path / "runs").read_text() == "\n"
    script.write_text("sed 's/return %0/return %arg2/'")
    os.utime(script, (1, 1))
    assert_array_equal(result(["sh", script]), C)
    assert_array_equal(result(lambda text: text), C + A @ B)
    assert_array_equal(result(lambda text: text.replace("return %0", "return %arg2")), C)


@slow
def test_tuning_with_a_callable_and_a_study_for_each_command(tmp_path):
    schedule = "param d = 2 in 2..3\n" + SCHEDULE.replace("b, 2", "b, d")

    def trials_run(tool):
        seen = []
        tuning = ti.tune(
            SOURCE, schedule, tools={"ours": tool}, study=tmp_path / "s.db", on_trial=seen.append
        )
        assert tuning.best is not None
        return len(seen)

    assert [trials_run(tool) for tool in ("cat", "cat", "cat -", lambda text: text)] == [2, 0, 2, 2]
