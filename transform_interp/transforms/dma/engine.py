"""The DMA engine: each copy becomes transfers that carry its slot's tag, and one wait for the tag.

Until the schedule ends, the IR keeps the copies and only marks each start and wait, since storing
a buffer in panels may yet split a copy.
"""

from dataclasses import dataclass
from functools import reduce
from typing import Any

from mlir import ir
from mlir.dialects import arith

from ...analysis import dependence, effects
from ...analysis.dependence import Dependences
from ...ir import ops
from ...ir.loop import Loop
from ...ir.transfers import DMA_STARTS
from ...support.errors import Refusal
from ..context import TransformContext
from ..pipelining.body import LoopBody
from ..pipelining.engine import Engine, EngineSpec, Work
from ..pipelining.plan import Plan, Stage
from ..pipelining.ring import rings_of
from ..pipelining.slots import slot_number
from ..pipelining.timetable import Timetable
from ..rewriting import build
from .controller import OPTIONS, Controller
from .counts import ElementCount
from .forms import DmaUsage, Form, Scope
from .lowering import DmaPipeline, form_for, plan_transfers
from .own_ops import promise_ops
from .routes import InStage, PipelineOptions, Requests, Route, is_plain_copy

_Copies = dict[ir.Operation, tuple[Controller, InStage]]


@dataclass(frozen=True)
class _Event:
    """Describes a mark op. The operand of a "start" or a "wait" is the tag's number. A "count"
    comes just before a wait, and has the number of elements to wait for: in all, and then, if
    there are several copies, for each."""

    engine: Engine
    stage: Stage
    kind: str


