"""Which rows of its window an op reads, so that the others need not be fetched.

With stride 3 and a filter of 2 rows, the subscript `3 * y + k` is 0 or 1 modulo 3. So the window's
rows 2, 5, 8 and so on are never read.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from ...analysis.bounds import constant_bound, loop_of_induction
from ...analysis.linear import Linear
from ...analysis.windows import window_of
from ...ir.structured import Structured, Subscript
from ..rewriting.tiling import extent

_LONGEST_PERIOD = 256  # each remainder that is read takes a copy of its own


@dataclass(frozen=True)
class ReadRows:
    """Along `axis`, only the rows that have one of these remainders modulo `period` are read."""

    axis: int
    period: int = 1
    remainders: tuple[int, ...] = (0,)

    def has_all(self, rows: range) -> bool:
        return all(row % self.period in self.remainders for row in rows[: self.period])


def read_rows(users: Sequence[Structured], operand: int) -> tuple[ReadRows, ...]:
    """Patterns that leave out rows of the buffer that the users read, sparsest first."""
    windows = [window_of(user.operands[operand]) for user in users]
    patterns = []
    for axis in set.intersection(*(set(window.kept) for window in windows)):
        reads = [
            (user, user.subscripts[operand][window.kept.index(axis)], window.offsets[axis])
            for user, window in zip(users, windows)
        ]
        periods = {abs(c) for _, subscript, _ in reads for c in subscript.coefficients.values()}
        for period in sorted(p for p in periods if 1 < p <= _LONGEST_PERIOD):
            found = sorted(set().union(*(_remainders(*read, period) for read in reads)))
            if len(found) < period:
                patterns.append(ReadRows(axis, period, tuple(found)))
    return tuple(sorted(patterns, key=lambda each: len(each.remainders) / each.period))


def _remainders(user: Structured, subscript: Subscript, offset: Linear, period: int) -> set[int]:
    anything = range(period)
    if not subscript.linear:
        return set(anything)
    terms: list[tuple[int, Iterable[int]]] = []  # each coefficient, and the values that it takes
    for dimension, coefficient in subscript.coefficients.items():
        count = constant_bound(extent(user, dimension))
        terms.append((coefficient, anything[: None if count is None else max(count, 1)]))
    for atom, coefficient in offset.terms.items():
        values = loop.static_bounds() if (loop := loop_of_induction(atom)) else None
        terms.append((coefficient, (values or anything)[:period]))
    found = {(subscript.offset + offset.offset) % period}
    for coefficient, taken in terms:
        found = {(row + coefficient * value) % period for row in found for value in taken}
    return found
