"""Rewrites a loop as a prologue, the loop with the timetable's events, and an epilogue.

The compute stays in place. Each other stage is cloned at its events, under a test against the trip
count, so nothing runs for an iteration that the original loop would not have run. At distance 2:

    for i in 0..n:              for i in -2..0:  if i + 2 < n: start copy(i + 2)
        copy(i)         ->      for i in 0..n:   if i + 2 < n: start copy(i + 2)
        compute(i)                               await copy(i); compute(i)

A value that passes between stages waits in a queue, and a stage has its own copy of each carried
value that it needs. Both are variables here, and iter_args in the end.
"""

from collections import defaultdict
from collections.abc import Sequence
from functools import partial

from mlir import ir
from mlir.dialects import arith

from ...ir import ops
from ...support.errors import Refusal
from ..rewriting import build
from ..rewriting.variables import Variables
from .branches import clone_slice, erase_moved
from .cursor import CursorNumbering, needs_cursor
from .engine import Engine
from .nest import Numbering
from .peeling import Guard, Reach, peel_loop
from .plan import CopiesInFlight, InPipeline, Stage
from .queues import Queue
from .timetable import Event, Timetable, make_timetable


def emit_pipeline(engine: Engine, slot_ops: list[ir.Operation], peel: bool = False) -> None:
    """`slot_ops` are those of the rings that rotate through a whole nest.

    The loops of the nest may be rebuilt, so afterwards only handles reach them.
    """
    body, tracker = engine.body, engine.context.tracker
    timetable = make_timetable(engine.plan, engine.spec.in_order)
    whole = body.nest[0].op
    with ir.InsertionPoint(whole):
        # Outside the enclosure, the trip count can be hoisted.
        numbering = None if needs_cursor(body, engine.plan) else Numbering(body.nest)
        engine.prepare(timetable)
    if engine.spec.overlaps:
        build.enclose(whole)  # so that no later statement sees copies in flight
        for loop in body.nest:
            tracker.note(loop.op, CopiesInFlight())
    for loop in body.nest:
        tracker.note(loop.op, InPipeline())
    with ir.InsertionPoint(whole):
        emitter = _Emitter(engine, timetable, numbering, peel)
    steady = tracker.handle([body.loop.op])
    emitter.emit(slot_ops)
    erase_moved(tracker, body, set(body.inner_positions) - set(engine.plan.compute.ops))
    reach = emitter.reach() if peel else None
    emitter.variables.resolve(whole.parent if engine.spec.overlaps else None)
    if reach is not None:
        peel_loop(tracker, steady.members()[0], reach)


def exists(iteration: ir.Value, total: ir.Value) -> ir.Value:
    """Emits `0 <= iteration < total`, as one unsigned comparison."""
    return build.compare("ult", iteration, total)


