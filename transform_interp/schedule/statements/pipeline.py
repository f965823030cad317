"""The `pipeline` statement, which plans a loop's stages and hands them to an engine."""

import math
import pkgutil
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import partial, wraps

from mlir import ir

from ...ir import marks, ops
from ...ir.handles import Handle
from ...ir.loop import Loop, loops_around
from ...language.kinds import Kind, Parameter
from ...program.targets import CPU
from ...support import limits
from ...support.errors import PluginError, Refusal, suggestion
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
from ...transforms.pipelining.flights import flights_in, has_transfers
from ...transforms.pipelining.joining import join_loops, nest_slots
from ...transforms.pipelining.own_transfers import (
    OwnTransfers,
    check_engine,
    parted,
    prepare_transfers,
)
from ...transforms.pipelining.plan import KeepNested, Pipelined, Plan
from ...transforms.pipelining.ring import Ring, Rings, Staged, Unrolled, rings_of
from ...transforms.pipelining.stages import group_stages
from ...transforms.pipelining.timetable import make_timetable
from ...transforms.rewriting.loops import is_or_remainder_of
from ..values import Value
from . import checks
from .declaration import Statement, statement
from .multibuffer import multibuffer
from .unroll import unroll as unroll_statement

Engines = Mapping[tuple[str, str], type[Engine]]  # by target family and name; defaults come first
_PARAMETERS = (
    Parameter("loop", Kind.LOOP),
    Parameter("distance", Kind.INTEGER, optional=True),
    Parameter("engine", Kind.STRING, optional=True),
    Parameter("stages", Kind.LIST, Kind.SEQUENCE, optional=True),
    Parameter("across", Kind.LOOP, optional=True),
    Parameter("peel", Kind.BOOLEAN, optional=True),
    Parameter("unroll", Kind.BOOLEAN, optional=True),
)
_CHECK_ENGINES = {"early": EarlyCopies, "late": LateCopies}


def pipeline_with(engines: Engines) -> Statement:
    """Makes the statement for `engines`, whose options follow its own parameters."""
    parameters = {parameter.name: parameter for parameter in _PARAMETERS}
    for engine in engines.values():
        for option in (replace(option, optional=True) for option in engine.spec.options):
            if parameters.setdefault(option.name, option) != option or option in _PARAMETERS:
                raise PluginError(f"`pipeline` has another argument called '{option.name}' already")
    implementation = wraps(_pipeline)(partial(_pipeline, engines))
    return statement("pipeline", *parameters.values())(implementation)


def _pipeline(
    engines: Engines,
    context: TransformContext,
    /,
    loop: Handle,
    distance: int | None = None,
    engine: str | None = None,
    stages: list[Value] | None = None,
    across: Handle | None = None,
    peel: bool = False,
    unroll: bool = False,
    **options: Value,
) -> None:
    """Overlaps a loop's copies with its compute: each ring is filled `depth - 1` iterations ahead.

    A ring that is computed and then only copied out is written back `depth - 1` iterations behind.
    `distance` sets one prefetch distance for all rings, which then need `distance + 1` slots each.
    Nothing runs for an iteration past the end. [Pipelines](pipelines.md) has the full rules.

    - `engine` runs the copies: `"inline"` (the default), `"thread"`, `"prefetch"` or `"dma"`.
      With `"thread"`, `streaming=true` fills slots with stores that bypass the caches. With
      `"dma"`, `start` and `wait` name your own functions. [A GPU](gpu.md#pipelines) has `"inline"`
      and, as the default on CUDA, `"cp.async"`.
    - `stages` places ops by hand: a list, earliest first, of handles or lists of handles. It takes
      any ops, such as loads, and needs no ring: values pass between stages through iter_args.
    - If the loop starts [its own transfers](pipelines.md#a-kernels-own-transfers), the starts run
      ahead, and their tags or tokens are multi-buffered too.
    - `across` is an outer loop. The pipeline continues across its iterations, so it fills once.
    - `peel=true` emits a prologue, a steady state with no guards, and an epilogue. `unroll=true`
      also unrolls the steady state by the rings' depths, so that every slot is a constant.

    It refuses, naming both accesses, if ops that would change places may touch the same element.
    On tensors the statement is recorded, and `bufferize` applies it.

    Handles: `loop` names the loop, or its steady state. A handle to an op that runs ahead or behind
    names the op's clones in the loop and in the prologue or epilogue.

    ```sched
    mm = match("linalg.matmul")
    k = tile(mm, [0, 0, 32])
    b = stage(mm, operand=1, at=k)
    multibuffer(b, 2)                 # for k: copy(k), multiply(k)
    pipeline(k)                       # copy(0); for k: copy(k + 1) if there is one, multiply(k)
    ```
    """
    checks.loops(context, loop)
    if distance is not None and not 0 <= distance < limits.RING_DEPTH:
        raise Refusal(f"the distance must be between 0 and {limits.RING_DEPTH - 1}, not {distance}")
    engine_class = _choose_engine(context, engines, loop, engine)
    spec = engine_class.spec
    # Other engines' options are left out, so that a param can choose the engine.
    options = {
        option.name: options[option.name] for option in spec.options if option.name in options
    }
    engine_class.check_options(**options)
    groups = [entry if isinstance(entry, list) else [entry] for entry in stages or []]
    if stages == [] or not all(isinstance(h, Handle) for group in groups for h in group):
        raise Refusal("'stages' must list handles, or lists of handles")
    if unroll and across is not None:
        cause = "with 'across', each run of the loop may start at another slot, so 'unroll' cannot"
        raise Refusal(f"{cause} make the slots constants", fix="write peel=true instead")
    for member in loop.members() if across is not None else []:
        context.tracker.note(member, KeepNested())
    is_chosen = engine is not None and not spec.is_inline
    request = _Request(engine_class, options, is_chosen, distance, groups, across, peel, unroll)

    def directive() -> None:
        # Inner loops go first, so that an outer pipeline clones them whole.
        members = [context.tracker.handle([op]) for op in checks.loops(context, loop)]
        for member in reversed(members):
            for op in member.live():
                with context.building_for(op):
                    _pipeline_loop(context, op, request)

    context.on_buffers(directive)


