"""Pipelines a loop that starts its own transfers. Those ops are then the pipeline's engine."""

from collections.abc import Callable
from dataclasses import replace

from mlir import ir

from ...ir import transfers
from ...support.errors import Refusal
from ..context import TransformContext
from ..rewriting.transfers import commit, spell_out_commits
from . import commit_groups
from .body import LoopBody
from .engine import Engine, EngineSpec
from .flights import Flight, flights_in, positions
from .plan import Plan, Stage
from .ring import Rings
from .tags import rotate_tags


def prepare_transfers(
    context: TransformContext, read_body: Callable[[], LoopBody], rings: Rings, depth: int
) -> None:
    """Lets the starts part from their waits. `depth` is for tags whose data has no ring."""
    spell_out_commits(read_body().loop.op)
    for step in (commit_groups.lift_commits, commit_groups.even_out_branches):
        step(context, body := read_body(), flights_in(context, body))
    rotate_tags(context, body := read_body(), flights_in(context, body), rings, depth)


def parted(body: LoopBody, flights: list[Flight], plan: Plan) -> list[Flight]:
    """The transfers that stay in flight from one stage to another."""
    stage_at = {position: stage for stage in plan.stages for position in stage.ops}
    return [
        flight
        for flight in flights
        if len({stage_at[p] for p in positions(body, (flight.start, *flight.waits))}) > 1
    ]


def check_engine(
    context: TransformContext,
    body: LoopBody,
    plan: Plan,
    in_flight: list[Flight],
    spec: EngineSpec,
    options: object,
    is_named: bool,
) -> None:
    """Refuses an engine that would not do what its name says.

    Unless `is_named`, it is the target's default or inline engine.
    """
    for start in (flight.start for flight in in_flight):
        cause = f"the kernel starts its own transfers, which engine '{spec.name}' cannot take over"
        if transfers.kind(start) not in spec.own_starts and not is_named:
            cause = f"the target {context.target.name} cannot run {start.name}"
            raise Refusal(cause, context.quote(start), fix="put the loop on the CPU with on_host")
        if transfers.kind(start) not in spec.own_starts:
            raise Refusal(cause, context.quote(start, "start"), fix="leave out 'engine'")
        if options:
            raise Refusal(cause, context.quote(start, "start"), fix="leave out its options")
    moved = body.accesses_at(p for stage in plan.moved_stages for p in stage.ops)
    copies = [a.op for _, a in moved if a.op.name in ("linalg.copy", "memref.copy")]
    if is_named and copies:
        cause = f"engine '{spec.name}' cannot run a copy beside the kernel's own transfers"
        notes = context.quote(copies[0], "copy"), context.quote(in_flight[0].start, "start")
        raise Refusal(cause, *notes, fix="leave out 'engine', or make the copy a transfer too")


class OwnTransfers(Engine):
    """Runs each stage as the inline engine does, but transfers stay in flight between stages."""

    spec = replace(Engine.spec, overlaps=True)

    def __init__(self, context: TransformContext, body: LoopBody, plan: Plan) -> None:
        super().__init__(context, body, plan)
        self.flights = flights_in(context, body)
        commit_groups.count_groups(body, self.flights, plan)

    def acts_on(self, stage: Stage, starts: bool) -> bool:
        return self.runs_at_start(stage) == starts

    def open(self) -> None:
        self.body.nest[0].op.parent.attributes[transfers.AWAITS_ALL] = ir.UnitAttr.get()

    def if_absent(self, stage: Stage) -> Callable[[], list[ir.Value]] | None:
        count = len(commit_groups.commits_of(self.body, self.flights, stage))

        def commit_nothing() -> list[ir.Value]:
            for _ in range(count):
                commit()
            return []

        return commit_nothing if count else None
