"""Prepares a nest of loops to be pipelined as one, for `pipeline(..., across=...)`."""

from itertools import product

from mlir import ir
from mlir.dialects import arith

from ...analysis.linear import linear
from ...ir import ops
from ...ir.loop import Loop, loops_around
from ...support.errors import Refusal
from ..context import TransformContext
from ..loop_forms.conversion import convert_loops_around
from ..loop_forms.early_exits import check_runs_to_end
from ..rewriting import build, loops
from ..rewriting.variables import Variables, while_loop
from .body import LoopBody
from .cursor import Cursor
from .ring import Rings, slots_of


def join_loops(
    context: TransformContext, inner: ir.Operation, outer: ir.Operation, rings: Rings
) -> list[Loop]:
    """Returns the loops from `outer` down to `inner`.

    The `rings` move before `outer`, and so do the bounds that stay the same throughout it.
    """
    convert_loops_around(context, [inner], lambda loop: ops.contains(outer, loop))
    nest = [Loop(inner)]
    for loop in [inner, *loops_around(inner)] if inner != outer else []:
        if ops.contains(outer, loop):
            check_runs_to_end(context, Loop(loop))
    while nest[0].op != outer:
        if (parent := nest[0].op.parent).name != "scf.for":
            fix = "write pipeline before vectorize" if parent.name == "scf.if" else ""
            cause = f"{parent.name} lies between the two loops"
            raise Refusal(cause, context.quote(parent), fix=fix)
        nest.insert(0, Loop(parent))
    for loop, number in product(nest[1:], range(3)):
        loops.hoist_operand(loop.op, number, outer)
    with ir.InsertionPoint(outer):
        for allocation in (op for op in rings if ops.contains(outer, op)):
            if len(allocation.operands) and not loops.hoist_operand(allocation, 0, outer):
                _size_for_every_run(context, nest, allocation, rings[allocation].depth)
            allocation.move_before(outer)
        # The slots will follow the nest's numbering, so no stage needs the inner loop's.
        for op in nest_slots(nest, rings):
            op.operands[0] = build.constant(0)
    return nest


def nest_slots(nest: list[Loop], rings: Rings) -> list[ir.Operation]:
    """The slot ops that rotate through a nest of several loops."""
    slots = (op for ring in rings for _, op in slots_of(ring))
    return [op for op in slots if len(nest) > 1 and ops.contains(nest[-1].op, op)]


def _size_for_every_run(
    context: TransformContext, nest: list[Loop], ring: ir.Operation, depth: int
) -> None:
    """Emits a walk through the nest that finds the largest slot, and gives the ring that size."""
    state, size = Variables(context.tracker), ring.operands[0]
    largest = state.new(build.constant(0))
    cursor = Cursor(context, LoopBody(nest, context.aliasing(nest[0].op)), [size], state)
    cursor.advance()
    with while_loop(cursor.exists.get):
        largest.set(arith.maxsi(largest.get(), *cursor.compute([size])))
        cursor.advance()
    stride = arith.divui(largest.get(), build.constant(depth))
    state.resolve()
    ring.operands[0] = build.index(linear(stride) * depth)
    for _, slot_op in slots_of(ring):  # an offset is the product of a slot's number and the stride
        build.redirect([(op, 1 - number) for op, number in ops.uses(slot_op.result)], stride)