@dataclass(frozen=True)
class _Request:
    engine: type[Engine]
    options: dict[str, Value]
    needs_copies: bool  # the schedule names an engine that must be given something to do
    distance: int | None
    stages: listed_stages.Listed
    across: Handle | None
    peel: bool
    unroll: bool


def _pipeline_loop(context: TransformContext, loop: ir.Operation, request: _Request) -> None:
    spec, across = request.engine.spec, request.across
    rings = _rings(context, loop, request)
    if request.distance != 0:
        open_scopes(context, loop)
    if request.stages and request.distance != 0:
        _multibuffer_temporaries(context, loop, rings, request)
    all_rings = rings_of(context, loop)
    has_slots = request.stages or not rings or any(ring.depth > 1 for ring in rings.values())
    moves = request.distance != 0 and has_slots
    if has_own := moves and has_transfers(loop):
        # Enough tags for the stages that are listed, or for buffers with slots of their own.
        apart = (request.distance or 1) * (len(request.stages) - 1 if request.stages else not rings)
        read_body = partial(_body, context, [Loop(loop)], all_rings, request)
        prepare_transfers(context, read_body, all_rings, apart + 1)
        all_rings = rings_of(context, loop)
        rings = {op: ring for op, ring in rings.items() if op in all_rings}
    rotating = {op: ring for op, ring in all_rings.items() if ring.depth > 1}
    outer = loop if across is None else _outer_loop(context, loop, across)
    nest = join_loops(context, loop, outer, rotating) if moves else [Loop(loop)]
    if any(ops.MAPPING in level.op.attributes for level in nest):
        raise Refusal("the loop is mapped, so its iterations run side by side", context.quote(loop))
    if request.peel or request.unroll:
        check_runs_to_end(context, nest[-1])
    body = _body(context, nest, all_rings, request)
    flights = flights_in(context, body) if has_own else []
    if moves and not (all_rings or request.stages or flights):
        raise _no_rings(context, loop)
    stages, distance = request.stages, request.distance
    plan = choose_plan(context, body, all_rings, rings, distance, stages, spec, flights)
    note_pipeline(context, body, all_rings, plan, spec)
    if not plan.moved_stages:
        return
    if in_flight := parted(body, flights, plan):
        check_engine(context, body, plan, in_flight, spec, request.options, request.needs_copies)
        engine: Engine = OwnTransfers(context, body, plan)
        spec = replace(Engine.spec, name=spec.name)
    elif plan.copy_stages:
        engine = _make_engine(request.engine, context, body, plan, request.options)
    elif request.needs_copies:
        cause = f"engine '{spec.name}' has nothing to run: every stage passes values to the next"
        raise Refusal(cause, fix="leave out 'engine', or give the copies a stage of their own")
    else:
        engine, spec = Engine(context, body, plan), Engine.spec
    context.tracker.note(loop, Pipelined(context.call.place, plan, spec.name, spec.needs_core))
    # `explain` times the whole loop, so it keeps that in one piece.
    peel = (request.peel or request.unroll) and not context.request.clocked
    watch_pipeline(context, body, all_rings, plan, peel)
    steady = context.tracker.handle([loop])
    emit_pipeline(engine, nest_slots(nest, rotating), peel)
    if peel and request.unroll:
        unroll_statement.implementation(context, steady, _period(plan, all_rings, spec))


def _body(context: TransformContext, nest: list[Loop], rings: Rings, request: _Request) -> LoopBody:
    opened = branches_to_open(nest[-1], rings, listed_stages.stage_numbers(request.stages))
    return LoopBody(nest, context.aliasing(nest[0].op), opened)


def _multibuffer_temporaries(
    context: TransformContext, loop: ir.Operation, rings: Rings, request: _Request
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


def _choose_engine(
    context: TransformContext, engines: Engines, loop: Handle, name: str | None
) -> type[Engine]:
    target = context.target
    if target.has_launches and all(map(marks.is_on_host, loop.members())):
        target = CPU
    elif target.has_launches:
        checks.on_gpu(context, loop.members())
    names = [engine for family, engine in engines if family == target.family]
    if name is not None and name not in names:
        advice = suggestion(name, names) or f"; the engines are: {', '.join(names)}"
        raise Refusal(f"there is no engine '{name}'{advice}")
    if not names:
        raise Refusal(f"the target {target.name} has no engine")
    return engines[target.family, names[0] if name is None else name]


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


def _rings(context: TransformContext, loop: ir.Operation, request: _Request) -> Rings:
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
