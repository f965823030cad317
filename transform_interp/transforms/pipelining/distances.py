"""Gives each op that writes memory a prefetch distance: how many iterations before the compute it
runs, or after it if the distance is negative. The planner then checks that the result is legal.

A ring of depth `d` has `d - 1` spare slots, so it is filled `d - 1` iterations ahead or, if it is
computed and then only copied out, written back that far behind. With rings `a`, `b` and `c` of
depths 3, 4 and 2:

    for i:                 distance
        copy x[i] -> a         2      `a` has two spare slots
        copy a -> b            2      `b` has three, but cannot be filled before its source, `a`
        c = abs(b)             0      the compute
        copy c -> y[i]        -1      `c` has one spare slot, and is only copied out

With the DMA engine the second copy gets 1, so that the transfer into `a` has time to complete.
"""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from mlir import ir

from ...analysis.effects import Access, is_of_tag
from ...ir import transfers
from ...support.errors import Refusal
from ..context import TransformContext
from ..sliding.kept_rows import keeps_rows
from .body import LoopBody
from .ring import Rings, Staged

Distances = dict[int, int]  # by position in the loop's body; ops that are left out have distance 0


@dataclass(frozen=True)
class Policy:
    """How much work `from_rings` moves out of the compute."""

    fills_include_updates: bool  # an op that updates a slot, and writes nothing else, fills it too
    delays_write_backs: bool
    gap_after_source: int = 0  # a ring is filled at least this many iterations after its source


UPDATES_AHEAD = Policy(fills_include_updates=True, delays_write_backs=True)
ONLY_FILLS_AHEAD = Policy(fills_include_updates=False, delays_write_backs=True)
NOTHING_BEHIND = Policy(fills_include_updates=False, delays_write_backs=False)


class RingUsers:
    """The positions of the ops of the innermost loop that use one ring."""

    def __init__(self, body: LoopBody, ring: ir.Operation) -> None:
        self.body, self.ring = body, ring
        uses = [
            (position, access)
            for position, access in body.by_allocation.get(ring, [])
            if access.op.name != "memref.dealloc" and position in body.inner_positions
        ]
        self.positions = sorted({position for position, _ in uses})
        uses = [(position, access) for position, access in uses if not only_awaits(access)]
        self.readers = {position for position, access in uses if access.reads}
        self.writers = {position for position, access in uses if access.writes}
        last_write = max(self.writers, default=len(body.ops))
        self.last_readers = [position for position in self.positions if position > last_write]

    def fillers(self, include_updates: bool) -> list[int]:
        """The ops that write the slot before any other op uses it. The last user is never one."""
        fillers: list[int] = []
        for position in (p for p in self.positions[:-1] if p in self.readers | self.writers):
            is_update = bool(fillers) and position in self.readers
            is_included = include_updates and self._written([position]) == {self.ring}
            if position not in self.writers or (is_update and not is_included):
                break
            if not keeps_rows(self.body, position):
                fillers.append(position)
        return fillers

    def is_output(self, rings: Rings) -> bool:
        """Whether the ring is computed, and then only copied out to memory that is not a ring."""
        body, readers = self.body, self.last_readers
        computed = not all(map(body.only_copies, self.writers))
        copied_out = readers and all(p in body.writers and body.only_copies(p) for p in readers)
        return bool(computed and copied_out) and rings.keys().isdisjoint(self._written(readers))

    def _written(self, positions: list[int]) -> set[ir.Operation | None]:
        writes = (a for _, a in self.body.accesses_at(positions) if a.writes and not is_of_tag(a))
        return set(map(self.body.allocation, writes))


def only_awaits(access: Access) -> bool:
    """Whether a wait has the access only for the sake of its transfer."""
    return transfers.kind(access.op) in transfers.WAITS and not is_of_tag(access)


def potential_distances(context: TransformContext, body: LoopBody, rings: Rings) -> Distances:
    """The distances with rings that are deep enough, whose signs tell which ops are copies."""
    deeper = {allocation: replace(ring, depth=3) for allocation, ring in rings.items()}
    try:
        return from_rings(context, body, deeper, None, UPDATES_AHEAD)
    except Refusal:
        return {}


def from_rings(
    context: TransformContext, body: LoopBody, rings: Rings, distance: int | None, policy: Policy
) -> Distances:
    """The distances that follow from the rings' depths, or from `distance` if the user gave one."""
    fills, ahead, write_backs = {}, {}, Distances()
    for allocation, ring in rings.items():
        users, spare = RingUsers(body, allocation), ring.depth - 1
        is_staged = context.tracker.fact(allocation, Staged) is not None
        fillers = users.fillers(policy.fills_include_updates and not is_staged)
        ahead[allocation] = max_distance = spare if distance is None else distance
        if policy.delays_write_backs and users.is_output(rings):
            if not fillers or not all(map(body.only_copies, fillers)):
                fillers, ahead[allocation] = [], 0
            elif distance is None:  # the fetch and the write-back share the spare slots
                ahead[allocation] = spare - spare // 2
            behind = min(spare - ahead[allocation], max_distance)
            for position in users.last_readers:  # one wait may be for several rings
                write_backs[position] = max(write_backs.get(position, -behind), -behind)
        elif not fillers and ring.depth > 1:
            first_use, _ = body.by_allocation[allocation][0]
            raise Refusal(
                f"no op of the loop's body fills ring '{ring.name}' for a later op to use",
                context.quote(body.ops[first_use], "first use"),
                fix="make the copy and its use separate ops, directly in the loop's body",
            )
        fills[allocation] = with_temporaries(body, rings, fillers)
    _limit_by_sources(body, fills, ahead, policy.gap_after_source)
    return write_backs | {position: ahead[ring] for ring in fills for position in fills[ring]}


def _limit_by_sources(
    body: LoopBody, fills: dict[ir.Operation, list[int]], ahead: dict[ir.Operation, int], gap: int
) -> None:
    """Lowers `ahead` until each ring is filled `gap` or more iterations after its source rings,
    and rings whose fills share an op have the same distance."""
    constraints = []  # (ring, other ring, how many iterations later than the other it is filled)
    first_ring: dict[int, ir.Operation] = {}
    for ring, positions in fills.items():
        touched = {body.allocation(a) for _, a in body.accesses_at(body.closure(positions)[0])}
        constraints += [(ring, source, gap) for source in touched - {ring} if source in fills]
        for other in {first_ring.setdefault(position, ring) for position in positions}:
            constraints += [(ring, other, 0), (other, ring, 0)]
    changed = True
    while changed:
        changed = False
        for ring, other, later_by in constraints:
            if (limit := max(ahead[other] - later_by, 0)) < ahead[ring]:
                ahead[ring], changed = limit, True


def with_temporaries(body: LoopBody, rings: Rings, positions: Iterable[int]) -> list[int]:
    """`positions`, and the ops that fill or free the single local buffers on which they depend."""
    group, examined = list(positions), set[int]()
    for member in group:  # the group grows as it is read
        for user in body.closure([member])[0].keys() - examined:
            examined.add(user)
            for temporary in set(map(body.allocation, body.accesses[user])).difference(rings):
                for other, access in body.by_allocation.get(temporary, []):
                    serves_user = other < user or access.op.name == "memref.dealloc"
                    is_new = other in body.inner_positions and other not in group
                    fills = access.writes and not (only_awaits(access) or is_of_tag(access))
                    if fills and serves_user and is_new:
                        group.append(other)
    return group
