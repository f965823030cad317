"""Carries an index through a reshape, by regrouping its variables.

Axes that are joined just pool their variables. An axis that is split hands them out in order, and
a variable that spans two of the new axes is split too. That needs sizes that are provably equal, so
each is read as a product of symbols, through the arithmetic with which front ends compute shapes.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from mlir import ir
from mlir.dialects import arith

from ...analysis.linear import Atom, Linear, destination, linear, size_of, sizes_of
from ...ir import ops
from ...ir.reshapes import TENSOR_RESHAPES, Reshape
from .terms import Index, Variable, variables_of

RESHAPES = (*TENSOR_RESHAPES, "tensor.reshape")
_BUDGET = 400  # how many symbols one size may be read through


class Split(Exception):
    """Asks for `variable` to be split into parts of these sizes."""

    def __init__(self, variable: Variable, sizes: list[Linear]) -> None:
        self.variable, self.sizes = variable, sizes


@dataclass(frozen=True)
class _Product:
    number: int
    symbols: Counter[object]

    def __mul__(self, other: _Product) -> _Product:
        return _Product(self.number * other.number, self.symbols + other.symbols)

    @property
    def is_size(self) -> bool:
        """Whether it is certain not to be negative."""
        is_axis = (isinstance(s, Atom) and s.axis is not None for s in self.symbols)
        return self.number >= 0 and all(is_axis)


def same_size(first: Linear, second: Linear) -> bool:
    return _product([first]) == _product([second])


def given_sizes(reshape: ir.Operation) -> list[ir.Value] | None:
    """The sizes that a `tensor.reshape` is given, if they are listed one by one."""
    shape = ops.producer(reshape.operands[1], "tensor.from_elements")
    return None if shape is None else list(shape.operands)


def regrouped(op: ir.Operation, index: Index, forward: bool) -> Index | None:
    """The index into the op's source for one into its result, or with `forward` the reverse."""
    other = op.result if forward else op.operands[0]
    if not ops.is_ranked(other):
        return None
    if op.name == "tensor.reshape":
        groups = [(variables_of(index), sizes_of(other))]
    elif (reshape := Reshape(op)).expands != forward:
        return tuple(tuple(variables_of(tuple(group))) for group in reshape.grouped(index))
    else:
        groups = list(zip(map(list, index), reshape.grouped(sizes_of(other))))
    parts: list[tuple[Variable, ...]] = []
    for pending, sizes in groups or [([], sizes_of(other))]:
        for position, size in enumerate(sizes):
            later = [after for after in sizes[position + 1 :] if after.constant != 1]
            if size.constant == 1 or not pending:
                count: int | None = 0
            else:
                count = _leading(pending, size, later) if later else len(pending)
            if count is None:
                return None
            parts.append(tuple(pending[:count]))
            del pending[:count]
    return tuple(parts)


def _leading(variables: list[Variable], size: Linear, later: list[Linear]) -> int | None:
    """How many of the first variables make up an axis of `size`, which `later` axes follow."""
    if len(variables) == 1:
        raise Split(variables[0], [size, *later])
    sizes, wanted, rest = (
        [variable.size for variable in variables],
        _product([size]),
        _product(later),
    )
    for count in range(1, len(variables)):
        if _product(sizes[:count]) == wanted or (rest.number and _product(sizes[count:]) == rest):
            return count
    for count in range(1, len(later) + 1):
        if _product([size, *later[:count]]) == _product(sizes[:1]):
            raise Split(variables[0], [size, *later[:count]])
    for count, variable in enumerate(variables):
        before, own = _product(sizes[:count]), variable.size.constant
        if own and before.number and before.symbols == wanted.symbols:
            first, remainder = divmod(wanted.number, before.number)
            if not remainder and 1 < first < own and own % first == 0:
                raise Split(variable, [Linear(first), Linear(own // first)])
    return None


def _product(sizes: Sequence[Linear]) -> _Product:
    return _Reader().product(sizes)


class _Reader:
    def __init__(self) -> None:
        self.budget = _BUDGET

    def product(self, sizes: Sequence[Linear]) -> _Product:
        total = _Product(1, Counter())
        for size in sizes:
            if not size.terms:
                total *= _Product(size.offset, Counter())
            elif size.offset or len(size.terms) > 1:
                total *= _Product(1, Counter([(size.offset, frozenset(size.terms.items()))]))
            else:
                ((atom, coefficient),) = size.terms.items()
                self.budget -= 1
                factors = self._factors(atom) if self.budget > 0 else None
                total *= _Product(1, Counter([atom])) if factors is None else self.product(factors)
                total *= _Product(coefficient, Counter())
        return total

    def _factors(self, atom: Atom) -> list[Linear] | None:
        if (op := ops.producer(atom.value)) is None:
            return None
        if atom.axis is not None:
            if op.name == "tensor.collapse_shape":
                return [size_of(op.operands[0], axis) for axis in Reshape(op).groups[atom.axis]]
            if op.name == "tensor.reshape" and (sizes := given_sizes(op)):
                return [linear(sizes[atom.axis])]
            earlier = destination(atom.value)
            return None if earlier is None else [size_of(earlier, atom.axis)]
        if any(getattr(value.type, "width", 64) != 64 for value in [atom.value, *op.operands[-1:]]):
            return None
        if op.name in ("arith.index_cast", "arith.muli"):
            return list(map(linear, op.operands))
        test = ops.producer(op.operands[0], "arith.cmpi") if op.name == "arith.select" else None
        # torch-mlir infers a size only if the given one is negative.
        if test is not None and test.attributes["predicate"].value == int(arith.CmpIPredicate.slt):
            size, bound = test.operands
            if ops.constant(bound) == 0 and self.product([linear(size)]).is_size:
                return [linear(op.operands[2])]
        return None
