"""`pipeline`."""

from dataclasses import dataclass

from mlir import ir

from .. import limits
from ..errors import Place, Refusal, suggestion
from ..handles.tracker import Handle
from ..interpreter.session import Session
from ..interpreter.values import Value
from ..language.kinds import Kind, Parameter
from ..payload.loop import Loop
from ..pipelining import leads
from ..pipelining.body import LoopBody
from ..pipelining.inline import emit_inline
from ..pipelining.plan import Plan
from ..pipelining.planner import make_plan, too_shallow
from ..pipelining.ring import Unrolled, rings_of
from . import checks
from .declaration import builtin

ENGINES = {"inline": emit_inline}


@dataclass(frozen=True)
class Pipelined:
    place: Place
    plan: Plan


@builtin(
    "pipeline",
    Parameter("loop", Kind.LOOP),
    Parameter("distance", Kind.INTEGER, optional=True),
    Parameter("engine", Kind.STRING, optional=True),
    Parameter("stages", Kind.LIST, Kind.SEQUENCE, optional=True),
)
def pipeline(
    session: Session,
    loop: Handle,
    distance: int | None = None,
    engine: str = "inline",
    stages: list[Value] | None = None,
) -> None:
    """Fills each ring of a loop `depth - 1` iterations ahead, before the current one's compute.

    `distance` sets one distance for all rings; each then needs `distance + 1` slots. A ring that is
    filled from another is filled no earlier than its source. Index arithmetic, loads, carried
    values and single temporaries that the filling needs run ahead with it. Nothing runs for an
    iteration past the end.

    `stages` places ops by hand: a list, earliest first, of handles or lists of handles. Each stage
    runs `distance` (default 1) iterations ahead of the next. A ring stands for the ops that fill
    it, and ops that are not named go in the last stage.

    The only `engine` is `"inline"`, which runs the copies in the computing thread.

    It refuses, naming both accesses, if an op that runs ahead may touch memory that a later stage
    writes, or the reverse. On tensors it is recorded, and carried out by `bufferize`.

    Handles: `loop` keeps the loop. An op that runs ahead is named in the prologue and in the loop.

    ```sched
    mm = match("linalg.matmul")
    k = tile(mm, [0, 0, 32])
    b = stage(mm, operand=1, at=k)
    multibuffer(b, 2)                 # for k: copy(k), multiply(k)
    pipeline(k)                       # copy(0); for k: copy(k + 1) if there is one, multiply(k)
    ```
    """
    checks.loops(session, loop)
    if distance is not None and not 0 <= distance < limits.RING_DEPTH:
        raise Refusal(f"the distance must be between 0 and {limits.RING_DEPTH - 1}, not {distance}")
    if engine not in ENGINES:
        advice = suggestion(engine, ENGINES) or f"; the engines are: {', '.join(ENGINES)}"
        raise Refusal(f"there is no engine '{engine}'{advice}")
    groups = None if stages is None else [s if isinstance(s, list) else [s] for s in stages]
    if groups is not None and not (
        groups and all(isinstance(h, Handle) for g in groups for h in g)
    ):
        raise Refusal("'stages' must list handles, or lists of handles")

    def directive() -> None:
        # Inner loops go first, so that an outer pipeline copies them whole.
        for member in reversed(checks.loops(session, loop)):
            with session.building_for(member):
                plan = _plan(session, member, distance, groups)
                if plan.early_stages:
                    pipelined = ENGINES[engine](session.tracker, Loop(member), plan)
                    session.tracker.note(pipelined, Pipelined(session.call.place, plan))

    session.on_buffers(directive)


def _plan(
    session: Session, loop: ir.Operation, distance: int | None, stages: list[list[Handle]] | None
) -> Plan:
    if earlier := session.tracker.fact(loop, Pipelined):
        raise Refusal(f"the loop was pipelined at {earlier.place}\n{earlier.place.excerpt()}")
    rings = rings_of(session, loop)
    if not rings and distance != 0:
        fix = "multibuffer a buffer over this loop first"
        raise Refusal("the loop turns no ring", session.quote(loop), fix=fix)
    unrolled = session.tracker.fact(loop, Unrolled)
    if unrolled and distance != 0 and any(ring.depth > 1 for ring in rings.values()):
        cause = f"the loop was unrolled at {unrolled.place}, after it got its rings"
        raise Refusal(cause, fix="unroll before multibuffer, or after pipeline")
    body = LoopBody(Loop(loop), session.aliasing())
    if distance == 0:
        return make_plan(session, body, {}, {})
    if stages is not None:
        members = [[op for handle in group for op in handle.members()] for group in stages]
        placed = leads.from_stages(session, body, rings, members, distance or 1)
        return make_plan(session, body, rings, placed)
    for ring in rings.values():
        if distance is not None and distance >= ring.depth:
            raise too_shallow(ring.name, ring.depth, distance, f"ring: made at {ring.place}")
    try:
        return make_plan(
            session, body, rings, leads.from_rings(session, body, rings, distance, True)
        )
    except Refusal:  # updates of a slot may have to stay with the compute
        return make_plan(
            session, body, rings, leads.from_rings(session, body, rings, distance, False)
        )
