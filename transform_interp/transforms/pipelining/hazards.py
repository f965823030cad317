"""Orders two stages' accesses to memory that is not a ring, or finds that they cannot be."""

from collections.abc import Iterator
from dataclasses import dataclass

from mlir import ir

from ...analysis import dependence
from ...analysis.dependence import Dependences
from ...analysis.effects import Access
from ...support.errors import Refusal, counted
from ..context import TransformContext
from .body import LoopBody
from .plan import Stage, Wait
from .ring import why_shared

Use = tuple[int, Access]  # with its step


@dataclass(frozen=True)
class OrdinaryMemory:
    context: TransformContext
    body: LoopBody
    stages: list[Stage]
    rings: set[ir.Operation]

    def order(self, first: Stage, second: Stage) -> list[Wait]:
        """The waits between two stages, of which `first` has the greater lead."""
        nest, inner, apart = (
            self.body.nest,
            self.body.inner_positions,
            first.distance - second.distance,
        )
        relation = dependence.later_by_at_most(nest[0], apart)
        if len(nest) > 1:
            relation = dependence.in_other_iterations(nest)
        overtaken = Dependences([nest[0].op], relation)
        ever = Dependences([nest[0].op], dependence.anywhere)
        together = Dependences([self.body.ops[n] for n in inner], dependence.anywhere)
        shared = False
        for (step, access), (other_step, other) in self._conflicts(first, second):
            shared, questions = True, [overtaken, together] if other_step < step else [overtaken]
            if step not in inner or other_step not in inner:
                questions = [ever]
            if any(question.may_meet(access, other) for question in questions):
                if first.distance > 0:
                    raise self._refusal(
                        access, other, f"{counted(first.distance, 'iteration')} ahead"
                    )
                raise self._refusal(
                    other, access, f"{counted(-second.distance, 'iteration')} behind"
                )
        waits = [
            Wait(second.distance, first.distance, 0),
            Wait(first.distance, second.distance, apart + 1),
        ]
        return waits if shared else []

    def order_within(self, stage: Stage) -> list[Wait]:
        """The wait between a stage's own iterations, if they may touch the same memory."""
        nest, inner, dependent = self.body.nest, self.body.inner_positions, bool(stage.carried)
        others = Dependences([nest[0].op], dependence.in_other_iterations(nest))
        for (step, access), (_, other) in self._conflicts(stage, stage):
            if step not in inner:  # it would be repeated for each iteration of the inner loop
                raise self._refusal(access, other, "again")
            dependent = dependent or others.may_meet(access, other)
        return [Wait(stage.distance, stage.distance, 1)] if dependent else []

    def _conflicts(self, first: Stage, second: Stage) -> Iterator[tuple[Use, Use]]:
        later = self._grouped(second)
        for uses in self._grouped(first):
            for others in later:
                if self.body.aliasing.conflict(uses[0][1], others[0][1]):
                    yield from ((use, other) for use in uses for other in others)

    def _grouped(self, stage: Stage) -> list[list[Use]]:
        groups: dict[object, list[Use]] = {}
        for step in stage.ops:
            for access in self.body.accesses[step]:
                if self.body.allocation(access) not in self.rings:
                    roots = self.body.aliasing.roots(access.buffer)
                    key = roots, access.writes, access.op.name == "cf.assert"
                    groups.setdefault(key, []).append((step, access))
        return list(groups.values())

    def _refusal(self, moved: Access, other: Access, when: str) -> Refusal:
        unknown = moved.buffer is None or other.buffer is None
        return Refusal(
            f"running {moved.op.name} {when} would reorder it with {other.op.name}, "
            "and the two may touch the same memory"
            + (" (an op with unknown effects may touch any)" if unknown else ""),
            *self.context.quote_hazard(moved, other),
            fix=self._ring_that_would_help(moved),
        )

    def _ring_that_would_help(self, access: Access) -> str:
        allocation, loop = self.body.allocation(access), self.body.loop.op
        if allocation is None or why_shared(self.context, allocation, loop):
            return ""
        steps = {step for step, _ in self.body.by_allocation[allocation]}
        leads = [stage.distance for stage in self.stages if steps.intersection(stage.ops)]
        depth = max(leads) - min(leads) + 1
        return f"multibuffer the buffer that they share with a depth of at least {depth}"
