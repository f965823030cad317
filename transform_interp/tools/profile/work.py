"""The arithmetic and the bytes of a set of source ops, for the sizes of one call."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from ...program.profiling import Count, KernelOps, OpWork
from ...program.sizes import Inputs


@dataclass(frozen=True)
class Work:
    """None stands for an amount that depends on data."""

    operations: int | None
    bytes: int | None


class WorkCounter:
    def __init__(self, kernel: KernelOps, sizes: Inputs) -> None:
        self.kernel, self.sizes = kernel, sizes
        self._counts: dict[Count, int | None] = {None: None}
        self._by_op: dict[int, list[int]] = {}
        self._readers: dict[int, set[int]] = {}
        for position, work in enumerate(kernel.work):
            self._by_op.setdefault(work.op, []).append(position)
            for transfer in (t for t in work.transfers if not t.writes):
                self._readers.setdefault(transfer.value, set()).add(position)

    def positions(self, ops: Iterable[int], calls: Iterable[int]) -> list[int]:
        """Where `KernelOps.work` has these ops, as reached through the given calls."""
        ops = set(ops)
        allowed, found = ops.union(calls), []
        for each in (self._by_op.get(op, []) for op in ops):
            found += [n for n in each if allowed.issuperset(self.kernel.work[n].calls)] or each[:1]
        return sorted(n for n in found if self.kernel.work[n].transfers or self._computes(n))

    def _computes(self, position: int) -> bool:
        return bool(self.kernel.work[position].operations)

    def of(self, positions: list[int]) -> Work:
        """The bytes are the fewest that the ops can move: each value that they take from other ops
        is read once, and each that they give to others is written once."""
        works = [self.kernel.work[position] for position in positions]
        moved: dict[tuple[int, bool], int | None] = {}
        for transfer in (transfer for work in works for transfer in work.transfers):
            value, readers = transfer.value, self._readers.get(transfer.value, set())
            if transfer.writes:
                is_inner = readers and readers <= {*positions} and value not in self.kernel.visible
            else:
                is_inner = (value, True) in moved
            key = value, transfer.writes
            amount = 0 if is_inner else self._count(transfer.bytes)
            total, whole = total_of([moved.get(key, 0), amount]), self.value(transfer.whole)
            moved[key] = total if total is None or whole is None else min(total, whole)
        operations = (self._count(count) for work in works for count in work.operations)
        return Work(total_of(operations), total_of(moved.values()))

    def extents(self, work: OpWork) -> list[int | None]:
        return list(map(self.value, work.extents))

    def value(self, term: int | None) -> int | None:
        return None if term is None else self.kernel.sizes.value(term, self.sizes)

    def _count(self, count: Count) -> int | None:
        if count is not None and count not in self._counts:
            self._counts[count] = replace(self.kernel.sizes, work=(count,)).operations(self.sizes)
        return self._counts[count]


def total_of(amounts: Iterable[int | None]) -> int | None:
    listed = list(amounts)
    return None if None in listed else sum(filter(None, listed))
