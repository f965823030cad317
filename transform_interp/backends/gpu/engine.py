"""Runs a pipeline's plan on all the threads of a block.

Each iteration waits for the copies that it needs, passes one barrier, and then starts new copies.
The barrier both makes the completed copies visible to all threads, and frees the slot that the
previous iteration read.
"""

from collections.abc import Sequence

from mlir import ir

from ...ir import marks, transfers
from ...transforms.context import TransformContext
from ...transforms.pipelining.body import LoopBody
from ...transforms.pipelining.engine import Engine, EngineSpec, Work
from ...transforms.pipelining.plan import Plan, Stage
from ...transforms.pipelining.timetable import Event
from ...transforms.rewriting import build
from .zero_fill import mark_refilled


class BlockEngine(Engine):
    """Copies through registers, so a thread's own part of a copy completes at once."""

    spec = EngineSpec(
        "inline",
        families=("cuda", "vulkan"),
        in_order=False,
        overlaps=True,
        own_starts=(transfers.ASYNC_COPY,),
        is_inline=True,
    )

    def __init__(self, context: TransformContext, body: LoopBody, plan: Plan) -> None:
        super().__init__(context, body, plan)
        mark_refilled(body.by_allocation)

    def before_events(self, events: Sequence[Event]) -> None:
        waits = [event for event in events if not event.starts and event.stage.distance > 0]
        if waits:
            self.await_copies(waits)
            ir.Operation.create(marks.BARRIER)

    def await_copies(self, waits: list[Event]) -> None:
        pass

    def start(self, stage: Stage, iteration: ir.Value, work: Work) -> None:
        if stage.distance < 0:  # nothing is gained by delaying a write-back
            work()
            return

        def fill() -> list[ir.Value]:
            work()
            return []

        region = build.sealed(fill)
        distance = ir.IntegerAttr.get(ir.IndexType.get(), stage.distance)
        region.attributes[marks.PREFETCH_DISTANCE] = distance
        if self.is_asynchronous(stage):
            region.attributes[marks.ASYNCHRONOUS] = ir.UnitAttr.get()

    def wait(self, stage: Stage, iteration: ir.Value, work: Work) -> None:
        pass

    def is_asynchronous(self, stage: Stage) -> bool:
        return False
