"""Replaces a buffer by a ring of slots, one for each of the iterations in flight.

A slot is a `memref.view` into one byte buffer, so it has the type that the buffer had.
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
from ..context import TransformContext
from ..rewriting import build, footprints, loops


@dataclass(frozen=True)
class Staged:
    """Marks a buffer made by `stage`. `is_ignored` says that it is an input that is never read."""

    at: Handle
    place: Place
    is_ignored: bool


@dataclass(frozen=True)
class Ring:
    """Marks a ring's allocation; at depth 1, the buffer's own. `loop` turns it."""

    name: str
    depth: int
    loop: Handle
    place: Place


@dataclass(frozen=True)
class Unrolled:
    """Marks a loop whose body now takes several slots of its rings."""

    place: Place


def rings_of(context: TransformContext, loop: ir.Operation) -> dict[ir.Operation, Ring]:
    """The rings that `loop` turns, by their allocations."""
    found = {}
    for access in effects.accesses(loop):
        allocation = access.buffer and ops.producer(effects.underlying(access.buffer))
        ring = None if allocation is None else context.tracker.fact(allocation, Ring)
        if ring is not None and allocation not in found and loop in ring.loop.live():
            found[allocation] = ring
    return found


def why_shared(
    context: TransformContext, allocation: ir.Operation, loop: ir.Operation
) -> Refusal | None:
    """Why the iterations of `loop` must share the buffer; None if each can have its own."""
    buffer, quote = allocation.result, context.quote(allocation, "buffer")
    if (leak := effects.escape(buffer)) is not None:
        cause = "the buffer is passed on as a value, so its contents may outlive an iteration"
        return Refusal(cause, quote, context.quote(leak, "passed on by"))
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
    when = "an iteration may read what it has not written itself"
    if not ops.contains(loop, read):
        when = "what the loop leaves in the buffer may be read afterwards"
    notes = [*(context.quote(op, "write") for op in writes[:1]), context.quote(read, "read")]
    return Refusal(f"{when}, and a ring would lose that", *notes)


def make_ring(
    context: TransformContext, allocation: ir.Operation, loop: Loop, depth: int
) -> ir.Operation:
    """Serve the uses of `allocation` inside `loop` from a ring, and return the ring."""
    buffer, tracker = allocation.result, context.tracker
    wanted = allocation.attributes["alignment"].value if "alignment" in allocation.attributes else 0
    alignment = max(build.BUFFER_ALIGNMENT, wanted)
    with ir.InsertionPoint(loop.op):
        slot_bytes = _slot_bytes(context, buffer, loop, alignment, depth)
        byte = ir.IntegerType.get_signless(8)
        ring = build.allocate([slot_bytes * depth], byte, buffer.type.memory_space, alignment)
        stride = build.index(slot_bytes)
    inside = ops.contains(loop.op, allocation)
    with ir.InsertionPoint(allocation) if inside else ir.InsertionPoint.at_block_begin(loop.body):
        turn = [loops.iteration_number(loop), build.constant(depth)]
        offset = arith.muli(ir.Operation.create(ops.SLOT, [stride.type], turn).result, stride)
        slot = memref.view(buffer.type, ring.result, offset, list(allocation.operands))
        replace_within(context, loop, buffer, slot)
    erase_deallocations(tracker, ring)
    tracker.also(allocation, ring)
    return ring


def replace_within(context: TransformContext, loop: Loop, buffer: ir.Value, new: ir.Value) -> None:
    """Views of `buffer` from before the loop are made again, of `new`, at the insertion point."""
    mapping = {buffer: new}
    makers = map(ops.producer, effects.views_of(buffer)[1:])
    loops.clone_ops(context.tracker, [op for op in makers if loops.follows(loop.op, op)], mapping)
    for old, own in mapping.items():
        build.redirect([use for use in ops.uses(old) if ops.contains(loop.op, use[0])], own)


def erase_deallocations(tracker: Tracker, allocation: ir.Operation) -> None:
    for op in effects.buffer_users(allocation.result):
        if op.name == "memref.dealloc":
            tracker.erase(op)


def slots_of(ring: ir.Operation) -> list[tuple[ir.Value, ir.Operation]]:
    """Each view of a slot, with the op that turns an iteration's number into the slot's."""
    found = []
    for view in (op for op in ops.users(ring.result) if op.name == "memref.view"):
        offset = ops.producer(view.operands[1])
        factors = [] if offset is None else [offset, *map(ops.producer, offset.operands)]
        found += [(view.result, op) for op in factors if op is not None and op.name == ops.SLOT]
    return found


def resolve_slots(module: ir.Operation) -> None:
    for op in ops.walk(module):
        if op.name == ops.SLOT:
            with ir.InsertionPoint(op), op.location:
                op.result.replace_all_uses_with(arith.remui(*op.operands))
            op.erase()


def release_if_unused(context: TransformContext, allocation: ir.Operation) -> None:
    """Erase an allocation that rings have taken over, with its views and deallocation."""
    if any(op.name != "memref.dealloc" for op in effects.buffer_users(allocation.result)):
        return
    erase_deallocations(context.tracker, allocation)
    for view in reversed(effects.views_of(allocation.result)):
        maker = ops.producer(view)
        if maker is not None and ops.is_unused(maker):
            context.tracker.erase(maker)


def _slot_bytes(
    context: TransformContext, buffer: ir.Value, loop: Loop, alignment: int, depth: int
) -> Linear:
    sizes = [footprints.capacity(size, loop.op) for size in sizes_of(buffer)]
    fixed = math.prod(size.offset for size in sizes if not size.terms)
    fixed *= ops.element_bytes(buffer.type.element_type) or 0
    if fixed * depth > limits.BUFFER_BYTES:
        limit = f"over the limit of {limits.BUFFER_BYTES:,}"
        raise Refusal(f"the ring takes {fixed * depth:,} bytes, {limit}")
    if not any(size.terms for size in sizes):
        return Linear(-(-fixed // alignment) * alignment)
    total = build.constant(fixed)
    for size in sizes:
        if size.terms:
            most = _largest(context, size, loop) if size.varies_in(loop.op) else build.index(size)
            total = arith.muli(total, most)
    lines = arith.divui(arith.addi(total, build.constant(alignment - 1)), build.constant(alignment))
    return linear(lines) * alignment


def _largest(context: TransformContext, size: Linear, loop: Loop) -> ir.Value:
    """Find the largest `size` by running through the loop once, computing nothing else."""
    needed: set[ir.Operation] = set()
    pending = [atom.value for atom in size.terms]
    while pending:
        value = pending.pop()
        op = ops.producer(value)
        if value == loop.induction or not ops.defined_inside(value, loop.op) or op in needed:
            continue
        own = [] if op is None else effects.accesses(op)
        changed = context.aliasing(loop.op).first_conflict(own, effects.accesses(loop.op))
        if op is None or op.parent != loop.op or changed or any(a.writes for a in own):
            raise Refusal(
                "the buffer's size has no bound that is known before the loop",
                context.quote(op or ops.scope(value)),
            )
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