class _Emitter:
    def __init__(
        self, engine: Engine, timetable: Timetable, numbering: Numbering | None, peel: bool
    ) -> None:
        self.engine, self.body, self.tracker = engine, engine.body, engine.context.tracker
        self.timetable, self.events, self.peel = timetable, timetable.events, peel
        self.variables = Variables(self.tracker)
        # For each stage, how often the engine called `work` at a start (True), and at a wait.
        self.work_counts: dict[Stage, set[tuple[bool, int]]] = defaultdict(set)
        offsets = [0, *(event.offset for event in self.events)]
        self.numbering = numbering or CursorNumbering(
            engine.context, self.body, engine.plan, self.variables, max(offsets), min(offsets)
        )
        self.carried = {
            (stage.distance, number): self.variables.new(self.body.loop.inits[number])
            for stage in engine.plan.stages
            for number in stage.carried
            if len(self.body.nest) == 1
        }
        self.queues = {
            value: Queue(self.variables, value.type, stage.distance, min(offsets))
            for stage in engine.plan.stages
            for value in self._values(stage.exports)
        }

    def _values(self, results: Sequence[tuple[int, int]]) -> list[ir.Value]:
        return [self.body.ops[position].results[number] for position, number in results]

    def emit(self, slot_ops: list[ir.Operation]) -> None:
        loop, outer, engine = self.body.loop, self.body.nest[0].op, self.engine
        end = ir.InsertionPoint.after(outer)
        with ir.InsertionPoint(self.body.ops[self.body.inner_positions[0]]) as top:
            self.now = self.numbering.current()
        build.redirect([(op, 0) for op in slot_ops], self.now)
        with ir.InsertionPoint(outer):
            engine.open()
            self._prologue()
        with top:
            self.numbering.begin_iteration(self.now)
            self._events(self.timetable.before, self.now)
            engine.before_compute(self.numbering, self.now)
            imported = {v: self.queues[v].at(0) for v in self._values(engine.plan.compute.imports)}
        with build.inside(loop):
            for number in (n for s in engine.plan.stages if s.distance == 1 for n in s.read_back):
                self.carried[0, number].set(loop.yielded[number])
            self._events(self.timetable.after, self.now)
            self._end_iteration()
        with end:
            self._epilogue()
            engine.close()
        self._check_work_counts()
        # The stages are cloned from the ops of the compute, so those are changed last.
        for value in self._values(engine.plan.compute.exports):
            with ir.InsertionPoint.after(ops.producer(value)):
                self.queues[value].put(value)
        build.replace_uses(imported.keys(), imported.values())

    def reach(self) -> Reach:
        offsets = [0, *(event.offset for event in self.events if self._acts(event))]
        with ir.InsertionPoint(self.body.loop.op):
            return Reach(max(offsets), -min(offsets), *self.numbering.current_run())

    def _acts(self, event: Event) -> bool:
        if not event.stage.is_copy:
            return event.starts
        return self.engine.acts_on(event.stage, event.starts)

    def _prologue(self) -> None:
        events = [event for event in self.events if event.offset > 0]
        length = max([self.numbering.lead, *(e.offset for e in events if self._acts(e))])

        def iteration(now: ir.Value) -> None:
            self.numbering.begin_iteration(now)
            self._events(events, now)
            self._end_iteration()

        if self.peel:
            for now in range(-length, 0):
                iteration(build.constant(now))
        elif length:
            with build.inside(build.loop(-length, 0, 1)) as loop:
                iteration(loop.induction)

    def _epilogue(self) -> None:
        events = [event for event in self.events if event.offset < 0]
        if not (offsets := [event.offset for event in events if self._acts(event)]):
            return
        total = self.numbering.final_total()

        def iteration(now: ir.Value) -> None:
            self._events(events, now)
            self._end_iteration()

        if self.peel:
            for number in range(-min(offsets)):
                iteration(arith.addi(total, build.constant(number)))
        else:
            end = arith.subi(total, build.constant(min(offsets)))
            with build.inside(build.loop(total, end, 1)) as loop:
                iteration(loop.induction)

    def _end_iteration(self) -> None:
        for queue in self.queues.values():
            queue.shift()
        self.numbering.end_iteration()

    def _events(self, events: Sequence[Event], now: ir.Value) -> None:
        self.engine.before_events(events)
        for event in filter(self._acts, events):
            known = ops.constant(now)
            if known is None or known + event.offset >= 0:
                iteration = arith.addi(now, build.constant(event.offset))
                guard = exists(iteration, self.numbering.total) if event.offset else None
                if guard is not None and self.peel and now == self.now:
                    self.tracker.note(ops.producer(guard), Guard(event.offset))
                if guard is None:
                    self._event(event, iteration)
                else:
                    run = partial(self._event, event, iteration)
                    build.branch(guard, run, self.engine.if_absent(event.stage))
            if event.stage.is_copy:
                self.engine.after_event(event)

    def _event(self, event: Event, iteration: ir.Value) -> list[ir.Value]:
        copies = []

        def work() -> list[ir.Operation]:
            copies.append(self._clone_stage(event.stage, iteration, event.offset))
            return copies[-1]

        if event.stage.is_copy:
            call = self.engine.start if event.starts else self.engine.wait
            call(event.stage, iteration, work)
            self.work_counts[event.stage].add((event.starts, len(copies)))
        else:
            work()
        return []

    def _clone_stage(self, stage: Stage, iteration: ir.Value, offset: int) -> list[ir.Operation]:
        loop, exports = self.body.loop, self._values(stage.exports)
        own = {n: variable for (d, n), variable in self.carried.items() if d == stage.distance}
        state = own | {n: self.carried[stage.distance - 1, n] for n in stage.read_back}
        cloned = {loop.carried[number]: variable.get() for number, variable in state.items()}
        cloned |= {self.now: iteration, **self.numbering.values_at(iteration, offset)}
        cloned |= {value: self.queues[value].at(offset) for value in self._values(stage.imports)}

        def export(op: ir.Operation) -> None:
            for result in (result for result in op.results if result in exports):
                self.queues[result].put(cloned[result])

        clones = clone_slice(self.tracker, self.body, stage.ops, cloned, export)
        for number, variable in own.items():
            variable.set(cloned.get(loop.yielded[number], loop.yielded[number]))
        return clones

    def _check_work_counts(self) -> None:
        for counts in self.work_counts.values():
            varies = len(dict(counts)) < len(counts)  # between two starts, or two waits
            if varies or sum(count for _, count in counts) != 1:
                cause = f"engine '{self.engine.spec.name}' must call work() exactly once"
                raise Refusal(f"{cause} for each iteration, always in start or always in wait")
