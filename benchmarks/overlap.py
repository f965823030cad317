"""What overlapping copies with compute gains on two cores, and costs without a spare core.

Exits with 1 if a target is missed.
"""

import argparse
import os
import statistics
import subprocess
import sys
from contextlib import contextmanager
from functools import partial

import numpy as np
from threadpoolctl import threadpool_limits
from timing import ROOT, interleave, speedup

import transform_interp as ti

M, K, N = 24, 8192, 4096
SEGMENTS, STEPS, OTHER_STEPS = 4000, 56, (12, 48, 192)
CORES = sorted(os.sched_getaffinity(0))[:2]
rng = np.random.default_rng(0)


def compiled(kernel, schedule, **params):
    files = ROOT / f"kernels/{kernel}.mlir", ROOT / f"schedules/{schedule}.sched"
    return ti.compile(*files, params=params)


def report(title, times, base):
    print(f"\n{title:<52}{'ms':>7}{'speed':>7}  quartiles")
    medians = {}
    for name, own in times.items():
        low, medians[name], high = speedup(own, times[base])
        milliseconds = statistics.median(own) * 1e3
        print(f"  {name:<50}{milliseconds:7.1f}{medians[name]:7.2f}  {low:.2f} to {high:.2f}")
    return medians


def verdict(what, value, least):
    print(f"{what}: {value:.2f}, target {least:.2f}: {'met' if value >= least else 'MISSED'}")
    return value >= least


def fastest(calls):
    times = interleave(calls, 7)
    return min(calls, key=lambda name: statistics.median(times[name]))


def halide_calls(a, b, c):
    try:
        from halide_matmul import streaming_matmul
    except ImportError:
        print("Halide is left out: it comes with the `bench` extra")
        return {}
    found = {}
    for name, depths in [("one buffer", [1]), ("async + ring_buffer", [2, 3, 4])]:
        options = [(kc, nc, d) for kc in (128, 256) for nc in (256, 512) for d in depths]
        calls = {o: partial(streaming_matmul(M, N, K, *o), a, b, c) for o in options}
        found[f"Halide, {name}, best of {len(options)}"] = calls[fastest(calls)]
    return found


def streaming_matmul(rounds):
    a, b = rng.random((M, K), np.float32), rng.random((K, N), np.float32)
    c, make = np.empty((M, N), np.float32), partial(compiled, "matmul", "matmul_stream")
    single = make(depth=1)
    kernels = {
        "depth 1": single,
        "depth 3, thread, streaming (the defaults)": make(),
        "depth 3, thread": make(streaming=False),
        "depth 2, thread": make(depth=2),
        "depth 2, prefetch": make(depth=2, engine="prefetch"),
        "depth 2, inline": make(depth=2, engine="inline"),
        "depth 1 on two computing threads": make(depth=1, threads=2),
    }
    calls = {name: partial(kernel, a, b, out=c) for name, kernel in kernels.items()}
    calls["OpenBLAS, one thread"] = partial(np.matmul, a, b, out=c)
    calls.update(halide_calls(a, b, c))
    for call in calls.values():
        c[:] = 0
        call()
        np.testing.assert_allclose(c, a @ b, rtol=1e-4)
    speeds = report(f"{M}x{K} times {K}x{N}", interleave(calls, rounds, pause=0.003), "depth 1")
    ours = list(calls)[1]
    yield verdict("thread over depth 1", speeds[ours], 1.4)
    yield verdict("depth 1 over OpenBLAS", 1 / speeds["OpenBLAS, one thread"], 0.8)
    yield from without_a_spare_core(
        calls[ours], partial(make(engine="inline"), a, b, out=c), rounds
    )


def recurrence(rounds):
    codes = rng.integers(0, 2**16, (SEGMENTS, 64, 64)).astype(np.uint16)
    books, state = rng.random((4, 16), np.float32) - 0.5, np.zeros(64, np.float32)
    make = partial(compiled, "recurrence", "recurrence")
    choices = [(lanes, batch) for lanes in (1, 2, 4, 8, 16, 32, 64) for batch in (1, 2, 4)]
    singles = {(n, batch): make(depth=1, lanes=n, batch=batch) for n, batch in choices}
    threaded, streaming, inline = make(), make(streaming=True), make(engine="inline")
    for steps in (STEPS, *OTHER_STEPS):
        inputs = codes, books, rng.random((SEGMENTS, steps, 64), np.float32) - 0.5, state
        best = fastest({choice: partial(kernel, *inputs) for choice, kernel in singles.items()})
        np.testing.assert_allclose(threaded(*inputs), singles[best](*inputs), atol=1e-6)
        base = f"depth 1, best of {len(singles)} (lanes={best[0]}, batch={best[1]})"
        calls = {
            base: partial(singles[best], *inputs),
            "depth 8, thread": partial(threaded, *inputs),
            "depth 8, thread, streaming": partial(streaming, *inputs),
        }
        speeds = report(
            f"recurrence, {steps} steps for each matrix", interleave(calls, rounds), base
        )
        if steps == STEPS:
            yield verdict("thread over the best depth 1", speeds["depth 8, thread"], 1.5)
            yield from without_a_spare_core(
                calls["depth 8, thread"], partial(inline, *inputs), rounds
            )


@contextmanager
def one_core():
    os.sched_setaffinity(0, CORES[:1])
    yield
    os.sched_setaffinity(0, CORES)


@contextmanager
def both_busy():
    hogs = [subprocess.Popen([sys.executable, "-c", "while True: pass"]) for _ in CORES]
    try:
        for hog, core in zip(hogs, CORES):
            os.sched_setaffinity(hog.pid, {core})
        yield
    finally:
        for hog in hogs:
            hog.kill()
            hog.wait()


def without_a_spare_core(threaded, inline, rounds):
    for condition in (one_core, both_busy):
        with condition():
            times = interleave({"thread": threaded, "inline": inline}, rounds)
        ratio = sum(times["thread"]) / sum(times["inline"])
        state = "met" if ratio <= 1.5 else "MISSED"
        print(f"{condition.__name__}: {ratio:.2f} times the inline time, limit 1.50: {state}")
        yield ratio <= 1.5


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=60)
    rounds = parser.parse_args().rounds
    if len(CORES) < 2:
        sys.exit("this benchmark needs two cores")
    os.sched_setaffinity(0, CORES)
    threadpool_limits(1)
    return not all([*streaming_matmul(rounds), *recurrence(rounds)])


if __name__ == "__main__":
    sys.exit(main())
