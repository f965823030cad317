"""States what is known of index values as constraints for isl, the integer-set library."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import chain, combinations

import islpy
from mlir import ir

from ..ir import affine, ops
from .bounds import counted_by, extreme_of
from .linear import Atom, Linear, linear

# Past either of these, facts are left out or the question is given up, which only costs precision.
_MAX_VARIABLES = 120
_MAX_OPERATIONS = 200_000

_DIVISIONS = {"mod": "({} mod {})", "floordivsi": "floor({} / {})", "ceildivsi": "ceil({} / {})"}
_QUOTIENTS = ("arith.divui", "arith.divsi", "arith.floordivsi")
_REMAINDERS = ("arith.remui", "arith.remsi")
_COMPARISONS = ["=", "!=", "<", "<=", ">", ">="]  # the first predicates of arith.cmpi

_Expression = int | str | None  # a constant, isl's text, or None if isl cannot say it


class System:
    """A conjunction of constraints on integers."""

    def __init__(self) -> None:
        self.count = 0
        self.tiers: list[list[str]] = [[], [], []]
        self.names: dict[tuple[Atom, Run | None], str] = {}
        self.products: list[tuple[str, str, str]] = []

    def variable(self) -> str:
        self.count += 1
        return f"v{self.count}"

    def add(self, *constraints: str, tier: int = 0) -> None:
        """Alternatives multiply isl's work, so higher tiers are tried only if the lower hold."""
        self.tiers[tier] += constraints

    def may_hold(self) -> bool:
        # Products are not linear, but those that share a factor are in the order of the other.
        for (p, x, factor), (q, y, same) in combinations(self.products[:8], 2):
            if factor == same and factor not in (x, y):
                later = f"({x} > {y} and {p} >= {q} + {factor})"
                earlier = f"({y} > {x} and {q} >= {p} + {factor})"
                equal = f"({x} = {y} and {p} = {q})"
                self.add(f"{factor} < 0 or {later} or {earlier} or {equal}", tier=1)
        used = (list(chain(*self.tiers[: n + 1])) for n, more in enumerate(self.tiers) if more)
        return all(map(self._has_solution, used))

    def _has_solution(self, constraints: list[str]) -> bool:
        variables = ", ".join(f"v{number + 1}" for number in range(self.count))
        conjunction = " and ".join(f"({constraint})" for constraint in constraints)
        context = islpy.Context()
        context.set_max_operations(_MAX_OPERATIONS)
        try:
            return not islpy.Set(f"{{ [{variables}] : {conjunction} }}", context).is_empty()
        except islpy.Error:
            return True


class Run:
    """One execution of an op. Values defined inside `varying` are its own; the rest are shared."""

    def __init__(self, system: System, varying: Sequence[ir.Operation]) -> None:
        self.system, self.varying = system, varying

    def reaches(self, op: ir.Operation) -> None:
        """Add the conditions under which `op` runs."""
        inner = op
        for around in ops.ancestors(op):
            if around.name == "scf.if" and (test := self._test(around.operands[0])):
                self.system.add(
                    test if inner.block == ops.body(around) else f"not ({test})", tier=1
                )
            inner = around

    def owns(self, value: ir.Value) -> bool:
        return any(ops.defined_inside(value, outer) for outer in self.varying)

    def __call__(self, index: int | ir.Value | Linear) -> str:
        sum_ = linear(index)
        terms = (f"{factor} * {self._name(atom)}" for atom, factor in sum_.terms.items())
        return f"({' + '.join([*terms, str(sum_.offset)])})"

    def _name(self, atom: Atom) -> str:
        system, key = self.system, (atom, self if self.owns(atom.value) else None)
        if key not in system.names:
            system.names[key] = name = system.variable()
            if atom.axis is None and system.count < _MAX_VARIABLES:
                for fact in self._facts(name, atom):
                    branches = any(word in fact for word in (" or ", "min(", "max("))
                    system.add(fact, tier=0 if not branches else 1 if key[1] else 2)
        return system.names[key]

    def _facts(self, name: str, atom: Atom) -> list[str]:
        if loop := counted_by(atom):
            lower, step = self(loop.lower), ops.constant(loop.step) or 0
            within = f"{lower} <= {name} < {self(loop.upper)}"
            return [within, f"({name} - {lower}) mod {step} = 0"] if step > 1 else [within]
        op = ops.producer(atom.value)
        if op is None or not isinstance(atom.value.type, ir.IndexType):
            return []
        if (extreme := extreme_of(op)) and None not in extreme[1]:
            choices = [self(choice) for choice in extreme[1] if choice is not None]
            bounds = [f"{name} {'<=' if extreme[0] == 'min' else '>='} {c}" for c in choices]
            return [*bounds, f"{name} = {extreme[0]}({', '.join(choices)})"]
        if op.name == "affine.apply":
            inputs: list[_Expression] = [self(operand) for operand in op.operands]
            (value,) = affine.fold(op.attributes["map"].value, inputs, int, _combine)
            return [] if value is None else [f"{name} = {value}"]
        if op.name in _QUOTIENTS + _REMAINDERS and (by := ops.constant(op.operands[1]) or 0) > 0:
            number = self(op.operands[0])
            value = f"floor({number} / {by})" if op.name in _QUOTIENTS else f"{number} mod {by}"
            return [f"{number} < 0 or {name} = {value}"]
        if op.name == "arith.select":
            test = self._test(op.operands[0])
            one, other = (f"{name} = {self(choice)}" for choice in list(op.operands)[1:])
            return [
                f"({test} and {one}) or (not ({test}) and {other})" if test else f"{one} or {other}"
            ]
        if op.name == "arith.muli" and self.owns(atom.value):
            factor, other = sorted(op.operands, key=self.owns)
            self.system.products.append((name, self(other), self(factor)))
        return []

    def _test(self, condition: ir.Value) -> str | None:
        test = ops.producer(condition, "arith.cmpi")
        if test is None or not isinstance(test.operands[0].type, ir.IndexType):
            return None
        predicate = test.attributes["predicate"].value
        if predicate >= len(_COMPARISONS):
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
