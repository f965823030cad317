"""Runs the checked builds of a kernel over edge sizes, until one fails. It runs in a worker."""

import ctypes
import os
import queue
import threading
from collections.abc import Iterator
from typing import Any

from ..checking.edges import Choice, edge_choices
from ..checking.faults import FAULT_FUNCTION
from ..errors import ArgumentError, InputError
from ..isolation import channel
from ..runtime.arrays import Array
from ..runtime.calls import size_inputs
from ..runtime.interface import Program
from ..runtime.loading import kernel_of
from ..runtime.sizes import Inputs
from ..simulating.device import Simulator
from ..simulating.parser import Fault as SimulatedFault
from .inputs import InputMaker, parse_arguments
from .outputs import Outputs, compare_outputs, run_once
from .run import Request

_SMALL_SIZE = 11
_MOST_OPERATIONS = 10**10


class Fault(Exception):
    pass


class CheckedKernel:
    """A fault stops the code where it stands, so each call gets a thread that may be abandoned."""

    def __init__(self, program: Program) -> None:
        self.program = program
        self.outcomes: queue.SimpleQueue[Outputs | Exception] = queue.SimpleQueue()
        self.handler = ctypes.CFUNCTYPE(None, *[ctypes.c_int64] * 6)(self._on_fault)
        address = ctypes.cast(self.handler, ctypes.c_void_p).value or 0
        plan = program.device
        device = Simulator(plan.code) if plan is not None and plan.target != "vulkan" else None
        self.kernel = kernel_of(program, {FAULT_FUNCTION: address}, device=device)

    def _on_fault(self, site: int, *details: int) -> None:
        found = self.program.sites[site]
        self.outcomes.put(Fault(found.describe(*details), found.place))
        threading.Event().wait()

    def __call__(self, inputs: list[Array]) -> Outputs:
        def run() -> None:
            try:
                self.outcomes.put(run_once(self.kernel, self.program, inputs)[0])
            except SimulatedFault as fault:
                unknown = dict.fromkeys(["buffer", "slot", "iteration", "line"])
                self.outcomes.put(Fault({"message": str(fault), **unknown}, None))
            except Exception as error:
                self.outcomes.put(error)

        threading.Thread(target=run, daemon=True).start()
        outcome = self.outcomes.get()
        if isinstance(outcome, Exception):
            raise outcome
        return outcome


def run_check(builds: dict[str, Program], reference: Program, request: Request) -> dict[str, Any]:
    os.chdir(request.folder)
    program, plain = next(iter(builds.values())), CheckedKernel(reference)
    kernels = {landing: CheckedKernel(build) for landing, build in builds.items()}
    trips: dict[str, set[int]] = {loop.ring: set() for loop in program.ring_loops}
    cases, fault = 0, None
    for number, inputs in enumerate(_cases(program, request)):
        sizes, landing = size_inputs(inputs, program.arguments), None
        try:
            channel.announce("running the unscheduled kernel")
            expected = plain(inputs)
            cases += 1
            for landing, kernel in kernels.items():
                channel.announce(f"running the scheduled kernel with copies landing {landing}")
                _expect(program, kernel(inputs), expected, sizes, request)
        except Fault as found:
            if landing is None and number:
                continue  # sizes of our own choosing, which the kernel's indices do not fit
            details, place = found.args
            where = {"file": place.file, "excerpt": place.excerpt()} if place else {}
            fault = {**details, **where, "landing": landing, "inputs": _spelled(sizes)}
            break
        for loop in program.ring_loops:
            trips[loop.ring] |= {
                count for count, _ in program.ring_sizes.trips(loop.context, sizes)
            }
    return {
        "kernel": program.name,
        "params": program.params,
        "passed": fault is None,
        "cases": cases,
        "simulated": program.device is not None and program.device.target != "vulkan",
        "landings": list(builds),
        "trips": {ring: sorted(counts) for ring, counts in trips.items()},
        "fault": fault,
    }


def _cases(program: Program, request: Request) -> Iterator[list[Array]]:
    """The user's inputs, or small ones, and then the edges."""
    maker = InputMaker(program, request.shapes, parse_arguments(program, request.values))

    def complete(start: Choice, fixed: Choice) -> Inputs | None:
        sizes = maker.sizes(_SMALL_SIZE, start, fixed)
        cheap = (program.sizes.operations(sizes) or 0) <= _MOST_OPERATIONS
        return sizes if cheap and program.sizes.violation(sizes) is None else None

    choices = list(edge_choices(program, complete))
    first = complete(*choices[0]) or maker.sizes(_SMALL_SIZE)
    yield maker.make(first, request.seed)
    for sizes in dict.fromkeys(complete(*choice) for choice in choices):
        if sizes is not None and sizes != first:
            try:
                yield maker.make(sizes, request.seed)
            except (InputError, ArgumentError):
                continue  # too large for the memory, or for an argument's type


def _expect(
    program: Program, actual: Outputs, expected: Outputs, sizes: Inputs, request: Request
) -> None:
    comparisons = compare_outputs(program, actual, expected, sizes, request.tolerance)
    for name, comparison in comparisons.items():
        if comparison.difference:
            message = f"{name} differs from the unscheduled kernel's: {comparison.difference}"
            unknown = dict.fromkeys(["slot", "iteration", "line"])
            raise Fault({"message": message, "buffer": name, **unknown}, None)


def _spelled(sizes: Inputs) -> list[Any]:
    return [list(size) if isinstance(size, tuple) else size for size in sizes]
