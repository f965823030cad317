"""Fuses a producer on tensors into the loops that use its result."""

from mlir import ir
from mlir.dialects import tensor

from ...analysis.dataflow import memory_space
from ...analysis.linear import Atom, Linear, destination, linear, size_of, sizes_of
from ...analysis.windows import Window, partitions, window_of
from ...ir import ops
from ...ir.handles import Tracker
from ...ir.loop import Loop
from ...ir.reshapes import TENSOR_RESHAPES, Reshape
from ...ir.slices import Slice, padding
from ...ir.structured import Structured, is_structured
from ...support.errors import Refusal
from ..context import TransformContext
from . import build, footprints, gathers, obstacles, reshaped_tiles, tiling
from .reshaped_tiles import Span

Use = tuple[ir.Operation, int]
FUSE_OUTSIDE = "fuse into a loop outside the reduction, before peeling or staging the output"


class Partitions:
    """Marks a slice that partitions its tensor as long as another slice of its loop does.

    A fused consumer's offsets follow from those of the loop's own tile, in ways that
    `windows.partitions` cannot all read back.
    """


def fuse(
    context: TransformContext, producer: ir.Operation, loops: list[ir.Operation], inits: bool = True
) -> bool:
    """Returns whether any of `loops` used the producer. Only with `inits`, as an initial value."""
    fused = False
    for loop in loops:
        # An op that the loop reads may also feed its initial value, which need not be fusible.
        follows_inits = inits and not _is_used_by(loop, producer, inits=True)
        for step in _rearrangements(producer, loop):
            if _leads_to(loop, step, follows_inits):
                with context.building_for(step):
                    fuse(context, step, [loop], follows_inits)
        for result in producer.results if inits else []:
            for user, number in ops.uses(result):
                if user.name == "scf.for" and ops.contains(user, loop):
                    fused |= _fuse_initial_value(context, result, Loop(user), number - 3, loop)
        fused |= _fuse_reads(context.tracker, producer, loop)
    for result in producer.results:
        drop_shape_uses(context.tracker, result)
    if fused and ops.is_unused(producer):
        blanks = list(map(_blank_producer, producer.operands))
        context.tracker.erase(producer)
        for blank in dict.fromkeys(blanks):
            if blank is not None and ops.is_unused(blank):
                context.tracker.erase(blank)
    return fused


def _blank_producer(value: ir.Value) -> ir.Operation | None:
    op = ops.producer(value)
    return op if op is not None and ops.is_uninitialized(op) else None


def _content_uses(value: ir.Value) -> list[Use]:
    return [(user, number) for user, number in ops.uses(value) if user.name != "tensor.dim"]


def _is_view(op: ir.Operation) -> bool:
    if op.name == "tensor.cast":
        return ops.is_ranked(op.result)
    return op.name == "tensor.extract_slice" and Slice(op).is_dense


def _reads(value: ir.Value) -> list[Use]:
    """The uses of the contents of `value`, looking through slices and casts of it."""
    uses = []
    for user, number in _content_uses(value):
        uses += _reads(user.result) if _is_view(user) else [(user, number)]
    return uses


def _rearrangements(producer: ir.Operation, loop: ir.Operation) -> list[ir.Operation]:
    """The reshapes, transposes and broadcasts of the producer's results, outside the loop."""
    reads = (use for result in producer.results for use in _reads(result))
    users = {user for user, number in reads if number == 0 and not ops.contains(loop, user)}
    return sorted(filter(obstacles.is_rearrangement, users), key=ops.SOURCE_ORDER)


def _is_used_by(loop: ir.Operation, producer: ir.Operation, inits: bool) -> bool:
    return any(
        inits if user.name == "scf.for" and ops.contains(user, loop) else ops.contains(loop, user)
        for result in producer.results
        for user, _ in _reads(result)
    )


def _leads_to(loop: ir.Operation, step: ir.Operation, inits: bool) -> bool:
    later = (_leads_to(loop, other, inits) for other in _rearrangements(step, loop))
    return _is_used_by(loop, step, inits) or any(later)


