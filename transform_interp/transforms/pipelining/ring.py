"""Replaces a buffer by a ring of slots, one for each of the iterations in flight.

A slot is a `memref.view` into one byte buffer, so it has the type that the buffer had.
"""

import math
from dataclasses import dataclass

from mlir import ir
from mlir.dialects import arith, memref

from ...analysis import effects
from ...analysis.linear import Linear, linear, sizes_of
from ...ir import ops
from ...ir.handles import Handle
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
        allocation = (
            None if access.buffer is None else ops.producer(effects.underlying(access.buffer))
        )
        ring = None if allocation is None else context.tracker.fact(allocation, Ring)
        if ring is not None and allocation not in found and loop in ring.loop.live():
            found[allocation] = ring
    return found


def make_ring(
    context: TransformContext, allocation: ir.Operation, loop: Loop, depth: int
) -> ir.Operation:
    """Serve the uses of `allocation` inside `loop` from a ring, and return the ring."""
    buffer, tracker = allocation.result, context.tracker
    wanted = allocation.attributes["alignment"].value if "alignment" in allocation.attributes else 0
    alignment = max(build.BUFFER_ALIGNMENT, wanted)
    with ir.InsertionPoint(loop.op):
        slot_bytes = _slot_bytes(context, buffer, loop, alignment, depth)
        ring = build.allocate(
            [slot_bytes * depth], ir.IntegerType.get_signless(8), buffer.type.memory_space
        )
        ring.attributes["alignment"] = ir.IntegerAttr.get(
            ir.IntegerType.get_signless(64), alignment
        )
        stride = build.index(slot_bytes)
    inside = ops.contains(loop.op, allocation)
    views = effects.views_of(buffer)
    with ir.InsertionPoint(allocation) if inside else ir.InsertionPoint.at_block_begin(loop.body):
        turn = [loops.iteration_number(loop), build.constant(depth)]
        offset = arith.muli(ir.Operation.create(ops.SLOT, [stride.type], turn).result, stride)
        mapping = {buffer: memref.view(buffer.type, ring.result, offset, list(allocation.operands))}
        outer = [view for view in views[1:] if made_before(view, loop)]
        loops.clone_ops(tracker, [ops.producer(view) for view in outer], mapping)
    for old, new in mapping.items():
        build.redirect([use for use in ops.uses(old) if ops.contains(loop.op, use[0])], new)
    for op in effects.buffer_users(ring.result):
        if op.name == "memref.dealloc":
            tracker.erase(op)
    tracker.also(allocation, ring)
    return ring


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
    users = effects.buffer_users(allocation.result)
    if any(op.name != "memref.dealloc" for op in users):
        return
    for op in users:
        context.tracker.erase(op)
    for view in reversed(effects.views_of(allocation.result)):
        maker = ops.producer(view)
        if maker is not None and ops.is_unused(maker):
            context.tracker.erase(maker)


def made_before(view: ir.Value, loop: Loop) -> bool:
    maker = ops.producer(view)
    assert maker is not None
    outer = ops.ancestor_in(maker.block, loop.op)
    return outer is not None and maker.is_before_in_block(outer)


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
        loops.clone_ops(
            context.tracker, [op for op in ops.children(loop.body) if op in needed], mapping
        )
        current = build.index(size.remapped(mapping))
        build.set_operands(search.terminator, [arith.maxsi(search.carried[0], current)])
    return search.op.result
