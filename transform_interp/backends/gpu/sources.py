"""Emits the code that finds an element of a move's source."""

from mlir import ir
from mlir.dialects import arith

from ...ir import ops
from ...transforms.rewriting import build
from .bounds_checks import check_element, check_index, needs_guards
from .emitter import Address
from .indices import Index
from .integers import Bool, Int, all_of, as_value
from .iterations import Coords, Iterations
from .moves import Move
from .values import data_type


class Source:
    def __init__(self, move: Move, copy: Iterations) -> None:
        self.move, self.copy, self.values = move, copy, copy.values
        self.view = self.values.view(move.element.source)

    def load(self, coords: Coords, is_inside: Bool) -> ir.Value:
        """The element that the op yields at `coords`; or zero, unless `is_inside`."""
        address, is_read = self.locate(coords, 1, is_inside)
        zero = build.constant(0, data_type(self.view.memory.element))
        return self.values.choose(is_read, lambda: [self.values.emitter.load(*address)], [zero])[0]

    def locate(self, coords: Coords, length: int, is_inside: Bool) -> tuple[Address, Bool]:
        """Where a piece begins, and whether to read it. If not, the address may be anything."""
        if self.move.is_plain:
            return (self.view.memory, self._plain_position(coords)), is_inside
        nowhere = [Int().emit(), as_value(False)]
        found = self.values.choose(is_inside, lambda: self._run_body(coords, length), nowhere)
        return (self.view.memory, Int.of(found[0])), found[1]

    def _plain_position(self, coords: Coords) -> Int:
        subscripts = self.copy.linalg.subscripts[self.move.element.operand or 0]
        indices = [
            sum((coords[d] * factor for d, factor in s.coefficients.items()), Int(s.offset))
            for s in subscripts
        ]
        # A thread's pieces differ in the constant parts, so they share the rest of the sum.
        shared = self.view.position([Int(0, index.value) for index in indices])
        return sum((stride * at.offset for at, stride in zip(indices, self.view.strides)), shared)

    def _run_body(self, coords: Coords, length: int) -> list[ir.Value]:
        values, linalg, element = self.values, self.copy.linalg, self.move.element
        with values.scope():
            for number in filter(linalg.reads, linalg.inputs):
                if number not in self.copy.views:
                    value = values.data(linalg.operands[number])
                else:  # if only its address is needed, this load is dead code
                    value = self.copy.load(number, coords)
                values.known[linalg.body.arguments[number]] = value
            for op in ops.walk(linalg.op):
                if op.name == "linalg.index":
                    values.known[op.result] = coords[op.attributes["dim"].value]
            is_read = True if element.condition is None else values.get(element.condition)
            if (load := element.load) is None:
                indices = self.copy.subscripts(element.operand or 0, coords)
                return [self.view.position(indices).emit(), as_value(is_read)]
            if load.parent == linalg.op:  # it runs, and may fault, whatever the condition is
                position, is_allowed = self._checked(load, length)
                return [position, arith.andi(is_allowed, as_value(is_read))]
            nowhere = [Int().emit(), as_value(False)]
            return values.choose(is_read, lambda: self._checked(load, length), nowhere)

    def _checked(self, load: ir.Operation, length: int) -> list[ir.Value]:
        """The position that the load reads, and whether the piece there is in bounds."""
        values, (buffer, *indices) = self.values, load.operands
        guards = [check_element(values, load, buffer, indices)]
        if length > 1 and needs_guards(load):
            first = values.indices.of(indices[-1])
            last = values.indices.apply(load, "addi", first, Index.of(length - 1))
            guards.append(check_index(values, load, last, self.view.sizes[-1]))
        position = self.view.position(list(map(values.index, indices)))
        return [position.emit(), as_value(all_of(guards))]
