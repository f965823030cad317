"""schedules/matmul.sched against NumPy's OpenBLAS, interleaved on one pinned core.

Both write into an existing array, so neither pays for page faults. Our time includes zeroing the
result and packing. Exits with 1 if a ratio is under the target.
"""

import argparse
import os
import statistics
import sys
import time
from functools import partial
from pathlib import Path

import numpy as np
from threadpoolctl import threadpool_info, threadpool_limits

import transform_interp as ti

ROOT = Path(__file__).parent.parent
SHAPES = [(1024, 1024, 1024), (1000, 1030, 1010)]
TARGET = 0.90


def seconds(call):
    start = time.perf_counter()
    call()
    return time.perf_counter() - start


def measure(kernels, m, n, k, rounds):
    """Each contender's times, from rounds in which the order rotates."""
    rng = np.random.default_rng(0)
    a, b = rng.random((m, k), np.float32), rng.random((k, n), np.float32)
    c = np.empty((m, n), np.float32)
    calls = {"OpenBLAS": partial(np.matmul, a, b, out=c)}
    for name, kernel in kernels.items():
        np.testing.assert_allclose(kernel(a, b), a @ b, rtol=1e-4)
        calls[name] = partial(kernel, a, b, out=c)
    names, times = list(calls), {name: [] for name in calls}
    for number in range(rounds):
        turn = number % len(names)
        for name in names[turn:] + names[:turn]:
            times[name].append(seconds(calls[name]))
    return times


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=60)
    parser.add_argument("--depths", type=int, nargs="+", default=[1, 2, 3])
    options = parser.parse_args()
    files = ROOT / "kernels/matmul.mlir", ROOT / "schedules/matmul.sched"
    kernels = {f"depth {d}": ti.compile(*files, params={"depth": d}) for d in options.depths}
    os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})
    threadpool_limits(1)
    for blas in threadpool_info():
        print(f"{blas['internal_api']} {blas['version']}, {blas.get('architecture')} kernels")
    print(f"{'M x N x K':<18}{'code':<10}{'GFLOP/s':>8}{'ratio':>8}  quartiles of the ratio")
    lowest = float("inf")
    for m, n, k in SHAPES:
        times = measure(kernels, m, n, k, options.rounds)
        for name, own in times.items():
            rate = 2 * m * n * k / statistics.median(own) / 1e9
            ratios = [peer / ours for peer, ours in zip(times["OpenBLAS"], own)]
            low, ratio, high = statistics.quantiles(ratios)
            print(f"{f'{m}x{n}x{k}':<18}{name:<10}{rate:8.1f}{ratio:8.2f}  {low:.2f} to {high:.2f}")
            lowest = min(lowest, ratio)
    print(f"target {TARGET:.2f}: {'met' if lowest >= TARGET else 'MISSED'}")
    return lowest < TARGET


if __name__ == "__main__":
    sys.exit(main())
