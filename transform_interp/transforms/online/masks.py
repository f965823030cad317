"""Finds the blocks that a mask on indices hides entirely, so that the loop can skip them.

The rule: suppose that one comparison of indices, such as `j > i`, is true. If every running
reduction then keeps its value, no `j` above the tile's last `i` needs to be visited. That may hold
only for finite data, as in `-inf + score` and `0 * value`. Those terms are then bounded at run
time, from the largest magnitude in each tensor, and if that fails the loop skips nothing.
"""

from __future__ import annotations

import math
import operator
from collections.abc import Callable
from dataclasses import dataclass

from mlir import ir
from mlir.dialects import arith

from ...analysis.bounds import at_most
from ...analysis.linear import Linear, linear
from . import terms
from .algebra import Plan, extremum
from .terms import Term, Variable, apply, constant

_SMALL = 2**30  # 32-bit arithmetic on positions and constants below this does not wrap
_INTEGER_CASTS = ("arith.index_cast", "arith.index_castui", "arith.extsi")
_FLOAT_TESTS = {"EQ": operator.eq, "NE": operator.ne, "GT": operator.gt, "GE": operator.ge}
_FLOAT_TESTS |= {"LT": operator.lt, "LE": operator.le}
_FOLDS: dict[str, Callable[..., float]] = {
    **{"arith.addf": operator.add, "arith.subf": operator.sub, "arith.mulf": operator.mul},
    **{"arith.andi": operator.and_, "arith.ori": operator.or_, "arith.xori": operator.xor},
    "arith.negf": operator.neg,
    "arith.extf": float,
    "arith.uitofp": float,
}
_NEUTRAL = {"arith.addf": 0, "arith.ori": 0, "arith.andi": 1}
_NO_LARGER = (*terms.CASTS, "arith.negf", "math.absf", "math.tanh")


@dataclass(frozen=True)
class Affine:
    """`offset` plus each variable times its coefficient."""

    coefficients: dict[Variable, int]
    offset: Linear

    def plus(self, other: Affine, factor: int = 1) -> Affine:
        sums = dict(self.coefficients)
        for variable, coefficient in other.coefficients.items():
            sums[variable] = sums.get(variable, 0) + coefficient * factor
        return Affine({v: c for v, c in sums.items() if c}, self.offset + other.offset * factor)


@dataclass
class Hidden:
    """Terms add nothing where one of `regions` is at least 0, as long as each of `finite` is."""

    regions: list[Affine]
    finite: list[Term]


def hidden(plan: Plan, shared: Variable) -> Hidden:
    found = Hidden([], [])
    for test in terms.walk(plan.running):
        for value in (True, False) if test.kind == "arith.cmpi" else ():
            region = _region(test, value)
            if region is None or abs(region.coefficients.get(shared, 0)) != 1:
                continue
            folder = _Folder({test: value})
            if all(map(folder.keeps_value, plan.running)) and all(map(_is_bounded, folder.finite)):
                found.regions.append(region)
                found.finite += folder.finite
    return found


def _region(test: Term, value: bool) -> Affine | None:
    """An expression that is at least 0 just where `test` has `value`."""
    predicate = arith.CmpIPredicate(test.attribute("predicate")).name
    left, right = map(_affine, test.operands)
    if left is None or right is None or predicate in ("eq", "ne"):
        return None
    if predicate[0] == "u" and not (_is_natural(left) and _is_natural(right)):
        return None
    is_greater, is_strict = (predicate[1] == "g") == value, (predicate[2] == "t") == value
    difference = left.plus(right, -1) if is_greater else right.plus(left, -1)
    return Affine(difference.coefficients, difference.offset - int(is_strict))


def _is_natural(sum_: Affine) -> bool:
    return all(c > 0 for c in sum_.coefficients.values()) and at_most(Linear(), sum_.offset)


def _affine(term: Term) -> Affine | None:
    width = getattr(term.type, "width", 64)
    sum_ = _unchecked_affine(term) if width >= 32 else None
    if sum_ is None or abs(sum_.offset.offset) >= (_SMALL if width < 64 else _SMALL**2):
        return None
    weights = [*sum_.coefficients.values(), *sum_.offset.terms.values()]
    is_small = all(abs(weight) == 1 for weight in weights) and not sum_.offset.terms
    return sum_ if width >= 64 or is_small else None


def _unchecked_affine(term: Term) -> Affine | None:
    if term.kind == terms.CONSTANT:
        return Affine({}, Linear(int(term.detail)))
    if term.kind == terms.POSITION:
        return Affine({term.detail: 1}, Linear())
    if term.kind in (terms.EXTENT, terms.VALUE):
        return Affine({}, term.detail.size if term.kind == terms.EXTENT else linear(term.detail))
    if term.kind not in (*_INTEGER_CASTS, "arith.addi", "arith.subi", "arith.muli"):
        return None
    operands = [sum_ for operand in term.operands if (sum_ := _affine(operand))]
    if len(operands) < len(term.operands):
        return None
    if term.kind in _INTEGER_CASTS:
        return operands[0] if term.kind[-2:] != "ui" or _is_natural(operands[0]) else None
    if term.kind != "arith.muli":
        return operands[0].plus(operands[1], 1 if term.kind == "arith.addi" else -1)
    for scaled, factor in (operands, operands[::-1]):
        if not factor.coefficients and factor.offset.constant is not None:
            return Affine({}, Linear()).plus(scaled, factor.offset.constant)
    return None


