"""Describes where a memory's buffers lie, and refuses a schedule that needs more than there is."""

import math
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from mlir import ir

from ...analysis import effects
from ...ir import ops, places, transfers
from ...program.memories import MappedBuffer, Memory, MemoryMap
from ...support.errors import Place, Refusal, ScheduleError
from ..context import TransformContext
from ..pipelining.ring import Ring, Staged
from ..sliding.kept_rows import KEPT_ROWS
from .declared import Placed, assigned_name, memory_of
from .timeline import Frame, Interval, Item

_MAX_ROWS = 40  # of a map in an error


class Maps(list[MemoryMap]):
    """The maps so far, for `explain`, which also shows one that does not fit."""


def describe(
    context: TransformContext, memory: Memory, whole: Frame, symbol: str | None = None
) -> MemoryMap:
    items = list(_buffers_in(whole))
    steps = _steps([interval for item in items for interval in item.intervals])
    buffers, copies = [], Counter[str]()
    for item in items:
        name, line = name_and_line(context, item.op)
        if (file := _imported_maker(context, item.op)) is not None:
            ring = context.tracker.fact(item.op, Ring)
            if ring is not None and not _is_imported(context, ring.place):
                name, line = ring.name, ring.place.line
            else:
                name += f" in {file}"
        copies[name] += 1
        name += f" ({copies[name]})" * (copies[name] > 1)
        live = (n for n, step in enumerate(steps) if any(map(step.meets, item.intervals)))
        frames = list(frames_around(item))
        offset, number = sum(i.offset for i in (item, *frames)), math.prod(f.copies for f in frames)
        stride = next((frame.stride for frame in frames if frame.copies == number > 1), 0)
        buffers.append(MappedBuffer(name, offset, item.bytes, line, tuple(live), number, stride))
    firsts = tuple(places.mention(step.op, context.source) for step in steps)
    buffers.sort(key=lambda buffer: (buffer.offset, buffer.live))
    own = _globals_in(context, memory, whole.op)
    return MemoryMap(memory, whole.bytes + sum(own.values()), tuple(buffers), firsts, symbol, own)


def _imported_maker(context: TransformContext, allocation: ir.Operation) -> str | None:
    """The imported file that made the buffer, whose names and lines are not the schedule's."""
    fact = context.tracker.fact
    made = fact(allocation, Placed) or fact(allocation, Staged) or fact(allocation, Ring)
    return Path(made.place.file).name if made and _is_imported(context, made.place) else None


def _is_imported(context: TransformContext, place: Place) -> bool:
    return context.request.schedule is not None and place.file != context.request.schedule.name


def _steps(intervals: list[Interval]) -> list[Interval]:
    """The moments after which a buffer dies, each with the first op since the one before."""
    steps: list[Interval] = []
    end = -1  # the earliest among the intervals that are live in the latest step
    for interval in sorted(intervals, key=lambda interval: interval.start):
        first = steps.pop().op if interval.start <= end else interval.op
        steps.append(Interval(first, interval.start, interval.start))
        end = min(i.end for i in intervals if i.meets(steps[-1]))
    return steps


def frames_around(item: Item) -> Iterator[Frame]:
    """Innermost first."""
    while item.frame is not None:
        yield (item := item.frame)


def _buffers_in(frame: Frame) -> Iterator[Item]:
    for item in frame.items:
        yield from _buffers_in(item) if isinstance(item, Frame) else [item]


def _globals_in(context: TransformContext, memory: Memory, module: ir.Operation) -> dict[str, int]:
    found = (op for op in ops.children(ops.body(module)) if op.name == "memref.global")
    types = {ops.symbol_name(op): op.attributes["type"].value for op in found}
    return {
        name: math.prod(type_.shape) * (ops.element_bytes(type_.element_type) or 0)
        for name, type_ in types.items()
        if memory_of(context, type_) == memory
    }


def name_and_line(context: TransformContext, allocation: ir.Operation) -> tuple[str, int | None]:
    """The buffer's name in the schedule if it has one, and the line that made it."""
    ring, staged = context.tracker.fact(allocation, Ring), context.tracker.fact(allocation, Staged)
    if (placed := context.tracker.fact(allocation, Placed)) is not None:
        return placed.name, placed.place.line
    if staged is not None:
        name = assigned_name(staged.place) or (ring.name if ring else f"stage{staged.place.line}")
        return name, staged.place.line
    if ring is not None:
        return ring.name, ring.place.line
    line = places.schedule_line(allocation)
    if KEPT_ROWS in allocation.attributes:
        return "kept rows", line
    users = (
        op
        for op in effects.buffer_users(allocation.result)
        if transfers.kind(op) in transfers.DMA_WAITS
    )
    if line is not None and any(users):
        return "DMA tags", line
    place = places.place_of(allocation.location, context.source)
    return f"buffer at {place}" if place else "buffer", line


def check_fits(context: TransformContext, map_: MemoryMap) -> None:
    context.state(Maps).append(map_)
    memory, (heading, *rows) = map_.memory, map_.table()
    if map_.used <= memory.bytes:
        return
    shown = [heading, *rows[:_MAX_ROWS]]
    widths = [max(map(len, column)) for column in zip(*shown)]
    lines = [
        "  ".join(["", name.ljust(widths[0]), *map(str.rjust, numbers, widths[1:]), live])
        for name, *numbers, live in shown
    ]
    lines += [f"  and {len(rows) - _MAX_ROWS:,} more"] if len(rows) > _MAX_ROWS else []
    # The total is in a note, since `tune` counts the points that it prunes by their causes.
    cause = f"memory: the buffers do not fit in the {memory.bytes:,} bytes of '{memory.name}'"
    lines.insert(0, f"they need {map_.used:,} bytes, {map_.used - memory.bytes:,} too many:")
    fix = "fix: use smaller tiles or fewer slots, or keep a buffer in another memory"
    raise ScheduleError(cause, memory.place, [*lines, fix])


@contextmanager
def blaming(context: TransformContext, memory: Memory) -> Iterator[None]:
    """Turns a refusal into an error at the statement that made its buffer, or else at `memory`."""
    try:
        yield
    except Refusal as refusal:
        fact, op = context.tracker.fact, refusal.op
        place = (fact(op, Placed) or fact(op, Staged) or fact(op, Ring) or memory).place
        cause = f"a buffer cannot have a fixed place in memory '{memory.name}': {refusal.cause}"
        quoted = [] if refusal.op is None else [context.quote(refusal.op)]
        raise ScheduleError(cause, place, [*quoted, *refusal.notes]) from None
