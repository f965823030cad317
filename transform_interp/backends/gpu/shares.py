"""One thread's share of an op's iterations under a layout, and how it moves that share in vectors.

A lane of a tensor-core tile has only 2 consecutive elements of a row, but its neighbours have the
next ones. So for 16 bytes of f16, four lanes take four such *runs* each, and transpose them:

    lane 0:  0 1   8 9    16 17  24 25            lane 0:  0 to 7
    lane 1:  2 3   10 11  18 19  26 27     ->     lane 1:  8 to 15      and so on
"""

from __future__ import annotations

import itertools
from collections.abc import Callable, Iterable, Sequence
from copy import copy
from dataclasses import dataclass

from mlir import ir
from mlir.dialects import arith

from ...ir import ops
from ...ir.structured import Structured
from .emitter import GLOBAL, VectorAccessor, View
from .integers import Bool, Int, all_of, as_value
from .iterations import Coords
from .registers import Offsets, RegisterTile, Result
from .spreads import Layout


class Share:
    """The lists have an entry for each of the op's dimensions.

    The thread's group has the part at `corner`, of which `sizes` exist. The thread has the elements
    at `lanes` plus each combination of `offsets` in that part.
    """

    def __init__(
        self, layout: Layout, tile: RegisterTile, numbers: list[Int], extents: list[Int]
    ) -> None:
        """`numbers` says which group of each of the layout's divisions the thread is in."""
        self.layout, self.tile = layout, tile
        self.corner, self.sizes = [Int()] * len(extents), list(extents)
        self.is_active = all_of([n.less(d.groups) for n, d in zip(numbers, layout.divisions)])
        for number, division in zip(numbers, layout.divisions):
            for cut in division.cuts:
                start = number // cut.stride % cut.count * cut.step
                self.corner[cut.key] += start
                self.sizes[cut.key] = (self.sizes[cut.key] - start).minimum(cut.step)
        spreads = [layout.spreads.get(dimension) for dimension in range(len(extents))]
        self.along = [None if spread is None else spread.dimension for spread in spreads]
        self.lanes = [Int() if a is None else Int(0, tile.elements[0][a].value) for a in self.along]
        self.offsets, self._covered = [[0] for _ in spreads], [1] * len(spreads)
        for dimension, spread in layout.spreads.items():
            offsets = sorted({coords[spread.dimension].offset for coords in tile.elements})
            # The others only pad the part to whole fragments.
            self.offsets[dimension] = kept = [at for at in offsets if at < spread.size]
            padded = tile.padded_size(spread.dimension)
            self._covered[dimension] = padded * len(kept) // len(offsets)
        self._firsts = [start + lane for start, lane in zip(self.corner, self.lanes)]

    def elements(self, dimensions: Iterable[int]) -> list[Offsets]:
        """The thread's elements along these dimensions, with the last varying fastest."""
        order = list(dimensions)
        combinations = itertools.product(*(self.offsets[d] for d in order))
        by_dimension = (dict(zip(order, combination)) for combination in combinations)
        return [tuple(at.get(d, 0) for d in range(len(self.along))) for at in by_dimension]

    def coords(self, offsets: Offsets) -> Coords:
        return [first + offset for first, offset in zip(self._firsts, offsets)]

    def exists(self, offsets: Offsets, dimensions: Iterable[int]) -> Bool:
        return all_of([(self.lanes[d] + offsets[d]).less(self.sizes[d]) for d in dimensions])

    def is_full(self, dimensions: Iterable[int]) -> Bool:
        """The answer is the same for all the threads of a group."""
        return all_of([self.sizes[d].equals(self._covered[d]) for d in dimensions])

    def in_tile_order(self) -> list[Offsets]:
        """The element for each of the tile's registers. Padding gets the first that there is."""
        named = ([0 if a is None else c[a].offset for a in self.along] for c in self.tile.elements)
        return [tuple(n if n in kept else 0 for n, kept in zip(at, self.offsets)) for at in named]

    def narrowed(self, elements: list[Offsets]) -> Share:
        """The smallest share that has these elements."""
        share = copy(self)
        share.offsets = [sorted(set(along)) for along in zip(*elements)]
        # Hoisted out of a loop over tiles, each element's index would take a register.
        unhoisted = self.tile.values.emitter.unhoisted
        share.lanes = [lane if lane.value is None else unhoisted(lane) for lane in self.lanes]
        share._firsts = [start + lane for start, lane in zip(self.corner, share.lanes)]
        return share

    def lane_masks(self, dimension: int) -> list[int]:
        along = self.along[dimension]
        return [] if along is None else self.tile.lane_masks(along)

    def has_first_copy(self, dimensions: Iterable[int]) -> Bool:
        """Picks one of the lanes that have the same elements along these dimensions."""
        kept = {self.along[d] for d in dimensions}
        others = (index for a, index in enumerate(self.tile.elements[0]) if a not in kept)
        return all_of([index.equals(0) for index in others])

    def result(
        self, linalg: Structured, number: int, values: Callable[[list[int]], list[ir.Value]]
    ) -> Result:
        axes = [subscript.dimension for subscript in linalg.subscripts[number]]
        corner = [Int() if d is None else self.corner[d] for d in axes]
        sizes = [Int(1) if d is None else self.sizes[d] for d in axes]
        sizes = [_chosen(self.is_active, size, Int()) for size in sizes]
        along = [None if d is None else self.along[d] for d in axes]
        return Result(linalg, number, corner, sizes, along, values)


