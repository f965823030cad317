"""The `pipeline` statement, which plans a loop's stages and hands them to an engine."""

import pkgutil
from collections.abc import Mapping
from dataclasses import replace
from functools import partial, wraps

from mlir import ir

from ...ir import marks, ops
from ...ir.handles import Handle
from ...ir.loop import Loop, loops_around
from ...language.kinds import Kind, Parameter
from ...program.targets import CPU
from ...support import limits
from ...support.errors import PluginError, Refusal, suggestion
from ...transforms.context import TransformContext
from ...transforms.instrumenting.clocks import note_pipeline
from ...transforms.pipelining import distances
from ...transforms.pipelining.body import LoopBody
from ...transforms.pipelining.emission import emit_pipeline
from ...transforms.pipelining.engine import EarlyCopies, Engine, EngineSpec, LateCopies
from ...transforms.pipelining.nest import join_loops
from ...transforms.pipelining.plan import KeepNested, Pipelined, Plan
from ...transforms.pipelining.planner import make_plan, too_shallow
from ...transforms.pipelining.ring import Ring, Rings, Staged, Unrolled, rings_of
from ...transforms.rewriting.loops import is_or_remainder_of
from ..values import Value
from . import checks
from .declaration import Statement, statement

Engines = Mapping[tuple[str, str], type[Engine]]  # by target family and name; defaults come first
_PARAMETERS = (
    Parameter("loop", Kind.LOOP),
    Parameter("distance", Kind.INTEGER, optional=True),
    Parameter("engine", Kind.STRING, optional=True),
    Parameter("stages", Kind.LIST, Kind.SEQUENCE, optional=True),
    Parameter("across", Kind.LOOP, optional=True),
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
    - `stages` places ops by hand: a list, earliest first, of handles or lists of handles.
    - `across` is an outer loop. The pipeline continues across its iterations, so it fills once.

    It refuses, naming both accesses, if ops that would change places may touch the same element.
    On tensors the statement is recorded, and `bufferize` applies it.

    Handles: `loop` still names the loop. A handle to an op that runs ahead or behind names the
    op's clones in the loop and in the prologue or epilogue.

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
    for member in loop.members() if across is not None else []:
        context.tracker.note(member, KeepNested())

    def directive() -> None:
        # Inner loops go first, so that an outer pipeline clones them whole.
        for member in reversed(checks.loops(context, loop)):
            with context.building_for(member):
                rings = _rings(context, member, distance)
                rotating = [op for op, ring in rings.items() if ring.depth > 1 and distance != 0]
                outer = member if across is None else _outer_loop(context, member, across)
                nest = join_loops(context, member, outer, rotating) if rotating else [Loop(member)]
                if any(ops.MAPPING in level.op.attributes for level in nest):
                    cause = "the loop is mapped, so its iterations run side by side"
                    raise Refusal(cause, context.quote(member))
                body = LoopBody(nest, context.aliasing(nest[0].op))
                plan = _plan(context, body, rings, distance, groups, spec)
                note_pipeline(context, body, rings, plan, spec)
                if plan.copy_stages:
                    emit_pipeline(_make_engine(engine_class, context, body, plan, options))
                    fact = Pipelined(context.call.place, plan, spec.name, spec.needs_core)
                    context.tracker.note(member, fact)

    context.on_buffers(directive)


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


def _rings(context: TransformContext, loop: ir.Operation, distance: int | None) -> Rings:
    """The loop's rings. Refuses if the loop or its rings cannot be pipelined."""
    if earlier := context.tracker.fact(loop, Pipelined):
        raise Refusal(f"the loop was pipelined at {earlier.place}\n{earlier.place.excerpt()}")
    rings = rings_of(context, loop)
    if distance == 0:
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
    if not rings:
        cause = "no buffer is multi-buffered over this loop"
        raise Refusal(cause, context.quote(loop), fix="multibuffer a buffer over this loop first")
    unrolled = context.tracker.fact(loop, Unrolled)
    if unrolled and any(ring.depth > 1 for ring in rings.values()):
        cause = f"the loop was unrolled at {unrolled.place}, after multibuffer"
        raise Refusal(cause, fix="unroll before multibuffer, or after pipeline")
    return rings


def _outer_loop(context: TransformContext, loop: ir.Operation, across: Handle) -> ir.Operation:
    named = set(checks.loops(context, across, "across"))
    for around in [loop, *loops_around(loop)]:
        if is_or_remainder_of(context.tracker, around, named):
            return around
    raise Refusal("the loop is not inside the loop 'across'", context.quote(loop))


def _plan(
    context: TransformContext,
    body: LoopBody,
    rings: Rings,
    distance: int | None,
    stages: list[list[Handle]],
    spec: EngineSpec,
) -> Plan:
    if distance == 0:
        return make_plan(context, body, {}, {})
    for ring in rings.values():
        if spec.release_delay and ring.depth < (needed := spec.release_delay + (distance or 1) + 1):
            cause = f"engine '{spec.name}' releases slots late, so ring '{ring.name}' needs"
            raise Refusal(f"{cause} at least {needed} slots, not {ring.depth}")
    rings = {op: replace(r, depth=r.depth - spec.release_delay) for op, r in rings.items()}
    if stages:
        placed = distances.from_stages(context, body, rings, stages, distance or 1)
        if not any(placed.values()):
            fix = "list the copies and the compute as separate stages, earliest first"
            raise Refusal("'stages' leaves every op in the compute", fix=fix)
        return make_plan(context, body, rings, placed)
    for ring in rings.values():
        if distance is not None and distance >= ring.depth:
            raise too_shallow(ring, distance, 0, f"ring: made at {ring.place}")
    # The first policy that gives a legal plan is used. Each leaves more work with the compute.
    refusals, policies = [], [distances.ONLY_FILLS_AHEAD, distances.NOTHING_BEHIND]
    if spec.only_copies:
        policies = [replace(policy, gap_after_source=1) for policy in policies]
    else:
        policies.insert(0, distances.UPDATES_AHEAD)
    for policy in policies:
        try:
            placed = distances.from_rings(context, body, rings, distance, policy)
            return make_plan(context, body, rings, placed)
        except Refusal as refusal:
            refusals.append(refusal)
    raise refusals[-2]  # from ONLY_FILLS_AHEAD, the plan that the user most likely expects
