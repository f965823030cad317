"""Gives each event its time, and skips the repeats of a steady state.

The state is a set of times: now, when each lane and memory is next free, and when each tag is
complete. An event only adds constants to those and takes their maxima. So if a repeat moves them
all by the same amount, so does every later one. If it moves them by different amounts, as while a
queue fills, the times are convex in the number of repeats: where two repeats in a row and a much
later one make the same moves, so do all between.
"""

from collections import Counter
from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field
from fractions import Fraction

from .events import (
    ISSUE,
    PROCESSOR,
    STALL,
    Event,
    Fork,
    Job,
    Repeat,
    Start,
    Wait,
    Work,
    ticks,
    usages,
)
from .machine import Machine
from .trace import Trace

SHARED = "what the threads share"
_MAX_CYCLE = 16  # repeats after which a steady state comes round


@dataclass
class State:
    """`spent` divides the processor's time by kind and name. `owners` name what each tag awaits."""

    now: int = 0
    free: dict[Hashable, int] = field(default_factory=dict)
    owners: dict[Hashable, str] = field(default_factory=dict)
    spent: dict[tuple[str, str], int] = field(default_factory=dict)

    def since(self, old: "State") -> "State | None":
        if self.free.keys() != old.free.keys():
            return None
        free = {key: time - old.free[key] for key, time in self.free.items()}
        spent = {key: time - old.spent.get(key, 0) for key, time in self.spent.items()}
        return State(self.now - old.now, free, {}, spent)

    def moved(self, step: "State", times: int) -> "State":
        free = {key: time + step.free[key] * times for key, time in self.free.items()}
        spent = {key: time + step.spent[key] * times for key, time in self.spent.items()}
        return State(self.now + step.now * times, free, dict(self.owners), spent)


def busy_times(events: Sequence[Event], machine: Machine) -> tuple[Counter[str], int]:
    """How long each lane and each memory is busy; and all the threads together."""
    busy, threads = Counter[str](), 0
    for usage in usages(events):
        work = usage.work
        time = work.cost.time(work.units, work.runs)
        time = round(time * Fraction(machine.thread.slowdown)) if usage.on_copy_thread else time
        busy[usage.lane] += time
        threads += time if usage.on_copy_thread or usage.lane == PROCESSOR else 0
        busy.update({memory: each * work.units for memory, each in work.cost.ports})
    return busy, threads


