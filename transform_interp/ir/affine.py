"""Evaluates affine maps in any domain: linear sums, isl's syntax, generated code and so on."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from mlir import ir

T = TypeVar("T")

ARITHMETIC = ("affine.apply", "affine.min", "affine.max")
# Operators are named after their `arith` ops, apart from "mod", whose result is never negative.
_OPERATORS = {
    ir.AffineAddExpr: "addi",
    ir.AffineMulExpr: "muli",
    ir.AffineModExpr: "mod",
    ir.AffineFloorDivExpr: "floordivsi",
    ir.AffineCeilDivExpr: "ceildivsi",
}


def fold(
    map_: ir.AffineMap,
    inputs: Sequence[T],
    constant: Callable[[int], T],
    combine: Callable[[str, T, T], T],
) -> list[T]:
    """The map's results for `inputs`, which are its dimensions and then its symbols.

    `constant` and `combine(operator, left, right)` build the domain's values.
    """

    def value(expression: ir.AffineExpr) -> T:
        if isinstance(expression, ir.AffineDimExpr):
            return inputs[expression.position]
        if isinstance(expression, ir.AffineSymbolExpr):
            return inputs[map_.n_dims + expression.position]
        if isinstance(expression, ir.AffineConstantExpr):
            return constant(expression.value)
        return combine(_OPERATORS[type(expression)], value(expression.lhs), value(expression.rhs))

    return [value(result) for result in map_.results]
