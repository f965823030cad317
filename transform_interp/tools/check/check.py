"""Runs the checked builds of a kernel over edge sizes, until one fails. It runs in a worker."""

import os
from typing import Any

from ...program.check_sites import DMA_START
from ...program.interface import Program
from ...program.sizes import Inputs
from ...runtime.arrays import Array
from ...runtime.calls import size_inputs
from ...support.isolation import channel
from ..measure.inputs import InputMaker, parse_arguments
from ..measure.outputs import Outputs, compare_outputs
from ..measure.run import Request
from .cases import Cases, Limits, ReferenceFault, Trips
from .checked_kernel import CheckedKernel, Fault
from .coverage import Coverage
from .edges import predicted_trips, predicted_turns


def run_check(
    builds: dict[str, Program], reference: Program | None, request: Request
) -> dict[str, Any]:
    """`builds` are by their landing. Without a `reference`, the one build has no schedule."""
    os.chdir(request.folder)
    check = _Check(builds, reference, request)
    program, fault = check.program, None
    maker = InputMaker(program, request.shapes, parse_arguments(program, request.values))
    try:
        Cases(maker, request.seed, check.coverage, check.run_case).run_all()
    except ReferenceFault as found:
        fault = found.fault.details
    except Fault as found:
        fault = found.details
    return {
        "kernel": program.name,
        "params": program.params,
        "passed": fault is None,
        "compared": reference is not None,
        "target": program.target.name,
        "simulated": program.target.is_simulated,
        "dma_modelled": any(DMA_START in b.code.imports for b in builds.values() if b.code),
        "landings": list(builds),
        **check.coverage.report(finished=fault is None),
        "fault": fault,
    }


class _Check:
    def __init__(
        self, builds: dict[str, Program], reference: Program | None, request: Request
    ) -> None:
        self.program, self.request = next(iter(builds.values())), request
        self.builds, self.reference = builds if reference else {}, reference or self.program
        self.coverage = Coverage(self.program)
        self._load()

    def _load(self) -> None:
        self.plain = CheckedKernel(self.reference)
        self.kernels = {landing: CheckedKernel(build) for landing, build in self.builds.items()}

    def run_case(self, inputs: list[Array], limits: Limits) -> Trips:
        sizes, landing = size_inputs(inputs, self.program.arguments), None
        try:
            channel.announce("running the unscheduled kernel")
            expected = self.plain(inputs)
            self.coverage.cases += 1
            for landing, kernel in self.kernels.items():
                channel.announce(f"running the scheduled kernel with copies landing {landing}")
                self._expect(kernel(inputs), expected, sizes)
                self.coverage.compared(expected)
        except Fault as fault:
            spelled = [list(size) if isinstance(size, tuple) else size for size in sizes]
            fault.details.update(landing=landing, inputs=spelled, limits=limits)
            if landing is not None:
                raise
            if "memref.global" in self.reference.ir:  # only the reference has changed its state
                self._load()
            raise ReferenceFault(fault) from None
        channel.announce("choosing sizes")
        return self._note_trips(sizes)

    def _expect(self, actual: Outputs, expected: Outputs, sizes: Inputs) -> None:
        comparisons = compare_outputs(self.program, actual, expected, sizes, self.request.tolerance)
        for name, comparison in comparisons.items():
            if comparison.difference:
                message = f"{name} differs from the unscheduled kernel's: {comparison.difference}"
                raise Fault(message, buffer=name)

    def _note_trips(self, sizes: Inputs) -> Trips:
        """A CPU's code has counted them. For a GPU, they are worked out from the sizes."""
        trips: Trips = {name: set() for name in self.coverage.rings}
        wrapped, rules = set(), self.program.ring_sizes
        for kernel in self.kernels.values():
            wrapped |= kernel.wrapped
            for name, counts in kernel.trips.items():
                trips[name] |= counts
        for loop in self.program.ring_loops if self.program.device else ():
            trips[loop.ring] |= predicted_trips(rules, loop.context, sizes)
            wrapped.update([loop.ring] if predicted_turns(rules, loop, sizes) > loop.depth else [])
        for name, ring in self.coverage.rings.items():
            ring.trips |= trips[name]
            # A ring of one has no slots to report on: each trip uses the buffer again.
            ring.wrapped |= name in wrapped or ring.depth == 1 < max(trips[name], default=0)
        return trips
