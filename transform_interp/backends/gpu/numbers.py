"""The 32-bit integers of addresses and bounds, with constants kept apart so that they fold."""

from __future__ import annotations

from dataclasses import dataclass
from functools import reduce
from typing import TypeAlias

from mlir import ir
from mlir.dialects import arith

from ...program.sizes import wrap
from ...transforms.rewriting import build

Truth: TypeAlias = bool | ir.Value


def i32() -> ir.Type:
    return ir.IntegerType.get_signless(32)


def i64() -> ir.Type:
    return ir.IntegerType.get_signless(64)


def resized(value: ir.Value, kind: ir.Type, signed: bool) -> ir.Value:
    if value.type.width >= kind.width:
        return value if value.type == kind else arith.trunci(kind, value)
    return (arith.extsi if signed else arith.extui)(kind, value)


@dataclass(frozen=True)
class Int:
    """`offset`, plus `value` if there is one. `//` and `%` take no negative numbers."""

    offset: int = 0
    value: ir.Value | None = None

    def __post_init__(self) -> None:
        if not -(2**31) <= self.offset < 2**31:
            object.__setattr__(self, "offset", wrap(self.offset, 32))

    @staticmethod
    def of(given: Int | int | ir.Value) -> Int:
        if isinstance(given, Int):
            return given
        return Int(given) if isinstance(given, int) else Int(0, given)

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
            return Int(
                self.offset + other.offset, other.value if self.value is None else self.value
            )
        return Int(self.offset + other.offset, arith.addi(self.value, other.value))

    def __sub__(self, other: Int | int) -> Int:
        return self + Int.of(other) * -1

    def __mul__(self, other: Int | int) -> Int:
        other = Int.of(other)
        if other.value is not None:
            return (
                other * self
                if self.value is None
                else Int.of(arith.muli(self.emit(), other.emit()))
            )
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

    def less(self, other: Int | int) -> Truth:
        other = Int.of(other)
        if self.value is None and other.value is None:
            return self.offset < other.offset
        return build.compare("slt", self.emit(), other.emit())

    def equals(self, other: Int | int) -> Truth:
        other = Int.of(other)
        if self.value is None and other.value is None:
            return self.offset == other.offset
        return build.compare("eq", self.emit(), other.emit())

    def minimum(self, other: Int | int) -> Int:
        other = Int.of(other)
        if self.value is None and other.value is None:
            return Int(min(self.offset, other.offset))
        return Int.of(arith.minsi(self.emit(), other.emit()))

    def greatest(self, other: Int | int) -> Int:
        other = Int.of(other)
        if self.value is None and other.value is None:
            return Int(max(self.offset, other.offset))
        return Int.of(arith.maxsi(self.emit(), other.emit()))


def all_of(truths: list[Truth]) -> Truth:
    open_ones = [truth for truth in truths if not isinstance(truth, bool)]
    if any(truth is False for truth in truths) or not open_ones:
        return not open_ones and all(truths)
    return reduce(arith.andi, open_ones)


def as_value(truth: Truth) -> ir.Value:
    is_known = isinstance(truth, bool)
    return build.constant(int(truth), ir.IntegerType.get_signless(1)) if is_known else truth


def product(numbers: list[Int]) -> Int:
    return reduce(Int.__mul__, numbers, Int(1))


def digits(number: Int, counts: list[Int]) -> list[Int]:
    """`number` as a position in a row-major box. The first digit is not wrapped."""
    found = []
    for count in counts[:0:-1]:
        if count.constant and number.offset % count.constant == 0:  # keeps the constant part apart
            rest = Int(0, number.value)
            found.append(rest % count)
            number = rest // count + number.offset // count.constant
        else:
            found.append(number % count)
            number = number // count
    return [number, *reversed(found)] if counts else []
