"""The extents, the loop bounds and the arithmetic of each op, as numbers where they are known."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cache

from mlir import ir

from ...analysis.op_work import WorkReader
from ...analysis.size_facts import Context, Known
from ...analysis.size_terms import Size
from ...ir import ops
from ...program.profiling import Count
from ...program.sizes import Inputs
from ...support.sources import Source
from .result import Range


class _Reader(WorkReader):
    """Also keeps the bounds of each loop, for each time that it is read."""

    def __init__(self, entry: ir.Operation, source: Source, every: Sequence[ir.Operation]) -> None:
        self.bounds: dict[ir.Operation, list[Sequence[Sequence[Size]]]] = {}
        super().__init__(entry, source, {op: number for number, op in enumerate(every)})

    def _op(self, op: ir.Operation, context: Context) -> Sequence[Known]:
        if self._is_counting and op.name == "scf.for":
            self.bounds.setdefault(op, []).append([list(map(self.size, list(op.operands)[:3]))])
        elif self._is_counting and op.name in ("scf.parallel", "scf.forall", "affine.for"):
            self.bounds.setdefault(op, []).append(self._ranges(op))
        return super()._op(op, context)


class Work:
    """A function may be called with several sizes. A number is then known only if they agree."""

    def __init__(
        self, entry: ir.Operation, source: Source, every: Sequence[ir.Operation], inputs: Inputs
    ) -> None:
        reader = _Reader(entry, source, every)
        self._rules, self._inputs, self._bounds = reader.rules(), inputs, reader.bounds
        self._extents: dict[ir.Operation, list[Sequence[Size]]] = {}
        self._totals: dict[ir.Operation, int | None] = {}
        count = cache(self._count)  # the ops of a vectorized tile have the same few counts
        for work in reader.op_work():
            self._extents.setdefault(every[work.op], []).append(work.extents)
            path = [every[number] for number in (work.op, *work.calls)] if work.operations else []
            for holder in {around for op in path for around in (op, *ops.ancestors(op))}:
                parts = [self._totals.get(holder, 0), *map(count, work.operations)]
                self._totals[holder] = None if None in parts else sum(filter(None, parts))

    def _count(self, count: Count) -> int | None:
        return count and replace(self._rules, work=(count,)).operations(self._inputs)

    def arithmetic(self, op: ir.Operation) -> int | None:
        return self._totals.get(op, 0)

    def extent(self, op: ir.Operation, dimension: int) -> tuple[int | None, int | None]:
        """The extent, and a bound on it."""
        terms = [extents[dimension] for extents in self._extents.get(op, []) if extents]
        bounds = [self._bound(term) for term in terms]
        return self._agreed(terms), None if None in bounds else max(filter(None, bounds), default=0)

    def ranges(self, op: ir.Operation) -> list[Range]:
        by_dimension = zip(*self._bounds.get(op, []))
        return [Range(*map(self._agreed, zip(*readings))) for readings in by_dimension]

    def _value(self, term: Size) -> int | None:
        return None if term is None else self._rules.value(term, self._inputs)

    def _agreed(self, terms: Iterable[Size]) -> int | None:
        values = set(map(self._value, terms))
        return values.pop() if len(values) == 1 else None

    def _bound(self, term: Size) -> int | None:
        if term is None or self._rules.terms[term][0] != "minsi":
            return self._value(term)
        bounds = map(self._bound, self._rules.terms[term][2:])
        return min((bound for bound in bounds if bound is not None), default=None)
