"""A tile of outputs that a thread holds in registers: how it is filled, updated and stored."""

import itertools
import math
from collections.abc import Callable

from mlir import ir

from ...analysis.windows import window_of
from .accumulators import Accumulator
from .emitter import Memory
from .integers import Int, all_of
from .iterations import Coords, Iterations, ThreadGroup
from .values import Values

_MAX_UNROLLED_UPDATES = 1024


class RegisterTile:
    """An accumulator's registers. In this base class, one thread holds the whole tile.

    A new instance is made for each of `begin`, `update` and `end`. They share only `registers`.
    """

    def __init__(
        self,
        values: Values,
        accumulator: Accumulator,
        group: ThreadGroup,
        registers: Memory | None,
        updating: bool,
    ) -> None:
        self.values, self.accumulator, self.group = values, accumulator, group
        self.op = Iterations(values, accumulator.op, with_inputs=updating)
        self.output = accumulator.op.outputs.start
        self.elements = self.register_coords()
        element = accumulator.output.type.element_type
        self.registers = registers or values.emitter.private(element, len(self.elements))

    def register_coords(self) -> list[Coords]:
        """The coordinates of each register's element. One past a ragged edge is never stored."""
        op = self.op
        ranges = (range(max(b or 1, 1) if d in op.parallel else 1) for d, b in enumerate(op.bounds))
        return [list(map(Int, coords)) for coords in itertools.product(*ranges)]

    def padded_size(self, dimension: int) -> int:
        return self.op.bounds[dimension] or 1

    def get(self, number: int) -> ir.Value:
        return self.values.emitter.load(self.registers, Int(number))

    def set(self, number: int, value: ir.Value) -> None:
        self.values.emitter.store(value, self.registers, Int(number))

    def update(self) -> None:
        op, reductions = self.op, self.accumulator.op.reductions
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

    def begin(self) -> None:
        first, corner = self.accumulator.initializer, self._corner()
        initializer = None if first is None else Iterations(self.values, first)

        def fill(number: int, coords: Coords) -> None:
            if initializer is None:
                self.set(number, self.op.load(self.output, coords))
            else:
                self.set(number, initializer.evaluate(self._in_whole(corner, coords), {})[0])

        if first is not None and first.op.name == "linalg.fill":  # no reads, so no edge test
            for number, coords in enumerate(self.elements):
                fill(number, coords)
        else:
            self._for_each_element(fill)

    def end(self) -> None:
        holds = self.accumulator.holds
        followers = [Iterations(self.values, op, holds) for op in self.accumulator.followers]
        corner = self._corner()

        def finish(number: int, coords: Coords) -> None:
            value, in_whole = self.get(number), self._in_whole(corner, coords)
            for follower in followers:
                given = dict.fromkeys(follower.register_operands, value)
                results = follower.evaluate(in_whole, given)
                for output, result in zip(follower.linalg.outputs, results):
                    if output in given:
                        value = result
                    else:
                        follower.store(result, output, in_whole)
            if self.accumulator.is_stored:
                self.op.store(value, self.output, coords)

        self._for_each_element(finish)

    def _for_each_element(self, emit: Callable[[int, Coords], None]) -> None:
        op = self.op

        def emit_all(guarded: bool) -> None:
            for number, coords in enumerate(self.elements):
                in_bounds = [coords[d].less(op.extents[d]) for d in op.parallel] if guarded else []
                with self.values.only_if(all_of(in_bounds)):
                    emit(number, coords)

        is_full = all_of([op.extents[d].equals(self.padded_size(d)) for d in op.parallel])
        self.values.either(is_full, lambda: emit_all(False), lambda: emit_all(True))

    def _corner(self) -> list[Int]:
        """Where this tile begins in the box that the absorbed ops work on."""
        window, whole = window_of(self.accumulator.output), self.accumulator.whole
        if whole is None:
            return [Int()] * len(window.kept)
        shifts = [window.offsets[axis] - whole.offsets[axis] for axis in window.kept]
        return [
            sum((self.values.index(a.value) * c for a, c in s.terms.items()), Int(s.offset))
            for s in shifts
        ]

    def _in_whole(self, corner: list[Int], coords: Coords) -> Coords:
        subscripts = self.accumulator.op.subscripts[self.output]
        return [start + coords[s.dimension or 0] for start, s in zip(corner, subscripts)]
