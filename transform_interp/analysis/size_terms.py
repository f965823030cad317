"""Expresses a function's integers and sizes in terms of its arguments."""

from enum import IntEnum
from functools import reduce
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
    """How a term changes with any one counter. Unless ANY, its extremes are at the loops' ends."""

    LINEAR, MONOTONE, ANY = range(3)


def bits(kind: ir.Type) -> int | None:
    if isinstance(kind, ir.IndexType):
        return 64
    is_plain = isinstance(kind, ir.IntegerType) and kind.is_signless and kind.width <= 64
    return kind.width if is_plain else None


class Terms:
    """A table in which equal expressions are one entry."""

    def __init__(self) -> None:
        self.positions: dict[Term, int] = {}
        self.numbers: dict[int, int] = {}  # the constants
        self._sizes: set[int] = set()
        self._depths: list[int] = []
        self.counters: list[frozenset[int]] = []  # those on which each term depends
        self.growth: list[Growth] = []

    def leaf(self, *term: Any, depth: int = 0) -> int:
        if term not in self.positions:
            self.positions[term] = len(self._depths)
            self._depths.append(depth)
            self._sizes |= {self.positions[term]} if term[0] == "size" else set()
            own = [self.positions[term]] if term[0] == "counter" else []
            operands = term[2:] if depth else ()
            self.counters.append(frozenset(own).union(*(self.counters[n] for n in operands)))
            varying = [operand for operand in operands if self.counters[operand]]
            self.growth.append(self._growth(term, varying) if varying else Growth.LINEAR)
        return self.positions[term]

    def _growth(self, term: Term, varying: list[int]) -> Growth:
        operator, width, first, *_ = term
        worst = max(self.growth[operand] for operand in varying)
        counters = [self.counters[operand] for operand in varying]
        is_shared = len(frozenset().union(*counters)) < sum(map(len, counters))
        if width < 32:  # it may well wrap
            return Growth.ANY
        if operator in ("addi", "subi", "cast"):
            return Growth.ANY if is_shared and worst > Growth.LINEAR else worst
        is_monotone = operator in ("minsi", "maxsi") or (
            operator in _QUOTIENTS and varying == [first]
        )
        if is_shared or not (is_monotone or operator == "muli"):
            return Growth.ANY
        return max(worst, Growth.MONOTONE) if is_monotone else worst

    def constant(self, number: int) -> int:
        term = self.leaf("constant", number)
        self.numbers[term] = number
        return term

    def is_size(self, term: int) -> bool:
        """Whether it is that of an argument's axis, and so is not negative."""
        return term in self._sizes

    def apply(self, operator: str, *operands: Size, width: int = 64) -> Size:
        known = [operand for operand in operands if operand is not None]
        if len(known) < len(operands):
            return None
        depth = 1 + max(self._depths[operand] for operand in known)
        return self.leaf(operator, width, *known, depth=depth) if depth < _MAX_DEPTH else None

    def total(self, operator: str, sizes: list[Size]) -> Size:
        """A sum or a product for a check. Unlike the kernel's own, it does not wrap."""
        first, *rest = sizes or [self.constant(1)]
        return reduce(lambda a, b: self.apply(operator, a, b, width=SATURATING), rest, first)

    def combine(self, operator: str, sizes: list[Size], empty: int = 1) -> Size:
        return (
            reduce(lambda a, b: self.apply(operator, a, b), sizes)
            if sizes
            else self.constant(empty)
        )

    def affine_map(self, map_: ir.AffineMap, operands: list[Size]) -> list[Size]:
        return affine.fold(map_, operands, self.constant, self.apply)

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
