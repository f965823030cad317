"""Interleaved timing, so that a noisy machine treats all contenders alike."""

import os
import statistics
import subprocess
import sys
import time
from pathlib import Path

ROOT = Path(__file__).parent.parent


def run_pinned(arguments, threads, environment, **options):
    """Runs a Python script on `threads` cores. It is pinned from its start, and so are its threads."""
    cores = sorted(os.sched_getaffinity(0))[-threads:]
    return subprocess.run(
        [sys.executable, *arguments, f"--threads={threads}"],
        env={name: str(value) for name, value in environment.items()},
        preexec_fn=lambda: os.sched_setaffinity(0, cores),
        **options,
    )


def seconds(call):
    start = time.perf_counter()
    call()
    return time.perf_counter() - start


def interleave(calls, rounds, pause=0, warm=False):
    """Each contender's times, from rounds in which the order rotates."""
    names, times = list(calls), {name: [] for name in calls}
    for number in range(rounds):
        turn = number % len(names)
        for name in names[turn:] + names[:turn]:
            time.sleep(pause)  # lets the last contender's threads stop spinning
            if warm:  # wakes its own threads, and fills the caches with its own data
                calls[name]()
            times[name].append(seconds(calls[name]))
    return times


def speedup(times, over):
    """The lower quartile, the median and the upper quartile of the ratio within a round."""
    return statistics.quantiles(peer / own for peer, own in zip(over, times))
