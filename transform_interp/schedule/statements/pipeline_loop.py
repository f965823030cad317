"""Carries out `pipeline` on one loop: prepares its rings, plans its stages, and emits them."""

import math
import pkgutil
from dataclasses import dataclass, replace
from functools import partial

from mlir import ir

from ...ir import ops
from ...ir.handles import Handle
from ...ir.loop import Loop, loops_around
from ...support.errors import Refusal
from ...transforms.buffers.scopes import open_scopes
from ...transforms.context import TransformContext
from ...transforms.instrumenting.clocks import note_pipeline
from ...transforms.instrumenting.watched_loops import watch_pipeline
from ...transforms.loop_forms.early_exits import check_runs_to_end
from ...transforms.pipelining import listed_stages
from ...transforms.pipelining.body import LoopBody
from ...transforms.pipelining.branches import branches_to_open
from ...transforms.pipelining.choice import choose_plan
from ...transforms.pipelining.emission import emit_pipeline
from ...transforms.pipelining.engine import EarlyCopies, Engine, EngineSpec, LateCopies
from ...transforms.pipelining.flights import Flight, flights_in, has_transfers
from ...transforms.pipelining.joining import join_loops, nest_slots
from ...transforms.pipelining.own_transfers import (
    OwnTransfers,
    check_engine,
    parted,
    prepare_transfers,
)
from ...transforms.pipelining.plan import Pipelined, Plan
from ...transforms.pipelining.ring import Ring, Rings, Staged, Unrolled, rings_of
from ...transforms.pipelining.stages import group_stages
from ...transforms.pipelining.timetable import make_timetable
from ...transforms.rewriting.loops import is_or_remainder_of
from ..values import Value
from . import checks
from .multibuffer import multibuffer
from .unroll import unroll

_CHECK_ENGINES = {"early": EarlyCopies, "late": LateCopies}


@dataclass(frozen=True)
class PipelineRequest:
    """The statement's checked arguments."""

    engine: type[Engine]
    options: dict[str, Value]
    needs_copies: bool  # the schedule names an engine that must be given something to do
    distance: int | None
    stages: listed_stages.Listed
    across: Handle | None
    peel: bool
    unroll: bool


def pipeline_loop(context: TransformContext, loop: ir.Operation, request: PipelineRequest) -> None:
    chosen, stages, spec = _rings(context, loop, request), request.stages, request.engine.spec
    has_slots = stages or not chosen or any(ring.depth > 1 for ring in chosen.values())
    moves = request.distance != 0 and bool(has_slots)
    for number, handles in enumerate(stages):
        # Converting an `scf.while` has dropped its dead ops.
        if any(handle.losses()[0] == context.tracker.statement for handle in handles):
            raise Refusal(f"stage {number} names an op whose result is never used")
    starts_transfers = moves and has_transfers(loop)
    if request.distance != 0:
        open_scopes(context, loop)
    if moves and stages:
        _multibuffer_temporaries(context, loop, chosen, request)
    if starts_transfers:
        _multibuffer_tags(context, loop, chosen, request)
    rings = rings_of(context, loop)
    chosen = {op: ring for op, ring in chosen.items() if op in rings}
    rotating = {op: ring for op, ring in rings.items() if ring.depth > 1}

    outer = loop if request.across is None else _outer_loop(context, loop, request.across)
    nest = join_loops(context, loop, outer, rotating) if moves else [Loop(loop)]
    for mapped in (level.op for level in nest if ops.MAPPING in level.op.attributes):
        cause = "the loop is mapped, so its iterations run side by side"
        fix = "to go on across a block's tiles, use map_persistent, and pass its innermost loop"
        raise Refusal(cause, context.quote(mapped), fix="" if mapped == loop else fix)
    if request.peel or request.unroll:
        check_runs_to_end(context, nest[-1], "unroll" if request.unroll else "peel")
    body = _body(context, nest, rings, request)
    flights = flights_in(context, body) if starts_transfers else []
    if moves and not (rings or stages or flights):
        raise _no_rings(context, loop)
    if not stages:  # listed stages say exactly how many slots they need
        spec = replace(
            spec, release_delay=request.engine.release_delay(body, rings, request.distance)
        )
    plan = choose_plan(context, body, rings, chosen, request.distance, stages, spec, flights)
    note_pipeline(context, body, rings, plan, spec)
    if not plan.moved_stages:
        request.engine.run_in_order(context, body, rings)
        return

    engine, spec = _engine_for(context, body, plan, flights, request)
    context.tracker.note(loop, Pipelined(context.call.place, plan, spec.name, spec.needs_core))
    # `explain` times the whole loop, so it keeps that in one piece.
    peel = (request.peel or request.unroll) and not context.request.clocked
    watch_pipeline(context, body, rings, plan, peel)
    steady = context.tracker.handle([loop])
    emit_pipeline(engine, nest_slots(nest, rotating), peel)
    if peel and request.unroll:
        unroll.implementation(context, steady, _period(plan, rings, spec))


