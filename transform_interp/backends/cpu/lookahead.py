"""Finds what a later iteration of a loop will read, and emits loops that prefetch it."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import pairwise

from mlir import ir
from mlir.dialects import arith, memref

from ...analysis import effects
from ...analysis.elements import element_box
from ...analysis.linear import Linear, sizes_of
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
from .prefetch_loops import prefetch_loop


@dataclass(frozen=True)
class Source:
    """The boxes of one buffer that the op at `position` of a loop body reads."""

    position: int
    boxes: list[Window]
    address_ops: list[int]  # the positions of the ops that compute the boxes' offsets and sizes
    tests: list[tuple[ir.Value, bool]]  # the op runs if each condition has this value
    is_in_panels: bool = False


def sources_of(
    context: TransformContext,
    body: LoopBody,
    position: int,
    ignores_exit: bool = False,
    has_storage: bool = False,
) -> Iterator[Source]:
    """What the op at `position` reads, where the place moves with the loop and is known ahead.

    A buffer in panels counts only once it `has_storage`, which is when the schedule has ended.
    """
    skipped = (Ring,) if has_storage else (Ring, Layout)
    tests = [
        (branch.operands[0], inner.block == ops.body(branch))
        for inner, branch in pairwise([body.ops[position], *ops.ancestors(body.ops[position])])
        if branch in body.opened
        and not (ignores_exit and branch.operands[0] == body.loop.continues)
    ]
    by_base: dict[ir.Value, list[Window]] = {}
    for access in body.accesses[position]:
        view, allocation = access.buffer, body.allocation(access)
        staged = allocation and any(context.tracker.fact(allocation, f) for f in skipped)
        if access.reads and view is not None and ops.is_ranked(view) and not staged:
            box = window_of(view)
            if access.op.name in op_models.LOADS and not ops.defined_inside(view, body.loop.op):
                box = element_box(access.op, view) or box
            if box not in by_base.setdefault(box.base, []):
                by_base[box.base].append(box)
    written = [access for accesses in body.accesses for access in accesses if access.writes]
    inductions = {loop.induction for loop in body.nest}
    for base, boxes in by_base.items():
        if ops.defined_inside(base, body.ops[position]) or not base.type.rank:
            continue
        atoms = [atom for box in boxes for part in box.offsets + box.sizes for atom in part.terms]
        values = _outside_inputs(body.ops[position], [base, *(atom.value for atom in atoms)])
        needed, carried = body.closure_of([*values, *(condition for condition, _ in tests)])
        reads = [access for n in needed for access in body.accesses[n]]
        used = [*values, *(value for n in needed for value in ops.captured(body.ops[n]))]
        is_guarded = any(body.ops[n] in body.opened for n in needed)
        known_ahead = not (carried or is_guarded) and not body.aliasing.first_conflict(
            reads, written
        )
        if known_ahead and not inductions.isdisjoint(used):
            yield Source(position, boxes, sorted(needed), tests, has_storage)


def _outside_inputs(op: ir.Operation, values: list[ir.Value]) -> list[ir.Value]:
    """The values defined outside `op` that determine or bound `values`."""
    outside, seen = [], set(values)
    for value in values:
        if not ops.defined_inside(value, op):
            outside.append(value)
            continue
        producer, loop = ops.producer(value), Loop.of_argument(value)
        inputs = list(loop.op.operands)[:3] if loop else list(producer.operands) if producer else []
        if producer is None or not effects.accesses(producer):
            values += [new for new in inputs if new not in seen]
            seen.update(inputs)
    return outside


def nothing_to_prefetch(context: TransformContext, loop: ir.Operation, fix: str = "") -> Refusal:
    return Refusal(
        "nothing can be prefetched: each source is a ring, is stored in panels, is the same in "
        "every iteration, or has a position that depends on a carried value, on written memory "
        "or on a load under a condition",
        context.quote(loop),
        fix=fix,
    )


def prefetch_ahead(
    body: LoopBody, numbering: Numbering, source: Source, now: ir.Value, distance: int
) -> Loop:
    """Emits a loop that prefetches what `source` covers in iteration `now + distance`."""
    later = arith.addi(now, build.constant(distance))
    in_range = exists(later, numbering.total)
    # Past the end, the addresses are those of this iteration, and nothing is prefetched.
    mapping = numbering.values_if(in_range, now, later, distance)
    for op in (body.ops[position] for position in source.address_ops):
        mapping.update(zip(op.results, build.clone(op, mapping)))
    block = ir.InsertionPoint.current.block
    earlier = set(ops.children(block))
    box = footprints.footprint(source.boxes, body.ops[source.position])
    for condition, truth in source.tests:
        wanted = build.constant(truth, condition.type)
        in_range = arith.andi(in_range, build.compare("eq", condition, wanted))
    if source.is_in_panels:
        view = _as_one_row(_pinned(box, source.boxes, body.ops[source.position]))
    else:
        view = footprints.extract(box)
    loop = prefetch_loop(view, in_range)
    for op in (op for op in ops.children(block) if op not in earlier):
        build.remap(op, mapping)
    return loop


def _pinned(box: Window, parts: list[Window], op: ir.Operation) -> Window:
    """`box` with a size of 1 along each axis at which all of `op` reads one index."""
    offsets, sizes = list(box.offsets), list(box.sizes)
    for axis, offset in enumerate(parts[0].offsets):
        is_one = all(p.offsets[axis] == offset and p.sizes[axis].constant == 1 for p in parts)
        if is_one and not offset.varies_in(op):
            offsets[axis], sizes[axis] = offset, Linear(1)
    return replace(box, offsets=offsets, sizes=sizes)


def _as_one_row(box: Window) -> ir.Value:
    """A box within one panel as a single run of memory, which costs the least to prefetch."""
    base, type_ = box.base, box.base.type
    first = next((axis for axis, size in enumerate(box.sizes) if size.constant != 1), None)
    if first is None or not ops.has_plain_layout(base) or (first == 0 and type_.rank > 1):
        return footprints.extract(box)
    start, length = build.constant(0), build.index(box.sizes[first])
    for axis, size in enumerate(map(build.index, sizes_of(base))):
        start = arith.muli(start, size)
        if axis <= first:
            start = arith.addi(start, build.index(box.offsets[axis]))
        else:
            length = arith.muli(length, size)
    count = math.prod(type_.shape) if type_.has_static_shape else build.DYNAMIC
    flat = ir.MemRefType.get([count], type_.element_type, memory_space=type_.memory_space)
    whole = memref.CollapseShapeOp(flat, base, [list(range(type_.rank))]).result
    return build.slice_of(whole, [start], [length])
