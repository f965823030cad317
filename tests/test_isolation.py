import os
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from support import MATMUL, MM

import transform_interp as ti
from transform_interp import sources
from transform_interp.isolation import pool
from transform_interp.request import Build
from transform_interp.targets.cpu.host import host

ONE = "func.func @f() -> i32 { %v = arith.constant 1 : i32\n return %v : i32 }"


def with_fault(fault, **options):
    kernel, schedule = (
        sources.load(MATMUL, "kernel", 9999),
        sources.load(f"{MM}  canonicalize()", "schedule", 9999),
    )
    with pytest.raises(ti.ScheduleError) as caught:
        pool.run(
            "faults:build_with_fault",
            fault,
            Build(kernel, schedule, {}, None, host(), "mlir"),
            **options,
        )
    assert (caught.value.line, caught.value.column) == (2, 3)
    assert ti.compile(ONE)() == 1
    return str(caught.value)


def test_an_abort_inside_mlir_names_the_statement():
    with ThreadPoolExecutor(1) as thread:
        message = thread.submit(with_fault, "abort").result()
    assert "canonicalize crashed in native code (Aborted" in message and "Assertion" in message


def test_a_hang_names_the_statement():
    assert "canonicalize took longer than 3 s" in with_fault("hang", seconds=3)


def test_the_time_limit_comes_from_the_environment(monkeypatch):
    monkeypatch.setenv("TRANSFORM_INTERP_TIMEOUT", "0.001")
    with pytest.raises(ti.Error, match="took longer"):
        ti.compile(MATMUL)
    monkeypatch.setenv("TRANSFORM_INTERP_TIMEOUT", "soon")
    with pytest.raises(ti.Error, match="positive number"):
        ti.compile(MATMUL)


def test_a_worker_that_was_killed_while_idle_is_replaced():
    pid = pool.run("os:getpid")
    os.kill(pid, signal.SIGKILL)
    os.waitid(os.P_PID, pid, os.WEXITED | os.WNOWAIT)
    assert ti.compile(ONE)() == 1


def test_threads_compile_at_once():
    with ThreadPoolExecutor(3) as threads:
        kernels = threads.map(lambda n: ti.compile(ONE.replace("1 :", f"{n} :")), range(6))
        assert [kernel() for kernel in kernels] == list(range(6))


def test_a_script_without_a_main_guard_that_forks(tmp_path):
    (tmp_path / "script.py").write_text(f"""import os, sys, transform_interp as ti
print("started", flush=True)
kernel = ti.compile({ONE!r})
if (child := os.fork()) == 0:
    sys.exit(kernel() + ti.compile({ONE!r})())
print(os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]), ti.compile({ONE!r})(), "mlir" in sys.modules)
""")
    done = subprocess.run(
        [sys.executable, "script.py"], cwd=tmp_path, capture_output=True, text=True
    )
    assert (done.stdout, done.stderr) == ("started\n2 1 False\n", "")


def test_a_worker_ends_with_its_caller():
    script = "import os; from transform_interp.isolation import pool; print(pool.run('os:getpid'), flush=True); os._exit(0)"
    pid = int(
        subprocess.run([sys.executable, "-c", script], capture_output=True, check=True).stdout
    )

    def running():
        state = subprocess.run(
            ["ps", "-o", "stat=", "-p", str(pid)], capture_output=True, text=True
        )
        return state.stdout.strip()[:1] not in ("", "Z")

    deadline = time.monotonic() + 20
    while running() and time.monotonic() < deadline:
        time.sleep(0.05)
    assert not running()
