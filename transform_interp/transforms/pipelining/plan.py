"""What a pipeline does, as plain data. Legality is settled here once, for every engine."""

from dataclasses import dataclass

from ...support.errors import Place


@dataclass(frozen=True)
class Stage:
    """Work that runs up to `lead` iterations ahead of the compute, or behind it if negative.

    `ops` are steps of the loop's body. Ops without side effects may be in several stages, and are
    then recomputed. `carried` are the loop-carried values that the stage keeps a copy of.
    """

    distance: int
    ops: tuple[int, ...]
    carried: tuple[int, ...]


@dataclass(frozen=True)
class Wait:
    """Iteration `i` of one stage may start once iteration `i - distance` of another has ended.

    Stages are named by their leads.
    """

    waiter: int
    awaited: int
    distance: int


@dataclass(frozen=True)
class RingUse:
    """How far ahead of the compute a ring is filled, and how far behind it is written back."""

    name: str
    ahead: int
    behind: int


@dataclass(frozen=True)
class Plan:
    """`stages` go from the furthest ahead to the furthest behind; lead 0 is the compute.

    Any order of work that respects `waits` gives the loop's result.
    """

    stages: tuple[Stage, ...]
    waits: tuple[Wait, ...]
    rings: tuple[RingUse, ...]

    @property
    def compute(self) -> Stage:
        return next(stage for stage in self.stages if not stage.distance)

    @property
    def copy_stages(self) -> list[Stage]:
        return [stage for stage in self.stages if stage.distance]


@dataclass(frozen=True)
class Pipelined:
    """Marks a pipelined loop."""

    place: Place
    plan: Plan
    engine: str
