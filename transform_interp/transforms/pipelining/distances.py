"""Decides how many iterations ahead of the compute, or behind it, each step that writes runs."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from mlir import ir

from ...support.errors import Refusal
from ..context import TransformContext
from .body import LoopBody
from .ring import Ring, Staged

Rings = dict[ir.Operation, Ring]


@dataclass(frozen=True)
class Policy:
    greedy: bool  # steps that go on to update a slot, and write no other memory, fill it too
    writes_behind: bool
    staggered: bool = False  # a ring is filled strictly later than its source


class _Uses:
    """The steps of the innermost loop that use a ring, in order."""

    def __init__(self, body: LoopBody, ring: ir.Operation) -> None:
        self.body, self.ring = body, ring
        uses = [
            (step, access)
            for step, access in body.by_allocation.get(ring, [])
            if access.op.name != "memref.dealloc" and step in body.inner_positions
        ]
        self.steps = list(dict.fromkeys(step for step, _ in uses))
        self.readers = {step for step, access in uses if access.reads}
        self.writers = {step for step, access in uses if access.writes}

    def fillers(self, greedy: bool) -> list[int]:
        """Those that write it before anything else uses it."""
        body, found = self.body, self.steps[:0]
        for step in self.steps[:-1]:
            only_this = all(
                body.allocation(a) == self.ring for a in body.accesses[step] if a.writes
            )
            updates = found and step in self.readers and not (greedy and only_this)
            if step not in self.writers or updates:
                break
            found.append(step)
        return found

    def last_readers(self) -> list[int]:
        return [step for step in self.steps if step > max(self.writers, default=step)]

    def is_output(self, rings: Rings) -> bool:
        """Whether it is computed, and then only copied out."""
        body, last = self.body, self.last_readers()
        targets = (body.allocation(a) for step in last for a in body.accesses[step] if a.writes)
        copied_out = all(step in body.writers and body.only_copies(step) for step in last)
        computed = not all(map(body.only_copies, self.writers))
        return bool(last) and copied_out and computed and rings.keys().isdisjoint(targets)


def copy_positions(
    context: TransformContext, body: LoopBody, rings: Rings
) -> tuple[set[int], set[int]]:
    """The steps that would run ahead, and those that would run behind, with deeper rings."""
    deeper = {allocation: replace(ring, depth=3) for allocation, ring in rings.items()}
    try:
        found = from_rings(context, body, deeper, None, Policy(greedy=True, writes_behind=True))
    except Refusal:
        found = {}
    return {n for n in found if found[n] > 0}, {n for n in found if found[n] < 0}


def from_rings(
    context: TransformContext, body: LoopBody, rings: Rings, distance: int | None, policy: Policy
) -> dict[int, int]:
    groups, wanted, behind = {}, {}, {}
    for allocation, ring in rings.items():
        uses, spare = _Uses(body, allocation), ring.depth - 1
        steps = uses.fillers(policy.greedy and context.tracker.fact(allocation, Staged) is None)
        wanted[allocation] = spare if distance is None else distance
        if policy.writes_behind and uses.is_output(rings):
            # A ring that is both fetched and written back shares its spare slots between the two.
            steps = steps if all(map(body.only_copies, steps)) else []
            ahead = 0 if not steps else spare - spare // 2 if distance is None else distance
            lag = min(spare - ahead, wanted[allocation])
            behind.update(dict.fromkeys(uses.last_readers(), -lag))
            wanted[allocation] = ahead
        elif not steps and ring.depth > 1:
            first = body.by_allocation[allocation][0][0]
            raise Refusal(
                f"no op of the loop's body fills ring '{ring.name}' for a later one to use",
                context.quote(body.ops[first], "first use"),
                fix="make the copy and its use separate ops, directly in the loop's body",
            )
        groups[allocation] = _with_temporaries(body, rings, steps)
    _hold_back(body, rings, groups, wanted, gap=int(policy.staggered))
    return behind | {step: wanted[ring] for ring, group in groups.items() for step in group}


def _hold_back(
    body: LoopBody,
    rings: Rings,
    groups: dict[ir.Operation, list[int]],
    wanted: dict[ir.Operation, int],
    gap: int,
) -> None:
    """A ring is filled no earlier than its sources, and with any that shares a step with it."""
    held_back_by = {
        allocation: [(r, gap) for r in _rings_touched(body, rings, group) if r != allocation]
        for allocation, group in groups.items()
    }
    first_owner: dict[int, ir.Operation] = {}
    for allocation, group in groups.items():
        for owner in (first_owner.setdefault(step, allocation) for step in group):
            held_back_by[allocation].append((owner, 0))
            held_back_by[owner].append((allocation, 0))
    changed = True
    while changed:
        changed = False
        for allocation, others in held_back_by.items():
            least = min((max(wanted[other] - by, 0) for other, by in others), default=0)
            changed |= least < wanted[allocation]
            wanted[allocation] = min(least, wanted[allocation])


def from_stages(
    context: TransformContext,
    body: LoopBody,
    rings: Rings,
    stages: list[list[ir.Operation]],
    distance: int,
) -> dict[int, int]:
    """Leads for steps that the user placed.

    A ring stands for the steps that fill it or, once it has been written in an earlier stage, for
    those that read it last.
    """
    placed: dict[int, int] = {}
    compute = 0
    for number, members in enumerate(stages):
        steps, writes_back = [], number > 0
        for op in members:
            found, back = _steps_named(body, rings, op, placed)
            steps += found
            writes_back &= back or not found
        if not steps:
            raise Refusal(f"stage {number} names nothing in the loop")
        for step in steps:
            if placed.setdefault(step, number) != number:
                raise Refusal("an op is placed in two stages", context.quote(body.ops[step]))
        compute = compute if writes_back else number
    leads = {step: (compute - number) * distance for step, number in placed.items()}
    for step, lead in list(leads.items()):
        for helper in _with_temporaries(body, rings, [step]) if lead > 0 else []:
            leads.setdefault(helper, lead)
    return leads


def _steps_named(
    body: LoopBody, rings: Rings, op: ir.Operation, placed: dict[int, int]
) -> tuple[list[int], bool]:
    """The steps that a member of a stage stands for, and whether they write a ring back."""
    if op in rings:
        uses = _Uses(body, op)
        if uses.writers.isdisjoint(placed):
            return uses.fillers(greedy=False), False
        return uses.last_readers(), True
    if (step := body.position(op)) is None:
        return [], False
    outputs = (uses for ring in rings if (uses := _Uses(body, ring)).is_output(rings))
    return [step], any(step in uses.last_readers() for uses in outputs)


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
                    if (
                        access.writes
                        and feeds
                        and other in body.inner_positions
                        and other not in group
                    ):
                        group.append(other)
    return group


def _rings_touched(body: LoopBody, rings: Rings, group: list[int]) -> list[ir.Operation]:
    touched = (body.allocation(a) for step in body.closure(group)[0] for a in body.accesses[step])
    return [allocation for allocation in touched if allocation in rings]
