"""Turns a plan's waits into the order of starts and waits in one iteration of the pipelined loop.

A fetch starts as early as its distance allows, and a write-back right after its compute. Each is
awaited exactly once, as late as possible: just before the first thing that must wait for it. A
stage that reads a carried value back from the next stage starts after that one.
"""

from dataclasses import dataclass

from .plan import Plan, Stage


@dataclass(frozen=True)
class Event:
    """In iteration `i` of the loop, start or await iteration `i + offset` of a stage."""

    stage: Stage
    starts: bool
    offset: int


@dataclass(frozen=True)
class Timetable:
    """The events before and after the compute. An event is skipped if its iteration is absent."""

    before: tuple[Event, ...]
    after: tuple[Event, ...]

    @property
    def events(self) -> tuple[Event, ...]:
        return self.before + self.after

    def in_flight(self, stage: Stage) -> int:
        """The maximum number of iterations of `stage` that are started and not yet awaited."""
        offsets = [event.offset for event in self.events if event.stage == stage]
        return max(offsets) - min(offsets) + 1


def make_timetable(plan: Plan, in_order: bool) -> Timetable:
    """With `in_order`, a stage's iterations complete in order, so no stage waits for itself."""
    order: list[Stage] = []
    for earlier, stage in zip([None, *plan.stages], plan.stages):
        order.insert(order.index(earlier) if earlier and earlier.read_back else len(order), stage)
    turn = {stage.distance: number for number, stage in enumerate(order)}
    awaited_before: dict[int, list[Event]] = {stage.distance: [] for stage in plan.stages}
    for stage in plan.moved_stages:
        # The first waiter is the one with the largest offset, then the one whose turn comes first.
        offset, _, waiter = max(
            (max(wait.waiter, 0) - wait.iterations_back, -turn[wait.waiter], wait.waiter)
            for wait in plan.waits
            if wait.awaited == stage.distance and not (in_order and wait.waiter == stage.distance)
        )
        awaited_before[waiter].append(Event(stage, starts=False, offset=offset))
    before, after = list[Event](), list[Event]()
    events = before
    for stage in order:
        events += awaited_before[stage.distance]
        if stage.distance:
            events.append(Event(stage, starts=True, offset=max(stage.distance, 0)))
        else:
            events = after
    return Timetable(tuple(before), tuple(after))
