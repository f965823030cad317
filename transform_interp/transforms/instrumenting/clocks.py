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
from ..pipelining.distances import Rings, copy_positions
from ..pipelining.engine import EngineSpec
from ..pipelining.plan import Plan
from ..pipelining.timetable import make_timetable
from ..rewriting import build


@dataclass
class Pipelines:
    listed: list[Pipeline] = field(default_factory=list)


@dataclass(frozen=True)
class _Copies:
    pipeline: int


@dataclass(frozen=True)
class _Turns:
    pipeline: int


def note_pipeline(
    context: TransformContext, body: LoopBody, rings: Rings, plan: Plan, engine: EngineSpec
) -> None:
    """Copies of one loop with like plans are one pipeline."""
    groups = [(stage.distance, set(stage.ops) & body.writers) for stage in plan.stages]
    if not plan.copy_stages:  # its copies are part of the compute, but they take time all the same
        fills, write_backs = copy_positions(context, body, rings)
        groups = [(0, fills), (0, body.writers - fills - write_backs), (0, write_backs)]
        roles = ["fill", "compute", "write back"]
    else:
        roles = ["fill" if n > 0 else "write back" if n else "compute" for n, _ in groups]
    events = make_timetable(plan, engine.in_order).events
    lanes = []
    for role, (lead, steps) in zip(roles, groups):
        offsets = {event.starts: event.offset for event in events if event.stage.distance == lead}
        accesses = [access for step in sorted(steps) for access in body.accesses[step]]
        touched = filter(None, (rings.get(body.allocation(access)) for access in accesses))
        names = list(dict.fromkeys(access.op.name for access in accesses if access.writes))
        used = list(dict.fromkeys(ring.name for ring in touched))
        if steps or role == "compute":
            lanes.append(Lane(role, lead, names, used, offsets.get(True, 0), offsets.get(False)))
    pipeline = Pipeline(context.callers[0].place, engine.name, lanes)
    listed = context.state(Pipelines).listed
    shapes = list(map(_shape, listed))
    if _shape(pipeline) not in shapes:
        listed.append(pipeline)
    number = [*shapes, _shape(pipeline)].index(_shape(pipeline))
    if context.request.clocked and number < MAX_CLOCKED:
        context.tracker.note(body.nest[0].op, _Turns(number))
        for role, (_, steps) in zip(roles, groups):
            for step in steps if role != "compute" else ():
                context.tracker.note(body.ops[step], _Copies(number))


def _shape(pipeline: Pipeline) -> object:
    return pipeline.place, [(lane.role, lane.lead, lane.rings) for lane in pipeline.lanes]


def insert_clocks(context: TransformContext) -> None:
    """A pipeline's clocks count its loop, the copies in the loop, and those before or after it."""
    tracker, index = context.tracker, ir.IndexType.get()
    loops, copies = dict(tracker.noted(_Turns)), dict(tracker.noted(_Copies))
    clocked = {op: turns.pipeline * CLOCKS_PER_PIPELINE for op, turns in loops.items()}
    for op, copying in copies.items():
        # A copy that was tiled since is clocked as a whole.
        while op.parent.name in ("scf.for", "scf.if") and op.parent not in loops:
            written = [access.op for access in effects.accesses(op.parent) if access.writes]
            if not all(any(ops.contains(copy, w) for copy in copies) for w in written):
                break
            op = op.parent
        inside = any(loops.get(around) == _Turns(copying.pipeline) for around in ops.ancestors(op))
        clocked[op] = copying.pipeline * CLOCKS_PER_PIPELINE + (1 if inside else 2)
    with ir.InsertionPoint(ops.body(context.module)):
        func.FuncOp(CLOCK_FUNCTION, ([index, index], []), visibility="private")
    context.external.add(CLOCK_FUNCTION)
    for op, clock in clocked.items():
        if all(clocked.get(around) != clock for around in ops.ancestors(op)):
            for sign, point in ((-1, ir.InsertionPoint(op)), (1, ir.InsertionPoint.after(op))):
                with point:
                    func.CallOp([], CLOCK_FUNCTION, [build.constant(clock), build.constant(sign)])
