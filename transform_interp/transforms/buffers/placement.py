"""Where a tensor's elements will be in memory, and whether two tensors may share any."""

from __future__ import annotations

from dataclasses import dataclass, field, replace

from mlir import ir

from ...analysis.bounds import at_most, equal
from ...analysis.linear import linear, sizes_of
from ...analysis.windows import same_slice
from ...ir import ops
from ...ir.slices import Slice


@dataclass(eq=False)
class Storage:
    """The buffer that some tensors will share."""

    writer: ir.Operation | None  # only ops directly in this function or loop may write it
    tensors: list[ir.Value] = field(default_factory=list)  # that it holds, or has held
    is_written: bool = False


@dataclass(frozen=True)
class Reshaped:
    source: ir.Value


@dataclass(frozen=True, eq=False)
class Placement:
    """The part of a storage that a tensor occupies: `root`, then the slices and reshapes in `path`.

    The root lies in one of `storages`; there are several only if a branch chooses among them. A
    tensor that nothing has written yet has no contents, so no write can disturb it.
    """

    storages: tuple[Storage, ...]
    root: object = field(default_factory=object)
    path: tuple[Slice | Reshaped, ...] = ()
    has_contents: bool = True

    def written(self) -> Placement:
        return replace(self, has_contents=True)

    def sliced(self, part: Slice) -> Placement:
        return replace(self, path=(*self.path, part))

    def reshaped(self, op: ir.Operation) -> Placement:
        """The placement after the reshape `op`, which cancels any reshapes that it undoes."""
        path = (*self.path, Reshaped(op.operands[0]))
        for length in reversed(range(len(path))):
            if not isinstance(earlier := path[length], Reshaped):
                break
            if _same_shape(earlier.source, op.result):
                return replace(self, path=path[:length])
        return replace(self, path=path)

    def holds(self, other: Placement) -> bool:
        """Whether `other` is this placement, or a slice or reshape of it."""
        return self.root is other.root and self._common_prefix(other) == len(self.path)

    def is_same(self, other: Placement) -> bool:
        return len(self.path) == len(other.path) and self.holds(other)

    def may_overlap(self, other: Placement) -> bool:
        if self.root is not other.root:
            return any(storage in other.storages for storage in self.storages)
        common = self._common_prefix(other)
        diverging = [*self.path[common : common + 1], *other.path[common : common + 1]]
        parts = [view for view in diverging if isinstance(view, Slice) and view.is_dense]
        return len(parts) < 2 or not (_ends_before(*parts) or _ends_before(*parts[::-1]))

    def _common_prefix(self, other: Placement) -> int:
        for count, (left, right) in enumerate(zip(self.path, other.path)):
            are_slices = isinstance(left, Slice) and isinstance(right, Slice)
            if left is not right and not (are_slices and same_slice(left, right)):  # type: ignore[arg-type]
                return count
        return min(len(self.path), len(other.path))


def one_of(choices: list[Placement]) -> Placement:
    """The placement of a value that is one of `choices`, such as the result of a branch."""
    has_contents = any(choice.has_contents for choice in choices)
    if all(choices[0].is_same(choice) for choice in choices[1:]):
        return replace(choices[0], has_contents=has_contents)
    storages = dict.fromkeys(storage for choice in choices for storage in choice.storages)
    return Placement(tuple(storages), has_contents=has_contents)


def _same_shape(first: ir.Value, second: ir.Value) -> bool:
    if not (ops.is_ranked(first) and ops.is_ranked(second)) or first.type.rank != second.type.rank:
        return False
    return all(map(equal, sizes_of(first), sizes_of(second)))


def _ends_before(first: Slice, second: Slice) -> bool:
    axes = zip(first.offsets, first.sizes, second.offsets)
    return any(at_most(linear(start) + linear(size), linear(other)) for start, size, other in axes)
