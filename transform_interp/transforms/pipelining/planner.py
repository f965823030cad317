"""Finds the waits between the stages of a loop, or refuses.

An op with distance `a` overtakes the last `a - b` iterations of an op with a smaller distance `b`.
So the two may share ordinary memory only if those iterations touch other elements (`hazards.py`),
and a ring only if they keep their order within an iteration and `a - b` is less than its depth.

This decides only whether the ops may be reordered. `multibuffer` has checked that a slot carries
nothing between iterations, and an engine may still refuse a plan that it cannot carry out.
"""

from itertools import combinations

from ...analysis.effects import Access, is_of_tag
from ...ir import transfers
from ...support.errors import Refusal, counted
from ..context import TransformContext
from ..sliding.kept_rows import keeps_rows
from .body import LoopBody
from .cursor import followed_values, needs_cursor, stage_inputs
from .distances import only_awaits
from .hazards import OrdinaryMemory
from .plan import Plan, RingUse, Stage, Wait
from .ring import Ring, Rings

_Uses = list[tuple[int, int, Access]]  # (distance, position, access) for each use of a ring


def make_plan(context: TransformContext, body: LoopBody, rings: Rings, stages: list[Stage]) -> Plan:
    earliest_first = [stage.distance for stage in stages]
    rings = {allocation: ring for allocation, ring in rings.items() if ring.depth > 1}
    ordinary = OrdinaryMemory(context, body, stages, rings)
    waits = [wait for pair in combinations(stages, 2) for wait in ordinary.waits_between(*pair)]
    for stage in (stage for stage in stages if stage.distance):
        # A fetch completes before its own compute; a write-back lags by at most its distance.
        waits.append(Wait(0, stage.distance, 0 if stage.distance > 0 else 1 - stage.distance))
        waits += ordinary.waits_within(stage)
    ring_uses, positions_at = [], {stage.distance: set(stage.ops) for stage in stages}
    for allocation, ring in rings.items():
        uses = [
            (distance, position, access)
            for position, access in body.by_allocation[allocation]
            for distance in earliest_first
            if position in positions_at[distance]
        ]
        waits += _ring_waits(context, body, ring, uses)
        used_at = [0, *(distance for distance, _, _ in uses)]
        ring_uses.append(RingUse(ring.name, max(used_at), -min(used_at)))
    plan = Plan(tuple(stages), tuple(dict.fromkeys(waits)), tuple(ring_uses))
    if plan.moved_stages and needs_cursor(body, plan):
        followed_values(context, body, stage_inputs(body, plan))  # it may refuse
    return plan


def _ring_waits(context: TransformContext, body: LoopBody, ring: Ring, uses: _Uses) -> list[Wait]:
    """The waits that keep a slot's uses in order, and its reuse after the last of them."""
    # By distance, and whether they write. The accesses of transfers are all kept, for `_commute`.
    earlier_uses: dict[tuple[int, bool, int | None], Access] = {}
    waits = []
    for distance, position, access in uses:
        if position not in body.inner_positions:
            raise Refusal(
                f"ring '{ring.name}' is also used outside the loop, so 'across' cannot apply to it",
                context.quote(access.op, access.verb),
                fix="peel or unroll before multibuffer, or after pipeline",
            )
        for (earlier_distance, earlier_writes, _), earlier in earlier_uses.items():
            if earlier_distance == distance or not (earlier_writes or access.writes):
                continue
            if earlier_distance < distance:
                if _commute(body, earlier, access):
                    continue
                cause = f"two uses of a slot of ring '{ring.name}' would swap"
                quotes = context.quote_hazard(earlier, access)
                raise Refusal(cause, *quotes, fix="list the stages earliest first")
            waits.append(Wait(distance, earlier_distance, 0))
            waits.append(Wait(earlier_distance, distance, ring.depth))
        number = len(earlier_uses) if transfers.kind(access.op) in transfers.ALL else None
        earlier_uses.setdefault((distance, access.writes, number), access)
    use_at = {distance: access for distance, _, access in reversed(uses)}
    first, last = max(use_at, default=0), min(use_at, default=0)
    keeping = [distance for distance, position, _ in uses if keeps_rows(body, position)]
    if keeping and (any(keeping) or last < 0):  # `kept_rows.py` relies on this
        cause = f"the window in ring '{ring.name}' slides, so the compute must be its last user"
        fix = "place only its fetches, by naming the ring in 'stages'"
        raise Refusal(f"{cause}, and must move the rows that it keeps", fix=fix)
    if first - last >= ring.depth:
        raise too_shallow(ring, first, last, *context.quote_hazard(use_at[first], use_at[last]))
    return waits


def _commute(body: LoopBody, earlier: Access, later: Access) -> bool:
    """A start may pass another on its tag, and the wait for another part of its slot."""
    if transfers.kind(earlier.op) in transfers.STARTS:
        return is_of_tag(earlier) and transfers.kind(later.op) in transfers.STARTS
    return only_awaits(earlier) and not body.may_meet(earlier, later)


def too_shallow(ring: Ring, first: int, last: int, *notes: str) -> Refusal:
    """The error for a ring with too few slots to be used at distances from `first` to `last`."""
    apart, needed = counted(first - last, "iteration"), first - last + 1
    action = f"filling it {apart} ahead" if last >= 0 else f"writing it back {apart} behind"
    if first > 0 > last:
        action = f"filling it {first} ahead and writing it back {-last} behind"
    cause = f"ring '{ring.name}' has {counted(ring.depth, 'slot')}, but {action} needs {needed}"
    return Refusal(cause, *notes, fix=f"multibuffer it with a depth of at least {needed}")
