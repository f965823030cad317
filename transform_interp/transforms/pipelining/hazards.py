"""Finds the waits that order accesses to ordinary memory (any memory but a ring), or refuses."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product

from ...analysis import dependence
from ...analysis.dependence import Dependences
from ...analysis.effects import Access
from ...ir import transfers
from ...support.errors import Refusal, counted
from ..context import TransformContext
from .body import LoopBody
from .plan import Stage, Wait
from .ring import Rings, why_shared

_Use = tuple[int, Access]  # (position, access)


@dataclass(frozen=True)
class OrdinaryMemory:
    context: TransformContext
    body: LoopBody
    stages: list[Stage]
    rings: Rings

    def waits_between(self, first: Stage, second: Stage) -> list[Wait]:
        """The waits between two stages, of which `first` has the greater distance."""
        nest, inner = self.body.nest, self.body.inner_positions
        gap = first.distance - second.distance
        relation = dependence.later_by_at_most(nest[0], gap)
        if len(nest) > 1:
            relation = dependence.in_other_iterations(nest)
        overtaken = Dependences([nest[0].op], relation)
        any_iterations = Dependences([nest[0].op], dependence.anywhere)
        same_iteration = Dependences([self.body.ops[p] for p in inner], dependence.anywhere)
        share_memory = False
        for (position, access), (other_position, other) in self._conflicts(first, second):
            share_memory = True
            reordered = [overtaken, same_iteration] if other_position < position else [overtaken]
            if position not in inner or other_position not in inner:
                reordered = [any_iterations]
            if any(pairs.may_touch_same_element(access, other) for pairs in reordered):
                if first.distance > 0:
                    ahead = counted(first.distance, "iteration")
                    raise self._refusal(access, other, f"{ahead} ahead")
                behind = counted(-second.distance, "iteration")
                raise self._refusal(other, access, f"{behind} behind")
        # The proof covers only the iterations that are overtaken, so the others must keep order.
        same_order = Wait(second.distance, first.distance, 0)
        return [same_order, Wait(first.distance, second.distance, gap + 1)] if share_memory else []

    def waits_within(self, stage: Stage) -> list[Wait]:
        """The wait between a stage's own iterations, if one may depend on another."""
        nest, is_dependent = self.body.nest, bool(stage.carried)
        other_iterations = Dependences([nest[0].op], dependence.in_other_iterations(nest))
        for (position, access), (_, other) in self._conflicts(stage, stage):
            if position not in self.body.inner_positions:
                raise self._refusal(access, other, "again in each iteration of the inner loop")
            is_dependent = is_dependent or other_iterations.may_touch_same_element(access, other)
        return [Wait(stage.distance, stage.distance, 1)] if is_dependent else []

    def _conflicts(self, first: Stage, second: Stage) -> Iterator[tuple[_Use, _Use]]:
        """The pairs of accesses, one from each stage, that may conflict by alias analysis."""
        for uses, others in product(self._grouped(first), self._grouped(second)):
            if self.body.aliasing.conflict(uses[0][1], others[0][1]):
                yield from product(uses, others)

    def _grouped(self, stage: Stage) -> list[list[_Use]]:
        """The stage's accesses, in groups whose members are all alike to alias analysis."""
        groups: dict[object, list[_Use]] = {}
        for position, access in self.body.accesses_at(stage.ops):
            if self.body.allocation(access) not in self.rings:
                roots = self.body.aliasing.roots(access.buffer)
                key = roots, access.writes, access.op.name == "cf.assert"
                groups.setdefault(key, []).append((position, access))
        return list(groups.values())

    def _refusal(self, moved: Access, other: Access, when: str) -> Refusal:
        cause = f"running {moved.op.name} {when} would reorder it with {other.op.name}"
        cause += ", and the two may touch the same memory"
        if moved.buffer is None or other.buffer is None:
            cause += " (an op with unknown effects may touch any)"
        notes = list(self.context.quote_hazard(moved, other))
        # A transfer has several buffers, and its wait names none of the data.
        allocation = self.body.allocation(moved)
        if allocation is not None and transfers.kind(moved.op) in transfers.ALL:
            notes.append(self.context.quote(allocation, "buffer"))
        return Refusal(cause, *notes, fix=self._advice(moved))

    def _advice(self, access: Access) -> str:
        """Suggests a ring for the buffer of `access`, if it can have one."""
        allocation = self.body.allocation(access)
        if allocation is None:
            return ""
        if why_shared(self.context, allocation, self.body.loop.op):
            return "shorten the distance or, if the buffer has slots of its own, give it more"
        users = {position for position, _ in self.body.by_allocation[allocation]}
        distances = [stage.distance for stage in self.stages if users.intersection(stage.ops)]
        depth = max(distances) - min(distances) + 1
        return f"multibuffer the buffer that they share with a depth of at least {depth}"
