"""The `pipeline` statement, with its arguments and the choice of an engine."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial, wraps

from mlir import ir

from ...ir import marks
from ...ir.handles import Handle
from ...language.kinds import Kind, Parameter
from ...program.targets import CPU
from ...support import limits
from ...support.errors import PluginError, Refusal, suggestion
from ...transforms.context import TransformContext
from ...transforms.pipelining.engine import Engine
from ...transforms.pipelining.plan import KeepNested
from ..values import Value
from . import checks
from .declaration import Statement, statement
from .pipeline_loop import PipelineRequest, pipeline_loop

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
      `"dma"`, which is the default if `dma` names every ring, the options are those of `dma`.
      [A GPU](gpu.md#pipelines) has `"inline"` and, as the default on CUDA, `"cp.async"`.
      [Hopper](gpu-hopper.md) also has `"tma"` and `"warpgroup"`.
    - `stages` places ops by hand: a list, earliest first, of handles or lists of handles. It takes
      any ops, such as loads, and needs no ring: values pass between stages through iter_args.
    - If the loop starts [its own transfers](dma.md#a-kernels-own-transfers), the starts run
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
    engine_class, *others = _choose_engines(context, engines, loop, engine)
    _own_options(engine_class, options)
    groups = [entry if isinstance(entry, list) else [entry] for entry in stages or []]
    if stages == [] or not all(isinstance(h, Handle) for group in groups for h in group):
        raise Refusal("'stages' must list handles, or lists of handles")
    if unroll and across is not None:
        cause = "with 'across', each run of the loop may start at another slot, so 'unroll' cannot"
        fix = "leave it out or, if the inner bounds stay the same, write peel=true instead"
        raise Refusal(f"{cause} make the slots constants", fix=fix)
    for member in loop.members() if across is not None else []:
        context.tracker.note(member, KeepNested())
    is_chosen = engine is not None and not engine_class.spec.is_inline

    def request_for(op: ir.Operation) -> PipelineRequest:
        chosen = next((e for e in others if e.is_asked_for(context, op)), engine_class)
        chosen.adopt(context, op, **(own := _own_options(chosen, options)))
        return PipelineRequest(chosen, own, is_chosen, distance, groups, across, peel, unroll)

    def directive() -> None:
        # Inner loops go first, so that an outer pipeline clones them whole.
        members = [context.tracker.handle([op]) for op in checks.loops(context, loop)]
        for member in reversed(members):
            for op in member.live():
                with context.building_for(op):
                    pipeline_loop(context, op, request_for(op))

    context.on_buffers(directive)


def _own_options(engine: type[Engine], options: dict[str, Value]) -> dict[str, Value]:
    """Other engines' options are left out, so that a param can choose the engine."""
    own = {o.name: options[o.name] for o in engine.spec.options if o.name in options}
    engine.check_options(**own)
    return own


def _choose_engines(
    context: TransformContext, engines: Engines, loop: Handle, name: str | None
) -> list[type[Engine]]:
    """The engine of that name, or else all the target's, with its default first."""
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
    return [engines[target.family, each] for each in names if name in (None, each)]
