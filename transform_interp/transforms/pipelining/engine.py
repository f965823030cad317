"""The interface of an engine, which runs a pipeline's copy stages, and the inline engines."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from mlir import ir

from ...ir import transfers
from ...language.kinds import Parameter
from ..context import TransformContext
from .body import LoopBody
from .nest import Numbering
from .plan import Plan, Stage
from .ring import Rings
from .timetable import Event, Timetable

Work = Callable[[], list[ir.Operation]]  # emits one iteration of a stage, and returns its ops


@dataclass(frozen=True)
class EngineSpec:
    """The properties of an engine that `pipeline` needs in order to plan for it."""

    name: str
    families: tuple[str, ...] = ("cpu",)  # the target families that have this engine
    options: tuple[Parameter, ...] = ()  # keywords of `pipeline`, passed on to the constructor
    in_order: bool = True  # a stage's iterations complete in the order in which they start
    overlaps: bool = False  # a stage may still be running after its start, until its wait
    is_inline: bool = False  # the computing thread runs the copies, so they can pass values on
    only_copies: bool = False  # it cannot compute, so ops that update a slot stay in the compute
    needs_core: bool = False  # it overlaps only if the process has a second core
    release_delay: int = 0  # for how many more iterations a slot stays in use after its compute
    own_starts: tuple[str, ...] = ()  # the ops of a kernel's own transfers that it leaves to run
    modelled_by: str = ""  # "module:Class" of an engine that replaces this one in `check`


class Engine:
    """Runs the copy stages of one pipeline. Its methods emit IR at the current insertion point.

    Each iteration of a copy stage has two events, a start and a wait. This base class is the
    inline engine, which runs a fetch at its start and a write-back at its wait.
    """

    spec = EngineSpec("inline", is_inline=True, own_starts=transfers.STARTS)

    @classmethod
    def check_options(cls, **options: Any) -> None:
        """May raise `Refusal` for the options or for this machine, before anything is planned."""

    @classmethod
    def is_asked_for(cls, context: TransformContext, loop: ir.Operation) -> bool:
        """Whether other statements make it the engine of a loop for which `pipeline` names none."""
        return False

    @classmethod
    def adopt(cls, context: TransformContext, loop: ir.Operation, **options: Any) -> None:
        """Hears of each loop that it is chosen for, also if nothing in that will run ahead."""

    @classmethod
    def release_delay(cls, body: LoopBody, rings: Rings, distance: int | None) -> int:
        """The spec's `release_delay`, which an engine may instead choose for each loop."""
        return cls.spec.release_delay

    @classmethod
    def run_in_order(cls, context: TransformContext, body: LoopBody, rings: Rings) -> None:
        """May take over the copies of a loop in which nothing runs ahead, as at depth 1."""

    def __init__(self, context: TransformContext, body: LoopBody, plan: Plan) -> None:
        """May raise `Refusal` for a plan that the engine cannot carry out. Options are keywords."""
        self.context, self.body, self.plan = context, body, plan

    def runs_at_start(self, stage: Stage) -> bool:
        """Whether an engine that does not overlap runs the stage at its start, not at its wait."""
        return stage.distance > 0

    def acts_on(self, stage: Stage, starts: bool) -> bool:
        """Whether `start`, or else `wait`, is called for the stage."""
        return self.spec.overlaps or self.runs_at_start(stage) == starts

    def prepare(self, timetable: Timetable) -> None:
        """Emits what must exist before the pipeline and outlive it, such as allocations."""

    def open(self) -> None:
        """Emits what goes before the prologue."""

    def close(self) -> None:
        """Emits what goes after the epilogue."""

    def before_events(self, events: Sequence[Event]) -> None:
        """Emits what goes before a sequence of events, whether or not their iterations exist."""

    def after_event(self, event: Event) -> None:
        """Emits what goes after an event, whether or not its iteration exists."""

    def start(self, stage: Stage, iteration: ir.Value, work: Work) -> None:
        """Emits the start of one iteration of a stage. Either this or `wait` must call `work`."""
        work()

    def wait(self, stage: Stage, iteration: ir.Value, work: Work) -> None:
        """Emits the wait after which that iteration of the stage is complete."""
        work()

    def if_absent(self, stage: Stage) -> Callable[[], list[ir.Value]] | None:
        """What to emit in place of a stage whose iteration does not exist, if anything."""
        return None

    def before_compute(self, numbering: Numbering, iteration: ir.Value) -> None:
        """Emits what goes between an iteration's first events and its compute."""


class EarlyCopies(Engine):
    """For `check`: every copy completes as early as the plan allows."""

    def runs_at_start(self, stage: Stage) -> bool:
        return True


class LateCopies(Engine):
    """For `check`: every copy completes as late as the plan allows."""

    def runs_at_start(self, stage: Stage) -> bool:
        return False
