"""Integers that stand for many iterations at once.

A loop is run once with a `Symbol` for "how many repeats from now". A value is then its present
value plus a multiple of each symbol. Every decision is taken on the present value, and lowers the
symbol's `count` to the number of repeats for which it stays the same:

    k = 64 + 32 s, for s < 30        min(32, 1000 - k) is 32, and now s < 29

So after one run, it is proven that the next `count` repeats all do the same.
"""

from __future__ import annotations

from dataclasses import dataclass


@dataclass(eq=False)
class Symbol:
    """Ranges from 0 to below `count`. `level` is the depth of its loop."""

    level: int
    count: int


class Affine:
    __slots__ = ("now", "terms")

    def __init__(self, now: int, terms: dict[Symbol, int]) -> None:
        self.now, self.terms = now, terms

    def __add__(self, other: Number) -> Number:
        if isinstance(other, int):
            return Affine(self.now + other, self.terms)
        terms = dict(self.terms)
        for symbol, factor in other.terms.items():
            terms[symbol] = terms.get(symbol, 0) + factor
        return _number(self.now + other.now, terms)

    def __mul__(self, other: Number) -> Number:
        factor = fixed(other)
        return _number(self.now * factor, {s: n * factor for s, n in self.terms.items()})

    def __neg__(self) -> Number:
        return self * -1

    def __sub__(self, other: Number) -> Number:
        return self + -other

    def __rsub__(self, other: int) -> Number:
        return -self + other

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Affine) and (self.now, self.terms) == (other.now, other.terms)

    __radd__, __rmul__ = __add__, __mul__


@dataclass(frozen=True)
class Unknown:
    """A value that depends on data. `origin` says where that data comes in."""

    origin: str


class Undetermined(Exception):
    """A decision needs the `Unknown` that this holds."""


Number = int | Affine
Value = Number | Unknown


def _number(now: int, terms: dict[Symbol, int]) -> Number:
    terms = {symbol: factor for symbol, factor in terms.items() if factor and symbol.count > 1}
    return Affine(now, terms) if terms else now


def known(value: Value) -> Number:
    if isinstance(value, Unknown):
        raise Undetermined(value)
    return value


def fixed(value: Value) -> int:
    """The present value. A loop in which it varies can then skip no repeat."""
    if isinstance(value := known(value), int):
        return value
    for symbol in value.terms:
        symbol.count = 1
    return value.now


def present(value: Number) -> int:
    return value if isinstance(value, int) else value.now


def at(value: Value, symbol: Symbol, repeat: int) -> Value:
    if not isinstance(value, Affine) or symbol not in value.terms:
        return value
    return _number(value.now + value.terms[symbol] * repeat, {**value.terms, symbol: 0})


def at_most(left: Number, right: Number) -> bool:
    if isinstance(gap := right - left, int):
        return gap >= 0
    _keep_nonnegative(gap if gap.now >= 0 else -1 - gap)
    return gap.now >= 0


def equal(left: Number, right: Number) -> bool:
    return at_most(left, right) and at_most(right, left)


def _keep_nonnegative(value: Number) -> None:
    """Inner loops take the room first, since their repeats are skipped most often."""
    if isinstance(value, int):
        return
    room = value.now
    for symbol in sorted(value.terms, key=lambda symbol: -symbol.level):
        if (decrease := -value.terms[symbol]) > 0:
            symbol.count = min(symbol.count, room // decrease + 1)
            room -= decrease * (symbol.count - 1)


def divided(dividend: Number, divisor: int) -> tuple[Number, Number]:
    """Like `divmod`, for a positive divisor."""
    if isinstance(dividend, int):
        return divmod(dividend, divisor)
    whole = {s: n // divisor for s, n in dividend.terms.items() if not n % divisor}
    rest = {s: n for s, n in dividend.terms.items() if n % divisor}
    remainder = _number(dividend.now % divisor, rest)
    _keep_nonnegative(remainder)
    _keep_nonnegative(divisor - 1 - remainder)
    return _number(dividend.now // divisor, whole), remainder
