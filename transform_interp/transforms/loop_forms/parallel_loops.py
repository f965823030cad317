"""`scf.forall`, `scf.parallel` and `affine.parallel`, whose iterations may run side by side."""

from itertools import pairwise

from mlir import ir
from mlir.dialects import arith

from ...analysis.linear import Linear, linear
from ...ir import ops
from ...ir.handles import Tracker
from ...ir.loop import PARALLEL_LOOPS, STATIC_BOUNDS, Loop, loops_around, parallel_bounds
from ..rewriting import build
from .affine_loops import parallel_ranges
from .written import take_over


def ranges(op: ir.Operation) -> list[tuple[ir.Value, ...]]:
    """Emits the lower bound, upper bound and step of each induction variable."""
    if op.name == "affine.parallel":
        return list(zip(*parallel_ranges(op)))
    return [tuple(map(build.index, bounds)) for bounds in parallel_bounds(op)]


def parallel_iteration(op: ir.Operation) -> Linear:
    """Emits a number that is different in each iteration of the user's parallel loops around `op`.

    The outermost loop gives its lowest digit, since an inner loop's range may depend on it.
    """
    number = Linear()
    for loop in (o for o in loops_around(op, PARALLEL_LOOPS) if ops.THREADS not in o.attributes):
        dimensions = list(zip(ops.body(loop).arguments, ranges(loop)))
        for induction, (lower, upper, step) in reversed(dimensions):
            count = arith.ceildivui(arith.subi(upper, lower), step)
            digit = arith.divui(arith.subi(induction, lower), step)
            number = linear(arith.muli(build.index(number), count)) + linear(digit)
    return number


def as_nest(tracker: Tracker, op: ir.Operation, order: list[int]) -> list[Loop]:
    """Replaces an `scf.forall` or `scf.parallel` on buffers by an `scf.for` for each dimension.

    `order` lists the dimensions from the outermost. The old loop's handles name all the new ones.
    """
    *body, end = ops.children(ops.body(op))
    nest: list[Loop] = []
    carried, point = list(op.operands)[len(op.operands) - len(op.results) :], ir.InsertionPoint(op)
    with point, op.location:
        bounds = ranges(op)
        for dimension in order:
            lower, upper, step = bounds[dimension]
            with point:
                nest.append(loop := build.loop(lower, upper, step, carried))
            ops.body(op).arguments[dimension].replace_all_uses_with(loop.induction)
            carried, point = loop.carried, ir.InsertionPoint(loop.terminator)
    for outer, inner in pairwise(nest):
        build.set_operands(outer.terminator, list(inner.op.results))
    for inner in body:
        inner.move_before(nest[-1].terminator)
    for number, value in enumerate(end.operands):  # each reduction of an `scf.reduce`
        *combiner, result = ops.children(ops.body(end, number))
        build.replace_uses(ops.body(end, number).arguments, [carried[number], value])
        for inner in combiner:
            inner.move_before(nest[-1].terminator)
        nest[-1].terminator.operands[number] = result.operands[0]
    build.replace_uses(op.results, nest[0].op.results)
    take_over(tracker, op, nest[0].op, STATIC_BOUNDS)
    for loop in nest[1:]:
        tracker.add_successor(nest[0].op, loop.op)
    return nest
