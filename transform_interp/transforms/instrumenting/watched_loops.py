"""Finds the loops and conditions whose edge cases `check` must reach.

Those are the loops of rings, the pipelined loops that have no ring, and the conditions in a
pipeline that depend on memory. A peeled loop no longer shows its trip count, so in a build for
`check` a mark keeps that:

    "transform_interp.mark"(%n)
    prologue;  for i in 0..n - 2: steady state;  epilogue
"""

from collections.abc import Iterator
from dataclasses import dataclass

from mlir import ir

from ...analysis.linear import linear
from ...analysis.shapes import ShapeReader
from ...ir import ops, places
from ...ir.handles import Handle
from ...ir.loop import Loop
from ...program.check_sites import RingLoop
from ...support.errors import Place
from ..context import TransformContext
from ..pipelining.body import LoopBody
from ..pipelining.plan import InPipeline, Pipelined, Plan
from ..pipelining.ring import Ring, Rings, rings_of
from ..rewriting import loops


@dataclass(frozen=True)
class Watched:
    """A ring, or a pipeline with none. Its `depth` is then the number of iterations in flight."""

    name: str
    depth: int
    place: Place
    has_ring: bool = True


@dataclass(frozen=True)
class DataCondition:
    """Marks an `scf.if` in a pipeline whose condition is read from memory."""

    mention: str


@dataclass(frozen=True)
class _WholeLoop:
    """Marks the op that keeps a peeled loop's trip count."""

    rings: Handle
    pipeline: Watched | None
    is_fixed: bool


class _Part:
    """Marks the steady state of a loop that has such a mark."""


def watch_pipeline(
    context: TransformContext, body: LoopBody, rings: Rings, plan: Plan, is_peeled: bool
) -> None:
    """Notes what `check` needs to know of a loop that is about to be pipelined."""
    if context.request.checking is None:
        return
    tracker, loop, place, pipeline = context.tracker, body.loop, context.call.place, None
    if all(ring.depth == 1 for ring in rings.values()):
        depth = plan.stages[0].distance - plan.stages[-1].distance + 1
        pipeline = Watched(f"the pipeline at line {place.line}", depth, place, has_ring=False)
        tracker.note(loop.op, pipeline)
    if not context.request.is_instrumented:
        return
    for op in (body.ops[position] for position in body.inner_positions):
        if op.name == "scf.if" and op.operands[0] != loop.continues:
            needed, _ = body.closure_of([op.operands[0]])
            if any(access.reads for _, access in body.accesses_at(needed)):
                tracker.note(op, DataCondition(places.mention(op, context.source)))
    if is_peeled:
        is_fixed = all(linear(v).constant is not None for v in (loop.lower, loop.upper, loop.step))
        with ir.InsertionPoint(loop.op):
            mark = ir.Operation.create(ops.MARK, operands=[loops.trip_count(loop)]).operation
        tracker.note(mark, _WholeLoop(tracker.handle(rings), pipeline, is_fixed))
        tracker.note(loop.op, _Part())


def loops_of_ring(
    context: TransformContext, allocation: ir.Operation, ring: Ring
) -> list[ir.Operation]:
    """The loops over which a ring rotates. `ring.loop` also names clones that have other rings."""
    clones = ring.loop.live()
    return [loop for loop in clones if len(clones) == 1 or allocation in rings_of(context, loop)]


def _all_watched(context: TransformContext) -> Iterator[tuple[Watched, ir.Operation]]:
    """Each watched thing with each of its loops and marks."""
    tracker = context.tracker
    marks = tracker.noted(_WholeLoop)
    for allocation, ring in tracker.noted(Ring):
        own = [mark for mark, whole in marks if allocation in whole.rings.live()]
        own = [mark for mark in own if ops.contains(allocation.parent, mark)]
        for op in loops_of_ring(context, allocation, ring) + own:
            yield Watched(ring.name, ring.depth, ring.place), op
    yield from ((watched, op) for op, watched in tracker.noted(Watched) if op.name == "scf.for")
    yield from ((whole.pipeline, mark) for mark, whole in marks if whole.pipeline)


def counted_loops(context: TransformContext) -> list[tuple[Watched, ir.Operation]]:
    """The loops, and the marks of peeled ones, whose trip counts a checked build reports."""
    return [(each, op) for each, op in _all_watched(context) if not context.tracker.fact(op, _Part)]


def ring_loops(context: TransformContext, reader: ShapeReader) -> tuple[RingLoop, ...]:
    described = []
    for watched, op in _all_watched(context):
        whole, around = context.tracker.fact(op, _WholeLoop), reader.loop_contexts.get(op) or ()
        if whole is None and Loop(op).continues is not None:
            around = ()  # its bounds do not tell when it exits
        is_part = context.tracker.fact(op, _Part) is not None
        kind = watched.has_ring, is_part, whole is not None and whole.is_fixed
        described.append(
            RingLoop(watched.name, watched.depth, around, _spanned(context, op), *kind)
        )
    return tuple(described)


def _spanned(context: TransformContext, loop: ir.Operation) -> int:
    """How many loops, from `loop` outwards, belong to its pipeline."""
    count, fact = 1, context.tracker.fact
    while (
        fact(loop, InPipeline)
        and fact(loop.parent, InPipeline)
        and not fact(loop.parent, Pipelined)
    ):
        count, loop = count + 1, loop.parent
    return count
