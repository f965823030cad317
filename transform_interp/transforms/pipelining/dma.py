"""The DMA engine: each copy becomes transfers that carry its slot's tag, and one wait for the tag.

Until the schedule ends, the IR keeps the copies and only marks each start and wait, since storing
a buffer in panels may yet split a copy.
"""

import re
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from typing import Any

from mlir import ir

from ...analysis import dependence, effects
from ...analysis.dependence import Dependences
from ...analysis.linear import Linear, linear, sizes_of
from ...ir import ops
from ...ir.loop import Loop
from ...ir.transfers import DMA_STARTS
from ...language.kinds import Kind, Parameter
from ...support.errors import Refusal
from ..buffers.layout_maps import element_view, has_addresses
from ..context import TransformContext
from ..loop_forms.parallel_loops import parallel_iteration
from ..rewriting import build
from ..rewriting.attributes import inherit
from .body import LoopBody
from .dma_counts import ElementCount
from .dma_forms import Calls, DmaFunctions, DmaOps, DmaUsage
from .engine import Engine, EngineSpec, Work
from .plan import Plan, Stage
from .slots import slot_number
from .timetable import Timetable


@dataclass(frozen=True)
class _Event:
    """Describes a mark op. The operand of a "start" or a "wait" is the tag's number. A "count"
    comes just before a wait, and its operand is the number of elements to wait for."""

    engine: Engine
    stage: Stage
    kind: str


class _Transfer:
    """Marks a copy that becomes DMA transfers. The processor runs the other ops of its stage."""


class DmaEngine(Engine):
    spec = EngineSpec(
        "dma",
        options=(Parameter("start", Kind.STRING), Parameter("wait", Kind.STRING)),
        in_order=False,
        overlaps=True,
        only_copies=True,
        own_starts=DMA_STARTS,
        modelled_by=f"{__package__}.dma_model:ModelledDma",
    )

    @classmethod
    def check_options(cls, **options: Any) -> None:
        if len(options) == 1:
            raise Refusal("'start' and 'wait' must be given together")
        for name in options.values():
            if not re.fullmatch(r"[A-Za-z_]\w{0,200}", name, re.ASCII):
                raise Refusal(f"{name[:60]!r} is not a function's name")

    def __init__(self, context: TransformContext, body: LoopBody, plan: Plan, **names: str) -> None:
        super().__init__(context, body, plan)
        self.functions = DmaFunctions(**names) if names else None
        self.usage = context.state(DmaUsage)
        self.spaces: dict[Stage, ir.Attribute | None] = {}  # has only the stages with transfers
        self.transfers: dict[Stage, set[_Transfer]] = {}
        self.counts: dict[Stage, ElementCount] = {}
        self.waits: list[tuple[Stage, ir.Operation, ir.Value]] = []  # each with its iteration
        self.uncounted: set[Stage] = set()  # the stages of which a wait has no "count" mark
        for stage in plan.copy_stages:
            accesses = [access for _, access in body.accesses_at(stage.ops)]
            transfers = self._transfers(stage, accesses)
            self.transfers[stage] = {_Transfer() for _ in transfers}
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

        copies = [a for a in accesses if _is_plain_copy(a.op)]
        synchronous = {a.op for a in copies if any(must_precede(a, other) for other in accesses)}
        for access in copies:  # a buffer that is allocated in the loop is freed as the stage ends
            allocations = (root.allocation for root in body.aliasing.roots(access.buffer))
            if any(op is not None and ops.contains(body.nest[0].op, op) for op in allocations):
                synchronous.add(access.op)
        return {access.op for access in copies} - synchronous

    def prepare(self, timetable: Timetable) -> None:
        self.tags: dict[Stage, range] = {}  # a tag for each iteration of the stage in flight
        for stage in self.spaces:
            self.tags[stage] = range(self.usage.tags, self.usage.tags + timetable.in_flight(stage))
            self.usage.tags = self.tags[stage].stop

    def open(self) -> None:
        enclosure = self.context.tracker.handle([self.body.nest[0].op.parent])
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
            copies = [op for op in ops.walk(region) if self.context.tracker.fact(op, _Transfer)]
            self.counts[stage] = ElementCount(self.context, whole.parent, region, iteration, copies)

    def wait(self, stage: Stage, iteration: ir.Value, work: Work) -> None:
        if stage in self.tags:
            mark = self._mark(stage, "wait", slot_number(iteration, len(self.tags[stage])))
            self.waits.append((stage, mark, iteration))

    def close(self) -> None:
        for stage, mark, iteration in [] if self.functions else self.waits:
            with ir.InsertionPoint(mark):
                if (count := self.counts[stage].emit(iteration)) is None:
                    self.uncounted.add(stage)
                else:
                    self._mark(stage, "count", count)

    def _mark(self, stage: Stage, kind: str, operand: ir.Value) -> ir.Operation:
        mark = ir.Operation.create(ops.MARK, operands=[operand]).operation
        self.context.tracker.note(mark, _Event(self, stage, kind))
        return mark

    def _lower_all(self, enclosures: list[ir.Operation]) -> None:
        """Lowers the marks in each region that encloses this pipeline or a clone of it."""
        if self.functions:
            self.functions.declare(self.context)
        for enclosure in enclosures:
            with enclosure.location:
                for stage in self.tags:
                    self._lower_stage(stage, enclosure)
            del enclosure.attributes["no_inline"]

    def _lower_stage(self, stage: Stage, enclosure: ir.Operation) -> None:
        tracker, count = self.context.tracker, None
        events = ((op, tracker.fact(op, _Event)) for op in ops.walk(enclosure))
        marks = {op: e.kind for op, e in events if e and e.engine is self and e.stage == stage}
        form = self._form(stage, enclosure)
        for mark, kind in marks.items():
            if kind == "start":
                self._lower_start(mark.parent, form, mark.operands[0])
            elif kind == "count":
                count = mark.operands[0]
            else:
                with ir.InsertionPoint(mark):
                    form.wait(mark.operands[0], count)
            tracker.erase(mark)

    def _form(self, stage: Stage, enclosure: ir.Operation) -> Calls | DmaOps:
        if not self.functions:
            # A user's pass may have replaced a copy, which the marked counts would still include.
            left = {self.context.tracker.fact(op, _Transfer) for op in ops.walk(enclosure)}
            counts = stage in self.uncounted or not self.transfers[stage] <= left
            return DmaOps(enclosure, len(self.tags[stage]), self.spaces[stage], counts)
        # Each thread of the parallel loops around a pipeline has its own range of tags.
        first_tag, stride = Linear(self.tags[stage].start), self.usage.tags
        for parallel in (op for op in ops.ancestors(enclosure) if ops.THREADS in op.attributes):
            first_tag += linear(ops.body(parallel).arguments[0]) * stride
            stride *= ops.constant(parallel.operands[1]) or 1
        with ir.InsertionPoint(enclosure):  # and so has each iteration of the kernel's own
            first_tag += parallel_iteration(enclosure) * stride
        return Calls(self.functions, first_tag)

    def _lower_start(self, job: ir.Operation, form: Calls | DmaOps, number: ir.Value) -> None:
        context = self.context
        for copy in dict.fromkeys(a.op for a in effects.accesses(job) if a.writes):
            if not context.tracker.fact(copy, _Transfer):
                continue
            if not _is_plain_copy(copy):  # a later statement has rewritten it
                raise _nothing_to_transfer(context.quote(copy))
            with ir.InsertionPoint(copy), copy.location, _strided_parts(copy) as parts:
                inherit(form.start(number, *parts), copy)
            context.tracker.erase(copy)
        del job.attributes["no_inline"]


