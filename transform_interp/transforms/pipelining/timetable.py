"""Turns a plan's waits into the events of one trip: each copy starts once, and is awaited once."""

from dataclasses import dataclass

from .plan import Plan, Stage


@dataclass(frozen=True)
class Event:
    """In trip `t`, start or await iteration `t + offset` of a stage."""

    stage: Stage
    starts: bool
    offset: int


@dataclass(frozen=True)
class Timetable:
    """The events before and after a trip's compute. Those of missing iterations are skipped."""

    before: tuple[Event, ...]
    after: tuple[Event, ...]

    @property
    def events(self) -> tuple[Event, ...]:
        return self.before + self.after

    def in_flight(self, stage: Stage) -> int:
        """The most iterations of `stage` that are started and not yet awaited."""
        offsets = [event.offset for event in self.events if event.stage == stage]
        return max(offsets) - min(offsets) + 1


def make_timetable(plan: Plan, in_order: bool) -> Timetable:
    """With `in_order`, the engine ends a stage's iterations in order, so needs no wait for that."""
    awaited_before: dict[int, list[Event]] = {stage.distance: [] for stage in plan.stages}
    for stage in plan.copy_stages:
        # The first waiter has the largest offset and, among those, the earliest place in the trip.
        offset, waiter = max(
            (max(wait.waiter, 0) - wait.distance, wait.waiter)
            for wait in plan.waits
            if wait.awaited == stage.distance and not (in_order and wait.waiter == stage.distance)
        )
        awaited_before[waiter].append(Event(stage, False, offset))
    before: list[Event] = []
    after: list[Event] = []
    for stage in plan.stages:
        events = before if stage.distance >= 0 else after
        events += awaited_before[stage.distance]
        if stage.distance:
            events.append(Event(stage, True, max(stage.distance, 0)))
    return Timetable(tuple(before), tuple(after))
