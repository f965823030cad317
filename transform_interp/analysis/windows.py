"""Folds a chain of slices into one box of the value that it starts from."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass

from mlir import ir

from ..ir import ops
from ..ir.loop import Loop
from ..ir.slices import Slice
from .bounds import at_most, equal, minimum_operands
from .linear import Linear, linear, size_of, sizes_of


@dataclass(frozen=True)
class Window:
    """A box of `base`. Axis `a` of the slice that it describes is axis `kept[a]` of `base`."""

    base: ir.Value
    offsets: list[Linear]
    sizes: list[Linear]
    kept: list[int]

    @staticmethod
    def whole(base: ir.Value) -> Window:
        rank = base.type.rank
        return Window(base, [Linear()] * rank, sizes_of(base), list(range(rank)))

    def narrowed(self, offsets: list[Linear], sizes: list[Linear]) -> Window:
        """The box at `offsets` and of `sizes`, both given in the axes of the slice."""
        new_offsets, new_sizes = list(self.offsets), list(self.sizes)
        for axis, offset, size in zip(self.kept, offsets, sizes):
            new_offsets[axis] += offset
            new_sizes[axis] = size
        return Window(self.base, new_offsets, new_sizes, self.kept)

    def same_box(self, other: Window) -> bool:
        pairs = zip(self.offsets + self.sizes, other.offsets + other.sizes)
        return self.base == other.base and all(equal(a, b) for a, b in pairs)

    def holds(self, other: Window) -> bool:
        return self.base == other.base and all(
            at_most(start, inner) and at_most(inner + inner_size, start + size)
            for start, size, inner, inner_size in self._axes(other)
        )

    def disjoint(self, other: Window) -> bool:
        """Whether the boxes cannot overlap, given that each atom has the same value in both."""
        return self.base == other.base and any(
            at_most(start + size, second) or at_most(second + second_size, start)
            for start, size, second, second_size in self._axes(other)
        )

    def _axes(self, other: Window) -> list[tuple[Linear, Linear, Linear, Linear]]:
        return list(zip(self.offsets, self.sizes, other.offsets, other.sizes))


def window_of(value: ir.Value, stop: Callable[[ir.Value], bool] = lambda value: False) -> Window:
    """The box that `value` is, through dense slices and casts. `stop` may choose the base."""
    op = None if stop(value) else ops.producer(value)
    if op is not None and op.name in ("memref.cast", "tensor.cast"):
        source = op.operands[0]
        return window_of(source, stop) if ops.is_ranked(source) else Window.whole(value)
    part = None if op is None else Slice.of(value)
    if part is None or not part.is_dense:
        return Window.whole(value)
    outer = window_of(part.whole, stop)
    box = outer.narrowed([linear(o) for o in part.offsets], [linear(s) for s in part.sizes])
    return Window(box.base, box.offsets, box.sizes, [outer.kept[axis] for axis in part.kept])


def same_slice(first: Slice, second: Slice) -> bool:
    """Whether both slices take the same elements of their sources, along the same axes."""
    entries = ([*s.offsets, *s.sizes, *s.strides] for s in (first, second))
    return first.kept == second.kept and all(
        (type(a) is type(b) and a == b) or equal(linear(a), linear(b)) for a, b in zip(*entries)
    )


def is_tile_size(size: Linear, loop: Loop) -> bool:
    """Whether `size` is the minimum of the loop's step and of what is left of its range."""
    step, left = linear(loop.step), linear(loop.upper) - linear(loop.induction)
    if size == step:
        return at_most(step, left)
    whole = linear(loop.upper) - linear(loop.lower)
    if size == whole and at_most(whole, step):  # the loop has at most one iteration
        return True
    if equal(size, left):
        return at_most(left, step)
    atom = next(iter(size.terms), None)
    op = ops.producer(atom.value) if atom and size == Linear(0, {atom: 1}) else None
    return op is not None and minimum_operands(op) in ([step, left], [left, step])


def partitions(loop: Loop, part: Slice) -> bool:
    """Whether the iterations of `loop` take each element of `part.whole` exactly once."""
    if not part.is_dense or linear(loop.lower) != Linear():
        return False
    tiled = 0
    for axis, (offset, size) in enumerate(zip(part.offsets, part.sizes)):
        extent = size_of(part.whole, axis)
        if linear(offset) == linear(loop.induction):
            tiled += 1
            if not (equal(linear(loop.upper), extent) and is_tile_size(linear(size), loop)):
                return False
        elif linear(offset) != Linear() or not equal(linear(size), extent):
            return False
    return tiled == 1 or (not tiled and len(loop.static_bounds() or ()) == 1)
