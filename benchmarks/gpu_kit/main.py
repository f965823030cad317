"""Checks the exported kernels on this machine's first GPU, and times them against their peers.

Exits with 1 if a kernel fails or hangs, if a target is missed, or if the time runs out before the
sanitizer's turn.
"""

import argparse
import os
import signal
import sys
from pathlib import Path

from . import checks, contests
from .session import Session
from .supervision import FOLDER, PASSED

# The parts of the budget by which each phase must end. What one leaves goes to the next.
_CHECKED_BY, _TIMED_BY, _SANITIZED_BY = 0.35, 0.85, 0.98


def _parser():
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("--output", type=Path, default=FOLDER / "results.json", help="rewritten after each step")
    add("--only", default="", metavar="PATTERN", help="a regular expression for kernels' names")
    add("--skip", action="append", default=[], choices=["timing", "sanitizer"])
    add("--budget", type=float, default=480, metavar="SECONDS")
    add("--patience", type=float, default=15, metavar="SECONDS", help="until a call counts as hung")
    add("--jobs", type=int, default=min(6, os.cpu_count() or 1), help="checks that run at once")
    add("--small", action="store_true", help="only small sizes, to test the kit itself")
    return parser


def _probe(session):
    outcome = session.run("probe", {}, session.deadline(1))
    if outcome.status != PASSED:
        sys.exit(f"the GPU cannot be used: {outcome.cause}")
    gpu = session.gpu = outcome.said("gpu")[0]
    packages = (f"{name} {version}" for name, version in gpu["packages"].items() if version)
    session.save(f"{gpu['name']}, sm_{gpu['capability']}; {', '.join(packages)}")


def main():
    session = Session(options := _parser().parse_args())
    if not session.kernels:
        sys.exit(f"no kernel's name matches {options.only!r}")
    options.output.parent.mkdir(parents=True, exist_ok=True)
    signal.signal(signal.SIGTERM, lambda *_: sys.exit("terminated"))  # which ends the tasks too
    _probe(session)
    checks.check_results(session, session.deadline(_CHECKED_BY))
    if "timing" not in options.skip:
        contests.time_all(session, session.deadline(_TIMED_BY))
    checks.check_arrays(session, session.deadline(_SANITIZED_BY))
    if "sanitizer" not in options.skip:
        checks.sanitize(session, session.deadline(_SANITIZED_BY))
    return not session.summarize()
