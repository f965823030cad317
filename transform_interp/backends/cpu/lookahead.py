"""Finds what a later iteration of a loop will read, and emits sweeps that prefetch it."""

from collections.abc import Iterator
from dataclasses import dataclass

from mlir import ir
from mlir.dialects import arith

from ...analysis import effects
from ...analysis.elements import element_box
from ...analysis.windows import Window, window_of
from ...ir import op_models, ops
from ...ir.loop import Loop
from ...support.errors import Refusal
from ...transforms.buffers.layout import Layout
from ...transforms.context import TransformContext
from ...transforms.pipelining.body import LoopBody
from ...transforms.pipelining.emission import exists
from ...transforms.pipelining.nest import Numbering
from ...transforms.pipelining.ring import Ring
from ...transforms.rewriting import build, footprints
from .sweeps import sweep_over


@dataclass(frozen=True)
class Source:
    """The boxes of one buffer that a step reads, and the steps that say where they are."""

    step: int
    boxes: list[Window]
    needed: list[int]


def sources_of(context: TransformContext, body: LoopBody, step: int) -> Iterator[Source]:
    by_base: dict[ir.Value, list[Window]] = {}
    for access in body.accesses[step]:
        view, allocation = access.buffer, body.allocation(access)
        staged = allocation and any(context.tracker.fact(allocation, f) for f in (Ring, Layout))
        if access.reads and view is not None and ops.is_ranked(view) and not staged:
            box = window_of(view)
            if access.op.name in op_models.LOADS and not ops.defined_inside(view, body.loop.op):
                box = element_box(access.op, view) or box
            by_base.setdefault(box.base, []).extend([box] * (box not in by_base.get(box.base, [])))
    written = [access for found in body.accesses for access in found if access.writes]
    inductions = {loop.induction for loop in body.nest}
    for base, boxes in by_base.items():
        if ops.defined_inside(base, body.ops[step]) or not base.type.rank:
            continue
        atoms = [atom for box in boxes for part in box.offsets + box.sizes for atom in part.terms]
        values = _outside(body.ops[step], [base, *(atom.value for atom in atoms)])
        needed, carried = body.closure_of(values)
        reads = [access for n in needed for access in body.accesses[n]]
        used = [*values, *(value for n in needed for value in ops.captured(body.ops[n]))]
        known_ahead = not carried and not body.aliasing.first_conflict(reads, written)
        if known_ahead and not inductions.isdisjoint(used):
            yield Source(step, boxes, sorted(needed))


def _outside(step: ir.Operation, values: list[ir.Value]) -> list[ir.Value]:
    """The values from outside the step that bound these."""
    found, seen = [], set(values)
    for value in values:
        if not ops.defined_inside(value, step):
            found.append(value)
            continue
        maker, loop = ops.producer(value), Loop.of_argument(value)
        inputs = list(loop.op.operands)[:3] if loop else list(maker.operands) if maker else []
        if maker is None or not effects.accesses(maker):
            values += [new for new in inputs if new not in seen]
            seen.update(inputs)
    return found


def nothing_to_prefetch(context: TransformContext, loop: ir.Operation, fix: str = "") -> Refusal:
    return Refusal(
        "nothing can be prefetched: each source is a ring, is stored in panels, does not move, "
        "or is found through a carried value or memory that is written",
        context.quote(loop),
        fix=fix,
    )


def sweep_ahead(
    body: LoopBody, numbering: Numbering, source: Source, now: ir.Value, lead: int
) -> Loop:
    later = arith.addi(now, build.constant(lead))
    real = exists(later, numbering.total)
    # Past the end, the place is worked out for this iteration, and nothing is asked for.
    mapping = numbering.inductions(arith.select(real, later, now))
    for step in source.needed:
        mapping.update(zip(body.ops[step].results, build.clone(body.ops[step], mapping)))
    block = ir.InsertionPoint.current.block
    earlier = set(ops.children(block))
    box = footprints.footprint(source.boxes, body.ops[source.step])
    sweep = sweep_over(footprints.extract(box), real)
    for op in (op for op in ops.children(block) if op not in earlier):
        build.remap(op, mapping)
    return sweep
