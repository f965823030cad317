"""Writes a formula as a linalg op, and replaces an op by it."""

from collections.abc import Sequence
from dataclasses import replace

from mlir import ir
from mlir.dialects import affine, linalg, tensor

from ...analysis import effects
from ...ir import ops
from ...ir.handles import Tracker
from ...ir.structured import Subscript
from ..rewriting import build, generics
from . import views
from .formulas import Formula, Read, Shape, copy_of, plain


def write(tracker: Tracker, formula: Formula) -> ir.Value:
    """Emits the formula, and returns its result. A copy that moves nothing emits no op."""
    shape, identity = formula.shape, plain(range(formula.rank))
    source = formula.inputs[0].value if formula.is_copy else None
    is_fill = source is not None and not ops.is_tensor(source)
    if source is not None and not is_fill and formula.inputs[0] == Read(source, shape, identity):
        return views.reshaped(source, shape)
    places = [origin.location for origin in formula.origins]
    with ir.Location.fused(places) if len(places) > 1 else (places or [ir.Location.current])[0]:
        if formula.initial is None:
            output = tensor.empty(list(shape), formula.element)
        else:
            output = write(tracker, copy_of(formula.initial, shape, formula.element))
        op = build.fill(source, output) if is_fill else _generic(formula, output)
    for origin in dict.fromkeys(formula.origins):
        generics.inherit_attributes(origin, op)
        tracker.add_successor(origin, op)
    return op.result


def restored(tracker: Tracker, value: ir.Value, shape: Shape, order: Sequence[int]) -> ir.Value:
    """A tensor of `shape`, from a `value` that stores its axes in `order`."""
    read = Read(value, tuple(shape[axis] for axis in order), plain(order))
    return write(tracker, copy_of(read, shape, value.type.element_type))


def _generic(formula: Formula, output: ir.Value) -> ir.Operation:
    count, reads = len(formula.extents), list[Read]()
    for read in formula.inputs:
        reads += [read] if ops.is_tensor(read.value) and read not in reads else []
    sized = {s.dimension for read in reads for s in read.subscripts}
    if unsized := [d for d in range(formula.rank, count) if d not in sized]:
        # As in a pooling op, an operand that is never read gives these dimensions their extents.
        window = tuple(formula.extents[d] for d in unsized)
        reads.append(Read(tensor.empty(list(window), formula.element), window, plain(unsized)))
    inputs = [views.reshaped(read.value, read.shape) for read in reads]
    maps = [_map(count, read.subscripts) for read in reads]
    op = generics.without_body(inputs, [output], [*maps, _map(count, plain(range(formula.rank)))])
    types = [value.type.element_type for value in (*inputs, output)]
    block = op.regions[0].blocks.append(*types)
    with ir.InsertionPoint(block):
        elements = [
            block.arguments[reads.index(read)] if read in reads else read.value
            for read in formula.inputs
        ]
        indices = [_index(subscript) for subscript in formula.indices]
        linalg.YieldOp([formula.compute(elements, block.arguments[len(reads)], indices)])
    return op


def _map(count: int, subscripts: Sequence[Subscript]) -> ir.AffineMap:
    results = []
    for subscript in subscripts:
        expression = ir.AffineExpr.get_constant(0)
        for dimension, coefficient in sorted(subscript.coefficients.items()):
            expression = expression + ir.AffineExpr.get_dim(dimension) * coefficient
        results.append(expression + subscript.offset)
    return ir.AffineMap.get(count, 0, results)


def _index(subscript: Subscript) -> ir.Value:
    if not subscript.coefficients:
        return build.constant(subscript.offset)
    used = [linalg.IndexOp(dimension).result for dimension in subscript.coefficients]
    if subscript.dimension is not None:
        return used[0]
    renumbered = replace(subscript, coefficients=dict(enumerate(subscript.coefficients.values())))
    return affine.apply(_map(len(used), [renumbered]), used)


def replace_op(
    tracker: Tracker, op: ir.Operation, value: ir.Value, absorbed: Sequence[ir.Operation] = ()
) -> None:
    """Gives `value` to the users of the op's result, and erases what that leaves unused.

    The ops in `absorbed` are erased even if they assert something, since `value` now does.
    """
    for result in op.results:
        if ops.uses(result):
            with ir.InsertionPoint(op), op.location:
                result.replace_all_uses_with(views.reshaped(views.root(value), result.type.shape))
    erase_unused(tracker, [op, *filter(None, [ops.producer(value)])], [op, *absorbed])


def erase_unused(
    tracker: Tracker, starts: Sequence[ir.Operation], replaced: Sequence[ir.Operation]
) -> None:
    """Erases the unused ops from `starts` upward, if they are `replaced` or have no effect."""
    pending, dead, inside = list(starts), list[ir.Operation](), set[ir.Operation]()
    while pending:
        op = pending.pop()
        users = (use.owner.operation for result in op.results for use in result.uses)
        if op in inside or not all(user in inside for user in users):
            continue
        if op in replaced or _is_disposable(tracker, op):
            pending += filter(None, map(ops.producer, ops.captured(op)))
            dead.append(op)
            inside.update(ops.walk(op))
    for op in dead:
        tracker.erase(op)


def _is_disposable(tracker: Tracker, op: ir.Operation) -> bool:
    is_known = op.name.startswith(("tensor.", "linalg.", "arith.constant"))
    return is_known and not tracker.has_facts(op) and not effects.accesses(op)
