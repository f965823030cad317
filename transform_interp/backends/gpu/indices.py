"""Computes `index` values, which have 64 bits, in 32 bits wherever the result is the same.

An address needs only the low 32 bits, and so do the sums and products that lead to it. Any other
op, such as a comparison or a remainder, uses 32 bits only if the ranges of its operands allow.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial, reduce
from typing import TYPE_CHECKING

from mlir import ir
from mlir.dialects import arith

from ...analysis.bounds import constant_bound
from ...analysis.linear import Linear, affine_results, linear
from ...analysis.size_terms import Terms
from ...ir import affine, ops, places
from ...ir.loop import Loop
from ...ir.structured import Structured
from ...transforms.rewriting import build
from ...transforms.rewriting.tiling import extent
from .host_bounds import host_bound
from .integers import Bool, Int, i32, i64, resized
from .ranges import ANY, HOST_CHECKED, SHIFTS, UNSIGNED, Range, result_range

if TYPE_CHECKING:
    from .values import Values

INDEX_CASTS = ("arith.index_cast", "arith.index_castui")
_ON_INTS: dict[str, Callable[[Int, Int], Int]] = {
    "addi": Int.__add__,
    "subi": Int.__sub__,
    "muli": Int.__mul__,
    "minsi": Int.minimum,
    "maxsi": Int.maximum,
}
_KEEP_LOW_BITS = ("addi", "subi", "muli", "andi", "ori", "xori", "shli")
_CANNOT_HAVE_WRAPPED = Range(-(2**40), 2**40)


@dataclass(frozen=True)
class Index:
    """An index that is not yet emitted. `low` emits its low 32 bits, and `wide` all 64."""

    range: Range
    low: Callable[[], Int]
    wide: Callable[[], ir.Value]

    @staticmethod
    def narrow(range_: Range, low: Callable[[], Int]) -> Index:
        return Index(range_, low, lambda: arith.extsi(i64(), low().emit()))

    @staticmethod
    def of(number: int | Int, range_: Range = Range.below(None)) -> Index:  # noqa: B008
        if isinstance(number, Int):
            return Index.narrow(range_, lambda: number)
        exact = Range(number, number)
        return Index(exact, lambda: Int(number), lambda: build.constant(number, i64()))

    def less(self, other: Index) -> Bool:
        if self.range.is_narrow and other.range.is_narrow:
            return self.low().less(other.low())
        return build.compare("slt", self.wide(), other.wide())


def common_width(*indices: Index) -> list[ir.Value]:
    """Emits the indices as integers of one type: i32 if they all fit, and otherwise i64."""
    if all(index.range.is_narrow for index in indices):
        return [index.low().emit() for index in indices]
    return [index.wide() for index in indices]


@dataclass(frozen=True)
class HostIndices:
    """Indices that the host computes. `term` finds a value's term; `scalar` passes one in."""

    term: Callable[[ir.Value], int | None]
    scalar: Callable[[int, str], ir.Value]  # given a dtype; the launcher refuses to wrap an int32
    terms: Terms

    def checked(self, term: int, range_: Range) -> Index:
        """An index in 32 bits, for which the launcher raises if it does not fit."""
        return Index.narrow(range_.clamped(HOST_CHECKED), partial(self._word, term, "int32"))

    def index(self, term: int, range_: Range) -> Index:
        if range_.within(HOST_CHECKED):
            return self.checked(term, range_)
        wide = partial(self.scalar, term, "int64")
        return Index(range_, partial(self._word, term, "uint32"), wide)

    def _word(self, term: int, dtype: str) -> Int:
        return Int.of(self.scalar(term, dtype))


