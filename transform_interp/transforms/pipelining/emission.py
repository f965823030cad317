"""Rewrites a loop as a prologue, the loop with the timetable's events, and an epilogue.

The compute stays in place. Each other stage is cloned at its events, under a test against the trip
count, so nothing runs for an iteration that the original loop would not have run. At distance 2:

    for i in 0..n:              for i in -2..0:  if i + 2 < n: start copy(i + 2)
        copy(i)         ->      for i in 0..n:   if i + 2 < n: start copy(i + 2)
        compute(i)                               await copy(i); compute(i)

A value that passes between stages waits in a queue, and a stage has its own copy of each carried
value that it needs. Both are variables here, and iter_args in the end.

A while loop may end with fetches under way. Its epilogue awaits those too, and starts no more.
"""

from collections import defaultdict
from collections.abc import Sequence
from contextlib import AbstractContextManager, nullcontext
from functools import partial

from mlir import ir
from mlir.dialects import arith

from ...ir import ops
from ...support.errors import Refusal
from ..rewriting import build
from ..rewriting.variables import Variables
from .assertions import early_assertions, with_assertions
from .branches import clone_slice, erase_moved
from .cursor import CursorNumbering, needs_cursor
from .engine import Engine
from .nest import Numbering
from .peeling import Guard, Reach, fold_bounds, peel_loop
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
        if peel:
            fold_bounds(body.loop)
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

        self.completed = self.variables.new(build.constant(0))  # a while loop's iterations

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
            self._begin_iteration(self.now)
            with self._unless_ended():
                self._events(self.timetable.before, self.now)
            engine.before_compute(self.numbering, self.now)
            imported = {v: self.queues[v].at(0) for v in self._values(engine.plan.compute.imports)}
        for value in self._values(engine.plan.compute.exports):
            with ir.InsertionPoint.after(ops.producer(value)):
                self.queues[value].put(value)
        with build.inside(loop), self._unless_ended():
            for number in (n for s in engine.plan.stages if s.distance == 1 for n in s.read_back):
                self.carried[0, number].set(loop.yielded[number])
            self._events(self.timetable.after, self.now)
            self._end_iteration()
            if loop.continues is not None:
                self.completed.set(arith.addi(self.now, build.constant(1)))
        with end:
            self._epilogue()
            engine.close()
        self._check_work_counts()
        # The stages are cloned from the ops of the compute, so those are changed last.
        build.replace_uses(imported.keys(), imported.values())

    def _unless_ended(self) -> AbstractContextManager[None]:
        flag = self.body.loop.continues
        return nullcontext() if flag is None else build.only_if(flag)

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
            self._begin_iteration(now)
            self._events(events, now)
            self._end_iteration()

        if self.peel:
            for now in range(-length, 0):
                iteration(build.constant(now))
        elif length:
            with build.inside(build.loop(-length, 0, 1)) as loop:
                iteration(loop.induction)

    def _epilogue(self) -> None:
        exits = self.body.loop.continues is not None
        drains = exits and self.engine.spec.overlaps
        events = [e for e in self.events if e.offset < 0 or (drains and e.stage.distance > 0)]
        waits = [event for event in events if not event.starts and self._acts(event)]
        if not (length := max((max(e.stage.distance, 0) - e.offset for e in waits), default=0)):
            return
        end = self.completed.get() if exits else self.numbering.final_total()

        def iteration(now: ir.Value) -> None:
            self._begin_iteration(now)
            self._events(events, now, end if exits else None)
            self._end_iteration()

        if self.peel:
            for number in range(length):
                iteration(arith.addi(end, build.constant(number)))
        else:
            with build.inside(build.loop(end, arith.addi(end, build.constant(length)), 1)) as loop:
                iteration(loop.induction)

    def _begin_iteration(self, now: ir.Value) -> None:
        for queue in self.queues.values():
            queue.begin()
        self.numbering.begin_iteration(now)

    def _end_iteration(self) -> None:
        for queue in self.queues.values():
            queue.shift()
        self.numbering.end_iteration()

    def _events(
        self, events: Sequence[Event], now: ir.Value, exit_: ir.Value | None = None
    ) -> None:
        """After a while loop, `exit_` is the number of iterations that it ran."""
        self.engine.before_events(events)
        for event in filter(self._acts, events):
            is_too_early = (known := ops.constant(now)) is not None and known + event.offset < 0
            if not (is_too_early or (event.starts and exit_ is not None)):
                self._event_if_it_exists(event, now, exit_)
            if event.stage.is_copy:
                self.engine.after_event(event)

    def _event_if_it_exists(self, event: Event, now: ir.Value, exit_: ir.Value | None) -> None:
        iteration = arith.addi(now, build.constant(event.offset))
        run = partial(self._event, event, iteration)
        if not event.offset and exit_ is None:
            run()
            return
        limit = self.numbering.total
        if exit_ is not None:
            started = arith.addi(exit_, build.constant(max(event.stage.distance, 0)))
            limit = arith.minui(limit, started)
        guard = exists(iteration, limit)
        if self.peel and now == self.now:
            self.tracker.note(ops.producer(guard), Guard(event.offset))
        build.branch(guard, run, self.engine.if_absent(event.stage))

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
        if stage.ignores_exit:
            cloned[loop.continues] = build.constant(1, ir.IntegerType.get_signless(1))
        cloned |= {value: self.queues[value].at(offset) for value in self._values(stage.imports)}

        def export(op: ir.Operation) -> None:
            for result in (result for result in op.results if result in exports):
                self.queues[result].put(cloned[result])

        # A write-back runs after the compute has passed the assertions between the loops.
        between = range(self.body.inner_positions.start if stage.distance > 0 else 0)
        needed = with_assertions(self.body, stage.ops, early_assertions(self.body, between), cloned)
        clones = clone_slice(self.tracker, self.body, needed, cloned, export)
        for number, variable in own.items():
            variable.set(cloned.get(loop.yielded[number], loop.yielded[number]))
        return clones

    def _check_work_counts(self) -> None:
        for counts in self.work_counts.values():
            varies = len(dict(counts)) < len(counts)  # between two starts, or two waits
            if varies or sum(count for _, count in counts) != 1:
                cause = f"engine '{self.engine.spec.name}' must call work() exactly once"
                raise Refusal(f"{cause} for each iteration, always in start or always in wait")