def _fuse_reads(tracker: Tracker, producer: ir.Operation, loop: ir.Operation) -> bool:
    by_anchor: dict[tuple[ir.Operation, ir.Value], list[Use]] = {}
    for result in producer.results:
        for user, number in _reads(result):
            if user != loop and ops.contains(loop, user) and not gathers.is_gather(user):
                by_anchor.setdefault((footprints.anchor_in(loop, user), result), []).append(
                    (user, number)
                )
    tiles: list[tuple[ir.Block, Window, ir.Value]] = []
    for anchor, result in sorted(by_anchor, key=lambda pair: ops.SOURCE_ORDER(pair[0])):
        uses = by_anchor[anchor, result]
        windows = [window_of(user.operands[number]) for user, number in uses]
        with ir.InsertionPoint(anchor):
            box = _computable(footprints.footprint(windows, anchor))
            same = [t for block, held, t in tiles if block == anchor.block and held.same_box(box)]
            if not same:
                made = _emit_tiles(tracker, box, loop, None)
                tiles += [(anchor.block, held, tile) for held, tile in made]
                same = [made[ops.position(result)][1]]
        for (user, number), window in zip(uses, windows):
            with ir.InsertionPoint(user):
                part = footprints.relocate(window, box, same[0])
                gathers.set_operand(user, number, build.cast(part, user.operands[number].type))
    return bool(by_anchor)


def _computable(box: Window) -> Window:
    """Widens a box of a result along the dimensions that the op reduces for another result."""
    op, tile = ops.producer(box.base), list[Span | None](zip(box.offsets, box.sizes))
    if is_structured(op):
        linalg = Structured(op)
        subscripts = linalg.subscripts[linalg.outputs[ops.position(box.base)]]
        tile = [None if s.dimension in linalg.reductions else t for s, t in zip(subscripts, tile)]
    return reshaped_tiles.window(box.base, tile)


def _fuse_initial_value(
    context: TransformContext, result: ir.Value, outer: Loop, number: int, into: ir.Operation
) -> bool:
    """Fuses the producer of a loop's initial value, so that each tile is initialized in `into`."""
    producer = result.owner.operation
    loop, carried, box = outer, outer.carried[number], Window.whole(result)
    while True:
        part = exact_tile(loop, carried, context.tracker) if producer.name != "tensor.pad" else None
        inner = [] if part is None else _content_uses(part.part)
        descends = len(inner) == 1 and inner[0][0].name == "scf.for"
        if part is None or (loop.op != into and not (descends and ops.contains(inner[0][0], into))):
            cause = "the producer gives the loop its initial value, and the loop does not visit "
            cause += "each element exactly once"
            quotes = context.quote(producer), *obstacles.quotes(context, [loop.op])
            raise Refusal(cause, *quotes, fix=FUSE_OUTSIDE)
        box = box.narrowed([linear(o) for o in part.offsets], [linear(s) for s in part.sizes])
        if loop.op == into:
            break
        loop = Loop(inner[0][0])
        carried = loop.carried[inner[0][1] - 3]
    if not _computable(box).same_box(box):
        cause = "the loop tiles a dimension that the producer reduces for another result"
        quotes = context.quote(producer), *obstacles.quotes(context, [loop.op])
        raise Refusal(cause, *quotes, fix="fuse into a loop further out")
    with ir.InsertionPoint.after(part.op):
        _, tile = _emit_tiles(context.tracker, box, into, part.part)[ops.position(result)]
        tile = build.cast(tile, part.part.type)
    build.redirect(inner, tile)
    if (initial := destination(result)) is None:  # a reshape, and each tile replaces its part
        with ir.InsertionPoint(outer.op):
            blank = build.blank_tensor(
                sizes_of(result), result.type.element_type, memory_space(result)
            )
            initial = build.cast(blank, result.type)
    outer.set_init(number, initial)
    return True


def exact_tile(loop: Loop, carried: ir.Value, tracker: Tracker | None = None) -> Slice | None:
    """The slice of `carried` that each iteration updates, if the slices cover it exactly once."""
    users = sorted((user for user, _ in _content_uses(carried)), key=lambda user: user.name)
    if [user.name for user in users] != ["tensor.extract_slice", "tensor.insert_slice"]:
        return None
    tile, insert = map(Slice, users)
    pairs = zip(tile.offsets + tile.sizes, insert.offsets + insert.sizes)
    same_box = all(linear(a) == linear(b) for a, b in pairs)
    only_yielded = ops.uses(insert.op.result) == [(loop.terminator, loop.carried.index(carried))]
    is_plain = insert.is_dense and insert.whole == carried and len(tile.kept) == len(tile.sizes)
    is_update = same_box and only_yielded and is_plain and tile.op.parent == loop.op
    if is_update and tracker is not None and tracker.fact(tile.op, Partitions) is not None:
        return tile if any(exact_tile(loop, other) for other in loop.carried) else None
    return tile if is_update and partitions(loop, tile) else None


