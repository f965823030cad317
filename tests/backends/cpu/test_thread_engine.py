"""What each engine emits, and how it behaves at run time."""

import ctypes
import os
import re
import shutil
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest
from helpers.commands import cli
from helpers.dma_model import NAMED, DmaModel
from helpers.kernels import MATMUL, MM, accumulating_matmul
from helpers.paths import ROOT
from helpers.planting import plant
from helpers.running import assert_same, checked, checked_matmul, integers, refusal
from helpers.streams import RING, SUM, fold, load, stream, stream_calls

import transform_interp as ti

PLAIN = stream(load() + fold())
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


@pytest.mark.parametrize("engine", ["thread", "prefetch", "dma"])
@pytest.mark.parametrize("depth", [1, 2, 4])
def test_every_engine_keeps_the_result(engine, depth):
    kernel = checked(
        PLAIN,
        f'{RING}pipeline(k, engine="{engine}")',
        *stream_calls(counts=(0, 1, 3, 700)),
        depth=depth,
    )
    sign = {"thread": "hand_over", "prefetch": "memref.prefetch", "dma": "memref.dma_start"}[engine]
    assert (sign in kernel.ir) == (depth > 1) and "transform_interp." not in kernel.ir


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


def prefetched(kernel, *arguments):
    """For each element of B, how many FMAs ran before it was first prefetched, or -1."""
    lines = []
    for n, line in enumerate(kernel.ir.splitlines()):
        if found := re.search(r"memref.prefetch (%\w+)\[(.*)\], .* : (memref.*)", line):
            line = f"""%v{n} = memref.load {found[1]}[{found[2]}] : {found[3]}
            %i{n} = arith.fptosi %v{n} : f32 to i64
            %at{n} = arith.index_cast %i{n} : i64 to index
            %c{n}x = memref.load %clock[] : memref<i32>
            %old{n} = memref.load %when[%at{n}] : memref<?xi32>
            %new{n} = arith.minui %old{n}, %c{n}x : i32
            memref.store %new{n}, %when[%at{n}] : memref<?xi32>"""
        elif "vector.fma" in line:
            line += f"""\n%t{n} = memref.load %clock[] : memref<i32>
            %one{n} = arith.constant 1 : i32
            %u{n} = arith.addi %t{n}, %one{n} : i32
            memref.store %u{n}, %clock[] : memref<i32>"""
        lines.append(
            re.sub(
                r"(func.func.*?)\) ->", r"\1, %clock: memref<i32>, %when: memref<?xi32>) ->", line
            )
        )
    clock, when = np.array(0, np.int32), np.full(arguments[1].size, -1, np.int32)
    ti.compile("\n".join(lines))(*arguments, clock, when)
    return when.reshape(arguments[1].shape), int(clock)


def test_prefetches_cover_the_next_tile_and_are_spread_through_the_compute():
    schedule = """k = tile(mm, [0, 0, 32])
    multibuffer(stage(mm, operand=1, at=k), 2)
    pipeline(k, engine="prefetch")
    tile(mm, [1, 16, 1])
    vectorize(mm)"""
    b = np.arange(96 * 64, dtype=np.float32).reshape(96, 64)
    when, total = prefetched(checked_matmul(schedule), integers(4, 96), b)
    when = when.view(np.uint32).reshape(96, -1, 16).min(2).view(np.int32)  # by cache line
    assert (when[:32] < 0).all() and (when[32:] >= 0).all()
    for tile, times in enumerate([when[32:64], when[64:]]):
        assert tile * total / 3 <= times.min() and times.max() < (tile + 1) * total / 3
        assert len(np.unique(times)) >= 16


def test_nothing_to_prefetch():
    source = stream(
        f"%v = arith.index_cast %k : index to i32\nlinalg.fill ins(%v : i32) outs(%buf : {SUM})\n{fold()}"
    )
    assert "nothing can be prefetched" in str(
        refusal(source, RING + 'pipeline(k, engine="prefetch")')
    )


IN_AND_OUT = f"""{MM}i = tile(mm, [4])
a = stage(mm, operand=0, at=i, space=1)
c = stage(mm, operand=2, at=i, space=1, %s)
multibuffer(a, 2)
multibuffer(c, 3)
pipeline(i, %s)"""


@pytest.mark.parametrize("storage", ["block=[0, 0]", "block=[2, 4]", "order=[1, 0]"])
@pytest.mark.parametrize("form", ["calls", "ops"])
def test_dma_against_a_model_that_completes_late(form, storage, monkeypatch):
    source, model = accumulating_matmul("memref"), DmaModel()
    plain = ti.compile(source)
    if form == "ops":
        plant(monkeypatch, "DMA ops as calls")
    kernel = model.kernel(
        source, IN_AND_OUT % (storage, NAMED if form == "calls" else 'engine="dma"')
    )
    for m in (0, 1, 4, 9, 23):
        assert_same(kernel, plain, integers(m, 5), integers(5, 7), integers(m, 7))
        model.assert_idle()
    assert model.log


