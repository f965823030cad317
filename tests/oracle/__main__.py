"""Runs random graphs and schedules against NumPy. The exit status is 1 if any fails."""

import argparse
import multiprocessing
import os
import sys
import time
from collections import Counter, defaultdict
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from functools import partial
from pathlib import Path
from textwrap import fill, indent

from .memcheck import VALGRIND_CPU, faults_under_valgrind
from .schedules import statements_in
from .shrinking import shrink
from .trials import threaded, trial_for


def parse_seeds(text):
    bounds = [[int(n) for n in part.split(":")] for part in text.split(",")]
    return [seed for each in bounds for seed in (range(*each) if len(each) > 1 else each)]


def _options():
    parser = argparse.ArgumentParser("python -m oracle", description=__doc__)
    parser.add_argument(
        "--seeds", type=parse_seeds, default="0:100", help="such as 0:2000 or 7,12,30:40"
    )
    parser.add_argument("--jobs", type=int, default=1, help="processes to run them in")
    parser.add_argument("--threads", action="store_true", help="each schedule must use threads")
    parser.add_argument(
        "--valgrind", action="store_true", help="run the scheduled kernels under memcheck"
    )
    parser.add_argument("--save", type=Path, metavar="FOLDER", help="write each failing case here")
    parser.add_argument(
        "--shrink", action="store_true", help="also write a smaller version of each"
    )
    options = parser.parse_args()
    if options.shrink and (options.valgrind or not options.save):
        parser.error("--shrink needs --save, and does not work with --valgrind")
    return options


def _save(trial, folder, name):
    folder.mkdir(parents=True, exist_ok=True)
    (folder / f"{name}.mlir").write_text(trial.graph.text)
    (folder / f"{name}.sched").write_text("\n".join([*trial.lines, ""]))
    shapes = [[getattr(a, "shape", a) for a in call.arguments] for call in trial.graph.calls()]
    worlds = [f"arguments in world {n}: {each}" for n, each in enumerate(shapes)]
    (folder / f"{name}.txt").write_text("\n".join([trial.failure, *worlds, ""]))


def _try(options, seed):
    if options.valgrind and options.threads:
        trial = threaded(seed, VALGRIND_CPU)
    else:
        trial = trial_for(seed, options.threads, VALGRIND_CPU if options.valgrind else None)
    if trial.failure and options.shrink:
        _save(shrink(trial), options.save, f"{seed}.shrunk")
    return trial


def _under_valgrind(trials, jobs):
    shares = [share for n in range(jobs) if (share := trials[n::jobs])]
    cases = [[(trial.program, trial.graph.calls()) for trial in share] for share in shares]
    with ThreadPoolExecutor(jobs) as executor:
        for share, faults in zip(shares, executor.map(faults_under_valgrind, cases)):
            for trial, fault in zip(share, faults):
                trial.failure = fault
                yield trial


def _finished(options):
    waiting = []
    with ProcessPoolExecutor(options.jobs, multiprocessing.get_context("fork")) as executor:
        for trial in executor.map(partial(_try, options), options.seeds):
            if options.valgrind and not trial.failure:
                waiting.append(trial)
            else:
                yield trial
    yield from _under_valgrind(waiting, options.jobs)


def main():
    options, began = _options(), time.monotonic()
    os.environ.setdefault("TRANSFORM_INTERP_TIMEOUT", "30")
    kinds, elements, statements, failures = Counter(), Counter(), Counter(), defaultdict(list)
    for trial in _finished(options):
        kinds.update(trial.graph.kinds)
        elements.update(
            {value.element.name for step in trial.graph.steps for value in step.defined}
        )
        if not trial.failure:
            statements.update(statements_in(trial.lines))
            continue
        failures[trial.kind].append(trial.seed)
        print(f"seed {trial.seed}:\n{indent(trial.failure[:1200], '    ')}", flush=True)
        if options.save:
            _save(trial, options.save, trial.seed)
    for title, counts in [("ops", kinds), ("graphs with", elements), ("accepted", statements)]:
        print(
            fill(f"{title}: " + ", ".join(f"{name} {n}" for name, n in counts.most_common()), 100),
            end="\n\n",
        )
    for kind, seeds in sorted(failures.items(), key=lambda item: -len(item[1])):
        print(f"{len(seeds):4} {kind}\n     seeds {','.join(map(str, seeds[:12]))}")
    failed = sum(map(len, failures.values()))
    print(f"{failed} of {len(options.seeds)} graphs failed, in {time.monotonic() - began:.0f} s")
    return bool(failed)


if __name__ == "__main__":
    sys.exit(main())
