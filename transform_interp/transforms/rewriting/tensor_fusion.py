"""Fuses a producer on tensors into the loops that use its result."""

from mlir import ir
from mlir.dialects import tensor

from ...analysis.dataflow import memory_space
from ...analysis.linear import Linear, destination, linear, size_of
from ...analysis.windows import Window, partitions, window_of
from ...ir import ops
from ...ir.loop import Loop
from ...ir.slices import Slice, padding
from ...ir.structured import Structured
from ...support.errors import Refusal
from ..context import TransformContext
from . import build, footprints, tiling

Use = tuple[ir.Operation, int]


def fuse(context: TransformContext, producer: ir.Operation, loops: list[ir.Operation]) -> bool:
    """Returns whether any of `loops` used the producer."""
    fused = False
    for loop in loops:
        for result in producer.results:
            for user, number in ops.uses(result):
                if user.name == "scf.for" and ops.contains(user, loop):
                    fused |= _fuse_initial_value(context, result, Loop(user), number - 3, loop)
            fused |= _fuse_reads(context, result, loop)
    for result in producer.results:
        release(context, result)
    if fused and ops.is_unused(producer):
        blanks = list(map(_blank, producer.operands))
        context.tracker.erase(producer)
        for blank in dict.fromkeys(blanks):
            if blank is not None and ops.is_unused(blank):
                context.tracker.erase(blank)
    return fused


def _blank(value: ir.Value) -> ir.Operation | None:
    op = ops.producer(value)
    return op if op is not None and ops.is_blank(op) else None


def _real_uses(value: ir.Value) -> list[Use]:
    return [(user, number) for user, number in ops.uses(value) if user.name != "tensor.dim"]


def _is_view(op: ir.Operation) -> bool:
    if op.name == "tensor.cast":
        return ops.is_ranked(op.result)
    return op.name == "tensor.extract_slice" and Slice(op).is_dense


def _reads(value: ir.Value) -> list[Use]:
    """The uses of `value` and of its slices. A slice that nothing uses has none."""
    found = []
    for user, number in _real_uses(value):
        found += _reads(user.result) if _is_view(user) else [(user, number)]
    return found


def _fuse_reads(context: TransformContext, result: ir.Value, loop: ir.Operation) -> bool:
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
            tile = same[0] if same else _compute(context, result, box, loop)
        tiles.append((anchor.block, box, tile))
        for (user, number), window in zip(by_anchor[anchor], windows):
            with ir.InsertionPoint(user):
                part = footprints.relocate(window, box, tile)
                user.operands[number] = build.cast(part, user.operands[number].type)
    return bool(by_anchor)


def _fuse_initial_value(
    context: TransformContext, result: ir.Value, outer: Loop, number: int, into: ir.Operation
) -> bool:
    producer = ops.producer(result)
    assert producer is not None
    loop, carried, box = outer, outer.carried[number], Window.whole(result)
    while True:
        part = exact_tile(loop, carried) if producer.name != "tensor.pad" else None
        inner = [] if part is None else _real_uses(part.part)
        descends = len(inner) == 1 and inner[0][0].name == "scf.for"
        if part is None or (loop.op != into and not (descends and ops.contains(inner[0][0], into))):
            raise Refusal(
                "the producer gives the loop its initial value, and the loop does not visit each "
                "element exactly once",
                context.quote(producer),
                fix="fuse into a loop outside the reduction, before peeling or staging the output",
            )
        box = box.narrowed([linear(o) for o in part.offsets], [linear(s) for s in part.sizes])
        if loop.op == into:
            break
        loop = Loop(inner[0][0])
        carried = loop.carried[inner[0][1] - 3]
    with ir.InsertionPoint.after(part.op):
        tile = build.cast(_compute(context, result, box, into, part.part), part.part.type)
    build.redirect(inner, tile)
    outer.set_init(number, destination(result))
    return True


