"""Makes a staged input fetch only the rows that the previous iteration did not have.

A row is an index along the one axis on which the window moves. The shared rows pass through a
carry buffer. For a window of 3 rows that moves by 1:

    for i:                              for i:
        copy x[i:i+3] -> b                  if first: copy x[i:i+2] -> b[0:2]
        compute(b)              ->          copy x[i+2:i+3] -> b[2:3]
                                            if not first: copy carry -> b[0:2]
                                            compute(b)
                                            if not last: copy b[1:3] -> carry

`b` still holds the whole window and carries nothing, so it can be a ring, and the two fetches can
run ahead. The two moves belong to the compute. `kept_rows.py` makes one move of them in the end.
"""

from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass
from itertools import pairwise

from mlir import ir
from mlir.dialects import arith

from ...analysis.linear import Linear, linear
from ...ir import places
from ...ir.handles import Handle
from ...support.errors import Place, Refusal, Refused
from ..buffers.layout import Layout
from ..context import TransformContext
from ..rewriting import build
from .fetches import Fetch, fetch_into, size_at
from .kept_rows import Carry, clamped, move_rows, new_carry, rows_of
from .motion import Motion, Run, Sweep, runs_at_most_once, sweeps_of
from .padded import Padded, padded_sources
from .read_rows import ReadRows


@dataclass(frozen=True)
class Sliding:
    """What a `stage` statement asked for. On tensors it marks the buffers, until they exist."""

    at: Handle
    place: Place
    read: tuple[ReadRows, ...] = ()  # patterns that leave rows out, sparsest first
    skips_pad: bool = False  # the source is a pad that is to be made only in the buffer


def slide_recorded(context: TransformContext) -> None:
    """Slides the buffers that were staged on tensors."""
    requests: dict[Place, dict[ir.Operation, Sliding]] = {}
    for allocation, sliding in context.tracker.noted(Sliding):
        requests.setdefault(sliding.place, {})[allocation] = sliding
    for place, buffers in requests.items():
        try:
            slide(context, buffers)
        except Refusal as refusal:
            raise Refused(f"stage: {refusal.cause}", place, refusal.notes) from None


def slide(context: TransformContext, buffers: dict[ir.Operation, Sliding]) -> None:
    fetches = [fetch_into(context, buffer, sliding.at) for buffer, sliding in buffers.items()]
    requests = {fetch.copy: sliding for fetch, sliding in zip(fetches, buffers.values())}
    pads = padded_sources(context, [f for f in fetches if requests[f.copy].skips_pad])
    replaced = []
    for sweep in sweeps_of(context, fetches):
        first = sweep.runs[0][0]
        sliding = requests[first.copy]
        with places.made_by("stage", sliding.place.line, first.copy.location):
            replaced += _slide(context, sweep, sliding, pads.get(first.whole_window.base))
    for fetch in replaced:
        context.tracker.erase(fetch.copy)
    for pad in pads.values():
        pad.erase(context)


def _slide(
    context: TransformContext, sweep: Sweep, sliding: Sliding, pad: Padded | None
) -> list[Fetch]:
    """Emits the new fetches and the moves. Returns the fetches that they replace."""
    fetches, motion = [fetch for run in sweep.runs for fetch in run], sweep.motion
    shares = motion is not None and motion.shared != Linear()
    # A row that one window skips is kept as it is, so the next window must skip it too.
    steps = [motion.distance.offset, *motion.distance.terms.values()] if motion and shares else []
    usable = (r for r in sliding.read if motion and r.axis == motion.axis)
    every_row = ReadRows(motion.axis if motion else 0)
    read = next((r for r in usable if not any(step % r.period for step in steps)), every_row)
    fetcher = _Fetcher(context, read, pad)
    if motion and shares:
        _Slider(context, motion, fetcher).sweep(sweep.runs, sliding.at)
    elif pad or read != every_row:
        for fetch in fetches:
            with ir.InsertionPoint(fetch.copy):
                fetcher.rows(fetch, Linear(), fetch.sizes[read.axis])
    else:
        return []
    return fetches


