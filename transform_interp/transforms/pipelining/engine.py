"""What carries out a pipeline's copy stages, and the engines that need no help from a target."""

from collections.abc import Callable, Sequence

from mlir import ir

from ..context import TransformContext
from .body import LoopBody
from .nest import Numbering
from .plan import Plan, Stage
from .timetable import Event, Timetable

Work = Callable[[], None]  # emits one iteration of a stage


class InFlight:
    """Marks a loop across whose iterations an engine's copies are under way."""


class Spanned:
    """Marks a loop that a pipeline runs through, whichever its engine."""


class Joined:
    """Marks a loop that a recorded directive needs to stay directly inside the one around it."""


class Engine:
    """Serves one pipeline. Each method emits at the insertion point, for an iteration that exists.

    This base is the inline engine, which fetches early and writes back late.
    """

    in_order = True  # a stage's iterations end in the order in which they start
    overlaps = False  # work goes on after `start` returns

    def __init__(self, context: TransformContext, body: LoopBody, plan: Plan) -> None:
        """May refuse a plan that the engine cannot carry out."""
        self.context, self.body, self.plan = context, body, plan

    def runs_at_start(self, stage: Stage) -> bool:
        return stage.lead > 0

    def acts_on(self, stage: Stage, starts: bool) -> bool:
        return self.overlaps or self.runs_at_start(stage) == starts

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
