"""Runs the checked builds of a kernel over edge sizes, until one fails. It runs in a worker."""

from dataclasses import dataclass
from typing import Any

from ...program.check_sites import DMA_START
from ...program.interface import Program
from ...program.sizes import Inputs
from ...runtime.arrays import Array
from ...runtime.calls import size_inputs
from ...support.isolation import channel
from ..measure.outputs import Outputs, Tolerance, compare_outputs
from ..measure.run import RunOptions
from .accesses import NOT_SURVEYED, access_report
from .cases import Cases, Limits, ReferenceFault, Trips
from .checked_kernel import CheckedKernel, Fault
from .coverage import Coverage
from .edges import predicted_slot_uses, predicted_trips

# After the first case, while loops may run this many times as long as they did in it.
_PATIENCE = 32


def run_check(
    builds: dict[str, Program], reference: Program | None, options: RunOptions
) -> dict[str, Any]:
    """`builds` are keyed by when copies complete. With no `reference`, there is no schedule."""
    program, fault = next(iter(builds.values())), None
    maker = options.input_maker(program)
    check = _Check(program, builds if reference else {}, reference or program, options.tolerance)
    try:
        Cases(maker, options.seed, check.coverage, check.run_case).run_all()
    except ReferenceFault as error:
        fault = error.fault.details
    except Fault as error:
        fault = error.details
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
        **(NOT_SURVEYED if fault else access_report(program, maker, options.seed)),
        "fault": fault,
    }


@dataclass
class _Check:
    program: Program
    builds: dict[str, Program]
    reference: Program
    tolerance: Tolerance

    def __post_init__(self) -> None:
        self.coverage = Coverage(self.program)
        self.patience: int | None = None
        self._load()

    def _load(self) -> None:
        self.plain = CheckedKernel(self.reference)
        self.kernels = {when: CheckedKernel(build) for when, build in self.builds.items()}

    def run_case(self, inputs: list[Array], limits: Limits, changed: str | None) -> Trips:
        sizes, when = size_inputs(inputs, self.program.arguments), None
        try:
            channel.announce("running the unscheduled kernel")
            self.plain.patience = self.patience
            expected = self.plain(inputs)
            self.patience = self.patience or _PATIENCE * (self.plain.progress + 1)
            self.coverage.cases += 1
            for when, kernel in self.kernels.items():
                channel.announce(f"running the scheduled kernel with copies completing {when}")
                self._expect(kernel(inputs), expected, sizes)
                self.coverage.compared(expected)
                self.coverage.fell_back(kernel.fallbacks, sizes)
        except Fault as fault:
            as_json = [list(size) if isinstance(size, tuple) else size for size in sizes]
            fault.details.update(landing=when, inputs=as_json, limits=limits, changed=changed)
            if when is not None:
                raise
            if "memref.global" in self.reference.ir:  # only the reference's globals have changed
                self._load()
            raise ReferenceFault(fault) from None
        channel.announce("choosing sizes")
        return self._record_trips(sizes)

    def _expect(self, actual: Outputs, expected: Outputs, sizes: Inputs) -> None:
        comparisons = compare_outputs(self.program, actual, expected, sizes, self.tolerance)
        for name, comparison in comparisons.items():
            if comparison.difference:
                message = f"{name} differs from the unscheduled kernel's: {comparison.difference}"
                raise Fault(message, buffer=name)

    def _record_trips(self, sizes: Inputs) -> Trips:
        """Record the trip counts, which a CPU's code counts. For a GPU, the sizes predict them."""
        trips: Trips = {name: set() for name in self.coverage.rings}
        wrapped, rules = set(), self.program.ring_sizes
        for kernel in self.kernels.values():
            wrapped |= kernel.wrapped
            self.coverage.branches |= kernel.branches
            for name, counts in kernel.trips.items():
                trips[name] |= counts
        for loop in self.program.ring_loops if self.program.device else ():
            trips[loop.ring] |= predicted_trips(rules, loop.context, sizes)
            if predicted_slot_uses(rules, loop, sizes) > loop.depth:
                wrapped.add(loop.ring)
        for name, ring in self.coverage.rings.items():
            ring.trips |= trips[name]
            # A ring of depth 1 reports no slots, but every iteration reuses its buffer.
            ring.wrapped |= name in wrapped or ring.depth == 1 < max(trips[name], default=0)
        return trips
