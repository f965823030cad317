"""Runs a plan on all the threads of a block.

Each trip first waits for the copies that it needs, then has one barrier, then starts new copies.
The barrier both publishes what has landed and frees the slot that the last trip read.
"""

from collections.abc import Sequence

from mlir import ir

from ...ir import marks
from ...transforms.pipelining.engine import Engine, EngineSpec, Work
from ...transforms.pipelining.plan import Stage
from ...transforms.pipelining.timetable import Event
from ...transforms.rewriting import build


class BlockEngine(Engine):
    """Copies through registers, so a copy has landed for its own thread as soon as it is made."""

    spec = EngineSpec("inline", families=("cuda", "vulkan"), in_order=False, overlaps=True)

    def before_events(self, events: Sequence[Event]) -> None:
        waits = [event for event in events if not event.starts and event.stage.distance > 0]
        if waits:
            self.await_copies(waits)
            ir.Operation.create(marks.BARRIER)

    def await_copies(self, waits: list[Event]) -> None:
        pass

    def start(self, stage: Stage, iteration: ir.Value, work: Work) -> None:
        if stage.distance < 0:  # nothing is gained by holding a write-back
            work()
            return

        def fill() -> list[ir.Value]:
            work()
            return []

        region = build.sealed(fill)
        region.attributes[marks.PREFETCH_DISTANCE] = ir.IntegerAttr.get(
            ir.IndexType.get(), stage.distance
        )
        if self.is_asynchronous(stage):
            region.attributes[marks.ASYNCHRONOUS] = ir.UnitAttr.get()

    def wait(self, stage: Stage, iteration: ir.Value, work: Work) -> None:
        pass

    def is_asynchronous(self, stage: Stage) -> bool:
        return False
