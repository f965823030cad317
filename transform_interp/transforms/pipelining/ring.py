"""Replaces a buffer by a ring of slots, one for each of the iterations in flight.

A slot is a `memref.view` into one byte buffer, so it has the type that the buffer had. If that type
has a layout, the view is the flat storage of `layout_maps.py`.
"""

import math
from dataclasses import dataclass

from mlir import ir
from mlir.dialects import arith, memref

from ...analysis import effects
from ...analysis.coverage import carried_read
from ...analysis.linear import Linear, linear, sizes_of
from ...ir import ops
from ...ir.handles import Handle, Tracker
from ...ir.loop import Loop
from ...support import limits
from ...support.errors import Place, Refusal
from ..buffers.layout_maps import LayoutMap, flat_type, require_no_flaw
from ..buffers.lifetime import MANUAL, WasFreed
from ..context import TransformContext
from ..memories.declared import alignment_of
from ..rewriting import build, footprints, loops
from .slots import slot_number


@dataclass(frozen=True)
class Staged:
    """Marks a buffer made by the `stage` statement."""

    at: Handle | None  # None if the whole operand is staged, outside any loop
    place: Place
    is_never_read: bool  # it holds an input that the op's body does not use


@dataclass(frozen=True)
class Ring:
    """Marks a ring's allocation, or at depth 1 the original buffer's. Slots rotate over `loop`."""

    name: str
    depth: int
    loop: Handle
    place: Place


@dataclass(frozen=True)
class Unrolled:
    """Marks a loop that was unrolled, so that one iteration uses several slots of each ring."""

    place: Place


Rings = dict[ir.Operation, Ring]  # by allocation


def rings_of(context: TransformContext, loop: ir.Operation) -> Rings:
    """The rings that are multi-buffered over `loop`."""
    buffers = (access.buffer for access in effects.accesses(loop) if access.buffer is not None)
    makers = dict.fromkeys(ops.producer(effects.underlying(buffer)) for buffer in buffers)
    rings = {op: context.tracker.fact(op, Ring) for op in makers}
    return {op: ring for op, ring in rings.items() if ring and loop in ring.loop.live()}


def why_shared(
    context: TransformContext, allocation: ir.Operation, loop: ir.Operation
) -> Refusal | None:
    """The reason why the iterations of `loop` must share the buffer, or None if they need not."""
    buffer, quote = allocation.result, context.quote(allocation, "buffer")
    if (escape := effects.escape(buffer)) is not None:
        cause = "the buffer is passed on as a value, so its contents may outlive an iteration"
        return Refusal(cause, quote, context.quote(escape, "passed on by"))
    if ops.contains(loop, allocation):
        for op in ops.ancestors(allocation):
            if op.name in ("scf.parallel", "scf.forall") and ops.contains(loop, op):
                return Refusal("parallel iterations would share a slot", quote, context.quote(op))
        return None
    if len(allocation.block.region.blocks) > 1:
        return Refusal("the buffer is used across unstructured control flow", quote)
    if (read := carried_read(context.tracker, buffer, loop)) is None:
        return None
    views = set(effects.views_of(buffer))
    writes = [a.op for a in effects.accesses(loop) if a.writes and a.buffer in views]
    cause = "an iteration may read what it has not written itself"
    if not ops.contains(loop, read):
        cause = "what the loop leaves in the buffer may be read afterwards"
    notes = [*(context.quote(op, "write") for op in writes[:1]), context.quote(read, "read")]
    return Refusal(f"{cause}, and a ring would lose those contents", *notes)


def make_ring(
    context: TransformContext, allocation: ir.Operation, loop: Loop, depth: int
) -> ir.Operation:
    """Redirects the uses of `allocation` inside `loop` to a new ring, and returns the ring."""
    buffer, tracker = allocation.result, context.tracker
    element, is_plain = buffer.type.element_type, ops.has_plain_layout(buffer)
    if (element_bytes := ops.element_bytes(element)) is None:
        raise Refusal(f"the size of {element} is not known", context.quote(allocation, "buffer"))
    alignment = alignment_of(context, allocation)
    is_freed = any(op.name == "memref.dealloc" for op in effects.buffer_users(buffer))
    with ir.InsertionPoint(loop.op):
        sizes = sizes_of(buffer) if is_plain else [_flat_size(context, allocation, loop)]
        slot_bytes = _slot_bytes(context, sizes, element_bytes, loop, alignment, depth)
        ring = _allocate_bytes(allocation, slot_bytes * depth, alignment)
        stride = build.index(slot_bytes)
    inside = ops.contains(loop.op, allocation)
    with ir.InsertionPoint(allocation) if inside else ir.InsertionPoint.at_block_begin(loop.body):
        offset = arith.muli(slot_number(loops.iteration_number(loop), depth), stride)
        if is_plain:
            slot = memref.view(buffer.type, ring.result, offset, list(allocation.operands))
        else:
            shape, dynamic = build.split_mixed([build.quotient(slot_bytes, element_bytes or 1)])
            flat = memref.view(flat_type(buffer.type, shape), ring.result, offset, dynamic)
            slot = LayoutMap.of(buffer).view(flat)
        replace_within(context, loop, buffer, slot)
    erase_deallocations(tracker, ring)
    if is_freed:
        tracker.note(ring, WasFreed())
    tracker.add_successor(allocation, ring)
    return ring


