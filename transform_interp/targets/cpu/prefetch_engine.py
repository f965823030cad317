"""The prefetch engine: asks for a later tile's source, a few lines at a time, during the compute.

The copy itself then runs just before its own iteration, and finds its source in the cache.
"""

from collections.abc import Iterator

from mlir import ir
from mlir.dialects import arith

from ...analysis import effects
from ...analysis.elements import element_box
from ...analysis.windows import Window, window_of
from ...buffers.layout import Layout
from ...errors import Refusal
from ...interpreter.session import Session
from ...payload import ops
from ...payload.loop import Loop
from ...pipelining.body import LoopBody
from ...pipelining.emission import exists
from ...pipelining.engine import Emission, Engine
from ...pipelining.plan import Plan, Stage
from ...pipelining.ring import Ring
from ...rewriting import build, footprints
from .sweeps import spread_at_end, sweep_over


class PrefetchEngine(Engine):
    def __init__(self, session: Session, body: LoopBody, plan: Plan) -> None:
        super().__init__(session, body, plan)
        self.sources = [
            (stage, *source)
            for stage in plan.copy_stages
            if stage.lead > 0
            for step in stage.ops
            if step in body.writers
            for source in self._sources(step)
        ]
        if not self.sources:
            raise Refusal(
                "nothing can be prefetched: each source is a ring, is stored in panels, "
                "does not move, or is found through a carried value or memory that is written",
                session.quote(body.loop.op),
                fix='use the engine "inline" or "thread"',
            )

    def runs_at_start(self, stage: Stage) -> bool:
        return stage.lead < 0

    def _sources(self, step: int) -> Iterator[tuple[int, list[Window], list[int]]]:
        """For each buffer that the step reads: the boxes, and the steps that say where they are."""
        body = self.body
        by_base: dict[ir.Value, list[Window]] = {}
        for access in body.accesses[step]:
            view, allocation = access.buffer, body.allocation(access)
            staged = allocation and any(
                self.session.tracker.fact(allocation, f) for f in (Ring, Layout)
            )
            if access.reads and view is not None and ops.is_ranked(view) and not staged:
                box = (
                    access.op.name in effects.LOADS and element_box(access.op, view)
                ) or window_of(view)
                by_base.setdefault(box.base, []).append(box)
        written = [access for found in body.accesses for access in found if access.writes]
        for base, boxes in by_base.items():
            atoms = [
                atom for box in boxes for part in box.offsets + box.sizes for atom in part.terms
            ]
            values = self._outside(step, [base, *(atom.value for atom in atoms)])
            if ops.defined_inside(base, body.ops[step]) or not base.type.rank:
                continue
            needed, carried = body.closure_of(values)
            reads = [access for n in needed for access in body.accesses[n]]
            inductions = {loop.induction for loop in body.nest}
            moves = not inductions.isdisjoint(
                [*values, *(v for n in needed for v in ops.captured(body.ops[n]))]
            )
            if moves and not carried and not body.aliasing.first_conflict(reads, written):
                yield step, boxes, sorted(needed)

    def _outside(self, step: int, values: list[ir.Value]) -> list[ir.Value]:
        """The values from outside the step that bound these."""
        found, seen = [], set(values)
        for value in values:
            if not ops.defined_inside(value, self.body.ops[step]):
                found.append(value)
                continue
            maker, loop = ops.producer(value), Loop.of_argument(value)
            inputs = list(loop.op.operands)[:3] if loop else list(maker.operands) if maker else []
            if maker is None or not effects.accesses(maker):
                values += [new for new in inputs if new not in seen]
                seen.update(inputs)
        return found

    def before_compute(self, emission: Emission, iteration: ir.Value) -> None:
        sweeps = []
        for stage, step, boxes, needed in self.sources:
            later = arith.addi(iteration, build.constant(stage.lead))
            real = exists(later, emission.total)
            # Past the end, the place is worked out for this iteration, and nothing is asked for.
            mapping = emission.clone(needed, arith.select(real, later, iteration))
            before = ir.InsertionPoint.current.ref_operation
            made = set(ops.children(before.block))
            view = footprints.extract(footprints.footprint(boxes, self.body.ops[step]))
            sweep = sweep_over(view, real)
            for op in ops.children(before.block):
                if op not in made:
                    build.remap(op, mapping)
            sweeps.append(sweep)
        spread_at_end(self.session, sweeps)
