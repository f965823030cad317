"""Intervals that hold the values of 64-bit indices, to tell where 32 bits are enough."""

from __future__ import annotations

import operator
from collections.abc import Callable
from dataclasses import dataclass

from ...program.device_plan import MAX_ELEMENTS


@dataclass(frozen=True)
class Range:
    """Both ends are included."""

    low: int
    high: int

    @staticmethod
    def around(*numbers: int) -> Range:
        """The smallest range that holds the numbers, or `ANY` if one overflows 64 bits."""
        range_ = Range(min(numbers), max(numbers))
        return range_ if range_.within(ANY) else ANY

    @staticmethod
    def below(count: int | None) -> Range:
        """The range of indices along an axis of at most `count` elements (None if unknown)."""
        return Range(0, max(MAX_ELEMENTS if count is None else min(count, MAX_ELEMENTS), 1) - 1)

    def __contains__(self, number: int) -> bool:
        return self.low <= number <= self.high

    def within(self, other: Range) -> bool:
        return other.low <= self.low and self.high <= other.high

    def clamped(self, other: Range) -> Range:
        return Range(*(min(max(end, other.low), other.high) for end in (self.low, self.high)))

    @property
    def is_narrow(self) -> bool:
        return self.within(NARROW)


ANY = Range(-(2**63), 2**63 - 1)
NARROW = Range(-(2**31), 2**31 - 1)
HOST_CHECKED = Range(-MAX_ELEMENTS, MAX_ELEMENTS)  # what the launcher lets pass as an int32
SHIFTS = Range(0, 31)
UNSIGNED = ("divui", "ceildivui", "remui", "shrui", "minui", "maxui")


def result_range(name: str, a: Range, b: Range) -> Range:
    """The range of the result of the `arith` op `name`. Division by 0 counts as division by 1."""
    corners = [(x, y) for x in (a.low, a.high) for y in (b.low, b.high)]
    highs = [operand.high for operand in (a, b) if operand.low >= 0]  # of non-negative operands
    if name in _MONOTONE:
        return Range.around(*(_MONOTONE[name](x, y) for x, y in corners))
    if name == "shli" and b.within(Range(0, 63)):
        return Range.around(*(x << y for x, y in corners))
    if name == "shrsi" or (name == "shrui" and a.low >= 0):
        return Range.around(*(x >> min(max(y, 0), 63) for x, y in corners))
    if name in ("andi", "minui", "remui") and highs:
        return Range(0, min(highs))
    if name in ("andi", "ori", "xori", "minui", "maxui"):
        bits = max(max(end, ~end).bit_length() for end in (a.low, a.high, b.low, b.high))
        return Range(0 if len(highs) == 2 else -(1 << bits), (1 << bits) - 1)
    if name == "remsi":
        limit = max(-b.low, b.high, 1) - 1
        return Range(max(min(a.low, 0), -limit), min(max(a.high, 0), limit))
    if name.endswith("divsi") or (name.endswith("divui") and len(highs) == 2):
        if b.low < 0:
            return Range.around(a.low, a.high, -a.low, -a.high)
        pairs = [(x, max(y, 1)) for x, y in corners]
        return Range.around(*(x // y for x, y in pairs), *(-(-x // y) for x, y in pairs))
    return ANY


_MONOTONE: dict[str, Callable[[int, int], int]] = {
    "addi": operator.add,
    "subi": operator.sub,
    "muli": operator.mul,
    "minsi": min,
    "maxsi": max,
}
