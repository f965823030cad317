"""Prefetches a view one cache line at a time, spread through the compute so that none queue up.

`prefetch_loop` emits a loop over the view's lines. When the schedule ends and the compute after it
has its final loops, that loop is replaced by pieces inside them, each with a range of the lines.
"""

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
_GUESSED_TRIP_COUNT = 16
_CHUNK_ITERATIONS = 16
_SHORT_ROW_BYTES = 1024


class _Chunked:
    """Marks an innermost loop that `_in_chunks` has split already."""


class _Lines:
    """Numbers the cache lines of a view, row by row. Its methods emit at the insertion point."""

    def __init__(self, view: ir.Value) -> None:
        self.view, self.axis = view, _row_axis(view)
        self.per_line = max(_LINE_BYTES // _element_bytes(view), 1)
        sizes = sizes_of(view)
        self.last = build.index(sizes[self.axis] - 1)
        # A row that is not aligned touches one more line.
        lines = build.quotient(sizes[self.axis] + (2 * self.per_line - 2), self.per_line)
        self.per_row = build.maximum(lines, 1)
        self.rows = {a: build.maximum(n, 1) for a, n in enumerate(sizes) if a != self.axis}

    def count(self) -> ir.Value:
        return reduce(arith.muli, self.rows.values(), self.per_row)

    def locate(self, number: ir.Value) -> tuple[dict[int, ir.Value], ir.Value]:
        """The indices of line `number`'s row, by axis, and the line's number within that row."""
        at, line = {}, number
        if self.rows:
            line, number = arith.remui(number, self.per_row), arith.divui(number, self.per_row)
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


def prefetch_loop(view: ir.Value, enabled: ir.Value) -> Loop:
    """Emits a loop that prefetches one line of `view` in each iteration, if `enabled`."""
    lines = _Lines(view)
    nonempty = build.compare("sgt", build.minimum(*sizes_of(view)), build.constant(0))
    total = arith.select(arith.andi(enabled, nonempty), lines.count(), build.constant(0))
    with build.inside(build.loop(0, total, 1)) as loop:
        row, line = lines.locate(loop.induction)
        lines.prefetch(row, lines.column(line))
    return loop


def spread_at_end(context: TransformContext, prefetch_loops: list[Loop]) -> None:
    """When the schedule ends, spreads each prefetch loop through the compute that follows it."""
    handle = context.tracker.handle(loop.op for loop in prefetch_loops)
    context.at_end(lambda: _spread_all(context, handle.live()))


@dataclass(frozen=True)
class _LineRange:
    """The iterations from `start` to `end` of a prefetch loop."""

    tracker: Tracker
    loop: ir.Operation
    start: ir.Value
    end: ir.Value

    def emit(self, point: ir.InsertionPoint) -> None:
        with point:
            build.set_operands(self.tracker.clone(self.loop, named=False), [self.start, self.end])


def _spread_all(context: TransformContext, prefetch_loops: list[ir.Operation]) -> None:
    for op in prefetch_loops:
        siblings = ops.children(op.block)
        compute = _heaviest(siblings[siblings.index(op) + 1 :])
        with op.location:
            if compute is not None and (compute := _with_loop(compute)) is not None:
                _spread(_LineRange(context.tracker, op, Loop(op).lower, Loop(op).upper), compute)
                context.tracker.erase(op)


def _with_loop(op: ir.Operation) -> ir.Operation | None:
    """`op`, or for a linalg op a new loop over its first dimension, which keeps its order."""
    if not is_structured(op):
        return op
    linalg = Structured(op)
    has_views = all(map(ops.is_strided, filter(ops.is_memref, op.operands)))
    if linalg.rank < 2 or not has_views or tiling.unsliceable_operand(linalg, 0) is not None:
        return None
    return tiling.tile_dimension(op, 0, 1).op


def _weight(op: ir.Operation) -> int:
    """A rough count of the float and vector arithmetic that `op` runs."""
    blocks = (block for region in op.regions for block in region)
    inside = sum(_weight(inner) for block in blocks for inner in ops.children(block))
    if op.name == "scf.for":
        values = Loop(op).static_bounds()
        return inside * (_GUESSED_TRIP_COUNT if values is None else len(values))
    if is_structured(op):
        return (inside + 1) * _GUESSED_TRIP_COUNT ** Structured(op).rank
    computes = op.name.startswith(("arith.", "math.", "vector.fma"))
    return inside + (computes and str(op.results[0].type) not in ("index", "i1"))


def _heaviest(candidates: list[ir.Operation]) -> ir.Operation | None:
    nests = [op for op in candidates if op.name in ("scf.for", "scf.if") or is_structured(op)]
    weights = {op: weight for op in nests if (weight := _weight(op)) > 0}
    return max(weights, key=weights.__getitem__, default=None)


def _spread(lines: _LineRange, compute: ir.Operation) -> None:
    """Divides the lines evenly among the iterations of the loops in `compute`."""
    if compute.name == "scf.if" and ops.has_body(compute, 1):
        for block in (ops.body(compute, branch) for branch in (0, 1)):
            _descend(lines, ir.InsertionPoint.at_block_begin(block))
        return
    loop: Loop | None = Loop(compute) if compute.name == "scf.for" else None
    if loop and not any(op.name == "scf.for" or is_structured(op) for op in ops.walk(compute)[1:]):
        view = next(op for op in ops.walk(lines.loop) if op.name == "memref.prefetch").operands[0]
        row_bytes = size_of(view, _row_axis(view)) * _element_bytes(view)
        if view.type.rank == 1 or not at_most(row_bytes, _SHORT_ROW_BYTES):
            _in_each_iteration(lines, view, loop)
            return
        loop = _in_chunks(lines.tracker, loop)
    if loop is None:
        lines.emit(ir.InsertionPoint(compute))
        return
    with ir.InsertionPoint(loop.op):
        start, end = lines.start, lines.end
        count, one = arith.maxui(loops.trip_count(loop), build.constant(1)), build.constant(1)
        share = arith.divui(arith.addi(arith.subi(end, start), arith.subi(count, one)), count)
    with ir.InsertionPoint.at_block_begin(loop.body):
        start = arith.minui(arith.addi(start, arith.muli(loops.iteration_number(loop), share)), end)
        end = arith.minui(arith.addi(start, share), end)
    _descend(replace(lines, start=start, end=end), ir.InsertionPoint.after(ops.producer(end)))


def _descend(lines: _LineRange, point: ir.InsertionPoint) -> None:
    """Spreads the lines through the heaviest loop in `point`'s block, or emits them at `point`."""
    if inner := _heaviest([op for op in ops.children(point.block) if not is_structured(op)]):
        _spread(lines, inner)
    else:
        lines.emit(point)


def _in_each_iteration(assigned: _LineRange, view: ir.Value, loop: Loop) -> None:
    """Prefetches along one row with a fixed stride, which costs an innermost loop little.

    The lines beyond that row, or beyond one for each iteration, are prefetched before the loop.
    """
    start, end = assigned.start, assigned.end
    with ir.InsertionPoint(loop.op):
        lines, count = _Lines(view), arith.maxui(loops.trip_count(loop), build.constant(1))
        # With no lines left, the loop prefetches the view's first line again, which cannot fault.
        any_left = build.compare("ult", start, end)
        row, line = lines.locate(arith.select(any_left, start, build.constant(0)))
        wanted = arith.minui(arith.subi(end, start), count)
        taken = arith.minui(wanted, arith.subi(lines.per_row, line))
        first, stop = lines.column(line), lines.column(arith.addi(line, taken))
        # The stride is in bytes: rounded down to elements, it would stop well short of the end.
        size = build.constant(_element_bytes(view))
        stride = arith.divui(arith.muli(arith.subi(stop, first), size), count)
        first_left_over = arith.addi(start, taken)
    replace(assigned, start=first_left_over).emit(ir.InsertionPoint(loop.op))
    with ir.InsertionPoint.at_block_begin(loop.body):
        ahead = arith.divui(arith.muli(loops.iteration_number(loop), stride), size)
        lines.prefetch(row, arith.addi(first, ahead))


def _in_chunks(tracker: Tracker, loop: Loop) -> Loop | None:
    """Splits a long innermost loop into chunks, and returns the loop over them, or None."""
    step, values = ops.constant(loop.step), loop.static_bounds()
    short = values is not None and len(values) <= _CHUNK_ITERATIONS
    plain = isinstance(loop.step.type, ir.IndexType) and not loop.unsigned
    chunked = tracker.fact(loop.op, _Chunked) is not None
    if short or chunked or not plain or not step or step > 2**31:
        return None
    tracker.note(loop.op, _Chunked())
    with ir.InsertionPoint(loop.op):
        outer = build.loop(loop.lower, loop.upper, step * _CHUNK_ITERATIONS, loop.inits)
    with build.inside(outer):
        upper = build.minimum(linear(outer.induction) + step * _CHUNK_ITERATIONS, loop.upper)
    build.wrap(outer, loop.op, 3)
    build.set_operands(loop.op, [outer.induction, upper])
    return outer
