"""Proves inequalities between linear sums, by replacing atoms with their bounds.

The atom defined last is replaced first, so that its bounds can cancel against earlier atoms.
"""

import math
from collections.abc import Callable, Iterable, Iterator
from contextvars import ContextVar
from functools import cmp_to_key
from itertools import islice
from typing import TypeVar

from mlir import ir

from ..ir import ops
from ..ir.loop import Loop, parallel_bounds
from .linear import Atom, Linear, affine_results, destination, linear, size_of

_BUDGET = 300  # how many atoms one query may replace
_MAX_UPDATES_FOLLOWED = 20
_MAX_NESTED_DIVISIONS = 3  # each dividend is a query of its own, with a new budget
_nested_divisions = ContextVar("nested_divisions", default=0)
_LESS_THAN = {2, 3}  # arith.cmpi slt, sle
_GREATER_THAN = {4, 5}  # sgt, sge

# Each inner list is one bound: its maximum is an upper bound, or its minimum a lower bound.
Bounds = list[list[Linear]]
T = TypeVar("T")


def at_most(left: Linear, right: Linear | int) -> bool:
    """Whether `left <= right` is certain."""
    budget = _BUDGET

    def not_positive(sum_: Linear) -> bool:
        nonlocal budget
        if not sum_.terms:
            return sum_.offset <= 0
        atom = _latest(list(sum_.terms))
        budget -= _cost(atom)
        return budget > 0 and any(
            all(not_positive(sum_.replace(atom, bound)) for bound in group)
            for group in _bounds(atom, upper=sum_.terms[atom] > 0)
        )

    return not_positive(left - right)


def _cost(atom: Atom) -> int:
    """At a function's top level, every op of a large model may update one tensor. Following its
    size back through all of them for each query would take quadratic time, and seldom helps."""
    is_outermost = atom.axis is not None and ops.scope(atom.value).name == "func.func"
    return _BUDGET // _MAX_UPDATES_FOLLOWED if is_outermost else 1


def equal(left: Linear, right: Linear | int) -> bool:
    return at_most(left - right, 0) and at_most((left - right) * -1, 0)


def constant_bound(sum_: Linear) -> int | None:
    """The smallest constant found that `sum_` never exceeds."""
    return min((bound.offset for bound in _upper_bounds(sum_, lambda atom: False)), default=None)


def constant_range(sum_: Linear) -> tuple[int | None, int | None]:
    """The lower and the upper constant bound."""
    negated = constant_bound(sum_ * -1)
    return None if negated is None else -negated, constant_bound(sum_)


def invariant_bound(sum_: Linear, op: ir.Operation) -> Linear | None:
    """An upper bound that can be computed before `op`: a constant where there is one."""
    constant = constant_bound(sum_)
    return Linear(constant) if constant is not None else next(iter(outer_bounds(sum_, op)), None)


def outer_bounds(sum_: Linear, op: ir.Operation) -> list[Linear]:
    """Upper bounds in terms of the atoms that are defined outside `op`."""
    bounds = _upper_bounds(sum_, lambda atom: not ops.defined_inside(atom.value, op))
    return tightest(islice(bounds, 32))


def tightest(upper_bounds: Iterable[Linear]) -> list[Linear]:
    """The bounds, without each one that is provably no tighter than another."""
    best: list[Linear] = []
    for bound in upper_bounds:
        if not any(at_most(other, bound) for other in best):
            best = [*(other for other in best if not at_most(bound, other)), bound]
    return best


def _upper_bounds(sum_: Linear, keep: Callable[[Atom], bool]) -> Iterator[Linear]:
    budget = _BUDGET

    def search(current: Linear) -> Iterator[Linear]:
        nonlocal budget
        unwanted = [atom for atom in current.terms if not keep(atom)]
        if not unwanted:
            yield current
            return
        atom = _latest(unwanted)
        budget -= _cost(atom)
        for group in _bounds(atom, upper=current.terms[atom] > 0) if budget > 0 else []:
            if len(group) == 1:
                yield from search(current.replace(atom, group[0]))
                continue
            firsts = [next(search(current.replace(atom, bound)), None) for bound in group]
            known = [bound for bound in firsts if bound is not None]
            if len(known) == len(group) and all(b.terms == known[0].terms for b in known):
                yield max(known, key=lambda bound: bound.offset)

    return search(sum_)


def alignment(sum_: Linear) -> int:
    """A number that always divides `sum_`; 0 if it is always zero."""
    divisor = sum_.offset
    for atom, coefficient in sum_.terms.items():
        divisor = math.gcd(divisor, coefficient * _alignment_of(atom))
    return abs(divisor)


def _alignment_of(atom: Atom) -> int:
    if loop := loop_of_induction(atom):
        return math.gcd(alignment(linear(loop.lower)), alignment(linear(loop.step)))
    op = ops.producer(atom.value, "arith.divui", "arith.floordivsi", "arith.remui")
    if op is None or atom.axis is not None or (asked := _of_dividend(op, alignment)) is None:
        return 1
    unit, divisor = asked
    if op.name == "arith.remui":
        return math.gcd(unit, divisor)
    return unit // divisor if unit % divisor == 0 else 1


