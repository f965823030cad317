"""A draft and some trials of `tune`, against each bundled CPU schedule, on one pinned core.

The shapes are those of library.py, quantized.py and overlap.py, where those have the kernel. Both
sides have one thread, are timed interleaved, and write into an existing array. Finished cases are
kept in a folder, so the same command resumes. Exits with 1 if the geometric mean is under the goal.
"""

import argparse
import hashlib
import json
import os
import statistics
import sys
import time
from functools import partial
from pathlib import Path
from typing import NamedTuple

import ml_dtypes
import numpy as np
from timing import ROOT, interleave, run_pinned, speedup

import transform_interp as ti
from transform_interp.support.files import cache_folder, write_atomically

GOAL = 0.9
F32, I8, BF16 = np.float32, np.int8, ml_dtypes.bfloat16


class Case(NamedTuple):
    """`bound` arguments are weights on both sides. `types` are those of the first arguments."""

    kernel: str
    schedule: str
    shapes: list
    types: tuple = ()
    bound: tuple = ()


def matmul(m, n, k):
    return [(m, k), (k, n)]


INT4 = [(4096,), (4096, 128, 16), (4096, 128)], (F32, I8), (1, 2)
HEADS = [(12, 512, 64)] * 3
CASES = {
    "matmul": Case("matmul", "matmul", matmul(1024, 1024, 1024)),
    "matmul_ragged": Case("matmul", "matmul", matmul(1000, 1030, 1010)),
    "matmul_skinny": Case("matmul", "matmul_skinny", matmul(16, 4096, 4096)),
    "batch_matmul": Case("batch_matmul", "batch_matmul", [(16, 256, 256)] * 2),
    "matmul_bias_relu": Case(
        "matmul_bias_relu", "matmul_bias_relu", [*matmul(512, 3072, 768), (3072,)]
    ),
    "matmul_int8": Case(
        "matmul_int8", "matmul_int8", [*matmul(16, 4096, 4096), (4096,)], (F32, I8)
    ),
    "matmul_i8": Case("matmul_i8", "matmul_i8", matmul(512, 1024, 1024), (I8, I8), (1,)),
    "matmul_bf16": Case("matmul_bf16", "matmul_bf16", matmul(1024, 1024, 1024), (BF16, BF16), (1,)),
    "gemv_int4": Case("gemv_int4", "gemv_int4", *INT4),
    "gemv_int4_i8": Case("gemv_int4_i8", "gemv_int4_i8", *INT4),
    "conv2d": Case("conv2d", "conv2d", [(8, 58, 58, 64), (3, 3, 64, 64)]),
    "blur": Case("blur", "blur", [(1922, 2562)]),
    "softmax": Case("softmax", "softmax", [(4096, 1024)]),
    "attention": Case("attention", "attention", HEADS),
    "attention_causal": Case("attention_causal", "attention_flash", [(12, 2048, 64)] * 3),
    "recurrence": Case("recurrence", "recurrence", [(4000, 64, 64), (4000, 56, 64)], (np.int16,)),
    "mlp": Case("mlp", "model", []),
    "conv_block": Case("conv_block", "model", []),
}


def arrays_for(case, kernel):
    rng, shapes, arrays = np.random.default_rng(0), iter(case.shapes), []
    for number, spec in enumerate(kernel._program.arguments):
        shape = next(shapes) if None in spec.shape else spec.shape
        dtype = case.types[number] if number < len(case.types) else F32
        scale = 200 if np.issubdtype(dtype, np.integer) else 1
        arrays.append(((rng.random(shape, F32) - 0.5) * scale).astype(dtype))
    return arrays


def call_of(case, kernel, arrays):
    weights = {*case.bound, *(range(1, len(arrays)) if case.schedule == "model" else ())}
    bound = kernel.bind({n: arrays[n] for n in weights}) if weights else kernel
    rest = [array for number, array in enumerate(arrays) if number not in weights]
    return partial(bound, *rest, out=bound(*rest))


def measure(name, case, options):
    source, started = ROOT / f"kernels/{case.kernel}.mlir", time.monotonic()
    text = ti.draft(source, shapes=case.shapes)
    script = (ROOT / f"schedules/{case.schedule}.sched").read_text()
    key = hashlib.sha256(f"{text}{script}{case}{options.rounds}".encode()).hexdigest()[:12]
    saved = options.folder / f"{name}-{key}-{options.trials}.json"
    if saved.exists():
        return json.loads(saved.read_text())
    fixed = {"threads": 1} if "param threads" in text else {}
    kernels = {
        "bundled": ti.compile(source, ROOT / f"schedules/{case.schedule}.sched"),
        "defaults": ti.compile(source, text),
    }
    arrays, best, trials = arrays_for(case, kernels["bundled"]), {}, 0
    has_space = any(
        " in " in x for x in text.splitlines() if x.startswith("param") and "threads =" not in x
    )
    if options.trials and has_space:
        # `tune` makes its own inputs, and a sum of thousands of those rounds differently.
        study, tolerances = saved.with_name(f"{name}-{key}.db"), {"rtol": 1e-2, "atol": 1e-2}
        search = {"params": fixed, "trials": options.trials, "study": study, **tolerances}
        tuning = ti.tune(source, text, shapes=case.shapes, timeout=300, **search)
        best, trials = tuning.best.params, len(tuning.trials)
        kernels["tuned"] = ti.compile(source, text, params=fixed | best)
    calls = {side: call_of(case, kernel, arrays) for side, kernel in kernels.items()}
    for call in calls.values():
        np.testing.assert_allclose(call(), calls["bundled"](), rtol=1e-2, atol=1e-2)
    times = interleave(calls, options.rounds, warm=True)
    ratios = {side: speedup(own, times["bundled"])[1] for side, own in times.items()}
    row = {"ms": 1e3 * statistics.median(times["bundled"]), "defaults": ratios["defaults"]}
    row |= {"tuned": ratios.get("tuned", ratios["defaults"]), "trials": trials, "params": best}
    row["seconds"] = time.monotonic() - started
    write_atomically(saved, json.dumps(row).encode())
    return row


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kernels", nargs="+", choices=CASES, default=[*CASES], metavar="NAME")
    parser.add_argument("--trials", type=int, default=30, help="0 compares the defaults alone")
    parser.add_argument("--rounds", type=int, default=15)
    parser.add_argument("--folder", type=Path, default=cache_folder() / "draft-benchmark")
    parser.add_argument("--threads", type=int, help=argparse.SUPPRESS)
    options = parser.parse_args()
    if not options.threads:
        return run_pinned(sys.argv, 1, {**os.environ, "OPENBLAS_NUM_THREADS": 1}).returncode
    options.folder.mkdir(parents=True, exist_ok=True)
    print(f"Speeds are relative to the bundled schedule. Results are kept in {options.folder}.")
    line = "{:<18}{:>12}{:>10}{:>8}{:>8}{:>9}"
    print(line.format("case", "bundled, ms", "defaults", "tuned", "trials", "took, s"))
    rows = []
    for name in options.kernels:
        rows.append(row := measure(name, CASES[name], options))
        figures = [f"{row[column]:.2f}" for column in ("ms", "defaults", "tuned")]
        print(line.format(name, *figures, row["trials"], round(row["seconds"])), flush=True)
    before, after = (statistics.geometric_mean(r[c] for r in rows) for c in ("defaults", "tuned"))
    print(line.format("geometric mean", "", f"{before:.2f}", f"{after:.2f}", "", ""))
    print(f"goal {GOAL:.2f}: {'met' if after >= GOAL else 'MISSED'}")
    return after < GOAL


if __name__ == "__main__":
    sys.exit(main())
