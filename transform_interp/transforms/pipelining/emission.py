"""Rewrites a loop as a prologue, the loop with the timetable's events, and an epilogue.

The compute stays in place. Each copy stage is cloned at its events, under a test against the trip
count, so nothing runs for an iteration that the original loop would not have run. At distance 2:

    for i in 0..n:              for i in -2..0:  if i + 2 < n: start copy(i + 2)
        copy(i)         ->      for i in 0..n:   if i + 2 < n: start copy(i + 2)
        compute(i)                               await copy(i); compute(i)
"""

from collections import defaultdict
from collections.abc import Sequence
from contextlib import nullcontext

from mlir import ir
from mlir.dialects import arith, memref

from ...support.errors import Refusal
from ..rewriting import build, loops
from .engine import Engine
from .nest import Numbering
from .plan import CopiesInFlight, InPipeline, Stage
from .timetable import Event, make_timetable


def emit_pipeline(engine: Engine) -> None:
    body, tracker = engine.body, engine.context.tracker
    with ir.InsertionPoint(body.nest[0].op):
        emitter = _Emitter(engine)
        engine.prepare(emitter.timetable)
    if engine.spec.overlaps:
        build.enclose(body.nest[0].op)  # so that no later statement sees copies in flight
        for loop in body.nest:
            tracker.note(loop.op, CopiesInFlight())
    emitter.emit()
    emitter.check_work_counts()
    for loop in body.nest:
        tracker.note(loop.op, InPipeline())
    for position in sorted(set(body.inner_positions) - set(engine.plan.compute.ops), reverse=True):
        tracker.erase(body.ops[position])


def exists(iteration: ir.Value, total: ir.Value) -> ir.Value:
    """Emits `0 <= iteration < total`, as one unsigned comparison."""
    return build.compare("ult", iteration, total)


class _Emitter:
    def __init__(self, engine: Engine) -> None:
        self.engine, self.body = engine, engine.body
        self.timetable = make_timetable(engine.plan, engine.spec.in_order)
        self.numbering = Numbering(self.body.nest)
        # For each stage, how often the engine called `work` at a start (True), and at a wait.
        self.work_counts: dict[Stage, set[tuple[bool, int]]] = defaultdict(set)
        # A stage keeps its own copy of a carried value, in memory, as it may run in another thread.
        self.cells = {
            (stage, number): build.allocate([], self.body.loop.carried[number].type, None).result
            for stage in engine.plan.copy_stages
            for number in stage.carried
        }

    def emit(self) -> None:
        loop, outer, timetable = self.body.loop, self.body.nest[0].op, self.timetable
        end = ir.InsertionPoint.after(outer)
        with ir.InsertionPoint(outer):
            for (_, number), cell in self.cells.items():
                memref.StoreOp(loop.inits[number], cell, [])
            self.engine.open()
            self._extra_iterations([event for event in timetable.events if event.offset > 0])
        with ir.InsertionPoint.at_block_begin(loop.body):
            now = self.numbering.current()
            self._events(timetable.before, now)
            self.engine.before_compute(self.numbering, now)
        with build.inside(loop):
            self._events(timetable.after, now)
        with end:
            self._extra_iterations([event for event in timetable.events if event.offset < 0])
            self.engine.close()

    def check_work_counts(self) -> None:
        for counts in self.work_counts.values():
            varies = len(dict(counts)) < len(counts)  # between two starts, or two waits
            if varies or sum(count for _, count in counts) != 1:
                cause = f"engine '{self.engine.spec.name}' must call work() exactly once"
                raise Refusal(f"{cause} for each iteration, always in start or always in wait")

    def _extra_iterations(self, events: list[Event]) -> None:
        """Emits the prologue, for events with positive offsets, or else the epilogue."""
        total = self.numbering.total
        offsets = [e.offset for e in events if self.engine.acts_on(e.stage, e.starts)]
        if not offsets:
            return
        if offsets[0] > 0:
            loop = build.loop(-max(offsets), 0, 1)
        else:
            loop = build.loop(total, arith.subi(total, build.constant(min(offsets))), 1)
        with build.inside(loop):
            self._events(events, loop.induction)

    def _events(self, events: Sequence[Event], now: ir.Value) -> None:
        total = self.numbering.total
        self.engine.before_events(events)
        for event in (e for e in events if self.engine.acts_on(e.stage, e.starts)):
            iteration = arith.addi(now, build.constant(event.offset))
            with build.only_if(exists(iteration, total)) if event.offset else nullcontext():
                self._call_engine(event, iteration)
            self.engine.after_event(event)

    def _call_engine(self, event: Event, iteration: ir.Value) -> None:
        copies = []

        def work() -> list[ir.Operation]:
            copies.append(self._clone_stage(event.stage, iteration))
            return copies[-1]

        (self.engine.start if event.starts else self.engine.wait)(event.stage, iteration, work)
        self.work_counts[event.stage].add((event.starts, len(copies)))

    def _clone_stage(self, stage: Stage, iteration: ir.Value) -> list[ir.Operation]:
        loop, cells = self.body.loop, {n: self.cells[stage, n] for n in stage.carried}
        state = {loop.carried[number]: memref.load(cell, []) for number, cell in cells.items()}
        mapping = {**self.numbering.inductions(iteration), **state}
        originals = [self.body.ops[position] for position in stage.ops]
        clones = loops.clone_ops(self.engine.context.tracker, originals, mapping)
        for number, cell in cells.items():
            value = loop.yielded[number]
            memref.StoreOp(mapping.get(value, value), cell, [])
        return clones
