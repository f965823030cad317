"""What is known of each value's size, and the checks on sizes collected so far.

The checks are made before a call, at the first and last iteration of each loop. An op that they
do not prove safe is `unproven`, and gets a guard.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from mlir import ir

from ..ir import ops, places
from ..program.sizes import Check, Counter
from ..support.sources import Source
from .size_terms import Growth, Shape, Size, Terms

DISAGREE = "sizes disagree: {left} and {right} must be equal for "
TOO_SMALL = "out of bounds: {left} elements are needed, but there are {right}, for "
TOO_LARGE = "too large: {left} must be at most {right} for "
NEGATIVE = "out of range: {right} must be at least {left} for "

_MAX_COUNTERS = 6  # in one check; each doubles the number of points at which it is made

Bounds = tuple[Size, Size, Size]  # of a loop: lower, upper and step
Scopes = tuple[Counter | int, ...]  # the loops and conditions around some code, outermost first
Context = Scopes | None  # None: it is not known when this code runs


@dataclass(frozen=True)
class Known:
    """An integer's value, or a shape. A slice is checked only where it is used, so `deferred` holds
    its checks until then, each as (condition, left, right, wording, op)."""

    value: Size = None
    shape: Shape = ()
    deferred: tuple[tuple[Size, Size, Size, str, ir.Operation], ...] = ()


class SizeFacts:
    def __init__(self, source: Source) -> None:
        self.source, self.terms = source, Terms()
        self.known: dict[ir.Value, Known] = {}
        self.checks: dict[Check, str] = {}
        self.reduction_lengths: list[Size] = []
        self.work: list[tuple[Context, Size]] = []
        self.indices: dict[ir.Operation, Size] = {}  # the value of each `linalg.index`
        self.unproven: set[ir.Operation] = set()

    def size(self, index: int | ir.Value) -> Size:
        return self.terms.constant(index) if isinstance(index, int) else self.of(index).value

    def bytes_of(self, allocation: ir.Operation) -> Size:
        element = self.size(ops.element_bytes(allocation.result.type.element_type) or 0)
        return self.terms.combine("muli", [*self.of(allocation.result).shape, element])

    def of(self, value: ir.Value) -> Known:
        return self.known.get(value) or self.typed(value.type, Known())

    def typed(self, type_: ir.Type, known: Known) -> Known:
        """`known`, with the static sizes of the type filled in."""
        if not isinstance(type_, ir.RankedTensorType | ir.MemRefType):
            return known
        sizes = known.shape if len(known.shape) == type_.rank else [None] * type_.rank
        shape = [size if n < 0 else self.terms.constant(n) for size, n in zip(sizes, type_.shape)]
        return replace(known, shape=tuple(shape))

    def define(self, values: Iterable[ir.Value], known: Iterable[Known]) -> None:
        self.known.update((v, self.typed(v.type, k)) for v, k in zip(values, known))

    def check(
        self, context: Context, left: Size, right: Size, wording: str, op: ir.Operation
    ) -> bool:
        """Require `left <= right` (`==` for DISAGREE). Returns False if `op` needs a guard."""
        if left is not None and right is not None:
            if self._always_holds(left, right, wording):
                return True
            context = context and self.relevant(context, [left, right])
        if context is None or left is None or right is None or not _has_few_counters(context):
            self.unproven.add(op)
            return False
        check = Check(context, wording == DISAGREE, left, right)
        if check not in self.checks:
            self.checks[check] = wording + places.mention(op, self.source)
        if not (is_proven := self._corners_suffice(check)):
            self.unproven.add(op)
        return is_proven

    def _always_holds(self, left: int, right: int, wording: str) -> bool:
        if left == right or wording == DISAGREE or left not in self.terms.numbers:
            return left == right
        minimum = self.terms.numbers.get(right, 0 if right in self.terms.sizes else None)
        return minimum is not None and self.terms.numbers[left] <= minimum

    def relevant(self, context: Scopes, terms: list[int]) -> Scopes:
        """`context`, with each loop that `terms` do not depend on replaced by "the loop runs"."""
        needed = set[int]().union(*(self.terms.counters[term] for term in terms))
        entries: list[Counter | int] = []
        for entry in reversed(context):
            if isinstance(entry, Counter) and entry.term not in needed:
                runs = self.terms.apply("slt", entry.lower, entry.upper)
                entry = entry if runs is None else runs
            entries.append(entry)
            needed.update(*(self.terms.counters[term] for term in _inputs(entry)))
        return tuple(dict.fromkeys(reversed(entries)))

    def affordable(self, context: Context) -> Context:
        """A loop's context, with few enough counters that their extremes can be enumerated."""
        if context and not _has_few_counters(context) and isinstance(last := context[-1], Counter):
            context = self.relevant(context, [last.term])
            return context if _has_few_counters(context) else None
        return context

    def _corners_suffice(self, check: Check) -> bool:
        """Whether the check holds everywhere if it does in the first and last iterations."""
        terms = self.terms
        if any(terms.counters[term] for entry in check.context for term in _inputs(entry)):
            return False  # the iterations do not form a box
        gap = terms.apply("subi", check.left, check.right)
        return gap is not None and terms.growth[gap] < Growth.ANY

    def use(self, context: Context, user: ir.Operation, values: Iterable[ir.Value]) -> None:
        for value in values:
            for condition, left, right, wording, op in self.of(value).deferred:
                if not self.check(within(context, condition), left, right, wording, op):
                    self.unproven.add(user)

    def enter_loop(self, context: Context, bounds: Bounds) -> tuple[Known, Context]:
        """The induction variable of a loop, and the context of its body."""
        counter = self.terms.leaf("counter", len(self.terms.positions))
        lower, upper, step = bounds
        if context is None or lower is None or upper is None or step is None:
            return Known(counter), None
        return Known(counter), (*context, Counter(counter, lower, upper, step))

    def agree(self, context: Context, one: Sequence[Size], other: Shape, op: ir.Operation) -> None:
        for left, right in zip(one, other):
            self.check(context, left, right, DISAGREE, op)

    def fits(self, context: Context, index: Size, count: int, size: Size, op: ir.Operation) -> None:
        """Check that `count` elements from `index` on lie within `size`."""
        self.check(context, self.size(0), index, NEGATIVE, op)
        end = self.terms.total("addi", [index, self.size(count)])
        self.check(context, end, size, TOO_SMALL, op)

    def all_positive(self, sizes: list[Size]) -> Size:
        return self.terms.apply("sgt", self.terms.combine("minsi", sizes), self.size(0))


def _has_few_counters(scopes: Scopes) -> bool:
    return sum(isinstance(entry, Counter) for entry in scopes) <= _MAX_COUNTERS


def _inputs(entry: Counter | int) -> list[int]:
    return [entry.lower, entry.upper, entry.step] if isinstance(entry, Counter) else [entry]


def within(context: Context, condition: Size) -> Context:
    return None if context is None or condition is None else (*context, condition)
