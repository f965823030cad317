"""Expresses a function's integers and sizes in terms of its arguments."""

from functools import reduce
from typing import Any

from mlir import ir

from ..payload import ops
from ..runtime.sizes import SIGNED, UNSIGNED, Term

Size = int | None  # a position in the table of terms; None where the value depends on data
Shape = tuple[Size, ...]

_MOST_DEPTH = 100
_PREDICATES = ["eq", "ne", "slt", "sle", "sgt", "sge", "ult", "ule", "ugt", "uge"]
_SIGNED_CASTS = {"arith.index_cast", "arith.extsi", "arith.trunci"}
_AFFINE_OPERATORS = {
    ir.AffineAddExpr: "addi",
    ir.AffineMulExpr: "muli",
    ir.AffineModExpr: "mod",
    ir.AffineFloorDivExpr: "floordivsi",
    ir.AffineCeilDivExpr: "ceildivsi",
}


def bits(kind: ir.Type) -> int | None:
    if isinstance(kind, ir.IndexType):
        return 64
    return kind.width if isinstance(kind, ir.IntegerType) and kind.is_signless else None


class Terms:
    """A table in which equal expressions are one entry."""

    def __init__(self) -> None:
        self.positions: dict[Term, int] = {}
        self._depths: list[int] = []

    def leaf(self, *term: Any, depth: int = 0) -> int:
        if term not in self.positions:
            self.positions[term] = len(self._depths)
            self._depths.append(depth)
        return self.positions[term]

    def constant(self, number: int) -> int:
        return self.leaf("constant", number)

    def apply(self, operator: str, *operands: Size, width: int = 64) -> Size:
        known = [operand for operand in operands if operand is not None]
        if len(known) < len(operands):
            return None
        depth = 1 + max(self._depths[operand] for operand in known)
        return self.leaf(operator, width, *known, depth=depth) if depth < _MOST_DEPTH else None

    def combine(self, operator: str, sizes: list[Size], empty: int = 1) -> Size:
        return (
            reduce(lambda a, b: self.apply(operator, a, b), sizes)
            if sizes
            else self.constant(empty)
        )

    def affine(
        self, expression: ir.AffineExpr, dimensions: list[Size], symbols: list[Size]
    ) -> Size:
        if isinstance(expression, ir.AffineConstantExpr):
            return self.constant(expression.value)
        if isinstance(expression, ir.AffineDimExpr):
            return dimensions[expression.position]
        if isinstance(expression, ir.AffineSymbolExpr):
            return symbols[expression.position]
        sides = [
            self.affine(side, dimensions, symbols) for side in (expression.lhs, expression.rhs)
        ]
        return self.apply(_AFFINE_OPERATORS[type(expression)], *sides)

    def affine_map(self, map_: ir.AffineMap, operands: list[Size]) -> list[Size]:
        dimensions, symbols = operands[: map_.n_dims], operands[map_.n_dims :]
        return [self.affine(result, dimensions, symbols) for result in map_.results]

    def arithmetic(self, op: ir.Operation, operands: list[Size]) -> Size:
        """The result of an op on integers."""
        name, short = op.name, op.name.removeprefix("arith.")
        width = bits(op.result.type) or 0
        if name == "arith.constant":
            number = ops.constant(op.result)
            return None if number is None else self.constant(number & 1 if width == 1 else number)
        if name in ("affine.apply", "affine.min", "affine.max"):
            results = self.affine_map(op.attributes["map"].value, operands)
            return self.combine("maxsi" if name == "affine.max" else "minsi", results)
        # Booleans are held as 0 and 1, which is right only for these.
        source = bits(op.operands[0].type) if operands else None
        if source is None or (source == 1 and short not in ("andi", "ori", "xori", "select")):
            return None
        if name == "arith.cmpi":
            predicate = _PREDICATES[op.attributes["predicate"].value]
            return self.apply(predicate, *operands, width=source)
        if name in _SIGNED_CASTS:
            return self.apply("cast", *operands, width=width)
        known = name.startswith("arith.") and (short in SIGNED or short in UNSIGNED)
        return self.apply(short, *operands, width=width) if known else None
