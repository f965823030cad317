"""Stores the rows that a sliding window keeps in the place where the next iteration reads them.

While the schedule runs, those rows pass through a carry buffer (`slide.py`), so that every
statement sees what one iteration leaves for the next. At the end the carry is taken out:

    if not first: copy carry -> slot(i)[0:2]
    compute(slot(i))                          ->    compute(slot(i))
    if not last: copy slot(i)[1:3] -> carry         if not last: copy slot(i)[1:3] -> slot(i+1)[0:2]

A fetch into the next slot may be under way, but it writes other rows. The iteration that had the
slot before has ended, since the planner lets nothing use such a ring behind the compute. A single
buffer is its own next slot. If the iterations use several buffers, the carry stays.
"""

from dataclasses import dataclass

from mlir import ir
from mlir.dialects import arith

from ...analysis import effects
from ...analysis.bounds import at_most, tightest
from ...analysis.linear import Linear, linear, sizes_of
from ...analysis.windows import Window, window_of
from ...ir import ops
from ...ir.handles import Handle
from ..context import TransformContext
from ..pipelining.body import LoopBody
from ..pipelining.ring import Ring, erase_deallocations, release_if_unused, slots_of
from ..pipelining.slots import slot_number
from ..rewriting import build

KEPT_ROWS = "transform_interp.kept_rows"  # on a carry's allocation, and on each move of such rows


@dataclass(frozen=True)
class Carry:
    """Marks a carry. Its rows lie along `axis`, and go to row `first_row` of the next window."""

    at: Handle
    axis: int
    first_row: int


def new_carry(
    context: TransformContext, like: ir.Value, sizes: list[Linear], fact: Carry
) -> ir.Value:
    # A carry that stays only for `check` must not count against a memory's capacity.
    space = None if _must_stay(context) else like.type.memory_space
    carry = build.allocate(list(map(clamped, sizes)), like.type.element_type, space)
    carry.attributes[KEPT_ROWS] = ir.UnitAttr.get()
    context.tracker.note(carry, fact)
    return carry.result


def _must_stay(context: TransformContext) -> bool:
    """The tests of `check` let one thread at a time claim a slot, but without a carry a copy thread
    and the compute fill one together. Its builds with early and late copies have no such thread."""
    return context.request.is_instrumented and context.request.checking == "as scheduled"


def move_rows(source: ir.Value, target: ir.Value) -> None:
    """Emits a copy within the local memory, which is marked so that it is never given to DMA."""
    build.copy(source, target).attributes[KEPT_ROWS] = ir.UnitAttr.get()


def keeps_rows(body: LoopBody, position: int) -> bool:
    """Whether the op moves rows to or from a carry. That is neither a fetch nor a write-back."""
    allocations = filter(None, map(body.allocation, body.accesses[position]))
    return any(KEPT_ROWS in allocation.attributes for allocation in allocations)


def rows_of(
    view: ir.Value, axis: int, start: build.Index, count: build.Index, stride: int = 1
) -> ir.Value:
    offsets: list[build.Index] = [0] * view.type.rank
    sizes: list[build.Index] = list(sizes_of(view))
    strides = [1] * view.type.rank
    offsets[axis], sizes[axis], strides[axis] = start, count, stride
    return build.slice_of(view, offsets, sizes, strides=strides)


def clamped(*limits: Linear) -> Linear:
    """Emits the smallest of `limits`, or 0 if that is negative."""
    least, *others = tightest(limits)
    least = linear(build.minimum(least, *others)) if others else least
    return least if at_most(Linear(), least) else linear(build.maximum(least, 0))


def forward_kept_rows(context: TransformContext) -> None:
    for allocation, carry in context.tracker.noted(Carry):
        with allocation.location:
            _forward(context, allocation, carry)


