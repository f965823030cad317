"""Treats a nest of loops as one sequence of iterations, for `pipeline(..., across=...)`."""

from functools import reduce

from mlir import ir
from mlir.dialects import arith

from ...ir import ops
from ...ir.loop import Loop
from ...support.errors import Refusal
from ..context import TransformContext
from ..rewriting import loops
from .ring import slots_of


def join_loops(
    context: TransformContext, inner: ir.Operation, outer: ir.Operation, rings: list[ir.Operation]
) -> list[Loop]:
    """Returns the loops from `outer` down to `inner`, prepared to be pipelined as one.

    Their bounds and the `rings` move before `outer`, and slots rotate through the whole nest.
    """
    nest = [Loop(inner)]
    while nest[0].op != outer:
        if (parent := nest[0].op.parent).name != "scf.for":
            fix = "write pipeline before vectorize" if parent.name == "scf.if" else ""
            cause = f"{parent.name} lies between the two loops"
            raise Refusal(cause, context.quote(parent), fix=fix)
        nest.insert(0, Loop(parent))
    for loop in nest[1:]:
        if not all(loops.hoist_operand(loop.op, number, outer) for number in range(3)):
            cause = "the inner loop's bounds change from one iteration of 'across' to the next"
            fix = "peel the outer loop first, so that its tiles are all full"
            raise Refusal(cause, context.quote(loop.op), fix=fix)
    for ring in (ring for ring in rings if ops.contains(outer, ring)):
        if not all(loops.hoist_operand(ring, n, outer) for n in range(len(ring.operands))):
            cause = "a ring's size changes from one iteration of 'across' to the next"
            raise Refusal(cause, context.quote(ring))
        ring.move_before(outer)
    if len(nest) > 1:
        with ir.InsertionPoint(outer):
            numbering = Numbering(nest)
        for _, slot_op in (slot for ring in rings for slot in slots_of(ring)):
            if ops.contains(inner, slot_op):
                with ir.InsertionPoint(slot_op):
                    slot_op.operands[0] = numbering.current()
    return nest


class Numbering:
    """Numbers a nest's iterations from 0. Construct it at an insertion point before the nest."""

    def __init__(self, nest: list[Loop]) -> None:
        self.nest, self.counts = nest, [loops.trip_count(loop) for loop in nest]
        self.total = reduce(arith.muli, self.counts)

    def current(self) -> ir.Value:
        """Emits the number of the current iteration, inside the innermost loop."""
        number = loops.iteration_number(self.nest[0])
        for loop, count in zip(self.nest[1:], self.counts[1:]):
            number = arith.addi(arith.muli(number, count), loops.iteration_number(loop))
        return number

    def inductions(self, number: ir.Value) -> dict[ir.Value, ir.Value]:
        """Emits the value of each induction variable in iteration `number`, which must exist."""
        values = {}
        for loop, count in zip(self.nest[:0:-1], self.counts[:0:-1]):
            values[loop.induction] = loops.induction_at(loop, arith.remui(number, count))
            number = arith.divui(number, count)
        return {**values, self.nest[0].induction: loops.induction_at(self.nest[0], number)}
