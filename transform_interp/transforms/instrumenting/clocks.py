"""Describes each pipeline for `explain`, and puts clocks around its loop and its copies."""

from dataclasses import dataclass, field

from mlir import ir
from mlir.dialects import func

from ...analysis import effects
from ...ir import ops
from ...program.explanation import Lane, Pipeline
from ...program.interface import CLOCK_FUNCTION, CLOCKS_PER_PIPELINE, MAX_CLOCKED
from ..context import TransformContext
from ..pipelining.body import LoopBody
from ..pipelining.distances import potential_distances
from ..pipelining.engine import Engine, EngineSpec
from ..pipelining.plan import Plan, Stage
from ..pipelining.ring import Rings
from ..pipelining.timetable import make_timetable
from ..rewriting import build
from .trip_counts import declare_external


@dataclass
class Pipelines:
    listed: list[Pipeline] = field(default_factory=list)


@dataclass(frozen=True)
class _CopyOf:
    pipeline: int  # an index into `Pipelines.listed`


@dataclass(frozen=True)
class _LoopOf:
    pipeline: int


def note_pipeline(
    context: TransformContext, body: LoopBody, rings: Rings, plan: Plan, engine: EngineSpec
) -> None:
    """Lists the pipeline for `explain`. Clones of a loop with the same stages are listed once."""
    groups = [(_role(s.distance), s.distance, _own_ops(body, s)) for s in plan.stages]
    if not plan.moved_stages:  # the copies are part of the compute, but they take time all the same
        distances = potential_distances(context, body, rings)
        role_at = {position: _role(distances.get(position, 0)) for position in body.writers}
        roles = "fill", "compute", "write back"
        groups = [(role, 0, {p for p in role_at if role_at[p] == role}) for role in roles]
    events = make_timetable(plan, engine.in_order).events
    lanes = []
    for role, distance, positions in groups:
        own = (e for e in events if e.stage.distance == distance and (e.starts or e.stage.is_copy))
        offsets = {event.starts: event.offset for event in own}
        accesses = [access for _, access in body.accesses_at(sorted(positions))]
        touched = filter(None, (rings.get(body.allocation(access)) for access in accesses))
        writing = [access.op for access in accesses if access.writes]
        computing = [body.ops[position] for position in sorted(positions - body.writers)]
        op_names = list(dict.fromkeys(op.name for op in writing + computing))
        ring_names = list(dict.fromkeys(ring.name for ring in touched))
        if positions or role == "compute":
            started, awaited = offsets.get(True, 0), offsets.get(False)
            lanes.append(Lane(role, distance, op_names, ring_names, started, awaited))
    pipeline = Pipeline(context.callers[0].place, engine.name, lanes, engine is Engine.spec)
    listed = context.state(Pipelines).listed
    number = next((n for n, p in enumerate(listed) if _key(p) == _key(pipeline)), len(listed))
    if number == len(listed):
        listed.append(pipeline)
    if context.request.clocked and number < MAX_CLOCKED:
        context.tracker.note(body.nest[0].op, _LoopOf(number))
        copies = [positions for role, _, positions in groups if role != "compute"]
        for position in set().union(*copies) & body.writers:
            context.tracker.note(body.ops[position], _CopyOf(number))


def _own_ops(body: LoopBody, stage: Stage) -> set[int]:
    """The positions of the stage's ops that no other stage repeats."""
    return body.writers.intersection(stage.ops) | {position for position, _ in stage.exports}


def _role(distance: int) -> str:
    return "fill" if distance > 0 else "write back" if distance < 0 else "compute"


def _key(pipeline: Pipeline) -> object:
    return pipeline.place, [(lane.role, lane.lead, lane.rings) for lane in pipeline.lanes]


def insert_clocks(context: TransformContext) -> None:
    """A pipeline's three clocks time its loop, its copies in the loop, and its other copies."""
    loops, copies = dict(context.tracker.noted(_LoopOf)), dict(context.tracker.noted(_CopyOf))
    clocked = {op: mark.pipeline * CLOCKS_PER_PIPELINE for op, mark in loops.items()}
    for op, mark in copies.items():
        # A copy that has been tiled since is clocked as a whole.
        while op.parent.name in ("scf.for", "scf.if") and op.parent not in loops:
            writers = [access.op for access in effects.accesses(op.parent) if access.writes]
            if not all(any(ops.contains(copy, writer) for copy in copies) for writer in writers):
                break
            op = op.parent
        inside = any(loops.get(around) == _LoopOf(mark.pipeline) for around in ops.ancestors(op))
        clocked[op] = mark.pipeline * CLOCKS_PER_PIPELINE + (1 if inside else 2)
    declare_external(context, CLOCK_FUNCTION, 2)
    for op, clock in clocked.items():
        if all(clocked.get(around) != clock for around in ops.ancestors(op)):
            for sign, point in ((-1, ir.InsertionPoint(op)), (1, ir.InsertionPoint.after(op))):
                with point:
                    func.CallOp([], CLOCK_FUNCTION, [build.constant(clock), build.constant(sign)])