class DmaEngine(Engine):
    spec = EngineSpec(
        "dma",
        options=OPTIONS,
        in_order=False,
        overlaps=True,
        only_copies=True,
        own_starts=DMA_STARTS,
    )

    @classmethod
    def check_options(cls, **options: Any) -> None:
        Controller.of(**options)

    @classmethod
    def is_asked_for(cls, context: TransformContext, loop: ir.Operation) -> bool:
        named = {op for request in context.state(Requests) for op in request.named.live()}
        depths = {op: ring.depth for op, ring in rings_of(context, loop).items()} if named else {}
        rings = [op for op, depth in depths.items() if depth > 1] or list(depths)
        return bool(rings) and named.issuperset(rings)

    @classmethod
    def adopt(cls, context: TransformContext, loop: ir.Operation, **options: Any) -> None:
        """The options also hold for a buffer of depth 1 that `dma` names."""
        mine = PipelineOptions(Controller.of(**options), len(list(ops.ancestors(loop))))
        promise_ops(context, mine.controller)
        for copy in filter(is_plain_copy, ops.walk(loop)):
            other = context.tracker.fact(copy, PipelineOptions)
            if other is None or other.nesting <= mine.nesting:
                context.tracker.note(copy, mine)

    def __init__(
        self, context: TransformContext, body: LoopBody, plan: Plan, **options: Any
    ) -> None:
        super().__init__(context, body, plan)
        self.needs_counts = "start" not in options
        self.spaces: dict[Stage, ir.Attribute | None] = {}  # has only the stages with transfers
        self.transfers: dict[Stage, list[InStage]] = {}
        self.counts: dict[Stage, list[ElementCount]] = {}
        self.waits: list[tuple[Stage, ir.Operation, ir.Value]] = []  # each with its iteration
        self.uncounted: set[Stage] = set()  # the stages of which a wait has no "count" mark
        for stage in plan.copy_stages:
            accesses = [access for _, access in body.accesses_at(stage.ops)]
            transfers = self._transfers(stage, accesses)
            self.transfers[stage] = [InStage() for _ in transfers]
            for copy, fact in zip(transfers, self.transfers[stage]):
                context.tracker.note(copy, fact)
            if transfers:
                local = (a.buffer for a in accesses if a.buffer and body.allocation(a) is not None)
                self.spaces[stage] = next((buffer.type.memory_space for buffer in local), None)
        if not self.spaces:
            writes = (a for _, a in body.accesses_at(plan.copy_stages[0].ops) if a.writes)
            raise _nothing_to_transfer(context.quote(next(writes).op))

    def _transfers(self, stage: Stage, accesses: list[effects.Access]) -> set[ir.Operation]:
        """The stage's copies that may complete late, as nothing later in the stage needs them."""
        body = self.body
        writers = [body.ops[position] for position in stage.ops if position in body.writers]

        def must_precede(first: effects.Access, other: effects.Access) -> bool:
            # Inside one top-level op, such as a loop, an earlier access may run again afterwards.
            repeats = body.position(first.op) == body.position(other.op) and first.op not in writers
            if ops.compare_order(other.op, first.op) < 0 and not repeats:
                return False
            relation = _other_runs(body.loop, first.op) if first is other else dependence.anywhere
            if relation is None or not body.aliasing.conflict(first, other):
                return False
            return Dependences(writers, relation).may_touch_same_element(first, other)

        copies = [a for a in accesses if is_plain_copy(a.op)]
        synchronous = {a.op for a in copies if any(must_precede(a, other) for other in accesses)}
        for access in copies:  # a buffer that is allocated in the loop is freed as the stage ends
            allocations = (root.allocation for root in body.aliasing.roots(access.buffer))
            if any(op is not None and ops.contains(body.nest[0].op, op) for op in allocations):
                synchronous.add(access.op)
        return {access.op for access in copies} - synchronous

    def prepare(self, timetable: Timetable) -> None:
        self.tags: dict[Stage, range] = {}  # a tag for each iteration of the stage in flight
        for stage in self.spaces:
            self.tags[stage] = self.context.state(DmaUsage).reserve(timetable.in_flight(stage))

    def open(self) -> None:
        enclosure = self.context.tracker.handle([self.body.nest[0].op.parent])
        self.context.tracker.note(self.body.nest[0].op.parent, DmaPipeline())
        self.context.at_end(lambda: self._lower_all(enclosure.live()))

    def start(self, stage: Stage, iteration: ir.Value, work: Work) -> None:
        def job() -> list[ir.Value]:
            self._mark(stage, "start", slot_number(iteration, len(self.tags[stage])))
            work()
            return []

        if stage not in self.tags:
            work()
            return
        region, whole = build.sealed(job), self.body.nest[0].op
        if ops.contains(whole, region):  # in the prologue, an iteration may look like an invariant
            facts = {op: self.context.tracker.fact(op, InStage) for op in ops.walk(region)}
            each = [[op for op in facts if facts[op] is one] for one in self.transfers[stage]]
            groups = [list(filter(facts.get, facts)), *(each if len(each) > 1 else [])]
            self.counts[stage] = [
                ElementCount(self.context, whole.parent, region, iteration, g) for g in groups
            ]

    def wait(self, stage: Stage, iteration: ir.Value, work: Work) -> None:
        if stage in self.tags:
            mark = self._mark(stage, "wait", slot_number(iteration, len(self.tags[stage])))
            self.waits.append((stage, mark, iteration))

    def close(self) -> None:
        for stage, mark, iteration in self.waits if self.needs_counts else []:
            with ir.InsertionPoint(mark):
                counts = [count.emit(iteration) for count in self.counts[stage]]
                if any(count is None for count in counts):
                    self.uncounted.add(stage)
                else:
                    self._mark(stage, "count", *counts)

    def _mark(self, stage: Stage, kind: str, *operands: ir.Value) -> ir.Operation:
        mark = ir.Operation.create(ops.MARK, operands=list(operands)).operation
        self.context.tracker.note(mark, _Event(self, stage, kind))
        return mark

    def _lower_all(self, enclosures: list[ir.Operation]) -> None:
        """Lowers the marks in each region that encloses this pipeline or a clone of it."""
        plan_transfers(self.context)
        for enclosure in enclosures:
            with enclosure.location:
                for stage in self.tags:
                    self._lower_stage(stage, enclosure)
            del enclosure.attributes["no_inline"]

    def _lower_stage(self, stage: Stage, enclosure: ir.Operation) -> None:
        tracker, counts = self.context.tracker, list[ir.Value]()
        events = ((op, tracker.fact(op, _Event)) for op in ops.walk(enclosure))
        marks = {op: e.kind for op, e in events if e and e.engine is self and e.stage == stage}
        jobs = {mark: self._copies_in(mark.parent) for mark in marks if marks[mark] == "start"}
        # Copies with other options, such as another channel, share the tags but not the wait.
        groups: dict[Controller, set[InStage]] = {}
        for copies in jobs.values():
            for controller, fact in copies.values():
                groups.setdefault(controller, set()).add(fact)
        # A user's pass may have replaced a copy, which the marked counts would still include.
        is_counted = stage not in self.uncounted and "count" in marks.values()
        is_counted &= sum(map(len, groups.values())) == len(self.transfers[stage])
        scope = Scope(enclosure, enclosure, self.tags[stage], self.spaces[stage], is_counted)
        forms = {controller: form_for(self.context, controller, scope) for controller in groups}
        others = [(mark, kind) for mark, kind in marks.items() if kind != "start"]
        for mark, copies in list(jobs.items()):
            self._lower_start(mark, copies, forms)
        for mark, kind in others:
            if kind == "count":
                counts = list(mark.operands)
            for controller, form in forms.items() if kind == "wait" else ():
                with ir.InsertionPoint(mark):
                    is_needed = is_counted and controller.start is None
                    total = self._total(stage, groups[controller], counts) if is_needed else None
                    form.wait(mark.operands[0], total)
            tracker.erase(mark)
        for form in forms.values():
            form.close()

    def _total(self, stage: Stage, group: set[InStage], counts: list[ir.Value]) -> ir.Value:
        if len(group) == len(self.transfers[stage]):
            return counts[0]
        return reduce(
            arith.addi, (n for f, n in zip(self.transfers[stage], counts[1:]) if f in group)
        )

    def _copies_in(self, job: ir.Operation) -> _Copies:
        tracker, copies = self.context.tracker, {}
        for copy in dict.fromkeys(a.op for a in effects.accesses(job) if a.writes):
            if (fact := tracker.fact(copy, InStage)) and (route := tracker.fact(copy, Route)):
                if not is_plain_copy(copy):  # a later statement has rewritten it
                    raise _nothing_to_transfer(self.context.quote(copy))
                copies[copy] = route.controller, fact
        return copies

    def _lower_start(
        self, mark: ir.Operation, copies: _Copies, forms: dict[Controller, Form]
    ) -> None:
        job, tracker = mark.parent, self.context.tracker
        for controller, form in forms.items():
            own = [copy for copy, (its, _) in copies.items() if its == controller]
            form.start_all(mark.operands[0], own, job)
        tracker.erase(mark)
        for op in ops.children(ops.body(job))[:-1]:  # a token must be able to leave the region
            op.move_before(job)
        tracker.erase(job)


def _other_runs(loop: Loop, op: ir.Operation) -> dependence.Relation | None:
    """Relates two executions of `op` in one iteration of `loop`; None if there is only one."""
    around = [o for o in ops.ancestors(op) if o != loop.op and ops.contains(loop.op, o)]
    repeating = [o for o in reversed(around) if o.name != "scf.if"]
    if any(o.name != "scf.for" for o in repeating):
        return dependence.anywhere
    return dependence.in_other_iterations([Loop(o) for o in repeating]) if repeating else None


def _nothing_to_transfer(quote: str) -> Refusal:
    cause = "a DMA engine can only copy, and no stage has a plain copy that may complete late"
    fix = "stage the source of that op in a ring of its own, and do not vectorize the copy"
    return Refusal(cause, quote, fix=fix)
