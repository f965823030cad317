"""`fuse_reductions` runs reductions that depend on each other in one loop."""

from mlir import ir

from ...ir import ops
from ...ir.handles import Handle
from ...ir.structured import Structured, is_structured
from ...language.kinds import Kind, Parameter
from ...language.results import loop_for_each_size
from ...support.errors import Refusal
from ...transforms.buffers.decomposition import decompose_ops
from ...transforms.context import TransformContext
from ...transforms.online import algebra, reading, replacement, terms
from ...transforms.online.emission import Emitter, Output
from ...transforms.online.reading import Graph
from ...transforms.online.terms import Variable
from ...transforms.online.tiles import Nest
from ...transforms.rewriting import build, tiling
from ...transforms.rewriting.assertions import assert_sizes
from ..values import ParamDependent
from . import checks
from .declaration import statement


@statement(
    "fuse_reductions",
    Parameter("op", Kind.OP),
    Parameter("sizes", Kind.LIST, Kind.INTEGER),
    Parameter("keep_narrow", Kind.BOOLEAN, optional=True),
    returns=loop_for_each_size,
)
def fuse_reductions(
    context: TransformContext, op: Handle, sizes: list[int], keep_narrow: bool = False
) -> Handle | list[Handle]:
    """Runs a reduction in one loop with the earlier reductions that it depends on.

    This turns softmax into online softmax, and attention into flash attention. `op` is the last
    reduction, on tensors, or a `linalg.softmax`. `sizes` and the returned loops are as for `tile`,
    but the reduction's loop is innermost, and its size may not be 0. The ops that compute the terms
    are fused in, and the loop skips the blocks that a mask on indices hides.

    An earlier result may scale the terms of a sum, zero them, or be the maximum in `exp(x - max)`.
    Anything else is refused. [Dependent reductions](reductions.md) has the rules, the ops that the
    loops hold, and how results may differ.

    Weights that the kernel rounds to f16 or bf16 for a product stay in f32, unless `keep_narrow` is
    set. They are then rounded before the division by their total, so that the product can run on
    [tensor cores](gpu-registers.md#attention).

    Handles: each fused op names the new op that does its work. Those ops have no dimension for a
    loop of size 1 around the reduction's.

    ```sched
    # for kernels/attention.mlir
    scores, sums = match("contraction")
    heads, queries, keys = fuse_reductions(sums, [1, 24, 0, 64])
    require scores + sums == match("contraction", within=keys)
    multibuffer(stage(sums, operand=1, at=keys), 2)   # a ring of blocks of V
    pipeline(keys)
    ```
    """
    for dimension, size in enumerate(sizes):
        if size == 0 and isinstance(size, ParamDependent):
            cause = f"a param makes size {dimension} zero, which would change the number of loops"
            raise Refusal(cause, fix="use a size as large as the dimension")
    lasts = []
    for member in op.members():
        is_softmax = member.name == "linalg.softmax" and len(member.results)
        made = decompose_ops(context.tracker, context.module, [member]) if is_softmax else []
        lasts.append(next((o for o in made[::-1] if Structured(o).reductions), member))
    pending = context.tracker.handle(lasts)
    loops: dict[int, list[Handle]] = {d: [] for d, size in enumerate(sizes) if size}
    done: list[Handle] = []

    def is_done(member: ir.Operation) -> bool:
        return any(ops.contains(new, member) for handle in done for new in handle.live())

    while members := [member for member in pending.live() if not is_done(member)]:
        last = max(members, key=ops.SOURCE_ORDER)
        pending = context.tracker.handle(member for member in members if member != last)
        made_loops = _fuse(context, last, list(map(int, sizes)), members, keep_narrow)
        for dimension, loop in made_loops.items():
            loops[dimension].append(context.tracker.handle([loop]))
            done.append(loops[dimension][-1])
    handles = [
        context.tracker.handle(loop for handle in some[::-1] for loop in handle.live())
        for some in loops.values()
    ]
    return handles[0] if len(handles) == 1 else handles


def _fuse(
    context: TransformContext,
    op: ir.Operation,
    sizes: list[int],
    named: list[ir.Operation],
    keep_narrow: bool,
) -> dict[int, ir.Operation]:
    """Returns the loop over each tiled dimension."""
    last = Structured(checks.on_tensors(context, context.tracker.handle([op]))[0])
    checks.sizes_for(context, last, sizes)
    shared = _shared_dimension(context, last, sizes)
    graph = _read(context, last, shared, named)
    fused = {ops.producer(value) for value, _ in graph.elements}
    for member in filter(is_structured, sorted(fused, key=ops.SOURCE_ORDER)):
        assert_sizes(context.tracker, member)
    replacement.bypass_sizes(context.tracker, fused)
    graph = _read(context, last, shared, named)  # without the sizes that were just erased
    fused = {ops.producer(value) for value, _ in graph.elements}
    end = max((ops.producer(value) for value in graph.results), key=ops.SOURCE_ORDER, default=op)
    later = replacement.dependents(graph.results, end)
    plan = _plan(context, graph, op, later, keep_narrow)
    steps = _steps(context, graph, op, sizes)
    checks.nesting(op, len(steps))
    replaced = [value for value in graph.results if graph.is_needed(value)]
    outputs = [_output(graph, last, value) for value in replaced]
    emitter = Emitter(
        graph, plan, Nest(context.building_for), steps, checks.runs_on_gpu(context, op)
    )
    with context.building_for(op), ir.InsertionPoint(end):
        for value, new in zip(replaced, emitter.emit(outputs)):
            value.replace_all_uses_with(build.cast(new, value.type))
    replacement.bypass_sizes(context.tracker, fused)
    for member in later:
        member.move_before(end)
    replacement.erase_unused(context.tracker, fused, _successors(graph, emitter))
    return {d: emitter.loops[graph.dimensions[d][-1]] for d, size in enumerate(sizes) if size}


