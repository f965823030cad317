"""Checks compiled kernels against the reference, and times them interleaved. It runs in a worker.

The worker keeps the inputs and the reference results. Each timing runs in a fork of it.
"""

import gc
import os
import secrets
import statistics
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np

from ...backends.backend import backend_of, kernel_of
from ...program.host import host
from ...program.interface import Program
from ...program.sizes import Inputs
from ...runtime.arrays import Array
from ...support.errors import ExecutionError, KernelError
from ...support.isolation import channel
from ...support.isolation.forks import Death, run_forked
from ...support.isolation.pool import how_it_died
from ..check.checked_kernel import CheckedKernel, Fault, KernelFault
from ..tune.records import CRASHED, FAILED, TIMEOUT, WRONG, Failure, Timings
from .inputs import InputMaker
from .outputs import Outputs, Tolerance, compare_outputs, outputs_of, run_once
from .steady import Steady

_SAMPLE_SECONDS = 0.002  # shorter calls are repeated
_LONG_CALL_SECONDS = 0.1  # longer calls need no warm-up call
_MAX_SLOWDOWN_AT_FIRST, _MAX_SLOWDOWN_AFTER_THREE = 2.0, 1.12
_LINE_BYTES, _OFFSET_LINES = 64, 64


@dataclass(frozen=True)
class Workload:
    """The inputs for one set of shapes. `digest` identifies them."""

    sizes: Inputs
    given: dict[int, Array]
    seed: int
    digest: str


@dataclass(frozen=True)
class TimingRules:
    """Rounds continue until `seconds` have passed. `rounds` is their minimum and maximum number.

    `to_beat` is the time of the best point so far, divided by the time of the last program.
    """

    rounds: tuple[int, int]
    seconds: float
    cold: bool
    tolerance: Tolerance
    to_beat: float | None = None
    simulated: bool = False


Case = tuple[Inputs, list[Array], Outputs]  # the sizes, the inputs and the expected outputs
_cases: dict[str, Case] = {}
_padding: list[Array] = []  # allocations of random sizes, which shift a kernel's temporaries


def time_interleaved(
    programs: list[Program], reference: Program, workloads: Sequence[Workload], rules: TimingRules
) -> Timings | Failure:
    for stale in _cases.keys() - {workload.digest for workload in workloads}:
        del _cases[stale]
    cases = [_case(reference, workload) for workload in workloads]
    for program in programs:
        backend_of(program.target).prepare_to_fork()
    outcome = run_forked(partial(_time_in_fork, programs, cases, rules))
    if not isinstance(outcome, Death):
        return outcome
    assert channel.link is not None
    # The fork announces the index of each program before it runs it.
    index = int(outcome.activity) if outcome.activity.isdigit() else 0
    if outcome.timed_out:
        return Failure(index, TIMEOUT, f"a call took longer than {channel.link.seconds:g} s")
    return Failure(index, CRASHED, f"crashed in native code ({how_it_died(outcome.code)})")


def _case(reference: Program, workload: Workload) -> Case:
    if workload.digest not in _cases:
        channel.announce("making the inputs")
        inputs = InputMaker(reference, [], workload.given).make(workload.sizes, workload.seed)
        channel.announce("running the unscheduled kernel")
        expected = run_once(kernel_of(reference), reference, inputs)[0]
        _cases[workload.digest] = workload.sizes, inputs, expected
    return _cases[workload.digest]


class _Failed(Exception):
    """Holds the `Failure` that ends a timing."""


def _time_in_fork(
    programs: list[Program], cases: list[Case], rules: TimingRules
) -> Timings | Failure:
    gc.disable()
    cases = [(sizes, list(map(_relocated, inputs)), expected) for sizes, inputs, expected in cases]
    try:
        timers = [_Timer(index, program, cases, rules) for index, program in enumerate(programs)]
        flush = _cache_flusher() if rules.cold else None
        rounds: list[list[list[float]]] = []
        deadline, dropped = time.monotonic() + rules.seconds, False
        min_rounds, max_rounds = rules.rounds
        while not dropped and len(rounds) < max_rounds:
            if len(rounds) >= min_rounds and time.monotonic() >= deadline:
                break
            first = len(rounds) % len(timers)
            times = {timer: timer.sample(flush) for timer in timers[first:] + timers[:first]}
            rounds.append([times[timer] for timer in timers])
            dropped = _is_clear_loser(rounds, rules.to_beat)
        for timer in timers if rounds else []:
            timer.check_last_calls()
    except _Failed as failed:
        return failed.args[0]
    return Timings(rounds, [timer.cores for timer in timers], dropped)


