"""Replaces a tile, and the loops that accumulate into it, by vector code."""

import itertools
from dataclasses import dataclass

from mlir import ir
from mlir.dialects import arith, memref, tensor, vector

from ...analysis.bounds import alignment
from ...analysis.coverage import Overwrites
from ...analysis.linear import Linear, linear
from ...ir import ops
from ...ir.handles import Tracker
from ...ir.loop import Loop
from ...ir.structured import Structured
from ...support.errors import Place
from ..rewriting import build, loops
from ..rewriting.tiling import extent
from .body import Body
from .dots import DotBody, Groups
from .lanes import Lanes, Row
from .ordered_lanes import select_in_order
from .shape import TileShape

_MAX_UNROLLED_ITERATIONS = 16
_MAX_UNROLLED_ROWS = 128
_NEUTRAL = {"add": -0.0, "mul": 1, "xor": 0}

Values = list[ir.Value]


@dataclass(frozen=True)
class Vectorized:
    """Marks the writes that replace a vectorized op."""

    place: Place


@dataclass(frozen=True)
class Tile:
    """An op, and the loops around it (innermost first) that keep its outputs in registers."""

    op: ir.Operation
    nest: list[ir.Operation]

    @property
    def region(self) -> ir.Operation:
        return self.nest[-1] if self.nest else self.op


