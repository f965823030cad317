"""Splits a pipelined loop so that its steady state tests nothing.

With fetches 2 ahead and write-backs 1 behind, the guards hold in all but three iterations:

    for i in 0..n:                          for i in 0..1:      guarded, as on the left
        if i + 2 < n: fetch(i + 2)    ->    for i in 1..n - 2:  fetch(i + 2); store(i - 1); ...
        if i >= 1: store(i - 1)             for i in n - 2..n:  guarded
        compute(i)
"""

from dataclasses import dataclass

from mlir import ir
from mlir.dialects import arith

from ...analysis.bounds import at_most
from ...analysis.linear import Linear, linear
from ...ir import ops
from ...ir.handles import Tracker
from ...ir.loop import Loop
from ..rewriting import build, loops
from .plan import InPipeline
from .slots import RotatesSlots


@dataclass(frozen=True)
class Guard:
    """Marks the test of whether iteration `i + offset` exists, in iteration `i` of a loop."""

    offset: int


@dataclass(frozen=True)
class Reach:
    """How far a loop's events reach, and where one run of it lies among all the iterations."""

    ahead: int
    behind: int
    count: ir.Value  # the iterations of this run
    earlier: ir.Value  # those of the earlier runs
    later: ir.Value  # those of the later runs


def fold_bounds(loop: Loop) -> None:
    """Makes constants of bounds such as a static axis's size, so that the edges are unrolled."""
    for number, bound in enumerate([loop.lower, loop.upper, loop.step]):
        if (known := linear(bound).constant) is not None:
            loop.op.operands[number] = build.constant(known, bound.type)


def peel_loop(tracker: Tracker, op: ir.Operation, reach: Reach) -> None:
    """`op` becomes the steady state, and copies of it run the first and the last iterations."""
    loop, count = Loop(op), linear(reach.count)
    with ir.InsertionPoint(op):
        first = _at_least_zero(Linear(reach.behind) - linear(reach.earlier))
        dropped = _at_least_zero(Linear(reach.ahead) - linear(reach.later))
        lower, end = _induction(loop, first), _induction(loop, count - dropped)
        # Past the loop's end an induction variable may overflow, so the bound replaces it there.
        head_end = _if_less(first, count, lower, loop.upper) if reach.behind else loop.lower
        end = _if_less(Linear(), dropped, end, loop.upper)
        upper = _if_less(first, count - dropped, end, lower)
        tail_start = _if_less(first, count - dropped, end, head_end) if reach.behind else upper
        head = Loop(tracker.clone(op, named=False)) if reach.behind else None
    if reach.ahead:
        tail = loops.split(tracker, loop, tail_start)
        _finish_edge(tracker, tail, absent=reach.ahead)
    if head is not None:
        head.op.operands[1] = head_end
        build.set_operands(op, list(head.op.results), first=3)
        tracker.note(head.op, loops.Remainder(tracker.handle([op])))
        _finish_edge(tracker, head, absent=-reach.behind)
    build.set_operands(op, [lower, upper])
    for guard, _ in _guards(tracker, loop):
        _decide(tracker, guard, True)
    tracker.note(op, RotatesSlots())


def _finish_edge(tracker: Tracker, loop: Loop, absent: int) -> None:
    """The event that reaches furthest never happens at the edge. A short edge is unrolled."""
    tracker.note(loop.op, InPipeline())
    for guard, offset in _guards(tracker, loop):
        if offset == absent:
            _decide(tracker, guard, False)
    if (values := loop.static_bounds()) is not None:
        loops.replace_by_iterations(tracker, loop, values)


def _guards(tracker: Tracker, loop: Loop) -> list[tuple[ir.Operation, int]]:
    marked = ((op, tracker.fact(op, Guard)) for op in ops.children(loop.body))
    return [(op, guard.offset) for op, guard in marked if guard]


def _decide(tracker: Tracker, guard: ir.Operation, holds: bool) -> None:
    """Replaces the branch that a guard controls by the side that it takes."""
    (branch,) = ops.users(guard.result)
    if ops.has_body(branch, side := 0 if holds else 1):
        *taken, end = ops.children(ops.body(branch, side))
        for op in taken:
            op.move_before(branch)
        build.replace_uses(branch.results, list(end.operands))
    tracker.erase(branch)
    tracker.erase(guard)


def _at_least_zero(number: Linear) -> Linear:
    if number.constant is not None:
        return Linear(max(number.constant, 0))
    return linear(arith.maxsi(build.index(number), build.constant(0)))


def _induction(loop: Loop, iteration: Linear) -> ir.Value:
    values = loop.static_bounds()
    if values is not None and iteration.constant is not None:
        number = min(max(iteration.constant, 0), len(values))
        return (
            build.constant(values[number], loop.step.type) if number < len(values) else loop.upper
        )
    return loop.lower if iteration == Linear() else loops.induction_at(loop, build.index(iteration))


def _if_less(left: Linear, right: Linear, then: ir.Value, otherwise: ir.Value) -> ir.Value:
    if at_most(left + 1, right):
        return then
    if at_most(right, left):
        return otherwise
    is_less = build.compare("slt", build.index(left), build.index(right))
    return arith.select(is_less, then, otherwise)
