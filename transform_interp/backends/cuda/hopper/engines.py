"""The engines whose stages complete on mbarriers: `"tma"`, and `"warpgroup"` with a producer.

In the scheduled IR, such a stage is a region with the mark `SIGNALS`, and its wait has that mark
too. `stages.py` turns them into code.

A `wgmma` goes on reading its slots after its iteration has ended. It is awaited only once the next
one has started, so that the tensor cores are never idle. With 4 slots, iteration `i` thus runs:

    start the copies for i + 2      # into the slot of i - 2, whose multiply is complete
    await the copies for i
    start the multiply for i
    await the multiply for i - 1
"""

from collections.abc import Sequence
from itertools import groupby

from mlir import ir

from ....analysis import effects
from ....ir import marks, ops
from ....ir.marks import MarkedBy
from ....support.errors import Refusal
from ....transforms.context import TransformContext
from ....transforms.pipelining.body import LoopBody
from ....transforms.pipelining.engine import EngineSpec, Work
from ....transforms.pipelining.plan import Stage
from ....transforms.pipelining.ring import Rings
from ....transforms.pipelining.timetable import Event, Timetable
from ....transforms.rewriting import build
from ...gpu.contraction import is_on_warpgroups
from ...gpu.copies import COPIES
from ...gpu.integers import i32
from ...gpu.nests import has_effects
from ...gpu.zero_fill import mark_refilled
from ..engine import AsyncCopyEngine
from .boxes import written_roots


class TmaEngine(AsyncCopyEngine):
    """One of the computing threads starts each transfer, after a barrier has freed its slot."""

    spec = EngineSpec("tma", families=("cuda",), in_order=False, overlaps=True)

    @classmethod
    def adopt(cls, context: TransformContext, loop: ir.Operation, **options: object) -> None:
        if not context.target.has_tma:
            cause = f"the target {context.target.name} has no engine '{cls.spec.name}'"
            raise Refusal(cause, fix='compile for cuda:sm_90a, or use "cp.async"')

    @classmethod
    def release_delay(cls, body: LoopBody, rings: Rings, distance: int | None) -> int:
        has_spare_slot = all(ring.depth > (distance or 1) + 1 for ring in rings.values())
        return int(has_spare_slot and _last_multiply(body, rings) is not None)

    @classmethod
    def run_in_order(cls, context: TransformContext, body: LoopBody, rings: Rings) -> None:
        """Each run of copies into rings is started, and then awaited at once."""
        loop, written = body.loop.op, written_roots(body.loop.op)

        def fills_ring(op: ir.Operation) -> bool:
            if op.name not in COPIES:
                return False
            source, slot = map(effects.underlying, op.operands)
            return ops.producer(slot) in rings and source not in written

        work = filter(has_effects, ops.children(body.loop.body))
        runs = [list(run) for fills, run in groupby(work, fills_ring) if fills]
        runs = [run for run in runs if len(set().union(*map(written_roots, run))) == len(run)]
        if not runs or any(marks.SIGNALS in op.attributes for op in ops.walk(loop)):
            return
        mark_refilled(rings)
        build.enclose(loop)
        _mark_pipeline(context, loop.parent, {0: max(map(len, runs))})
        for run in runs:
            for copy in run:
                build.enclose(copy)
                attributes = copy.parent.attributes
                attributes[marks.PREFETCH_DISTANCE] = attributes[marks.SIGNALS] = _number(0)
                attributes[marks.ASYNCHRONOUS] = ir.UnitAttr.get()
            with ir.InsertionPoint.after(run[-1].parent):
                for left in reversed(range(len(run))):
                    _wait(0, left)

    def prepare(self, timetable: Timetable) -> None:
        fetches = (stage for stage in self.plan.copy_stages if stage.distance > 0)
        self._mbarriers = {stage.distance: timetable.in_flight(stage) for stage in fetches}

    def open(self) -> None:
        region = _current_region()
        _mark_pipeline(self.context, region, self._mbarriers)
        for op in filter(is_on_warpgroups, ops.walk(region)) if self.plan.release_delay else ():
            if ops.contains(self.body.loop.op, op):
                op.attributes[marks.RELEASES_LATE] = ir.UnitAttr.get()

    def before_events(self, events: Sequence[Event]) -> None:
        if any(not event.starts and event.stage.distance > 0 for event in events):
            ir.Operation.create(marks.BARRIER)

    def after_event(self, event: Event) -> None:
        pass

    def start(self, stage: Stage, iteration: ir.Value, work: Work) -> None:
        def marked() -> list[ir.Operation]:
            _current_region().attributes[marks.SIGNALS] = _number(stage.distance)
            return work()

        super().start(stage, iteration, marked if stage.distance > 0 else work)

    def wait(self, stage: Stage, iteration: ir.Value, work: Work) -> None:
        if stage.distance > 0:
            _wait(stage.distance, self._mbarriers[stage.distance] - 1)


class ProducerEngine(TmaEngine):
    """One more warpgroup runs the fetches, which the computing warps only signal and await."""

    spec = EngineSpec("warpgroup", families=("cuda",), in_order=False, overlaps=True)

    def open(self) -> None:
        super().open()
        _current_region().attributes[marks.PRODUCER] = ir.UnitAttr.get()
        # Otherwise, what the block wrote before the loop would need a barrier in each iteration.
        ir.Operation.create(marks.BARRIER)

    def before_events(self, events: Sequence[Event]) -> None:
        pass


def _last_multiply(body: LoopBody, rings: Rings) -> ir.Operation | None:
    """The `wgmma` that ends every iteration, if all that comes before it only fills rings."""
    *earlier, last = sorted(body.writers & set(body.inner_positions)) or [0]
    writes = [access for access in body.accesses[last] if access.writes]
    if len(writes) != 1 or not is_on_warpgroups(op := writes[0].op):
        return None
    around = (outer for outer in ops.ancestors(op) if ops.contains(body.loop.op, outer))
    if not all(outer == body.loop.op or marks.level_of(outer) for outer in around):
        return None
    filled = {body.allocation(a) for _, a in body.accesses_at(earlier) if a.writes}
    read = {effects.underlying(operand) for operand in list(op.operands)[:2]}
    between = sorted(body.writers - set(body.inner_positions))
    rewritten = (a.buffer for _, a in body.accesses_at(between) if a.writes and a.buffer)
    is_safe = filled <= rings.keys() and read.isdisjoint(map(effects.underlying, rewritten))
    return op if is_safe else None


def _mark_pipeline(context: TransformContext, region: ir.Operation, counts: dict[int, int]) -> None:
    """`counts` has the number of mbarriers for each stage, by its distance."""
    numbers = {str(distance): _number(count) for distance, count in counts.items()}
    region.attributes[marks.MBARRIERS] = ir.DictAttr.get(numbers)
    context.tracker.note(region, MarkedBy("pipeline", context.call.place))


def _wait(distance: int, left: int) -> None:
    """Awaits the stage's oldest iteration in flight, after which at most `left` still are."""
    attributes = {"n": _number(left), marks.SIGNALS: _number(distance)}
    ir.Operation.create(marks.WAIT, attributes=attributes)


def _current_region() -> ir.Operation:
    return ir.InsertionPoint.current.block.owner.operation


def _number(number: int) -> ir.Attribute:
    return ir.IntegerAttr.get(i32(), number)
