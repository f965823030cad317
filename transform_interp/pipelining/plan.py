"""What a pipeline does, as plain data. Legality is settled here once, for every engine."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Stage:
    """Work that runs `lead` iterations ahead of the loop's current one.

    `ops` are positions in the loop's body. Ops without side effects may be in several stages, and
    are then recomputed. `carried` are the loop-carried values that the stage keeps a copy of.
    """

    lead: int
    ops: tuple[int, ...]
    carried: tuple[int, ...]


@dataclass(frozen=True)
class Wait:
    """The stage that is `user` ahead needs its slot of a ring filled by the one `filler` ahead.

    In return, iteration `i` may be filled only once iteration `i - slots` has been used.
    """

    ring: str
    slots: int
    filler: int
    user: int


@dataclass(frozen=True)
class Plan:
    """`stages` run in this order within a trip: the furthest ahead first, and lead 0 last."""

    stages: tuple[Stage, ...]
    waits: tuple[Wait, ...]

    @property
    def early_stages(self) -> tuple[Stage, ...]:
        return self.stages[:-1]
