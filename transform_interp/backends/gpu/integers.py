"""The 32-bit integers of addresses and bounds, with constants kept apart so that they fold."""

from __future__ import annotations

import operator
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial, reduce
from typing import Any, TypeAlias

from mlir import ir
from mlir.dialects import arith

from ...program.sizes import wrap
from ...transforms.rewriting import build

Bool: TypeAlias = bool | ir.Value  # a condition that is known when compiling, or else an i1
_Binary = Callable[[Any, Any], Any]


def i32() -> ir.Type:
    return ir.IntegerType.get_signless(32)


def i64() -> ir.Type:
    return ir.IntegerType.get_signless(64)


def resized(value: ir.Value, type_: ir.Type, signed: bool) -> ir.Value:
    if value.type.width >= type_.width:
        return value if value.type == type_ else arith.trunci(type_, value)
    return (arith.extsi if signed else arith.extui)(type_, value)


@dataclass(frozen=True)
class Int:
    """The sum of `offset` and `value`, if any. `//` and `%` need non-negative operands."""

    offset: int = 0
    value: ir.Value | None = None

    def __post_init__(self) -> None:
        if not -(2**31) <= self.offset < 2**31:
            object.__setattr__(self, "offset", wrap(self.offset, 32))

    @staticmethod
    def of(number: Int | int | ir.Value) -> Int:
        if isinstance(number, Int):
            return number
        return Int(number) if isinstance(number, int) else Int(0, number)

    @property
    def constant(self) -> int | None:
        return self.offset if self.value is None else None

    def emit(self) -> ir.Value:
        if self.value is not None and not self.offset:
            return self.value
        number = build.constant(self.offset, i32())
        return number if self.value is None else arith.addi(self.value, number)

    def __add__(self, other: Int | int) -> Int:
        other = Int.of(other)
        if self.value is None or other.value is None:
            value = other.value if self.value is None else self.value
            return Int(self.offset + other.offset, value)
        return Int(self.offset + other.offset, arith.addi(self.value, other.value))

    def __sub__(self, other: Int | int) -> Int:
        return self + Int.of(other) * -1

    def __mul__(self, other: Int | int) -> Int:
        other = Int.of(other)
        if other.value is not None:
            if self.value is None:
                return other * self
            return Int.of(arith.muli(self.emit(), other.emit()))
        if self.value is None or other.offset in (0, 1):
            return Int(self.offset * other.offset, self.value if other.offset else None)
        return Int(self.offset * other.offset, arith.muli(self.value, other.emit()))

    def __floordiv__(self, other: Int | int) -> Int:
        other = Int.of(other)
        if other.constant == 1 or (other.constant and self.value is None):
            return Int(self.offset // other.offset, self.value)
        return Int.of(arith.divui(self.emit(), other.emit()))

    def __mod__(self, other: Int | int) -> Int:
        other = Int.of(other)
        if other.constant == 1 or (other.constant and self.value is None):
            return Int(self.offset % other.offset)
        return Int.of(arith.remui(self.emit(), other.emit()))

    def __xor__(self, other: Int) -> Int:
        return Int.of(arith.xori(self.emit(), other.emit()))

    def less(self, other: Int | int) -> Bool:
        return self._fold_or_emit(other, operator.lt, partial(build.compare, "slt"))

    def equals(self, other: Int | int) -> Bool:
        return self._fold_or_emit(other, operator.eq, partial(build.compare, "eq"))

    def minimum(self, other: Int | int) -> Int:
        return Int.of(self._fold_or_emit(other, min, arith.minsi))

    def maximum(self, other: Int | int) -> Int:
        return Int.of(self._fold_or_emit(other, max, arith.maxsi))

    def _fold_or_emit(self, other: Int | int, fold: _Binary, emit: _Binary) -> Any:
        other = Int.of(other)
        if self.value is None and other.value is None:
            return fold(self.offset, other.offset)
        return emit(self.emit(), other.emit())


def all_of(conditions: list[Bool]) -> Bool:
    if any(condition is False for condition in conditions):
        return False
    unknown = [condition for condition in conditions if condition is not True]
    return reduce(arith.andi, unknown) if unknown else True


def negated(condition: Bool) -> ir.Value:
    true = as_value(True)
    return true if condition is False else arith.xori(condition, true)


def as_value(condition: Bool) -> ir.Value:
    is_known = isinstance(condition, bool)
    return build.constant(int(condition), ir.IntegerType.get_signless(1)) if is_known else condition


def product(numbers: list[Int]) -> Int:
    return reduce(Int.__mul__, numbers, Int(1))


def delinearize(number: Int, counts: list[Int]) -> list[Int]:
    """Delinearizes `number` in a row-major box of shape `counts`. The first index may exceed it."""
    indices = []
    for count in counts[:0:-1]:
        if count.constant and number.offset % count.constant == 0:  # keeps the constant part apart
            variable = Int(0, number.value)
            indices.append(variable % count)
            number = variable // count + number.offset // count.constant
        else:
            indices.append(number % count)
            number = number // count
    return [number, *reversed(indices)] if counts else []