def _forward(context: TransformContext, allocation: ir.Operation, carry: Carry) -> None:
    moves = effects.buffer_users(allocation.result)
    if not moves or any(op.name != "linalg.copy" for op in moves):
        return
    saves, restored, holders = [], [], []
    for move in moves:
        source, target = map(window_of, move.operands)
        is_save = target.base == allocation.result
        carried, held = (target, source) if is_save else (source, target)
        if carried.base != allocation.result or any(o != Linear() for o in carried.offsets):
            return  # a statement has cut the move into parts
        saves += [(move, held)] if is_save else []
        restored += [] if is_save else [held.base]
        holders.append(held.base)
    storage, *others = {ops.producer(effects.underlying(holder)) for holder in holders}
    if others or storage is None or storage.name not in ops.ALLOCATIONS:
        return
    if set(holders) == {storage.result}:
        if not _hoist(context, storage, allocation):
            return
        for save, rows in saves:
            with ir.InsertionPoint(save):
                _shift(save.operands[0], rows, carry)
    else:
        slot_ops = dict(slots_of(storage))
        # After `hoist` and `unroll`, several windows may follow one another in the same slot.
        takes_one_window = len(restored) == len(set(restored))
        are_slots = takes_one_window and slot_ops.keys() >= set(holders)
        if not are_slots or _must_stay(context) or not _follows_the_window(context, storage, carry):
            return
        for save, rows in saves:
            with ir.InsertionPoint(save):
                following = _next_slot(rows.base, slot_ops[rows.base])
                move_rows(save.operands[0], _place_in(following, rows, carry))
    for move in moves:
        context.tracker.erase(move)
    release_if_unused(context, allocation)


def _follows_the_window(context: TransformContext, storage: ir.Operation, carry: Carry) -> bool:
    """Whether the ring goes on to its next slot whenever the window moves."""
    ring = context.tracker.fact(storage, Ring)
    loops = set(ring.loop.live() if ring else [])
    return bool(loops) and loops <= set(carry.at.live())


def _next_slot(slot: ir.Value, slot_op: ir.Operation) -> ir.Value:
    view, (iteration, depth) = slot.owner.operation, slot_op.operands
    number = slot_number(arith.addi(iteration, build.constant(1)), ops.constant(depth) or 1)
    (offset,) = build.clone(view.operands[1].owner.operation, {slot_op.result: number})
    (following,) = build.clone(view, {})
    following.owner.operands[1] = offset
    return following


def _place_in(holder: ir.Value, rows: Window, carry: Carry) -> ir.Value:
    offsets = [carry.first_row * (axis == carry.axis) for axis in range(len(rows.sizes))]
    return build.slice_of(holder, offsets, rows.sizes)


def _hoist(context: TransformContext, storage: ir.Operation, carry: ir.Operation) -> bool:
    """Makes a buffer that each iteration allocates last as long as the carry, if it can."""
    outer = ops.ancestor_in(carry.block, storage)
    if outer is None or outer == storage:
        return True
    if any(ops.defined_inside(size, outer) for size in storage.operands):
        return False
    with ir.InsertionPoint(outer):  # if the loop has no iterations, a size may be negative
        build.set_operands(storage, [build.index(clamped(linear(n))) for n in storage.operands])
    storage.move_before(outer)
    erase_deallocations(context.tracker, storage)
    return True


def _shift(source: ir.Value, rows: Window, carry: Carry) -> None:
    """Moves rows within their buffer, in parts that overwrite only what has already moved."""
    axis, target = carry.axis, _place_in(rows.base, rows, carry)
    count, distance = rows.sizes[axis], rows.offsets[axis] + carry.first_row
    if at_most(count, distance):
        move_rows(source, target)
        return
    with build.inside(build.loop(0, count, distance)) as loop:
        done = linear(loop.induction)
        size = distance
        if not at_most(distance, count - done):
            size = linear(build.minimum(distance, count - done))
        start = count - done - size if carry.first_row else done
        move_rows(rows_of(source, axis, start, size), rows_of(target, axis, start, size))
