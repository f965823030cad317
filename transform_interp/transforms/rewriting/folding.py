"""Folds index arithmetic, and the comparisons that loop bounds and enclosing conditions decide.

`analysis/integers.py` gives each value a polynomial. A value is replaced if an earlier one has the
same polynomial, or if the polynomial is cheaper to compute than the value's own ops:

    scf.for %k = %c0 to %n step %c32              scf.for %k = %c0 to %n step %c32
      %i = arith.divui %k, %c32                     %i = arith.divui %k, %c32
      %j = arith.addi %i, %c1                       %j = arith.addi %i, %c1
      %o = arith.muli %j, %c32              ->      %o = arith.addi %k, %c32
      %p = arith.divui %o, %c32                     use(%o, %j)
      use(%o, %p)

No op is erased, so handles stay valid. The clean-up that follows removes what is left unused.
"""

from collections.abc import Collection, Hashable
from functools import reduce
from typing import Any

from mlir import ir
from mlir.dialects import arith

from ...analysis.bounds import minimum_operands
from ...analysis.integer_ops import DIVISION_COST, READ, IntegerReader
from ...analysis.integers import Counter, Form, Integers
from ...analysis.polynomials import Polynomial
from ...analysis.size_terms import bits
from ...ir import affine, ops
from . import build


def fold_indices(
    module: ir.Operation, never_wrapping: Collection[ir.Operation] = (), keep_bounds: bool = False
) -> Integers:
    """Returns what it has learned about the values.

    With `keep_bounds`, `min(32, n - k)` stays even where it is `n - k`, as in a remainder loop. A
    GPU's buffers and register tiles get their sizes from such constants.
    """
    folder = _Folder(module, IntegerReader(never_wrapping), keep_bounds)
    folder.fold_inside(module)
    return folder.integers


class Writer:
    """Emits polynomials. It reuses the values in `known`, and adds to them."""

    def __init__(self, integers: Integers, known: dict[Hashable, Any]) -> None:
        self.integers, self.known = integers, known

    def with_inductions(self, polynomial: Polynomial, type_: ir.Type) -> Polynomial:
        """Replaces each multiple of `step * iteration` by one of `induction - lower`."""
        integers, done = self.integers, set[int]()
        while pending := (polynomial.variables & integers.counters.keys()) - done:
            done.add(latest := max(pending))
            counter = integers.counters[latest]
            induction = integers.form(counter.induction)
            if not induction.is_exact and _is_wider(type_, counter.induction.type):
                continue
            step = integers.form(counter.step).polynomial
            factor, rest = divmod(polynomial.factor_of(latest), step)
            if not rest.terms:
                polynomial += (Polynomial.variable(counter.itself) - induction.polynomial) * factor
        return polynomial

    def cost(self, polynomial: Polynomial, type_: ir.Type) -> int:
        """Counts ops as `Form.cost` does."""
        terms = polynomial.terms
        total = max(len(terms) - 1, 0) + (any(terms) and max(terms.values()) < 0)
        for monomial, c in terms.items():
            total += len(monomial) - (abs(c) == 1) if monomial else 0
            for variable in monomial:
                if counter := self.integers.counters.get(variable):
                    value, lower = counter.induction, self.integers.form(counter.lower)
                    cost = DIVISION_COST + lower.cost + (lower.polynomial.constant != 0)
                else:
                    value, cost = self.integers.values[variable]
                total += cost + (value.type != type_)
        return total

    def emit(self, polynomial: Polynomial, type_: ir.Type) -> ir.Value:
        """Adds the terms of outer loops first, so that their sum can be hoisted."""
        if (number := polynomial.constant) is not None:
            half = 1 << (bits(type_) or 0) - 1
            return build.constant((number + half) % (2 * half) - half, type_)
        if (polynomial, type_) not in self.known:
            self.known[polynomial, type_] = self._emit_last_op(polynomial, type_)
        return self.known[polynomial, type_]

    def _emit_last_op(self, polynomial: Polynomial, type_: ir.Type) -> ir.Value:
        terms = polynomial.terms
        if len(terms) == 1:
            ((monomial, c),) = terms.items()
            if len(monomial) == c == 1:
                return self._variable(monomial[0], type_)
            factors = [*map(Polynomial.variable, reversed(monomial)), *[Polynomial.of(c)][c == 1 :]]
            return reduce(arith.muli, [self.emit(factor, type_) for factor in factors])
        # One positive term is kept for the start, so that the others can be subtracted from it.
        start = min(terms, key=lambda monomial: (terms[monomial] < 0, not monomial, monomial))
        last = max(terms.keys() - {start}, key=lambda monomial: (not monomial, monomial))
        term = Polynomial({last: terms[last]})
        rest = self.emit(polynomial - term, type_)
        if terms[last] < 0:
            return arith.subi(rest, self.emit(term * -1, type_))
        return arith.addi(rest, self.emit(term, type_))

    def _variable(self, variable: int, type_: ir.Type) -> ir.Value:
        counter = self.integers.counters.get(variable)
        value = _iteration(counter) if counter else self.integers.values[variable][0]
        if value.type == type_:
            return value
        if isinstance(type_, ir.IndexType) or isinstance(value.type, ir.IndexType):
            return (arith.index_castui if counter else arith.index_cast)(type_, value)
        widen = arith.extui if counter else arith.extsi
        return (widen if _is_wider(type_, value.type) else arith.trunci)(type_, value)


