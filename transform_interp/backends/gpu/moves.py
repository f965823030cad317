"""Recognizes the ops that only move elements from global to shared memory.

A copy is one. So is a generic whose body yields an element that it loads, or else zero, as a
gather of rows and `im2col` do:

    slot[i, k] = table[ids[i], k0 + k]
    slot[i, k] = image[i + k floordiv C - 1, k mod C] if that is inside the image, else 0

A *piece* is a few consecutive elements of a row that one instruction moves. They must also be
consecutive in the source, begin at a multiple of their number, and all be zero or all be loaded.
That holds if certain values are multiples of that number: `k0` in the first line, and `C` in the
second. `_Steps` finds those values, and the kernel tests them when it runs.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TypeAlias

from mlir import ir

from ...analysis import effects
from ...analysis.bounds import constant_bound
from ...analysis.linear import size_of
from ...ir import affine, marks, ops
from ...ir.structured import Structured, is_structured
from .bounds_checks import needs_guards
from .indices import INDEX_CASTS
from .nests import has_assertion, launch_around

Factor: TypeAlias = int | ir.Value
_STEPS_ON_THE_LEFT, _STEPS_ON_THE_RIGHT = (2, 5, 6, 9), (3, 4, 7, 8)  # < and >=; <= and >


@dataclass(frozen=True)
class Element:
    """What a body yields: an `operand`, or else a `load`; and zero where `condition` is false."""

    source: ir.Value
    operand: int | None = None
    load: ir.Operation | None = None
    condition: ir.Value | None = None


def moved_element(op: ir.Operation) -> Element | None:
    """Where the op takes each element of its output from, if that is all it does."""
    if op.name == "memref.copy":
        return Element(op.operands[0], 0)
    if not is_structured(op) or marks.REGISTERS in op.attributes or has_assertion(op):
        return None
    linalg = Structured(op)
    if len(linalg.outputs) != 1 or not linalg.overwrites(linalg.outputs.start):
        return None
    if any(access.writes and access.op != op for access in effects.accesses(op)):
        return None
    (value,), condition = linalg.yielded, None
    if (choice := ops.producer(value, "arith.select", "scf.if")) and len(choice.results) == 1:
        condition, *choices = choice.operands
        value, other = choices or [end.operands[0] for end in ops.terminators(choice)]
        if not _is_zero(other) or not ops.contains(op, choice):
            return None
    if (load := ops.producer(value, "memref.load")) and ops.contains(op, load):
        is_outside = not ops.defined_inside(load.operands[0], op)
        return Element(load.operands[0], None, load, condition) if is_outside else None
    for number in linalg.inputs:
        if value == linalg.body.arguments[number] and ops.is_memref(op.operands[number]):
            is_compound = any(s.dimension is None for s in linalg.subscripts[number])
            is_checked = is_compound and needs_guards(op)
            return None if is_checked else Element(op.operands[number], number, None, condition)
    return None


def _is_zero(value: ir.Value) -> bool:
    """Whether all the value's bits are zero, which those of -0.0 are not."""
    op = ops.producer(value, "arith.constant")
    return op is not None and str(getattr(op.attributes["value"], "value", "")) in ("0", "0.0")


@dataclass(frozen=True)
class Move:
    op: ir.Operation
    element: Element

    @staticmethod
    def of(op: ir.Operation) -> Move | None:
        if (element := moved_element(op)) is None:
            return None
        move = Move(op, element)
        buffers = source, destination = element.source, move.destination
        if not all(ops.is_memref(buffer) and ops.is_strided(buffer) for buffer in buffers):
            return None
        if source.type.element_type != destination.type.element_type or not destination.type.rank:
            return None
        launch = launch_around(op)
        read, written = (ops.producer(effects.underlying(v), *ops.ALLOCATIONS) for v in buffers)
        is_global = read is None or not ops.contains(launch, read)
        is_shared = written is not None and ops.contains(launch, written)
        is_shared = is_shared and marks.levels_around(written)[:1] != [marks.THREADS]
        return move if is_global and is_shared and min(move.bounds) > 0 else None

    @property
    def destination(self) -> ir.Value:
        return self.op.operands[len(self.op.operands) - 1]

    @cached_property
    def dimensions(self) -> list[int]:
        """The loop dimension along each axis of the destination."""
        if not is_structured(self.op):
            return list(range(self.destination.type.rank))
        return [subscript.dimension or 0 for subscript in Structured(self.op).subscripts[-1]]

    @cached_property
    def bounds(self) -> list[int]:
        """The constant bound on the extent of each loop dimension, or 0 if there is none."""
        operands, dimensions = list(self.op.operands), range(len(self.dimensions))
        axes = [[(0, d), (1, d)] for d in dimensions]
        if is_structured(self.op):
            axes = list(map(Structured(self.op).sources_of, dimensions))
        found = ([constant_bound(size_of(operands[n], axis)) for n, axis in each] for each in axes)
        return [min((b for b in bounds if b is not None), default=0) for bounds in found]

    @property
    def is_plain(self) -> bool:
        """Whether finding an element takes only sums and products of its coordinates."""
        if self.element.operand is None or self.element.condition is not None:
            return False
        subscripts = Structured(self.op).subscripts if is_structured(self.op) else [[]]
        return all(subscript.linear for subscript in subscripts[self.element.operand])

    @cached_property
    def factors(self) -> list[Factor] | None:
        """What must be multiples of a piece's length. None if a piece can only be one element."""
        buffers = self.element.source, self.destination
        if any(buffer.type.get_strides_and_offset()[0][-1:] != [1] for buffer in buffers):
            return None
        return self.factors_along(self.dimensions[-1])

    def factors_along(self, dimension: int) -> list[Factor] | None:
        """Like `factors`, for the source alone and for pieces along any loop dimension."""
        if not is_structured(self.op):
            return [] if dimension == self.dimensions[-1] else None
        steps, element = _Steps(Structured(self.op), dimension), self.element
        if element.load is None:
            indices = steps.subscripts(element.operand or 0)
        else:
            indices = list(map(steps.of, list(element.load.operands)[1:]))
        *fixed, last = indices or [_Step(None)]
        fixed += [] if element.condition is None else [steps.of(element.condition)]
        if last.slope != 1 or last.factors is None or (others := _function_of(fixed)).slope != 0:
            return None
        return list(dict.fromkeys((*last.factors, *last.needs, *others.needs)))