@dataclass(frozen=True)
class _Fetcher:
    context: TransformContext
    read: ReadRows
    pad: Padded | None

    def rows(self, fetch: Fetch, start: Linear, count: Linear) -> None:
        """Copies those of `count` rows of the window, from `start` on, that the op reads."""
        read, end = self.read, start + count
        if not (start.terms or end.terms) and read.has_all(range(start.offset, end.offset)):
            read = ReadRows(read.axis)
        for remainder in read.remainders:
            before, until = (_rows_below(row, remainder, read.period) for row in (start, end))
            first, taken, period = before * read.period + remainder, until - before, read.period
            if taken.constant == 0:
                continue
            if period > 1 and self.context.tracker.fact(fetch.allocation, Layout) is not None:
                with build.inside(build.loop(0, taken, 1)) as loop:  # panels have no strided views
                    self._copy(fetch, first + linear(loop.induction) * period, Linear(1), 1)
            else:
                self._copy(fetch, first, taken, period)

    def _copy(self, fetch: Fetch, first: Linear, count: Linear, period: int) -> None:
        axis = self.read.axis
        target = rows_of(fetch.buffer, axis, first, count, period)
        if self.pad is None:
            copy = build.copy(rows_of(fetch.copy.operands[0], axis, first, count, period), target)
        else:
            offsets, strides = list(fetch.whole_window.offsets), [1] * target.type.rank
            offsets[axis], strides[axis] = offsets[axis] + first, period
            copy = self.pad.copy(offsets, strides, target)
        self.context.tracker.add_successor(fetch.copy, copy)


@dataclass(frozen=True)
class _Slider:
    context: TransformContext
    motion: Motion
    fetcher: _Fetcher

    @property
    def _first_kept(self) -> int:
        return self.motion.distance.offset if self.motion.is_backwards else 0

    def sweep(self, runs: list[Run], at: Handle) -> None:
        """The remainders share a second carry, so that the main loop's can be taken out."""
        first, main = runs[0][0], runs[0][0].loop
        sizes = first.sizes
        sizes[self.motion.axis] = self.motion.shared
        with ir.InsertionPoint(main.op):
            fact = Carry(at, self.motion.axis, self._first_kept)
            carries = [new_carry(self.context, first.buffer, sizes, fact) for _ in runs[:2]]
        for number, run in enumerate(runs):
            carry, loop = carries[min(number, 1)], run[0].loop
            with ir.InsertionPoint(run[0].copy):
                is_first = build.compare("eq", loop.induction, main.lower)
                self._fill(run[0], self._earlier_sizes(runs[: number + 1]), carry, is_first)
            for earlier, fetch in pairwise(run):
                with ir.InsertionPoint(fetch.copy):
                    self._save(earlier, carry)
                    self._fill(fetch, [earlier.sizes[self.motion.axis]], carry, None)
            with build.inside(loop):
                has_next = build.compare("ugt", arith.subi(loop.upper, loop.induction), loop.step)
                if not runs_at_most_once(loop):
                    with build.only_if(has_next):
                        self._save(run[-1], carry)
                if run is not runs[-1]:
                    with _unless(has_next):
                        self._save(run[-1], carries[1])

    def _earlier_sizes(self, runs: list[Run]) -> list[Linear]:
        """Emits the sizes that the window before the first one of the last run may have had."""
        ends = [(run[-1], run[-1].loop.upper) for run in runs[:-1]]
        if not (ends and runs_at_most_once(runs[-1][0].loop)):
            ends.append((runs[-1][-1], runs[-1][0].loop.induction))
        return [
            size_at(self.context, fetch, self.motion.axis, linear(end) - linear(fetch.loop.step))
            for fetch, end in ends
        ]

    def _fill(
        self, fetch: Fetch, earlier_sizes: list[Linear], carry: ir.Value, is_first: ir.Value | None
    ) -> None:
        """Fetches the new rows. The others come from the carry, unless the window is the first."""
        motion, start = self.motion, Linear(self._first_kept)
        axis, size = motion.axis, fetch.sizes[motion.axis]
        kept = clamped(motion.shared, *(each - motion.distance for each in earlier_sizes), size)
        if is_first is not None:
            with build.only_if(is_first):
                self.fetcher.rows(fetch, start, kept)
        self.fetcher.rows(fetch, Linear() if motion.is_backwards else kept, size - kept)
        with nullcontext() if is_first is None else _unless(is_first):
            move_rows(rows_of(carry, axis, 0, kept), rows_of(fetch.buffer, axis, start, kept))

    def _save(self, fetch: Fetch, carry: ir.Value) -> None:
        motion, axis = self.motion, self.motion.axis
        count = clamped(motion.shared, fetch.sizes[axis] - motion.distance)
        start = Linear() if motion.is_backwards else motion.distance
        move_rows(rows_of(fetch.buffer, axis, start, count), rows_of(carry, axis, 0, count))


def _rows_below(row: Linear, remainder: int, period: int) -> Linear:
    """How many of the rows before `row` have this remainder."""
    return build.quotient(row + (period - 1 - remainder), period)


@contextmanager
def _unless(condition: ir.Value) -> Iterator[None]:
    with build.only_if(arith.xori(condition, build.constant(1, condition.type))):
        yield
