"""A pipeline's stages and the waits between them, as plain data that every engine can use."""

from dataclasses import dataclass

from ...support.errors import Place


@dataclass(frozen=True)
class Stage:
    """Ops that run up to `distance` iterations ahead of the compute, or behind it if negative.

    `ops` are positions in the loop's body. An op without side effects may be in several stages,
    which each recompute it. `carried` lists the loop-carried values that the stage needs. It keeps
    its own copy of each, except those `read_back` from the next stage, which then runs before it.

    `exports` are the values that later stages take from this one, and `imports` those that it
    takes from earlier ones. Each is a position and the number of a result.
    """

    distance: int
    ops: tuple[int, ...]
    carried: tuple[int, ...]
    exports: tuple[tuple[int, int], ...] = ()
    imports: tuple[tuple[int, int], ...] = ()
    read_back: tuple[int, ...] = ()
    ignores_exit: bool = False  # it runs whether or not a while loop's condition holds
    is_copy: bool = False  # the engine runs it; any other stage runs in the computing thread


@dataclass(frozen=True)
class Wait:
    """Iteration `i` of stage `waiter` starts after iteration `i - iterations_back` of `awaited`.

    `waiter` and `awaited` identify stages by their prefetch distances.
    """

    waiter: int
    awaited: int
    iterations_back: int  # the dependence distance


@dataclass(frozen=True)
class RingUse:
    """How far ahead of the compute a ring is filled, and how far behind it is written back."""

    name: str
    ahead: int
    behind: int


@dataclass(frozen=True)
class Plan:
    """`stages` go from the furthest ahead to the furthest behind; distance 0 is the compute.

    Any order of execution that respects `waits` gives the original loop's result.
    """

    stages: tuple[Stage, ...]
    waits: tuple[Wait, ...]
    rings: tuple[RingUse, ...]
    release_delay: int = 0  # no slot is refilled within this many iterations after its compute

    @property
    def compute(self) -> Stage:
        return next(stage for stage in self.stages if not stage.distance)

    @property
    def copy_stages(self) -> list[Stage]:
        """The stages that the engine runs."""
        return [stage for stage in self.stages if stage.is_copy]

    @property
    def moved_stages(self) -> list[Stage]:
        return [stage for stage in self.stages if stage.distance]


@dataclass(frozen=True)
class Pipelined:
    """Marks a pipelined loop; with `across`, the innermost loop of the nest."""

    place: Place
    plan: Plan
    engine: str
    needs_core: bool


class CopiesInFlight:
    """Marks a loop whose asynchronous copies are still running when an iteration ends."""


class InPipeline:
    """Marks each loop of a pipelined nest, whatever the engine."""


class KeepNested:
    """Marks a loop that must stay directly inside its parent, for a statement yet to be applied."""
