"""The `cp.async` engine: copies go on while the block computes, and are awaited in groups."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import combinations

from mlir import ir

from ...analysis import effects
from ...ir import marks, ops, transfers
from ...program.interface import RingReport
from ...transforms.context import TransformContext
from ...transforms.pipelining.body import LoopBody
from ...transforms.pipelining.engine import EngineSpec
from ...transforms.pipelining.plan import Plan, Stage
from ...transforms.pipelining.ring import Ring
from ...transforms.pipelining.timetable import Event
from ..gpu.copies import COPIES, copies_asynchronously, holder_of
from ..gpu.engine import BlockEngine
from ..gpu.transfers import may_become_cp_async


class AsyncCopyEngine(BlockEngine):
    """A stage commits a group in every iteration, even an empty one, so wait counts are fixed."""

    spec = EngineSpec(
        "cp.async",
        families=("cuda",),
        in_order=False,
        overlaps=True,
        own_starts=(transfers.ASYNC_COPY,),
    )

    def __init__(self, context: TransformContext, body: LoopBody, plan: Plan) -> None:
        super().__init__(context, body, plan)
        self._asynchronous = [
            stage for stage in plan.stages if stage.distance > 0 and self._only_copies(stage)
        ]

    def _only_copies(self, stage: Stage) -> bool:
        """Whether the stage only copies and fills, perhaps under conditions, in any order."""
        body = self.body
        accesses = [access for _, access in body.accesses_at(stage.ops)]
        pairs = ((a, b) for a, b in combinations(accesses, 2) if a.op != b.op)
        return all(
            access.op.name in (*COPIES, "linalg.fill") and holder_of(access.op) == body.loop.op
            for access in accesses
        ) and not any(body.may_meet(*pair) for pair in pairs)

    def is_asynchronous(self, stage: Stage) -> bool:
        return stage in self._asynchronous

    def after_event(self, event: Event) -> None:
        if event.starts and self.is_asynchronous(event.stage):
            ir.Operation.create(marks.COMMIT)

    def await_copies(self, waits: list[Event]) -> None:
        groups = self._asynchronous  # in the order in which an iteration commits them
        counts = [
            groups_since(wait.stage.distance - wait.offset, groups.index(wait.stage), len(groups))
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
    everything = ops.walk(context.module)
    views = [op.operands[1] for op in filter(copies_asynchronously, everything)]
    views += [op.operands[0] for op in everything if may_become_cp_async(op)]
    buffers = filter(None, (ops.producer(effects.underlying(view)) for view in views))
    filled = filter(None, (context.tracker.fact(allocation, Ring) for allocation in buffers))
    asynchronous = {(ring.name, ring.place.line) for ring in filled}
    return tuple(
        replace(ring, engine="inline")
        if ring.engine == "cp.async" and (ring.name, ring.line) not in asynchronous
        else ring
        for ring in rings
    )


def groups_since(iterations_ago: int, position: int, groups_per_iteration: int) -> int:
    """How many groups were committed after the awaited one, and so may stay in flight."""
    return iterations_ago * groups_per_iteration - position - 1
