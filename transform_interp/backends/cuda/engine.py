"""The `cp.async` engine: copies go on while the block computes, and are awaited in groups."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import product

from mlir import ir

from ...analysis import effects
from ...analysis.effects import Access
from ...ir import marks, ops, transfers
from ...program.interface import RingReport
from ...transforms.context import TransformContext
from ...transforms.pipelining.body import LoopBody
from ...transforms.pipelining.engine import EngineSpec
from ...transforms.pipelining.plan import Plan, Stage
from ...transforms.pipelining.ring import Ring
from ...transforms.pipelining.timetable import Event
from ..gpu.copies import copies_asynchronously, holder_of
from ..gpu.engine import BlockEngine
from ..gpu.moves import moved_element
from ..gpu.transfers import await_groups, may_become_cp_async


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
        self._committing: list[Stage] = []  # in the order in which an iteration commits them
        self._asynchronous: list[Stage] = []  # those that have nothing but moves and fills
        for stage in (stage for stage in plan.stages if stage.distance > 0):
            accesses = [access for _, access in body.accesses_at(stage.ops)]
            writers = list(dict.fromkeys(access.op for access in accesses if access.writes))
            free = [op for op in writers if self._may_complete_late(op, accesses)]
            moves = [op for op in free if op.name != "linalg.fill"]
            if not moves or any(self._has_own_groups(body.ops[at]) for at in stage.ops):
                continue
            self._committing.append(stage)
            if free == writers:
                self._asynchronous.append(stage)
            else:
                for op in moves:
                    op.attributes[marks.ASYNCHRONOUS] = ir.UnitAttr.get()

    def _may_complete_late(self, op: ir.Operation, accesses: list[Access]) -> bool:
        """Whether the op only moves or fills elements that nothing else in its stage touches."""
        is_simple = op.name == "linalg.fill" or moved_element(op) is not None
        if not is_simple or holder_of(op) != self.body.loop.op:
            return False
        own = [access for access in accesses if ops.contains(op, access.op)]
        others = [access for access in accesses if not ops.contains(op, access.op)]
        return not any(self.body.may_meet(*pair) for pair in product(own, others))

    @staticmethod
    def _has_own_groups(op: ir.Operation) -> bool:
        return any(inner.name in (marks.COMMIT, *transfers.ALL) for inner in ops.walk(op))

    def is_asynchronous(self, stage: Stage) -> bool:
        return stage in self._asynchronous

    def after_event(self, event: Event) -> None:
        if event.starts and event.stage in self._committing:
            ir.Operation.create(marks.COMMIT)

    def await_copies(self, waits: list[Event]) -> None:
        groups = self._committing
        counts = [
            groups_since(wait.stage.distance - wait.offset, groups.index(wait.stage), len(groups))
            for wait in waits
            if wait.stage in groups
        ]
        if counts:
            await_groups(min(counts))


def with_engines_used(
    context: TransformContext, rings: Sequence[RingReport]
) -> tuple[RingReport, ...]:
    """A ring that no `cp.async` fills is reported as "inline", whatever engine was asked for."""
    everything = ops.walk(context.module)
    views = [op.operands[-1] for op in filter(copies_asynchronously, everything)]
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
