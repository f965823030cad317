"""schedules/matmul.sched against NumPy's OpenBLAS, interleaved on one pinned core.

Both write into an existing array, so neither pays for page faults. Our time includes zeroing the
result and packing. Exits with 1 if a ratio is under the target.
"""

import argparse
import os
import statistics
import sys
from functools import partial

import numpy as np
from threadpoolctl import threadpool_info, threadpool_limits
from timing import ROOT, interleave, speedup

import transform_interp as ti

SHAPES = [(1024, 1024, 1024), (1000, 1030, 1010)]
TARGET = 0.90


def measure(kernels, m, n, k, rounds):
    rng = np.random.default_rng(0)
    a, b = rng.random((m, k), np.float32), rng.random((k, n), np.float32)
    c = np.empty((m, n), np.float32)
    calls = {"OpenBLAS": partial(np.matmul, a, b, out=c)}
    for name, kernel in kernels.items():
        np.testing.assert_allclose(kernel(a, b), a @ b, rtol=1e-4)
        calls[name] = partial(kernel, a, b, out=c)
    return interleave(calls, rounds)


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
            low, ratio, high = speedup(own, times["OpenBLAS"])
            print(f"{f'{m}x{n}x{k}':<18}{name:<10}{rate:8.1f}{ratio:8.2f}  {low:.2f} to {high:.2f}")
            lowest = min(lowest, ratio)
    print(f"target {TARGET:.2f}: {'met' if lowest >= TARGET else 'MISSED'}")
    return lowest < TARGET


if __name__ == "__main__":
    sys.exit(main())
