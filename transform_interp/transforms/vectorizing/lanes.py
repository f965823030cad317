"""Reads, writes and arithmetic on the lanes of one vector.

A value that is the same in every lane stays a scalar until something needs it as a vector.
"""

import operator
from collections.abc import Callable

from mlir import ir
from mlir.dialects import arith, vector

from ...analysis.linear import linear
from ...analysis.traps import may_trap
from ...ir import affine, op_models, ops
from ...ir.structured import Structured
from ..foreign import spelling
from ..rewriting import build, generics

Point = dict[int, ir.Value]
_ON_INTEGERS: dict[str, Callable[[int, int], int]] = {
    "addi": operator.add,
    "muli": operator.mul,
    "mod": operator.mod,
    "floordivsi": operator.floordiv,
    "ceildivsi": lambda dividend, divisor: -(-dividend // divisor),
}


def is_vector(value: ir.Value) -> bool:
    return isinstance(value.type, ir.VectorType)


class Lanes:
    """`count` lanes along `dimension`. If `valid` is given, only that many of them are real."""

    def __init__(self, dimension: int, count: int, valid: ir.Value | None) -> None:
        self.dimension, self.count, self.valid = dimension, count, valid
        i1 = ir.IntegerType.get_signless(1)
        self.mask = None if valid is None else vector.create_mask(self.vector_type(i1), [valid])

    def vector_type(self, element: ir.Type) -> ir.Type:
        return ir.VectorType.get([self.count], element)

    def broadcast(self, value: ir.Value) -> ir.Value:
        return value if is_vector(value) else vector.broadcast(self.vector_type(value.type), value)

    def read(self, linalg: Structured, number: int, source: ir.Value, point: Point) -> ir.Value:
        """Reads operand `number` at `point`, which gives the position of the first lane."""
        subscripts = linalg.subscripts[number]
        if not ops.is_ranked(source):
            return source
        axes = [axis for axis, s in enumerate(subscripts) if self.dimension in s.coefficients]
        if not axes:
            return build.load(source, build.subscripts(linalg, number, point))
        along, element = subscripts[axes[0]], source.type.element_type
        if len(axes) > 1 or not along.linear or along.coefficients[self.dimension] != 1:
            if len(axes) == 1 and (
                shuffled := self._shuffled(linalg, number, source, point, axes[0])
            ):
                return shuffled
            first = point[self.dimension]
            positions = [arith.addi(first, self._position(n)) for n in range(self.count)]
            points = [{**point, self.dimension: position} for position in positions]
            loaded = [build.load(source, build.subscripts(linalg, number, p)) for p in points]
            return vector.from_elements(self.vector_type(element), loaded)
        return self.transfer_from(source, build.subscripts(linalg, number, point), axes[0])

    def _shuffled(
        self, linalg: Structured, number: int, source: ir.Value, point: Point, axis: int
    ) -> ir.Value | None:
        """One load and a shuffle, if the lanes repeat or reverse neighbours in a known pattern."""
        subscript, map_ = linalg.subscripts[number][axis], linalg.maps[number].get_submap([axis])
        known = {d: linear(point[d]).constant for d in subscript.coefficients}
        if self.mask is not None or (None in known.values() and not subscript.linear):
            return None
        at = [known.get(d) or 0 for d in range(linalg.rank)]
        places = []
        for _ in range(self.count):
            places += affine.fold(map_, at, int, lambda name, a, b: _ON_INTEGERS[name](a, b))
            at[self.dimension] += 1
        lowest, length = min(places), len(set(places))
        if max(places) - lowest >= length or length != ops.next_power_of_two(length):
            return None
        first = build.index(linear(point[self.dimension]) + places.index(lowest))
        indices = build.subscripts(linalg, number, {**point, self.dimension: first})
        loaded = Lanes(self.dimension, length, None).transfer_from(source, indices, axis)
        return vector.shuffle(loaded, loaded, [place - lowest for place in places])

    def write(
        self, linalg: Structured, number: int, value: ir.Value, destination: ir.Value, point: Point
    ) -> ir.Operation:
        axis = [s.dimension for s in linalg.subscripts[number]].index(self.dimension)
        value = self.broadcast(value)
        return self.transfer_to(value, destination, build.subscripts(linalg, number, point), axis)

    def transfer_from(self, source: ir.Value, at: list[ir.Value], axis: int) -> ir.Value:
        element, map_ = source.type.element_type, generics.projection(len(at), [axis])
        type_, padding = self.vector_type(element), build.constant(0, element)
        return vector.transfer_read(type_, source, at, map_, padding, [True], mask=self.mask)

    def transfer_to(
        self, value: ir.Value, destination: ir.Value, at: list[ir.Value], axis: int
    ) -> ir.Operation:
        result = destination.type if ops.is_tensor(destination) else None
        map_ = generics.projection(len(at), [axis])
        write = vector.TransferWriteOp(result, value, destination, at, map_, [True], mask=self.mask)
        return write.operation

    def _position(self, lane: int) -> ir.Value:
        """The lane's offset. Lanes past the end repeat the last real lane, to stay in bounds."""
        if self.valid is None or lane == 0:
            return build.constant(lane)
        return arith.minsi(build.constant(lane), arith.subi(self.valid, build.constant(1)))

    def apply(self, op: ir.Operation, mapping: dict[ir.Value, ir.Value]) -> list[ir.Value]:
        """Emits `op` for all lanes, with its operands remapped. Returns the results."""
        if not any(is_vector(value) for value in mapping.values()):
            return build.clone(op, mapping)
        types = [self.vector_type(result.type) for result in op.results]
        model = None if op.name == "func.call" else op_models.added(op)
        if op.name.startswith(("arith.", "math.")) or ((model and model.like) or "").startswith(
            ("arith.", "math.")
        ):
            prepare = self._real_only if may_trap(op) else self.broadcast
            operands = [prepare(mapping.get(operand, operand)) for operand in op.operands]
            attributes, properties = spelling.attributes_of(op), spelling.properties_of(op)
            # A fault names the op's own line, and a foreign op keeps its location.
            with op.location if model or may_trap(op) else ir.Location.current:
                made = spelling.create(op.name, types, operands, attributes, properties)
            return list(made.results)
        safe = {key: self._real_only(v) if is_vector(v) else v for key, v in mapping.items()}
        by_lane = [
            build.clone(op, {key: _lane(value, lane) for key, value in safe.items()})
            for lane in range(self.count)
        ]
        return [vector.from_elements(t, list(scalars)) for t, scalars in zip(types, zip(*by_lane))]

    def _real_only(self, value: ir.Value) -> ir.Value:
        """Copies lane 0 of `value` to the lanes past the end, where a junk value could trap."""
        if self.mask is None or not is_vector(value):
            return self.broadcast(value)
        return arith.select(self.mask, value, self.broadcast(_lane(value, 0)))


Row = tuple[Lanes, Point]


def _lane(value: ir.Value, lane: int) -> ir.Value:
    return vector.extract(value, [], [lane]) if is_vector(value) else value
