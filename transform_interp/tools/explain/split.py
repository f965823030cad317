"""Times the copies and the compute of each pipeline. It runs in a worker."""

import ctypes
import statistics
import time
from functools import partial

from ...backends.backend import kernel_of
from ...program.explanation import Split
from ...program.interface import CLOCK_FUNCTION, CLOCKS_PER_PIPELINE, MAX_CLOCKED, Program
from ...program.sizes import Inputs
from ...runtime import imports
from ...runtime.arrays import Array
from ...support.errors import KernelError
from ...support.isolation import channel
from ...support.isolation.forks import Death, run_forked
from ...support.isolation.pool import how_it_died
from ..measure.outputs import run_once
from ..measure.run import RunOptions
from ..measure.timing import thread_count

_SECONDS, _MIN_RUNS = 0.4, 3


def choose_sizes(program: Program, options: RunOptions) -> Inputs:
    return options.input_maker(program).sizes()


def measure_split(
    clocked: Program, scheduled: Program | None, pipelines: int, options: RunOptions
) -> tuple[list[Split], float | None]:
    """The split of each pipeline, and the time of a call of `scheduled`."""
    maker = options.input_maker(clocked)
    inputs = maker.make(maker.sizes(), options.seed)
    outcome = run_forked(partial(_measure, clocked, scheduled, pipelines, inputs))
    if isinstance(outcome, Death):
        how = "took too long" if outcome.timed_out else f"crashed ({how_it_died(outcome.code)})"
        raise KernelError(f"the kernel {how}")
    return outcome


def _measure(
    clocked: Program, scheduled: Program | None, pipelines: int, inputs: list[Array]
) -> tuple[list[Split], float | None]:
    runtime, count = imports.runtime("clocks.ll"), min(pipelines, MAX_CLOCKED) * CLOCKS_PER_PIPELINE
    totals = (ctypes.c_int64 * count).from_address(runtime.address("totals"))
    kernel = kernel_of(clocked, supplied={CLOCK_FUNCTION: runtime.address(CLOCK_FUNCTION)})
    run_once(kernel, clocked, inputs)
    threads, other = thread_count(), scheduled and kernel_of(scheduled)
    runs: list[list[float]] = []
    as_scheduled, deadline = [], time.monotonic() + _SECONDS
    while len(runs) < _MIN_RUNS or time.monotonic() < deadline:
        channel.announce("running the kernel")
        totals[:] = [0] * len(totals)
        seconds = run_once(kernel, clocked, inputs)[1]
        runs.append([seconds, *(total / 1e9 / threads for total in totals)])
        as_scheduled += [run_once(other, clocked, inputs)[1]] if other else []
    call, *clocks = sorted(runs)[len(runs) // 2]
    # Each pipeline has a clock for its loop, for the copies inside it, and for those outside it.
    splits = [
        Split(inside + outside, max(loop - inside, 0), call)
        for loop, inside, outside in zip(*[iter(clocks)] * CLOCKS_PER_PIPELINE)
    ]
    return splits, statistics.median(as_scheduled) if as_scheduled else None
