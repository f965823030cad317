"""What is known of each value's size, and the checks on sizes collected so far."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from mlir import ir

from ..payload import ops, places
from ..runtime.sizes import Check, Counter
from ..sources import Source
from .size_terms import Shape, Size, Terms

DISAGREE = "sizes disagree: {left} and {right} must be equal for "
TOO_SMALL = "out of bounds: {left} elements are needed, but there are {right}, for "
TOO_LARGE = "too large: {left} must be at most {right} for "
NEGATIVE = "out of range: {right} must be at least {left} for "

Context = tuple[Counter | int, ...] | None  # None: it is not known when this code runs


@dataclass(frozen=True)
class Known:
    """An integer's value, or a shape. A slice's bounds are checked only where it is used."""

    value: Size = None
    shape: Shape = ()
    bounds: tuple[tuple[Size, Size, Size, str, ir.Operation], ...] = ()


class SizeFacts:
    def __init__(self, source: Source) -> None:
        self.source, self.terms = source, Terms()
        self.known: dict[ir.Value, Known] = {}
        self.checks: dict[Check, str] = {}
        self.reduction_lengths: list[Size] = []
        self.work: list[tuple[Context, Size]] = []

    def size(self, index: int | ir.Value) -> Size:
        return self.terms.constant(index) if isinstance(index, int) else self.of(index).value

    def bytes_of(self, allocation: ir.Operation) -> Size:
        element = self.size(ops.element_bytes(allocation.result.type.element_type) or 0)
        return self.terms.combine("muli", [*self.of(allocation.result).shape, element])

    def of(self, value: ir.Value) -> Known:
        return self.known.get(value) or self.typed(value.type, Known())

    def typed(self, kind: ir.Type, known: Known) -> Known:
        """`known`, with what the type settles."""
        if not isinstance(kind, ir.RankedTensorType | ir.MemRefType):
            return known
        sizes = known.shape if len(known.shape) == kind.rank else [None] * kind.rank
        shape = [size if n < 0 else self.terms.constant(n) for size, n in zip(sizes, kind.shape)]
        return replace(known, shape=tuple(shape))

    def define(self, values: Iterable[ir.Value], known: Iterable[Known]) -> None:
        self.known.update((v, self.typed(v.type, k)) for v, k in zip(values, known))

    def check(
        self, context: Context, left: Size, right: Size, wording: str, op: ir.Operation
    ) -> None:
        if context is not None and left is not None and right is not None and left != right:
            check = Check(context, wording == DISAGREE, left, right)
            if check not in self.checks:
                self.checks[check] = wording + places.mention(op, self.source)

    def use(self, context: Context, values: Iterable[ir.Value]) -> None:
        for value in values:
            for guard, left, right, wording, op in self.of(value).bounds:
                self.check(within(context, guard), left, right, wording, op)

    def agree(self, context: Context, one: Sequence[Size], other: Shape, op: ir.Operation) -> None:
        for left, right in zip(one, other):
            self.check(context, left, right, DISAGREE, op)

    def reach(
        self, context: Context, index: Size, count: int, size: Size, op: ir.Operation
    ) -> None:
        """Check that `count` elements from `index` on lie within `size`."""
        self.check(context, self.size(0), index, NEGATIVE, op)
        self.check(context, self.terms.apply("addi", index, self.size(count)), size, TOO_SMALL, op)

    def all_positive(self, sizes: list[Size]) -> Size:
        return self.terms.apply("sgt", self.terms.combine("minsi", sizes), self.size(0))


def within(context: Context, condition: Size) -> Context:
    return None if context is None or condition is None else (*context, condition)
