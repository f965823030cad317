"""The part of an axis that a subscript reaches in one tile, and the subscript within that part.

In a tile, dimension `k` becomes `start + k`. The terms that are the same throughout the tile move
into the slice's offset, and what is left is the tile's subscript. With `start` from a loop:

    subscript        tile    slice                       subscript in the tile
    k floordiv 32    16      [start / 32] [1]            0
    k floordiv 32    64      [start / 32] [2]            k floordiv 32
    k mod 32         8       [start % 32] [8]            k
    11 - k           4       [8 - start] [4]             3 - k
    k floordiv 2     3       [start / 2] [2]             (k + start % 2) floordiv 2

The last is not static, so no indexing map can hold it. See `gathers.py`.
"""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass

from mlir import ir
from mlir.dialects import arith

from ...analysis.bounds import alignment, at_most, constant_bound, constant_range
from ...analysis.linear import Atom, Linear, linear
from ...support.errors import Refusal
from . import build


@dataclass(frozen=True)
class Division:
    dividend: Expression
    divisor: int
    is_remainder: bool


@dataclass(frozen=True)
class Expression:
    """`fixed`, which is the same throughout a tile, plus multiples of dimensions and divisions."""

    fixed: Linear
    terms: tuple[tuple[int | Division, int], ...] = ()

    def __add__(self, other: Expression | Linear | int) -> Expression:
        if isinstance(other, Expression):
            return Expression(self.fixed + other.fixed, self.terms + other.terms)
        return Expression(self.fixed + other, self.terms)

    def __mul__(self, factor: int) -> Expression:
        return Expression(self.fixed * factor, tuple((t, c * factor) for t, c in self.terms))

    @property
    def divisions(self) -> list[Division]:
        direct = [term for term, _ in self.terms if isinstance(term, Division)]
        return [each for term in direct for each in (term, *term.dividend.divisions)]

    @property
    def parts(self) -> list[Expression]:
        return [self, *(division.dividend for division in self.divisions)]

    @property
    def dimensions(self) -> list[int]:
        """Each mention of a dimension."""
        return [term for part in self.parts for term, _ in part.terms if isinstance(term, int)]

    @property
    def dimension(self) -> int | None:
        """`d`, if this is just the dimension `d`."""
        is_plain = len(self.dimensions) == 1 and self == dimension(self.dimensions[0])
        return self.dimensions[0] if is_plain else None

    @property
    def atoms(self) -> list[Atom]:
        """The values from outside the op that this depends on."""
        return list(dict.fromkeys(atom for part in self.parts for atom in part.fixed.terms))

    def affine(self, symbols: Sequence[Atom] = ()) -> ir.AffineExpr:
        total = ir.AffineExpr.get_constant(0)
        for term, coefficient in self.terms:
            if isinstance(term, int):
                total = total + ir.AffineExpr.get_dim(term) * coefficient
                continue
            divide = ir.AffineExpr.get_mod if term.is_remainder else ir.AffineExpr.get_floor_div
            total = total + divide(term.dividend.affine(symbols), term.divisor) * coefficient
        for atom, coefficient in self.fixed.terms.items():
            total = total + ir.AffineExpr.get_symbol(symbols.index(atom)) * coefficient
        return total + self.fixed.offset


def dimension(number: int) -> Expression:
    return Expression(Linear(), ((number, 1),))


def constant(number: int) -> Expression:
    return Expression(Linear(number))