def _is_wider(first: ir.Type, second: ir.Type) -> bool:
    return (bits(first) or 0) > (bits(second) or 0)


def _has_constant_bound(op: ir.Operation) -> bool:
    return any(bound and not bound.terms for bound in minimum_operands(op) or [])


def _iteration(counter: Counter) -> ir.Value:
    lower, step = build.index(counter.lower), build.index(counter.step)
    return arith.divui(arith.subi(counter.induction, lower), step)


class _Folder:
    def __init__(self, module: ir.Operation, integers: IntegerReader, keep_bounds: bool) -> None:
        self.integers, self.writer = integers, Writer(integers, integers.visible)
        self._keep_bounds = keep_bounds
        self._wanted: dict[ir.Block, list[ir.Operation]] = {}  # the ops to read or to enter
        self._affine_operands: set[ir.Value] = set()
        for op in ops.walk(module)[1:]:
            name = op.name
            # A linalg op's body computes on data, and the backends match its ops.
            if name in READ or (len(op.regions) and not name.startswith("linalg.")):
                self._wanted.setdefault(op.block, []).append(op)
            if name.startswith("affine.") and name not in (*affine.ARITHMETIC, "affine.yield"):
                self._keep_affine(op)

    def _keep_affine(self, op: ir.Operation) -> None:
        """The indices of `affine.load` and the like must not become `arith` ops."""
        pending = list(op.operands)
        for value in pending:
            if isinstance(value.type, ir.IndexType) and value not in self._affine_operands:
                self._affine_operands.add(value)
                pending += producer.operands if (producer := ops.producer(value)) else []

    def fold_inside(self, holder: ir.Operation) -> None:
        for number, region in enumerate(holder.regions):
            for block in (block for block in region.blocks if block in self._wanted):
                with self.integers.entering(holder, number, block):
                    for op in self._wanted[block]:
                        (self._fold if op.name in READ else self.fold_inside)(op)

    def _fold(self, op: ir.Operation) -> None:
        integers, writer, result = self.integers, self.writer, op.result
        if (form := integers.read(op)) is None or result in self._affine_operands:
            return
        if self._keep_bounds and form.polynomial.constant is None and _has_constant_bound(op):
            return
        type_ = result.type
        polynomial = writer.with_inductions(form.polynomial, type_)
        cost = writer.cost(polynomial, type_)
        if cost >= form.cost and (polynomial, type_) not in writer.known:
            if result not in integers.poisonous:
                writer.known[polynomial, type_] = result
            return
        with ir.InsertionPoint(op), op.location:
            cheaper = writer.emit(polynomial, type_)
        if cheaper not in integers.forms:
            integers.forms[cheaper] = Form(form.polynomial, min(cost, form.cost))
        result.replace_all_uses_with(cheaper)
