"""The `prefetch` statement, which prefetches for a later iteration without staging."""

from mlir import ir

from ....analysis import effects
from ....analysis.traps import may_trap
from ....ir import ops
from ....ir.handles import Handle
from ....ir.loop import Loop
from ....language.kinds import Kind, Parameter
from ....schedule.statements import checks
from ....schedule.statements.declaration import statement
from ....support import limits
from ....support.errors import Refusal
from ....transforms.buffers.layout import Layout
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
    Parameter("buffer", Kind.BUFFER, optional=True),
)
def prefetch(
    context: TransformContext,
    loop: Handle,
    argument: int | None = None,
    distance: int = 1,
    buffer: Handle | None = None,
) -> None:
    """Prefetches what a loop will read `distance` iterations later, without a ring.

    `argument` limits it to one argument of the kernel, counted from 0, and `buffer` to a buffer
    that is staged before the loop. Cache lines are prefetched a few at a time, inside the loops of
    the body. It skips and refuses the same sources as [the prefetch
    engine](pipelines.md#prefetch), except for panels that the loop only reads, such as those of a
    packed weight. These count as the argument that they are made from. Distance 0 changes nothing.
    On tensors it is recorded, and carried out by `bufferize`.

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
                _prefetch(context, Loop(member), argument, buffer, int(distance))

    if distance:
        context.on_buffers(directive)


def _prefetch(
    context: TransformContext,
    loop: Loop,
    argument: int | None,
    buffer: Handle | None,
    distance: int,
) -> None:
    check_runs_to_end(context, loop)
    body = LoopBody([loop], context.aliasing(loop.op))
    sources: dict[ir.Value, Source] = {}
    named = None if buffer is None else set(buffer.members())
    panels = [op for op in _panels_read(context, body, argument) if named is None or op in named]
    for source in (s for n in body.inner_positions for s in sources_of(context, body, n)):
        base = source.boxes[0].base
        if named is not None and ops.producer(effects.underlying(base)) not in named:
            continue
        if argument is None or {argument} == {root.argument for root in body.aliasing.roots(base)}:
            sources.setdefault(base, source)
    if sources:
        _emit(context, body, sources, distance)
    elif not panels:
        raise nothing_to_prefetch(context, loop.op)
    if panels:
        loops, stored = context.tracker.handle([loop.op]), context.tracker.handle(panels)
        context.at_end(lambda: _prefetch_panels(context, loops, stored, distance))


def _panels_read(
    context: TransformContext, body: LoopBody, argument: int | None
) -> list[ir.Operation]:
    """The buffers in panels that the loop only reads, at a place that moves."""
    found = (
        s for n in body.inner_positions for s in sources_of(context, body, n, has_storage=True)
    )
    bases = dict.fromkeys(ops.producer(source.boxes[0].base, *ops.ALLOCATIONS) for source in found)
    fact = context.tracker.fact
    return [
        op
        for op in filter(None, bases)
        if fact(op, Layout)
        and not any(access.writes for _, access in body.by_allocation.get(op, ()))
        and (argument is None or argument in _arguments_behind(context, op))
    ]


def _arguments_behind(context: TransformContext, allocation: ir.Operation) -> set[int | None]:
    """The arguments that are read by the ops that fill a buffer, or by those before them."""
    aliasing, arguments, pending = context.aliasing(allocation), set[int | None](), [allocation]
    for buffer in pending:
        users = effects.buffer_users(buffer.result)
        writers = [
            op
            for op in users
            if buffer.result in map(effects.underlying, effects.written_buffers(op))
        ]
        filling = {ops.ancestor_in(buffer.block, op) or op for op in writers}
        reads = (a.buffer for op in filling for a in effects.accesses(op) if a.reads and a.buffer)
        for root in {root for read in reads for root in aliasing.roots(read)}:
            arguments.add(root.argument)
            pending += [root.allocation] if root.allocation not in (None, *pending) else []
    return arguments


def _prefetch_panels(
    context: TransformContext, loops: Handle, stored: Handle, distance: int
) -> None:
    wanted = {op.result for op in stored.live()}
    for op in (op for op in loops.live() if op.name == "scf.for"):
        _hoist_indices(Loop(op))
        body = LoopBody([Loop(op)], context.aliasing(op))
        sources: dict[ir.Value, Source] = {}
        for position in body.inner_positions:
            for source in sources_of(context, body, position, has_storage=True):
                if effects.underlying(base := source.boxes[0].base) in wanted:
                    sources.setdefault(base, source)
        if sources:
            with context.building_for(op):
                _emit(context, body, sources, distance)


def _hoist_indices(loop: Loop) -> None:
    """Moves index arithmetic out of the body's branches, where a panel's number would not show
    as fixed for the iteration. Equal ops are merged, so that the branches name one panel."""
    hoisted: dict[tuple[object, ...], ir.Value] = {}
    for top in ops.children(loop.body):
        for op in ops.walk(top)[1:]:
            is_index = [str(type_) for type_ in op.results.types] == ["index"]
            is_plain = (
                is_index and op.name.startswith(("arith.", "affine.apply")) and not may_trap(op)
            )
            if is_plain and not any(ops.defined_inside(value, top) for value in op.operands):
                op.move_before(top)
                key = op.name, str([op.attributes[name] for name in op.attributes]), *op.operands
                if (first := hoisted.setdefault(key, op.result)) != op.result:
                    op.result.replace_all_uses_with(first)


def _emit(
    context: TransformContext, body: LoopBody, sources: dict[ir.Value, Source], distance: int
) -> None:
    with ir.InsertionPoint(body.loop.op):
        numbering = Numbering([body.loop])
    with ir.InsertionPoint(body.ops[0]):
        now = numbering.current()
        loops = [prefetch_ahead(body, numbering, s, now, distance) for s in sources.values()]
        spread_at_end(context, loops)
