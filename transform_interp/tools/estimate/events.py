"""What a kernel does on a machine, as a tree in which equal iterations are one `Repeat`.

Times are whole ticks, so that two states of a simulation can be compared exactly.
"""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction

TICKS = 10**24  # in a second
PROCESSOR = "processor"
COMPUTE, COPY, ISSUE, STALL = "compute", "copy", "issue", "stall"


def ticks(seconds: float) -> int:
    return round(Fraction(repr(seconds)) * TICKS)


def ticks_each(per_second: float) -> int:
    return 0 if math.isinf(per_second) else round(TICKS / Fraction(per_second))


@dataclass(frozen=True, eq=False)
class Cost:
    """The time of a kind of work: `per_unit` for each byte or operation, and `per_run` for each op.

    A copy has a `source` and a `destination`; an op that reads or writes in place has only one.
    Its `name` is that of the more local buffer. `ports` has the ticks for which each byte occupies
    each memory. `latency` is that of a transfer, which holds no channel meanwhile.
    """

    kind: str
    name: str
    per_unit: int
    per_run: int
    source: str | None = None
    destination: str | None = None
    ports: tuple[tuple[str, int], ...] = ()
    latency: int = 0

    def time(self, units: int, runs: int) -> int:
        return units * self.per_unit + runs * self.per_run


@dataclass(frozen=True, slots=True)
class Work:
    """Keeps the thread that runs it busy."""

    cost: Cost
    units: int
    runs: int


@dataclass(frozen=True, slots=True)
class Start:
    """Starts `runs` transfers of `bytes` each, and takes the processor for `issue` for each."""

    cost: Cost
    bytes: int
    runs: int
    lane: str
    tag: Hashable
    issue: int


@dataclass(frozen=True, slots=True)
class Wait:
    tag: Hashable


@dataclass(frozen=True, slots=True)
class Job:
    """Hands `body` to a copy thread, or to the unit that runs an asynchronous op."""

    body: Events
    lane: str
    tag: Hashable
    is_thread: bool


@dataclass(frozen=True, slots=True)
class Fork:
    """Runs each body in a thread of its own, and waits for them all."""

    bodies: tuple[Events, ...]


@dataclass(frozen=True, slots=True)
class Repeat:
    """If the body is nothing but work, `totals` is that of all the repeats, by cost."""

    count: int
    body: Events
    totals: tuple[Work, ...] | None


Event = Work | Start | Wait | Job | Fork | Repeat
Events = tuple[Event, ...]


def append(events: list[Event], new: Event) -> None:
    """Joins `new` to the last event if it is more of the same."""
    last = events[-1] if events else None
    if isinstance(new, Work) and isinstance(last, Work) and last.cost is new.cost:
        events[-1] = Work(new.cost, last.units + new.units, last.runs + new.runs)
    else:
        events.append(new)


def append_repeated(events: list[Event], body: Sequence[Event], count: int) -> None:
    if count == 1 or not body:
        for event in body:
            append(events, event)
    elif len(body) == 1 and isinstance(one := body[0], Work):
        append(events, Work(one.cost, one.units * count, one.runs * count))
    elif len(body) == 1 and isinstance(one := body[0], Start):
        events.append(Start(one.cost, one.bytes, one.runs * count, one.lane, one.tag, one.issue))
    else:
        events.append(Repeat(count, tuple(body), _totals(body, count)))


def _totals(body: Sequence[Event], count: int) -> tuple[Work, ...] | None:
    units, runs = Counter[Cost](), Counter[Cost]()
    for event in body:
        inner = event.totals if isinstance(event, Repeat) else None
        if (works := (event,) if isinstance(event, Work) else inner) is None:
            return None
        for work in works:
            units[work.cost] += work.units * count
            runs[work.cost] += work.runs * count
    return tuple(Work(cost, units[cost], runs[cost]) for cost in units)


@dataclass(frozen=True)
class Usage:
    """Some work of one cost, on a lane: the processor, a channel, a copy thread or an op's unit."""

    lane: str
    on_copy_thread: bool
    work: Work


def usages(
    events: Sequence[Event], times: int = 1, lane: str = PROCESSOR, on_copy_thread: bool = False
) -> Iterator[Usage]:
    for event in events:
        if isinstance(event, Work):
            work = Work(event.cost, event.units * times, event.runs * times)
            yield Usage(lane, on_copy_thread, work)
        elif isinstance(event, Start):
            runs = event.runs * times
            yield Usage(event.lane, False, Work(event.cost, event.bytes * runs, runs))
        elif isinstance(event, Job):
            yield from usages(event.body, times, event.lane, event.is_thread)
        elif isinstance(event, Repeat):
            yield from usages(event.body, times * event.count, lane, on_copy_thread)
        elif isinstance(event, Fork):
            for body in event.bodies:
                yield from usages(body, times, lane, on_copy_thread)
