"""Rewrites sums that depend on earlier reductions, so that all can run in one loop.

The rule: a factor that is the same for every `j` moves out of a sum over `j`. An exponential of
`c * x[j] + r`, where `r` is such a value and needs `m = max x`, is first split into two factors
around a shift `s`, the maximum so far:

    sum exp(x[j] - m) / total * v[j]  =  (sum exp(x[j] - s) * v[j]) * exp(s - m) / total

When `s` grows, the sum so far is multiplied by `exp(old s - new s)`. The shift is clamped to finite
values, so blocks of -inf add nothing. In the end `exp(s - m)` is 1 if `m` is finite. Otherwise it
brings in the NaN, the zero or the infinity that the kernel's own `x[j] - m` gives.
"""

from __future__ import annotations

import math
from dataclasses import dataclass, field, replace

from mlir import ir
from mlir.dialects import arith

from . import scales, terms
from .terms import Term, Variable, apply, cast, constant

_EXTREMA = {"arith.maximumf": 1, "arith.maxnumf": 1, "arith.minimumf": -1, "arith.minnumf": -1}
_ORDERS = {"GT": 1, "GE": 1, "LT": -1, "LE": -1}
_BASES = {"math.exp": 1.0, "math.exp2": math.log(2)}


class Obstacle(Exception):
    def __init__(self, term: Term, cause: str, fix: str = "") -> None:
        self.term, self.cause, self.fix = term, cause, fix


@dataclass(frozen=True)
class Exponential:
    """`exp(rate * (x - shift))`, where `shift` follows the extremum of `x`."""

    shift: Term
    rate: float

    def at(self, x: Term, shift: Term, origin: Term | None = None) -> Term:
        type_ = terms.widest(x.type, *([origin.type] if origin else []))
        inner = origin.operands[0].origin if origin else None
        exponent = apply("arith.subf", cast(x, type_), cast(shift, type_), origin=inner)
        if self.rate != 1:
            exponent = apply("arith.mulf", exponent, constant(self.rate, type_))
        return apply("math.exp", exponent, origin=origin.origin if origin else None)


@dataclass
class Plan:
    """`running` has the reductions of the loop, none of which needs the result of another, each
    with the exponentials that rescale it. `results` gives each of the kernel's reductions in terms
    of those, and `stand_ins` the one that does its work. `narrow` has the factors that are
    rounded to a narrow type, and are to be stored in it."""

    running: dict[Term, list[Exponential]] = field(default_factory=dict)
    results: dict[Term, Term] = field(default_factory=dict)
    stand_ins: dict[Term, Term] = field(default_factory=dict)
    narrow: set[Term] = field(default_factory=set)


@dataclass(frozen=True)
class _Step:
    """What is done to the sum afterwards: a product, a quotient, or zeroing if `operand` holds.

    It applies only if some term passes all of `guards`. `weight` is what is zeroed, if other
    factors then multiply the zero."""

    kind: str
    operand: Term
    guards: tuple[tuple[Term, bool], ...]
    origin: ir.Operation | None = None
    weight: Term | None = None


@dataclass(frozen=True)
class _Factored:
    inner: Term | None  # None stands for 1
    steps: tuple[_Step, ...] = ()
    exponentials: tuple[Exponential, ...] = ()


def plan(reductions: list[Term], shared: Variable, keep_narrow: bool) -> Plan:
    planner = _Planner(shared, keep_narrow)
    for term in terms.walk(sorted(reductions, key=lambda term: extremum(term) is None)):
        if term.kind == terms.REDUCE and term.detail == (shared,):
            planner.add(term)
    return planner.plan


def extremum(reduction: Term) -> tuple[Term, int] | None:
    """The term whose maximum (1) or minimum (-1) the reduction takes."""
    update, so_far = reduction.operands[0], terms.accumulator(reduction.type)
    choices, sign = update.operands[-2:], _EXTREMA.get(update.kind, 0)
    if update.kind == "arith.select" and (test := update.operands[0]).kind == "arith.cmpf":
        order = _ORDERS.get(arith.CmpFPredicate(test.attribute("predicate")).name[1:], 0)
        sign = order * ((test.operands == choices) - (test.operands == choices[::-1]))
    others = [choice for choice in choices if choice != so_far]
    is_plain = sign and len(others) == 1 and not terms.accumulates(others[0])
    return (others[0], sign) if is_plain and terms.largest(reduction.type) else None


