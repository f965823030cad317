"""The timeline of a simulation in the Chrome trace event format, which Perfetto opens."""

from fractions import Fraction
from typing import Any

from .events import COMPUTE, COPY, ISSUE, PROCESSOR, STALL, TICKS, Cost, Repeat, Start, Work

_NANOSECOND = TICKS // 10**9
_VERBS = {ISSUE: "start", STALL: "wait for"}


class Trace:
    """Keeps the first `room` slices. `thread` numbers the running thread of each parallel loop."""

    def __init__(self, room: int) -> None:
        self.room = room
        self.thread: tuple[int, ...] = ()
        self.slices: list[dict[str, Any]] = []
        self.tracks: dict[str, int] = {PROCESSOR: 1}
        self.cut_at: int | None = None if room else 0

    @property
    def is_full(self) -> bool:
        return self.cut_at is not None

    def add(self, lane: str, kind: str, name: str, begin: int, time: int, **details: Any) -> None:
        if self.is_full or not time:
            return
        if len(self.slices) == self.room:
            self.cut_at = begin
            return
        if any(self.thread):
            lane += f" of thread {'.'.join(map(str, self.thread))}"
        name = f"{_VERBS[kind]} {name}" if kind in _VERBS else name
        self.slices.append({**self._slice(lane, name, begin, time), "cat": kind, "args": details})

    def add_work(self, lane: str, event: Work | Repeat, begin: int, slowdown: Fraction) -> int:
        """Returns when the work ends, unless the trace is full."""
        if self.is_full:
            return begin
        if isinstance(event, Work):
            cost, time = event.cost, round(event.cost.time(event.units, event.runs) * slowdown)
            amount = {"operations" if cost.kind == COMPUTE else "bytes": event.units}
            self.add(lane, cost.kind, _title(cost), begin, time, **amount)
            return begin + time
        takes_time = any(work.cost.time(work.units, work.runs) for work in event.totals or ())
        for _ in range(event.count * takes_time):
            for inner in event.body:
                assert isinstance(inner, Work | Repeat)
                begin = self.add_work(lane, inner, begin, slowdown)
            if self.is_full:
                break
        return begin

    def add_transfer(self, start: Start, begin: int, end: int) -> None:
        if not self.is_full:
            details = {"bytes": start.bytes * start.runs, "transfers": start.runs}
            arrival = {"arrives_us": (end + start.cost.latency) * 10**6 / TICKS}
            self.add(start.lane, COPY, _title(start.cost), begin, end - begin, **details, **arrival)

    def as_dict(self, kernel: str, end: int) -> dict[str, Any]:
        rest = []
        if self.cut_at is not None:
            name = f"not drawn: the trace holds {self.room:,} slices"
            rest = [self._slice("the rest", name, self.cut_at, max(end - self.cut_at, 0))]
        about = [{"ph": "M", "pid": 1, "name": "process_name", "args": {"name": kernel}}]
        for lane, track in self.tracks.items():
            about += [
                {"ph": "M", "pid": 1, "tid": track, "name": "thread_name", "args": {"name": lane}}
            ]
        return {"traceEvents": [*about, *self.slices, *rest], "displayTimeUnit": "ns"}

    def _slice(self, lane: str, name: str, begin: int, time: int) -> dict[str, Any]:
        """Perfetto counts whole nanoseconds. With both ends rounded, no neighbours overlap."""
        first, last = ((n + _NANOSECOND // 2) // _NANOSECOND for n in (begin, begin + time))
        track = self.tracks.setdefault(lane, len(self.tracks) + 1)
        place = {"pid": 1, "tid": track, "ts": first / 1000, "dur": (last - first) / 1000}
        return {"ph": "X", "name": name, **place}


def _title(cost: Cost) -> str:
    if cost.source and cost.destination:
        return f"{cost.source} \u2192 {cost.destination}"
    return (
        cost.name if cost.kind == COMPUTE else f"{'read' if cost.source else 'write'} {cost.name}"
    )