@dataclass(frozen=True)
class Emitter:
    tracker: Tracker
    shape: TileShape
    mark: Vectorized

    def emit(self, tile: Tile, sizes: dict[int, ir.Value], first: ir.Value | None = None) -> None:
        """Replaces the tile. `sizes` has the ragged extents; the lanes start at `first`, or 0."""
        linalg, shape = Structured(tile.op), self.shape
        outputs, positions = _outputs_before(tile, linalg)
        with ir.InsertionPoint(tile.region):
            rows = self._rows(sizes, first)
            vectors = [
                self._initial(linalg, row, output, destination, bool(tile.nest))
                for row in self._summing(rows)
                for output, destination in zip(linalg.outputs, outputs)
            ]
            dot = shape.dot and DotBody(linalg, shape.dot, rows)
            vectors = dot.with_corrections(vectors) if dot else vectors
        # The nest is rebuilt from the outside in, to carry vectors in place of the outputs.
        nest, after = [], ir.InsertionPoint.after(tile.region)
        later_uses = [ops.uses(tile.region.results[p]) for p in positions[-1]]
        for op, dropped in zip(reversed(tile.nest), reversed(positions)):
            nest.append(loops.with_iter_args(self.tracker, Loop(op), vectors, dropped))
            vectors = nest[-1].carried[-len(vectors) :]
        with ir.InsertionPoint(tile.op):
            linalg = Structured(tile.op)
            body = DotBody(linalg, shape.dot, rows) if shape.dot else Body(linalg)
            vectors = self._accumulate(body, shape.reductions, rows, vectors, 1)
        for loop in reversed(nest):
            build.set_operands(loop.terminator, vectors, first=len(loop.carried) - len(vectors))
            vectors = list(loop.op.results)[-len(vectors) :]
        with after:
            vectors = dot.corrected(vectors) if dot else vectors
            writes = self._write_back(linalg, rows, vectors, outputs, bool(nest))
        for destination, uses in zip(outputs, later_uses):
            build.redirect(uses, destination)
        self.tracker.replace(tile.op, writes)
        for write in writes:
            self.tracker.note(write, self.mark)

    def _rows(self, sizes: dict[int, ir.Value], first: ir.Value | None) -> list[Row]:
        """A row for each vector of the tile. Rows past a ragged edge repeat the last real row."""
        zero, choices = build.constant(0), []
        for dimension in self.shape.rows:
            rows = [zero, *map(build.constant, range(1, self.shape.bound(dimension)))]
            if dimension in sizes:
                last = arith.subi(sizes[dimension], build.constant(1))
                rows[1:] = [build.minimum(row, last) for row in rows[1:]]
            choices.append(rows)
        groups = self._lane_groups(sizes.get(self.shape.lane), zero if first is None else first)
        return [
            (lanes, {self.shape.lane: start, **dict(zip(self.shape.rows, row))})
            for row in itertools.product(*choices)
            for lanes, start in groups
        ]

    def _summing(self, rows: list[Row]) -> list[Row]:
        """The rows' accumulators. A dot product along the lanes needs one lane for each group."""
        if self.shape.dot is None or not self.shape.reduces_lanes:
            return rows
        size = self.shape.dot.size
        return [(Lanes(lanes.dimension, lanes.count // size, None), at) for lanes, at in rows]

    def _lane_groups(self, valid: ir.Value | None, first: ir.Value) -> list[tuple[Lanes, ir.Value]]:
        """Splits the lanes into vectors of power-of-two length, which LLVM keeps in registers."""
        shape, total = self.shape, self.shape.lanes
        in_one = valid is not None or shape.reduces_lanes or total == ops.next_power_of_two(total)
        width = total if in_one else shape.register_lanes
        groups = []
        for start in range(0, total, width):
            count = min(width, total - start)
            padded = ops.next_power_of_two(count)
            real = build.constant(count) if valid is None and padded > count else valid
            groups.append((Lanes(shape.lane, padded, real), build.index(linear(first) + start)))
        return groups

    def _in_order(self, linalg: Structured) -> bool:
        """Whether the lanes run along a reduction whose terms must keep their order."""
        return self.shape.reduces_lanes and not linalg.commutes

    def _initial(
        self, linalg: Structured, row: Row, output: int, destination: ir.Value, looped: bool
    ) -> ir.Value:
        lanes, point = row
        element = destination.type.element_type
        if self._in_order(linalg):
            return lanes.broadcast(lanes.read(linalg, output, destination, point))
        if self.shape.reduces_lanes and (combiner := _combiner(linalg, output)) in _NEUTRAL:
            return lanes.broadcast(build.constant(_NEUTRAL[combiner], element))
        if looped and _adds_last(linalg, output):
            return lanes.broadcast(build.constant(_NEUTRAL["add"], element))
        if looped or linalg.reductions or linalg.reads(output):
            return lanes.broadcast(lanes.read(linalg, output, destination, point))
        return lanes.broadcast(build.constant(0, element))

    def _accumulate(
        self, body: Body, reductions: list[int], rows: list[Row], vectors: Values, copies: int
    ) -> Values:
        """Runs the `reductions` in their original order. `copies` is the unroll factor so far."""
        if not reductions and self._in_order(body.linalg):
            return select_in_order(body, rows, vectors)
        if not reductions:
            updated = body.emit(rows, vectors)
            mask = rows[0][0].mask
            if self.shape.reduces_lanes and mask is not None and self.shape.dot is None:
                return [arith.select(mask, new, old) for new, old in zip(updated, vectors)]
            return updated
        dimension, size = reductions[0], extent(body.linalg, reductions[0])
        if self.shape.dot is None or dimension != self.shape.group:
            return self._repeat(body, reductions, rows, vectors, copies, Linear(), size, 1)
        step = self.shape.dot.size
        whole = size if alignment(size) % step == 0 else build.quotient(size, step) * step
        grouped: list[Row] = [(Groups(lanes, dimension, step), point) for lanes, point in rows]
        vectors = self._repeat(body, reductions, grouped, vectors, copies, Linear(), whole, step)
        sums, corrections = vectors[: len(rows)], vectors[len(rows) :]
        rest = self._repeat(Body(body.linalg), reductions, rows, sums, copies, whole, size, 1)
        return rest + corrections

    def _repeat(
        self,
        body: Body,
        reductions: list[int],
        rows: list[Row],
        vectors: Values,
        copies: int,
        start: Linear,
        stop: Linear,
        step: int,
    ) -> Values:
        """Runs the first of the `reductions` over a range, and the others inside it."""
        dimension, *inner = reductions
        length = (stop - start).constant
        count = None if length is None else length // step
        max_count = min(_MAX_UNROLLED_ITERATIONS, _MAX_UNROLLED_ROWS // (copies * len(rows)))
        if count is not None and count <= max(max_count, 1):
            for index in (build.index(start + n * step) for n in range(count)):
                moved = [(lanes, {**point, dimension: index}) for lanes, point in rows]
                vectors = self._accumulate(body, inner, moved, vectors, copies * count)
            return vectors
        with build.inside(build.loop(start, stop, step, vectors)) as loop:
            moved = [(lanes, {**point, dimension: loop.induction}) for lanes, point in rows]
            updated = self._accumulate(body, inner, moved, loop.carried, copies)
            build.set_operands(loop.terminator, updated)
        return list(loop.op.results)

    def _write_back(
        self, linalg: Structured, rows: list[Row], vectors: Values, outputs: Values, looped: bool
    ) -> list[ir.Operation]:
        """Stores the rows. Updates `vectors` in place, and also `outputs` if they are tensors."""
        cells = [(*row, n, output) for row in rows for n, output in enumerate(linalg.outputs)]
        # All loads come before any store, because a repeated row must not be added twice.
        for cell, (lanes, point, n, output) in enumerate(cells):
            if self._in_order(linalg):
                vectors[cell] = vector.extract(vectors[cell], [], [0])
            elif self.shape.reduces_lanes:
                before = lanes.read(linalg, output, outputs[n], point)
                vectors[cell] = _reduce(linalg, output, vectors[cell], before)
            elif looped and _adds_last(linalg, output):
                before = lanes.read(linalg, output, outputs[n], point)
                vectors[cell] = arith.addf(lanes.broadcast(before), vectors[cell])
        writes = []
        for (lanes, point, n, output), value in zip(cells, vectors):
            if not self.shape.reduces_lanes:
                write = lanes.write(linalg, output, value, outputs[n], point)
            else:
                store = tensor.InsertOp if linalg.on_tensors else memref.StoreOp
                write = store(value, outputs[n], build.subscripts(linalg, output, point)).operation
            if linalg.on_tensors:
                outputs[n] = write.result
            elif linalg.covers(output):
                self.tracker.note(write, Overwrites())
            writes.append(write)
        return writes


def _outputs_before(tile: Tile, linalg: Structured) -> tuple[Values, list[list[int]]]:
    """The outputs before the nest, and their positions among each loop's carried values."""
    outputs = [linalg.operands[output] for output in linalg.outputs]
    if not linalg.on_tensors:
        return outputs, [[] for _ in tile.nest] or [[]]
    positions = []
    for loop in map(Loop, tile.nest):
        positions.append([loop.carried.index(destination) for destination in outputs])
        outputs = [loop.inits[position] for position in positions[-1]]
    return outputs, positions or [list(range(len(outputs)))]


def _adds_last(linalg: Structured, output: int) -> bool:
    """Whether a sum starts from zero and adds the output last, so as not to wait for its load."""
    combiner = linalg.combiner(output)
    wide = isinstance(linalg.body.arguments[output].type, ir.F32Type | ir.F64Type)
    return wide and combiner is not None and combiner.name == "arith.addf"


def _combiner(linalg: Structured, output: int) -> str:
    kind = linalg.accumulators.kind(output - linalg.outputs.start)
    assert kind is not None
    return kind


def _reduce(linalg: Structured, output: int, lanes: ir.Value, initial: ir.Value) -> ir.Value:
    combiner = ir.Attribute.parse(f"#vector.kind<{_combiner(linalg, output)}>")
    is_float = isinstance(initial.type, ir.FloatType)
    flags = ir.Attribute.parse("#arith.fastmath<reassoc>") if is_float else None
    return vector.reduction(initial.type, combiner, lanes, acc=initial, fastmath=flags)
