"""Timing jobs: each compiles some points and times them, on the machine that is being tuned for."""

import pickle
import tempfile
import threading
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import lru_cache

from ... import api
from ...program.host import Host, hardware, host
from ...program.interface import Program
from ...program.request import Build
from ...runtime import imports
from ...support.errors import KernelError, MachineError, ScheduleError
from ...support.isolation import pool
from ..measure import core_locks
from ..measure.inputs import InputMaker
from ..measure.timing import TimingRules, Workload, time_interleaved
from .defaults import with_defaults
from .objective import time_with
from .records import FAILED, Failure, Timings
from .space import Params

_SIMULATED_SIZE = 200  # small enough for the simulator to finish in a second
_one_at_a_time = threading.Lock()

Outcome = list[Timings] | Failure  # a `Timings` for each repeat
OnDone = Callable[[Outcome, str | None], None]  # also given the cluster worker's address


@dataclass(frozen=True)
class TimingJob:
    """The `points` are timed interleaved. That is done `repeats` times, each in a new process."""

    request: Build
    hardware: str
    workloads: tuple[Workload, ...]
    timeout: float
    objective: tuple[str, ...] | None
    rules: TimingRules
    points: tuple[Params, ...] = ()
    repeats: int = 1


class Runner:
    """Runs each job immediately, on this machine. `Cluster` overrides that."""

    def machines(self) -> dict[str, Host]:
        """The kinds of hardware that are available, the most common first."""
        return {hardware(): host()}

    def use(self, chosen_hardware: str) -> None:
        """From now on, run jobs only on this hardware."""

    def wait_for_room(self) -> None:
        """Return once `start` would not have to wait."""

    def start(self, job: TimingJob, on_done: OnDone) -> None:
        on_done(run_job(job), None)

    def finish(self) -> None:
        """Wait for every job that was started."""

    def close(self) -> None:
        pass

    def run(self, job: TimingJob) -> Outcome:
        outcomes: list[Outcome] = []
        self.start(job, lambda outcome, _: outcomes.append(outcome))
        self.finish()
        return outcomes[0]


def run_job(job: TimingJob) -> Outcome:
    if hardware() != job.hardware:
        raise MachineError(f"this machine is {hardware()}, but the study is for {job.hardware}")
    with _one_at_a_time:
        try:
            outcome = _compile_and_time(job)
        except OSError as error:
            raise MachineError(f"cannot run a trial: {error}") from None
        if isinstance(outcome, Failure):
            check_disk()
        return outcome


def check_disk() -> None:
    """Raise if the disk is full, so that a failure which it caused is not blamed on a point."""
    try:
        with tempfile.TemporaryFile() as file:
            file.write(bytes(1 << 20))
    except OSError as error:
        raise MachineError(f"cannot write temporary files: {error.strerror}") from None


def _compile_and_time(job: TimingJob) -> Outcome:
    requests = [replace(job.request, params=params) for params in job.points]
    programs: list[Program] = []
    with core_locks.claimed(alone=False):
        reference = _compiled(job.request.unscheduled())
        try:
            for request in requests:
                programs.append(_compiled(request))
        except (ScheduleError, KernelError) as error:
            return Failure(len(programs), FAILED, f"it does not compile: {error}")
        checkable = list(map(_runnable_here, requests, programs)) if job.objective else programs
    repeats = []
    with core_locks.claimed(alone=True):
        if job.objective and (failure := _check_results(job, checkable, reference)):
            return failure
        for repeat in range(job.repeats):
            if job.objective:
                outcome = _time_with_objective(job, programs, repeat)
            else:
                outcome = _time_in_worker(job, programs, reference)
            if isinstance(outcome, Failure):
                return outcome
            repeats.append(outcome)
    return repeats


def _check_results(job: TimingJob, programs: list[Program], reference: Program) -> Failure | None:
    """Compare the results with the reference's, without timing anything."""
    workloads, simulated = job.workloads, job.request.target.is_simulated
    if simulated:
        first = workloads[0]
        sizes = InputMaker(reference, [], first.given).sizes(_SIMULATED_SIZE)
        workloads = (replace(first, sizes=sizes, digest=f"{first.digest} small"),)
    rules = replace(job.rules, rounds=(0, 0), simulated=simulated)
    outcome = _time_in_worker(replace(job, workloads=workloads, rules=rules), programs, reference)
    return outcome if isinstance(outcome, Failure) else None


def _time_in_worker(job: TimingJob, programs: list[Program], plain: Program) -> Timings | Failure:
    function = f"{time_interleaved.__module__}:time_interleaved"
    arguments = programs, plain, job.workloads, job.rules
    return pool.run(function, *arguments, seconds=job.timeout, longer="--timeout")


def _time_with_objective(job: TimingJob, programs: list[Program], repeat: int) -> Timings | Failure:
    assert job.objective is not None and job.request.schedule is not None
    times: list[list[float]] = [[] for _ in programs]
    for offset in range(len(programs)):
        index = (repeat + offset) % len(programs)  # each repeat starts with another program
        program = programs[index]
        schedule = with_defaults(job.request.schedule, program.params)
        for workload in job.workloads:
            result = time_with(job.objective, program, schedule, workload.sizes, job.timeout)
            if isinstance(result, Failure):
                return replace(result, index=index)
            times[index].append(result)
    return Timings([times], [None] * len(programs))


def _runnable_here(request: Build, program: Program) -> Program:
    """The program, or its `check` build if its DMA functions exist only on another machine."""
    return program if imports.are_defined(program) else _compiled(replace(request, checking="late"))


def _compiled(request: Build) -> Program:
    return _compile_once(pickle.dumps(request))  # a request is not hashable


@lru_cache(16)
def _compile_once(request: bytes) -> Program:
    return api.build(pickle.loads(request), pool.ignore)
