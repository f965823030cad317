"""Fuses a producer on tensors into the loops that use its result."""

from mlir import ir
from mlir.dialects import tensor

from ...analysis.dataflow import memory_space
from ...analysis.linear import Linear, destination, linear, size_of
from ...analysis.windows import Window, partitions, window_of
from ...ir import ops
from ...ir.handles import Tracker
from ...ir.loop import Loop
from ...ir.slices import Slice, padding
from ...ir.structured import Structured
from ...support.errors import Refusal
from ..context import TransformContext
from . import build, footprints, tiling

Use = tuple[ir.Operation, int]
FUSE_OUTSIDE = "fuse into a loop outside the reduction, before peeling or staging the output"


def fuse(context: TransformContext, producer: ir.Operation, loops: list[ir.Operation]) -> bool:
    """Returns whether any of `loops` used the producer."""
    fused = False
    for loop in loops:
        for result in producer.results:
            for user, number in ops.uses(result):
                if user.name == "scf.for" and ops.contains(user, loop):
                    fused |= _fuse_initial_value(context, result, Loop(user), number - 3, loop)
            fused |= _fuse_reads(context.tracker, result, loop)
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


def _fuse_reads(tracker: Tracker, result: ir.Value, loop: ir.Operation) -> bool:
    by_anchor: dict[ir.Operation, list[Use]] = {}
    for user, number in _reads(result):
        if user != loop and ops.contains(loop, user):
            by_anchor.setdefault(footprints.anchor_in(loop, user), []).append((user, number))
    tiles: list[tuple[ir.Block, Window, ir.Value]] = []
    for anchor in sorted(by_anchor, key=ops.SOURCE_ORDER):
        windows = [window_of(user.operands[number]) for user, number in by_anchor[anchor]]
        with ir.InsertionPoint(anchor):
            box = footprints.footprint(windows, anchor)
            same = [t for block, held, t in tiles if block == anchor.block and held.same_box(box)]
            tile = same[0] if same else _emit_tile(tracker, result, box, loop, None)
        tiles.append((anchor.block, box, tile))
        for (user, number), window in zip(by_anchor[anchor], windows):
            with ir.InsertionPoint(user):
                part = footprints.relocate(window, box, tile)
                user.operands[number] = build.cast(part, user.operands[number].type)
    return bool(by_anchor)


def _fuse_initial_value(
    context: TransformContext, result: ir.Value, outer: Loop, number: int, into: ir.Operation
) -> bool:
    """Fuses the producer of a loop's initial value, so that each tile is initialized in `into`."""
    producer = result.owner.operation
    loop, carried, box = outer, outer.carried[number], Window.whole(result)
    while True:
        part = exact_tile(loop, carried) if producer.name != "tensor.pad" else None
        inner = [] if part is None else _content_uses(part.part)
        descends = len(inner) == 1 and inner[0][0].name == "scf.for"
        if part is None or (loop.op != into and not (descends and ops.contains(inner[0][0], into))):
            cause = "the producer gives the loop its initial value, and the loop does not visit "
            cause += "each element exactly once"
            raise Refusal(cause, context.quote(producer), fix=FUSE_OUTSIDE)
        box = box.narrowed([linear(o) for o in part.offsets], [linear(s) for s in part.sizes])
        if loop.op == into:
            break
        loop = Loop(inner[0][0])
        carried = loop.carried[inner[0][1] - 3]
    with ir.InsertionPoint.after(part.op):
        tile = build.cast(_emit_tile(context.tracker, result, box, into, part.part), part.part.type)
    build.redirect(inner, tile)
    outer.set_init(number, destination(result))
    return True


def exact_tile(loop: Loop, carried: ir.Value) -> Slice | None:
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
    return tile if is_update and partitions(loop, tile) else None


def _emit_tile(
    tracker: Tracker, result: ir.Value, box: Window, loop: ir.Operation, into: ir.Value | None
) -> ir.Value:
    """Emits the producer for `box` of its result. The tile is written to `into` if it is given."""
    producer = result.owner.operation
    if producer.name == "tensor.pad":
        return _pad_tile(tracker, producer, box)
    linalg = Structured(tracker.clone(producer))
    output = linalg.outputs[ops.position(result)]
    blank = _blank_producer(linalg.operands[output])
    with ir.InsertionPoint(linalg.op):
        tiling.restrict_to_output(linalg, output, box)
        unused = linalg.operands[output]
        if into is None and (blank is not None or linalg.overwrites(output)):
            sizes = [footprints.capacity(size, loop) for size in box.sizes]
            fresh = build.blank_tensor(sizes, result.type.element_type, memory_space(result))
            if blank is not None:
                tracker.add_successor(blank, ops.producer(fresh))
            into = footprints.extract(Window(fresh, [Linear()] * len(sizes), box.sizes, box.kept))
    tile = linalg.op.results[ops.position(result)]
    if into is not None:
        linalg.op.operands[output] = into
        tile.set_type(into.type)
        if (leftover := Slice.of(unused)) and ops.is_unused(leftover.op):
            tracker.erase(leftover.op)
    return tile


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


def drop_shape_uses(tracker: Tracker, value: ir.Value) -> None:
    """Removes the uses of `value` that need only its shape, and its unused slices."""
    for user in ops.users(value):
        if _is_view(user):
            drop_shape_uses(tracker, user.result)
            if ops.is_unused(user):
                tracker.erase(user)
    for user in ops.users(value):
        if user.name == "tensor.dim" and (axis := ops.constant(user.operands[1])) is not None:
            earlier = destination(value)
            with ir.InsertionPoint(user):
                size = build.index(size_of(value if earlier is None else earlier, axis))
            user.result.replace_all_uses_with(size)
            tracker.erase(user)
