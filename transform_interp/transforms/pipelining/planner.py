"""Turns leads into a plan, or refuses: this is where a pipeline's legality is decided.

A step with lead `a` overtakes the last `a - b` iterations of one with a lesser lead `b`. So the two
may share ordinary memory only if those iterations touch other elements, and a ring only if they
keep their order within an iteration and are less than its depth apart.
"""

from itertools import combinations

from ...analysis.effects import Access
from ...support.errors import Refusal, counted
from ..context import TransformContext
from . import hazards
from .body import LoopBody
from .distances import Rings
from .plan import Plan, RingUse, Stage, Wait
from .ring import Ring


def make_plan(
    context: TransformContext, body: LoopBody, rings: Rings, leads: dict[int, int]
) -> Plan:
    lead_of = {step: leads.get(step, 0) for step in sorted(body.writers | body.terminators)}
    earliest_first = sorted(set(lead_of.values()), reverse=True)
    stages = [_stage(context, body, lead_of, lead) for lead in earliest_first]
    turning = {allocation: ring for allocation, ring in rings.items() if ring.depth > 1}
    ordinary = hazards.OrdinaryMemory(context, body, stages, set(turning))
    waits = [wait for pair in combinations(stages, 2) for wait in ordinary.order(*pair)]
    for stage in (stage for stage in stages if stage.distance):
        # A fetch ends before its iteration's compute, and a write-back within its lag.
        waits.append(Wait(0, stage.distance, 0 if stage.distance > 0 else 1 - stage.distance))
        waits += ordinary.order_within(stage)
    uses, steps_of = [], {stage.distance: set(stage.ops) for stage in stages}
    for allocation, ring in turning.items():
        touching = [
            (stage.distance, step, access)
            for step, access in body.by_allocation[allocation]
            for stage in stages
            if step in steps_of[stage.distance]
        ]
        waits += _ring_waits(context, body, touching, ring)
        used_at = [0, *(lead for lead, _, _ in touching)]
        uses.append(RingUse(ring.name, max(used_at), -min(used_at)))
    return Plan(tuple(stages), tuple(dict.fromkeys(waits)), tuple(uses))


def _stage(context: TransformContext, body: LoopBody, lead_of: dict[int, int], lead: int) -> Stage:
    needed, carried = body.closure(step for step, own in lead_of.items() if own == lead)
    for step, user in needed.items():
        if lead_of.get(step, lead) != lead:
            raise Refusal(
                "a value would have to pass between stages, from an op that also writes memory",
                context.quote(body.ops[step], "computed by"),
                context.quote(body.ops[user], "needed by"),
            )
        if lead and len(body.nest) > 1 and not body.can_run_for_any_iteration(step):
            raise Refusal(
                "with 'across', a copy can use no carried value or buffer made between the loops",
                context.quote(body.ops[user]),
            )
    return Stage(lead, tuple(sorted(needed)), tuple(sorted(carried)))


def _ring_waits(
    context: TransformContext,
    body: LoopBody,
    touching: list[tuple[int, int, Access]],
    ring: Ring,
) -> list[Wait]:
    seen: dict[tuple[int, bool], Access] = {}
    waits = []
    for lead, step, access in touching:
        if step not in body.inner_positions:
            raise Refusal(
                f"ring '{ring.name}' is also used outside the loop, so it cannot keep turning",
                context.quote(access.op, access.verb),
                fix="peel or unroll before multibuffer, or after pipeline",
            )
        for (earlier_lead, wrote), earlier in seen.items():
            if earlier_lead == lead or not (wrote or access.writes):
                continue
            quotes = context.quote_hazard(earlier, access)
            if earlier_lead < lead:
                cause = f"two uses of a slot of ring '{ring.name}' would swap"
                raise Refusal(cause, *quotes, fix="list the stages earliest first")
            waits += [Wait(lead, earlier_lead, 0), Wait(earlier_lead, lead, ring.depth)]
        seen.setdefault((lead, access.writes), access)
    by_lead = {lead: access for lead, _, access in reversed(touching)}
    first, last = max(by_lead, default=0), min(by_lead, default=0)
    if first - last >= ring.depth:
        raise too_shallow(ring, first, last, *context.quote_hazard(by_lead[first], by_lead[last]))
    return waits


def too_shallow(ring: Ring, first: int, last: int, *notes: str) -> Refusal:
    """`first` and `last` are the greatest and the least lead at which the ring is used."""
    apart, needed = counted(first - last, "iteration"), first - last + 1
    doing = f"filling it {apart} ahead" if last >= 0 else f"writing it back {apart} behind"
    if first > 0 > last:
        doing = f"filling it {first} ahead and writing it back {-last} behind"
    return Refusal(
        f"ring '{ring.name}' has {counted(ring.depth, 'slot')}, but {doing} needs {needed}",
        *notes,
        fix=f"multibuffer it with a depth of at least {needed}",
    )