def _other_runs(loop: Loop, op: ir.Operation) -> dependence.Relation | None:
    """Relates two executions of `op` in one iteration of `loop`; None if there is only one."""
    around = [o for o in ops.ancestors(op) if o != loop.op and ops.contains(loop.op, o)]
    repeating = [o for o in reversed(around) if o.name != "scf.if"]
    if any(o.name != "scf.for" for o in repeating):
        return dependence.anywhere
    return dependence.in_other_iterations([Loop(o) for o in repeating]) if repeating else None


def _is_plain_copy(op: ir.Operation) -> bool:
    if op.name not in ("linalg.copy", "memref.copy") or len(op.operands) != 2:
        return False
    if not all(ops.is_memref(v) and ops.is_ranked(v) and has_addresses(v) for v in op.operands):
        return False
    source_type, destination_type = (buffer.type.element_type for buffer in op.operands)
    return source_type == destination_type and ops.element_bytes(source_type) is not None


@contextmanager
def _strided_parts(copy: ir.Operation) -> Iterator[list[ir.Value]]:
    """The copy's operands or, inside loops, each of their elements, if a layout has no strides."""
    views = list(copy.operands)
    with ExitStack() as nest:
        if not all(map(ops.is_strided, views)):
            loops = (build.loop(0, size, 1) for size in sizes_of(views[1]))
            indices = [nest.enter_context(build.inside(loop)).induction for loop in loops]
            views = [element_view(view, indices) for view in views]
        yield views


def _nothing_to_transfer(quote: str) -> Refusal:
    cause = "a DMA engine can only copy, and no stage has a plain copy that may complete late"
    fix = "stage the source of that op in a ring of its own, and do not vectorize the copy"
    return Refusal(cause, quote, fix=fix)