class Simulation:
    def __init__(self, machine: Machine, trace: Trace | None = None) -> None:
        self.machine, self.state, self.trace = machine, State(), trace or Trace(0)
        self.lane, self.slowdown = PROCESSOR, Fraction(1)
        self.handed_over: int | None = None  # when the running job was
        self.hand_over = ticks(machine.thread.issue), ticks(machine.thread.latency)

    def finish(self, events: Sequence[Event]) -> State:
        """Runs a whole kernel, which ends once nothing is in flight."""
        self._run(events)
        for tag in list(self.state.owners):
            self._wait(tag)
        return self.state

    def _run(self, events: Sequence[Event]) -> None:
        for event in events:
            if isinstance(event, Work):
                self._works((event,), event)
            elif isinstance(event, Start):
                self._start(event)
            elif isinstance(event, Wait):
                self._wait(event.tag)
            elif isinstance(event, Job):
                self._job(event)
            elif isinstance(event, Fork):
                self._fork(event)
            elif event.totals is not None:
                self._works(event.totals, event)
            else:
                self._repeat(event)

    def _settled(self, state: State) -> State:
        """A copy. A time that has passed has the same effect as now, and so it becomes that."""
        now = state.now if self.handed_over is None else self.handed_over
        free = {key: max(time, now) for key, time in state.free.items()}
        return State(state.now, free, dict(state.owners), dict(state.spent))

    def _spend(self, kind: str, name: str, time: int) -> None:
        state = self.state
        state.now += time
        if self.lane == PROCESSOR:
            state.spent[kind, name] = state.spent.get((kind, name), 0) + time

    def _hold(self, kind: str, name: str, time: int) -> None:
        self.trace.add(self.lane, kind, name, self.state.now, time)
        self._spend(kind, name, time)

    def _works(self, works: Sequence[Work], whole: Work | Repeat) -> None:
        """The processor goes first at a memory, and only delays others. A job takes its turn."""
        state = self.state
        self.trace.add_work(self.lane, whole, state.now, self.slowdown)
        queued = state.now if self.handed_over is None else self.handed_over
        for work in works:
            cost = work.cost
            self._spend(
                cost.kind, cost.name, round(cost.time(work.units, work.runs) * self.slowdown)
            )
            for memory, each in cost.ports:
                state.free[memory] = max(state.free.get(memory, 0), queued) + each * work.units
                if self.handed_over is not None:
                    state.now = max(state.now, state.free[memory])

    def _start(self, start: Start) -> None:
        state, cost, later = self.state, start.cost, start.runs - 1
        first, each = state.now + start.issue, cost.time(start.bytes, 1)
        self._hold(ISSUE, cost.name, start.issue * start.runs)
        begin = max(state.free.get(start.lane, 0), first)
        end = max(begin + each * start.runs, state.now + each)
        for memory, per_byte in cost.ports:  # each serves the channels in the order of the starts
            time = per_byte * start.bytes
            first_served = max(state.free.get(memory, 0), first) + time
            state.free[memory] = max(first_served + time * later, state.now + time)
            end = max(end, first_served + each * later, state.free[memory])
        state.free[start.lane] = end
        self.trace.add_transfer(start, begin, end)
        self._complete(start.tag, end + cost.latency, cost.name)

    def _complete(self, tag: Hashable, time: int, name: str) -> None:
        if time >= self.state.free.get(tag, 0):
            self.state.free[tag], self.state.owners[tag] = time, name

    def _wait(self, tag: Hashable) -> None:
        state = self.state
        if tag in state.owners:
            self._hold(STALL, state.owners.pop(tag), max(state.free.pop(tag) - state.now, 0))

    def _job(self, job: Job) -> None:
        issue, latency = self.hand_over if job.is_thread else (0, 0)
        self._hold(ISSUE, job.lane, issue)
        outer, now = (self.lane, self.slowdown, self.handed_over), self.state.now
        self.lane, self.handed_over = job.lane, now
        self.slowdown = Fraction(self.machine.thread.slowdown if job.is_thread else 1)
        self.state.now = max(now, self.state.free.get(job.lane, 0))
        self._run(job.body)
        self.state.free[job.lane], self.state.now = self.state.now, now
        self.lane, self.slowdown, self.handed_over = outer
        self._complete(job.tag, self.state.free[job.lane] + latency, job.lane)

    def _fork(self, fork: Fork) -> None:
        """Each thread runs as if alone, but they end no sooner than what they share allows."""
        before, ends, thread = self.state, [], self.trace.thread
        for number, body in enumerate(fork.bodies):
            self.state, self.trace.thread = self._settled(before), (*thread, number)
            self._run(body)
            ends.append(self.state)
        self.state, self.trace.thread = max(ends, key=lambda end: end.now), thread
        busy, threads = busy_times([fork], self.machine)
        own = {usage.lane for usage in usages([fork]) if usage.on_copy_thread} | {PROCESSOR}
        shared = [time for name, time in busy.items() if name not in own]
        cores = max(self.machine.compute.cores - (self.lane != PROCESSOR), 1)
        least = before.now + max([threads // cores, *shared])
        self._hold(STALL, SHARED, max(least - self.state.now, 0))

    def _repeat(self, repeat: Repeat) -> None:
        left, seen = repeat.count, [self._settled(self.state)]
        while left:
            self._run(repeat.body)
            left -= 1
            seen = [*seen[-2 * _MAX_CYCLE :], self._settled(self.state)]
            if self.trace.is_full and (skipped := self._skip(repeat, seen, left)):
                left, seen = left - skipped, [self._settled(self.state)]

    def _skip(self, repeat: Repeat, seen: list[State], left: int) -> int:
        """Advances by as many of the `left` repeats as it can prove, and returns their number."""
        last = seen[-1]
        for cycle in range(1, min(len(seen) - 1, _MAX_CYCLE, left) + 1):
            if (step := last.since(seen[-1 - cycle])) is None:
                continue
            if all(time == step.now for time in step.free.values()):
                self.state = last.moved(step, left // cycle)
                return left // cycle * cycle
            if len(seen) > 2 * cycle and seen[-1 - cycle].since(seen[-1 - 2 * cycle]) == step:
                return self._leap(repeat, last, step, cycle, left // cycle) * cycle
        return 0

    def _leap(self, repeat: Repeat, last: State, step: State, cycle: int, cycles: int) -> int:
        while cycles > 2:
            self.state = self._settled(far := last.moved(step, cycles - 1))
            for _ in range(cycle):
                self._run(repeat.body)
            if self._settled(self.state).since(far) == step:
                return cycles
            cycles //= 2
        self.state = self._settled(last)
        return 0
