"""Runs a selection, such as an argmax, along the lanes and still in order.

Every lane holds the same accumulators. If no lane's term changes them, then neither would the terms
one after another, and that is the usual case. Otherwise the lanes take their turns.
"""

from functools import reduce

from mlir import ir
from mlir.dialects import arith, vector

from ..rewriting import build
from .body import Body
from .lanes import Row


def select_in_order(body: Body, rows: list[Row], accumulators: list[ir.Value]) -> list[ir.Value]:
    count = len(body.linalg.outputs)
    by_row = (accumulators[start : start + count] for start in range(0, len(accumulators), count))
    return [value for row, before in zip(rows, by_row) for value in _row(body, row, before)]


def _row(body: Body, row: Row, before: list[ir.Value]) -> list[ir.Value]:
    lanes, _ = row
    pairs = zip(before, body.emit([row], before))
    changed = reduce(arith.ori, (build.compare("ne", _bits(a), _bits(b)) for a, b in pairs))
    if lanes.mask is not None:
        changed = arith.andi(changed, lanes.mask)

    def in_turn() -> list[ir.Value]:
        real = lanes.count if lanes.valid is None else lanes.valid
        with build.inside(build.loop(0, real, 1, before)) as loop:
            updated = body.emit([row], loop.carried)
            chosen = [vector.extract(value, [loop.induction], [build.DYNAMIC]) for value in updated]
            build.set_operands(loop.terminator, list(map(lanes.broadcast, chosen)))
        return list(loop.op.results)

    types = [value.type for value in before]
    return build.branch(build.reduce_lanes("or", changed), in_turn, lambda: before, types)


def _bits(lanes: ir.Value) -> ir.Value:
    """Floats as integers, so that a NaN equals itself, and 0.0 differs from -0.0."""
    if not isinstance(element := lanes.type.element_type, ir.FloatType):
        return lanes
    integers = ir.VectorType.get(lanes.type.shape, ir.IntegerType.get_signless(element.width))
    return arith.bitcast(integers, lanes)
