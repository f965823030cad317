"""`pipeline`."""

from collections.abc import Callable
from functools import partial

from mlir import ir

from ...backends.cpu.prefetch_engine import PrefetchEngine
from ...backends.cpu.thread_engine import ThreadEngine
from ...backends.gpu.engine import AsyncCopyEngine, BlockEngine
from ...ir import ops
from ...ir.handles import Handle
from ...ir.loop import Loop, loops_around
from ...language.kinds import Kind, Parameter
from ...support import limits
from ...support.errors import Refusal, suggestion
from ...transforms.context import TransformContext
from ...transforms.instrumenting.clocks import note_pipeline
from ...transforms.instrumenting.transfers import ModelledDma
from ...transforms.pipelining import leads
from ...transforms.pipelining.body import LoopBody
from ...transforms.pipelining.dma import DmaEngine
from ...transforms.pipelining.dma_ports import DmaFunctions
from ...transforms.pipelining.emission import emit_pipeline
from ...transforms.pipelining.engine import Earliest, Engine, Joined, Latest
from ...transforms.pipelining.nest import join_loops, keep_turning
from ...transforms.pipelining.plan import Pipelined, Plan
from ...transforms.pipelining.planner import make_plan, too_shallow
from ...transforms.pipelining.ring import Ring, Staged, Unrolled, rings_of
from ...transforms.rewriting.loops import stands_for
from ..values import Value
from . import checks
from .declaration import builtin

EngineMaker = Callable[[TransformContext, LoopBody, Plan], Engine]
ENGINES: dict[str, EngineMaker] = {
    "inline": Engine,
    "thread": ThreadEngine,
    "prefetch": PrefetchEngine,
    "dma": DmaEngine,
}
# The first is the default.
CUDA_ENGINES: dict[str, EngineMaker] = {"cp.async": AsyncCopyEngine, "inline": BlockEngine}
VULKAN_ENGINES: dict[str, EngineMaker] = {"inline": BlockEngine}