def quotient(number: Linear, divisor: int) -> Linear:
    """`number / divisor`, rounded down, for a `number` of any sign."""
    if all(coefficient % divisor == 0 for coefficient in number.terms.values()):
        return number.divided(divisor)
    low, high = constant_range(number)
    if low is not None and high is not None and low // divisor == high // divisor:
        return Linear(low // divisor)
    divide = arith.divui if at_most(Linear(), number) else arith.floordivsi
    return linear(divide(build.index(number), build.constant(divisor)))


def remainder(number: Linear, divisor: int) -> Linear:
    """`number mod divisor`, which is never negative."""
    if alignment(number - number.offset) % divisor == 0:
        return Linear(number.offset % divisor)
    if not at_most(Linear(), number):
        number -= quotient(number, divisor) * divisor
    elif at_most(number, divisor - 1):
        return number
    return linear(arith.remui(build.index(number), build.constant(divisor)))


@dataclass(frozen=True)
class Domain:
    """A tile's iterations: dimension `d` runs from 0 to `sizes[d]`. Methods may build index ops."""

    sizes: Sequence[Linear]

    def combine(self, operator: str, left: Expression, right: Expression) -> Expression:
        """For `affine.fold`."""
        if operator == "addi":
            return left + right
        number = right.fixed.offset
        if right != constant(number) or (number <= 0 and operator != "muli"):
            raise Refusal("a subscript divides by something other than a positive constant")
        if operator == "muli":
            return left * number
        rounded = left + (number - 1) if operator == "ceildivsi" else left
        return self.divide(rounded, number, is_remainder=operator == "mod")

    def divide(self, number: Expression, divisor: int, is_remainder: bool) -> Expression:
        moving = number.fixed - number.fixed.offset
        within = number + moving * -1
        block = math.gcd(alignment(moving), divisor)
        low, high = self._limits(within)
        if low is not None and high is not None and low // block == high // block:
            skipped = low - low % block  # the tile lies between two multiples of the divisor
            if is_remainder:
                return within + remainder(moving + skipped, divisor) + -skipped
            return Expression(quotient(moving + skipped, divisor))
        phased = Expression(remainder(number.fixed, divisor), number.terms)
        divided = Expression(Linear(), ((Division(phased, divisor, is_remainder), 1),))
        if is_remainder:
            return divided
        if block == divisor:
            return divided + quotient(moving, divisor) + number.fixed.offset // divisor
        return divided + quotient(number.fixed, divisor)

    def span(self, subscript: Expression, extent: Linear) -> tuple[Linear, Linear]:
        """The offset and the size of a part of an axis that holds each value of `subscript`."""
        first, last = self._ends(subscript)
        mentions = subscript.dimensions
        # The ends of a sum are those of its terms only if the terms are independent.
        if len(set(mentions)) < len(mentions) or any(d.is_remainder for d in subscript.divisions):
            first = first if at_most(Linear(), first) else linear(build.maximum(first, 0))
            if not at_most(last, extent - 1):
                rest = extent - first
                is_cut = at_most(rest, last - first)
                return first, rest if is_cut else linear(build.minimum(last - first + 1, rest))
        return first, last - first + 1

    def _ends(self, subscript: Expression) -> tuple[Linear, Linear]:
        first = last = subscript.fixed
        for term, coefficient in subscript.terms:
            if isinstance(term, int):
                ends = [Linear(), self.sizes[term] - 1]
            elif term.is_remainder:
                ends = [Linear(), Linear(term.divisor - 1)]
            else:
                ends = [quotient(end, term.divisor) for end in self._ends(term.dividend)]
            first += ends[coefficient < 0] * coefficient
            last += ends[coefficient >= 0] * coefficient
        return first, last

    def _limits(self, subscript: Expression) -> tuple[int | None, int | None]:
        """Constant bounds of `subscript`, or None for both."""
        low, high = constant_range(subscript.fixed)
        for term, coefficient in subscript.terms:
            if isinstance(term, int):
                least, most = (0, constant_bound(self.sizes[term] - 1))
            elif term.is_remainder:
                least, most = 0, term.divisor - 1
            else:
                inner = self._limits(term.dividend)
                if inner[0] is None or inner[1] is None:
                    return None, None
                least, most = inner[0] // term.divisor, inner[1] // term.divisor
            if low is None or high is None or most is None:
                return None, None
            ends = least * coefficient, max(most, least) * coefficient
            low, high = low + min(ends), high + max(ends)
        return low, high
