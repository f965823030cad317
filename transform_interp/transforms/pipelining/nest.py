"""The loops whose iterations one pipeline runs through, numbered from 0 in their order."""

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
    """The loops from `outer` down to `inner`, with their bounds and `rings` moved before them."""
    nest = [Loop(inner)]
    while nest[0].op != outer:
        if (around := nest[0].op.parent).name != "scf.for":
            cause, fix = (
                f"{around.name} lies between the two loops",
                "write pipeline before vectorize",
            )
            raise Refusal(cause, context.quote(around), fix=fix if around.name == "scf.if" else "")
        nest.insert(0, Loop(around))
    for loop in nest[1:]:
        if not all(loops.hoist_operand(loop.op, number, outer) for number in range(3)):
            raise Refusal(
                "the inner loop's bounds change from one iteration of 'across' to the next",
                context.quote(loop.op),
                fix="peel the outer loop first, so that its tiles are all full",
            )
    for ring in (ring for ring in rings if ops.contains(outer, ring)):
        if not all(
            loops.hoist_operand(ring, number, outer) for number in range(len(ring.operands))
        ):
            cause = "a ring's size changes from one iteration of 'across' to the next"
            raise Refusal(cause, context.quote(ring))
        ring.move_before(outer)
    return nest


class Numbering:
    """Made at an insertion point before the nest."""

    def __init__(self, nest: list[Loop]) -> None:
        self.nest, self.counts = nest, [loops.trip_count(loop) for loop in nest]
        self.total = self.counts[0]
        for count in self.counts[1:]:
            self.total = arith.muli(self.total, count)

    def current(self) -> ir.Value:
        number = loops.iteration_number(self.nest[0])
        for loop, count in zip(self.nest[1:], self.counts[1:]):
            number = arith.addi(arith.muli(number, count), loops.iteration_number(loop))
        return number

    def inductions(self, number: ir.Value) -> dict[ir.Value, ir.Value]:
        """What each induction variable is in iteration `number`, which must exist."""
        found = {}
        for loop, count in zip(self.nest[:0:-1], self.counts[:0:-1]):
            found[loop.induction] = loops.induction_at(loop, arith.remui(number, count))
            number = arith.divui(number, count)
        return {**found, self.nest[0].induction: loops.induction_at(self.nest[0], number)}


def keep_turning(nest: list[Loop], rings: list[ir.Operation]) -> None:
    """Number the slots through the whole nest, not afresh in each run of the inner loop."""
    with ir.InsertionPoint(nest[0].op):
        numbering = Numbering(nest)
    for _, turn in (slot for ring in rings for slot in slots_of(ring)):
        if ops.contains(nest[-1].op, turn):
            with ir.InsertionPoint(turn):
                turn.operands[0] = numbering.current()
