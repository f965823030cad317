"""Reads, writes and arithmetic on the lanes of one vector.

A value that is the same in every lane stays a scalar until something needs it as a vector.
"""

from mlir import ir
from mlir.dialects import arith, vector

from ...analysis.traps import may_trap
from ...ir import ops
from ...ir.structured import Structured
from ..rewriting import build

Point = dict[int, ir.Value]


def is_vector(value: ir.Value) -> bool:
    return isinstance(value.type, ir.VectorType)


class Lanes:
    """`count` lanes along `dimension`, of which only the first `valid` are real if that is set."""

    def __init__(self, dimension: int, count: int, valid: ir.Value | None) -> None:
        self.dimension, self.count, self.valid = dimension, count, valid
        self.mask = None
        if valid is not None:
            self.mask = vector.create_mask(self.of(ir.IntegerType.get_signless(1)), [valid])

    def of(self, element: ir.Type) -> ir.Type:
        return ir.VectorType.get([self.count], element)

    def spread(self, value: ir.Value) -> ir.Value:
        return value if is_vector(value) else vector.broadcast(self.of(value.type), value)

    def read(self, linalg: Structured, number: int, source: ir.Value, point: Point) -> ir.Value:
        """Operand `number` at `point`, whose entry for the lane dimension is the first lane."""
        subscripts = linalg.subscripts[number]
        if not ops.is_ranked(source):
            return source
        axes = [axis for axis, s in enumerate(subscripts) if self.dimension in s.coefficients]
        if not axes:
            return build.load(source, build.subscripts(linalg, number, point))
        along, element = subscripts[axes[0]], source.type.element_type
        if len(axes) > 1 or not along.linear or along.coefficients[self.dimension] != 1:
            first = point[self.dimension]
            positions = [arith.addi(first, self._position(n)) for n in range(self.count)]
            points = [{**point, self.dimension: position} for position in positions]
            loaded = [build.load(source, build.subscripts(linalg, number, p)) for p in points]
            return vector.from_elements(self.of(element), loaded)
        return self.transfer_from(source, build.subscripts(linalg, number, point), axes[0])

    def write(
        self, linalg: Structured, number: int, value: ir.Value, target: ir.Value, point: Point
    ) -> ir.Operation:
        axis = [s.dimension for s in linalg.subscripts[number]].index(self.dimension)
        value = self.spread(value)
        return self.transfer_to(value, target, build.subscripts(linalg, number, point), axis)

    def transfer_from(self, source: ir.Value, at: list[ir.Value], axis: int) -> ir.Value:
        element, map_ = source.type.element_type, build.along_axis(len(at), axis)
        padding = build.constant(0, element)
        return vector.transfer_read(
            self.of(element), source, at, map_, padding, [True], mask=self.mask
        )

    def transfer_to(
        self, value: ir.Value, target: ir.Value, at: list[ir.Value], axis: int
    ) -> ir.Operation:
        result = target.type if ops.is_tensor(target) else None
        map_ = build.along_axis(len(at), axis)
        write = vector.TransferWriteOp(result, value, target, at, map_, [True], mask=self.mask)
        return write.operation

    def _position(self, lane: int) -> ir.Value:
        """Lanes past the end repeat the last real one, so they read nothing new."""
        if self.valid is None or lane == 0:
            return build.constant(lane)
        return arith.minsi(build.constant(lane), arith.subi(self.valid, build.constant(1)))

    def apply(self, op: ir.Operation, mapping: dict[ir.Value, ir.Value]) -> list[ir.Value]:
        """The results of `op` when the values it uses are replaced by `mapping`."""
        if not any(is_vector(value) for value in mapping.values()):
            return build.clone(op, mapping)
        if op.name.startswith(("arith.", "math.")):
            guard = self._real_only if may_trap(op) else self.spread
            operands = [guard(mapping.get(operand, operand)) for operand in op.operands]
            kinds = [self.of(result.type) for result in op.results]
            attributes = {name: op.attributes[name] for name in op.attributes}
            location = op.location if may_trap(op) else None  # a fault names the op's own line
            made = ir.Operation.create(op.name, kinds, operands, attributes, loc=location)
            return list(made.results)
        safe = {key: self._real_only(v) if is_vector(v) else v for key, v in mapping.items()}
        by_lane = [
            build.clone(op, {key: _lane(value, lane) for key, value in safe.items()})
            for lane in range(self.count)
        ]
        return [vector.from_elements(self.of(each[0].type), list(each)) for each in zip(*by_lane)]

    def _real_only(self, value: ir.Value) -> ir.Value:
        """`value` with lane 0 in the lanes past the end, where junk could trap."""
        if self.mask is None or not is_vector(value):
            return self.spread(value)
        return arith.select(self.mask, value, self.spread(_lane(value, 0)))


Row = tuple[Lanes, Point]


def _lane(value: ir.Value, lane: int) -> ir.Value:
    return vector.extract(value, [], [lane]) if is_vector(value) else value
