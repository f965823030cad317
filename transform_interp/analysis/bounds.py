"""Proves inequalities between linear sums, by replacing atoms with their bounds.

The atom defined last goes first, so that its bounds can cancel against the atoms it came from.
"""

import math
from collections.abc import Callable, Iterable, Iterator
from functools import cmp_to_key
from itertools import islice

from mlir import ir

from ..ir import ops
from ..ir.loop import Loop
from .linear import Atom, Linear, affine_results, destination, linear, size_of

_MAX_STEPS = 300
_MAX_UPDATES_FOLLOWED = 20
_LESS_THAN = {2, 3}  # arith.cmpi slt, sle
_GREATER_THAN = {4, 5}  # sgt, sge

# Each inner list bounds the atom: from above by its largest item, from below by its least.
Bounds = list[list[Linear]]


def at_most(left: Linear, right: Linear | int) -> bool:
    """Whether `left <= right` is certain."""
    steps = _MAX_STEPS

    def not_positive(sum_: Linear) -> bool:
        nonlocal steps
        if not sum_.terms:
            return sum_.offset <= 0
        atom = _latest(list(sum_.terms))
        steps -= _cost(atom)
        return steps > 0 and any(
            all(not_positive(sum_.replace(atom, bound)) for bound in group)
            for group in _bounds(atom, upper=sum_.terms[atom] > 0)
        )

    return not_positive(left - right)


def _cost(atom: Atom) -> int:
    """In a function's own block, a tensor may have been updated by every op of a model. Following
    its size all the way back for each of those would take quadratic time, and seldom tells more."""
    is_outermost = atom.axis is not None and ops.scope(atom.value).name == "func.func"
    return _MAX_STEPS // _MAX_UPDATES_FOLLOWED if is_outermost else 1


def equal(left: Linear, right: Linear | int) -> bool:
    return at_most(left - right, 0) and at_most((left - right) * -1, 0)


def constant_bound(sum_: Linear) -> int | None:
    """The least constant found that `sum_` never exceeds."""
    return min((bound.offset for bound in _upper_bounds(sum_, lambda atom: False)), default=None)


def invariant_bound(sum_: Linear, op: ir.Operation) -> Linear | None:
    """An upper bound that can be computed before `op`: a constant where there is one."""
    constant = constant_bound(sum_)
    return Linear(constant) if constant is not None else next(iter(outer_bounds(sum_, op)), None)


def outer_bounds(sum_: Linear, op: ir.Operation) -> list[Linear]:
    """Upper bounds that keep every atom defined outside `op`."""
    found = _upper_bounds(sum_, lambda atom: not ops.defined_inside(atom.value, op))
    return tightest(islice(found, 32))


def tightest(upper_bounds: Iterable[Linear]) -> list[Linear]:
    """The bounds that no other is sure to beat."""
    best: list[Linear] = []
    for bound in upper_bounds:
        if not any(at_most(other, bound) for other in best):
            best = [*(other for other in best if not at_most(bound, other)), bound]
    return best


def _upper_bounds(sum_: Linear, keep: Callable[[Atom], bool]) -> Iterator[Linear]:
    steps = _MAX_STEPS

    def search(current: Linear) -> Iterator[Linear]:
        nonlocal steps
        unwanted = [atom for atom in current.terms if not keep(atom)]
        if not unwanted:
            yield current
            return
        atom = _latest(unwanted)
        steps -= _cost(atom)
        for group in _bounds(atom, upper=current.terms[atom] > 0) if steps > 0 else []:
            if len(group) == 1:
                yield from search(current.replace(atom, group[0]))
                continue
            each = [next(search(current.replace(atom, bound)), None) for bound in group]
            found = [bound for bound in each if bound is not None]
            if len(found) == len(each) and all(b.terms == found[0].terms for b in found):
                yield max(found, key=lambda bound: bound.offset)

    return search(sum_)


def alignment(sum_: Linear) -> int:
    """A number that always divides `sum_`; 0 if it is always zero."""
    divisor = sum_.offset
    for atom, coefficient in sum_.terms.items():
        loop = counted_by(atom)
        own = math.gcd(alignment(linear(loop.lower)), alignment(linear(loop.step))) if loop else 1
        divisor = math.gcd(divisor, coefficient * own)
    return abs(divisor)


def minimum_operands(op: ir.Operation) -> list[Linear | None] | None:
    """The values of which `op` takes the least, if that is what it does."""
    extreme = extreme_of(op)
    return extreme[1] if extreme and extreme[0] == "min" else None


def extreme_of(op: ir.Operation) -> tuple[str, list[Linear | None]] | None:
    """Either "min" or "max", and the values among which `op` chooses."""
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
            least = (test.attributes["predicate"].value in _LESS_THAN) == (chosen == compared)
            return "min" if least else "max", [linear(operand) for operand in chosen]
    return None


def counted_by(atom: Atom) -> Loop | None:
    loop = Loop.of_argument(atom.value) if atom.axis is None else None
    return loop if loop and loop.induction == atom.value and not loop.unsigned else None


def _bounds(atom: Atom, upper: bool) -> Bounds:
    if atom.axis is not None:
        earlier = destination(atom.value)
        same = [] if earlier is None else [[size_of(earlier, atom.axis)]]
        most = ops.largest_sizes(atom.value)[atom.axis : atom.axis + 1] if upper else []
        same += [[Linear(size)] for size in most if size >= 0]
        return same if upper else [[Linear()], *same]
    if loop := counted_by(atom):
        return [[_last_induction(loop) if upper else linear(loop.lower)]]
    op = ops.producer(atom.value)
    if op is None:
        return []
    if extreme := extreme_of(op):
        known = [value for value in extreme[1] if value is not None]
        if (extreme[0] == "min") == upper:
            return [[value] for value in known]
        return [known] if len(known) == len(extreme[1]) else []
    if op.name == "arith.remui" and (divisor := ops.constant(op.operands[1]) or 0) > 0:
        return [[Linear(divisor - 1 if upper else 0)]]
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
