"""The bundled schedules against their peers, pinned to one core and then to two.

Both sides write into an existing array where they can. Our times include zeroing and packing.
Exits with 1 if a target is missed.
"""

import argparse
import json
import os
import statistics
import subprocess
import sys
from functools import partial

from timing import ROOT, interleave, run_pinned, speedup

MATMULS = [(512,) * 3, (1024,) * 3, (2048,) * 3, (1000, 1030, 1010), (197, 768, 3072)]
MATMULS += [(16, 4096, 4096), (48, 4096, 4096)]
SKINNY_ROWS = 64
PACKED = 'precompute(constant=[1])\nimport "model.sched"'
OTHERS = {
    "matmul_bias_relu": [(512, 768), (768, 3072), (3072,)],
    "matmul_int8": [(16, 4096), (4096, 4096), (4096,)],
    "conv2d": [(8, 58, 58, 64), (3, 3, 64, 64)],
    "softmax": [(4096, 1024)],
    "attention": [(12, 512, 64)] * 3,
    "blur": [(1922, 2562)],
}
FLASH = [("attention", 512), ("attention", 2048), ("attention_causal", 2048)]
# For each kind of peer: the least geometric mean, and the least ratio.
TARGETS = {"OpenBLAS": (1.05, 0.95), "PyTorch or IREE": (1.2, 0.9), "Halide": (1.0, 1.0)}
MEMORY_BOUND = ("softmax", "blur")


def measure(threads, rounds):
    """Yields a row for each piece of work. It runs in a process that is pinned from its start."""
    import numpy as np
    import peers
    import torch

    import transform_interp as ti
    from transform_interp.tools.measure.peaks import measure_peak

    torch.set_num_threads(threads)
    rng = np.random.default_rng(0)
    timed = partial(interleave, pause=0.012 * (threads > 1), warm=True)

    def row(work, kernel, schedule, arrays, kind, candidates):
        script = schedule if schedule == PACKED else ROOT / f"schedules/{schedule}.sched"
        compiled = ti.compile(ROOT / f"kernels/{kernel}.mlir", script, params={"threads": threads})
        out, ours = compiled(*arrays), partial(compiled, *arrays)
        if schedule == PACKED:
            ours = partial(compiled.bind({1: arrays[1]}), arrays[0])
        ways = dict(enumerate(candidates(out.copy())))
        for _, call in ways.values():
            np.testing.assert_allclose(np.asarray(call()), out, atol=1e-3, rtol=1e-3)
        trial = timed({n: call for n, (_, call) in ways.items()}, 5) if len(ways) > 1 else {0: [0]}
        name, peer = ways[min(trial, key=lambda n: statistics.median(trial[n]))]
        times = timed({"ours": partial(ours, out=out), "peer": peer}, rounds)
        seconds, memory = statistics.median(times["ours"]), kernel in MEMORY_BOUND
        operations = compiled._program.sizes.operations([array.shape for array in arrays])
        if kernel == "attention_causal":  # half of the two matmuls, as the mask hides the rest
            operations = 2 * arrays[0].size * arrays[1].shape[1]
        amount = arrays[0].nbytes + out.nbytes if memory else operations
        return {
            "work": work,
            "kind": kind,
            "peer": name,
            "rate": amount / seconds / 1e9,
            "peak": getattr(measure_peak(threads), "gbps" if memory else "gflops"),
            "unit": "GB/s" if memory else "GFLOP/s",
            "ratio": speedup(times["ours"], times["peer"])[1],
        }

    def data(shape):
        return rng.random(shape, np.float32) - 0.5

    for m, n, k in MATMULS:
        a, b = data((m, k)), data((k, n))
        schedule = "matmul_skinny" if m <= SKINNY_ROWS else "matmul"
        blas = partial(lambda a, b, out: [("OpenBLAS", partial(np.matmul, a, b, out=out))], a, b)
        yield row(f"matmul {m}x{n}x{k}", "matmul", schedule, [a, b], "OpenBLAS", blas)
        if schedule == "matmul":
            yield row("  with B packed once", "matmul", PACKED, [a, b], "B packed once", blas)
    for kernel, shapes in OTHERS.items():
        arrays = list(map(data, shapes))
        if kernel == "matmul_int8":
            arrays[1:] = (arrays[1] * 254).astype(np.int8), arrays[2] / 100
        kind = "Halide" if kernel == "blur" else "PyTorch or IREE"
        yield row(
            kernel, kernel, kernel, arrays, kind, partial(peers.ways, kernel, arrays, threads)
        )
    for kernel, length in FLASH:
        arrays = [data((12, length, 64)) for _ in range(3)]
        ways = partial(peers.ways, kernel, arrays, threads)
        work = f"flash{' causal' * (kernel != 'attention')} {length}"
        yield row(work, kernel, "attention_flash", arrays, "PyTorch or IREE", ways)


def in_pinned_process(threads, rounds):
    settings = dict.fromkeys(["OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "HL_NUM_THREADS"], threads)
    # No one pays for page faults, and OpenBLAS stops spinning before the other side's turn.
    settings |= {"MALLOC_MMAP_THRESHOLD_": 2**30, "MALLOC_TRIM_THRESHOLD_": 2**32}
    settings |= {"OPENBLAS_THREAD_TIMEOUT": 24}
    # These would make OpenBLAS use the kernels and blocks of another processor.
    inherited = {n: v for n, v in os.environ.items() if not n.startswith("OPENBLAS_")}
    script = [__file__, f"--rounds={rounds}"]
    ended = run_pinned(script, threads, inherited | settings, stdout=subprocess.PIPE, check=True)
    return json.loads(ended.stdout.splitlines()[-1])


def report(columns):
    cell = "{:>9}{:>7}{:>7}  {:<10}"
    print(f"{'':<33}" + "".join(f"{f'on {threads} core(s)':^35}" for threads in columns))
    print(f"{'work':<25}{'unit':<8}" + cell.format("ours", "peak", "ratio", "peer") * len(columns))
    for rows in zip(*columns.values()):
        cells = (
            cell.format(f"{r['rate']:.1f}", f"{r['peak']:.1f}", f"{r['ratio']:.2f}", r["peer"])
            for r in rows
        )
        print(f"{rows[0]['work']:<25}{rows[0]['unit']:<8}{''.join(cells)}")
    for threads, rows in columns.items():
        for kind, (least_mean, least) in TARGETS.items():
            ratios = [row["ratio"] for row in rows if row["kind"] == kind]
            mean = statistics.geometric_mean(ratios)
            met = mean >= least_mean and min(ratios) >= least
            print(
                f"{threads} core(s), {kind}: mean {mean:.2f} (target {least_mean:.2f}), "
                f"least {min(ratios):.2f} (target {least:.2f}): {'met' if met else 'MISSED'}"
            )
            yield met


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=25)
    parser.add_argument("--threads", type=int, help=argparse.SUPPRESS)
    options = parser.parse_args()
    if options.threads:
        print(json.dumps(list(measure(options.threads, options.rounds))))
        return False
    counts = [1, 2][: len(os.sched_getaffinity(0))]
    return not all([*report({n: in_pinned_process(n, options.rounds) for n in counts})])


if __name__ == "__main__":
    sys.exit(main())
