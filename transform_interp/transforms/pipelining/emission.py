"""Emits a plan: a prologue, the events of each trip, and an epilogue.

Every event is guarded by the trip count, so nothing runs for an iteration that the original loop
would not have run.
"""

from collections.abc import Sequence
from functools import partial

from mlir import ir
from mlir.dialects import arith, memref

from ..rewriting import build, loops
from .engine import Engine, InFlight, Spanned
from .nest import Numbering
from .plan import Stage
from .timetable import Event, make_timetable


def emit_pipeline(engine: Engine) -> None:
    body = engine.body
    outer = body.nest[0].op
    with ir.InsertionPoint(outer):
        emission = _Emission(engine)
        engine.prepare(emission.timetable)
    if engine.spec.overlaps:
        build.enclose(outer)  # so that nothing else sees copies in flight
        for loop in body.nest:
            engine.context.tracker.note(loop.op, InFlight())
    emission.emit()
    for loop in body.nest:
        engine.context.tracker.note(loop.op, Spanned())
    staying = set(engine.plan.compute.ops)
    for step in reversed(body.inner_positions):
        if step not in staying:
            engine.context.tracker.erase(body.ops[step])


def exists(iteration: ir.Value, total: ir.Value) -> ir.Value:
    # Compared as unsigned, an iteration before the first is past the end too.
    return build.compare("ult", iteration, total)


class _Emission:
    def __init__(self, engine: Engine) -> None:
        self.engine, self.body = engine, engine.body
        self.timetable = make_timetable(engine.plan, engine.spec.in_order)
        self.numbering = Numbering(self.body.nest)
        self.total = self.numbering.total
        # A stage keeps its own copy of a carried value, in memory, as it may run in another thread.
        self.cells = {
            (stage, number): build.allocate([], self.body.loop.carried[number].type, None).result
            for stage in engine.plan.copy_stages
            for number in stage.carried
        }

    def emit(self) -> None:
        loop, outer, timetable = self.body.loop, self.body.nest[0].op, self.timetable
        first = self.body.ops[self.body.inner_positions.start]
        end = ir.InsertionPoint.after(outer)
        with ir.InsertionPoint(outer):
            for (_, number), cell in self.cells.items():
                memref.StoreOp(loop.inits[number], cell, [])
            self.engine.open()
            self._extra_trips([event for event in timetable.events if event.offset > 0])
        with ir.InsertionPoint(first):
            now = self.numbering.current()
            self._events(timetable.before, now)
            self.engine.before_compute(self.numbering, now)
        with build.inside(loop):
            self._events(timetable.after, now)
        with end:
            self._extra_trips([event for event in timetable.events if event.offset < 0])
            self.engine.close()

    def _extra_trips(self, events: list[Event]) -> None:
        offsets = [e.offset for e in events if self.engine.acts_on(e.stage, e.starts)]
        if not offsets:
            return
        if offsets[0] > 0:
            trips = build.loop(-max(offsets), 0, 1)
        else:
            trips = build.loop(self.total, arith.subi(self.total, build.constant(min(offsets))), 1)
        with build.inside(trips):
            self._events(events, trips.induction)

    def _events(self, events: Sequence[Event], now: ir.Value) -> None:
        self.engine.before_events(events)
        for event in (e for e in events if self.engine.acts_on(e.stage, e.starts)):
            iteration = arith.addi(now, build.constant(event.offset))
            act = self.engine.start if event.starts else self.engine.wait
            emit = partial(act, event.stage, iteration, partial(self._work, event.stage, iteration))
            if event.offset:
                with build.only_if(exists(iteration, self.total)):
                    emit()
            else:
                emit()
            self.engine.after_event(event)

    def _work(self, stage: Stage, iteration: ir.Value) -> list[ir.Operation]:
        loop, cells = self.body.loop, {n: self.cells[stage, n] for n in stage.carried}
        state = {loop.carried[number]: memref.load(cell, []) for number, cell in cells.items()}
        mapping = {**self.numbering.inductions(iteration), **state}
        originals = [self.body.ops[n] for n in stage.ops]
        copies = loops.clone_ops(self.engine.context.tracker, originals, mapping)
        for number, cell in cells.items():
            value = loop.yielded[number]
            memref.StoreOp(mapping.get(value, value), cell, [])
        return copies
