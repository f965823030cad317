"""Permutes an array in shared memory, so that lanes a fixed stride apart use different banks.

The banks repeat every 128 bytes. Take lanes that each move a *unit* of 16 bytes, 96 bytes apart.
They use units 0, 6, 4, 2, 0, 6, 4, 2 of the 8 that span the banks, so each of those twice. The
sequence repeats after 4 lanes, which is a *line* of 384 bytes. In every second line the swizzle
swaps neighbouring units, which gives 0, 6, 4, 2, 1, 7, 5, 3. It takes no extra memory.
"""

from __future__ import annotations

import math
from dataclasses import dataclass
from typing import Any

from .integers import Int

BANK_BYTES = 128  # all the banks together
_MAX_SHARED = 1 << 20  # more than any position in shared memory


@dataclass(frozen=True)
class Swizzle:
    """Flips a unit's number by its line's, modulo `patterns`. Lengths are all in one measure.

    With a `twist`, they are in bytes, and each `BANK_BYTES` of a line flip it by that much more.
    That serves lanes that go along a line, each with several units.
    """

    unit: int
    line: int
    patterns: int
    twist: int = 0

    @staticmethod
    def for_stride(stride: int, unit: int, banks: int = BANK_BYTES) -> Swizzle | None:
        """None if the lanes meet no conflict anyway, or do not move whole units."""
        common = math.gcd(stride, banks)
        if not stride or common <= unit:
            return None
        return Swizzle(unit, stride * banks // common, common // unit)

    @property
    def span(self) -> int:
        """Nothing leaves its aligned group of this length."""
        return self.unit * self.patterns

    def flip(self, index: Any) -> Any:
        """The bits in which an index and its position differ, for an `Int` or for numbers."""
        pattern = index // self.line
        if self.twist:
            pattern = pattern ^ (index % self.line // BANK_BYTES * self.twist)
        return pattern % self.patterns * self.unit

    def position(self, index: Int) -> Int:
        period = self.line * self.patterns
        periods = index.offset - index.offset % period  # becomes an immediate offset
        within = index - periods
        # That may be negative, and only a power of two divides such a number as it should.
        bias = period * -(-_MAX_SHARED // period) if period & (period - 1) else 0
        return (within ^ self.flip(within + bias)) + periods