class Indices:
    def __init__(self, values: Values, host: HostIndices) -> None:
        self._values, self._host = values, host
        self._cache: dict[ir.Value, Index] = {}

    def of(self, value: int | ir.Value) -> Index:
        """Nothing is emitted until `low` or `wide` is called, and then only once in a scope."""
        if isinstance(value, int):
            return Index.of(value)
        if value not in self._cache:
            index, once = self._read(value), self._values.once
            low = partial(once, (value, "low"), index.low)
            self._cache[value] = Index(index.range, low, partial(once, (value, "wide"), index.wide))
        return self._cache[value]

    def loop_bounds(self, loop: Loop) -> tuple[list[Index], Range, bool]:
        """Returns [lower, upper, step], the counter's range, and whether it fits in 32 bits."""
        bounds = []
        for value in (loop.lower, loop.upper, loop.step):
            index, term = self.of(value), self._host.term(value)
            bounds.append(index if term is None else self._host.checked(term, index.range))
        lower, upper, step = (bound.range for bound in bounds)
        if loop.unsigned and min(lower.low, upper.low) < 0:
            return bounds, ANY, False
        counter = Range(lower.low, max(upper.high - 1, lower.low))
        past_the_end = result_range("addi", counter, step)
        return bounds, counter, all(r.is_narrow for r in (lower, upper, step, past_the_end))

    def affine(
        self, map_: ir.AffineMap, operands: Sequence[Index], op: ir.Operation
    ) -> list[Index]:
        apply = partial(self.apply, op)

        def combine(operator: str, left: Index, right: Index) -> Index:
            if operator != "mod":
                return apply(operator, left, right)
            remainder = apply("subi", left, apply("muli", apply("floordivsi", left, right), right))
            positive = right.range.low > 0
            return _tightened(remainder, Range(0, right.range.high - 1)) if positive else remainder

        return affine.fold(map_, operands, Index.of, combine)

    def apply(self, op: ir.Operation, name: str, a: Index, b: Index) -> Index:
        """Applies the `arith` op `name`. A fault in it is blamed on `op`."""
        range_ = result_range(name, a.range, b.range)

        def emit(x: ir.Value, y: ir.Value) -> ir.Value:
            y = self._values.faults.safe_divisor(op, name, x, y, b.range)
            return ir.Operation.create(f"arith.{name}", [x.type], [x, y]).result

        def low() -> Int:
            if name in _ON_INTS:
                return _ON_INTS[name](a.low(), b.low())
            return Int.of(emit(a.low().emit(), b.low().emit()))

        def wide() -> ir.Value:
            return emit(a.wide(), b.wide())

        fits = all(r.is_narrow for r in (a.range, b.range, range_))
        signs_agree = name not in UNSIGNED or min(a.range.low, b.range.low) >= 0
        shift_fits = not name.startswith("sh") or b.range.within(SHIFTS)
        if shift_fits and (name in _KEEP_LOW_BITS or (fits and signs_agree)):
            return _tightened(Index(ANY, low, wide), range_)
        return Index(range_, lambda: Int.of(arith.trunci(i32(), wide())), wide)

    def _read(self, value: ir.Value) -> Index:
        if not isinstance(value.type, ir.IndexType):  # an analysis has looked through a cast
            return self._opaque(value)
        op, index = ops.producer(value), self._computed(value)
        if (term := self._host.term(value)) is None:
            return index
        if op is not None and places.is_built_by_statement(op):  # a size or a trip count
            return self._host.checked(term, index.range)
        return self._host.index(term, index.range)

    def _computed(self, value: ir.Value) -> Index:
        op, values = ops.producer(value), self._values
        name = "" if op is None else op.name
        if op is None or not name.startswith(("arith.", "affine.")) or len(op.results) > 1:
            return self._opaque(value)
        if name == "arith.constant":
            return Index.of(ops.constant(value) or 0)
        if name in INDEX_CASTS:
            (source,), signed = op.operands, name == INDEX_CASTS[0]
            count = 1 << source.type.width
            return Index(
                Range.around(-count // 2, count // 2 - 1) if signed else Range.around(0, count - 1),
                lambda: Int.of(resized(values.get(source), i32(), signed)),
                lambda: resized(values.get(source), i64(), signed),
            )
        if name == "arith.select":
            return self._select(*op.operands)
        if name in ("affine.apply", "affine.min", "affine.max"):
            return self._affine_op(op)
        if name in ("arith.divui", "arith.remui") and places.is_built_by_statement(op):
            dividend, divisor = self._iteration_number(op.operands[0]), self.of(op.operands[1])
            return self.apply(op, name.removeprefix("arith."), dividend, divisor)
        if name.startswith("arith.") and len(op.operands) == 2:
            return self.apply(op, name.removeprefix("arith."), *map(self.of, op.operands))
        return self._opaque(value)

    def _iteration_number(self, value: ir.Value) -> Index:
        """The index, in 32 bits if the launcher can check that it fits."""
        index = self.of(value)
        if index.range.is_narrow and index.range.low >= 0:
            return index
        if (bound := host_bound(value, self._host, lambda v: self.of(v).range)) is None:
            return index

        def low() -> Int:
            self._host.scalar(bound, "int32")
            return index.low()

        return Index.narrow(Range(0, HOST_CHECKED.high), low)

    def _select(self, condition: ir.Value, *choices: ir.Value) -> Index:
        get, (a, b) = self._values.get, map(self.of, choices)
        selected = Index(
            ANY,
            lambda: Int.of(arith.select(get(condition), a.low().emit(), b.low().emit())),
            lambda: arith.select(get(condition), a.wide(), b.wide()),
        )
        ends = a.range.low, a.range.high, b.range.low, b.range.high
        return _tightened(selected, Range.around(*ends))

    def _affine_op(self, op: ir.Operation) -> Index:
        operands = list(op.operands)
        results = self.affine(op.attributes["map"].value, list(map(self.of, operands)), op)
        if any(not result.range.is_narrow for result in results):
            results = list(map(_with_proven_bounds, results, affine_results(op, operands)))
        pick = partial(self.apply, op, "maxsi" if op.name == "affine.max" else "minsi")
        return reduce(pick, results)

    def _opaque(self, value: ir.Value) -> Index:
        """An index that `Values` translates: to an `Int` if that is exact, or else to 64 bits."""

        def low() -> Int:
            emitted = self._values.get(value)
            return Int.of(emitted if isinstance(emitted, Int) else resized(emitted, i32(), True))

        def wide() -> ir.Value:
            emitted = self._values.get(value)
            is_int = isinstance(emitted, Int)
            return Index.of(emitted).wide() if is_int else resized(emitted, i64(), True)

        return Index(self._opaque_range(value), low, wide)

    def _opaque_range(self, value: ir.Value) -> Range:
        if ops.producer(value, "memref.dim"):
            bound = constant_bound(linear(value))
            return Range(0, HOST_CHECKED.high if bound is None else bound).clamped(HOST_CHECKED)
        if op := ops.producer(value, "linalg.index"):
            size = extent(Structured(op.parent), op.attributes["dim"].value)
            return Range.below(constant_bound(size))
        loop = Loop.of_argument(value)
        return self.loop_bounds(loop)[1] if loop and loop.induction == value else ANY


def _tightened(index: Index, range_: Range) -> Index:
    return Index.narrow(range_, index.low) if range_.is_narrow else replace(index, range=range_)


def _with_proven_bounds(index: Index, sum_: Linear | None) -> Index:
    """Adds what ranges miss: a loop's counter `i` stays below `n`, so `n - i` is positive."""
    if sum_ is None or not index.range.within(_CANNOT_HAVE_WRAPPED):
        return index
    below, above = constant_bound(sum_ * -1), constant_bound(sum_)
    proven = Range(ANY.low if below is None else -below, ANY.high if above is None else above)
    return _tightened(index, index.range.clamped(proven))
