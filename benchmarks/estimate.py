"""How well `estimate` predicts the thread engine's gain, and how fast `tune --estimate` is.

The model's rates come from runs that only copy or only compute, and never from a run that is
predicted. The goals are each gain within 15%, and 100 points a minute. Exits with 1 if one is missed.
"""

import argparse
import os
import statistics
import sys
import tempfile
import time
from functools import partial

import numpy as np
from timing import ROOT, interleave, speedup

import transform_interp as ti

K, N, ROW_COUNTS = 8192, 4096, (6, 12, 24, 48, 96)
SEGMENTS, STEP_COUNTS = 4000, (12, 24, 48, 96, 192)
TOLERANCE, POINTS_A_MINUTE = 0.15, 100
MATMUL = ROOT / "kernels/matmul.mlir", ROOT / "schedules/matmul_stream.sched"
RECURRENCE = ROOT / "kernels/recurrence.mlir", ROOT / "schedules/recurrence.sched"
rng = np.random.default_rng(0)

# It stages B as matmul_stream.sched does, and then reads one number of each cache line.
PANELS, TILE = "memref<16x128x16xi32>", "memref<8x16xi32, strided<[?, 1], offset: ?>>"
PART = "memref<8x16xi32, strided<[16, 1], offset: ?>>"
COPY = f"""
func.func @copy(%b: memref<?x?xi32>, %sum: memref<i32>) {{
  {" ".join(f"%c{n} = arith.constant {n} : index" for n in (0, 1, 8, 16, 128, 256))}
  %rows = memref.dim %b, %c0 : memref<?x?xi32>
  %columns = memref.dim %b, %c1 : memref<?x?xi32>
  scf.for %k = %c0 to %rows step %c128 {{
    scf.for %j = %c0 to %columns step %c256 {{
      %panels = memref.alloc() {{alignment = 64}} : {PANELS}
      scf.for %r = %c0 to %c128 step %c8 {{
        scf.for %p = %c0 to %c16 step %c1 {{
          %row = arith.addi %k, %r : index
          %column = affine.apply affine_map<(j, p) -> (j + 16 * p)>(%j, %p)
          %from = memref.subview %b[%row, %column] [8, 16] [1, 1] : memref<?x?xi32> to {TILE}
          %to = memref.subview %panels[%p, %r, 0] [1, 8, 16] [1, 1, 1] : {PANELS} to {PART}
          linalg.copy ins(%from : {TILE}) outs(%to : {PART})
        }}
      }}
      %before = memref.load %sum[] : memref<i32>
      %after = scf.for %p = %c0 to %c16 step %c1 iter_args(%outer = %before) -> i32 {{
        %panel = scf.for %r = %c0 to %c128 step %c1 iter_args(%old = %outer) -> i32 {{
          %one = memref.load %panels[%p, %r, %c0] : {PANELS}
          %new = arith.addi %old, %one : i32
          scf.yield %new : i32
        }}
        scf.yield %panel : i32
      }}
      memref.store %after, %sum[] : memref<i32>
    }}
  }}
  return
}}"""
COPY_SCHEDULE = """param depth = 3
loops = match("scf.for")
multibuffer(match("memref.alloc"), depth, loop=loops[1])
pipeline(loops[1], engine="thread", streaming=depth > 1, across=loops[0])"""

NPU = {
    "compute": {"rate": "512 Gop/s"},
    "memory": {"main": {"bandwidth": "16 GB/s", "latency": "400 ns"}, "spm": {}},
    "dma": {"channels": 2, "setup": "20 ns"},
}
SPACE = """param depth = 2 in 1..4
param m = 16 in {8, 16, 32, 64}
param n = 32 in {16, 32, 64, 128}
param kc = 32 in {16, 32, 64, 128}
memory("spm", space=1, bytes=256 * 1024)
mm = match("linalg.matmul")
i, j, k = tile(mm, [m, n, kc])
acc = place(mm, "spm")
for operand in [0, 1] {
    tiles = stage(mm, operand=operand, at=k, space="spm")
    dma(tiles, start="dma_start", wait="dma_wait", channel=operand)
    multibuffer(tiles, depth)
}
pipeline(k, engine="dma")"""


def model(bandwidth=1e9, rate=1e9, slowdown=1.0, **rates):
    return {
        "compute": {"rate": rate, "cores": 2},
        "memory": {"main": {"bandwidth": bandwidth, "local": True}},
        "thread": {"slowdown": slowdown},
        "op": {name: {"rate": each} for name, each in rates.items()},
    }


def estimate(files, machine, arguments, **params):
    shapes = [each.shape for each in arguments]
    return ti.estimate(*files, machine=machine, shapes=shapes, params=params, depths=False)


