"""What it costs to live inside a program: a call, a start, and running unspecialized code.

Exits with 1 if a target is missed.
"""

import ctypes
import os
import statistics
import subprocess
import sys
import tempfile
from functools import partial

import numpy as np
from timing import ROOT, interleave, speedup

import transform_interp as ti

MATMUL = ROOT / "kernels/matmul.mlir"
SIZES = (30, 37, 45, 59, 71, 83, 97, 109, 120)
START = """
import sys, numpy as np, transform_interp as ti
matmul = ti.jit(*sys.argv[1:3], specialize="always", disk_cache=sys.argv[3])
a = np.ones((50, 50), np.float32)
assert (matmul(a, a) == 50).all()
"""
ON_BUFFERS = """func.func @f(%a: memref<?x?xf32>, %b: memref<?x?xf32>, %c: memref<?x?xf32>)
    attributes {llvm.emit_c_interface} {
  %zero = arith.constant 0.0 : f32
  linalg.fill ins(%zero : f32) outs(%c : memref<?x?xf32>)
  linalg.matmul ins(%a, %b : memref<?x?xf32>, memref<?x?xf32>) outs(%c : memref<?x?xf32>)
  return
}"""


def repeated(call, count):
    def run():
        for _ in range(count):
            call()

    return run


def upstream_call(*arrays):
    from mlir import execution_engine, ir, passmanager, runtime

    with ir.Context():
        module = ir.Module.parse(ON_BUFFERS)
        passes = (
            "convert-linalg-to-loops,convert-scf-to-cf,convert-to-llvm,reconcile-unrealized-casts"
        )
        passmanager.PassManager.parse(f"builtin.module({passes})").run(module.operation)
        engine = execution_engine.ExecutionEngine(module)

    def call():
        descriptors = map(runtime.get_ranked_memref_descriptor, arrays)
        engine.invoke("f", *(ctypes.pointer(ctypes.pointer(each)) for each in descriptors))

    return call


def report(what, ratios, target):
    low, middle, high = ratios
    print(f"{what:<44} {middle:6.2f} ({low:.2f} to {high:.2f})", end="")
    print(f"  target {target}: {'met' if middle >= target else 'MISSED'}" if target else "")
    return middle >= target


def warm_call():
    a, c, count = np.ones((2, 2), np.float32), np.empty((2, 2), np.float32), 200
    kernel, jit = ti.compile(MATMUL), ti.jit(MATMUL, specialize="always", disk_cache=False)
    calls = {
        "ExecutionEngine.invoke": upstream_call(a, a, c),
        "compile, out=": partial(kernel, a, a, out=c),
        "compile": partial(kernel, a, a),
        "jit, out=": partial(jit, a, a, out=c),
        "jit": partial(jit, a, a),
    }
    times = interleave({name: repeated(call, count) for name, call in calls.items()}, 50, warm=True)
    each = {name: f"{statistics.median(own) / count * 1e6:.1f} us" for name, own in times.items()}
    peer = times.pop("ExecutionEngine.invoke")
    print(f"A warm call; ExecutionEngine.invoke takes {each['ExecutionEngine.invoke']}")
    return all([report(f"  {n}: {each[n]}", speedup(own, peer), 20) for n, own in times.items()])  # noqa: C419


def start():
    with tempfile.TemporaryDirectory() as folder:

        def process(cache=None):
            files = MATMUL, ROOT / "schedules/matmul.sched", cache or tempfile.mkdtemp(dir=folder)
            subprocess.run([sys.executable, "-c", START, *files], check=True)

        process(folder)
        times = interleave({"cold": process, "cached": partial(process, folder)}, 15)
    cold, cached = (statistics.median(times[name]) for name in ("cold", "cached"))
    print("A whole process, to its first result")
    what = f"  {cached:.2f} s from the cache, {cold:.2f} s cold"
    return report(what, speedup(times["cached"], times["cold"]), 3)


def bare(kernel, *arrays):
    """The executable alone: a call through ctypes, with its descriptors made beforehand."""
    words = [[a.ctypes.data, a.ctypes.data, 0, *a.shape, a.shape[1], 1] for a in arrays]
    function = ctypes.CFUNCTYPE(None, *[ctypes.c_void_p] * 3)(kernel.linked.entry)
    return partial(function, *((ctypes.c_int64 * 7)(*each) for each in words))


def specialized():
    """At each size, the generic executable is that of the fastest bundled matmul schedule."""
    schedules = [ROOT / f"schedules/matmul{kind}.sched" for kind in ("_small", "", "_skinny")]
    jits = {path.stem: ti.jit(MATMUL, path, specialize="disabled") for path in schedules}
    jits["own"] = ti.jit(MATMUL, schedules[0], specialize="always")
    print("Specialized over generic: the executables, and with the checked call from Python")
    gains = []
    for size in SIZES:
        a, b = np.random.default_rng(size).random((2, size, size), np.float32)
        c, count = np.empty_like(a), 100
        np.testing.assert_allclose(jits["own"](a, b), a @ b, rtol=1e-4)
        calls = {(name, "bare"): bare(jit.kernel_for(a, b), a, b, c) for name, jit in jits.items()}
        calls |= {(name, "checked"): partial(jit, a, b, out=c) for name, jit in jits.items()}
        times = interleave(
            {key: repeated(call, count) for key, call in calls.items()}, 60, warm=True
        )
        best = min((p.stem for p in schedules), key=lambda n: statistics.median(times[n, "bare"]))
        gains.append(
            [speedup(times["own", how], times[best, how])[1] for how in ("bare", "checked")]
        )
        own = statistics.median(times["own", "bare"]) / count * 1e6
        print(f"  {size:3}: {gains[-1][0]:.2f} {gains[-1][1]:.2f}  ({own:.1f} us; over {best})")
    means = [statistics.geometric_mean(each) for each in zip(*gains)]
    print("  geometric means", *(f"{m:.2f} ({'met' if m >= 1.2 else 'MISSED'})" for m in means))
    return min(means) >= 1.2


if __name__ == "__main__":
    os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})
    chosen = [part for part in (warm_call, start, specialized) if part.__name__ in sys.argv[1:] or not sys.argv[1:]]  # fmt: skip
    sys.exit(not all([part() for part in chosen]))  # noqa: C419
