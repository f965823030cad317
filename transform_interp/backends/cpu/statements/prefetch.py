"""The `prefetch` statement, which prefetches for a later iteration without staging."""

from mlir import ir

from ....ir.handles import Handle
from ....ir.loop import Loop
from ....language.kinds import Kind, Parameter
from ....schedule.statements import checks
from ....schedule.statements.declaration import statement
from ....support import limits
from ....support.errors import Refusal
from ....transforms.context import TransformContext
from ....transforms.loop_forms.early_exits import check_runs_to_end
from ....transforms.pipelining.body import LoopBody
from ....transforms.pipelining.nest import Numbering
from ..lookahead import Source, nothing_to_prefetch, prefetch_ahead, sources_of
from ..prefetch_loops import spread_at_end


@statement(
    "prefetch",
    Parameter("loop", Kind.LOOP),
    Parameter("argument", Kind.INTEGER, optional=True),
    Parameter("distance", Kind.INTEGER, optional=True),
)
def prefetch(
    context: TransformContext, loop: Handle, argument: int | None = None, distance: int = 1
) -> None:
    """Prefetches what a loop will read `distance` iterations later, without a ring.

    `argument` limits it to one argument of the kernel, counted from 0. Cache lines are prefetched a
    few at a time, inside the loops of the body. It skips and refuses the same sources as [the
    prefetch engine](pipelines.md#prefetch). Distance 0 changes nothing. On tensors it is recorded,
    and carried out by `bufferize`.

    Handles: all keep their ops.

    ```sched
    mm = match("linalg.matmul")
    k = tile(mm, [0, 0, 64])
    prefetch(k, argument=1)           # the next 64 rows of B
    ```
    """
    checks.loops(context, loop)
    if not 0 <= distance < limits.RING_DEPTH:
        raise Refusal(f"the distance must be between 0 and {limits.RING_DEPTH - 1}, not {distance}")
    checks.on_cpu(context, loop.members(), "stage the operand, and pipeline the loop")

    def directive() -> None:
        for member in checks.loops(context, loop):
            with context.building_for(member):
                _prefetch(context, Loop(member), argument, int(distance))

    if distance:
        context.on_buffers(directive)


def _prefetch(context: TransformContext, loop: Loop, argument: int | None, distance: int) -> None:
    check_runs_to_end(context, loop)
    body = LoopBody([loop], context.aliasing(loop.op))
    sources: dict[ir.Value, Source] = {}
    for source in (s for n in body.inner_positions for s in sources_of(context, body, n)):
        base = source.boxes[0].base
        if argument is None or {argument} == {root.argument for root in body.aliasing.roots(base)}:
            sources.setdefault(base, source)
    if not sources:
        raise nothing_to_prefetch(context, loop.op)
    with ir.InsertionPoint(loop.op):
        numbering = Numbering([loop])
    with ir.InsertionPoint(body.ops[0]):
        now = numbering.current()
        loops = [prefetch_ahead(body, numbering, s, now, distance) for s in sources.values()]
        spread_at_end(context, loops)
