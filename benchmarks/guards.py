"""What the guards against faults cost: each bundled schedule, built with them and without.

Exits with 1 if the target is missed.
"""

import statistics
import sys
from functools import partial
from unittest import mock

import numpy as np
from library import OTHERS
from timing import ROOT, interleave, speedup

from transform_interp import api
from transform_interp.backends.backend import kernel_of
from transform_interp.runtime.arrays import dtype_of
from transform_interp.support.isolation import pool

MAX_COST, ROUNDS = 1.02, 201
# The schedule, its kernel, and the shapes of the arguments.
WORK = [
    ("matmul", "matmul", [(512, 512)] * 2),
    ("matmul_skinny", "matmul", [(16, 4096), (4096, 4096)]),
    ("matmul_stream", "matmul", [(24, 8192), (8192, 1024)]),
    ("matmul_small", "matmul", [(59, 59)] * 2),
    ("recurrence", "recurrence", [(1000, 64, 64), (4, 16), (1000, 56, 64), (64,)]),
    *((name, name, shapes) for name, shapes in OTHERS.items()),
]


def build_unguarded(request):
    """It runs in a worker."""
    from transform_interp.backends.cpu import compiler as cpu
    from transform_interp.driver import compiler

    def skip(*_):
        return []

    no_guards = mock.patch.multiple(cpu.Guards, guard_accesses=skip, guard_arithmetic=skip)
    with no_guards, mock.patch.object(cpu, "add_unwinding", skip):
        return compiler.build(request)


def arrays_for(program, shapes):
    rng = np.random.default_rng(0)
    dtypes = (dtype_of(spec.dtypes[0]) for spec in program.arguments)
    return [
        (rng.random(shape) * (100 if t.kind == "i" else 1)).astype(t)
        for shape, t in zip(shapes, dtypes)
    ]


def costs():
    print(f"{'schedule':<18}{'sites':>6}{'ms':>9}{'time with guards over without':>36}")
    for schedule, kernel, shapes in WORK:
        files = ROOT / f"kernels/{kernel}.mlir", ROOT / f"schedules/{schedule}.sched"
        request = api.read_request(*files, None, None, "cpu")
        program, bare = api.build(request), pool.run("guards:build_unguarded", request)
        arrays = arrays_for(program, shapes)
        out = kernel_of(bare)(*arrays)
        calls = {
            name: partial(kernel_of(each), *arrays, out=out)
            for name, each in [("with", program), ("without", bare)]
        }
        times = interleave(calls, ROUNDS)
        low, median, high = speedup(times["without"], times["with"])
        sites, ms = (
            len(program.code.convention.faults or ()),
            statistics.median(times["with"]) * 1e3,
        )
        print(
            f"{schedule:<18}{sites:>6}{ms:9.3f}{median:19.3f} ({low:.3f} to {high:.3f})", flush=True
        )
        yield median


if __name__ == "__main__":
    worst = max(costs())
    print(f"target {MAX_COST}: {'met' if worst <= MAX_COST else 'MISSED'}")
    sys.exit(worst > MAX_COST)
