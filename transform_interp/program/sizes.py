"""What a kernel assumes about its sizes, as plain data that is checked before each call."""

from __future__ import annotations

import operator
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

# ("size", argument, axis), ("scalar", argument), ("constant", n), ("counter", id), or
# (operator, bits, operand, ...) where operands are positions in the table of terms.
Term = tuple[Any, ...]
# For each argument: its shape, or its value if it is an integer, or None.
Inputs = Sequence[tuple[int, ...] | int | None]


SATURATING = 65  # as a term's bit width, it means 64 bits that saturate instead of wrapping
_MAX_ITERATIONS_COUNTED = 100_000


def _divide_toward_zero(left: int, right: int) -> int:
    return abs(left) // abs(right) * (1 if (left < 0) == (right < 0) else -1)


SIGNED: dict[str, Callable[..., int]] = {
    "addi": operator.add,
    "subi": operator.sub,
    "muli": operator.mul,
    "andi": operator.and_,
    "ori": operator.or_,
    "xori": operator.xor,
    "minsi": min,
    "maxsi": max,
    "divsi": _divide_toward_zero,
    "remsi": lambda a, b: a - b * _divide_toward_zero(a, b),
    "floordivsi": operator.floordiv,
    "ceildivsi": lambda a, b: -(-a // b),
    "mod": operator.mod,
    "cast": lambda a: a,
    "select": lambda condition, a, b: a if condition else b,
    **{name: getattr(operator, name[-2:]) for name in ("eq", "ne", "slt", "sle", "sgt", "sge")},
}
UNSIGNED: dict[str, Callable[..., int]] = {
    "minui": min,
    "maxui": max,
    "divui": operator.floordiv,
    "remui": operator.mod,
    "ceildivui": SIGNED["ceildivsi"],
    **{name: getattr(operator, name[-2:]) for name in ("ult", "ule", "ugt", "uge")},
}


@dataclass(frozen=True)
class Counter:
    """A loop. Checks inside it are made for its first and last iterations."""

    term: int
    lower: int
    upper: int
    step: int


@dataclass(frozen=True)
class Check:
    """Requires `left == right` if `exact`, and otherwise `left <= right`. Both are terms.

    `context` lists the enclosing loops and conditions. The check applies only if they all run.
    """

    context: tuple[Counter | int, ...]
    exact: bool
    left: int
    right: int


@dataclass(frozen=True)
class Violation:
    check: Check
    left: int
    right: int


@dataclass(frozen=True)
class SizeRules:
    """`checks` maps each check to its failure message, with {left} and {right} to fill in."""

    terms: tuple[Term, ...]
    checks: dict[Check, str]
    result_shapes: tuple[tuple[int, ...] | None, ...]
    reduction_lengths: tuple[int, ...]
    work: tuple[tuple[tuple[Counter | int, ...], int], ...] | None  # operations, by context

    def value(self, term: int, inputs: Inputs, known: dict[int, Any] | None = None) -> int | None:
        """The term's value. None if it divides by zero, or needs a counter that is not `known`.

        `known` maps terms to values, and gains the intermediate ones.
        """
        return self._evaluate(term, inputs, {} if known is None else known)

    def operations(self, inputs: Inputs) -> int | None:
        """How much arithmetic a call does; None if that depends on data, or is slow to count."""
        budget = _MAX_ITERATIONS_COUNTED

        def count(context: Sequence[Counter | int], term: int, known: dict[int, Any]) -> int | None:
            nonlocal budget
            if not context:
                return self._evaluate(term, inputs, known)
            if not isinstance(counter := context[0], Counter):
                holds = self._evaluate(counter, inputs, known)
                return count(context[1:], term, known) if holds else holds
            if (values := self._range(counter, inputs, known)) is None:
                return None
            if (each := count(context[1:], term, dict(known))) is not None:
                return each * len(values)
            budget -= len(values)
            counts = (count(context[1:], term, {**known, counter.term: v}) for v in values)
            return _total(counts) if budget > 0 else None

        return None if self.work is None else _total(count(*item, {}) for item in self.work)

    def violation(self, inputs: Inputs) -> Violation | None:
        for check in self.checks:
            for known in self._corners(check.context, inputs, {}):
                left, right = (self._evaluate(t, inputs, known) for t in (check.left, check.right))
                if left is None or right is None:
                    continue
                if left != right if check.exact else left > right:
                    return Violation(check, left, right)
        return None

    def trips(self, context: Sequence[Counter | int], inputs: Inputs) -> set[tuple[int, bool]]:
        """Trip counts of the context's last loop, each with whether its last step is partial."""
        *outer, counter = context
        assert isinstance(counter, Counter)
        ranges = (self._range(counter, inputs, k) for k in self._corners(outer, inputs, {}))
        return {(len(r), bool(r and (r.stop - r.start) % r.step)) for r in ranges if r is not None}

    def explain(self, violation: Violation) -> str:
        def named(term: int, value: int) -> str:
            kind, *where = self.terms[term]
            if kind == "size":
                return f"{value} (axis {where[1]} of argument {where[0]})"
            return f"{value} (argument {where[0]})" if kind == "scalar" else str(value)

        check, wording = violation.check, self.checks[violation.check]
        wording = wording.replace("{left}", named(check.left, violation.left), 1)
        return wording.replace("{right}", named(check.right, violation.right), 1)

    def _corners(
        self, context: Sequence[Counter | int], inputs: Inputs, known: dict[int, int | None]
    ) -> Iterator[dict[int, int | None]]:
        """The counters' values at each combination of first and last iterations that runs."""
        if not context:
            yield known
        elif not isinstance(counter := context[0], Counter):
            if self._evaluate(counter, inputs, known):
                yield from self._corners(context[1:], inputs, known)
        elif values := self._range(counter, inputs, known):
            for value in dict.fromkeys([values[0], values[-1]]):
                yield from self._corners(context[1:], inputs, {**known, counter.term: value})

    def _range(self, counter: Counter, inputs: Inputs, known: dict[int, Any]) -> range | None:
        terms = counter.lower, counter.upper, counter.step
        bounds = [self._evaluate(term, inputs, known) for term in terms]
        return None if None in bounds or bounds[2] <= 0 else range(*bounds)

    def _evaluate(self, term: int, inputs: Inputs, known: dict[int, int | None]) -> Any:
        if term not in known:
            kind, *fields = self.terms[term]
            if kind == "counter":
                return None
            if kind == "constant":
                return fields[0]
            if kind in ("size", "scalar"):
                given: Any = inputs[fields[0]] if inputs else None
                return given[fields[1]] if given and kind == "size" else given
            operands = [self._evaluate(operand, inputs, known) for operand in fields[1:]]
            known[term] = None if None in operands else _apply(kind, fields[0], operands)
        return known[term]


NO_RULES = SizeRules((), {}, (), (), None)


def _total(counts: Iterable[int | None]) -> int | None:
    total = 0
    for count in counts:
        if count is None:
            return None
        total += count
    return total


def _apply(kind: str, bits: int, operands: list[int]) -> int | None:
    """Applies an operator as compiled code would, wrapping at `bits`."""
    try:
        if kind in UNSIGNED:
            result = UNSIGNED[kind](*(operand % (1 << bits) for operand in operands))
        else:
            result = SIGNED[kind](*operands)
    except ZeroDivisionError:
        return None
    return max(-(2**63), min(result, 2**63 - 1)) if bits == SATURATING else wrap(int(result), bits)


def wrap(number: int, bits: int) -> int:
    """`number` as a signed integer of this width. Booleans stay 0 or 1."""
    half = 1 << (bits - 1)
    return number & 1 if bits == 1 else (number + half) % (2 * half) - half