def _summand(reduction: Term) -> Term | None:
    update, so_far = reduction.operands[0], terms.accumulator(reduction.type)
    others = [operand for operand in update.operands if operand != so_far]
    if len(others) != len(update.operands) - 1 or any(map(terms.accumulates, others)):
        return None
    if update.kind == "arith.addf":
        return others[0]
    if update.kind == "arith.subf" and update.operands[0] == so_far:
        return apply("arith.negf", others[0])
    if update.kind == "math.fma" and update.operands[2] == so_far:
        return apply("arith.mulf", *others, origin=update.origin)
    return None


class _Planner:
    def __init__(self, shared: Variable, keep_narrow: bool) -> None:
        self.shared, self.keep_narrow, self.plan = shared, keep_narrow, Plan()
        self.type = ir.F32Type.get()  # in which the current sum is taken

    def add(self, reduction: Term) -> None:
        update, initial = reduction.operands
        if not update.reduces(self.shared) and not initial.reduces(self.shared):
            self.plan.stand_ins[reduction] = reduction
            self.plan.results[reduction] = self._from_extremum(reduction) or self._run(reduction)
            return
        summand = _summand(reduction)
        if summand is None or not terms.largest(reduction.type):
            cause = "needs an earlier reduction's result, and is not a sum of floats"
            raise Obstacle(reduction, cause)
        # A narrow sum could overflow before it is scaled.
        self.type = terms.widest(reduction.type)
        factored = self._factor(summand, ())
        total = result = self._sum(factored.inner, factored.exponentials)
        for step in factored.steps:
            result = self._after(step, result, total, factored.exponentials)
        if terms.number(initial) != 0:
            result = apply("arith.addf", cast(self._final(initial), self.type), result)
        self.plan.stand_ins[reduction] = total
        self.plan.results[reduction] = cast(result, reduction.type)

    def _run(self, reduction: Term, exponentials: tuple[Exponential, ...] = ()) -> Term:
        self.plan.running.setdefault(reduction, list(exponentials))
        return reduction

    def _sum(self, inner: Term | None, exponentials: tuple[Exponential, ...]) -> Term:
        one, zero = constant(1, self.type), constant(0, self.type)
        return self._run(
            terms.reduction("arith.addf", inner or one, zero, self.shared), exponentials
        )

    def _from_extremum(self, reduction: Term) -> Term | None:
        """Every `x` is -inf just if their maximum is, which saves a pass over each block."""
        update, initial = reduction.operands
        tests = [operand for operand in update.operands if operand.kind == "arith.cmpf"]
        if update.kind != "arith.andi" or terms.number(initial) != 1 or len(tests) != 1:
            return None
        x, bound = tests[0].operands
        is_equality = tests[0].attribute("predicate") == int(arith.CmpFPredicate.OEQ)
        if not is_equality or terms.accumulator(reduction.type) not in update.operands:
            return None
        for other in self.plan.running if terms.number(bound) == -math.inf else ():
            found, start = extremum(other), terms.number(other.operands[1])
            keeps_nan = other.operands[0].kind == "arith.maximumf"
            if found and keeps_nan and start == -math.inf and _narrow(found[0]) == _narrow(x):
                return terms.compare("OEQ", other, constant(-math.inf, other.type))
        return None

    def _final(self, term: Term) -> Term:
        """`term`, which is the same for every `j`, as it is computed after the loop."""
        return terms.substitute(term, self.plan.results)

    def _factor(self, term: Term, guards: tuple[tuple[Term, bool], ...]) -> _Factored:
        if not term.reduces(self.shared):
            return _Factored(cast(term, self.type))
        if self.shared not in term.variables:
            return _Factored(None, (_Step("arith.mulf", self._final(term), guards),))
        kind, operands = term.kind, term.operands
        if kind in terms.CASTS and terms.largest(term.type) and terms.largest(operands[0].type):
            return self._factor(operands[0], guards)
        if kind in _BASES:
            return self._exponential(term, guards)
        if kind == "arith.select":
            return self._selection(term, guards)
        if kind == "arith.mulf":
            return _product(term, *(self._multiplicand(operand, guards) for operand in operands))
        if kind == "arith.negf":
            minus = _Factored(constant(-1, self.type))
            return _product(term, self._factor(operands[0], guards), minus)
        if kind == "arith.divf" and not operands[1].reduces(self.shared):
            factored = self._factor(operands[0], guards)
            dividend, divisor = (
                factored.inner or constant(1, self.type),
                cast(operands[1], self.type),
            )
            inner = apply(kind, dividend, divisor, origin=term.origin)
            return replace(factored, inner=inner, steps=_multiplied(factored))
        if kind == "arith.divf" and self.shared not in operands[1].variables:
            factored = self._factor(operands[0], guards)
            step = _Step(kind, self._final(operands[1]), guards, term.origin)
            return replace(factored, steps=(*factored.steps, step))
        cause = "needs an earlier reduction's result in a way that cannot move out of the sum"
        fix = "that result may scale the terms, zero them, or be the maximum in exp(x - max)"
        raise Obstacle(term, cause, fix)

    def _multiplicand(self, term: Term, guards: tuple[tuple[Term, bool], ...]) -> _Factored:
        """With `keep_narrow`, what stays of a narrow factor in the sum is rounded to its type."""
        factored, type_ = self._factor(term, guards), _narrow(term).type
        is_narrow = type_.width < min(term.type.width, 32) and term.reduces(self.shared)
        if not self.keep_narrow or not is_narrow or factored.inner is None:
            return factored
        if _narrow(factored.inner).type == type_:
            return factored
        if scales.largest(factored.inner) > (terms.largest(type_) or 0):
            cause = f"has a factor that might overflow {type_} before it is scaled"
            raise Obstacle(term, cause, "leave out keep_narrow")
        rounded = Term("arith.truncf", type_, (factored.inner,), origin=_narrow(term).origin)
        self.plan.narrow.add(rounded)
        return replace(factored, inner=cast(rounded, self.type))

    def _selection(self, term: Term, guards: tuple[tuple[Term, bool], ...]) -> _Factored:
        condition, first, second = term.operands
        keeps = terms.number(second) == 0  # the value of the condition for which a term counts
        if not keeps and terms.number(first) != 0:
            cause = "needs an earlier reduction's result, and neither of its choices is 0"
            raise Obstacle(term, cause)
        kept = first if keeps else second
        if not condition.reduces(self.shared):
            factored = self._factor(kept, (*guards, (condition, keeps)))
            choices = [factored.inner or constant(1, self.type), constant(0, self.type)]
            inner = apply(term.kind, condition, *choices[:: 1 if keeps else -1], origin=term.origin)
            return replace(factored, inner=inner)
        if self.shared in condition.variables:
            cause = "tests each term against an earlier reduction's result, which is not yet known"
            raise Obstacle(term, cause)
        factored = self._factor(kept, guards)
        step = _Step(term.kind, _holds(self._final(condition), not keeps), guards, term.origin)
        return replace(factored, steps=(*factored.steps, step))

    def _exponential(self, term: Term, guards: tuple[tuple[Term, bool], ...]) -> _Factored:
        assumed = {condition: terms.boolean(value) for condition, value in guards}
        exponent = terms.substitute(term.operands[0], assumed)
        for reduction in terms.walk([exponent]):
            is_plain = self.plan.results.get(reduction) == reduction
            if not is_plain or (found := extremum(reduction)) is None:
                continue
            x, sign = found
            wide = terms.substitute(x, assumed)
            visible = _narrow(wide)
            slope = self._slope(exponent, visible)
            if slope is not None and 0 < slope * sign < math.inf:
                shift = Term(terms.SHIFT, reduction.type, (reduction,))
                exponential = Exponential(shift, slope * _BASES[term.kind])
                known = {**self.plan.results, visible: cast(shift, visible.type), wide: shift}
                rest = apply(term.kind, terms.substitute(exponent, known))
                inner = cast(exponential.at(x, shift, term), self.type)
                return _Factored(inner, (_Step("arith.mulf", rest, guards),), (exponential,))
        cause = "is not exp(c * (x - m)) for a constant c > 0 and a maximum m of that same x"
        raise Obstacle(term, cause, "apply masks, biases and other scales before the maximum")

    def _slope(self, term: Term, x: Term) -> float | None:
        """`c`, if the term is `c * x` plus a value that is the same for every `j`."""
        if term == x or self.shared not in term.variables:
            return float(term == x)
        weights: list[float] = []
        if term.kind in (*terms.CASTS, "arith.addf"):
            weights = [1.0] * len(term.operands)
        elif term.kind in ("arith.subf", "arith.negf"):
            weights = [1.0, -1.0][-len(term.operands) :]
        elif term.kind in ("arith.mulf", "arith.divf") and (c := terms.number(term.operands[1])):
            weights = [c if term.kind == "arith.mulf" else 1 / c]
        slopes = [self._slope(operand, x) for operand in term.operands[: len(weights)]]
        parts = [weight * slope for weight, slope in zip(weights, slopes) if slope is not None]
        return sum(parts) if weights and len(parts) == len(weights) else None

    def _after(
        self, step: _Step, value: Term, total: Term, exponentials: tuple[Exponential, ...]
    ) -> Term:
        if step.kind == "arith.select":
            zero = constant(0, self.type)
            if step.weight is not None:
                # Zero times an infinite factor is NaN. With finite weights, `total` shows that.
                shifts = set(terms.walk([step.weight]))
                weights = self._sum(
                    step.weight, tuple(e for e in exponentials if e.shift in shifts)
                )
                is_finite = terms.compare("OEQ", apply("arith.mulf", weights, zero), zero)
                zero = apply("arith.select", is_finite, apply("arith.mulf", total, zero), zero)
            new = apply(step.kind, step.operand, zero, value, origin=step.origin)
        else:
            new = apply(step.kind, value, cast(step.operand, self.type), origin=step.origin)
        counts = self._some_term_passes(step.guards)
        return new if counts is None else apply("arith.select", counts, new, value)

    def _some_term_passes(self, guards: tuple[tuple[Term, bool], ...]) -> Term | None:
        """A sum of no terms is 0, even if its scale is not finite. None means that there is one."""
        if guards:
            passes = _holds(*guards[0])
            for guard in guards[1:]:
                passes = apply("arith.andi", passes, _holds(*guard))
            return self._run(
                terms.reduction("arith.ori", passes, terms.boolean(False), self.shared)
            )
        if self.shared.size.constant:
            return None
        length = Term(terms.EXTENT, ir.IndexType.get(), detail=self.shared)
        return terms.compare("sgt", length, constant(0, length.type))


def _product(term: Term, left: _Factored, right: _Factored) -> _Factored:
    inner = left.inner or right.inner
    if left.inner and right.inner:
        inner = apply("arith.mulf", left.inner, right.inner, origin=term.origin)
    groups = [_multiplied(a) if b.inner else a.steps for a, b in [(left, right), (right, left)]]
    # A zero must come before the other side's scales, which may make it NaN.
    groups.sort(key=lambda steps: all(step.kind != "arith.select" for step in steps))
    return _Factored(inner, groups[0] + groups[1], left.exponentials + right.exponentials)


def _multiplied(factored: _Factored) -> tuple[_Step, ...]:
    """The steps of a term that another factor, which differs for each `j`, multiplies."""
    return tuple(
        replace(step, weight=step.weight or factored.inner) if step.kind == "arith.select" else step
        for step in factored.steps
    )


def _holds(condition: Term, value: bool) -> Term:
    return condition if value else apply("arith.xori", condition, terms.boolean(True))


def _narrow(term: Term) -> Term:
    return _narrow(term.operands[0]) if term.kind == "arith.extf" else term
