"""Scalar expressions for the elements of tensors, over index variables that all ops share.

Terms compare by what they compute, so two ops that read the same score get the same term.
"""

from __future__ import annotations

import math
import operator
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from mlir import ir
from mlir.dialects import arith

from ...analysis.linear import Linear

# A term's kind is the name of a scalar op, whose attributes are its detail, or one of these.
CONSTANT = "constant"  # the detail is the number's text, which tells NaN and -0.0 apart
VALUE = "value"  # an `ir.Value` from outside the ops
POSITION = "position"  # the value of a variable
EXTENT = "extent"  # the size of a variable
LOAD = "load"  # a tensor and an `Index`
ACCUMULATOR = "accumulator"  # the value so far of the nearest reduction around it
REDUCE = "reduce"  # the operands are the update and the initial value; the detail is the variables
SHIFT = "shift"  # the value so far of its operand, a maximum or a minimum, but never infinite
CASTS = ("arith.extf", "arith.truncf")
_DIVISIONS = ("divsi", "divui", "remsi", "remui", "ceildivsi", "ceildivui", "floordivsi")
MAY_FAULT = ("tensor.extract", *(f"arith.{name}" for name in _DIVISIONS))

_LARGEST = {"f16": 65504.0, "bf16": 3.3895313892515355e38, "f32": 3.4028234663852886e38}
_LARGEST["f64"] = 1.7976931348623157e308
_FOLDS: dict[str, Callable[..., float]] = {
    **dict.fromkeys(CASTS, float),
    "arith.negf": operator.neg,
    "arith.mulf": operator.mul,
    "arith.divf": operator.truediv,
    "math.sqrt": math.sqrt,
    "math.rsqrt": lambda number: 1 / math.sqrt(number),
}


@dataclass(eq=False)
class Variable:
    """An index from 0 to `size`. Once a reshape has split it, its `parts` stand for it."""

    size: Linear
    parts: tuple[Variable, ...] = ()

    def leaves(self) -> tuple[Variable, ...]:
        return tuple(leaf for part in self.parts for leaf in part.leaves()) or (self,)


# For each axis, the variables that run along it, slowest first. An axis of size 1 has none.
Index = tuple[tuple[Variable, ...], ...]


def variables_of(index: Index) -> list[Variable]:
    return [variable for axis in index for variable in axis]


@dataclass(frozen=True)
class Term:
    kind: str
    type: ir.Type
    operands: tuple[Term, ...] = ()
    detail: Any = ()
    origin: ir.Operation | None = field(default=None, compare=False)  # the kernel's op for it

    def __post_init__(self) -> None:
        # Operands exist first, so computing these now never recurses.
        _ = self._hash, self.variables, self.reductions

    def __hash__(self) -> int:
        return self._hash

    @cached_property
    def _hash(self) -> int:
        return hash((self.kind, self.type, self.operands, self.detail))

    @cached_property
    def variables(self) -> frozenset[Variable]:
        if self.kind in (LOAD, POSITION):
            return frozenset(variables_of(self.detail[1]) if self.kind == LOAD else [self.detail])
        used = frozenset[Variable]().union(*(operand.variables for operand in self.operands))
        return used - set(self.detail) if self.kind == REDUCE else used

    @cached_property
    def reductions(self) -> frozenset[tuple[Variable, ...]]:
        """The variables of each reduction in the term."""
        own = frozenset([self.detail] if self.kind == REDUCE else [])
        return own.union(*(operand.reductions for operand in self.operands))

    def reduces(self, variable: Variable) -> bool:
        """Whether the term needs the result of a reduction over `variable`."""
        return (variable,) in self.reductions

    def attribute(self, name: str) -> int:
        return int(dict(self.detail)[name].value)


def walk(roots: Iterable[Term], stop: Callable[[Term], bool] = lambda _: False) -> list[Term]:
    """Each term once, after its operands. It leaves out the operands of a term that `stop`s."""
    done: dict[Term, None] = {}
    pending = [(root, False) for root in roots][::-1]
    while pending:
        term, is_ready = pending.pop()
        if is_ready or stop(term):
            done[term] = None
        elif term not in done:
            pending += [(term, True), *((operand, False) for operand in term.operands[::-1])]
    return list(done)


def is_reduction(term: Term) -> bool:
    return term.kind == REDUCE


def substitute(root: Term, replacements: Mapping[Term, Term]) -> Term:
    """Also takes the branch of each select whose condition becomes a constant."""
    new = dict(replacements)
    for term in walk([root], lambda term: term in replacements or is_reduction(term)):
        if term in replacements or is_reduction(term):
            new.setdefault(term, term)
            continue
        operands = tuple(new[operand] for operand in term.operands)
        if term.kind == "arith.select" and operands[0].kind == CONSTANT:
            new[term] = operands[1 if number(operands[0]) else 2]
        else:
            new[term] = term if operands == term.operands else replace(term, operands=operands)
    return new[root]


def constant(value: float, type_: ir.Type) -> Term:
    is_float = isinstance(type_, ir.FloatType)
    return Term(CONSTANT, type_, detail=repr(float(value) if is_float else int(value)))


def boolean(value: bool) -> Term:
    return constant(value, ir.IntegerType.get_signless(1))


def number(term: Term) -> float | None:
    """The term's value, up to rounding, if it is a constant."""
    if term.kind == CONSTANT:
        return float(term.detail) if isinstance(term.type, ir.FloatType) else int(term.detail)
    if term.kind not in _FOLDS or None in (numbers := [number(o) for o in term.operands]):
        return None
    try:
        value = _FOLDS[term.kind](*numbers)
    except (ArithmeticError, ValueError):
        return None
    return value if math.isinf(value) or abs(value) <= (largest(term.type) or 0) else None


def largest(type_: ir.Type) -> float | None:
    """The largest finite value, for the float types that have infinities."""
    return _LARGEST.get(str(type_))


def apply(kind: str, *operands: Term, origin: ir.Operation | None = None) -> Term:
    """An op whose result has the type of its last operand."""
    return Term(kind, operands[-1].type, operands, origin=origin)


def compare(predicate: str, left: Term, right: Term) -> Term:
    is_float = isinstance(left.type, ir.FloatType)
    code = (arith.CmpFPredicate if is_float else arith.CmpIPredicate)[predicate]
    detail = (("predicate", ir.IntegerAttr.get(ir.IntegerType.get_signless(64), int(code))),)
    kind = "arith.cmpf" if is_float else "arith.cmpi"
    return Term(kind, ir.IntegerType.get_signless(1), (left, right), detail)


def widest(*types: ir.Type) -> ir.Type:
    """A float type that holds the values of all `types`, and is at least f32."""
    return max(ir.F32Type.get(), *types, key=lambda type_: type_.width)


def cast(term: Term, type_: ir.Type) -> Term:
    if term.type == type_:
        return term
    if term.kind == "arith.extf" and term.operands[0].type.width < type_.width:
        term = term.operands[0]
    return Term(CASTS[type_.width < term.type.width], type_, (term,))


def accumulator(type_: ir.Type) -> Term:
    return Term(ACCUMULATOR, type_)


def reduction(combiner: str, term: Term, initial: Term, over: Variable) -> Term:
    update = apply(combiner, accumulator(term.type), term)
    return Term(REDUCE, term.type, (update, initial), (over,))


def accumulates(term: Term) -> bool:
    return any(inner.kind == ACCUMULATOR for inner in walk([term], is_reduction))
