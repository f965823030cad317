"""Compiles points and races them, on the machine whose speed is wanted."""

import pickle
import tempfile
import threading
from dataclasses import dataclass, replace
from functools import lru_cache

from ... import api
from ...program.host import hardware
from ...program.interface import Program
from ...program.request import Build
from ...runtime import imports
from ...support.errors import KernelError, MachineError, ScheduleError
from ...support.isolation import pool
from ..measure import core_locks
from ..measure.inputs import InputMaker
from ..measure.race import Rules, Workload
from .defaults import with_defaults
from .objective import time_with
from .records import FAILED, Failure, Timings
from .space import Params

_SIMULATED_SIZE = 200
_one_at_a_time = threading.Lock()


@dataclass(frozen=True)
class Order:
    """`heats` is the number of times that the race is run, each in a process of its own."""

    request: Build
    hardware: str
    workloads: tuple[Workload, ...]
    timeout: float
    objective: tuple[str, ...] | None
    rules: Rules
    contenders: tuple[Params, ...] = ()
    heats: int = 1


def measure(order: Order) -> list[Timings] | Failure:
    if hardware() != order.hardware:
        raise MachineError(f"this machine is {hardware()}, but the study is of {order.hardware}")
    with _one_at_a_time:
        try:
            outcome = _measure(order)
            if isinstance(outcome, Failure):
                check_disk()
        except OSError as error:
            raise MachineError(f"cannot run a trial: {error}") from None
        return outcome


def check_disk() -> None:
    """A point is not to blame for what a full disk did to it."""
    try:
        with tempfile.TemporaryFile() as file:
            file.write(bytes(1 << 20))
    except OSError as error:
        raise MachineError(f"cannot write temporary files: {error.strerror}") from None


def _measure(order: Order) -> list[Timings] | Failure:
    requests = [replace(order.request, params=params) for params in order.contenders]
    programs: list[Program] = []
    with core_locks.claimed(alone=False):
        reference = _compiled(order.request.unscheduled())
        try:
            programs += map(_compiled, requests)
        except (ScheduleError, KernelError) as error:
            return Failure(len(programs), FAILED, f"it does not compile: {error}")
        checked = list(map(_runnable_here, requests, programs)) if order.objective else programs
    heats = []
    with core_locks.claimed(alone=True):
        if order.objective:
            simulated = order.request.target.is_simulated
            rules = replace(order.rules, rounds=(0, 0), simulated=simulated)
            passed = _race(
                checked, reference, _small(order, reference) if simulated else order, rules
            )
            if isinstance(passed, Failure):
                return passed
        for heat in range(order.heats):
            if order.objective:
                outcome = _ask_objective(order, programs, heat)
            else:
                outcome = _race(programs, reference, order, order.rules)
            if isinstance(outcome, Failure):
                return outcome
            heats.append(outcome)
    return heats


def _small(order: Order, reference: Program) -> Order:
    """With sizes that the simulator gets through in a second."""
    first = order.workloads[0]
    sizes = InputMaker(reference, [], first.given).sizes(_SIMULATED_SIZE)
    return replace(order, workloads=(replace(first, sizes=sizes, digest=f"{first.digest} small"),))


def _race(
    programs: list[Program], reference: Program, order: Order, rules: Rules
) -> Timings | Failure:
    job, limit = "transform_interp.tools.measure.race:race", order.timeout
    return pool.run(
        job, programs, reference, order.workloads, rules, seconds=limit, longer="--timeout"
    )


def _ask_objective(order: Order, programs: list[Program], heat: int) -> Timings | Failure:
    assert order.objective is not None and order.request.schedule is not None
    times: list[list[float]] = [[] for _ in programs]
    for number in ((heat + n) % len(programs) for n in range(len(programs))):
        program = programs[number]
        schedule = with_defaults(order.request.schedule, program.params)
        for workload in order.workloads:
            found = time_with(order.objective, program, schedule, workload.sizes, order.timeout)
            if isinstance(found, Failure):
                return replace(found, contender=number)
            times[number].append(found)
    return Timings([times], [None] * len(programs))


def _runnable_here(request: Build, program: Program) -> Program:
    """The program or, if its DMA functions are another machine's, its build for `check`."""
    return program if imports.are_defined(program) else _compiled(replace(request, checking="late"))


def _compiled(request: Build) -> Program:
    return _compile_once(pickle.dumps(request))


@lru_cache(16)
def _compile_once(request: bytes) -> Program:
    return api.build(pickle.loads(request), pool.ignore)
