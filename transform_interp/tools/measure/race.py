"""Checks compiled kernels against the reference, and times them in turns. It runs in a worker.

The worker keeps the inputs and the reference results. Each race is a fork of it.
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

_SAMPLE_SECONDS = 0.002  # shorter calls are repeated
_SELF_WARMING_SECONDS = 0.1  # longer ones need no call before them
_SLOWER_AT_FIRST, _SLOWER_AFTER_THREE = 2.0, 1.12
_LINE, _LINES = 64, 64


@dataclass(frozen=True)
class Workload:
    """The inputs for one shape. `digest` tells them from any others."""

    sizes: Inputs
    given: dict[int, Array]
    seed: int
    digest: str


@dataclass(frozen=True)
class Rules:
    """Rounds go on until `seconds` have passed, within `rounds`, the fewest and the most.

    `to_beat` is the time of the best point so far, as a share of the last contender's.
    """

    rounds: tuple[int, int]
    seconds: float
    cold: bool
    tolerance: Tolerance
    to_beat: float | None = None
    simulated: bool = False


Case = tuple[Inputs, list[Array], Outputs]
_cases: dict[str, Case] = {}
_ballast: list[Array] = []


def race(
    programs: list[Program], reference: Program, workloads: Sequence[Workload], rules: Rules
) -> Timings | Failure:
    for stale in _cases.keys() - {workload.digest for workload in workloads}:
        del _cases[stale]
    cases = [_case(reference, workload) for workload in workloads]
    for program in programs:
        backend_of(program.target).prepare_to_fork()
    outcome = run_forked(partial(_race, programs, cases, rules))
    if not isinstance(outcome, Death):
        return outcome
    assert channel.link is not None
    contender = int(outcome.activity) if outcome.activity.isdigit() else 0
    if outcome.timed_out:
        return Failure(contender, TIMEOUT, f"a call took longer than {channel.link.seconds:g} s")
    return Failure(contender, CRASHED, f"crashed in native code ({how_it_died(outcome.code)})")


def _case(reference: Program, workload: Workload) -> Case:
    if workload.digest not in _cases:
        channel.announce("making the inputs")
        inputs = InputMaker(reference, [], workload.given).make(workload.sizes, workload.seed)
        channel.announce("running the unscheduled kernel")
        expected = run_once(kernel_of(reference), reference, inputs)[0]
        _cases[workload.digest] = workload.sizes, inputs, expected
    return _cases[workload.digest]


class _Lost(Exception):
    pass


def _race(programs: list[Program], cases: list[Case], rules: Rules) -> Timings | Failure:
    gc.disable()
    cases = [(sizes, list(map(_moved, inputs)), expected) for sizes, inputs, expected in cases]
    try:
        contenders = [_Contender(n, program, cases, rules) for n, program in enumerate(programs)]
        flush = _cache_flusher() if rules.cold else None
        rounds: list[list[list[float]]] = []
        deadline, (fewest, most), dropped = time.monotonic() + rules.seconds, rules.rounds, False
        while len(rounds) < most and (len(rounds) < fewest or time.monotonic() < deadline):
            turn = len(rounds) % len(contenders)
            times = {c.number: c.sample(flush) for c in contenders[turn:] + contenders[:turn]}
            rounds.append([times[number] for number in range(len(contenders))])
            if dropped := _is_clear_loser(rounds, rules.to_beat):
                break
        for contender in contenders if rounds else []:
            contender.check_last_calls()
    except _Lost as lost:
        return lost.args[0]
    return Timings(rounds, [contender.cores for contender in contenders], dropped)


def _moved(array: Array) -> Array:
    """A copy at a random cache line, so that one race's luck with addresses is not every race's."""
    storage = np.empty(array.nbytes + _LINE * (_LINES + 1), np.uint8)
    start = -storage.ctypes.data % _LINE + _LINE * secrets.randbelow(_LINES)
    copy = storage[start : start + array.nbytes].view(array.dtype).reshape(array.shape)
    copy[...] = array
    _ballast.append(np.empty(1024 + 16 * secrets.randbelow(4096), np.uint8))  # moves temporaries
    return copy


def _is_clear_loser(rounds: list[list[list[float]]], to_beat: float | None) -> bool:
    """Whether even the first contender's luckiest round was far behind."""
    # One short call may have been interrupted.
    if to_beat is None or (len(rounds) == 1 and min(rounds[0][0]) < _SELF_WARMING_SECONDS):
        return False
    mean = statistics.geometric_mean
    luckiest = min(mean(times[0]) / mean(times[-1]) for times in rounds) / to_beat
    return luckiest > (_SLOWER_AT_FIRST if len(rounds) < 3 else _SLOWER_AFTER_THREE)


