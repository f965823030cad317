"""Decides how many iterations ahead each step that writes memory runs."""

from collections.abc import Iterable

from mlir import ir

from ..errors import Refusal
from ..interpreter.session import Session
from .body import LoopBody
from .ring import Ring, Staged

Rings = dict[ir.Operation, Ring]


def fillers(session: Session, body: LoopBody, ring: ir.Operation, greedy: bool) -> list[int]:
    """The steps that fill a ring: those that write it before anything else uses it.

    With `greedy`, steps that go on to update the slot, and write no other memory, count too.
    """
    reads: dict[int, bool] = {}
    writes: dict[int, bool] = {}
    for step, access in body.by_allocation.get(ring, []):
        if access.op.name != "memref.dealloc":
            reads[step] = reads.get(step, False) or access.reads
            writes[step] = writes.get(step, False) or access.writes
    greedy = greedy and session.tracker.fact(ring, Staged) is None
    found: list[int] = []
    for step in list(reads)[:-1]:
        only_this = all(body.allocation(a) == ring for a in body.accesses[step] if a.writes)
        if not writes[step] or (found and reads[step] and not (greedy and only_this)):
            break
        found.append(step)
    return found


def from_rings(
    session: Session, body: LoopBody, rings: Rings, distance: int | None, greedy: bool
) -> dict[int, int]:
    groups = {}
    for allocation, ring in rings.items():
        steps = fillers(session, body, allocation, greedy)
        if not steps and ring.depth > 1:
            first = body.by_allocation[allocation][0][0]
            raise Refusal(
                f"no op of the loop's body fills ring '{ring.name}' for a later one to use",
                session.quote(body.ops[first], "first use"),
                fix="make the copy and its use separate ops, directly in the loop's body",
            )
        groups[allocation] = _with_temporaries(body, rings, steps)
    wanted = {a: ring.depth - 1 if distance is None else distance for a, ring in rings.items()}
    # A ring is filled no earlier than its sources, and with any ring that shares a step with it.
    held_back_by = {
        allocation: _rings_touched(body, rings, group) for allocation, group in groups.items()
    }
    first_owner: dict[int, ir.Operation] = {}
    for allocation, group in groups.items():
        for owner in (first_owner.setdefault(step, allocation) for step in group):
            held_back_by[allocation].append(owner)
            held_back_by[owner].append(allocation)
    changed = True
    while changed:
        changed = False
        for allocation, others in held_back_by.items():
            least = min((wanted[other] for other in others), default=0)
            changed |= least < wanted[allocation]
            wanted[allocation] = min(least, wanted[allocation])
    return {step: wanted[allocation] for allocation, group in groups.items() for step in group}


def from_stages(
    session: Session, body: LoopBody, rings: Rings, stages: list[list[ir.Operation]], distance: int
) -> dict[int, int]:
    """Leads for steps that the user placed. A ring stands for the steps that fill it."""
    leads: dict[int, int] = {}
    for number, members in enumerate(stages):
        lead = (len(stages) - 1 - number) * distance
        steps = [s for op in members if op in rings for s in fillers(session, body, op, False)]
        positions = (body.position(op) for op in members if op not in rings)
        steps += [step for step in positions if step is not None]
        if not steps:
            raise Refusal(f"stage {number} names nothing in the loop")
        for step in steps:
            if leads.setdefault(step, lead) != lead:
                raise Refusal("an op is placed in two stages", session.quote(body.ops[step]))
    for step, lead in list(leads.items()):
        for helper in _with_temporaries(body, rings, [step]):
            leads.setdefault(helper, lead)
    return leads


def _with_temporaries(body: LoopBody, rings: Rings, steps: Iterable[int]) -> list[int]:
    """`steps`, and the earlier ones that write the single local buffers which they use."""
    group = list(steps)
    examined: set[int] = set()
    for member in group:
        for step in sorted(body.closure([member])[0].keys() - examined):
            examined.add(step)
            for allocation in dict.fromkeys(map(body.allocation, body.accesses[step])):
                uses = [] if allocation in rings else body.by_allocation.get(allocation, [])
                for other, access in uses:
                    feeds = other < step or access.op.name == "memref.dealloc"
                    if access.writes and feeds and other not in group:
                        group.append(other)
    return group


def _rings_touched(body: LoopBody, rings: Rings, group: list[int]) -> list[ir.Operation]:
    touched = (body.allocation(a) for step in body.closure(group)[0] for a in body.accesses[step])
    return [allocation for allocation in touched if allocation in rings]