@builtin(
    "pipeline",
    Parameter("loop", Kind.LOOP),
    Parameter("distance", Kind.INTEGER, optional=True),
    Parameter("engine", Kind.STRING, optional=True),
    Parameter("stages", Kind.LIST, Kind.SEQUENCE, optional=True),
    Parameter("across", Kind.LOOP, optional=True),
    Parameter("streaming", Kind.BOOLEAN, optional=True),
    Parameter("start", Kind.STRING, optional=True),
    Parameter("wait", Kind.STRING, optional=True),
)
def pipeline(
    context: TransformContext,
    loop: Handle,
    distance: int | None = None,
    engine: str | None = None,
    stages: list[Value] | None = None,
    across: Handle | None = None,
    streaming: bool = False,
    start: str | None = None,
    wait: str | None = None,
) -> None:
    """Fills each ring of a loop `depth - 1` iterations ahead, before the current one's compute.

    A ring that is computed and then only copied out is written back as far behind. `distance` sets
    one distance for all rings; each then needs `distance + 1` slots. Nothing runs for an iteration
    past the end. [Pipelines](pipelines.md) has the rules, and more on each option:

    - `engine` runs the copies: `"inline"` (the default), `"thread"`, `"prefetch"` or `"dma"`.
      With `"thread"`, `streaming=true` fills slots past the caches. With `"dma"`, `start` and
      `wait` name your own functions. [A GPU](gpu.md#pipelines) has `"inline"` and, as the default
      on CUDA, `"cp.async"`.
    - `stages` places ops by hand: a list, earliest first, of handles or lists of handles.
    - `across` is an outer loop through which the rings keep turning, so that they fill only once.

    It refuses, naming both accesses, if ops that would change places may touch the same element.
    On tensors it is recorded, and carried out by `bufferize`.

    Handles: `loop` keeps the loop. An op that runs ahead or behind is named in the loop, and in
    the prologue or epilogue.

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
    engines = ENGINES
    if context.gpu and any(checks.runs_on_gpu(context, member) for member in loop.members()):
        checks.on_gpu(context, loop.members())
        engines = CUDA_ENGINES if context.gpu.is_cuda else VULKAN_ENGINES
    name = next(iter(engines)) if engine is None else engine
    make_engine = _engine(context, engines, name, streaming, start, wait)
    groups = None if stages is None else [s if isinstance(s, list) else [s] for s in stages]
    if groups is not None and not (
        groups and all(isinstance(h, Handle) for g in groups for h in g)
    ):
        raise Refusal("'stages' must list handles, or lists of handles")

    for member in loop.members() if across is not None else []:
        context.tracker.note(member, Joined())

    def directive() -> None:
        # Inner loops go first, so that an outer pipeline copies them whole.
        for member in reversed(checks.loops(context, loop)):
            with context.building_for(member):
                rings = _rings(context, member, distance)
                turning = [op for op, ring in rings.items() if ring.depth > 1 and distance != 0]
                outer = member if across is None else _outer_loop(context, member, across)
                nest = join_loops(context, member, outer, turning) if turning else [Loop(member)]
                if len(nest) > 1:
                    keep_turning(nest, turning)
                if any(ops.MAPPING in each.op.attributes for each in nest):
                    cause = "the loop is mapped, so its iterations run side by side"
                    raise Refusal(cause, context.quote(member))
                body = LoopBody(nest, context.aliasing(nest[0].op))
                plan = _plan(context, body, rings, distance, groups, only_copies=name == "dma")
                note_pipeline(context, body, rings, plan, name)
                if plan.copy_stages:
                    emit_pipeline(make_engine(context, body, plan))
                    context.tracker.note(member, Pipelined(context.call.place, plan, name))

    context.on_buffers(directive)


def _engine(
    context: TransformContext,
    engines: dict[str, EngineMaker],
    name: str,
    streaming: bool,
    start: str | None,
    wait: str | None,
) -> EngineMaker:
    if name not in engines:
        advice = suggestion(name, engines) or f"; the engines are: {', '.join(engines)}"
        raise Refusal(f"there is no engine '{name}'{advice}")
    if name == "thread":
        checks.threads_exist()
    if (start is None) != (wait is None):
        raise Refusal("'start' and 'wait' must be given together")
    maker = engines[name]
    if name == "thread":
        maker = partial(ThreadEngine, streaming=streaming)
    elif name == "dma" and start is not None and wait is not None:
        maker = partial(DmaEngine, functions=DmaFunctions(start, wait))
    if name == "dma" and context.checking == "as scheduled":
        maker = partial(ModelledDma, calls=start is not None)
    model: type[Engine] | None = {"early": Earliest, "late": Latest}.get(context.checking or "")
    model = Engine if context.request.clocked else model

    def modelled(context: TransformContext, body: LoopBody, plan: Plan) -> Engine:
        assert model is not None
        stand_in = model(context, body, plan)
        stand_in.in_order = maker(context, body, plan).in_order
        return stand_in

    return maker if model is None else modelled


def _rings(context: TransformContext, loop: ir.Operation, distance: int | None) -> leads.Rings:
    if earlier := context.tracker.fact(loop, Pipelined):
        raise Refusal(f"the loop was pipelined at {earlier.place}\n{earlier.place.excerpt()}")
    rings = rings_of(context, loop)
    for allocation, ring in context.tracker.noted(Ring) if distance != 0 else ():
        staged = context.tracker.fact(allocation, Staged)
        is_in_the_way = not rings or (allocation in rings and ring.depth > 1)
        if staged and staged.is_ignored and is_in_the_way and loop in ring.loop.live():
            raise Refusal(
                f"ring '{ring.name}' holds an operand that the op never reads",
                f"staged at {staged.place}\n{staged.place.excerpt()}",
                fix="stage an operand that the op's body uses",
            )
    if not rings and distance != 0:
        fix = "multibuffer a buffer over this loop first"
        raise Refusal("the loop turns no ring", context.quote(loop), fix=fix)
    unrolled = context.tracker.fact(loop, Unrolled)
    if unrolled and distance != 0 and any(ring.depth > 1 for ring in rings.values()):
        cause = f"the loop was unrolled at {unrolled.place}, after it got its rings"
        raise Refusal(cause, fix="unroll before multibuffer, or after pipeline")
    return rings


def _outer_loop(context: TransformContext, loop: ir.Operation, across: Handle) -> ir.Operation:
    named = set(checks.loops(context, across, "across"))
    for around in [loop, *loops_around(loop)]:
        if stands_for(context.tracker, around, named):
            return around
    raise Refusal("the loop is not inside the loop 'across'", context.quote(loop))


def _plan(
    context: TransformContext,
    body: LoopBody,
    rings: leads.Rings,
    distance: int | None,
    stages: list[list[Handle]] | None,
    only_copies: bool,
) -> Plan:
    if distance == 0:
        return make_plan(context, body, {}, {})
    if stages is not None:
        members = [[op for handle in group for op in handle.members()] for group in stages]
        placed = leads.from_stages(context, body, rings, members, distance or 1)
        if not any(placed.values()):
            fix = "list the copies and the compute as separate stages, earliest first"
            raise Refusal("'stages' leaves every op in the compute", fix=fix)
        return make_plan(context, body, rings, placed)
    for ring in rings.values():
        if distance is not None and distance >= ring.depth:
            raise too_shallow(ring, distance, 0, f"ring: made at {ring.place}")
    # Updates of a slot, and then its write-back, may have to stay with the compute.
    refusals = []
    for greedy, writes_behind in [(True, True), (False, True), (False, False)][only_copies:]:
        policy = leads.Policy(greedy, writes_behind, staggered=only_copies)
        try:
            placed = leads.from_rings(context, body, rings, distance, policy)
            return make_plan(context, body, rings, placed)
        except Refusal as refusal:
            refusals.append(refusal)
    raise refusals[-2]
