"""Runs random loops against their meaning in Python. The exit status is 1 if any fails."""

import argparse
import multiprocessing
import os
import re
import sys
import time
from collections import Counter, defaultdict
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from textwrap import indent

from oracle.__main__ import parse_seeds

from .trials import FAILED, OUTCOMES, REFUSED, trial_for


def _options():
    parser = argparse.ArgumentParser("python -m loops", description=__doc__)
    parser.add_argument(
        "--seeds", type=parse_seeds, default="0:100", help="such as 0:3000 or 7,12,30:40"
    )
    parser.add_argument("--jobs", type=int, default=1, help="processes to run them in")
    parser.add_argument("--save", type=Path, metavar="FOLDER", help="write each case here")
    return parser.parse_args()


def _save(trial, folder):
    folder.mkdir(parents=True, exist_ok=True)
    case = trial.case
    notes = [trial.outcome, trial.remark, *sorted(case.forms), ""]
    files = {
        "mlir": case.source,
        "sched": case.schedule,
        "py": case.python,
        "txt": "\n".join(notes),
    }
    for suffix, text in (files | {"scheduled.mlir": trial.ir}).items():
        (folder / f"{case.seed}.{suffix}").write_text(text)


def _try(seed, folder):
    """What the report needs of a trial."""
    trial = trial_for(seed)
    if folder:
        _save(trial, folder)
    return trial.outcome, trial.remark, trial.case.forms


def _kind(remark):
    """A message's first line, without its place and its numbers."""
    return re.sub(r"\d+", "N", re.sub(r"^\S+:\d+: ", "", remark.partition("\n")[0]))[:150]


def _list(title, seeds_by_kind):
    print(f"\n{title}:" if seeds_by_kind else "", end="\n" * bool(seeds_by_kind))
    for kind, seeds in sorted(seeds_by_kind.items(), key=lambda item: -len(item[1])):
        print(f"{len(seeds):5} {kind}\n      seeds {','.join(map(str, seeds[:12]))}")


def main():
    options, began = _options(), time.monotonic()
    os.environ.setdefault("TRANSFORM_INTERP_TIMEOUT", "60")
    counts, refusals, failures = defaultdict(Counter), defaultdict(list), defaultdict(list)
    with ProcessPoolExecutor(options.jobs, multiprocessing.get_context("fork")) as executor:
        results = executor.map(_try, options.seeds, [options.save] * len(options.seeds))
        for seed, (outcome, remark, forms) in zip(options.seeds, results):
            for form in ["", *forms]:
                counts[form][outcome] += 1
            if outcome == FAILED:
                failures[_kind(remark)].append(seed)
                print(f"seed {seed}:\n{indent(remark[:1200], '    ')}", flush=True)
            elif outcome == REFUSED and not any(form.startswith("hazard") for form in forms):
                refusals[_kind(remark)].append(seed)
    total = counts.pop("")
    print(f"{'':50}{''.join(f'{outcome:>10}' for outcome in OUTCOMES)}")
    for form, count in sorted(counts.items()):
        print(f"{form:50}{''.join(f'{count[outcome]:10}' for outcome in OUTCOMES)}")
    _list("Refused, with no hazard planted", refusals)
    _list("Failed", failures)
    summary = ", ".join(f"{total[outcome]} {outcome}" for outcome in OUTCOMES)
    print(f"\n{total.total()} loops in {time.monotonic() - began:.0f} s: {summary}")
    return bool(failures)


if __name__ == "__main__":
    sys.exit(main())
