"""The transfers that a loop starts and awaits itself, and the stages in which they do so.

A transfer counts as a copy at its start, and gets its distance as a copy would. Then its two ends
part. With rings `a` and `b` of depth 3:

    for i:                     distance
        start x[i] -> a            2     an incoming transfer starts ahead,
        wait                       0     and is awaited just before its first use
        b = abs(a)                 0
        start b -> y[i]            0     an outgoing one starts right after the compute,
        wait                      -2     and is awaited behind it

A wait has the accesses of its transfers, so the planner keeps every op that conflicts with one
either before its start or after its wait. That holds only if both are in the same iteration.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import takewhile

from mlir import ir

from ...analysis import effects, pairing
from ...ir import ops, transfers
from ...support.errors import Refusal
from ..context import TransformContext
from .body import LoopBody, nearness
from .distances import Distances
from .ring import Rings

_FIX = "await each transfer later in its own iteration, under the same conditions"


@dataclass(frozen=True)
class Flight:
    """A transfer whose start and waits are in different ops of the body, so that they can part."""

    start: ir.Operation
    waits: tuple[ir.Operation, ...]
    commit: ir.Operation | None


def has_transfers(loop: ir.Operation) -> bool:
    return any(transfers.kind(op) in transfers.ALL for op in ops.walk(loop))


def flights_in(context: TransformContext, body: LoopBody) -> list[Flight]:
    """Refuses if a transfer may be in flight when an iteration begins or ends."""
    loop, flights = body.loop.op, []
    for op in ops.walk(loop):
        if transfers.kind(op) not in transfers.ALL or ops.contains(loop, pairing.scope_of(op)):
            continue  # an inner pipeline awaits its own
        if transfers.kind(op) in transfers.WAITS:
            _check_wait(context, loop, op)
        elif transfers.kind(op) in transfers.STARTS:
            found = _completion(context, loop, op)
            if any(body.position(wait) != body.position(op) for wait in found.waits):
                flights.append(Flight(op, found.waits, found.commit))
    return flights


def _completion(
    context: TransformContext, loop: ir.Operation, start: ir.Operation
) -> pairing.Completion:
    found, notes = pairing.completion(start), [context.quote(start, "start")]
    if found.waits and all(ops.contains(loop, wait) for wait in found.waits):
        return found
    if other := found.waits[-1] if found.waits else found.obstacle:
        notes.append(context.quote(other, "not sure to await it"))
    raise Refusal("a transfer may still be in flight when its iteration ends", *notes, fix=_FIX)


def _check_wait(context: TransformContext, loop: ir.Operation, wait: ir.Operation) -> None:
    awaited, quote = pairing.awaited_by(wait), context.quote(wait, "wait")
    outermost = [loop, *takewhile(lambda op: op.name != "func.func", ops.ancestors(loop))][-1]
    for start in (start for start in awaited if not ops.contains(loop, start)):
        if ops.compare_order(start, loop) < 0 or ops.contains(outermost, start):
            cause = "a wait in the loop may be for a transfer that starts outside it"
            raise Refusal(cause, context.quote(start, "start"), quote, fix=_FIX)
    if transfers.kind(wait) in transfers.DMA_WAITS and not awaited:
        raise Refusal("no transfer of the iteration is in flight on this wait's tag", quote)


def positions(body: LoopBody, among: Iterable[ir.Operation | None]) -> list[int]:
    found = (body.position(op) for op in among if op is not None)
    return [position for position in found if position is not None]


def in_own_slots(
    body: LoopBody, flights: list[Flight], rings: Rings, distance: int | None, behind: bool
) -> Distances:
    """The distances of transfers whose data has no ring, but may have slots of the kernel's own.

    Such a transfer moves if its tags have a ring, or if the loop has no ring at all.
    """
    distances: Distances = {}
    for flight in flights:
        accesses = effects.own_accesses(flight.waits[-1])  # of all the transfers that share it
        found = [(access, rings.get(body.allocation(access))) for access in accesses]
        own = [(access, ring) for access, ring in found if ring]
        if not all(effects.is_of_tag(access) for access, _ in own) or (rings and not own):
            continue
        apart = distance or (own[0][1].depth - 1 if own else 1)
        if not _is_outgoing(flight.start):
            distances |= dict.fromkeys(positions(body, [flight.start]), apart)
        elif behind:
            distances |= dict.fromkeys(positions(body, flight.waits), -apart)
    return distances


def _is_outgoing(start: ir.Operation) -> bool:
    """Whether it goes to a slower memory or, within one, from a local buffer to another kind."""
    moved = [a for a in effects.own_accesses(start) if a.buffer and not effects.is_of_tag(a)]
    sources, destinations = ([a.buffer for a in moved if a.writes == w] for w in (False, True))
    far = (-1, False)
    return max(map(nearness, sources), default=far) > max(map(nearness, destinations), default=far)


def with_ends_placed(body: LoopBody, flights: list[Flight], given: Distances) -> Distances:
    """Adds the waits and the commits to the distances, and brings outgoing starts forward."""
    distances, starts_of = dict(given), dict[int, list[int]]()
    for flight in flights:
        (start,), waits = positions(body, [flight.start]), positions(body, flight.waits)
        if flight.commit is not None:  # the epilogue commits nothing, so it cannot count groups
            distances |= {p: 0 for p in (start, *waits) if distances.get(p, 0) < 0}
        behind = distances.get(start, 0)
        if behind < 0 and all(distances.get(wait, behind) >= behind for wait in waits):
            distances |= {wait: distances.get(wait, behind) for wait in waits}
            earlier = _conflicting(body, start, range(start))
            distances[start] = min([0, *(distances.get(position, 0) for position in earlier)])
        for wait in waits:
            starts_of.setdefault(wait, []).append(start)
    for wait in sorted(starts_of.keys() - distances.keys(), reverse=True):
        users = _conflicting(body, wait, range(wait + 1, len(body.ops)))
        first_use = max([0, *(distances.get(position, 0) for position in users)])
        distances[wait] = min(first_use, *(distances.get(start, 0) for start in starts_of[wait]))
    for commit in {flight.commit for flight in flights}:
        starts = positions(body, (flight.start for flight in flights if flight.commit == commit))
        latest = min(distances.get(start, 0) for start in starts)
        distances |= dict.fromkeys(positions(body, [commit]), latest)
    return distances


def _conflicting(body: LoopBody, position: int, among: range) -> Iterator[int]:
    """The positions whose order with the transfers at `position` matters, within an iteration."""
    ours = [access for access in body.accesses[position] if not effects.is_of_tag(access)]
    for other_position, other in body.accesses_at(among):
        if any(body.may_meet(access, other) for access in ours):
            yield other_position
