"""Workers: a crash or a hang stays in them, and they end with their caller."""

import os
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from helpers.kernels import MATMUL, MM

import transform_interp as ti
from transform_interp.program.host import host
from transform_interp.program.request import Build
from transform_interp.support import sources
from transform_interp.support.isolation import pool

ONE = "func.func @f() -> i32 { %v = arith.constant 1 : i32\n return %v : i32 }"


def with_fault(fault, **options):
    kernel, schedule = (
        sources.load(MATMUL, "kernel", 9999),
        sources.load(f"{MM}  canonicalize()", "schedule", 9999),
    )
    with pytest.raises(ti.ScheduleError) as caught:
        pool.run(
            "helpers.faults:build_with_fault",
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


@pytest.mark.slow
def test_threads_compile_at_once():
    with ThreadPoolExecutor(3) as threads:
        kernels = threads.map(lambda n: ti.compile(ONE.replace("1 :", f"{n} :")), range(6))
        assert [kernel() for kernel in kernels] == list(range(6))


@pytest.mark.slow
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


def ends_soon(pid):
    def running():
        state = subprocess.run(["ps", "-o", "stat=", "-p", str(pid)], capture_output=True)
        return state.stdout.strip()[:1] not in (b"", b"Z")

    deadline = time.monotonic() + 20
    while running() and time.monotonic() < deadline:
        time.sleep(0.05)
    return not running()


@pytest.mark.slow
def test_an_idle_worker_ends_with_its_caller():
    script = "import os; from transform_interp.support.isolation import pool; print(pool.run('os:getpid'), flush=True); os._exit(0)"
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, check=True)
    assert ends_soon(int(done.stdout))


JOB = """import ctypes, os
from transform_interp.support.isolation import channel, forks

def stall(library):
    worker = os.getpid()
    def in_native_code():
        channel.show(f"{worker} {os.getpid()}")
        getattr(ctypes, library)(None).sleep(60)  # a PyDLL holds the GIL
    in_native_code() if library == "PyDLL" else forks.run_forked(in_native_code)
"""
CALLER = """import ctypes, os, sys
from transform_interp.support.isolation import pool

def show(pids):
    if {fork} == 0:
        sys.stdin.read()
        os._exit(0)
    print(pids, flush=True)

pool.run("job:stall", "{library}", show=show)
"""


@pytest.mark.parametrize(
    "ending, library, fork",
    [
        (signal.SIGTERM, "PyDLL", None),
        (signal.SIGKILL, "PyDLL", "os.fork()"),
        (signal.SIGKILL, "CDLL", None),
        (signal.SIGTERM, "CDLL", "ctypes.PyDLL(None).fork()"),
    ],
)
@pytest.mark.slow
def test_a_busy_worker_and_its_fork_end_with_the_caller(tmp_path, ending, library, fork):
    (tmp_path / "job.py").write_text(JOB)
    (tmp_path / "caller.py").write_text(CALLER.format(library=library, fork=fork))
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, tmp_path / "caller.py"], **pipes) as caller:
        worker, its_fork = map(int, caller.stdout.readline().split())
        caller.send_signal(ending)
        assert caller.wait() == -ending
        assert ends_soon(worker) and ends_soon(its_fork)


@pytest.mark.slow
def test_an_objective_command_ends_with_the_caller(tmp_path):
    os.mkfifo(pipe := tmp_path / "pid")
    command = ["sh", "-c", f"sleep 0.2; echo $$ > {pipe}; exec sleep 60"]
    script = f"import transform_interp as ti; ti.tune({ONE!r}, 'param n = 1 in 1..2', objective={command!r})"
    with subprocess.Popen([sys.executable, "-c", script], cwd=tmp_path) as caller:
        objective = int(pipe.read_text())
        caller.kill()
    assert ends_soon(objective)


def test_a_worker_outlives_the_thread_that_started_it_and_a_fork_of_its_caller():
    script = """import os, threading
from transform_interp.support.isolation import pool
pids = []
thread = threading.Thread(target=lambda: pids.append(pool.run("os:getpid")))
thread.start()
thread.join()
if os.fork() == 0:
    os._exit(0)
os.wait()
pool.run("time:sleep", 0.3)
assert pids == [pool.run("os:getpid")]"""
    subprocess.run([sys.executable, "-c", script], check=True)
