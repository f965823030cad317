"""Polynomials over unbounded integers, and proofs that they are not negative.

A variable is a number, and one that is defined later has a larger number. A proof removes the
latest variable with one of the facts known about it, until the variables' ranges decide:

    goal    n - 32 t - 1 >= 0
    fact    n - 32 t - 32 >= 0       the goal less this fact is 31, which is not negative
"""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

Monomial = tuple[int, ...]  # its variables, latest first; the constant term has none

_BUDGET = 12  # how many variables one proof may remove


class Polynomial:
    __slots__ = ("terms",)

    def __init__(self, terms: dict[Monomial, int]) -> None:
        self.terms = {monomial: c for monomial, c in terms.items() if c}

    @staticmethod
    def of(number: int) -> Polynomial:
        return Polynomial({(): number})

    @staticmethod
    def variable(number: int) -> Polynomial:
        return Polynomial({(number,): 1})

    @property
    def offset(self) -> int:
        return self.terms.get((), 0)

    @property
    def constant(self) -> int | None:
        return None if any(self.terms) else self.offset

    @property
    def variables(self) -> set[int]:
        return {variable for monomial in self.terms for variable in monomial}

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Polynomial) and self.terms == other.terms

    def __hash__(self) -> int:
        return hash(frozenset(self.terms.items()))

    def __add__(self, other: Polynomial | int) -> Polynomial:
        return self._plus(other, 1)

    def __sub__(self, other: Polynomial | int) -> Polynomial:
        return self._plus(other, -1)

    def _plus(self, other: Polynomial | int, sign: int) -> Polynomial:
        terms = dict(self.terms)
        for monomial, c in [((), other)] if isinstance(other, int) else other.terms.items():
            terms[monomial] = terms.get(monomial, 0) + sign * c
        return Polynomial(terms)

    def __mul__(self, other: Polynomial | int) -> Polynomial:
        if isinstance(other, int):
            return Polynomial({monomial: c * other for monomial, c in self.terms.items()})
        terms: dict[Monomial, int] = defaultdict(int)
        for left, a in self.terms.items():
            for right, b in other.terms.items():
                terms[tuple(sorted(left + right, reverse=True))] += a * b
        return Polynomial(terms)

    def __divmod__(self, divisor: Polynomial) -> tuple[Polynomial, Polynomial]:
        """The terms that the divisor's latest term divides, divided by it; and what is left."""
        if not divisor.terms:
            return divisor, self
        leading = max(divisor.terms)
        terms, unit = {}, divisor.terms[leading]
        for monomial, c in self.terms.items():
            rest = list(monomial)
            for variable in leading:
                if variable in rest:
                    rest.remove(variable)
            if len(rest) + len(leading) == len(monomial) and not c % unit:
                terms[tuple(rest)] = c // unit
        quotient = Polynomial(terms)
        return quotient, self - quotient * divisor

    def factor_of(self, variable: int) -> Polynomial:
        """What `variable` is multiplied by."""
        places = ((m, m.index(variable), c) for m, c in self.terms.items() if variable in m)
        return Polynomial({m[:at] + m[at + 1 :]: c for m, at, c in places})


class Prover:
    """Knows a range for each variable, and facts: polynomials that are not negative."""

    def __init__(self) -> None:
        self.ranges: dict[int, tuple[int, int]] = {}  # both ends are included
        # By latest variable: each fact, with the factor of that variable in it.
        self._facts: dict[int, list[tuple[Polynomial, Polynomial]]] = defaultdict(list)
        self._budget = 0

    def learn(self, facts: Iterable[Polynomial]) -> list[int]:
        """Returns the variable under which each fact is filed."""
        filed = []
        for fact in (fact for fact in facts if fact.constant is None):
            filed.append(latest := max(fact.terms)[0])
            self._facts[latest].append((fact, fact.factor_of(latest)))
        return filed

    @contextmanager
    def assuming(self, facts: Iterable[Polynomial]) -> Iterator[None]:
        filed = self.learn(facts)
        yield
        for variable in filed:
            self._facts[variable].pop()

    def range_of(self, polynomial: Polynomial) -> tuple[int, int]:
        """From the variables' ranges alone."""
        total_low = total_high = 0
        for monomial, c in polynomial.terms.items():
            low = high = c
            for variable in monomial:
                first, last = self.ranges[variable]
                corners = low * first, low * last, high * first, high * last
                low, high = min(corners), max(corners)
            total_low, total_high = total_low + low, total_high + high
        return total_low, total_high

    def within(self, polynomial: Polynomial, low: int, high: int) -> bool:
        first, last = self.range_of(polynomial)
        return (first >= low or self.holds(polynomial - low)) and (
            last <= high or self.holds(polynomial * -1 + high)
        )

    def holds(self, *goals: Polynomial) -> bool:
        """Whether it is certain that no goal is negative."""
        for goal in goals:
            self._budget = _BUDGET
            if not self._prove(goal):
                return False
        return True

    def _prove(self, goal: Polynomial) -> bool:
        low, high = self.range_of(goal)
        self._budget -= 1
        if low >= 0 or high < 0 or self._budget < 0:
            return low >= 0
        if (common := math.gcd(*(c for monomial, c in goal.terms.items() if monomial))) > 1:
            goal = Polynomial({monomial: c // common for monomial, c in goal.terms.items()})
        return any(map(self._prove, self._sufficient(goal)))

    def _sufficient(self, goal: Polynomial) -> Iterator[Polynomial]:
        """Goals without the latest variable, each of which implies `goal`."""
        latest = max(goal.terms)[0]
        factor = goal.factor_of(latest)
        low, high = self.range_of(factor)
        sign = -1 if high <= 0 else 1 if low >= 0 or self._prove(factor) else 0
        for fact, its_factor in reversed(self._facts[latest]):
            if its_factor == factor:
                yield goal - fact
            elif (scale := (its_factor.constant or 0) * sign) > 0:
                # An integer is not negative if `scale` times it is more than `-scale`.
                yield goal * scale - fact * factor * sign + (scale - 1)
        if sign:
            yield goal - factor * (Polynomial.variable(latest) - self.ranges[latest][sign < 0])
