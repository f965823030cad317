"""Prefetches a view line by line, spread through a compute loop so that they never queue up."""

from dataclasses import dataclass, replace
from functools import reduce

from mlir import ir
from mlir.dialects import arith, memref

from ...analysis.bounds import at_most
from ...analysis.linear import linear, size_of, sizes_of
from ...ir import ops
from ...ir.handles import Tracker
from ...ir.loop import Loop
from ...ir.structured import Structured, is_structured
from ...transforms.context import TransformContext
from ...transforms.rewriting import build, loops, tiling

_LINE_BYTES = 64
_INTO_L2 = 2
_GUESSED_TRIPS = 16
_CHUNK_TRIPS = 16
_SHORT_ROW_BYTES = 1024


class _Chunk:
    """Marks an innermost loop that has been cut short already."""


class _Lines:
    """Numbers the cache lines of a view, row by row. It emits at the insertion point."""

    def __init__(self, view: ir.Value) -> None:
        self.view, self.along = view, _row_axis(view)
        self.per_line = max(_LINE_BYTES // _element_bytes(view), 1)
        sizes = sizes_of(view)
        self.last = build.index(sizes[self.along] - 1)
        # A row that is not aligned touches one more line.
        lines = build.quotient(sizes[self.along] + (2 * self.per_line - 2), self.per_line)
        self.in_row = build.maximum(lines, 1)
        self.rows = {a: build.maximum(n, 1) for a, n in enumerate(sizes) if a != self.along}

    def count(self) -> ir.Value:
        return reduce(arith.muli, self.rows.values(), self.in_row)

    def locate(self, number: ir.Value) -> tuple[dict[int, ir.Value], ir.Value]:
        """The row of a line, and its number within the row."""
        at, line = {}, number
        if self.rows:
            line, number = arith.remui(number, self.in_row), arith.divui(number, self.in_row)
        for axis, size in list(self.rows.items())[:0:-1]:
            at[axis], number = arith.remui(number, size), arith.divui(number, size)
        return {**dict.fromkeys(self.rows, number), **at}, line

    def column(self, line: ir.Value) -> ir.Value:
        return arith.minui(arith.muli(line, build.constant(self.per_line)), self.last)

    def prefetch(self, row: dict[int, ir.Value], column: ir.Value) -> None:
        at = [row.get(axis, column) for axis in range(self.view.type.rank)]
        memref.PrefetchOp(self.view, at, False, _INTO_L2, True)


def _element_bytes(view: ir.Value) -> int:
    return ops.element_bytes(view.type.element_type) or 1


def _row_axis(view: ir.Value) -> int:
    strides = view.type.get_strides_and_offset()[0] if ops.is_strided(view) else []
    return max((a for a, stride in enumerate(strides) if stride == 1), default=view.type.rank - 1)


def sweep_over(view: ir.Value, wanted: ir.Value) -> Loop:
    """A loop that prefetches one line of `view` in each iteration."""
    lines = _Lines(view)
    filled = build.compare("sgt", build.minimum(*sizes_of(view)), build.constant(0))
    total = arith.select(arith.andi(wanted, filled), lines.count(), build.constant(0))
    with build.inside(build.loop(0, total, 1)) as loop:
        row, line = lines.locate(loop.induction)
        lines.prefetch(row, lines.column(line))
    return loop


def spread_at_end(context: TransformContext, sweeps: list[Loop]) -> None:
    """Once the compute after the sweeps has its final loops, share them out among those."""
    handle = context.tracker.handle(sweep.op for sweep in sweeps)
    context.at_end(lambda: _spread_all(context, handle.live()))


@dataclass(frozen=True)
class _Share:
    """Lines `start` to `end` of a sweep."""

    tracker: Tracker
    sweep: ir.Operation
    start: ir.Value
    end: ir.Value

    def emit(self, point: ir.InsertionPoint) -> None:
        with point:
            build.set_operands(self.tracker.clone(self.sweep, named=False), [self.start, self.end])


def _spread_all(context: TransformContext, sweeps: list[ir.Operation]) -> None:
    for sweep in sweeps:
        siblings = ops.children(sweep.block)
        host = _heaviest(siblings[siblings.index(sweep) + 1 :])
        with sweep.location:
            if host is not None and (host := _with_loop(host)) is not None:
                _spread(_Share(context.tracker, sweep, Loop(sweep).lower, Loop(sweep).upper), host)
                context.tracker.erase(sweep)


def _with_loop(op: ir.Operation) -> ir.Operation | None:
    """`op`, with a loop for its first dimension if it is a linalg op; that keeps its order."""
    if not is_structured(op):
        return op
    linalg = Structured(op)
    if linalg.rank < 2 or tiling.unsliceable_operand(linalg, 0) is not None:
        return None
    return tiling.tile_dimension(op, 0, 1).op


def _weight(op: ir.Operation) -> int:
    """A rough count of the float and vector arithmetic that `op` runs."""
    inside = sum(
        _weight(inner) for region in op.regions for block in region for inner in ops.children(block)
    )
    if op.name == "scf.for":
        values = Loop(op).static_bounds()
        return inside * (_GUESSED_TRIPS if values is None else len(values))
    if is_structured(op):
        return (inside + 1) * _GUESSED_TRIPS ** Structured(op).rank
    computes = op.name.startswith(("arith.", "math.", "vector.fma"))
    return inside + (computes and str(op.results[0].type) not in ("index", "i1"))


def _heaviest(candidates: list[ir.Operation]) -> ir.Operation | None:
    hosts = [op for op in candidates if op.name in ("scf.for", "scf.if") or is_structured(op)]
    weights = {op: _weight(op) for op in hosts}
    return max((op for op in hosts if weights[op] > 0), key=weights.__getitem__, default=None)


def _spread(lines: _Share, host: ir.Operation) -> None:
    """Share the lines among the iterations of the loops in `host`."""
    start, end = lines.start, lines.end
    if host.name == "scf.if" and ops.has_body(host, 1):
        for block in (ops.body(host, branch) for branch in (0, 1)):
            _descend(lines, ir.InsertionPoint.at_block_begin(block))
        return
    loop: Loop | None = Loop(host) if host.name == "scf.for" else None
    if loop and not any(op.name == "scf.for" or is_structured(op) for op in ops.walk(host)[1:]):
        view = next(op for op in ops.walk(lines.sweep) if op.name == "memref.prefetch").operands[0]
        row_bytes = size_of(view, _row_axis(view)) * _element_bytes(view)
        if view.type.rank == 1 or not at_most(row_bytes, _SHORT_ROW_BYTES):
            _in_each_iteration(lines, view, loop)
            return
        loop = _in_chunks(lines.tracker, loop)
    if loop is None:
        lines.emit(ir.InsertionPoint(host))
        return
    with ir.InsertionPoint(loop.op):
        trips, one = arith.maxui(loops.trip_count(loop), build.constant(1)), build.constant(1)
        share = arith.divui(arith.addi(arith.subi(end, start), arith.subi(trips, one)), trips)
    with ir.InsertionPoint.at_block_begin(loop.body):
        start = arith.minui(arith.addi(start, arith.muli(loops.iteration_number(loop), share)), end)
        end = arith.minui(arith.addi(start, share), end)
    _descend(replace(lines, start=start, end=end), ir.InsertionPoint.after(ops.producer(end)))


def _descend(lines: _Share, point: ir.InsertionPoint) -> None:
    """Spread the lines through the heaviest loop of the point's block, or else emit them there."""
    if inner := _heaviest([op for op in ops.children(point.block) if not is_structured(op)]):
        _spread(lines, inner)
    else:
        lines.emit(point)


def _in_each_iteration(share: _Share, view: ir.Value, loop: Loop) -> None:
    """HostAction along a row at a fixed pace, which costs the innermost loop few instructions.

    Lines beyond that row, or beyond one for each iteration, are asked for before the loop.
    """
    start, end = share.start, share.end
    with ir.InsertionPoint(loop.op):
        lines, trips = _Lines(view), arith.maxui(loops.trip_count(loop), build.constant(1))
        # With no lines left, the loop asks for the view's first one again. A prefetch cannot fault.
        any_left = build.compare("ult", start, end)
        row, line = lines.locate(arith.select(any_left, start, build.constant(0)))
        wanted = arith.minui(arith.subi(end, start), trips)
        taken = arith.minui(wanted, arith.subi(lines.in_row, line))
        first, stop = lines.column(line), lines.column(arith.addi(line, taken))
        # The pace is in bytes, as whole elements would fall well short of the end.
        size = build.constant(_element_bytes(view))
        pace = arith.divui(arith.muli(arith.subi(stop, first), size), trips)
        rest = arith.addi(start, taken)
    replace(share, start=rest).emit(ir.InsertionPoint(loop.op))
    with ir.InsertionPoint.at_block_begin(loop.body):
        ahead = arith.divui(arith.muli(loops.iteration_number(loop), pace), size)
        lines.prefetch(row, arith.addi(first, ahead))


def _in_chunks(tracker: Tracker, loop: Loop) -> Loop | None:
    """Wrap a long innermost loop in one that runs a few of its iterations at a time."""
    step, values = ops.constant(loop.step), loop.static_bounds()
    short = values is not None and len(values) <= _CHUNK_TRIPS
    plain = isinstance(loop.step.type, ir.IndexType) and not loop.unsigned
    cut = tracker.fact(loop.op, _Chunk) is not None
    if short or cut or not plain or not step or step > 2**31:
        return None
    tracker.note(loop.op, _Chunk())
    with ir.InsertionPoint(loop.op):
        outer = build.loop(loop.lower, loop.upper, step * _CHUNK_TRIPS, loop.inits)
    with build.inside(outer):
        upper = build.minimum(linear(outer.induction) + step * _CHUNK_TRIPS, loop.upper)
    build.wrap(outer, loop.op, 3)
    build.set_operands(loop.op, [outer.induction, upper])
    return outer
