"""Multi-buffers the tags of a loop's own DMA transfers.

The starts and waits that belong together get a ring of tags to themselves. So two transfers that
took turns on one tag can be in flight at once:

    start x[i] -> a, tag; wait tag            start x[i] -> a, tags[i % 3]; wait tags[i % 3]
    start a -> y[i], tag; wait tag     ->     start a -> y[i], more[i % 3]; wait more[i % 3]

A declared start may have a constant for its tag. If the kernel's largest is 1, tag 1 becomes
`1 + 2 * (i % 3)`.
"""

from collections import Counter

from mlir import ir
from mlir.dialects import arith

from ...analysis import effects, pairing
from ...analysis.linear import Linear, linear, sizes_of
from ...analysis.windows import window_of
from ...ir import op_models, ops, transfers
from ...ir.loop import Loop
from ...ir.transfers import Element
from ...support.errors import Refusal
from ..context import TransformContext
from ..rewriting import build, loops
from .body import LoopBody
from .flights import Flight
from .ring import Ring, Rings, make_ring, release_if_unused
from .slots import slot_number

_Group = list[ir.Operation]  # starts and the waits that they share, in source order


class _NamesInUse(Counter[str]):
    """How many rings of tags have been named after each ring of data."""


def holds_tags(body: LoopBody, ring: ir.Operation) -> bool:
    accesses = [access for _, access in body.by_allocation.get(ring, [])]
    return bool(accesses) and all(map(effects.is_of_tag, accesses))


def rotate_tags(
    context: TransformContext, body: LoopBody, flights: list[Flight], rings: Rings, depth: int
) -> None:
    """A ring of tags is as deep as the schedule made it, or as its data, or else `depth`."""
    groups, tracker = _groups(flights), context.tracker
    numbered = [group for group in groups if transfers.keys_of(group[0])]
    groups = [group for group in groups if group not in numbered]
    _rotate_numbers(body, numbered, rings, depth)
    for group in groups:
        _check(context, body, group)
    wanted = [_ring_for(context, body, group, rings, depth) for group in groups]
    replaced = []
    for group, ring in zip(groups, wanted):
        if ring.depth > 1:
            old = ops.producer(effects.underlying(_tag(group[0]).buffer), *ops.ALLOCATIONS)
            single = _own_tags(body, group, old)
            new = make_ring(context, single, body.loop, ring.depth)
            release_if_unused(context, single)
            if old is not None:
                tracker.add_successor(old, new)
                replaced.append(old)
            tracker.note(new, ring)
    for old in dict.fromkeys(replaced):
        release_if_unused(context, old)


def _rotate_numbers(body: LoopBody, groups: list[_Group], rings: Rings, depth: int) -> None:
    """Tokens, and tags that the kernel computes, stay as they are."""
    function = next(op for op in ops.ancestors(body.loop.op) if op.name == "func.func")
    keys = (key for op in ops.walk(function) for key in transfers.keys_of(op)) if groups else ()
    stride = 1 + max((ops.constant(key) or 0 for key in keys), default=0)
    for group in groups:
        key = transfers.keys_of(group[0])[0]
        found = (rings.get(body.allocation(a)) for op in group for a in effects.own_accesses(op))
        slots = max((ring.depth for ring in found if ring), default=depth)
        if (number := ops.constant(key)) is None or slots == 1:
            continue
        with ir.InsertionPoint.at_block_begin(body.loop.body):
            slot = slot_number(loops.iteration_number(body.loop), slots)
            tag = build.index(linear(slot) * stride + number)
            tag = tag if tag.type == key.type else arith.index_cast(key.type, tag)
        for op, model in zip(group, map(op_models.added, group)):
            op.operands[model and model.tag] = tag


def _groups(flights: list[Flight]) -> list[_Group]:
    groups: list[set[ir.Operation]] = []
    for flight in (flight for flight in flights if flight.commit is None):
        group = {flight.start, *flight.waits}
        joined = [other for other in groups if other & group]
        groups = [*(other for other in groups if other not in joined), group.union(*joined)]
    for group in groups:  # a start inside the op that holds its wait is not a flight
        waits = [op for op in group if transfers.kind(op) in transfers.WAITS]
        group.update(
            s for wait in waits for s, paired in pairing.awaited_by(wait).items() if paired
        )
    return [sorted(group, key=ops.SOURCE_ORDER) for group in groups]


def _tag(op: ir.Operation) -> Element:
    tag = transfers.tag_of(op)
    assert tag is not None
    return tag