def test_dma_tags_and_spaces():
    model = DmaModel()
    kernel = model.kernel(accumulating_matmul("memref"), IN_AND_OUT % ("block=[0, 0]", NAMED))
    kernel(integers(12, 5), integers(5, 7), integers(12, 7))
    fetch, store = (lambda tag: [("start", tag, 1, 0)] * 2), (lambda tag: [("start", tag, 0, 1)])
    assert model.log == [
        *fetch(0), *fetch(1), ("wait", 0), *store(2),
        *fetch(0), ("wait", 1), *store(3),
        ("wait", 2), ("wait", 0), *store(4),
        ("wait", 3), ("wait", 4),
    ]  # fmt: skip
    ops_form = ti.compile(
        accumulating_matmul("memref"), IN_AND_OUT % ("block=[0, 0]", 'engine="dma"')
    )
    assert re.search(r"dma_wait .* memref<2xi32, 1>", ops_form.ir)


def test_the_model_notices_a_missing_wait(monkeypatch):
    plain, model = ti.compile(PLAIN), DmaModel()
    plant(monkeypatch, "no wait for a fetch")
    with pytest.raises(AssertionError):
        assert_same(model.kernel(PLAIN, f"{RING}pipeline(k, {NAMED})"), plain, *stream_calls()[-1])


def test_dma_functions_in_the_kernel_file():
    functions = """
    func.func private @start(%tag: index, %to: index, %from: index, %bytes: index,
                             %rows: index, %a: index, %b: index, %c: index, %d: index) {
      func.call @move(%to, %from, %bytes) : (index, index, index) -> ()
      return
    }
    func.func private @move(%to: index, %from: index, %bytes: index) {
      func.call @memmove(%to, %from, %bytes) : (index, index, index) -> ()
      return
    }
    func.func private @memmove(index, index, index)
    func.func private @wait(%tag: index) { return }"""
    schedule = RING + 'pipeline(k, engine="dma", start="start", wait="%s")'
    assert "linalg.copy" not in checked(PLAIN + functions, schedule % "wait", *stream_calls()).ir
    assert "'move' must be a function of (%tag: index)" in str(
        refusal(PLAIN + functions, schedule % "move")
    )
    with pytest.raises(ti.KernelError, match="DMA function 'absent', which is not defined"):
        ti.compile(PLAIN + functions, schedule % "absent")


@pytest.mark.skipif(not shutil.which("cc"), reason="needs a C compiler")
def test_the_dma_driver_in_the_docs(tmp_path):
    (tmp_path / "dma.c").write_text(
        re.search(r"```c\n(.*?)```", (ROOT / "docs/pipelines.md").read_text(), re.DOTALL)[1]
    )
    subprocess.run(["cc", "-shared", "-fPIC", "dma.c", "-o", "dma.so"], cwd=tmp_path, check=True)
    ctypes.CDLL(str(tmp_path / "dma.so"), ctypes.RTLD_GLOBAL)
    options = 'engine="dma", start="dma_start", wait="dma_wait"'
    checked_matmul(IN_AND_OUT % ("block=[0, 0]", options), accumulating_matmul())


@pytest.mark.parametrize(
    "tail, message",
    [
        ('pipeline(k, engine="dma", start="go")', "given together"),
        ('pipeline(k, engine="dma", start="a b", wait="c")', "not a function's name"),
        ('vectorize(match("linalg.copy"))\npipeline(k, engine="dma")', "can only copy"),
        ('pipeline(k, engine="dma")\nvectorize(match("linalg.copy"))', "can only copy"),
    ],
)
def test_dma_refusals(tail, message):
    error = refusal(PLAIN, RING + tail)
    assert message in str(error) and "pipeline(" in error.place.text


def test_a_temporary_is_not_freed_under_a_transfer():
    source, model = ROOT.joinpath("kernels/matmul_int8.mlir").read_text(), DmaModel()
    schedule = f"""{MM}k = tile(mm, [0, 0, 4])
    fuse(producer(mm, 1), into=k)
    multibuffer(stage(mm, operand=0, at=k) + stage(mm, operand=1, at=k), 3)
    pipeline(k, {NAMED})"""
    arguments = integers(3, 21), integers(21, 40, dtype=np.int8), integers(40)
    assert_same(model.kernel(source, schedule), ti.compile(source), *arguments)
    assert [entry[0] for entry in model.log].count("start") == 6  # for A alone
