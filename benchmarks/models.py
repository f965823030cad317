"""Pretrained models through `torch.compile`, against eager PyTorch, Inductor and ONNX Runtime.

f32, batch 1, the default schedule, pinned to one core and then to two. The limit is the time of the
matmuls and convolutions at the FMA peak, or of reading their weights from memory if that is longer.
Exits with 1 if a target is missed. For a quick look:

    python benchmarks/models.py --models minilm --cores 1 --peers onnxruntime --no-first-call
"""

import argparse
import json
import os
import statistics
import subprocess
import sys
import tempfile
import threading
import warnings
from pathlib import Path

from timing import interleave, run_pinned, seconds, speedup

MODELS = ["minilm", "resnet50", "gpt2", "gpt2_decode"]
PEERS = ["eager", "inductor", "onnxruntime"]
LEAST_MEAN, LEAST = 1.05, 0.9  # of ONNX Runtime's speed
MOST_COLD, MOST_CACHED = 0.5, 0.2  # of Inductor's first call, and of our own with no cache
MEMORY_FACTOR, MEMORY_EXTRA = 2.5, 500e6  # times the weights, plus these bytes


def steady(workload, options):
    """Each contender's median time, the limit, and our speed over each peer's."""
    import model_peers
    import model_workloads

    from transform_interp.tools.measure.peaks import measure_peak

    wanted, calls = workload.model(*workload.inputs), {}
    pause = 0.012 * (options.threads > 1)
    for name in ["ours", *options.peers]:
        ways = dict(enumerate(model_peers.WAYS[name](workload, options)))
        errors = {number: error_of(call(), wanted) for number, call in ways.items()}
        ways = {number: call for number, call in ways.items() if errors[number] < 1e-3}
        if not ways:
            raise SystemExit(f"{name} differs from eager PyTorch by {min(errors.values()):.2g}")
        trial = (
            interleave(ways, 5, pause, warm=True) if len(ways) > 1 else dict.fromkeys(ways, (0,))
        )
        calls[name] = ways[min(trial, key=lambda number: statistics.median(trial[number]))]
    times = interleave(calls, options.rounds, pause, warm=True)
    (operations, size), peak = model_workloads.work_of(workload), measure_peak(options.threads)
    row = {name: statistics.median(each) for name, each in times.items()}
    row["limit"] = max(operations / peak.gflops, size / peak.gbps) / 1e9
    if "onnxruntime" in times:
        row["ratio"] = speedup(times["ours"], times["onnxruntime"])[1]
    return row


def error_of(results, wanted):
    """The largest difference, relative to the largest value of that result."""
    import torch

    pairs = zip(map(torch.as_tensor, results), wanted, strict=True)
    errors = [(got - each).abs().max() / each.abs().max() for got, each in pairs]
    return float(torch.stack(errors).nan_to_num(nan=torch.inf).max())


def first_call(workload, options):
    """Its time, and the peak memory of this process together with the compiler's."""
    import model_peers

    peak, done = [0], threading.Event()

    def watch():
        while not done.wait(0.1):
            peak[0] = max(peak[0], memory_of(os.getpid()))

    threading.Thread(target=watch, daemon=True).start()
    took = seconds(lambda: model_peers.WAYS[options.first_call_of](workload, options)[0]())
    done.set()
    weights = sum(weight.nbytes for weight in workload.model.parameters())
    return {"seconds": took, "memory": max(peak[0], memory_of(os.getpid())), "weights": weights}


def memory_of(process):
    """The resident bytes of a process and its descendants. A page that they share counts once."""
    try:
        lines = Path(f"/proc/{process}/smaps_rollup").read_text().splitlines()
        lists = [path.read_text() for path in Path(f"/proc/{process}/task").glob("*/children")]
    except OSError:  # it has ended
        return 0
    own = sum(1024 * int(line.split()[1]) for line in lines if line.startswith("Pss:"))
    return own + sum(map(memory_of, " ".join(lists).split()))


def measure(options):
    import model_workloads
    import torch
    import transformers

    warnings.filterwarnings("always", "transform_interp")
    transformers.logging.disable_progress_bar()
    torch.set_num_threads(options.threads)
    with torch.no_grad():
        workload = model_workloads.load(options.model)
        return (first_call if options.first_call_of else steady)(workload, options)