def _ring_for(
    context: TransformContext, body: LoopBody, group: _Group, rings: Rings, depth: int
) -> Ring:
    accesses = [access for op in group for access in effects.own_accesses(op)]
    found = [(effects.is_of_tag(a), rings.get(body.allocation(a))) for a in accesses]
    named = next((ring for is_tag, ring in found if is_tag and ring and ring.depth > 1), None)
    data = [ring for is_tag, ring in found if ring and not is_tag]
    depth = named.depth if named else max((ring.depth for ring in data), default=depth)
    name = named.name if named else f"tags of {data[0].name}" if data else "tags"
    names = context.state(_NamesInUse)
    names[name] += depth > 1
    name += f" ({names[name]})" if names[name] > 1 else ""
    origin = named or next(iter(data), None)
    place = context.callers[0].place if origin is None else origin.place
    return Ring(name, depth, context.tracker.handle([body.loop.op]), place)


def _own_tags(body: LoopBody, group: _Group, old: ir.Operation | None) -> ir.Operation:
    """Points the group's ops at a new allocation, with the shape and attributes of the `old`."""
    base = window_of(_tag(group[0]).buffer).base
    with ir.InsertionPoint(ops.ancestor_in(body.loop.body, group[0])):
        shape = base.type.shape if base.type.has_static_shape else sizes_of(base)
        allocation = build.allocate(shape, base.type.element_type, base.type.memory_space)
    if old is not None:
        for name in (name for name in old.attributes if name != "operandSegmentSizes"):
            allocation.attributes[name] = old.attributes[name]
    for op in group:
        tag, view = _tag(op), allocation.result
        if tag.buffer != base:
            box = window_of(tag.buffer)
            with ir.InsertionPoint(op):
                view = build.slice_of(view, box.offsets, box.sizes, box.kept)
        op.operands[tag.number] = view
    return allocation


def _check(context: TransformContext, body: LoopBody, group: _Group) -> None:
    first, loop = _tag(group[0]), body.loop.op
    notes = context.quote(group[0], "start"), context.quote(group[-1], "wait")
    views = effects.views_of(memory := effects.underlying(first.buffer))
    for user in effects.buffer_users(memory):
        accesses = [access for access in effects.own_accesses(user) if access.buffer in views]
        is_ours = transfers.kind(user) in transfers.ALL and all(map(effects.is_of_tag, accesses))
        if not is_ours and user.name != "memref.dealloc":
            cause = "the memory of a tag is used for more than tags, so it cannot be multi-buffered"
            raise Refusal(cause, notes[0], context.quote(user, "other use"))
    base, holder = window_of(first.buffer).base, ops.ancestor_in(body.loop.body, group[0])
    is_sized_late = holder is not None and any(size.varies_in(holder) for size in sizes_of(base))
    if is_sized_late or any(window_of(_tag(op).buffer).base != base for op in group):
        cause = "these tags cannot be multi-buffered through the views that name them"
        raise Refusal(cause, *notes, fix="index the allocation of the tags directly")
    balance = _balance(group)
    others = (op for op in pairing.related(group[0], transfers.STARTS) if op not in group)
    is_reused = any(ops.contains(loop, op) for op in others)
    if balance != Linear() and (is_reused or (balance is not None and not balance.terms)):
        cause = "the waits on a tag are not sure to count all the elements that its transfers move"
        raise Refusal(cause, *notes, fix="await exactly those before the tag is used again")


def _balance(group: _Group) -> Linear | None:
    """The elements that are started less those awaited, if that can be told."""
    if any(transfers.kind(op) in transfers.WHOLE for op in group):
        return Linear()  # such a wait completes all that was started on its tag
    counts = [linear(transfers.count_of(op)) for op in group]
    arounds = [
        [outer for outer in ops.ancestors(op) if not all(ops.contains(outer, o) for o in group)]
        for op in group
    ]
    names = [[op.name for op in around] for around in arounds]
    if len(group) == 2 and names[0] == names[1] and counts[0] == counts[1]:
        return Linear()  # the pairing has shown that the ops around the two are twins
    total = Linear()
    for op, count, around in zip(group, counts, arounds):
        for outer in around:
            if outer.name != "scf.for" or count.varies_in(outer):
                return None
            loop = Loop(outer)
            if (values := loop.static_bounds()) is not None:
                count *= len(values)
            elif count.constant is not None and ops.constant(loop.step) == 1:
                count = (linear(loop.upper) - linear(loop.lower)) * count.offset
            else:
                return None
        total += count if transfers.kind(op) in transfers.STARTS else count * -1
    return total
