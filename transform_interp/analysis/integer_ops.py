"""The polynomial of the result of each integer op, and the facts about one that has none.

%q = arith.divui %x, %c8      a, if x is 8 a + b with 0 <= b < 8, and x provably fits its type;
                              otherwise a new variable q, with 0 <= x - 8 q < 8 if x fits
"""

from __future__ import annotations

import math
from collections.abc import Collection, Hashable, Sequence
from dataclasses import replace

from mlir import ir

from ..ir import affine, ops, places
from .integers import Facts, Form, Integers, exactly, signed_limits, width_of
from .linear import linear
from .polynomials import Polynomial
from .size_terms import bits

DIVISION_COST = 4  # of other ops, each costs 1
_MAX_TERMS, _MAX_DEGREE = 8, 3  # a larger polynomial becomes a variable, so that each op is cheap

_SUMS = ("addi", "subi", "muli")
_DIVISIONS = ("divui", "divsi", "ceildivui", "ceildivsi", "floordivsi", "remui", "remsi")
_EXTREMES = ("minsi", "maxsi", "minui", "maxui")
_CASTS = ("index_cast", "index_castui", "extsi", "extui", "trunci")
_ARITH = (*_SUMS, *_DIVISIONS, *_EXTREMES, *_CASTS, "cmpi", "select", "andi")
READ = frozenset([*(f"arith.{name}" for name in _ARITH), *affine.ARITHMETIC, "memref.dim"])
_PREDICATES = ("eq", "ne", "slt", "sle", "sgt", "sge", "ult", "ule", "ugt", "uge")


class IntegerReader(Integers):
    """Call `read` on ops in source order, inside `entering` for each block.

    The unsigned divisions and casts in `never_wrapping` are taken to have operands that fit.
    """

    def __init__(self, never_wrapping: Collection[ir.Operation] = ()) -> None:
        super().__init__()
        self.poisonous: set[ir.Value] = set()  # may be poison, so must not stand in for others
        self._never_wrapping = never_wrapping
        # For each remainder's variable: the key of its quotient, its dividend and its divisor.
        self._remainders: dict[int, tuple[Hashable, Polynomial, Polynomial]] = {}

    def read(self, op: ir.Operation) -> Form | None:
        """The form of the result of an op in `READ`, or None if that is not a scalar integer."""
        count, form = len(self.visible), self._read(op)
        if _has_flags(op) or (self.poisonous and not self.poisonous.isdisjoint(op.operands)):
            self.poisonous.add(op.result)
            self._forget(count)
        return form

    def _read(self, op: ir.Operation) -> Form | None:
        result, name = op.result, op.name.partition(".")[2]
        operands = list(op.operands)
        if bits(result.type) is None or (operands and name != "dim" and not bits(operands[0].type)):
            return None
        form: Form | None
        if name == "dim":
            form = self._size(op)
        elif name == "cmpi":
            form = self._comparison(op, *operands)
        elif width_of(result) == 1 or (
            name != "select" and operands and width_of(operands[0]) == 1
        ):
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
            low, _ = signed_limits(width_of(result))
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
                most = ops.max_sizes(atom.value).get(atom.axis or 0, signed_limits(64)[1])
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
            self._fits(form, width_of(op.result)) for form in (left, right)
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
            results = affine.fold(op.attributes["map"].value, inputs, exactly, self._affine_step)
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
        result, prover, width = op.result, self.prover, width_of(op.result)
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
        form, width = self.form(source), width_of(source)
        if width_of(op.result) <= width:
            return Form(form.polynomial, cost, form.is_exact and width_of(op.result) == width)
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
            ranges.append(signed_limits(64))
        else:
            for best in known:
                if prover.holds(*((other - best) * sign for other in known if other is not best)):
                    return Form(best, cost, is_exact=True)
        low, high = (min(ends) if kind == "min" else max(ends) for ends in zip(*ranges))
        if kind == "min" and low < 1 and len(known) == len(values):  # a tile is never empty
            low = next(
                (n for n in (1, 0) if n > low and prover.holds(*(v - n for v in known))), low
            )
        least, most = signed_limits(width_of(op.result))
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
        if width_of(left) == 1:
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


def _is_large(polynomial: Polynomial) -> bool:
    terms = polynomial.terms
    return len(terms) > _MAX_TERMS or any(
        len(monomial) > _MAX_DEGREE or abs(c) > 2**64 for monomial, c in terms.items()
    )


def _has_flags(op: ir.Operation) -> bool:
    """Whether the op promises not to wrap or round, and gives poison if it does."""
    flags = op.attributes.get("overflowFlags")
    return "isExact" in op.attributes or (flags is not None and "none" not in str(flags))
