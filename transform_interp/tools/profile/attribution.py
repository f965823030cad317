"""Turns clock readings and samples into the time of each of the user's ops."""

import linecache
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from ...program.profiling import COMPUTE, Segment, Shaping, Stretch
from ...support.errors import printable
from ..measure.peaks import Peak, measure_peak
from .recording import Measurement, Recording
from .result import Group, OpTime, Part, Profile, ScheduleLine, Source
from .work import WorkCounter, total_of

_JOINING = Stretch(frozenset(), "start and join threads", None)


def attribute(measured: Measurement, name: str, params: Mapping[str, Any]) -> Profile:
    """Times are means over the faster half of the runs, so that those of the ops add up."""
    recordings, runs = measured.recordings, len(measured.seconds)
    kept = np.argsort(measured.seconds)[: (runs + 1) // 2]
    ops = [op for each in recordings for op in _Attribution(each, kept).op_times()]
    peaks = {count: measure_peak(count) for count in sorted({op.threads for op in ops} or {1})}
    ops = [_rated(op, peaks) for op in ops]
    alike: dict[object, list[int]] = {}
    for position, op in enumerate(ops):
        alike.setdefault(_likeness(op), []).append(position)
    groups = [Group(each, _rated(_total([ops[n] for n in each]), peaks)) for each in alike.values()]
    ticks = sum((len(each.probes.segments) + 1) * each.calls for each in recordings)
    once = [
        float(seconds)
        for each in recordings
        for segment, seconds in zip(each.probes.segments, each.first)
        if segment.runs_once
    ]
    return Profile(
        kernel=name,
        params=dict(params),
        shapes=[],
        default_shapes=False,
        seconds=float(np.mean(np.take(measured.seconds, kept))),
        runs=runs,
        accounted_seconds=sum(op.seconds for op in ops),
        clock_seconds=ticks * measured.tick_seconds,
        precompute_seconds=sum(once) if once else None,
        operations=total_of(op.operations for op in ops),
        peaks=list(peaks.values()),
        ops=ops,
        groups=sorted(groups, key=lambda group: -group.total.seconds),
        in_pytorch=[],
    )


class _Attribution:
    def __init__(self, recording: Recording, kept: Any) -> None:
        self.recording, self.kernel = recording, recording.probes.kernel
        self.segments, self.work = (
            recording.probes.segments,
            WorkCounter(self.kernel, recording.sizes),
        )
        self.seconds = np.mean(np.take(recording.runs, kept, axis=0), axis=0).tolist()
        self.regions = {segment.ops for segment in self.segments}
        self.seen: dict[int, Counter[tuple[int, ...]]] = {}
        for (segment, marks), count in recording.samples.items():
            self.seen.setdefault(segment, Counter())[marks] += count

    def op_times(self) -> list[OpTime]:
        """Nests with one main op count as one, such as a matmul, its packing and its remainder."""
        nests: dict[tuple[int | None, tuple[int, ...]], list[int]] = {}
        for number, segment in enumerate(self.segments):
            if segment.runs_once:
                continue
            positions = self.work.positions(segment.ops, segment.calls)
            main = max(positions, key=self._weight, default=None)
            nests.setdefault((main, () if main is None else segment.calls), []).append(number)
        return [self._op_time(*key, numbers) for key, numbers in nests.items()]

    def _weight(self, position: int) -> tuple[float, float]:
        work = self.work.of([position])
        unknown = float("inf")
        return (
            unknown if work.operations is None else work.operations,
            unknown if work.bytes is None else work.bytes,
        )

    def _op_time(self, main: int | None, calls: tuple[int, ...], numbers: list[int]) -> OpTime:
        segments, times = [self.segments[number] for number in numbers], self.recording.calls
        positions = self.work.positions((op for each in segments for op in each.ops), calls)
        work, first = self.work.of(positions), None if main is None else self.kernel.work[main]
        others = {self.kernel.work[n].op for n in positions} - {first.op if first else -1}
        statements = dict.fromkeys(line for each in segments for line in each.statements)
        parts, busy, samples = self._parts(numbers)
        return OpTime(
            op=self._source(first.op) if first else None,
            fused=[self._source(op) for op in sorted(others)],
            called_from=[self._source(op) for op in calls],
            extents=self.work.extents(first) if first else [],
            element=first.element if first else "",
            calls=times,
            seconds=sum(self.seconds[number] for number in numbers),
            operations=work.operations and work.operations * times,
            bytes=work.bytes and work.bytes * times,
            gflops=None,
            gbps=None,
            bound=None,
            of_peak=None,
            threads=max(each.threads for each in segments),
            busy_threads=busy,
            schedule=list(map(_schedule_line, statements)),
            parts=parts,
            samples=samples,
        )

    def _parts(self, numbers: list[int]) -> tuple[list[Part], float | None, int]:
        """The parts, the mean number of threads at work, and the samples that both rest on.

        A sample is divided among the threads that were at work, so the parts add up to wall time.
        """
        stretches = self.recording.probes.stretches
        seconds = defaultdict[Stretch, float](float)
        busy = watched = samples = 0.0
        for number in numbers:
            segment, time = self.segments[number], self.seconds[number]
            sampled = self.seen.get(number, Counter()).items() if segment.is_marked else ()
            seen = {marks: n for marks, n in sampled if marks or segment.threads > 1}
            samples += (count := sum(seen.values()))
            if not count:
                seconds[self._own(segment.whole, segment)] += time
                busy += time * (segment.threads == 1)
            watched += time * (count > 0 or segment.threads == 1)
            for marks, times in seen.items():
                share = time * times / count
                busy += share * len(marks)
                for stretch in [stretches[mark - 1] for mark in marks] or [_JOINING]:
                    seconds[self._own(stretch, segment)] += share / max(len(marks), 1)
        parts = [self._part(stretch, time) for stretch, time in seconds.items()]
        return _merged(parts), busy / watched if watched else None, int(samples)

    def _own(self, stretch: Stretch, segment: Segment) -> Stretch:
        """Code that layers share names one layer's ops. This puts the segment's in their place."""
        if stretch.ops <= segment.ops:
            return stretch
        own = sorted(segment.ops)
        for other in (sorted(each) for each in self.regions if stretch.ops <= each):
            if [self.kernel.ops[n].name for n in other] == [self.kernel.ops[n].name for n in own]:
                return replace(stretch, ops=frozenset(own[other.index(n)] for n in stretch.ops))
        return stretch

    def _part(self, stretch: Stretch, seconds: float) -> Part:
        ops = sorted({self.kernel.work[n].op for n in self.work.positions(stretch.ops, ())})
        line = _schedule_line(stretch.statement) if stretch.statement else None
        return Part(stretch.activity, list(map(self._source, ops)), line, seconds)

    def _source(self, number: int) -> Source:
        op = self.kernel.ops[number]
        if op.place is None:
            return Source(op.name, list(op.names), list(op.body), None, None, "")
        text = op.place.text
        if not text and op.place.file.endswith(".py"):  # a front end's location
            text = linecache.getline(op.place.file, op.place.line)
        text = printable(text.strip()[:200])
        return Source(op.name, list(op.names), list(op.body), op.place.file, op.place.line, text)


def _schedule_line(shaping: Shaping) -> ScheduleLine:
    place, through = shaping.place, shaping.through
    top = f"{through.file}:{through.line}" if through else None
    return ScheduleLine(shaping.name, place.file, place.line, printable(place.text.strip()), top)


def _merged(parts: Iterable[Part]) -> list[Part]:
    """Adds up parts that a reader could not tell apart, such as a loop and its remainder."""
    merged: dict[object, Part] = {}
    for part in sorted(parts, key=lambda part: -part.seconds):
        ops = tuple((op.name, op.file, op.line) for op in part.ops)
        key = part.activity, ops, None if part.activity == COMPUTE else part.schedule
        earlier = merged.get(key, replace(part, seconds=0))
        merged[key] = replace(earlier, seconds=earlier.seconds + part.seconds)
    return sorted(merged.values(), key=lambda part: -part.seconds)


def _rated(op: OpTime, peaks: Mapping[int, Peak]) -> OpTime:
    """The bound is the peak under which the op would take longer, as in a roofline."""
    if op.seconds <= 0:
        return op
    gflops, gbps = (
        amount / op.seconds / 1e9 if amount else None for amount in (op.operations, op.bytes)
    )
    peak = peaks[op.threads]
    shares = {"compute": (gflops or 0) / peak.gflops, "memory": (gbps or 0) / peak.gbps}
    bound = max(shares, key=shares.__getitem__) if gflops or gbps else None
    return replace(op, gflops=gflops, gbps=gbps, bound=bound, of_peak=shares.get(bound or ""))


def without_numbers(name: str) -> str:
    """A module's path with a star for each index, as in `layer.*.output`."""
    return re.sub(r"(?<![^.\[])\d+(?![^.\]])", "*", name)


def _likeness(op: OpTime) -> object:
    kinds = tuple((source.name, *source.body) for source in filter(None, [op.op, *op.fused]))
    names = tuple(map(without_numbers, op.op.names if op.op else ()))
    return kinds, names, tuple(op.extents), op.operations, op.threads, tuple(op.schedule)


def _total(ops: Sequence[OpTime]) -> OpTime:
    seconds, watched = sum(op.seconds for op in ops), [op for op in ops if op.busy_threads]
    weight = sum(op.seconds for op in watched)
    busy = sum((op.busy_threads or 0) * op.seconds for op in watched) / weight if weight else None
    # Each part is named by the ops of the first member.
    first = [ops[0].op, *ops[0].fused]
    parts = []
    for op in ops:
        own = [op.op, *op.fused]
        for part in op.parts:
            named = [first[own.index(source)] if source in own else source for source in part.ops]
            parts.append(replace(part, ops=list(filter(None, named))))
    return replace(
        ops[0],
        calls=sum(op.calls for op in ops),
        seconds=seconds,
        operations=total_of(op.operations for op in ops),
        bytes=total_of(op.bytes for op in ops),
        busy_threads=busy,
        parts=_merged(parts),
        samples=sum(op.samples for op in ops),
    )
