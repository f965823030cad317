"""The DMA engine: each copy becomes transfers that carry its slot's tag, and one wait for the tag.

Copies stay copies until the schedule ends, since panel storage may yet split them.
"""

from dataclasses import dataclass
from typing import Any

from mlir import ir
from mlir.dialects import arith

from ...analysis import dependence, effects
from ...analysis.dependence import Dependences
from ...analysis.linear import Linear, linear
from ...ir import ops
from ...ir.loop import Loop
from ...language.kinds import Kind, Parameter
from ...support.errors import Refusal
from ..context import TransformContext
from ..rewriting import build
from .body import LoopBody
from .dma_forms import Calls, DmaFunctions, DmaOps, DmaUsage
from .engine import Engine, EngineSpec, Work
from .plan import Plan, Stage
from .timetable import Timetable


@dataclass(frozen=True)
class _Tagged:
    """Marks where a stage starts or is awaited. The mark's operand is the number of the tag."""

    engine: Engine
    stage: Stage
    starts: bool


class _Transfer:
    """Marks a copy that the engine takes. The processor does the rest of its stage."""


class DmaEngine(Engine):
    spec = EngineSpec(
        "dma",
        options=(Parameter("start", Kind.STRING), Parameter("wait", Kind.STRING)),
        in_order=False,
        overlaps=True,
        only_copies=True,
        modelled_by=f"{__package__}.dma_model:ModelledDma",
    )

    @classmethod
    def check_options(cls, **options: Any) -> None:
        if len(options) == 1:
            raise Refusal("'start' and 'wait' must be given together")
        if options:
            DmaFunctions(**options)

    def __init__(self, context: TransformContext, body: LoopBody, plan: Plan, **names: str) -> None:
        super().__init__(context, body, plan)
        self.functions, self.usage = (
            DmaFunctions(**names) if names else None,
            context.state(DmaUsage),
        )
        transfers = {stage: self._transfers(stage) for stage in plan.copy_stages}
        self.stages = [stage for stage, found in transfers.items() if found]
        for op in (op for found in transfers.values() for op in found):
            context.tracker.note(op, _Transfer())
        if not self.stages:
            first = next(a.op for a in self._accesses(plan.copy_stages[0]) if a.writes)
            raise _nothing_to_transfer(context.quote(first))

    def _accesses(self, stage: Stage) -> list[effects.Access]:
        return [access for step in stage.ops for access in self.body.accesses[step]]

    def _staged_space(self, stage: Stage) -> ir.Attribute | None:
        local = (a.buffer for a in self._accesses(stage) if self.body.allocation(a) is not None)
        return next((buffer.type.memory_space for buffer in local if buffer is not None), None)

    def _transfers(self, stage: Stage) -> list[ir.Operation]:
        """The copies on whose landing no later work of the same iteration of the stage depends."""
        body, accesses = self.body, self._accesses(stage)
        steps = [body.ops[step] for step in stage.ops if step in body.writers]

        def may_follow(first: effects.Access, other: effects.Access) -> bool:
            repeated = body.position(first.op) == body.position(other.op) and first.op not in steps
            if ops.compare_order(other.op, first.op) < 0 and not repeated:
                return False
            relation = _other_runs(body.loop, first.op) if first is other else dependence.anywhere
            if relation is None or not body.aliasing.conflict(first, other):
                return False
            return Dependences(steps, relation).may_meet(first, other)

        copies = [a for a in accesses if _is_transfer(a.op)]
        awaited = {a.op for a in copies if any(may_follow(a, other) for other in accesses)}
        # A buffer that is made in the loop is freed at the end of the stage.
        for access in copies:
            made = (root.allocation for root in body.aliasing.roots(access.buffer))
            if any(op is not None and ops.contains(body.nest[0].op, op) for op in made):
                awaited.add(access.op)
        return list(dict.fromkeys(a.op for a in copies if a.op not in awaited))

    def prepare(self, timetable: Timetable) -> None:
        self.counts = {stage: timetable.in_flight(stage) for stage in self.stages}
        self.first_tags = {}
        for stage, count in self.counts.items():
            self.first_tags[stage] = self.usage.tags
            self.usage.tags += count
        self.spaces = {stage: self._staged_space(stage) for stage in self.stages}

    def open(self) -> None:
        enclosure = self.context.tracker.handle([self.body.nest[0].op.parent])
        self.context.at_end(lambda: self._lower_all(enclosure.live()))

    def start(self, stage: Stage, iteration: ir.Value, work: Work) -> None:
        def job() -> list[ir.Value]:
            self._mark(stage, iteration, starts=True)
            work()
            return []

        if stage in self.stages:
            build.sealed(job)
        else:
            work()

    def wait(self, stage: Stage, iteration: ir.Value, work: Work) -> None:
        if stage in self.stages:
            self._mark(stage, iteration, starts=False)

    def _mark(self, stage: Stage, iteration: ir.Value, starts: bool) -> None:
        number = arith.remui(iteration, build.constant(self.counts[stage]))
        mark = ir.Operation.create(ops.MARK, operands=[number]).operation
        self.context.tracker.note(mark, _Tagged(self, stage, starts))

    def _lower_all(self, enclosures: list[ir.Operation]) -> None:
        context = self.context
        if self.functions:
            self.functions.declare(context)
        for enclosure in enclosures:
            with enclosure.location:
                forms: dict[Stage, Calls | DmaOps] = {
                    stage: Calls(self.functions, self._first_tag(stage, enclosure))
                    if self.functions
                    else DmaOps(enclosure, self.counts[stage], self.spaces[stage])
                    for stage in self.stages
                }
                for op in [op for op in ops.walk(enclosure) if op.name == ops.MARK]:
                    tagged = context.tracker.fact(op, _Tagged)
                    if tagged is not None and tagged.engine is self:
                        self._lower(op, forms[tagged.stage], tagged.starts)
            del enclosure.attributes["no_inline"]

    def _first_tag(self, stage: Stage, enclosure: ir.Operation) -> Linear:
        """Each thread of the parallel loops around a pipeline has its own range of tags."""
        first, stride = Linear(self.first_tags[stage]), self.usage.tags
        for team in (op for op in ops.ancestors(enclosure) if ops.THREADS in op.attributes):
            first += linear(ops.body(team).arguments[0]) * stride
            stride *= ops.constant(team.operands[1]) or 1
        return first

    def _lower(self, mark: ir.Operation, form: Calls | DmaOps, starts: bool) -> None:
        context, number = self.context, mark.operands[0]
        if starts:
            for copy in dict.fromkeys(a.op for a in effects.accesses(mark.parent) if a.writes):
                if not context.tracker.fact(copy, _Transfer):
                    continue
                if not _is_transfer(copy):
                    raise _nothing_to_transfer(context.quote(copy))
                with ir.InsertionPoint(copy), copy.location:
                    form.start(number, *copy.operands)
                context.tracker.erase(copy)
            del mark.parent.attributes["no_inline"]
        else:
            with ir.InsertionPoint(mark):
                form.wait(number)
        context.tracker.erase(mark)


def _other_runs(loop: Loop, op: ir.Operation) -> dependence.Relation | None:
    """How two runs of `op` in one iteration of `loop` are related; None if it runs only once."""
    around = [o for o in ops.ancestors(op) if o != loop.op and ops.contains(loop.op, o)]
    repeating = [o for o in reversed(around) if o.name != "scf.if"]
    if any(o.name != "scf.for" for o in repeating):
        return dependence.anywhere
    return dependence.in_other_iterations([Loop(o) for o in repeating]) if repeating else None


def _is_transfer(op: ir.Operation) -> bool:
    if op.name not in ("linalg.copy", "memref.copy") or len(op.operands) != 2:
        return False
    source, target = op.operands
    if not all(ops.is_memref(v) and ops.is_ranked(v) and ops.is_strided(v) for v in op.operands):
        return False
    element = source.type.element_type
    return element == target.type.element_type and ops.element_bytes(element) is not None


def _nothing_to_transfer(*notes: str) -> Refusal:
    return Refusal(
        "a DMA engine can only copy, and no stage has a plain copy that may land late",
        *notes,
        fix="stage the source of that work in a ring of its own, and do not vectorize the copy",
    )