def _of_dividend(op: ir.Operation, query: Callable[[Linear], T]) -> tuple[T, int] | None:
    """The answer for the dividend, and the divisor, if `op` divides as mathematics does."""
    depth, divisor = _nested_divisions.get(), ops.constant(op.operands[1]) or 0
    if divisor <= 0 or depth >= _MAX_NESTED_DIVISIONS or op.result.type != ir.IndexType.get():
        return None
    token, dividend = _nested_divisions.set(depth + 1), linear(op.operands[0])
    try:
        is_exact = op.name == "arith.floordivsi" or at_most(Linear(), dividend)
        return (query(dividend), divisor) if is_exact else None
    finally:
        _nested_divisions.reset(token)


def minimum_operands(op: ir.Operation) -> list[Linear | None] | None:
    """The values of which `op` takes the minimum, or None if it is not a minimum."""
    extreme = as_min_or_max(op)
    return extreme[1] if extreme and extreme[0] == "min" else None


def minimum_terms(size: Linear, within: ir.Operation | None = None) -> list[Linear]:
    """Sums of which `size` is the least. With `within`, only minima in that op are taken apart."""
    for atom, coefficient in size.terms.items():
        op = ops.producer(atom.value) if atom.axis is None and coefficient > 0 else None
        if op is None or (within is not None and not ops.contains(within, op)):
            continue
        if (choices := minimum_operands(op)) and None not in choices:
            replaced = (size.replace(atom, choice) for choice in choices if choice is not None)
            return [each for sum_ in replaced for each in minimum_terms(sum_, within)]
    return [size]


def as_min_or_max(op: ir.Operation) -> tuple[str, list[Linear | None]] | None:
    """If `op` is a minimum or a maximum: "min" or "max", and the values that it compares."""
    operands = list(op.operands)
    if op.name in ("affine.min", "affine.max"):
        return op.name[-3:], affine_results(op, operands)
    if op.name in ("arith.minsi", "arith.maxsi", "arith.minui"):
        values = [linear(operand) for operand in operands]
        if op.name == "arith.minui" and not all(at_most(Linear(), value) for value in values):
            return None
        return op.name[6:9], list(values)
    test = ops.producer(operands[0], "arith.cmpi") if op.name == "arith.select" else None
    if test is not None and test.attributes["predicate"].value in _LESS_THAN | _GREATER_THAN:
        compared, chosen = list(test.operands), operands[1:]
        if chosen in (compared, compared[::-1]):
            is_min = (test.attributes["predicate"].value in _LESS_THAN) == (chosen == compared)
            return "min" if is_min else "max", [linear(operand) for operand in chosen]
    return None


def loop_of_induction(atom: Atom) -> Loop | None:
    loop = Loop.of_argument(atom.value) if atom.axis is None else None
    return loop if loop and loop.induction == atom.value and not loop.unsigned else None


def parallel_range(atom: Atom) -> list[Linear] | None:
    """The lower bound, upper bound and step, if the atom is the variable of a parallel loop."""
    if atom.axis is not None or ops.producer(atom.value) is not None:
        return None
    bounds = parallel_bounds(ops.scope(atom.value))[ops.position(atom.value) :]
    return list(map(linear, bounds[0])) if bounds else None


def _bounds(atom: Atom, upper: bool) -> Bounds:
    if atom.axis is not None:
        earlier = destination(atom.value)
        same = [] if earlier is None else [[size_of(earlier, atom.axis)]]
        limit = ops.max_sizes(atom.value).get(atom.axis) if upper else 0
        constant = [] if limit is None else [[Linear(limit)]]
        return same + constant if upper else constant + same
    if loop := loop_of_induction(atom):
        return [[_last_induction(loop) if upper else linear(loop.lower)]]
    if bounds := parallel_range(atom):
        lower, end, step = bounds
        divides = step.constant and alignment(end - lower) % step.constant == 0
        return [[end - (step if divides else 1) if upper else lower]]
    op = ops.producer(atom.value)
    if op is None:
        return []
    if extreme := as_min_or_max(op):
        known = [value for value in extreme[1] if value is not None]
        if (extreme[0] == "min") == upper:
            return [[value] for value in known]
        return [known] if len(known) == len(extreme[1]) else []
    if op.name == "arith.remui" and (divisor := ops.constant(op.operands[1]) or 0) > 0:
        return [[Linear(divisor - _alignment_of(atom) if upper else 0)]]
    if op.name in ("arith.divui", "arith.floordivsi"):
        sign = 1 if upper else -1
        bound, divisor = _of_dividend(op, lambda x: constant_bound(x * sign)) or (None, 1)
        return [] if bound is None else [[Linear(bound * sign // divisor)]]
    if op.name == "arith.minui" and upper:
        constants = [ops.constant(operand) for operand in op.operands]
        return [[Linear(c)] for c in constants if c is not None and c >= 0]
    if op.name == "arith.select":
        return [[linear(op.operands[1]), linear(op.operands[2])]]
    return []


def _last_induction(loop: Loop) -> Linear:
    if values := loop.static_bounds():
        return Linear(values[-1])
    upper, step = linear(loop.upper), ops.constant(loop.step)
    divides = step and step > 0 and alignment(upper - linear(loop.lower)) % step == 0
    return upper - (step if step and divides else 1)


def _latest(atoms: list[Atom]) -> Atom:
    def compare(first: Atom, second: Atom) -> int:
        # A block argument is defined after the op that holds the block, and before its ops.
        definers = [ops.producer(a.value) or ops.scope(a.value) for a in (first, second)]
        if definers[0] != definers[1]:
            return ops.compare_order(*definers)
        return (ops.producer(first.value) is not None) - (ops.producer(second.value) is not None)

    return atoms[0] if len(atoms) == 1 else max(atoms, key=cmp_to_key(compare))