def _shared_dimension(context: TransformContext, last: Structured, sizes: list[int]) -> int:
    long = [d for d in last.reductions if tiling.extent(last, d).constant != 1]
    if len(long) != 1:
        cause = f"the op must reduce one dimension of more than one element, not {len(long)}"
        fix = "name the last reduction, such as the sum of a softmax or the product with the values"
        raise Refusal(cause, context.quote(last.op), fix=fix)
    if long[0] >= len(sizes) or not sizes[long[0]]:
        cause = f"dimension {long[0]} is the reduction, so it needs the size of a block"
        raise Refusal(cause, context.quote(last.op))
    if ops.is_unused(last.op):
        raise Refusal("nothing uses the op's result", context.quote(last.op))
    return long[0]


def _read(
    context: TransformContext, last: Structured, dimension: int, named: list[ir.Operation]
) -> Graph:
    while True:
        try:
            return reading.read(last, dimension, named)
        except reading.NeedsDecomposing as softmax:
            context.tracker.handle([softmax.op])
            decompose_ops(context.tracker, context.module, [softmax.op])


def _plan(
    context: TransformContext,
    graph: Graph,
    op: ir.Operation,
    later: list[ir.Operation],
    keep_narrow: bool,
) -> algebra.Plan:
    """`later` has the ops that need a running reduction's result, and so must follow the loop."""
    reductions = list(graph.reductions.values())
    loads = [term for term in terms.walk(reductions) if term.kind in (terms.LOAD, terms.VALUE)]
    inputs = [term.detail[0] if term.kind == terms.LOAD else term.detail for term in loads]
    unread = [result for result in op.results if ops.uses(result) and result not in graph.results]
    for value in [*unread, *inputs]:
        maker = ops.producer(value)
        if maker is not None and (value in graph.results or maker in [op, *later]):
            why = graph.obstacles.get(value, "has a result that is not read element by element")
            raise Refusal(f"{maker.name} is in the way: it {why}", context.quote(maker))
    if not any(o.reduces(graph.shared) for term in reductions for o in term.operands):
        for value in (value for value in inputs if value in graph.obstacles):
            if _follows_reduction(maker := value.owner.operation):
                cause = f"{maker.name} is in the way: it {graph.obstacles[value]}"
                raise Refusal(cause, context.quote(maker))
        cause = "the op depends on no earlier reduction along the same dimension"
        raise Refusal(cause, context.quote(op), fix="use tile and fuse")
    for member in (member for member in later if not replacement.can_move(member)):
        cause = f"{member.name} is in the way: it needs an earlier result, and has side effects"
        raise Refusal(cause, context.quote(member))
    try:
        return algebra.plan(reductions, graph.shared, keep_narrow)
    except algebra.Obstacle as obstacle:
        culprit = obstacle.term.origin or op
        cause = f"{culprit.name} is in the way: it {obstacle.cause}"
        raise Refusal(cause, context.quote(culprit), fix=obstacle.fix) from None


def _follows_reduction(op: ir.Operation) -> bool:
    pending, seen = [op], {op}
    while pending:
        op = pending.pop()
        if op.name == "linalg.softmax" or (is_structured(op) and Structured(op).reductions):
            return True
        makers = set(filter(None, map(ops.producer, filter(ops.is_tensor, ops.captured(op)))))
        pending += makers - seen
        seen |= makers
    return False


def _steps(
    context: TransformContext, graph: Graph, op: ir.Operation, sizes: list[int]
) -> dict[Variable, int]:
    """A dimension that a reshape splits has a loop for each part, all but the last of size 1."""
    steps: dict[Variable, int] = {}
    for dimension, (variables, size) in enumerate(zip(graph.dimensions, sizes)):
        if size and not {graph.shared, *graph.rows}.issuperset(variables):
            cause = f"not all of the reductions have dimension {dimension}, "
            cause += "so each tile of it would repeat the others"
            raise Refusal(
                cause, context.quote(op), fix="give it size 0, and tile the op afterwards"
            )
        if size:
            steps |= {**dict.fromkeys(variables, 1), variables[-1]: size}
    return steps


def _output(graph: Graph, last: Structured, value: ir.Value) -> Output:
    index, term = graph.results[value]
    if ops.producer(value) == last.op:  # which keeps its dimensions of size 1
        subscripts = last.subscripts[last.outputs[ops.position(value)]]
        index = tuple(
            () if s.dimension is None else graph.dimensions[s.dimension] for s in subscripts
        )
    return Output(index, term)


def _successors(graph: Graph, emitter: Emitter) -> dict[ir.Operation, ir.Operation]:
    successors = dict(emitter.nest.hosts)
    for (value, _), term in graph.elements.items():
        op, stand_in = value.owner.operation, emitter.plan.stand_ins.get(term, term)
        if term.origin == op and stand_in in emitter.updates:
            successors[op] = emitter.updates[stand_in]
            if fill := ops.producer(op.operands[Structured(op).outputs[0]], "linalg.fill"):
                successors[fill] = emitter.starts[stand_in]
    return successors
