"""The thread engine: what it emits, and how its threads behave."""

import os
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest
from helpers.commands import cli
from helpers.kernels import MATMUL
from helpers.paths import ROOT
from helpers.running import assert_same, checked_matmul, integers, refusal
from helpers.streams import PLAIN, RING, stream_calls

import transform_interp as ti

THREADED = RING + 'pipeline(k, engine="thread")'
two_cores = pytest.mark.skipif(len(os.sched_getaffinity(0)) < 2, reason="needs two cores")


def copy_threads():
    tasks = Path("/proc/self/task").iterdir()
    return [task for task in tasks if (task / "comm").read_text() == "ti-help\n"]


def copy_seconds():
    return sum(int((task / "schedstat").read_text().split()[0]) for task in copy_threads()) / 1e9


@pytest.fixture(scope="module")
def streamed():
    return ti.compile(MATMUL, ROOT / "schedules/matmul_stream.sched")


@two_cores
def test_the_thread_does_the_copies_and_then_sleeps(streamed):
    a, b = integers(6, 2048), integers(2048, 2048)
    before, deadline = copy_seconds(), time.monotonic() + 30
    while copy_seconds() - before < 0.02:  # on a busy machine, the caller does most of them
        assert time.monotonic() < deadline
        np.testing.assert_array_equal(streamed(a, b), a @ b)
    time.sleep(0.2)
    idle = copy_seconds()
    time.sleep(0.2)
    assert copy_seconds() - idle < 0.002


def test_threads_are_reused_between_calls_and_kernels(streamed):
    a, b = integers(3, 300), integers(300, 600)
    streamed(a, b)
    count, other = len(copy_threads()), ti.compile(PLAIN, THREADED)
    for _ in range(50):
        streamed(a, b), other(*stream_calls()[-1])
    assert len(copy_threads()) == count


def test_concurrent_calls(streamed):
    pairs = [(integers(n + 1, 400), integers(400, 700) + n) for n in range(6)]
    with ThreadPoolExecutor(6) as threads:
        for result, (a, b) in zip(
            threads.map(lambda pair: streamed(*pair), pairs * 20), pairs * 20
        ):
            np.testing.assert_array_equal(result, a @ b)


def test_nested_threaded_pipelines():
    schedule = """j = tile(mm, [0, 8])
    outer = stage(mm, operand=1, at=j)
    copy = match("linalg.copy")
    rows = tile(copy, [2])
    multibuffer(stage(copy, operand=0, at=rows), 2)
    pipeline(rows, engine="thread")
    k = tile(mm, [0, 0, 2])
    multibuffer(stage(mm, operand=1, at=k), 3)
    pipeline(k, engine="thread")
    multibuffer(outer, 2)
    pipeline(j, engine="thread")"""
    assert (
        checked_matmul(schedule, sizes=[(5, 70, 31), (1, 1, 1)]).ir.count(
            "call @transform_interp_thread_open"
        )
        == 4
    )


SCRIPT = f"""
import os, threading, numpy as np, transform_interp as ti
kernel = ti.compile({str(ROOT / "kernels/matmul.mlir")!r}, 'import "matmul_stream.sched"')
a, b = np.ones((3, 900), np.float32), np.ones((900, 900), np.float32)
def call(): assert (kernel(a, b) == 900).all()
def forever():
    while True: call()
call()
threading.Thread(target=forever, daemon=True).start()
for _ in range(10):
    if not (child := os.fork()):
        call(), call()
        os._exit(7)
    assert os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]) == 7
os.sched_setaffinity(0, {{min(os.sched_getaffinity(0))}})
call()
print("done")
"""


@pytest.mark.slow
def test_forks_one_core_and_exit_during_a_call():
    ended = subprocess.run(
        [sys.executable, "-c", SCRIPT], capture_output=True, text=True, timeout=100
    )
    assert (ended.returncode, ended.stdout) == (0, "done\n"), ended.stderr


def test_threaded_ir_compiles_again(streamed):
    assert_same(ti.compile(streamed.ir), streamed, integers(7, 300), integers(300, 600))


def test_streaming_stores_bypass_the_caches():
    files = str(ROOT / "kernels/matmul.mlir"), str(ROOT / "schedules/matmul_stream.sched")
    for streaming in (True, False):
        listing = cli("apply", *files, "--set", f"streaming={streaming}", "--emit", "llvm").stdout
        assert ("!nontemporal" in listing) == streaming


def test_copies_in_flight_cannot_be_restaged():
    schedule = f'{THREADED}\nstage(match("linalg.copy", within=k), operand=0, at=k)'
    assert "before pipeline" in str(refusal(PLAIN, schedule))