def _emit_tiles(
    tracker: Tracker, box: Window, loop: ir.Operation, into: ir.Value | None
) -> list[tuple[Window, ir.Value]]:
    """Emits the producer for `box` of one result, and returns the box and the tile of each result.

    The tile of `box` is written to `into`, if that is given and the producer has an output.
    """
    producer = box.base.owner.operation
    if producer.name == "tensor.pad":
        return [(box, _pad_tile(tracker, producer, box))]
    if producer.name in TENSOR_RESHAPES:
        tile = reshaped_tiles.compute(Reshape(producer), box)
        if (copy := ops.producer(window_of(tile).base, producer.name)) is not None:
            tracker.add_successor(producer, copy)
        return [(box, tile)]
    linalg, made = Structured(tracker.clone(producer)), []
    blanks = [_blank_producer(linalg.operands[output]) for output in linalg.outputs]
    with ir.InsertionPoint(linalg.op):
        boxes = tiling.restrict_to_output(linalg, linalg.outputs[ops.position(box.base)], box)
        for output, blank, result, tile in zip(
            linalg.outputs, blanks, producer.results, linalg.op.results
        ):
            held = box if result == box.base else Window.whole(result)
            if result != box.base and output in boxes:
                held = held.narrowed(*([linear(entry) for entry in part] for part in boxes[output]))
            made.append((held, tile))
            written, unused = into if result == box.base else None, linalg.operands[output]
            if written is None and (blank is not None or linalg.overwrites(output)):
                written = blank_tile(result, held.sizes, loop)
                if blank is not None:
                    tracker.add_successor(blank, ops.producer(window_of(written).base))
            if written is not None:
                linalg.op.operands[output] = written
                tile.set_type(written.type)
                if output in boxes and ops.is_unused(leftover := ops.producer(unused)):
                    tracker.erase(leftover)
    return made


def blank_tile(like: ir.Value, sizes: list[Linear], loop: ir.Operation) -> ir.Value:
    """An uninitialized tile of `like`, in a tensor that has the same size in each iteration."""
    capacities = [footprints.capacity(size, loop) for size in sizes]
    fresh = build.blank_tensor(capacities, like.type.element_type, memory_space(like))
    return footprints.extract(
        Window(fresh, [Linear()] * len(sizes), sizes, list(range(len(sizes))))
    )


def _pad_tile(tracker: Tracker, pad: ir.Operation, box: Window) -> ir.Value:
    def clamp(value: Linear, limit: Linear) -> Linear:
        return linear(build.maximum(build.minimum(value, limit), 0))

    source = pad.operands[0]
    starts, lengths, lows, highs = [], [], [], []
    for axis, (low, offset, size) in enumerate(zip(padding(pad)[0], box.offsets, box.sizes)):
        extent, shifted = size_of(source, axis), offset - linear(low)
        starts.append(clamp(shifted, extent))
        lengths.append(clamp(shifted + size, extent) - starts[-1])
        lows.append(clamp(shifted * -1, size))
        highs.append(size - lows[-1] - lengths[-1])
    type_ = ir.RankedTensorType.get(build.split_mixed(box.sizes)[0], source.type.element_type)
    static, dynamic = zip(build.split_mixed(lows), build.split_mixed(highs))
    tile = tensor.PadOp(type_, build.slice_of(source, starts, lengths), *dynamic, *static).operation
    template = pad.clone().operation
    ops.body(template).append_to(tile.regions[0])
    template.erase()
    tracker.add_successor(pad, tile)
    return tile.result


def drop_shape_uses(tracker: Tracker, value: ir.Value, keep_unused: bool = False) -> None:
    """Removes the uses of `value` that need only its shape, and then its unused slices."""
    for user in ops.users(value):
        if _is_view(user) or (obstacles.is_rearrangement(user) and user.operands[0] == value):
            drop_shape_uses(tracker, user.result, keep_unused)
            if _is_view(user) and ops.is_unused(user) and not keep_unused:
                tracker.erase(user)
    products: dict[int, ir.Value] = {}  # each is built once, so that analyses see one size
    for user in ops.users(value):
        if user.name == "tensor.dim" and (axis := ops.constant(user.operands[1])) is not None:
            earlier, op = destination(value), value.owner.operation
            size = size_of(value if earlier is None else earlier, axis)
            if op.name == "tensor.cast":
                size = size_of(op.operands[0], axis) if ops.is_ranked(op.operands[0]) else size
            if op.name == "tensor.collapse_shape" and Atom(value, axis) in size.terms:
                with ir.InsertionPoint(op):
                    if axis not in products:
                        products[axis] = build.index(
                            reshaped_tiles.collapsed_size(Reshape(op), axis)
                        )
                size = linear(products[axis])
            with ir.InsertionPoint(user):
                user.result.replace_all_uses_with(build.index(size))
            tracker.erase(user)