def _engine_for(
    context: TransformContext,
    body: LoopBody,
    plan: Plan,
    flights: list[Flight],
    request: PipelineRequest,
) -> tuple[Engine, EngineSpec]:
    """The engine that emits the plan, and the spec under which the reports list it."""
    spec = request.engine.spec
    if in_flight := parted(body, flights, plan):
        check_engine(context, body, plan, in_flight, spec, request.options, request.needs_copies)
        return OwnTransfers(context, body, plan), replace(Engine.spec, name=spec.name)
    if plan.copy_stages:
        return _make_engine(request.engine, context, body, plan, request.options), spec
    if request.needs_copies:
        cause = f"engine '{spec.name}' has nothing to run: every stage passes values to the next"
        raise Refusal(cause, fix="leave out 'engine', or give the copies a stage of their own")
    return Engine(context, body, plan), Engine.spec


def _multibuffer_tags(
    context: TransformContext, loop: ir.Operation, chosen: Rings, request: PipelineRequest
) -> None:
    """Gives the loop's own transfers enough tags for the listed stages, or for their own slots."""
    gaps = len(request.stages) - 1 if request.stages else int(not chosen)
    rings = rings_of(context, loop)
    read_body = partial(_body, context, [Loop(loop)], rings, request)
    prepare_transfers(context, read_body, rings, gaps * (request.distance or 1) + 1)


def _body(
    context: TransformContext, nest: list[Loop], rings: Rings, request: PipelineRequest
) -> LoopBody:
    opened = branches_to_open(nest[-1], rings, listed_stages.stage_numbers(request.stages))
    return LoopBody(nest, context.aliasing(nest[0].op), opened)


def _multibuffer_temporaries(
    context: TransformContext, loop: ir.Operation, rings: Rings, request: PipelineRequest
) -> None:
    """Gives a ring to each buffer that the loop allocates and that passes between stages."""
    body = _body(context, [Loop(loop)], rings, request)
    placed = listed_stages.from_stages(context, body, rings, request.stages, request.distance or 1)
    stages = group_stages(context, body, placed, request.engine.spec.is_inline)
    handle, delay = context.tracker.handle, request.engine.spec.release_delay
    for allocation, depth in listed_stages.depths_needed(context, body, stages).items():
        multibuffer.implementation(context, handle([allocation]), depth + delay, handle([loop]))


def _period(plan: Plan, rings: Rings, spec: EngineSpec) -> int:
    """After how many iterations all the slots and the engine's tags repeat."""
    timetable = make_timetable(plan, spec.in_order)
    tags = [timetable.in_flight(stage) for stage in plan.copy_stages if spec.overlaps]
    return math.lcm(*(ring.depth for ring in rings.values()), *tags)


def _make_engine(
    chosen: type[Engine], context: TransformContext, body: LoopBody, plan: Plan, options: Value
) -> Engine:
    """The chosen engine, or the one that replaces it in a build for `check` or `explain`."""
    timing = context.request.checking if context.request.is_instrumented else None
    if timing == "as scheduled" and chosen.spec.modelled_by:
        chosen = pkgutil.resolve_name(chosen.spec.modelled_by)
    engine = chosen(context, body, plan, **options)  # even if it is replaced, it may refuse
    if inline := Engine if context.request.clocked else _CHECK_ENGINES.get(timing or ""):
        engine = inline(context, body, plan)
        engine.spec = replace(engine.spec, in_order=chosen.spec.in_order)
    return engine


def _rings(context: TransformContext, loop: ir.Operation, request: PipelineRequest) -> Rings:
    """The loop's rings. Refuses if the loop or its rings cannot be pipelined."""
    if earlier := context.tracker.fact(loop, Pipelined):
        raise Refusal(f"the loop was pipelined at {earlier.place}\n{earlier.place.excerpt()}")
    rings = rings_of(context, loop)
    if request.distance == 0:
        return rings
    for allocation, ring in context.tracker.noted(Ring):
        staged = context.tracker.fact(allocation, Staged)
        # An unread ring matters if it would be filled ahead, or is why the loop has no rings.
        matters = not rings or (allocation in rings and ring.depth > 1)
        if staged and staged.is_never_read and matters and loop in ring.loop.live():
            raise Refusal(
                f"ring '{ring.name}' holds an operand that the op never reads",
                f"staged at {staged.place}\n{staged.place.excerpt()}",
                fix="stage an operand that the op's body uses",
            )
    if not (rings or request.stages or has_transfers(loop)):
        raise _no_rings(context, loop)
    unrolled = context.tracker.fact(loop, Unrolled)
    if unrolled and any(ring.depth > 1 for ring in rings.values()):
        cause = f"the loop was unrolled at {unrolled.place}, after multibuffer"
        raise Refusal(cause, fix="unroll before multibuffer, or after pipeline")
    return rings


def _no_rings(context: TransformContext, loop: ir.Operation) -> Refusal:
    fix = "multibuffer a buffer over this loop first, or place its ops with stages=[...]"
    return Refusal("no buffer is multi-buffered over this loop", context.quote(loop), fix=fix)


def _outer_loop(context: TransformContext, loop: ir.Operation, across: Handle) -> ir.Operation:
    named = set(checks.loops(context, across, "across"))
    for around in [loop, *loops_around(loop)]:
        if is_or_remainder_of(context.tracker, around, named):
            return around
    raise Refusal("the loop is not inside the loop 'across'", context.quote(loop))
