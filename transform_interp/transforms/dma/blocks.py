"""Cuts a copy into blocks, each of which a controller moves in one transfer.

A block is a row, which is contiguous on both sides, repeated along some levels. Axes that follow
each other on both sides are merged first. A row that is too long is folded into shorter ones and a
rest. The axes that give the fewest blocks then become the levels, and loops go over the others:

    4 x 6 x 8 x 16 out of 4 x 10 x 8 x 16 floats      rows of 768, 4 of them
    with rank 2                                       one block: 4 rows of 768
    with rank 2, and rows of at most 1,024 bytes      3 blocks: 4 rows of 256
"""

import math
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, replace
from functools import reduce
from itertools import islice, permutations

from mlir import ir
from mlir.dialects import arith, cf, memref

from ...analysis.bounds import alignment, constant_bound
from ...analysis.linear import Linear, linear, sizes_of
from ...ir import ops
from ...support.errors import Refusal
from ..rewriting import build
from .controller import Controller

_UNLIMITED = 1 << 200
_UNKNOWN_SIZE = 1 << 16  # what an axis with no bound counts as, when choices are compared
_CHOICES = 720


@dataclass(frozen=True)
class Axis:
    """`strides` are in elements: the destination's, then the source's."""

    size: Linear
    strides: tuple[Linear, ...]
    bound: int | None
    origin: int | None = None  # the axis of the copy that it is, if it was not merged or folded

    @property
    def estimate(self) -> int:
        return _UNKNOWN_SIZE if self.bound is None else max(self.bound, 1)


@dataclass(frozen=True)
class Block:
    """`offsets` count elements from the first one of the destination and of the source. Where the
    row is whole and there are no levels, the block also starts at `indices` of both."""

    offsets: tuple[Linear, ...]
    indices: list[ir.Value] | None
    length: Linear
    levels: list[Axis]  # innermost first


@dataclass(frozen=True)
class _Piece:
    row: Axis
    axes: list[Axis]  # outermost first
    offset: Linear


def cut(
    source: ir.Value,
    destination: ir.Value,
    controller: Controller,
    rank: int,
    emit: Callable[[Block], None],
) -> None:
    """Emits the loops over the blocks, and calls `emit` inside them. No block is empty."""
    cutter = _Cutter(controller, rank, source.type)
    whole = _merged(_axes(destination, source), only_row=rank == 1)
    for piece in cutter.pieces(whole):
        cutter.emit(piece, piece is whole, emit)


@contextmanager
def unless_empty(sizes: Sequence[Linear]) -> Iterator[None]:
    with ExitStack() as guards:
        for size in sizes:
            is_positive = build.compare("sgt", build.index(size), build.constant(0))
            guards.enter_context(build.only_if(is_positive))
        yield


def assert_fits(block: Block, controller: Controller, element: int) -> None:
    """For `check`, whose model stands for a controller with these limits."""

    def at_most(option: str, number: Linear) -> None:
        if (limit := getattr(controller, option)) is not None:
            fits = build.compare("ule", build.index(number), build.constant(limit))
            cf.AssertOp(fits, f"a DMA transfer exceeds {option}={limit}")

    row = block.length * element
    at_most("max_rank", Linear(1 + len(block.levels)))
    at_most("max_row_bytes", row)
    at_most("max_bytes", reduce(_times, (axis.size for axis in block.levels), row))
    for axis in block.levels:
        at_most("max_rows", axis.size)
        with unless_empty([axis.size - 1]):
            for stride in axis.strides:
                at_most("max_stride", linear(build.maximum(stride, stride * -1)) * element)


def _axes(*views: ir.Value) -> list[Axis]:
    by_view = []
    for view in views:
        strides = view.type.get_strides_and_offset()[0]
        if build.DYNAMIC in strides:
            found = list(memref.ExtractStridedMetadataOp(view).results)[-len(strides) :]
            strides = [value if n == build.DYNAMIC else n for n, value in zip(strides, found)]
        by_view.append(list(map(linear, strides)))
    return [
        Axis(size, tuple(strides), constant_bound(size), origin)
        for origin, (size, *strides) in enumerate(zip(sizes_of(views[0]), *by_view))
        if size.constant != 1
    ]


def _merged(axes: list[Axis], only_row: bool) -> _Piece:
    row = _grown(Axis(Linear(1), (Linear(1), Linear(1)), 1), axes)
    for inner in [] if only_row else axes[::-1]:
        if any(inner is axis for axis in axes):
            grown = _grown(inner, axes)
            axes[:] = [grown if axis is inner else axis for axis in axes]
    return _Piece(row, axes, Linear())


def _grown(inner: Axis, axes: list[Axis]) -> Axis:
    """Merges each axis that continues `inner` on both sides into it, and drops that from `axes`."""
    others = [axis for axis in axes if axis is not inner]
    while (size := inner.size.constant) is not None:
        continued = tuple(stride * size for stride in inner.strides)
        if (outer := next((axis for axis in others if axis.strides == continued), None)) is None:
            break
        for holder in (axes, others):
            holder[:] = [axis for axis in holder if axis is not outer]
        bound = None if outer.bound is None else outer.bound * size
        inner = Axis(outer.size * size, inner.strides, bound)
    return inner