def compare(title, files, probes, fit, balances, rounds):
    """`balances` has each one's call at depth 1, its pipelined call, and its dynamic arguments.

    The probes are timed in the same rounds, so that the rates are those of the same moment.
    """
    calls = dict(probes)
    for name, (single, pipelined, _) in balances.items():
        calls |= {(name, 1): single, (name, 2): pipelined}
    times = interleave(calls, rounds, pause=0.002)
    median = {name: statistics.median(each) for name, each in times.items()}
    machine, rates = fit(median)
    as_fast = {**machine, "thread": {}}
    print(
        f"\n{title}\n  {rates}; a copy thread takes {machine['thread']['slowdown']:.2f} times as long"
    )
    print(f"  {'':<10}{'depth 1, ms':>20}{'thread, ms':>20}{'gain':>20}{'':>8}{'with no':>10}")
    print(f"  {'':<10}{' predicted  measured' * 3}{'error':>8}{'slowdown':>10}  quartiles")
    for name, (_, _, arguments) in balances.items():
        single = estimate(files, machine, arguments, depth=1).seconds
        pipelined, ideal = (estimate(files, each, arguments).seconds for each in (machine, as_fast))
        low, measured, high = speedup(times[name, 2], times[name, 1])
        error = single / pipelined / measured - 1
        figures = [1e3 * s for s in (single, median[name, 1], pipelined, median[name, 2])]
        cells = "".join(f"{figure:10.2f}" for figure in (*figures, single / pipelined, measured))
        verdict = "met" if abs(error) <= TOLERANCE else "MISSED"
        print(
            f"  {name:<10}{cells}{error:+8.0%}{single / ideal:10.2f}  {low:.2f} to {high:.2f}  {verdict}"
        )
        yield abs(error) <= TOLERANCE


def streaming_matmul(rounds):
    b, total = rng.random((K, N), np.float32), np.zeros((), np.int32)
    single, pipelined = (ti.compile(*MATMUL, params={"depth": depth}) for depth in (1, 3))
    copies = [ti.compile(COPY, COPY_SCHEDULE, params={"depth": depth}) for depth in (1, 3)]
    # With this many rows, copying B takes no time to speak of.
    tall = rng.random((1536, 2048), np.float32), rng.random((2048, 512), np.float32)
    probes = {
        "copy": partial(copies[0], b.view(np.int32), total),
        "copy in a thread": partial(copies[1], b.view(np.int32), total),
        "compute": partial(single, *tall, out=np.empty((1536, 512), np.float32)),
    }

    def fit(seconds):
        operations = sum(op.operations for op in estimate(MATMUL, model(), tall).ops.values())
        bandwidth, rate = b.nbytes / seconds["copy"], operations / seconds["compute"]
        machine = model(bandwidth, rate, seconds["copy in a thread"] / seconds["copy"])
        return machine, f"copy {bandwidth / 1e9:.1f} GB/s, compute {rate / 1e9:.1f} Gop/s"

    balances = {}
    for rows in ROW_COUNTS:
        a, c = rng.random((rows, K), np.float32), np.empty((rows, N), np.float32)
        calls = (partial(kernel, a, b, out=c) for kernel in (single, pipelined))
        balances[f"M = {rows}"] = *calls, (a, b)
    return compare(f"M x {K} times {K} x {N}", MATMUL, probes, fit, balances, rounds)


def recurrence(rounds):
    codes = rng.integers(0, 2**16, (SEGMENTS, 64, 64)).astype(np.uint16)
    books, state = rng.random((4, 16), np.float32) - 0.5, np.zeros(64, np.float32)
    single, pipelined = (ti.compile(*RECURRENCE, params={"depth": depth}) for depth in (1, 8))

    def case(segments, steps):
        return codes[:segments], rng.random((segments, steps, 64), np.float32) - 0.5

    def call(kernel, arguments):
        return partial(kernel, arguments[0], books, arguments[1], state)

    # With one step, each matrix is decoded and read once. With two matrices, decoding is nothing.
    decoding, stepping = case(SEGMENTS, 1), case(2, 25_000)
    probes = {
        "decode": call(single, decoding),
        "decode in a thread": call(pipelined, decoding),
        "compute": call(single, stepping),
    }

    def fit(seconds):
        """The compute rate includes each step's copy of 256 bytes."""
        decode, step = (
            estimate(RECURRENCE, model(decode=1), each).ops for each in (decoding, stepping)
        )
        decoded, _ = decode.pop("decode").operations, step.pop("decode")
        rate = sum(op.operations for op in step.values()) / seconds["compute"]
        alone = seconds["decode"] - sum(op.operations for op in decode.values()) / rate
        machine = model(1e18, rate, seconds["decode in a thread"] / alone, decode=decoded / alone)
        return machine, f"decode {decoded / alone / 1e9:.1f} Gop/s, compute {rate / 1e9:.1f} Gop/s"

    cases = {f"{steps} steps": case(SEGMENTS, steps) for steps in STEP_COUNTS}
    balances = {name: (call(single, c), call(pipelined, c), c) for name, c in cases.items()}
    return compare(f"recurrence, {SEGMENTS} matrices", RECURRENCE, probes, fit, balances, rounds)


def tuning(seconds):
    with tempfile.TemporaryDirectory() as folder:
        options = {"shapes": [(1000, 1000)] * 2, "estimate": NPU, "study": f"{folder}/study.db"}
        start = time.perf_counter()
        result = ti.tune(MATMUL[0], SPACE, seconds=seconds, **options)
        minutes = (time.perf_counter() - start) / 60
    rate = sum(trial.status == "ok" for trial in result.trials) / minutes
    pruned, verdict = sum(result.pruned.values()), "met" if rate >= POINTS_A_MINUTE else "MISSED"
    print(f"\ntune --estimate: {rate:.0f} points a minute, not counting {pruned} pruned: {verdict}")
    return rate >= POINTS_A_MINUTE


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=31)
    parser.add_argument("--tuning-seconds", type=float, default=20)
    options, cores = parser.parse_args(), sorted(os.sched_getaffinity(0))[:2]
    if len(cores) < 2:
        sys.exit("this benchmark needs two cores")
    os.sched_setaffinity(0, cores)
    gains = [*streaming_matmul(options.rounds), *recurrence(options.rounds)]
    return not all([*gains, tuning(options.tuning_seconds)])


if __name__ == "__main__":
    sys.exit(main())