def _allocate_bytes(allocation: ir.Operation, count: Linear, alignment: int) -> ir.Operation:
    shape, dynamic = build.split_mixed([count])
    byte, space = ir.IntegerType.get_signless(8), allocation.result.type.memory_space
    type_ = ir.MemRefType.get(shape, byte, memory_space=space)
    ring = build.allocate_like(allocation, type_, dynamic)
    ring.attributes["alignment"] = ir.IntegerAttr.get(ir.IntegerType.get_signless(64), alignment)
    if MANUAL in ring.attributes:  # the kernel's deallocations are of the buffer, not of the ring
        del ring.attributes[MANUAL]
    return ring


def replace_within(context: TransformContext, loop: Loop, buffer: ir.Value, new: ir.Value) -> None:
    """Replaces `buffer` by `new` in `loop`. Earlier views are rebuilt at the insertion point."""
    mapping = {buffer: new}
    makers = dict.fromkeys(map(ops.producer, effects.views_of(buffer)[1:]))
    loops.clone_ops(context.tracker, [op for op in makers if loops.follows(loop.op, op)], mapping)
    for old, replacement in mapping.items():
        build.redirect([u for u in ops.uses(old) if ops.contains(loop.op, u[0])], replacement)


def erase_deallocations(tracker: Tracker, allocation: ir.Operation) -> None:
    for op in effects.buffer_users(allocation.result):
        if op.name == "memref.dealloc":
            tracker.erase(op)


def slots_of(ring: ir.Operation) -> list[tuple[ir.Value, ir.Operation]]:
    """Each view of a slot, with its slot op, which computes `iteration % depth`."""
    slots = []
    for view in (op for op in ops.users(ring.result) if op.name == "memref.view"):
        offset = ops.producer(view.operands[1])
        factors = [] if offset is None else [offset, *map(ops.producer, offset.operands)]
        slots += [(view.result, op) for op in factors if op is not None and op.name == ops.SLOT]
    return slots


def release_if_unused(context: TransformContext, allocation: ir.Operation) -> None:
    """Erases an allocation, with its views and deallocations, if nothing else uses it."""
    if any(op.name != "memref.dealloc" for op in effects.buffer_users(allocation.result)):
        return
    erase_deallocations(context.tracker, allocation)
    for maker in reversed(dict.fromkeys(map(ops.producer, effects.views_of(allocation.result)))):
        if ops.is_unused(maker):
            context.tracker.erase(maker)


def _flat_size(context: TransformContext, allocation: ir.Operation, loop: Loop) -> Linear:
    """The largest number of elements that the layout spans in `loop`."""
    varies = any(ops.defined_inside(operand, loop.op) for operand in allocation.operands)
    with ir.InsertionPoint(allocation if varies else loop.op):
        layout = LayoutMap.of(allocation.result)
        flaw, count = layout.flaw(), layout.count()
    if flaw.varies_in(loop.op):
        flaw = linear(_largest(context, flaw, loop))
    elif flaw.terms and ops.contains(
        loop.op, allocation
    ):  # with no iterations, nothing is allocated
        flaw = linear(build.minimum(flaw, loops.trip_count(loop)))
    require_no_flaw(flaw, allocation)
    return count


def _slot_bytes(
    context: TransformContext,
    sizes: list[Linear],
    element_bytes: int,
    loop: Loop,
    alignment: int,
    depth: int,
) -> Linear:
    """The size of a slot: the largest that a buffer gets in `loop`, rounded up to `alignment`."""
    sizes = [footprints.capacity(size, loop.op) for size in sizes]
    static_bytes = math.prod(size.offset for size in sizes if not size.terms) * element_bytes
    if static_bytes * depth > limits.BUFFER_BYTES:
        limit = f"over the limit of {limits.BUFFER_BYTES:,}"
        raise Refusal(f"the ring takes {static_bytes * depth:,} bytes, {limit}")
    if not (dynamic_sizes := [size for size in sizes if size.terms]):
        return build.rounded_up(Linear(static_bytes), alignment)
    total = build.constant(static_bytes)
    for size in dynamic_sizes:
        bound = _largest(context, size, loop) if size.varies_in(loop.op) else build.index(size)
        total = arith.muli(total, bound)
    units = arith.divui(arith.addi(total, build.constant(alignment - 1)), build.constant(alignment))
    return linear(units) * alignment


def _largest(context: TransformContext, size: Linear, loop: Loop) -> ir.Value:
    """Emits a copy of `loop` that computes only `size`, and returns the largest value of that."""
    needed: set[ir.Operation] = set()
    pending = [atom.value for atom in size.terms]
    while pending:
        value = pending.pop()
        op = ops.producer(value)
        if value == loop.induction or not ops.defined_inside(value, loop.op) or op in needed:
            continue
        accesses = [] if op is None else effects.accesses(op)
        conflict = context.aliasing(loop.op).first_conflict(accesses, effects.accesses(loop.op))
        if op is None or op.parent != loop.op or conflict or any(a.writes for a in accesses):
            cause = "the buffer's size has no bound that is known before the loop"
            raise Refusal(cause, context.quote(op or ops.scope(value)))
        needed.add(op)
        pending += ops.captured(op)
    search = build.loop(loop.lower, loop.upper, loop.step, [build.constant(0)])
    if loop.unsigned:
        search.op.attributes["unsignedCmp"] = ir.UnitAttr.get()
    with build.inside(search):
        mapping = {loop.induction: search.induction}
        loops.clone_ops(context.tracker, sorted(needed, key=ops.SOURCE_ORDER), mapping)
        current = build.index(size.remapped(mapping))
        build.set_operands(search.terminator, [arith.maxsi(search.carried[0], current)])
    return search.op.result
