"""The registers of a box, and the tile of them that an anchor updates."""

from __future__ import annotations

import itertools
import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property

from mlir import ir

from ...ir.structured import Structured
from .emitter import Memory, TargetEmitter
from .integers import Int, all_of
from .iterations import Coords, Iterations, ThreadGroup
from .spreads import bounds_of
from .values import Values

# Names one of a thread's iterations of an op: the constant part of each of its coordinates.
Offsets = tuple[int, ...]
_MAX_UNROLLED_UPDATES = 1024


@dataclass(frozen=True)
class Registers:
    """The registers of one operand of an op, whose axes run along the op's `dimensions`.

    All the ops that use a box share its `memory` and its `slots`.
    """

    emitter: TargetEmitter
    memory: Memory
    slots: dict[Offsets, int]
    dimensions: tuple[int, ...]

    def get(self, offsets: Offsets) -> ir.Value:
        return self.emitter.load(self.memory, self._slot(offsets))

    def set(self, offsets: Offsets, value: ir.Value) -> None:
        self.emitter.store(value, self.memory, self._slot(offsets))

    def _slot(self, offsets: Offsets) -> Int:
        key = tuple(offsets[dimension] for dimension in self.dimensions)
        return Int(self.slots.setdefault(key, len(self.slots)))


@dataclass(frozen=True)
class Result:
    """One group's part of operand `number` of an op, which is about to be written to memory.

    The lists have an entry for each axis of the operand. `corner` is where the part begins in it,
    and `sizes` how much of the part exists, which may be 0 or less. `along` is the anchor's
    dimension that the axis is laid out as, if any. `values` emits the values of some registers,
    given by their positions in `register_coords`; those past an edge are arbitrary.
    """

    linalg: Structured
    number: int
    corner: list[Int]
    sizes: list[Int]
    along: list[int | None]
    values: Callable[[list[int]], list[ir.Value]]


class RegisterTile:
    """The sums of an anchor in one group of threads. In this base class, that is one thread.

    Instances are short-lived. One that only gives a layout has no `registers`, and may be outside
    the anchor's loops, where `op` does not exist.
    """

    def __init__(
        self,
        values: Values,
        linalg: Structured,
        group: ThreadGroup,
        registers: Mapping[int, Registers],
    ) -> None:
        self.values, self.linalg, self.group, self.registers = values, linalg, group, registers
        self.output, self.bounds = linalg.outputs.start, bounds_of(linalg)
        self.elements = self.register_coords()

    @cached_property
    def op(self) -> Iterations:
        return Iterations(self.values, self.linalg)

    def register_coords(self) -> list[Coords]:
        """The coordinates of each register's element. One past a ragged edge is never stored.

        Along each dimension they differ only by constants, which come in every combination.
        """
        sizes = (1 if d in self.linalg.reductions else b for d, b in enumerate(self.bounds))
        ranges = (range(max(size or 1, 1)) for size in sizes)
        return [list(map(Int, coords)) for coords in itertools.product(*ranges)]

    def padded_size(self, dimension: int) -> int:
        return self.bounds[dimension] or 1

    def lane_masks(self, dimension: int) -> list[int]:
        """The bits of a lane's number that move its elements along the dimension, nearest first."""
        return []

    def exchanged(self, runs: list[list[ir.Value]], masks: list[int]) -> list[list[ir.Value]]:
        """Among the lanes that differ in `masks`, run `a` of lane `b` and run `b` of `a` swap."""
        return runs

    def get(self, number: int) -> ir.Value:
        return self.registers[self.output].get(offsets_of(self.elements[number]))

    def set(self, number: int, value: ir.Value) -> None:
        self.registers[self.output].set(offsets_of(self.elements[number]), value)

    def settle(self) -> None:
        """Follows the loops in which only anchors touch the sums, so that other ops may then.

        All the threads come here, also those whose group had no part to update.
        """

    def write(self, result: Result, by_threads: Callable[[], None]) -> None:
        """Writes a whole tile to global memory. `by_threads` has each thread store its elements.

        All the threads come here, also those whose group has no part of the result.
        """
        by_threads()

    def update(self) -> None:
        op, reductions = self.op, self.linalg.reductions
        counts = [op.bounds[dimension] or 0 for dimension in reductions]

        def accumulate(elements: list[Coords], at: Coords) -> None:
            loaded: dict[object, ir.Value] = {}
            for number, coords in enumerate(elements):
                moved = [at[d] if d in reductions else index for d, index in enumerate(coords)]
                self.set(number, op.evaluate(moved, {self.output: self.get(number)}, loaded)[0])

        def unrolled() -> None:
            for at in itertools.product(*map(range, counts)):
                by_dimension = dict(zip(reductions, at))
                coords = [Int(by_dimension.get(d, 0)) for d in range(len(op.bounds))]
                accumulate(self.elements, coords)

        def looped() -> None:
            with self.values.only_if(all_of([Int().less(op.extents[d]) for d in op.parallel])):
                lasts = [size - 1 for size in op.extents]  # a row past the edge repeats the last
                pairs = (pair for coords in self.elements for pair in enumerate(coords))
                clamped = {(d, at): at.minimum(lasts[d]) for d, at in pairs}
                elements = [[clamped[pair] for pair in enumerate(c)] for c in self.elements]
                with op.counting(elements[0], reductions) as at:
                    accumulate(elements, at)

        is_short = 0 < math.prod(counts) * len(self.elements) <= _MAX_UNROLLED_UPDATES
        is_full = (size.equals(bound or 0) for size, bound in zip(op.extents, op.bounds))
        self.values.either(is_short and all_of(list(is_full)), unrolled, looped)


def offsets_of(coords: Coords) -> Offsets:
    return tuple(index.offset for index in coords)