@dataclass(frozen=True)
class Operand:
    """A buffer in memory, with the dimension along each axis. An axis with none has size 1."""

    view: View
    dimensions: Sequence[int | None]

    @property
    def used(self) -> list[int]:
        return [dimension for dimension in self.dimensions if dimension is not None]

    def position(self, coords: Coords) -> Int:
        return self.view.position([Int() if d is None else coords[d] for d in self.dimensions])

    def element_at(self, offsets: Offsets) -> Offsets:
        """Names the operand's element that an iteration uses."""
        return tuple(offset if d in self.dimensions else 0 for d, offset in enumerate(offsets))


class Vectors:
    """Moves a thread's elements of an operand in `batches`, each of which is one vector for it."""

    def __init__(self, share: Share, operand: Operand, dimension: int) -> None:
        """The operand is contiguous along `dimension`."""
        self.share, self.operand, self.dimension = share, operand, dimension
        offsets, most = share.offsets[dimension], operand.view.memory.chunk_elements
        self.run = next(n for n in (16, 8, 4, 2, 1) if n <= most and _in_runs(offsets, n))
        elements = share.elements([*(d for d in operand.used if d != dimension), dimension])
        self.masks = share.lane_masks(dimension)
        while self.width > most or len(elements) % self.width:
            self.masks = self.masks[:-1]
        self.batches = [elements[n : n + self.width] for n in range(0, len(elements), self.width)]

    @staticmethod
    def of(share: Share, operand: Operand) -> Vectors | None:
        view, emitter = operand.view, share.tile.values.emitter
        axes = zip(operand.dimensions, view.strides)
        along = [d for d, stride in axes if d in share.layout.spreads and stride.constant == 1]
        if view.memory.space != GLOBAL or not isinstance(emitter, VectorAccessor) or not along:
            return None
        vectors = Vectors(share, operand, along[-1] or 0)
        return vectors if vectors.width > 1 else None

    @property
    def width(self) -> int:
        return self.run << len(self.masks)

    def is_aligned(self) -> Bool:
        """The answer is the same for all the threads of a group."""
        view, share = self.operand.view, self.share
        axes = zip(self.operand.dimensions, view.strides)
        steps = [s for d, s in axes if d in share.layout.spreads and d != self.dimension]
        terms = [self.operand.position(share.corner), *steps]
        size = self.width * (ops.element_bytes(view.memory.element) or 1)
        is_whole = [(term % self.width).equals(0) for term in terms]
        return all_of([self._emitter.is_aligned(view.memory, size), *is_whole])

    def load(self, batch: list[Offsets]) -> list[ir.Value]:
        memory, position = self.operand.view.memory, self._position(batch)
        return self._exchanged(self._emitter.load_vector(memory, position, self.width))

    def store(self, batch: list[Offsets], values: list[ir.Value]) -> None:
        memory, position = self.operand.view.memory, self._position(batch)
        self._emitter.store_vector(self._exchanged(values), memory, position)

    @property
    def _emitter(self) -> VectorAccessor:
        emitter = self.share.tile.values.emitter
        assert isinstance(emitter, VectorAccessor)
        return emitter

    def _exchanged(self, values: list[ir.Value]) -> list[ir.Value]:
        runs = [values[first : first + self.run] for first in range(0, self.width, self.run)]
        return [value for run in self.share.tile.exchanged(runs, self.masks) for value in run]

    def _position(self, batch: list[Offsets]) -> Int:
        """Lane `n` of those that exchange has the vector that holds their runs number `n`."""
        coords, member = self.share.coords(batch[0]), self.share.tile.group.member
        for d in self.operand.used:
            back = self.run if d == self.dimension else 0
            runs = enumerate(batch[:: self.run])
            moves = [Int(first[d] - batch[0][d] - back * number) for number, first in runs]
            for mask in self.masks:
                is_low = (member // mask % 2).equals(0)
                moves = [_chosen(is_low, *pair) for pair in zip(moves[::2], moves[1::2])]
            coords[d] += moves[0]
        return self.operand.position(coords)


def _in_runs(offsets: list[int], length: int) -> bool:
    """Whether the offsets come as aligned runs of `length` consecutive numbers."""
    firsts = [offset for offset in offsets if offset % length == 0]
    return offsets == [first + step for first in firsts for step in range(length)]


def _chosen(condition: Bool, one: Int, other: Int) -> Int:
    if one == other or condition is True:
        return one
    return Int.of(arith.select(as_value(condition), one.emit(), other.emit()))