def _relocated(array: Array) -> Array:
    """A copy at a random cache line, so that lucky addresses do not favour every timing."""
    storage = np.empty(array.nbytes + _LINE_BYTES * (_OFFSET_LINES + 1), np.uint8)
    start = -storage.ctypes.data % _LINE_BYTES + _LINE_BYTES * secrets.randbelow(_OFFSET_LINES)
    copy = storage[start : start + array.nbytes].view(array.dtype).reshape(array.shape)
    copy[...] = array
    _padding.append(np.empty(1024 + 16 * secrets.randbelow(4096), np.uint8))
    return copy


def _is_clear_loser(rounds: list[list[list[float]]], to_beat: float | None) -> bool:
    """Whether the first program was far slower than the best point, even in its best round."""
    # One short call may have been interrupted.
    if to_beat is None or (len(rounds) == 1 and min(rounds[0][0]) < _LONG_CALL_SECONDS):
        return False
    mean = statistics.geometric_mean
    slowdown = min(mean(times[0]) / mean(times[-1]) for times in rounds) / to_beat
    return slowdown > (_MAX_SLOWDOWN_AT_FIRST if len(rounds) < 3 else _MAX_SLOWDOWN_AFTER_THREE)


class _Timer:
    """Calls one program on each case, checks its results, and times it."""

    def __init__(self, index: int, program: Program, cases: list[Case], rules: TimingRules) -> None:
        self.index, self.program, self.cases, self.rules = index, program, cases, rules
        self.cores: int | None = None
        self.latest: list[Outputs] = []
        self.is_slow: list[bool] = []
        self.kernels: list[Steady] = []  # for each case
        channel.announce(str(index))
        try:
            self._first_calls()
        except (ExecutionError, KernelFault) as error:
            raise _Failed(Failure(index, CRASHED, str(error))) from None
        except (KernelError, Fault) as error:
            status = WRONG if isinstance(error, Fault) else FAILED
            raise _Failed(Failure(index, status, str(error))) from None

    def _first_calls(self) -> None:
        if self.program.sites or self.rules.simulated:  # the code itself cannot run here
            self.latest = [CheckedKernel(self.program)(inputs) for _, inputs, _ in self.cases]
        else:
            kernel = kernel_of(self.program)
            for _, inputs, _ in self.cases:
                channel.announce(str(self.index))
                self.kernels.append(Steady(kernel, self.program, inputs))
                outputs, seconds = run_once(self.kernels[-1], self.program, inputs)
                self.latest.append({name: _relocated(array) for name, array in outputs.items()})
                self.is_slow.append(seconds > _LONG_CALL_SECONDS)
            # Threads outlive the call, so the count is exact only for the first program.
            if self.index == 0 and not self.program.device:
                self.cores = min(thread_count(), host().cores)
        self.check_last_calls()

    def check_last_calls(self) -> None:
        channel.announce(str(self.index))
        for (sizes, _, expected), actual in zip(self.cases, self.latest):
            compared = compare_outputs(self.program, actual, expected, sizes, self.rules.tolerance)
            for name, comparison in compared.items():
                if comparison.difference:
                    raise _Failed(Failure(self.index, WRONG, f"{name}: {comparison.difference}"))

    def sample(self, flush: Callable[[], object] | None) -> list[float]:
        try:
            return [self._sample(shape, flush) for shape in range(len(self.cases))]
        except ExecutionError as error:
            raise _Failed(Failure(self.index, CRASHED, str(error))) from None

    def _sample(self, shape: int, flush: Callable[[], object] | None) -> float:
        channel.announce(str(self.index))
        if flush or self.is_slow[shape]:
            return self._call(shape, flush)
        self._call(shape, None)
        deadline = time.perf_counter() + _SAMPLE_SECONDS
        times = [self._call(shape, None)]
        while time.perf_counter() < deadline:
            times.append(self._call(shape, None))
        return statistics.median(times)

    def _call(self, shape: int, flush: Callable[[], object] | None) -> float:
        """Time one call. It reuses the last call's outputs, so that no page fault is timed."""
        program, latest, arguments = self.program, self.latest[shape], list(self.cases[shape][1])
        for number in (n for n, spec in enumerate(program.arguments) if spec.is_memref):
            latest[f"arg{number}"][...] = arguments[number]
            arguments[number] = latest[f"arg{number}"]
        specs = enumerate(program.results)
        out = tuple(None if spec.shape is None else latest[f"result{n}"] for n, spec in specs)
        if flush:
            flush()
        returned, seconds = self.kernels[shape].timed(*arguments, out=out or None)
        self.latest[shape] = outputs_of(program, arguments, returned)
        return seconds


def thread_count() -> int:
    return len(os.listdir("/proc/self/task")) if os.path.isdir("/proc/self/task") else 1


def _cache_flusher() -> Callable[[], object]:
    cache_bytes = host().l3_bytes + host().l2_bytes
    return np.ones(2 * cache_bytes // 8, np.int64).sum
