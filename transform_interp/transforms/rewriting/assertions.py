"""Asserts that the operand sizes of a linalg op agree, before a statement tiles the op.

Sizes that the checks before a call cannot prove are tested when the op runs. A tile takes all its
sizes from one operand and would always pass that test, so the whole op is tested first.
"""

from mlir import ir
from mlir.dialects import cf

from ...analysis.bounds import at_most, equal
from ...analysis.linear import Linear, size_of
from ...ir import places
from ...ir.handles import Tracker
from ...ir.structured import Structured
from . import build


class Asserted:
    """Marks an op whose sizes are already asserted. Its tiles and copies inherit the mark."""


def assert_sizes(tracker: Tracker, op: ir.Operation) -> None:
    is_tested = tracker.fact(op, Asserted) is not None
    if is_tested or not places.is_unproven(op) or places.is_built_by_statement(op):
        return
    tracker.note(op, Asserted())
    linalg = Structured(op)
    with ir.InsertionPoint(op), op.location:
        for dimension in range(linalg.rank):
            sources = linalg.sources_of(dimension)
            first, *others = (size_of(linalg.operands[number], axis) for number, axis in sources)
            for other in (other for other in others if not equal(first, other)):
                _assert("eq", first, other, f"sizes disagree along dimension {dimension}")
            if not at_most(Linear(), first):
                _assert("sge", first, Linear(), f"a size is negative along dimension {dimension}")


def _assert(predicate: str, left: Linear, right: Linear, message: str) -> None:
    cf.AssertOp(build.compare(predicate, build.index(left), build.index(right)), message)
