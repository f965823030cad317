"""What the cases of a `check` reached, and what they did not."""

from collections.abc import Iterable
from dataclasses import asdict, dataclass, field
from itertools import product
from typing import Any

from ...program.cores import allowed_cores
from ...program.interface import Program
from ...program.sizes import Inputs
from ...runtime.gpu.tensor_maps import Fallback
from ...support.errors import counted
from ..measure.outputs import Outputs, blank_outputs, nothing_to_compare

TOO_LARGE, TOO_SLOW, REFERENCE_FAULT, NO_FIT = "too_large", "too_slow", "reference_fault", "no_fit"
SKIP_REASONS = {
    TOO_LARGE: "the arguments would be too large",
    TOO_SLOW: "the kernel would run too long",
    REFERENCE_FAULT: "the unscheduled kernel faults there",
    NO_FIT: "no sizes were found that the kernel accepts",
}


@dataclass(frozen=True)
class Skip:
    """A case that did not run. `fault` is the unscheduled kernel's fault, if that is the reason."""

    reason: str
    case: object
    fault: str = ""


@dataclass
class RingCoverage:
    """`wanted` are the edge trip counts, except those that the loop's bounds rule out."""

    depth: int
    has_ring: bool = True
    wanted: set[int] = field(default_factory=set)
    trips: set[int] = field(default_factory=set)
    wrapped: bool = False

    @property
    def missing(self) -> list[int]:
        return sorted(self.wanted - self.trips)


class Coverage:
    def __init__(self, program: Program) -> None:
        self.program, self.cases = program, 0
        self.rings = {ring.name: RingCoverage(ring.depth) for ring in program.rings}
        for loop in (loop for loop in program.ring_loops if not loop.has_ring):
            self.rings[loop.ring] = RingCoverage(loop.depth, has_ring=False)
        self.conditions = list(dict.fromkeys(s.op for s in program.sites if s.is_condition))
        self.branches: set[tuple[str, bool]] = set()  # the values that the conditions had
        self.skipped: dict[Skip, bool] = {}  # whether a substitute ran for each
        self.always_blank: list[str] | None = None  # outputs that never had a finite element
        self.fallbacks: dict[str, list[Fallback]] = {}  # by launch, with one for each case
        self.unmapped: dict[str, list[Inputs]] = {}  # by launch: the cases that ran its fallback
        self.not_empty: set[Inputs] = set()  # the cases in which there is work to launch

    def skip(self, skip: Skip, replaced: bool) -> None:
        self.skipped[skip] = replaced and self.skipped.get(skip, True)

    def compared(self, expected: Outputs) -> None:
        blank, before = blank_outputs(expected), self.always_blank
        self.always_blank = [name for name in blank if before is None or name in before]

    def fell_back(self, fallbacks: Iterable[Fallback], sizes: Inputs) -> None:
        if not any(isinstance(shape, tuple) and 0 in shape for shape in sizes):
            self.not_empty.add(sizes)
        launches = self.program.device.launches() if self.program.device else []
        in_every_call = {launch.name: launch.without_tma for launch in launches}
        for fallback in fallbacks:
            self.fallbacks.setdefault(fallback.launch, []).append(fallback)
            if fallback.reason != in_every_call.get(fallback.launch):
                self.unmapped.setdefault(fallback.launch, []).append(sizes)

    def report(self, finished: bool) -> dict[str, Any]:
        """If the check has not `finished`, a fault ended it, and no gaps are reported."""
        gaps = list(self._gaps()) if finished else []
        return {
            "cases": self.cases,
            "trips": {name: sorted(ring.trips) for name, ring in self.rings.items()},
            "missing_trips": {name: ring.missing for name, ring in self.rings.items()},
            "wrapped": {name: ring.wrapped for name, ring in self.rings.items() if ring.has_ring},
            "skipped": {reason: len(self._skipped_for(reason)) for reason in SKIP_REASONS},
            "fallbacks": [{**asdict(f[0]), "cases": len(f)} for f in self.fallbacks.values()],
            "complete": finished and not gaps,
            "gaps": gaps,
        }

    def _skipped_for(self, reason: str) -> list[Skip]:
        return [skip for skip in self.skipped if skip.reason == reason]

    def _gaps(self) -> Iterable[str]:
        program = self.program
        for name, ring in self.rings.items():
            title = f"ring '{name}'" if ring.has_ring else name
            if not ring.trips and program.device is not None:
                yield f"the trip counts for {title} are unknown: GPU code does not count them"
                continue
            if not ring.trips and not ring.wrapped:
                yield f"no case was seen to use {title}"
                continue
            if ring.has_ring and not ring.wrapped:
                yield f"{title} never wrapped: no slot was used for a second iteration"
            if ring.missing:
                counts = ", ".join(map(str, ring.missing))
                yield f"no case gave the loop of {title} these trip counts: {counts}"
        for name in (name for name, cases in self.unmapped.items() if self.not_empty <= {*cases}):
            yield f"every case ran the fallback of launch '{name}', so its TMA code is unchecked"
        for condition, truth in product(self.conditions, (True, False)):
            if (condition, truth) not in self.branches:
                yield f"the condition of {condition} was never {str(truth).lower()}"
        for reason, because in SKIP_REASONS.items():
            if lost := [skip for skip in self._skipped_for(reason) if not self.skipped[skip]]:
                first = lost[0].fault and f"; the first fault: {lost[0].fault}"
                yield f"{counted(len(lost), 'skipped case')} had no substitute: {because}{first}"
        yield from nothing_to_compare(program, self.always_blank or [])
        if len(allowed_cores()) == 1 and program.needs_spare_core:
            yield "with one core there is no copy thread, so the copies ran on the calling thread"