class _Folder:
    """Evaluates terms under an assumption. `finite` collects what else it had to assume."""

    def __init__(self, assumed: dict[Term, float]) -> None:
        self.known: dict[Term, float | None] = dict(assumed)
        self.finite: list[Term] = []

    def keeps_value(self, reduction: Term) -> bool:
        update, so_far = reduction.operands[0], terms.accumulator(reduction.type)
        if found := extremum(reduction):
            if update.kind == "arith.select":  # which may replace a NaN even by -inf
                predicate = arith.CmpFPredicate(update.operands[0].attribute("predicate"))
                if predicate.name.startswith("O") == (update.operands[1] == so_far):
                    return False
            return self.value(found[0]) == -math.inf * found[1]
        others = [operand for operand in update.operands if operand != so_far]
        is_integer = isinstance(update.type, ir.IntegerType) and update.type.width > 1
        if update.kind not in _NEUTRAL or len(others) != 1 or is_integer:
            return False
        return self.value(others[0]) == _NEUTRAL[update.kind]

    def value(self, term: Term) -> float | None:
        if term not in self.known:
            number = terms.number(term)
            self.known[term] = self._value(term) if number is None else number
        return self.known[term]

    def _value(self, term: Term) -> float | None:
        kind, operands = term.kind, term.operands
        if kind in (terms.REDUCE, terms.SHIFT):
            return None
        if kind == "arith.select":
            condition = self.value(operands[0])
            return None if condition is None else self.value(operands[1 if condition else 2])
        values = [self.value(operand) for operand in operands]
        known = [value for value in values if value is not None]
        if not known or any(map(math.isnan, known)):
            return None
        if len(known) < len(values):
            return self._absorbed(term, known[0], values.index(None))
        if kind == "arith.cmpf":
            test = _FLOAT_TESTS.get(arith.CmpFPredicate(term.attribute("predicate")).name[1:])
            is_exact = any(value == 0 or math.isinf(value) for value in known)
            return test(*known) if test and is_exact else None
        if kind == "math.exp":
            return 0.0 if known[0] == -math.inf else None
        if kind == "arith.truncf" or (kind == "arith.divf" and 0 < known[1] < math.inf):
            return known[0] if known[0] == 0 or math.isinf(known[0]) else None
        is_wide = isinstance(operands[0].type, ir.IntegerType) and operands[0].type.width > 1
        return _FOLDS[kind](*known) if kind in _FOLDS and not is_wide else None

    def _absorbed(self, term: Term, value: float, unknown: int) -> float | None:
        """The result of a binary op that one operand decides."""
        if str(term.type) == "i1":
            return value if (term.kind, value) in (("arith.andi", 0), ("arith.ori", 1)) else None
        is_sum = term.kind in ("arith.addf", "arith.subf") and math.isinf(value)
        if not is_sum and not (term.kind == "arith.mulf" and value == 0):
            return None
        other = term.operands[unknown]
        if (other.operands[0] if other.kind == "arith.extf" else other).kind != terms.SHIFT:
            self.finite.append(other)
        return -value if term.kind == "arith.subf" and unknown == 0 else value


def _is_bounded(term: Term) -> bool:
    return all_finite([term], lambda load: constant(0, ir.F64Type.get())) is not None


def all_finite(roots: list[Term], magnitude: Callable[[Term], Term]) -> Term | None:
    """A condition under which the terms are finite, or None if they have an op with no known
    bound. `magnitude` gives the largest absolute value of a load as an f64, or NaN."""
    f64, condition = ir.F64Type.get(), terms.boolean(True)
    bounds: dict[Term, Term | None] = {}
    for term in terms.walk(roots, lambda term: not terms.largest(term.type)):
        if not (limit := terms.largest(term.type)):
            continue
        bound = bounds[term] = _bound(term, [bounds.get(o) for o in term.operands], magnitude)
        if bound is not None and terms.number(term) is None and not terms.accumulates(term):
            # Half of the range leaves room for rounding.
            fits = terms.compare("OLT", bound, constant(limit / 2, f64))
            condition = apply("arith.andi", condition, fits)
    results = [bounds.get(root) for root in roots]
    is_infinite = any(not math.isfinite(terms.number(root) or 0) for root in roots)
    return None if None in results or is_infinite else condition


def _bound(
    term: Term, operands: list[Term | None], magnitude: Callable[[Term], Term]
) -> Term | None:
    f64, kind = ir.F64Type.get(), term.kind
    if (number := terms.number(term)) is not None:
        return constant(abs(number), f64)
    if kind in (terms.LOAD, terms.VALUE):
        return magnitude(term) if kind == terms.LOAD else apply("math.absf", terms.cast(term, f64))
    if kind in (terms.ACCUMULATOR, "arith.sitofp", "arith.uitofp"):
        return constant(0 if kind == terms.ACCUMULATOR else 2.0 ** _width(term.operands[0]), f64)
    known = [bound for bound in operands[kind == "arith.select" :] if bound is not None]
    if len(known) < len(operands) - (kind == "arith.select"):
        return None
    if kind in _NO_LARGER:
        return known[0]
    if kind in ("arith.addf", "arith.subf", "arith.select"):
        return apply("arith.addf", *known)
    if kind == "arith.mulf" and not terms.accumulates(term):
        return apply(kind, *known)
    if kind == "arith.divf" and terms.number(term.operands[1]) and not terms.accumulates(term):
        return apply(kind, *known)
    if kind == terms.REDUCE and sum(map(terms.accumulates, term.operands[0].operands)) == 1:
        if terms.accumulator(term.type) not in term.operands[0].operands:
            return None
        total = known[0]  # of one update, from an accumulator of 0
        for variable in term.detail:
            size = Term(terms.EXTENT, ir.IndexType.get(), detail=variable)
            count = Term("arith.index_cast", ir.IntegerType.get_signless(64), (size,))
            total = apply("arith.mulf", total, Term("arith.sitofp", f64, (count,)))
        return apply("arith.addf", total, known[1])
    return None


def _width(term: Term) -> int:
    return int(getattr(term.type, "width", 64))
