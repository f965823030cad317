"""Prefetch distances for the stages that a schedule lists by hand, in `pipeline(stages=...)`."""

from collections.abc import Iterable

from mlir import ir

from ...ir import op_models
from ...ir.handles import Handle
from ...support.errors import Refusal
from ..context import TransformContext
from .body import LoopBody
from .distances import Distances, RingUsers, with_temporaries
from .plan import Stage
from .ring import Ring, Rings, Staged

Listed = list[list[Handle]]


def stage_numbers(stages: Listed) -> dict[ir.Operation, int]:
    """The first stage that names each op."""
    named = [(op, n) for n, handles in enumerate(stages) for h in handles for op in h.members()]
    return dict(reversed(named))


def from_stages(
    context: TransformContext, body: LoopBody, rings: Rings, stages: Listed, gap: int
) -> Distances:
    """Each stage runs `gap` iterations before the next. An empty one only makes a longer gap.

    The compute is the last stage that does more than write rings back.
    """
    entries = [[op for handle in handles for op in handle.members()] for handles in stages]
    stage_of: dict[int, int] = {}
    compute = 0
    for number, members in enumerate(entries):
        named = [_positions_named(body, rings, op, stage_of) for op in members]
        if stages[number] and not any(positions for positions, _ in named):
            raise Refusal(f"stage {number} names nothing in the loop")
        for positions, writes_back in named:
            for position in positions:
                if stage_of.setdefault(position, number) != number:
                    quote = context.quote(body.ops[position])
                    raise Refusal("an op is placed in two stages", quote)
                if not writes_back:
                    compute = number
    distances = {
        position: (compute - number) * gap
        for position, number in stage_of.items()
        if not _costs_nothing(body.ops[position])
    }
    if not any(distances.values()):
        fix = "list the copies and the compute as separate stages, earliest first"
        if any(number != compute for number in stage_of.values()):
            fix = "a slice or a view moves no data; stage the operand, or name the op that reads it"
        raise Refusal("'stages' leaves every op in the compute", fix=fix)
    for position in [position for position in distances if distances[position] > 0]:
        for helper in with_temporaries(body, rings, [position]):
            distances.setdefault(helper, distances[position])
    return distances


def _costs_nothing(op: ir.Operation) -> bool:
    """Whether each stage had better repeat the op than take its result from another."""
    return op.name == "arith.constant" or op_models.viewed(op) is not None


def _positions_named(
    body: LoopBody, rings: Rings, op: ir.Operation, placed: Iterable[int]
) -> tuple[list[int], bool]:
    """The ops that an entry of `stages` stands for, and whether they write a ring back.

    A ring stands for its fillers or, if an op that writes it is `placed`, for its last readers.
    """
    if op in rings:
        users = RingUsers(body, op)
        if users.writers.isdisjoint(placed):
            return users.fillers(include_updates=False), False
        return users.last_readers, True
    if (position := body.position(op)) is None or body.ops[position] in body.opened:
        return [], False
    all_users = (RingUsers(body, ring) for ring in rings)
    return [position], any(position in u.last_readers and u.is_output(rings) for u in all_users)


def depths_needed(
    context: TransformContext, body: LoopBody, stages: Iterable[Stage]
) -> dict[ir.Operation, int]:
    """The buffers that each iteration allocates and that pass between stages, as a tensor's does.

    Each comes with the depth of the ring that holds it for that long. One that the schedule has
    staged or multi-buffered keeps the depth that it was given.
    """
    depths = {}
    for allocation, accesses in body.by_allocation.items():
        is_chosen = any(context.tracker.fact(allocation, fact) for fact in (Ring, Staged))
        users = {position for position, a in accesses if a.op.name != "memref.dealloc"}
        distances = {stage.distance for stage in stages if users.intersection(stage.ops)}
        if len(distances) > 1 and not is_chosen and body.position(allocation) is not None:
            depths[allocation] = max(distances) - min(distances) + 1
    return depths
