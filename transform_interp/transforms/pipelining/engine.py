"""What carries out a pipeline's copy stages, and the engines that need no help from a target."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from mlir import ir

from ...language.kinds import Parameter
from ..context import TransformContext
from .body import LoopBody
from .nest import Numbering
from .plan import Plan, Stage
from .timetable import Event, Timetable

Work = Callable[[], list[ir.Operation]]  # emits one iteration of a stage, and returns its ops


class InFlight:
    """Marks a loop across whose iterations an engine's copies are under way."""


class Spanned:
    """Marks a loop that a pipeline runs through, whichever its engine."""


class Joined:
    """Marks a loop that a recorded directive needs to stay directly inside the one around it."""


@dataclass(frozen=True)
class EngineSpec:
    """What `pipeline` and the planner must know of an engine."""

    name: str
    families: tuple[str, ...] = ("cpu",)  # of the targets that have it
    options: tuple[Parameter, ...] = ()  # keywords of `pipeline`, passed on to the constructor
    in_order: bool = True  # a stage's iterations complete in the order in which they start
    overlaps: bool = False  # work goes on after `start` returns
    only_copies: bool = False  # it cannot compute, so ops that update a slot stay out of its stages
    release_delay: int = 0  # for how many more iterations a slot stays in use after its compute
    modelled_by: str = ""  # "module:Class" of an engine that stands in for it in `check`


class Engine:
    """Carries out one pipeline's copies. Its methods emit IR at the insertion point.

    This base is the inline engine: it fetches at the start, and writes back at the wait.
    """

    spec = EngineSpec("inline")

    @classmethod
    def check_options(cls, **options: Any) -> None:
        """May refuse the options, or this machine, as soon as the statement is read."""

    def __init__(self, context: TransformContext, body: LoopBody, plan: Plan) -> None:
        """May refuse a plan that the engine cannot carry out."""
        self.context, self.body, self.plan = context, body, plan

    def runs_at_start(self, stage: Stage) -> bool:
        return stage.distance > 0

    def acts_on(self, stage: Stage, starts: bool) -> bool:
        return self.spec.overlaps or self.runs_at_start(stage) == starts

    def prepare(self, timetable: Timetable) -> None:
        """Emit what must exist before the pipeline, and outlive it."""

    def open(self) -> None:
        """Emit what goes before the prologue."""

    def close(self) -> None:
        """Emit what goes after the epilogue."""

    def before_events(self, events: Sequence[Event]) -> None:
        """Emit what goes before a run of events, whether or not their iterations exist."""

    def after_event(self, event: Event) -> None:
        """Likewise, after one of them."""

    def start(self, stage: Stage, iteration: ir.Value, work: Work) -> None:
        work()

    def wait(self, stage: Stage, iteration: ir.Value, work: Work) -> None:
        work()

    def before_compute(self, numbering: Numbering, iteration: ir.Value) -> None:
        """Emit what goes between a trip's events and its compute."""


class Earliest(Engine):
    """Lands every copy at its start."""

    def runs_at_start(self, stage: Stage) -> bool:
        return True


class Latest(Engine):
    """Lands every copy at its wait."""

    def runs_at_start(self, stage: Stage) -> bool:
        return False
