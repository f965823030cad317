"""Expresses a function's integers and sizes in terms of its arguments."""

from enum import IntEnum
from functools import partial, reduce
from typing import Any

from mlir import ir

from ..ir import affine, ops
from ..program.sizes import SATURATING, SIGNED, UNSIGNED, Term

Size = int | None  # a position in the table of terms; None where the value depends on data
Shape = tuple[Size, ...]

_MAX_DEPTH = 100
_PREDICATES = ["eq", "ne", "slt", "sle", "sgt", "sge", "ult", "ule", "ugt", "uge"]
_SIGNED_CASTS = {"arith.index_cast", "arith.extsi", "arith.trunci"}
_QUOTIENTS = ("divsi", "divui", "floordivsi", "ceildivsi", "ceildivui")


class Growth(IntEnum):
    """How a term varies with each counter. Unless ANY, its extremes are at the loops' ends."""

    LINEAR, MONOTONE, ANY = range(3)


def bits(type_: ir.Type) -> int | None:
    if isinstance(type_, ir.IndexType):
        return 64
    is_plain = isinstance(type_, ir.IntegerType) and type_.is_signless and type_.width <= 64
    return type_.width if is_plain else None


class Terms:
    """A table of integer expressions, in which equal expressions share one position."""

    def __init__(self) -> None:
        self.positions: dict[Term, int] = {}
        self.numbers: dict[int, int] = {}  # the value of each constant term
        self.sizes: set[int] = set()  # the sizes of arguments, which are never negative
        self._depths: list[int] = []
        self.counters: list[frozenset[int]] = []  # the loop counters that each term depends on
        self.growth: list[Growth] = []

    def leaf(self, *term: Any, depth: int = 0) -> int:
        if term not in self.positions:
            self.positions[term] = position = len(self._depths)
            self._depths.append(depth)
            self.sizes.update([position] if term[0] == "size" else [])
            itself = frozenset([position] if term[0] == "counter" else [])
            operands = term[2:] if depth else ()
            self.counters.append(itself.union(*(self.counters[n] for n in operands)))
            varying = [operand for operand in operands if self.counters[operand]]
            self.growth.append(self._growth(term, varying) if varying else Growth.LINEAR)
        return self.positions[term]

    def _growth(self, term: Term, varying: list[int]) -> Growth:
        operator, width, first, *_ = term
        worst = max(self.growth[operand] for operand in varying)
        counters = [self.counters[operand] for operand in varying]
        is_shared = len(frozenset().union(*counters)) < sum(map(len, counters))
        if width < 32:  # narrow integers are likely to wrap
            return Growth.ANY
        if operator in ("addi", "subi", "cast"):
            return Growth.ANY if is_shared and worst > Growth.LINEAR else worst
        divides_by_invariant = operator in _QUOTIENTS and varying == [first]
        is_monotone = divides_by_invariant or operator in ("minsi", "maxsi")
        if is_shared or not (is_monotone or operator == "muli"):
            return Growth.ANY
        return max(worst, Growth.MONOTONE) if is_monotone else worst

    def constant(self, number: int) -> int:
        term = self.leaf("constant", number)
        self.numbers[term] = number
        return term

    def apply(self, operator: str, *operands: Size, width: int = 64) -> Size:
        known = [operand for operand in operands if operand is not None]
        if len(known) < len(operands):
            return None
        depth = 1 + max(self._depths[operand] for operand in known)
        return self.leaf(operator, width, *known, depth=depth) if depth < _MAX_DEPTH else None

    def total(self, operator: str, sizes: list[Size]) -> Size:
        """A sum or a product for a check. Unlike the kernel's arithmetic, it does not wrap."""
        return self.combine(operator, sizes, width=SATURATING)

    def combine(self, operator: str, sizes: list[Size], width: int = 64) -> Size:
        """`sizes` reduced with `operator`, or 1 if there are none."""
        return reduce(partial(self.apply, operator, width=width), sizes or [self.constant(1)])

    def affine_map(self, map_: ir.AffineMap, operands: list[Size]) -> list[Size]:
        return affine.fold(map_, operands, self.constant, self.apply)

    def arithmetic(self, op: ir.Operation, operands: list[Size]) -> Size:
        """The result of an op on integers."""
        name, short = op.name, op.name.removeprefix("arith.")
        width = bits(op.result.type) or 0
        if name == "arith.constant":
            number = ops.constant(op.result)
            return None if number is None else self.constant(number & 1 if width == 1 else number)
        if name in affine.ARITHMETIC:
            results = self.affine_map(op.attributes["map"].value, operands)
            return self.combine("maxsi" if name == "affine.max" else "minsi", results)
        # Booleans are held as 0 and 1, which is right only for bitwise ops and select.
        source = bits(op.operands[0].type) if operands else None
        if source is None or (source == 1 and short not in ("andi", "ori", "xori", "select")):
            return None
        if name == "arith.cmpi":
            predicate = _PREDICATES[op.attributes["predicate"].value]
            return self.apply(predicate, *operands, width=source)
        if name in _SIGNED_CASTS:
            return self.apply("cast", *operands, width=width)
        is_known = name.startswith("arith.") and (short in SIGNED or short in UNSIGNED)
        return self.apply(short, *operands, width=width) if is_known else None
