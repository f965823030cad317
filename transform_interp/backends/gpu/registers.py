"""A tile of outputs that a thread holds in registers: how it is filled, updated and stored."""

import itertools
import math
from collections.abc import Callable

from mlir import ir

from ...analysis.linear import Linear
from ...analysis.windows import window_of
from .accumulators import Accumulator
from .machine import Memory
from .numbers import Int, all_of
from .points import Iterations, Point, ThreadGroup
from .values import Values

_MAX_UNROLLED_UPDATES = 1024


class RegisterTile:
    """Made afresh to begin, to update and to end it. This base has one thread hold it all."""

    def __init__(
        self,
        values: Values,
        held: Accumulator,
        team: ThreadGroup,
        registers: Memory | None,
        updating: bool,
    ) -> None:
        self.values, self.held, self.team = values, held, team
        self.op = Iterations(values, held.op, with_inputs=updating)
        self.output = held.op.outputs.start
        self.points = self.held_points()
        element = held.output.type.element_type
        self.registers = registers or values.machine.private(element, len(self.points))

    def held_points(self) -> list[Point]:
        """For each register. One that lies past a ragged edge is never stored."""
        op = self.op
        ranges = (range(max(b or 1, 1) if d in op.parallel else 1) for d, b in enumerate(op.bounds))
        return [list(map(Int, point)) for point in itertools.product(*ranges)]

    def reach(self, dimension: int) -> int:
        return self.op.bounds[dimension] or 1

    def get(self, number: int) -> ir.Value:
        return self.values.machine.load(self.registers, Int(number))

    def set(self, number: int, value: ir.Value) -> None:
        self.values.machine.store(value, self.registers, Int(number))

    def update(self) -> None:
        op, reductions = self.op, self.held.op.reductions
        steps = [op.bounds[dimension] or 0 for dimension in reductions]

        def step(points: list[Point], at: Point) -> None:
            loaded: dict[object, ir.Value] = {}
            for number, point in enumerate(points):
                moved = [at[d] if d in reductions else own for d, own in enumerate(point)]
                self.set(number, op.evaluate(moved, {self.output: self.get(number)}, loaded)[0])

        def unrolled() -> None:
            for at in itertools.product(*map(range, steps)):
                found = dict(zip(reductions, at))
                step(self.points, [Int(found.get(d, 0)) for d in range(len(op.bounds))])

        def looped() -> None:
            with self.values.only_if(all_of([Int().less(op.extents[d]) for d in op.parallel])):
                lasts = [size - 1 for size in op.extents]  # a row past the edge repeats the last
                clamped = {
                    (d, at): at.minimum(lasts[d]) for p in self.points for d, at in enumerate(p)
                }
                points = [[clamped[pair] for pair in enumerate(point)] for point in self.points]
                with op.counting(points[0], reductions) as at:
                    step(points, at)

        short = 0 < math.prod(steps) * len(self.points) <= _MAX_UNROLLED_UPDATES
        full = short and all_of([size.equals(b or 0) for size, b in zip(op.extents, op.bounds)])
        self.values.either(full, unrolled, looped)

    def begin(self) -> None:
        first, corner = self.held.first, self._corner()
        giver = None if first is None else Iterations(self.values, first)

        def fill(number: int, point: Point) -> None:
            if giver is None:
                self.set(number, self.op.load(self.output, point))
            else:
                self.set(number, giver.evaluate(self._in_whole(corner, point), {})[0])

        if (
            first is not None and first.op.name == "linalg.fill"
        ):  # it reads nothing, so needs no edge
            for number, point in enumerate(self.points):
                fill(number, point)
        else:
            self._for_each_element(fill)

    def end(self) -> None:
        followers = [Iterations(self.values, op, self.held.holds) for op in self.held.followers]
        corner = self._corner()

        def finish(number: int, point: Point) -> None:
            value, place = self.get(number), self._in_whole(corner, point)
            for follower in followers:
                results = follower.evaluate(place, dict.fromkeys(follower.given, value))
                for output, result in zip(follower.linalg.outputs, results):
                    if output in follower.given:
                        value = result
                    else:
                        follower.store(result, output, place)
            if self.held.is_stored:
                self.op.store(value, self.output, point)

        self._for_each_element(finish)

    def _for_each_element(self, emit: Callable[[int, Point], None]) -> None:
        op = self.op

        def each(guarded: bool) -> None:
            for number, point in enumerate(self.points):
                tests = [point[d].less(op.extents[d]) for d in op.parallel] if guarded else []
                with self.values.only_if(all_of(tests)):
                    emit(number, point)

        full = all_of([op.extents[d].equals(self.reach(d)) for d in op.parallel])
        self.values.either(full, lambda: each(False), lambda: each(True))

    def _corner(self) -> list[Int]:
        """Where this tile begins in the box that the absorbed ops work on."""
        own, whole = window_of(self.held.output), self.held.whole
        if whole is None:
            return [Int()] * len(own.kept)
        shifts: list[Linear] = [own.offsets[axis] - whole.offsets[axis] for axis in own.kept]
        return [
            sum((self.values.index(a.value) * c for a, c in s.terms.items()), Int(s.offset))
            for s in shifts
        ]

    def _in_whole(self, corner: list[Int], point: Point) -> Point:
        subscripts = self.held.op.subscripts[self.output]
        return [
            start + point[subscript.dimension or 0] for start, subscript in zip(corner, subscripts)
        ]