class _Cutter:
    """Holds the limits, in elements."""

    def __init__(self, controller: Controller, rank: int, type_: ir.Type) -> None:
        size = ops.element_bytes(type_.element_type) or 1
        self.levels, self.copy_rank = rank - 1, type_.rank
        self.rows = controller.max_rows or _UNLIMITED
        self.total, row, self.stride = (
            _UNLIMITED if limit is None else limit // size
            for limit in (controller.max_bytes, controller.max_row_bytes, controller.max_stride)
        )
        self.row = min(row, self.total)
        if not self.row:
            name = "max_row_bytes" if self.total else "max_bytes"
            raise Refusal(f"'{name}' is less than one element, which has {size} bytes")

    def pieces(self, whole: _Piece) -> list[_Piece]:
        """The copy, or else its rows folded to a length that fits, and then what is left over."""
        row = whole.row
        if self.row == _UNLIMITED or (row.bound is not None and row.bound <= self.row):
            return [whole]
        in_reach = min(self.row, self.stride) or self.row
        lengths = [self.row, in_reach, _divisor(alignment(row.size), in_reach)]
        folded = (_folded(whole, length) for length in dict.fromkeys(filter(None, lengths)))
        return min(folded, key=lambda some: sum(self._count(p, self._levels(p)) for p in some))

    def _levels(self, piece: _Piece) -> Sequence[Axis]:
        def in_reach(axis: Axis) -> bool:
            return all(abs(stride.constant or 0) <= self.stride for stride in axis.strides)

        usable = list(filter(in_reach, reversed(piece.axes)))
        count = min(self.levels, len(usable))
        largest = sorted(usable, key=lambda axis: -axis.estimate)[:count]
        choices = [*islice(permutations(usable, count), _CHOICES), largest]
        return min(choices, key=lambda levels: self._count(piece, levels))

    def _count(self, piece: _Piece, levels: Sequence[Axis]) -> int:
        count = math.prod(axis.estimate for axis in _without(piece.axes, levels))
        room = max(self.total // piece.row.estimate, 1)
        for axis in levels:
            tile = min(axis.estimate, self.rows, room)
            count, room = count * -(-axis.estimate // tile), room // tile
        return count

    def emit(self, piece: _Piece, is_whole: bool, emit: Callable[[Block], None]) -> None:
        chosen, length = self._levels(piece), piece.row.size
        offsets, levels = [piece.offset] * 2, []
        indices = [build.constant(0)] * self.copy_rank
        with ExitStack() as nest:

            def enter(axis: Axis, step: Linear) -> Linear:
                at = nest.enter_context(build.inside(build.loop(0, axis.size, step))).induction
                offsets[:] = [o + _times(linear(at), s) for o, s in zip(offsets, axis.strides)]
                if axis.origin is not None:
                    indices[axis.origin] = at
                return linear(at)

            nest.enter_context(unless_empty([length, *(axis.size for axis in chosen)]))
            for axis in _without(piece.axes, chosen):
                enter(axis, Linear(1))
            bounds = [axis.bound for axis in (piece.row, *chosen)]
            fits = (
                self.total == _UNLIMITED or math.prod(b or _UNLIMITED for b in bounds) <= self.total
            )
            room = None if fits else _quotient(Linear(self.total), length)
            for axis in chosen:
                if (tile := self._tile(axis, room)) is not None:
                    left = axis.size - enter(axis, tile)
                    is_even = tile.constant is not None and not alignment(axis.size) % tile.offset
                    axis = replace(
                        axis, size=tile if is_even else linear(build.minimum(tile, left))
                    )
                levels.append(axis)
                room = None if room is None else _quotient(room, axis.size)
            emit(
                Block(tuple(offsets), indices if is_whole and not levels else None, length, levels)
            )

    def _tile(self, axis: Axis, room: Linear | None) -> Linear | None:
        """How much of a level one block takes, if that may be less than all."""
        limits = [] if room is None else [room]
        limits += [Linear(self.rows)] * (self.rows != _UNLIMITED)
        for stride in (s for s in axis.strides if s.terms and self.stride != _UNLIMITED):
            reach = build.constant(self.stride)
            in_reach = build.compare("sle", build.maximum(stride, stride * -1), reach)
            limits += [linear(arith.select(in_reach, build.index(axis.size), build.constant(1)))]
        if any(limit.terms for limit in limits):
            return linear(build.minimum(*limits))
        tile = min((limit.offset for limit in limits), default=None)
        fits = tile is None or (axis.bound is not None and axis.bound <= tile)
        return None if fits else Linear(max(tile or 1, 1))


def _folded(whole: _Piece, length: int) -> list[_Piece]:
    row = whole.row
    count = build.quotient(row.size, length)
    bound = None if row.bound is None else row.bound // length
    outer = [Axis(count, (Linear(length),) * 2, bound)] * (count.constant != 1)
    full = _Piece(replace(row, size=Linear(length), bound=length), whole.axes + outer, Linear())
    if not alignment(row.size) % length:
        return [full]
    left = row.size - count * length
    rest = replace(row, size=left, bound=left.constant or length - 1)
    return [full, _Piece(rest, whole.axes, count * length)]


def _divisor(number: int, limit: int) -> int | None:
    """The largest divisor up to `limit`, unless it would make the rows tiny."""
    fewest = max(-(-number // limit), 1)
    found = next((number // n for n in range(fewest, fewest + 4096) if not number % n), 0)
    return found if 2 * found >= min(limit, 32) else None


def _without(axes: list[Axis], some: Sequence[Axis]) -> list[Axis]:
    return [axis for axis in axes if not any(axis is other for other in some)]


def _times(left: Linear, right: Linear) -> Linear:
    if right.constant is not None:
        return left * right.constant
    return linear(arith.muli(build.index(left), build.index(right)))


def _quotient(left: Linear, right: Linear) -> Linear:
    if left.constant is not None and right.constant is not None:
        return Linear(left.offset // max(right.offset, 1))
    return linear(arith.divui(build.index(left), build.index(right)))