def in_pinned_process(model, threads, *flags, **settings):
    settings |= {"OMP_NUM_THREADS": threads, "OPENBLAS_NUM_THREADS": 1}
    script, environment = [*sys.argv, f"--model={model}", *flags], {**os.environ, **settings}
    ended = run_pinned(script, threads, environment, stdout=subprocess.PIPE, check=True)
    return json.loads(ended.stdout.splitlines()[-1])


def print_row(name, cells):
    print(f"{name[-32:]:<32}" + "".join(f"{cell:>13}" for cell in cells), flush=True)


def verdict(text, met):
    print(f"{text}: {'met' if met else 'MISSED'}")
    return met


def report_steady(options, threads):
    columns, ratios = ["ours", *options.peers, "limit"], []
    print_row(f"ms on {threads} core(s)", [*columns, "ours/ORT"])
    for model in options.models:
        # No one pays for page faults.
        heap = {"MALLOC_MMAP_THRESHOLD_": 2**30, "MALLOC_TRIM_THRESHOLD_": 2**32}
        row = in_pinned_process(model, threads, **heap)
        ratios += [row["ratio"]] if "ratio" in row else []
        ratio = f"{row['ratio']:.2f}" if "ratio" in row else "-"
        print_row(model, [*(f"{1e3 * row[name]:.1f}" for name in columns), ratio])
    if ratios:
        mean, least = statistics.geometric_mean(ratios), min(ratios)
        text = f"mean {mean:.2f} (target {LEAST_MEAN}), least {least:.2f} (target {LEAST})"
        yield verdict(text, mean >= LEAST_MEAN and least >= LEAST)


def report_first_calls(options, threads):
    columns = ["cold, s", "cached, s", "Inductor, s", "weights, MB", "cold, MB", "cached, MB"]
    print_row(f"first call on {threads} core(s)", columns)
    colds, cacheds, fits = [], [], []
    for model in options.models:
        with tempfile.TemporaryDirectory() as folder:
            caches = {
                "TRANSFORM_INTERP_CACHE": folder,
                "TORCHINDUCTOR_CACHE_DIR": f"{folder}/torch",
            }
            ways = ["ours", "ours", *({"inductor"} & set(options.peers))]
            rows = [
                in_pinned_process(model, threads, f"--first-call-of={way}", **caches)
                for way in ways
            ]
        cold, cached, *peer = rows
        colds += [cold["seconds"] / each["seconds"] for each in peer]
        cacheds.append(cached["seconds"] / cold["seconds"])
        fits.append(cold["memory"] / (MEMORY_FACTOR * cold["weights"] + MEMORY_EXTRA))
        times = [*(f"{row['seconds']:.1f}" for row in rows), "-"][:3]
        sizes = cold["weights"], cold["memory"], cached["memory"]
        print_row(model, [*times, *(f"{size / 1e6:.0f}" for size in sizes)])
    for what, ratios, most in [
        ("cold over Inductor", colds, MOST_COLD),
        ("cached over cold", cacheds, MOST_CACHED),
        ("memory over its bound", fits, 1),
    ]:
        if ratios:
            yield verdict(f"{what}, at most {max(ratios):.2f} (target {most})", max(ratios) <= most)


def param(text):
    name, _, value = text.partition("=")
    return name, json.loads(value)


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    names = "short names, names on Hugging Face or folders; add :decode for one more token"
    parser.add_argument("--models", nargs="+", default=MODELS, help=names)
    parser.add_argument("--peers", nargs="*", default=PEERS, choices=PEERS)
    parser.add_argument("--cores", nargs="+", type=int, default=[1, 2])
    parser.add_argument("--rounds", type=int, default=15)
    parser.add_argument("--schedule", help="in place of the default")
    parser.add_argument("--param", type=param, action="append", default=[], metavar="NAME=VALUE")
    for part in ("steady", "first-call"):
        parser.add_argument(f"--{part}", action=argparse.BooleanOptionalAction, default=True)
    parser.add_argument("--threads", type=int, help=argparse.SUPPRESS)
    parser.add_argument("--model", help=argparse.SUPPRESS)
    parser.add_argument("--first-call-of", help=argparse.SUPPRESS)
    options = parser.parse_args()
    if options.threads:
        print(json.dumps(measure(options)))
        return False
    counts = [count for count in options.cores if count <= len(os.sched_getaffinity(0))] or [1]
    met = [each for n in counts if options.steady for each in report_steady(options, n)]
    return not all([*met, *(report_first_calls(options, counts[-1]) if options.first_call else [])])


if __name__ == "__main__":
    sys.exit(main())