def exact_tile(loop: Loop, carried: ir.Value) -> Slice | None:
    """The slice that each iteration takes from `carried`, updates and puts back."""
    users = sorted((user for user, _ in _real_uses(carried)), key=lambda user: user.name)
    if [user.name for user in users] != ["tensor.extract_slice", "tensor.insert_slice"]:
        return None
    taken, put = map(Slice, users)
    pairs = zip(taken.offsets + taken.sizes, put.offsets + put.sizes)
    same = all(linear(a) == linear(b) for a, b in pairs)
    only_yielded = ops.uses(put.op.result) == [(loop.terminator, loop.carried.index(carried))]
    plain = put.is_dense and put.whole == carried and len(taken.kept) == len(taken.sizes)
    placed = taken.op.parent == loop.op
    return taken if same and only_yielded and plain and placed and partitions(loop, taken) else None


def _compute(
    context: TransformContext,
    result: ir.Value,
    box: Window,
    loop: ir.Operation,
    into: ir.Value | None = None,
) -> ir.Value:
    """Emit the producer for `box` of its result, writing `into` if that is given."""
    producer = ops.producer(result)
    assert producer is not None
    if producer.name == "tensor.pad":
        return _pad_tile(context, producer, box)
    linalg = Structured(context.tracker.clone(producer))
    output = linalg.outputs[ops.position(result)]
    blank = _blank(linalg.operands[output])
    with ir.InsertionPoint(linalg.op):
        tiling.restrict_to_output(linalg, output, box)
        unused = linalg.operands[output]
        if into is None and (blank is not None or linalg.overwrites(output)):
            sizes = [footprints.capacity(size, loop) for size in box.sizes]
            fresh = build.blank_tensor(sizes, result.type.element_type, memory_space(result))
            if blank is not None:
                context.tracker.also(blank, ops.producer(fresh))
            into = footprints.extract(Window(fresh, [Linear()] * len(sizes), box.sizes, box.kept))
    tile = linalg.op.results[ops.position(result)]
    if into is not None:
        linalg.op.operands[output] = into
        tile.set_type(into.type)
        if (leftover := Slice.of(unused)) and ops.is_unused(leftover.op):
            context.tracker.erase(leftover.op)
    return tile


def _pad_tile(context: TransformContext, pad: ir.Operation, box: Window) -> ir.Value:
    def clamp(value: Linear, most: Linear) -> Linear:
        return linear(build.maximum(build.minimum(value, most), 0))

    source = pad.operands[0]
    starts, lengths, lows, highs = [], [], [], []
    for axis, (low, offset, size) in enumerate(zip(padding(pad)[0], box.offsets, box.sizes)):
        extent, shifted = size_of(source, axis), offset - linear(low)
        starts.append(clamp(shifted, extent))
        lengths.append(clamp(shifted + size, extent) - starts[-1])
        lows.append(clamp(shifted * -1, size))
        highs.append(size - lows[-1] - lengths[-1])
    kind = ir.RankedTensorType.get(build.split(box.sizes)[0], source.type.element_type)
    static, dynamic = zip(build.split(lows), build.split(highs))
    tile = tensor.PadOp(kind, build.slice_of(source, starts, lengths), *dynamic, *static).operation
    template = pad.clone().operation
    ops.body(template).append_to(tile.regions[0])
    template.erase()
    context.tracker.also(pad, tile)
    return tile.result


def release(context: TransformContext, value: ir.Value) -> None:
    """Drop the uses that need only the shape of `value`, and slices of it that nothing uses."""
    for user in ops.users(value):
        if _is_view(user):
            release(context, user.result)
            if ops.is_unused(user):
                context.tracker.erase(user)
    for user in ops.users(value):
        if user.name == "tensor.dim" and (axis := ops.constant(user.operands[1])) is not None:
            earlier = destination(value)
            with ir.InsertionPoint(user):
                size = build.index(size_of(value if earlier is None else earlier, axis))
            user.result.replace_all_uses_with(size)
            context.tracker.erase(user)
