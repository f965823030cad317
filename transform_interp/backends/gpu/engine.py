"""Runs a plan on all the threads of a block.

Each trip first waits for the copies that it needs, then has one barrier, then starts new copies.
The barrier both publishes what has landed and frees the slot that the last trip read.
"""

from collections.abc import Sequence
from dataclasses import replace
from itertools import combinations

from mlir import ir

from ...analysis import effects
from ...ir import marks, ops
from ...program.interface import RingReport
from ...transforms.context import TransformContext
from ...transforms.pipelining.body import LoopBody
from ...transforms.pipelining.engine import Engine, Work
from ...transforms.pipelining.plan import Plan, Stage
from ...transforms.pipelining.ring import Ring
from ...transforms.pipelining.timetable import Event
from ...transforms.rewriting import build
from .copies import copies_asynchronously


class BlockEngine(Engine):
    """Copies through registers, so a copy has landed for its own thread as soon as it is made."""

    in_order, overlaps = False, True

    def before_events(self, events: Sequence[Event]) -> None:
        waits = [event for event in events if not event.starts and event.stage.lead > 0]
        if waits:
            self.await_copies(waits)
            ir.Operation.create(marks.BARRIER)

    def await_copies(self, waits: list[Event]) -> None:
        pass

    def start(self, stage: Stage, iteration: ir.Value, work: Work) -> None:
        if stage.lead < 0:  # nothing is gained by holding a write-back
            work()
            return

        def fill() -> list[ir.Value]:
            work()
            return []

        region = build.sealed(fill)
        region.attributes[marks.LEAD] = ir.IntegerAttr.get(ir.IndexType.get(), stage.lead)
        if self.is_asynchronous(stage):
            region.attributes[marks.ASYNCHRONOUS] = ir.UnitAttr.get()

    def wait(self, stage: Stage, iteration: ir.Value, work: Work) -> None:
        pass

    def is_asynchronous(self, stage: Stage) -> bool:
        return False


class AsyncCopyEngine(BlockEngine):
    """`cp.async`. A stage commits a group in every trip, even an empty one, so counts are fixed."""

    def __init__(self, context: TransformContext, body: LoopBody, plan: Plan) -> None:
        super().__init__(context, body, plan)
        self._asynchronous = [
            stage for stage in plan.stages if stage.lead > 0 and self._only_copies(stage)
        ]

    def _only_copies(self, stage: Stage) -> bool:
        body = self.body
        steps = [step for step in stage.ops if body.accesses[step]]
        pairs = (
            (body.accesses[one], body.accesses[other]) for one, other in combinations(steps, 2)
        )
        independent = not any(body.aliasing.first_conflict(*pair) for pair in pairs)
        return independent and all(
            body.ops[step].name in ("linalg.copy", "memref.copy") for step in steps
        )

    def is_asynchronous(self, stage: Stage) -> bool:
        return stage in self._asynchronous

    def after_event(self, event: Event) -> None:
        if event.starts and self.is_asynchronous(event.stage):
            ir.Operation.create(marks.COMMIT)

    def await_copies(self, waits: list[Event]) -> None:
        groups = self._asynchronous  # in the order in which a trip commits them
        counts = [
            groups_since(wait.stage.lead - wait.offset, groups.index(wait.stage), len(groups))
            for wait in waits
            if wait.stage in groups
        ]
        if counts:
            count = ir.IntegerAttr.get(ir.IntegerType.get_signless(32), min(counts))
            ir.Operation.create(marks.WAIT, attributes={"n": count})


def with_engines_used(
    context: TransformContext, rings: Sequence[RingReport]
) -> tuple[RingReport, ...]:
    """A ring that no `cp.async` fills is reported as "inline", whatever engine was asked for."""
    copies = filter(copies_asynchronously, ops.walk(context.module))
    targets = filter(None, (ops.producer(effects.underlying(copy.operands[1])) for copy in copies))
    filled = filter(None, (context.tracker.fact(allocation, Ring) for allocation in targets))
    asynchronous = {(ring.name, ring.place.line) for ring in filled}
    return tuple(
        replace(ring, engine="inline")
        if ring.engine == "cp.async" and (ring.name, ring.line) not in asynchronous
        else ring
        for ring in rings
    )


def groups_since(trips_ago: int, position: int, in_a_trip: int) -> int:
    """How many groups were committed after the awaited one, and so may stay in flight."""
    return trips_ago * in_a_trip - position - 1
