"""Replaces a tile, and the loops that accumulate into it, by vector code."""

import itertools
from dataclasses import dataclass

from mlir import ir
from mlir.dialects import arith, memref, tensor, vector

from ...analysis.coverage import Overwrites
from ...analysis.linear import linear
from ...ir import ops
from ...ir.handles import Tracker
from ...ir.loop import Loop
from ...ir.structured import COMBINERS, Structured
from ...support.errors import Place
from ..rewriting import build, loops
from ..rewriting.tiling import extent
from .body import Body
from .lanes import Lanes, Row
from .shape import TileShape

_MAX_UNROLLED_STEPS = 16
_MAX_UNROLLED_ROWS = 128
_NEUTRAL = {"add": -0.0, "mul": 1, "xor": 0}


@dataclass(frozen=True)
class Vectorized:
    """Marks the writes that stand for a vectorized op."""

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
        """`sizes` has the extent of each ragged dimension; the lanes begin at `first`, or 0."""
        linalg, shape = Structured(tile.op), self.shape
        targets, positions = _outputs_before(tile, linalg)
        with ir.InsertionPoint(tile.region):
            rows = self._rows(sizes, first)
            initial = [
                self._initial(linalg, row, output, target, bool(tile.nest))
                for row in rows
                for output, target in zip(linalg.outputs, targets)
            ]
        # The nest is rebuilt from the outside in, to carry vectors in place of the outputs.
        nest, held = [], initial
        after = ir.InsertionPoint.after(tile.region)
        later = [ops.uses(tile.region.results[p]) for p in positions[-1]]
        for op, dropped in zip(reversed(tile.nest), reversed(positions)):
            nest.append(loops.recarry(self.tracker, Loop(op), held, dropped))
            held = nest[-1].carried[-len(held) :]
        with ir.InsertionPoint(tile.op):
            held = self._run_steps(Body(Structured(tile.op)), shape.steps, rows, held, 1)
        for loop in reversed(nest):
            build.set_operands(loop.terminator, held, first=len(loop.carried) - len(held))
            held = list(loop.op.results)[-len(held) :]
        with after:
            writes = self._write_back(linalg, rows, held, targets, bool(nest))
        for target, uses in zip(targets, later):
            build.redirect(uses, target)
        self.tracker.replace(tile.op, writes)
        for write in writes:
            self.tracker.note(write, self.mark)

    def _rows(self, sizes: dict[int, ir.Value], first: ir.Value | None) -> list[Row]:
        """One for each vector of the tile. Rows past a ragged edge repeat the last real one."""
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

    def _lane_groups(self, valid: ir.Value | None, first: ir.Value) -> list[tuple[Lanes, ir.Value]]:
        """LLVM keeps a vector in registers only if its length is a power of two."""
        shape, total = self.shape, self.shape.lanes
        in_one = valid is not None or shape.reduces_lanes or total == ops.power_of_two_above(total)
        width = total if in_one else shape.register_lanes
        groups = []
        for start in range(0, total, width):
            count = min(width, total - start)
            padded = ops.power_of_two_above(count)
            real = build.constant(count) if valid is None and padded > count else valid
            groups.append((Lanes(shape.lane, padded, real), build.index(linear(first) + start)))
        return groups

    def _initial(
        self, linalg: Structured, row: Row, output: int, target: ir.Value, looped: bool
    ) -> ir.Value:
        lanes, point = row
        element = target.type.element_type
        if self.shape.reduces_lanes and (kind := _combiner(linalg, output)) in _NEUTRAL:
            return lanes.spread(build.constant(_NEUTRAL[kind], element))
        if looped and _adds_last(linalg, output):
            return lanes.spread(build.constant(_NEUTRAL["add"], element))
        if looped or linalg.reductions or linalg.reads(output):
            return lanes.spread(lanes.read(linalg, output, target, point))
        return lanes.spread(build.constant(0, element))

    def _run_steps(
        self, body: Body, steps: list[int], rows: list[Row], held: list[ir.Value], copies: int
    ) -> list[ir.Value]:
        """Accumulate over the reduction dimensions in `steps`, in their original order."""
        if not steps:
            return self._step(body, rows, held)
        dimension, *rest = steps
        size = extent(body.linalg, dimension)
        count = size.constant
        if (
            count is not None
            and count <= _MAX_UNROLLED_STEPS
            and (count <= 1 or copies * count * len(rows) <= _MAX_UNROLLED_ROWS)
        ):
            for step in map(build.constant, range(count)):
                moved = [(lanes, {**point, dimension: step}) for lanes, point in rows]
                held = self._run_steps(body, rest, moved, held, copies * count)
            return held
        with build.inside(build.loop(0, size, 1, held)) as loop:
            moved = [(lanes, {**point, dimension: loop.induction}) for lanes, point in rows]
            updated = self._run_steps(body, rest, moved, loop.carried, copies)
            build.set_operands(loop.terminator, updated)
        return list(loop.op.results)

    def _step(self, body: Body, rows: list[Row], held: list[ir.Value]) -> list[ir.Value]:
        count = len(body.linalg.outputs)
        results = body.emit(rows, [held[n : n + count] for n in range(0, len(held), count)])
        updated = [value for row in results for value in row]
        if self.shape.reduces_lanes and (mask := rows[0][0].mask) is not None:
            return [arith.select(mask, new, old) for new, old in zip(updated, held)]
        return updated

    def _write_back(
        self,
        linalg: Structured,
        rows: list[Row],
        held: list[ir.Value],
        targets: list[ir.Value],
        looped: bool,
    ) -> list[ir.Operation]:
        """Store the rows, updating `held`, and `targets` if they are tensors."""
        cells = [(*row, n, output) for row in rows for n, output in enumerate(linalg.outputs)]
        # All loads come before any store, because a repeated row must not be added twice.
        for cell, (lanes, point, n, output) in enumerate(cells):
            if self.shape.reduces_lanes:
                before = lanes.read(linalg, output, targets[n], point)
                held[cell] = _reduce(linalg, output, held[cell], before)
            elif looped and _adds_last(linalg, output):
                before = lanes.read(linalg, output, targets[n], point)
                held[cell] = arith.addf(lanes.spread(before), held[cell])
        writes = []
        for (lanes, point, n, output), value in zip(cells, held):
            if not self.shape.reduces_lanes:
                write = lanes.write(linalg, output, value, targets[n], point)
            else:
                store = tensor.InsertOp if linalg.on_tensors else memref.StoreOp
                write = store(value, targets[n], build.subscripts(linalg, output, point)).operation
            if linalg.on_tensors:
                targets[n] = write.result
            elif linalg.covers(output):
                self.tracker.note(write, Overwrites())
            writes.append(write)
        return writes


