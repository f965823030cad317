"""How near the guided search comes to the exhaustive best in 5% of the trials, beside random search.

Every search runs for real, on one pinned core. The winners are then timed again, interleaved,
with the exhaustive search's best points. The studies are kept in --folder, so a run can be resumed;
the first one takes about 30 minutes. Exits with 1 if the median of the seeds misses the target.
"""

import argparse
import json
import os
import statistics
import sys
from functools import partial
from pathlib import Path

import numpy as np
from timing import ROOT, interleave

import transform_interp as ti

FILES = ROOT / "kernels/matmul.mlir", ROOT / "benchmarks/search_space.sched"
SHAPES = [(500, 512), (512, 576)]
SEEDS, SHARE, TARGET = range(5), 0.05, 1.03
CHALLENGERS = 12


def judge(points, rounds):
    """Each point's time, as a multiple of the fastest one's."""
    rng = np.random.default_rng(0)
    a, b = (rng.random(shape, np.float32) for shape in SHAPES)
    c = a @ b
    calls = {p: partial(ti.compile(*FILES, params=json.loads(p)), a, b, out=c) for p in points}
    times = interleave(calls, rounds, warm=True)
    typical = [statistics.median(each) for each in zip(*times.values())]
    pace = {p: statistics.median(t / u for t, u in zip(own, typical)) for p, own in times.items()}
    return {point: value / min(pace.values()) for point, value in pace.items()}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--folder", type=Path, default=ROOT / "build/search")
    parser.add_argument("--rounds", type=int, default=200)
    options = parser.parse_args()
    options.folder.mkdir(parents=True, exist_ok=True)
    os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})
    tune = partial(ti.tune, *FILES, shapes=SHAPES)

    whole = tune(trials=10_000, study=options.folder / "exhaustive.db")
    legal = sorted((t for t in whole.trials if t.status == "ok"), key=lambda t: t.seconds)
    assert whole.exhaustive and len(legal) >= 1000
    budget = int(SHARE * len(legal))
    print(f"{len(legal)} legal points, {budget} trials for each search", flush=True)
    winners = {
        (search, seed): json.dumps(tune(trials=budget, search=search, seed=seed, study=options.folder / f"{search}-{seed}.db").best.params)
        for search in ("guided", "random")
        for seed in SEEDS
    }  # fmt: skip
    leaders = [json.dumps(trial.params) for trial in [whole.best, *legal[:CHALLENGERS]]]
    pace = judge(dict.fromkeys([*leaders, *winners.values()]), options.rounds)
    best = min(leaders, key=pace.get)
    print(f"exhaustive best: {best}")
    medians = {}
    for search in ("guided", "random"):
        behind = [pace[winners[search, seed]] / pace[best] for seed in SEEDS]
        medians[search] = statistics.median(behind)
        each = ", ".join(f"{ratio - 1:+.1%}" for ratio in behind)
        print(f"{search:<8} time over the best: median {medians[search] - 1:+.1%}; seeds {each}")
    print(f"target {TARGET - 1:+.0%}: {'met' if medians['guided'] <= TARGET else 'MISSED'}")
    return medians["guided"] > TARGET


if __name__ == "__main__":
    sys.exit(main())
