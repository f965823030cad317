"""Reads integer arithmetic as polynomials, in one pass and with wrap-around taken into account.

`linear.py` and `bounds.py` take it for granted that offsets and sizes do not wrap. A rewrite of
the kernel's own arithmetic may not. So here a value only equals its polynomial modulo 2^width,
which is enough for sums and products. A division, a comparison or a cast is looked through only if
the polynomial provably fits the type. Otherwise its result becomes a new variable.

An induction variable is `lower + step * t`, where the variable `t` counts the iterations:

    scf.for %k = %c0 to %n step %c32      32 t            with 0 <= 32 t < n
      %i = arith.divui %k, %c32           t
      %j = arith.addi %i, %c1             t + 1
      %o = arith.muli %j, %c32            32 t + 32       which is less than 2^64
      %p = arith.divui %o, %c32           t + 1

`integer_ops.py` has the rule for each op. The one assumption is that a loop, or two directly
nested ones, run fewer than 2^54 iterations.
"""

from __future__ import annotations

from collections.abc import Hashable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import permutations
from typing import Any, TypeAlias

from mlir import ir

from ..ir import ops
from .polynomials import Polynomial, Prover
from .size_terms import bits

MAX_ITERATIONS = 2**54  # half a year, at one iteration a nanosecond
Facts = Sequence[Polynomial]
Bound: TypeAlias = int | ir.Value


@dataclass(frozen=True)
class Form:
    """What is known of a value. If `is_exact`, its signed value is the polynomial itself."""

    polynomial: Polynomial
    cost: int = 0  # of the ops that compute it
    is_exact: bool = False


@dataclass(frozen=True)
class Counter:
    """A loop's induction variable, or a bound of a part of the loop: `lower + step * iteration`."""

    induction: ir.Value
    lower: Bound
    step: Bound
    iteration: int  # the variable that counts from 0
    itself: int  # a variable for `induction`, to write polynomials with


