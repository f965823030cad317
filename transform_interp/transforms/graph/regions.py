"""Groups the linalg ops of a block into regions that one loop nest can compute.

A region ends in one op, its sink, and the results of its other ops are used only inside it. There
are two kinds. One is a product and the elementwise op that finishes it, such as a matmul with its
bias. The other is all that computes a row of the sink from the same row of other tensors, such as
the seven ops of a layer norm, or the two products and the softmax of an attention head.
"""

from mlir import ir

from ...analysis import effects
from ...analysis.linear import destination
from ...ir import ops, patterns
from ...ir.handles import Tracker
from ...ir.structured import Structured, is_structured

Region = list[ir.Operation]  # in source order


def find_regions(tracker: Tracker, block: ir.Block) -> list[Region]:
    members = [op for op in ops.children(block) if _is_movable(tracker, op)]
    free = {op: Structured(op) for op in members if op.name != "linalg.fill"}
    regions = []
    for op in reversed(members):
        if op in free and _stands_alone(free[op]):
            epilogue = _epilogue(free[op], free)
            regions.append([*_sole_producers(tracker, free.pop(op), free), op, *epilogue])
            for taken in regions[-1]:
                free.pop(taken, None)
    for op in reversed(members):
        if op in free:
            regions.append(_rows(tracker, free.pop(op), free))
    regions = [sorted(region, key=ops.SOURCE_ORDER) for region in regions]
    return sorted(regions, key=lambda region: ops.SOURCE_ORDER(region[-1]))


def _is_movable(tracker: Tracker, op: ir.Operation) -> bool:
    if (
        not is_structured(op)
        or ops.is_unused(op)
        or effects.without_assertions(effects.accesses(op))
    ):
        return False
    buffers = [*op.operands, *filter(None, map(destination, op.operands))]  # some may be staged
    makers = filter(None, map(ops.producer, buffers))
    return not any(tracker.has_facts(each) for each in (op, *makers))


def _stands_alone(linalg: Structured) -> bool:
    """Whether it is a product that uses all of one factor for each row: any but a batch of them."""
    kind = patterns.structure_of(linalg.op)
    if kind != "contraction":
        return kind == "convolution"
    used = [{d for s in linalg.subscripts[n] for d in s.coefficients} for n in linalg.inputs]
    shared = set.intersection(*filter(None, used)) - set(linalg.reductions)
    return not shared


def _epilogue(product: Structured, free: dict[ir.Operation, Structured]) -> Region:
    """The chain of elementwise ops that alone use the product, element for element."""
    chain: Region = []
    last = product.op
    while len(last.results) == 1 and len(uses := ops.uses(last.result)) == 1:
        user, number = uses[0]
        if user not in free or free[user].reductions or number not in free[user].inputs:
            break
        if free[user].maps[number] != free[user].maps[-1] or not free[user].covers(number):
            break
        chain.append(last := user)
    return chain


def _sole_producers(
    tracker: Tracker, linalg: Structured, free: dict[ir.Operation, Structured]
) -> Region:
    """The ops that make only this op's initial value, or only pad its inputs."""
    found = []
    for number, operand in enumerate(linalg.operands):
        maker = ops.producer(operand)
        if maker is None or maker.block != linalg.op.block or tracker.has_facts(maker):
            continue
        is_start = number in linalg.outputs and maker in free and not free[maker].reductions
        if (is_start or maker.name == "tensor.pad") and _users(maker) == {linalg.op}:
            found.append(maker)
    return list(dict.fromkeys(found))


def _users(op: ir.Operation) -> set[ir.Operation]:
    return {user for result in op.results for user in ops.users(result)}


def _rows(tracker: Tracker, sink: Structured, free: dict[ir.Operation, Structured]) -> Region:
    """Takes the ops out of `free` that the sink needs, one row of them for one row of its own."""
    # For each member, its dimensions that stand for the sink's axes, all but the last.
    outer = {sink.op: [s.dimension for s in sink.subscripts[sink.outputs.start][:-1]]}
    members = {sink.op: sink}
    pending = [sink]
    while pending:
        for maker in filter(None, map(ops.producer, pending.pop().operands)):
            if maker not in free or not _users(maker) <= members.keys():
                continue
            if (dimensions := _same_rows(free[maker], members, outer)) is not None:
                outer[maker], members[maker] = dimensions, free.pop(maker)
                pending.append(members[maker])
    pads = (pad for linalg in members.values() for pad in _sole_producers(tracker, linalg, {}))
    return [*members, *pads]


def _same_rows(
    maker: Structured,
    members: dict[ir.Operation, Structured],
    outer: dict[ir.Operation, list[int | None]],
) -> list[int | None] | None:
    """The maker's dimensions that stand for the sink's rows, if all its users agree on them."""
    opinions = set()
    for result, output in zip(maker.op.results, maker.outputs):
        for user, number in ops.uses(result):
            read = [s.dimension for s in members[user].subscripts[number]]
            if any(d is None or read.count(d) != 1 for d in outer[user]):
                return None
            written = maker.subscripts[output]
            opinions.add(tuple(written[read.index(d)].dimension for d in outer[user]))
    return list(opinions.pop()) if len(opinions) == 1 else None
