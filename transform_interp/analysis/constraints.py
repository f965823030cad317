"""States what is known of index values as constraints for isl, the integer-set library."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import accumulate, combinations, pairwise

import islpy
from mlir import ir

from ..ir import affine, ops
from .bounds import as_min_or_max, loop_of_induction, parallel_range
from .linear import Atom, Linear, linear

# Past these limits, facts are left out or the answer is "may hold", which only costs precision.
_MAX_VARIABLES = 120
_MAX_OPERATIONS = 200_000

_DIVISIONS = {"mod": "({} mod {})", "floordivsi": "floor({} / {})", "ceildivsi": "ceil({} / {})"}
_QUOTIENTS = ("arith.divui", "arith.divsi", "arith.floordivsi", "arith.shrui", "arith.shrsi")
_CEILINGS = ("arith.ceildivui", "arith.ceildivsi")
_REMAINDERS = ("arith.remui", "arith.remsi", "arith.andi")
_COMPARISONS = ["=", "!=", "<", "<=", ">", ">="]  # the first predicates of arith.cmpi

_Expression = int | str | None  # a constant, isl's text, or None if isl cannot express it


class System:
    """A conjunction of constraints on integers."""

    def __init__(self) -> None:
        self.count = 0
        self.tiers: list[list[str]] = [[], [], []]
        self.names: dict[tuple[Atom, Execution | None], str] = {}
        self.products: list[tuple[str, str, str]] = []

    def variable(self) -> str:
        self.count += 1
        return f"v{self.count}"

    def add(self, *constraints: str, tier: int = 0) -> None:
        """Disjunctions multiply isl's work, so a tier is added only if those below can hold."""
        self.tiers[tier] += constraints

    def may_hold(self) -> bool:
        # Products are not linear, but p = x * factor and q = y * factor are ordered like x and y.
        for (p, x, factor), (q, y, q_factor) in combinations(self.products[:8], 2):
            if factor == q_factor and factor not in (x, y):
                later = f"({x} > {y} and {p} >= {q} + {factor})"
                earlier = f"({y} > {x} and {q} >= {p} + {factor})"
                equal = f"({x} = {y} and {p} = {q})"
                self.add(f"{factor} < 0 or {later} or {earlier} or {equal}", tier=1)
        return all(map(self._has_solution, accumulate(filter(None, self.tiers))))

    def _has_solution(self, constraints: list[str]) -> bool:
        variables = ", ".join(f"v{number + 1}" for number in range(self.count))
        conjunction = " and ".join(f"({constraint})" for constraint in constraints)
        context = islpy.Context()
        context.set_max_operations(_MAX_OPERATIONS)
        try:
            return not islpy.Set(f"{{ [{variables}] : {conjunction} }}", context).is_empty()
        except islpy.Error:
            return True


class Execution:
    """One execution of an op. It owns the values defined inside `varying`, and shares others."""

    def __init__(self, system: System, varying: Sequence[ir.Operation]) -> None:
        self.system, self.varying = system, varying

    def reaches(self, op: ir.Operation) -> None:
        """Add the conditions under which `op` runs."""
        for inner, outer in pairwise([op, *ops.ancestors(op)]):
            if outer.name == "scf.if" and (test := self._test(outer.operands[0])):
                self.system.add(test if inner.block == ops.body(outer) else f"not ({test})", tier=1)

    def owns(self, value: ir.Value) -> bool:
        return any(ops.defined_inside(value, outer) for outer in self.varying)

    def __call__(self, index: int | ir.Value | Linear) -> str:
        """The value of `index` in this execution, in isl's syntax."""
        sum_ = linear(index)
        terms = (f"{factor} * {self._name(atom)}" for atom, factor in sum_.terms.items())
        return f"({' + '.join([*terms, str(sum_.offset)])})"

    def _name(self, atom: Atom) -> str:
        system, owner = self.system, self if self.owns(atom.value) else None
        if (atom, owner) not in system.names:
            system.names[atom, owner] = name = system.variable()
            if atom.axis is None and system.count < _MAX_VARIABLES:
                for fact in self._facts(name, atom):
                    branches = any(word in fact for word in (" or ", "min(", "max("))
                    system.add(fact, tier=0 if not branches else 1 if owner else 2)
        return system.names[atom, owner]

    def _facts(self, name: str, atom: Atom) -> list[str]:
        loop = loop_of_induction(atom)
        sequential = loop and [linear(value) for value in (loop.lower, loop.upper, loop.step)]
        if range_ := sequential or parallel_range(atom):
            lower, step = self(range_[0]), range_[2].constant or 0
            within = f"{lower} <= {name} < {self(range_[1])}"
            return [within, f"({name} - {lower}) mod {step} = 0"] if step > 1 else [within]
        op = ops.producer(atom.value)
        if op is not None and (division := self._division(name, op)):
            return [division]
        if op is None or not isinstance(atom.value.type, ir.IndexType):
            return []
        if (extreme := as_min_or_max(op)) and None not in extreme[1]:
            choices = [self(choice) for choice in extreme[1] if choice is not None]
            bounds = [f"{name} {'<=' if extreme[0] == 'min' else '>='} {c}" for c in choices]
            return [*bounds, f"{name} = {extreme[0]}({', '.join(choices)})"]
        if op.name == "affine.apply":
            inputs: list[_Expression] = [self(operand) for operand in op.operands]
            (value,) = affine.fold(op.attributes["map"].value, inputs, int, _combine)
            return [] if value is None else [f"{name} = {value}"]
        if op.name == "arith.select":
            test = self._test(op.operands[0])
            one, other = (f"{name} = {self(choice)}" for choice in list(op.operands)[1:])
            either = f"{one} or {other}"
            return [f"({test} and {one}) or (not ({test}) and {other})" if test else either]
        if op.name == "arith.muli" and self.owns(atom.value):
            factor, other = sorted(op.operands, key=self.owns)
            self.system.products.append((name, self(other), self(factor)))
        return []

    def _division(self, name: str, op: ir.Operation) -> str | None:
        """The fact for a quotient or a remainder by a constant, which wraps in no integer type."""
        is_division = op.name in _QUOTIENTS + _CEILINGS + _REMAINDERS
        if not is_division or (by := ops.constant(op.operands[1])) is None:
            return None
        if op.name in ("arith.shrui", "arith.shrsi"):
            by = 2**by if 0 <= by < getattr(op.result.type, "width", 64) else 0
        elif op.name == "arith.andi":
            by = by + 1 if (by + 1).bit_count() == 1 else 0
        if by <= 0:
            return None
        number = self(op.operands[0])
        rounding = "floor" if op.name in _QUOTIENTS else "ceil"
        value = f"{number} mod {by}" if op.name in _REMAINDERS else f"{rounding}({number} / {by})"
        return f"{number} < 0 or {name} = {value}"

    def _test(self, condition: ir.Value) -> str | None:
        test = ops.producer(condition, "arith.cmpi")
        if test is None or not isinstance(test.operands[0].type, ir.IndexType):
            return None
        if (predicate := test.attributes["predicate"].value) >= len(_COMPARISONS):
            return None
        return f"({self(test.operands[0])} {_COMPARISONS[predicate]} {self(test.operands[1])})"


def _combine(operator: str, left: _Expression, right: _Expression) -> _Expression:
    """isl multiplies only by a constant, and divides only by a positive one."""
    if left is None or right is None:
        return None
    if operator == "addi":
        return f"({left} + {right})"
    if not isinstance(right, int):
        return None
    if operator == "muli":
        return f"({right} * {left})"
    return _DIVISIONS[operator].format(left, right) if right > 0 else None
