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

The one assumption is that a loop, or two directly nested ones, run fewer than 2^54 iterations.
"""

from __future__ import annotations

import math
from collections.abc import Collection, Hashable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from itertools import permutations
from typing import Any, TypeAlias

from mlir import ir

from ..ir import affine, ops, places
from .linear import linear
from .polynomials import Polynomial, Prover
from .size_terms import bits

MAX_ITERATIONS = 2**54  # half a year, at one iteration a nanosecond
DIVISION_COST = 4  # of other ops, each costs 1
_MAX_TERMS, _MAX_DEGREE = 8, 3  # a larger polynomial becomes a variable, so that each op is cheap

_SUMS = ("addi", "subi", "muli")
_DIVISIONS = ("divui", "divsi", "ceildivui", "ceildivsi", "floordivsi", "remui", "remsi")
_EXTREMES = ("minsi", "maxsi", "minui", "maxui")
_CASTS = ("index_cast", "index_castui", "extsi", "extui", "trunci")
_ARITH = (*_SUMS, *_DIVISIONS, *_EXTREMES, *_CASTS, "cmpi", "select", "andi")
READ = frozenset([*(f"arith.{name}" for name in _ARITH), *affine.ARITHMETIC, "memref.dim"])
_PREDICATES = ("eq", "ne", "slt", "sle", "sgt", "sge", "ult", "ule", "ugt", "uge")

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
    """Call `read` on ops in source order, inside `entering` for each block.

    The unsigned divisions and casts in `never_wrapping` are taken to have operands that fit.
    """

    def __init__(self, never_wrapping: Collection[ir.Operation] = ()) -> None:
        self.prover = Prover()
        self.forms: dict[ir.Value, Form] = {}
        self.values: dict[int, tuple[ir.Value, int]] = {}  # each variable's value and cost
        self.counters: dict[int, Counter] = {}  # by `iteration`
        self.counter_of: dict[ir.Value, Counter] = {}  # by `induction`
        self.visible: dict[Hashable, Any] = {}  # what was recorded in the blocks that are open
        self._never_wrapping = never_wrapping
        self._depths: dict[ir.Block, int] = {}
        self._depth = 0
        self._conditions: dict[ir.Value, tuple[Facts, Facts]] = {}  # if true, and if false
        self._choices: dict[Polynomial, Facts] = {}  # the two values that a result may have
        self._remainders: dict[int, tuple[Hashable, Polynomial, Polynomial]] = {}

    def form(self, value: Bound) -> Form:
        if isinstance(value, int):
            return _number(value)
        if (form := self.forms.get(value)) is None:
            number = ops.constant(value)
            form = self._unknown(value) if number is None else _number(number)
            self.forms[value] = form
        return form

    def signed(self, value: Bound) -> Polynomial:
        """The value's signed value."""
        form = self.form(value)
        if isinstance(value, int) or self._fits(form, _width(value)):
            return form.polynomial
        if (key := ("signed", form.polynomial, value.type)) not in self.visible:
            self.visible[key] = self._unknown(value, form.cost).polynomial
        return self.visible[key]

    def _fits(self, form: Form, width: int) -> bool:
        return form.is_exact or self.prover.within(form.polynomial, *_limits(width))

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
        low, high = _limits(_width(value))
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
        while len(self.visible) > count:
            self.visible.popitem()

    def _count(
        self, loop: ir.Operation, induction: ir.Value, lower: Bound, upper: Bound, step: Bound
    ) -> Facts:
        width, prover, start, stride = (
            _width(induction),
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

    def read(self, op: ir.Operation) -> Form | None:
        """The form of the result of an op in `READ`, or None if that is not a scalar integer."""
        result, name = op.result, op.name.partition(".")[2]
        operands = list(op.operands)
        if bits(result.type) is None or (operands and name != "dim" and not bits(operands[0].type)):
            return None
        form: Form | None
        if name == "dim":
            form = self._size(op)
        elif name == "cmpi":
            form = self._comparison(op, *operands)
        elif _width(result) == 1 or (name != "select" and operands and _width(operands[0]) == 1):
            if name == "andi":
                both = [self._conditions.get(value, ((), ()))[0] for value in operands]
                self._conditions[result] = [*both[0], *both[1]][:_MAX_TERMS], ()
            return None
        elif name in _SUMS:
            form = self._sum(op, name, *map(self.form, operands))
        else:
            forms = [self.form(value) for value in operands]
            map_ = op.attributes["map"].value if op.name in affine.ARITHMETIC else None
            # A cast depends on its operand's type, and on whether it is known not to wrap.
            detail = (operands[0].type, op in self._never_wrapping) if name in _CASTS else map_
            key = name, result.type, detail, *(form.polynomial for form in forms)
            form = self._whole_steps(op, forms) or self.visible.get(key)
            if form is None:
                form = self.visible[key] = self._other(op, name, operands, forms)
        if (number := form.polynomial.constant) is not None and name != "cmpi":
            low, _ = _limits(_width(result))
            form = Form(Polynomial.of((number - low) % (-2 * low) + low), form.cost, is_exact=True)
        elif _is_large(form.polynomial):
            form = self._unknown(result, form.cost)
        self.forms[result] = form
        return form

    def _whole_steps(self, op: ir.Operation, forms: list[Form]) -> Form | None:
        """The quotient of a division that leaves nothing over, and is known not to wrap."""
        if op.name != "arith.divui" or op not in self._never_wrapping:
            return None
        quotient, rest = divmod(forms[0].polynomial, forms[1].polynomial)
        return None if rest.terms else Form(quotient, forms[0].cost + forms[1].cost + DIVISION_COST)

    def _size(self, op: ir.Operation) -> Form:
        size = linear(op.result)
        total, cost = Polynomial.of(size.offset), 0
        for atom, c in size.terms.items():
            if atom.axis is None and atom.value != op.result:
                is_index = isinstance(atom.value.type, ir.IndexType)
                part = self.form(atom.value).polynomial if is_index else self.signed(atom.value)
                total, cost = total + part * c, cost + self.form(atom.value).cost
                continue
            if len(size.terms) > 1 or size.offset or c != 1:
                return self._unknown(op.result)
            if atom not in self.visible:
                most = ops.max_sizes(atom.value).get(atom.axis or 0, _limits(64)[1])
                self.visible[atom] = self._unknown(op.result, 0, (0, most))
            return self.visible[atom]
        return Form(total, cost)

    def _sum(self, op: ir.Operation, name: str, left: Form, right: Form) -> Form:
        a, b, cost = left.polynomial, right.polynomial, left.cost + right.cost + 1
        total = a * b if name == "muli" else a + b if name == "addi" else a - b
        for remainder in total.variables & self._remainders.keys():  # x / n * n + x % n is x
            key, dividend, divisor = self._remainders[remainder]
            if (quotient := self.visible.get(key)) and self._type_of(remainder) == op.result.type:
                zero = dividend - quotient.polynomial * divisor - Polynomial.variable(remainder)
                joined = total + zero * total.factor_of(remainder)
                if not joined.variables & (quotient.polynomial.variables - dividend.variables):
                    return Form(joined, cost)
        is_exact = "nsw" in str(op.attributes["overflowFlags"]) and all(
            self._fits(form, _width(op.result)) for form in (left, right)
        )
        return Form(total, cost, is_exact)

    def _type_of(self, variable: int) -> ir.Type:
        return self.values[variable][0].type

    def _other(
        self, op: ir.Operation, name: str, operands: list[ir.Value], forms: list[Form]
    ) -> Form:
        cost = sum(form.cost for form in forms) + 1
        if name in _DIVISIONS:
            return self._division(op, name, forms[0], forms[1])
        if name in _CASTS:
            return self._cast(op, name, operands[0], cost)
        if name == "select":
            return self._select(op, operands, cost)
        if name in _EXTREMES:
            values = [self.signed(value) for value in operands]
            if name.endswith("si") or self.prover.holds(*values):
                return self._extreme(op, name[:3], values, cost)
        elif op.name in affine.ARITHMETIC:
            inputs: list[Form | None] = [*forms]
            results = affine.fold(op.attributes["map"].value, inputs, _number, self._affine_step)
            if name != "apply":
                exact = [r.polynomial if r and self._fits(r, 64) else None for r in results]
                return self._extreme(op, name, exact, cost + sum(r.cost for r in results if r))
            if results[0] is not None:
                return replace(results[0], cost=max(results[0].cost, 1))
        return self._unknown(op.result, cost)

    def _affine_step(self, name: str, left: Form | None, right: Form | None) -> Form | None:
        if left is None or right is None:
            return None
        a, b, cost = left.polynomial, right.polynomial, left.cost + right.cost
        if name in _SUMS:
            total = a * b if name == "muli" else a + b
            is_free = name == "muli" and b.constant == -1  # that is how a map subtracts
            return None if _is_large(total) else Form(total, cost + (not is_free))
        divided = (
            self._divide(name, a, b) if self._fits(left, 64) and self._fits(right, 64) else None
        )
        return None if divided is None else Form(divided, cost + DIVISION_COST, is_exact=True)

    def _divide(self, name: str, x: Polynomial, n: Polynomial) -> Polynomial | None:
        """The result of a division that rounds as `name` says, if `n` is provably positive."""
        prover = self.prover
        if name.startswith("ceil"):
            x = x + n - 1
        quotient, remainder = divmod(x, n)
        if name in ("divsi", "remsi") and remainder.terms and not prover.holds(x):
            return None  # these round toward zero
        if (size := n.constant or 0) > 0:
            carry = prover.range_of(remainder)[0] // size
            quotient, remainder = quotient + carry, remainder - carry * size
        for q, r in dict.fromkeys([(quotient, remainder), (Polynomial.of(0), x)]):
            if prover.holds(n - r - 1, r):
                return r if name in ("remui", "remsi", "mod") else q
        return None

    def _division(self, op: ir.Operation, name: str, dividend: Form, divisor: Form) -> Form:
        result, prover, width = op.result, self.prover, _width(op.result)
        x, n, cost = dividend.polynomial, divisor.polynomial, dividend.cost + divisor.cost
        cost += DIVISION_COST
        is_unsigned = name.endswith("ui")
        fits = (self._fits_unsigned if is_unsigned else self._fits)(dividend, width)
        is_divisor_exact = self._fits(divisor, width)
        if fits and is_divisor_exact and (known := self._divide(name, x, n)) is not None:
            return Form(known, cost)
        is_positive = is_divisor_exact and prover.holds(n - 1)
        # Nothing is learned from a division by zero, since it must stay to raise its fault.
        if not is_positive and not places.is_built_by_statement(op):
            return self._unknown(result, cost)
        if name.startswith("rem"):
            is_bounded = is_positive or (is_divisor_exact and prover.holds(n))
            most = prover.range_of(n)[1] - 1
            least = 0 if is_unsigned or (fits and prover.holds(x)) else -most
            form = self._unknown(result, cost, (least, most) if is_bounded else ())
            (variable,) = form.polynomial.variables
            self._remainders[variable] = (f"div{name[3:]}", result.type, None, x, n), x, n
            prover.learn([n - form.polynomial - 1] if is_bounded else [])
            return form
        low, high = prover.range_of(x) if fits else (0, 2**width - 1)
        if not is_unsigned and not (is_positive and fits and prover.holds(x)):
            return self._unknown(result, cost)
        size = n.constant if is_positive else None
        up = size - 1 if size and name.startswith("ceil") else 0
        least = (max(low, 0) + up) // size if size else 0
        form = self._unknown(result, cost, (least, (min(high, 2**width - 1) + up) // (size or 1)))
        if fits and size and size > 1:
            rest = x + up - form.polynomial * size
            prover.learn([rest, n - rest - 1])
        return form

    def _cast(self, op: ir.Operation, name: str, source: ir.Value, cost: int) -> Form:
        form, width = self.form(source), _width(source)
        if _width(op.result) <= width:
            return Form(form.polynomial, cost, form.is_exact and _width(op.result) == width)
        if not name.endswith("ui"):
            return Form(self.signed(source), cost, is_exact=True)
        if (number := form.polynomial.constant) is not None:
            return Form(Polynomial.of(number % 2**width), cost)
        if self._fits_unsigned(form, width) or (width >= 32 and op in self._never_wrapping):
            return Form(form.polynomial, cost)
        return self._unknown(op.result, cost, (0, 2**width - 1))

    def _extreme(
        self, op: ir.Operation, kind: str, values: Sequence[Polynomial | None], cost: int
    ) -> Form:
        """A minimum or a maximum. A value that is None may be anything."""
        prover, sign = self.prover, 1 if kind == "min" else -1
        known = [value for value in values if value is not None][:_MAX_TERMS]
        ranges = [prover.range_of(value) for value in known]
        if len(known) < len(values):
            ranges.append(_limits(64))
        else:
            for best in known:
                if prover.holds(*((other - best) * sign for other in known if other is not best)):
                    return Form(best, cost, is_exact=True)
        low, high = (min(ends) if kind == "min" else max(ends) for ends in zip(*ranges))
        if kind == "min" and low < 1 and len(known) == len(values):  # a tile is never empty
            low = next(
                (n for n in (1, 0) if n > low and prover.holds(*(v - n for v in known))), low
            )
        least, most = _limits(_width(op.result))
        form = self._unknown(op.result, cost, (max(low, least), min(high, most)))
        prover.learn((value - form.polynomial) * sign for value in known)
        if len(known) == len(values) == 2:
            self._choices[form.polynomial] = known
        return form

    def _select(self, op: ir.Operation, operands: list[ir.Value], cost: int) -> Form:
        if (decided := self.form(operands[0]).polynomial.constant) is not None:
            chosen = self.form(operands[1 if decided else 2])
            return replace(chosen, cost=chosen.cost + 1)
        prover, (a, b) = self.prover, map(self.signed, operands[1:])
        order = []  # for each side: whether a >= b, and whether b >= a
        for facts in self._conditions.get(operands[0], ((), ())):
            with prover.assuming(facts):
                order.append((prover.holds(a - b), prover.holds(b - a)))
        if all(order[0]) or all(order[1]):  # on one side it makes no difference
            other = self.form(operands[2 if all(order[0]) else 1])
            return Form(other.polynomial, other.cost + 1)
        step = math.gcd(*(a - b).terms.values())
        is_on_grid = step > 1 and b == self.form(operands[2]).polynomial
        if order[0][0] and is_on_grid and isinstance(op.result.type, ir.IndexType):
            most = prover.range_of(a - b)[1] // step  # whole steps after `b`, or none
            steps = Polynomial.variable(self._counter(op.result, operands[2], step, most).iteration)
            form = Form(b + steps * step, 0, is_exact=True)
            prover.learn([form.polynomial - a] if order[1][1] else [])
        elif (order[0][0] and order[1][1]) or (order[0][1] and order[1][0]):
            return self._extreme(op, "max" if order[0][0] else "min", [a, b], cost)
        else:
            lows, highs = zip(prover.range_of(a), prover.range_of(b))
            form = self._unknown(op.result, cost, (min(lows), max(highs)))
        self._choices[form.polynomial] = a, b
        return form

    def _comparison(self, op: ir.Operation, left: ir.Value, right: ir.Value) -> Form:
        """A form that is the constant 0 or 1 if the comparison is decided."""
        prover, predicate = self.prover, _PREDICATES[op.attributes["predicate"].value]
        if _width(left) == 1:
            return self._unknown(op.result)
        if predicate[1] == "g":
            left, right = right, left
        a, b = self.signed(left), self.signed(right)
        true: Facts
        false: Facts
        if predicate in ("eq", "ne"):
            is_true, is_false = a == b, prover.holds(a - b - 1) or prover.holds(b - a - 1)
            true, false = [a - b, b - a], []
            if predicate == "ne":
                is_true, is_false, true, false = is_false, is_true, false, true
        else:
            gap = b - a - predicate.endswith("t")
            true, false = [gap], [gap * -1 - 1]
            if predicate[0] == "u" and not prover.holds(a, b):  # a negative number is a large one
                is_bounded = prover.holds(b)
                is_true, is_false = False, is_bounded and prover.holds(a * -1 - 1)
                true, false = [gap, a] if is_bounded else [], []
            else:
                is_true, is_false = prover.holds(*true), prover.holds(*false)
        if is_true or is_false:
            return Form(Polynomial.of(int(is_true)), 1)
        self._conditions[op.result] = true, false
        if (key := (predicate, left.type, a, b)) not in self.visible:
            self.visible[key] = self._unknown(op.result)
        return self.visible[key]


def _number(number: int) -> Form:
    return Form(Polynomial.of(number), is_exact=True)


def _width(value: ir.Value) -> int:
    return bits(value.type) or 0


def _limits(width: int) -> tuple[int, int]:
    return -(1 << width - 1), (1 << width - 1) - 1


def _is_large(polynomial: Polynomial) -> bool:
    terms = polynomial.terms
    return len(terms) > _MAX_TERMS or any(
        len(monomial) > _MAX_DEGREE or abs(c) > 2**64 for monomial, c in terms.items()
    )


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
