"""Turns leads into a plan, or refuses: this is where a pipeline's legality is decided.

A step that runs `a` iterations ahead overtakes the last `a - b` iterations of one that runs `b`
ahead. So steps with different leads may share ordinary memory only if neither writes it, and a
ring only if they keep their order within an iteration and are less than its depth apart.
"""

from mlir import ir

from ..analysis import effects
from ..analysis.coverage import carried_read
from ..analysis.effects import Access
from ..errors import Refusal, counted
from ..interpreter.session import Session
from ..payload import ops
from .body import LoopBody
from .leads import Rings
from .plan import Plan, Stage, Wait


def make_plan(session: Session, body: LoopBody, rings: Rings, leads: dict[int, int]) -> Plan:
    lead_of = {step: leads.get(step, 0) for step in sorted(body.writers)}
    lead_of[len(body.ops) - 1] = 0
    stages = [
        _stage(session, body, lead_of, lead) for lead in sorted(set(lead_of.values()), reverse=True)
    ]
    turning = {allocation: ring for allocation, ring in rings.items() if ring.depth > 1}
    _check_ordinary_memory(session, body, stages, turning)
    leads_of: dict[int, list[int]] = {}
    for stage in stages:
        for step in stage.ops:
            leads_of.setdefault(step, []).append(stage.lead)
    waits = [w for allocation in rings for w in _waits(session, body, leads_of, allocation, rings)]
    return Plan(tuple(stages), tuple(waits))


def _stage(session: Session, body: LoopBody, lead_of: dict[int, int], lead: int) -> Stage:
    needed, carried = body.closure(step for step, own in lead_of.items() if own == lead)
    for step, user in needed.items():
        if lead_of.get(step, lead) != lead:
            raise Refusal(
                "a value would have to pass between stages, from an op that also writes memory",
                session.quote(body.ops[step], "computed by"),
                session.quote(body.ops[user], "needed by"),
            )
    return Stage(lead, tuple(sorted(needed)), tuple(sorted(carried)))


def _check_ordinary_memory(
    session: Session, body: LoopBody, stages: list[Stage], rings: Rings
) -> None:
    ordinary = []
    for stage in stages:
        distinct: dict[object, Access] = {}
        for access in (a for step in stage.ops for a in body.accesses[step]):
            if body.allocation(access) not in rings:
                distinct.setdefault((body.aliasing.roots(access.buffer), access.writes), access)
        ordinary.append(list(distinct.values()))
    for number, stage in enumerate(stages):
        later = [access for accesses in ordinary[number + 1 :] for access in accesses]
        if hazard := body.aliasing.first_conflict(ordinary[number], later):
            early, late = hazard
            ahead = counted(stage.lead, "iteration")
            local = _could_be_a_ring(session, body, early)
            raise Refusal(
                f"running {early.op.name} {ahead} ahead would reorder it with {late.op.name}, "
                + ("and the two may touch the same memory")
                + (" (an op with unknown effects may touch any)" if _unknown(hazard) else ""),
                *session.quote_hazard(early, late),
                fix="multibuffer the buffer that the first one writes, too" if local else "",
            )


def _could_be_a_ring(session: Session, body: LoopBody, access: Access) -> bool:
    allocation, loop = body.allocation(access), body.loop.op
    if allocation is None or not access.writes or effects.escape(allocation.result) is not None:
        return False
    inside = ops.contains(loop, allocation)
    return inside or carried_read(session.tracker, allocation.result, loop) is None


def _unknown(hazard: tuple[Access, Access]) -> bool:
    return any(access.buffer is None for access in hazard)


def _waits(
    session: Session,
    body: LoopBody,
    leads_of: dict[int, list[int]],
    allocation: ir.Operation,
    rings: Rings,
) -> list[Wait]:
    ring = rings[allocation]
    uses = [
        (lead, a) for step, a in body.by_allocation[allocation] for lead in leads_of.get(step, [])
    ]
    seen: dict[tuple[int, bool], Access] = {}
    waits: dict[Wait, None] = {}
    for lead, access in uses:
        for (earlier_lead, wrote), earlier in seen.items():
            if earlier_lead == lead or not (wrote or access.writes):
                continue
            quotes = session.quote_hazard(earlier, access)
            if earlier_lead < lead:
                raise Refusal(f"two uses of a slot of ring '{ring.name}' would swap", *quotes)
            if earlier_lead - lead >= ring.depth:
                raise too_shallow(ring.name, ring.depth, earlier_lead - lead, *quotes)
            waits[Wait(ring.name, ring.depth, earlier_lead, lead)] = None
        seen.setdefault((lead, access.writes), access)
    return list(waits)


def too_shallow(name: str, depth: int, distance: int, *notes: str) -> Refusal:
    return Refusal(
        f"ring '{name}' has {counted(depth, 'slot')}, but filling it "
        f"{counted(distance, 'iteration')} ahead needs {distance + 1}",
        *notes,
        fix=f"multibuffer it with a depth of at least {distance + 1}",
    )