def _outputs_before(tile: Tile, linalg: Structured) -> tuple[list[ir.Value], list[list[int]]]:
    """The outputs as they enter the nest, and their places among what each loop carries."""
    targets = [linalg.operands[output] for output in linalg.outputs]
    if not linalg.on_tensors:
        return targets, [[] for _ in tile.nest] or [[]]
    positions = []
    for loop in map(Loop, tile.nest):
        positions.append([loop.carried.index(target) for target in targets])
        targets = [loop.inits[position] for position in positions[-1]]
    return targets, positions or [list(range(len(targets)))]


def _adds_last(linalg: Structured, output: int) -> bool:
    """A sum starts from zero and takes in the output at the end, so that it never waits for it."""
    combiner = linalg.combiner(output)
    wide = isinstance(linalg.body.arguments[output].type, ir.F32Type | ir.F64Type)
    return wide and combiner is not None and combiner.name == "arith.addf"


def _combiner(linalg: Structured, output: int) -> str:
    combiner = linalg.combiner(output)
    assert combiner is not None
    return COMBINERS[combiner.name]


def _reduce(linalg: Structured, output: int, lanes: ir.Value, initial: ir.Value) -> ir.Value:
    kind = ir.Attribute.parse(f"#vector.kind<{_combiner(linalg, output)}>")
    is_float = isinstance(initial.type, ir.FloatType)
    flags = ir.Attribute.parse("#arith.fastmath<reassoc>") if is_float else None
    return vector.reduction(initial.type, kind, lanes, acc=initial, fastmath=flags)