class _Contender:
    def __init__(self, number: int, program: Program, cases: list[Case], rules: Rules) -> None:
        self.number, self.program, self.cases, self.rules = number, program, cases, rules
        self.cores: int | None = None
        self.latest: list[Outputs] = []
        self.is_slow: list[bool] = []
        channel.announce(str(number))
        try:
            self._first_calls()
        except (ExecutionError, KernelFault) as error:
            raise _Lost(Failure(number, CRASHED, str(error))) from None
        except (KernelError, Fault) as error:
            status = WRONG if isinstance(error, Fault) else FAILED
            raise _Lost(Failure(number, status, str(error))) from None

    def _first_calls(self) -> None:
        if self.program.sites or self.rules.simulated:  # the code itself cannot run here
            self.latest = [CheckedKernel(self.program)(inputs) for _, inputs, _ in self.cases]
        else:
            self.kernel = kernel_of(self.program)
            for _, inputs, _ in self.cases:
                channel.announce(str(self.number))
                outputs, seconds = run_once(self.kernel, self.program, inputs)
                self.latest.append({name: _moved(array) for name, array in outputs.items()})
                self.is_slow.append(seconds > _SELF_WARMING_SECONDS)
            # Threads stay once they are made, so this is exact only for the first contender.
            self.cores = (
                None if self.number or self.program.device else min(thread_count(), host().cores)
            )
        self.check_last_calls()

    def check_last_calls(self) -> None:
        channel.announce(str(self.number))
        for (sizes, _, expected), actual in zip(self.cases, self.latest):
            found = compare_outputs(self.program, actual, expected, sizes, self.rules.tolerance)
            for name, comparison in found.items():
                if comparison.difference:
                    raise _Lost(Failure(self.number, WRONG, f"{name}: {comparison.difference}"))

    def sample(self, flush: Callable[[], object] | None) -> list[float]:
        try:
            return [self._sample(shape, flush) for shape in range(len(self.cases))]
        except ExecutionError as error:
            raise _Lost(Failure(self.number, CRASHED, str(error))) from None

    def _sample(self, shape: int, flush: Callable[[], object] | None) -> float:
        channel.announce(str(self.number))
        if flush or self.is_slow[shape]:
            return self._call(shape, flush)
        self._call(shape, None)
        deadline = time.perf_counter() + _SAMPLE_SECONDS
        times = [self._call(shape, None)]
        while time.perf_counter() < deadline:
            times.append(self._call(shape, None))
        return statistics.median(times)

    def _call(self, shape: int, flush: Callable[[], object] | None) -> float:
        """Results go where the last call's did, so that no page fault is timed."""
        program, latest, arguments = self.program, self.latest[shape], list(self.cases[shape][1])
        for number in (n for n, spec in enumerate(program.arguments) if spec.is_memref):
            latest[f"arg{number}"][...] = arguments[number]
            arguments[number] = latest[f"arg{number}"]
        specs = enumerate(program.results)
        out = tuple(None if spec.shape is None else latest[f"result{n}"] for n, spec in specs)
        if flush:
            flush()
        returned, seconds = self.kernel.timed(*arguments, out=out or None)
        self.latest[shape] = outputs_of(program, arguments, returned)
        return seconds


def thread_count() -> int:
    return len(os.listdir("/proc/self/task")) if os.path.isdir("/proc/self/task") else 1


def _cache_flusher() -> Callable[[], object]:
    target = host()
    other_data = np.ones((2 * target.l3_bytes + 2 * target.l2_bytes) // 8, np.int64)
    return other_data.sum