class Integers:
    """The forms of values, and what holds in the blocks that are open."""

    def __init__(self) -> None:
        self.prover = Prover()
        self.forms: dict[ir.Value, Form] = {}
        self.values: dict[int, tuple[ir.Value, int]] = {}  # each variable's value and cost
        self.counters: dict[int, Counter] = {}  # by `iteration`
        self.counter_of: dict[ir.Value, Counter] = {}  # by `induction`
        self.visible: dict[Hashable, Any] = {}  # what was recorded in the blocks that are open
        self._depths: dict[ir.Block, int] = {}
        self._depth = 0
        self._conditions: dict[ir.Value, tuple[Facts, Facts]] = {}  # if true, and if false
        self._choices: dict[Polynomial, Facts] = {}  # the two values that a result may have

    def form(self, value: Bound) -> Form:
        if isinstance(value, int):
            return exactly(value)
        if (form := self.forms.get(value)) is None:
            number = ops.constant(value)
            form = self._unknown(value) if number is None else exactly(number)
            self.forms[value] = form
        return form

    def signed(self, value: Bound) -> Polynomial:
        """The value's signed value."""
        form = self.form(value)
        if isinstance(value, int) or self._fits(form, width_of(value)):
            return form.polynomial
        if (key := ("signed", form.polynomial, value.type)) not in self.visible:
            self.visible[key] = self._unknown(value, form.cost).polynomial
        return self.visible[key]

    def _fits(self, form: Form, width: int) -> bool:
        return form.is_exact or self.prover.within(form.polynomial, *signed_limits(width))

    def _fits_unsigned(self, form: Form, width: int) -> bool:
        if form.is_exact:
            return self.prover.holds(form.polynomial)
        return self.prover.within(form.polynomial, 0, 2**width - 1)

    def _variable(self, depth: int, low: int, high: int) -> int:
        number = (depth << 32) + len(self.prover.ranges)
        self.prover.ranges[number] = low, max(low, high)
        return number

    def _unknown(self, value: ir.Value, cost: int = 0, range_: Sequence[int] = ()) -> Form:
        """A new variable for `value`. Its range is used only if it fits the type."""
        low, high = signed_limits(width_of(value))
        if range_ and low <= range_[0] and range_[1] <= high:
            low, high = range_
        block = value.owner if isinstance(value.owner, ir.Block) else value.owner.operation.block
        number = self._variable(self._depths.get(block, self._depth), low, high)
        self.values[number] = value, cost
        return Form(Polynomial.variable(number), cost, is_exact=True)

    @contextmanager
    def entering(self, op: ir.Operation, region: int, block: ir.Block) -> Iterator[None]:
        """Assumes what holds in a block of `op`."""
        bounds = _bounds(op)
        for bound in (bound for triple in bounds for bound in triple):
            self.signed(bound)  # so that their variables come before the loop's
        count, facts = len(self.visible), list[Polynomial]()
        self._depths[block] = self._depth = self._depth + 1
        if op.name == "scf.if":
            facts += self._conditions.get(op.operands[0], ((), ()))[region]
        for induction, triple in zip(block.arguments, bounds):
            facts += self._count(op, induction, *triple)
        with self.prover.assuming(facts):
            yield
        self._depth -= 1
        self._forget(count)

    def _forget(self, count: int) -> None:
        while len(self.visible) > count:
            self.visible.popitem()

    def _count(
        self, loop: ir.Operation, induction: ir.Value, lower: Bound, upper: Bound, step: Bound
    ) -> Facts:
        width, prover, start, stride = (
            width_of(induction),
            self.prover,
            *map(self.form, (lower, step)),
        )
        first, end, positive = self.signed(lower), self.signed(upper), self.signed(step) - 1
        if "unsignedCmp" in loop.attributes and not prover.holds(first, end, positive):
            first, end = Polynomial.of(0), Polynomial.of(2**width)
            if not prover.holds(positive):
                return []
            is_exact = False
        else:
            is_exact = first == start.polynomial and positive + 1 == stride.polynomial
        for empty, other in permutations(self._choices.get(end, ()), 2):
            end = other if prover.holds(first - empty) else end  # since the loop was entered
        span = end - first
        most = (prover.range_of(span)[1] - 1) // max(prover.range_of(positive)[0] + 1, 1)
        counter = self._counter(induction, lower, step, min(most, MAX_ITERATIONS))
        self.counter_of[induction], t = counter, Polynomial.variable(counter.iteration)
        self.forms[induction] = Form(start.polynomial + stride.polynomial * t, 0, is_exact)
        advance = t * (positive + 1)
        facts = [span - advance - 1, span - 1, positive]
        if (size := positive.constant) is None:
            return [*facts, advance]
        if size > 0 and not divmod(span, Polynomial.of(size + 1))[1].terms:
            facts[0] -= size  # the last step is a whole one
        parent = loop.parent
        outer = self.counter_of.get(ops.body(parent).arguments[0]) if _is_for(parent) else None
        if outer and _is_for(loop) and all(v < outer.iteration for v in span.variables):
            before = Polynomial.variable(outer.iteration) * span + advance
            facts.insert(0, before * -1 + MAX_ITERATIONS * (size + 1))
        return facts

    def _counter(self, value: ir.Value, lower: Bound, step: Bound, most: int) -> Counter:
        iteration = self._variable(self._depth, 0, most)
        (itself,) = self._unknown(value).polynomial.variables
        self.counters[iteration] = Counter(value, lower, step, iteration, itself)
        return self.counters[iteration]


def exactly(number: int) -> Form:
    return Form(Polynomial.of(number), is_exact=True)


def width_of(value: ir.Value) -> int:
    return bits(value.type) or 0


def signed_limits(width: int) -> tuple[int, int]:
    return -(1 << width - 1), (1 << width - 1) - 1


def _is_for(op: ir.Operation) -> bool:
    return op.name == "scf.for"


def _bounds(op: ir.Operation) -> list[tuple[Bound, ...]]:
    """The lower bound, upper bound and step of each induction variable of a loop."""
    if _is_for(op):
        return [tuple(op.operands[:3])] if (bits(op.operands[0].type) or 0) > 1 else []
    if op.name == "scf.parallel":
        rank = len(ops.body(op).arguments)
        return [tuple(op.operands[n + rank * part] for part in range(3)) for n in range(rank)]
    if op.name == "scf.forall":
        dynamic, parts = iter(op.operands), ("LowerBound", "UpperBound", "Step")
        return list(zip(*[ops.mixed(op.attributes[f"static{part}"], dynamic) for part in parts]))
    return []