@dataclass(frozen=True)
class _Step:
    """How a value changes from one element of a piece to the next.

    If all of `needs` are multiples of the piece's length, it grows by `slope`, which is 0 or 1, or
    None if unknown. If `factors` are multiples too, so is the value at the first element.
    """

    slope: int | None
    factors: tuple[Factor, ...] | None = None
    needs: tuple[Factor, ...] = ()


class _Steps:
    def __init__(self, linalg: Structured, dimension: int) -> None:
        self._linalg, self._known = linalg, dict[ir.Value, _Step]()
        self._counters = [_Step(1, ()) if d == dimension else _Step(0) for d in range(linalg.rank)]

    def subscripts(self, operand: int) -> list[_Step]:
        return affine.fold(self._linalg.maps[operand], self._counters, _fixed, _combined)

    def of(self, value: ir.Value) -> _Step:
        if value not in self._known:
            self._known[value] = self._read(value)
        return self._known[value]

    def _read(self, value: ir.Value) -> _Step:
        linalg, op = self._linalg, ops.producer(value)
        if (constant := ops.constant(value)) is not None:
            return _fixed(constant)
        if not ops.defined_inside(value, linalg.op):
            return _fixed(value) if isinstance(value.type, ir.IndexType) else _Step(0)
        if op is None:
            is_argument = ops.scope(value) == linalg.op
            return (
                _function_of(self.subscripts(ops.position(value))) if is_argument else _Step(None)
            )
        if op.name == "linalg.index":
            return self._counters[op.attributes["dim"].value]
        if op.regions:
            return _Step(None)
        operands = list(map(self.of, op.operands))
        if op.name == "affine.apply":
            return affine.fold(op.attributes["map"].value, operands, _fixed, _combined)[0]
        if op.name in INDEX_CASTS and min(_width(value), _width(op.operands[0])) >= 8:
            return operands[0]
        if op.name == "arith.cmpi":
            return _compared(op.attributes["predicate"].value, *operands)
        if op.name in ("arith.addi", "arith.subi", "arith.muli", "arith.divui", "arith.remui"):
            return _combined(op.name.removeprefix("arith."), *operands)
        return _function_of(operands)


def _width(value: ir.Value) -> int:
    return getattr(value.type, "width", 64)


def _fixed(value: Factor) -> _Step:
    return _Step(0, (value,))


def _function_of(operands: Sequence[_Step]) -> _Step:
    if any(operand.slope != 0 for operand in operands):
        return _Step(None)
    return _Step(0, None, tuple(factor for operand in operands for factor in operand.needs))


def _combined(operator: str, left: _Step, right: _Step) -> _Step:
    if left.slope is None or right.slope is None:
        return _Step(None)
    needs = left.needs + right.needs
    both = None if left.factors is None or right.factors is None else left.factors + right.factors
    if operator in ("addi", "subi"):
        slope = left.slope + (right.slope if operator == "addi" else -right.slope)
        return _Step(slope, both, needs) if slope in (0, 1) else _Step(None)
    if operator == "muli" and not left.slope and not right.slope:
        # One side is enough. A small constant, such as the -1 of a difference, would never do.
        sides = [side.factors for side in (left, right) if side.factors is not None]
        return _Step(0, min(sides, key=_has_odd_constant, default=None), needs)
    if (left.slope, right.slope) == (1, 0) and both is not None:
        if operator in ("floordivsi", "divui"):
            return _Step(0, None, needs + both)
        if operator in ("mod", "remui"):
            return _Step(1, (), needs + both)
    return _function_of([left, right])


def _has_odd_constant(factors: tuple[Factor, ...]) -> bool:
    return any(isinstance(factor, int) and factor % 2 for factor in factors)


def _compared(predicate: int, left: _Step, right: _Step) -> _Step:
    """A piece is wholly below a multiple of its length, or wholly not."""
    allowed = {(1, 0): _STEPS_ON_THE_LEFT, (0, 1): _STEPS_ON_THE_RIGHT}
    is_threshold = predicate in allowed.get((left.slope or 0, right.slope or 0), ())
    if is_threshold and left.factors is not None and right.factors is not None:
        return _Step(0, None, left.needs + right.needs + left.factors + right.factors)
    return _function_of([left, right])
