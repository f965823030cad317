"""Moves a consumer into the loop that computes its input, to run on each finished tile."""

from mlir import ir

from ...analysis import effects
from ...analysis.dataflow import memory_space
from ...analysis.effects import Access
from ...analysis.linear import linear
from ...analysis.windows import Window, window_of
from ...ir import ops
from ...ir.handles import Tracker
from ...ir.loop import Loop, loops_around
from ...ir.slices import Slice
from ...ir.structured import Structured, is_structured
from ...support.errors import Refusal
from ..context import TransformContext
from . import build, footprints, generics, loops, tensor_fusion, tiling
from .tiling import Ranges

_FUSE_PRODUCERS = "tile the consumer, and fuse its producers into that loop"


def fuse(context: TransformContext, consumer: ir.Operation, into: ir.Operation) -> None:
    outer = ops.ancestor_in(consumer.block, into)
    if outer is None or outer.name != "scf.for" or not outer.is_before_in_block(consumer):
        raise Refusal("the consumer does not follow the loop", context.quote(consumer))
    move_into = _on_tensors if len(consumer.results) else _on_buffers
    move_into(context, Structured(consumer), outer, into)


def _not_finished(context: TransformContext, consumer: Structured) -> Refusal:
    cause = "the loop does not finish each element of the consumer's input in exactly one iteration"
    return Refusal(cause, context.quote(consumer.op), fix=tensor_fusion.FUSE_OUTSIDE)


def _ranges(context: TransformContext, consumer: Structured, fed: list[int], box: Window) -> Ranges:
    """The ranges of the consumer's dimensions that read exactly `box` of the operands `fed`."""
    ranges, whole = {}, Window.whole(box.base)
    for axis, (offset, size) in enumerate(zip(box.offsets, box.sizes)):
        if offset == whole.offsets[axis]:
            continue  # not tiled
        dimension, *others = (consumer.subscripts[number][axis].dimension for number in fed)
        mentions = sum(dimension in s.coefficients for n in fed for s in consumer.subscripts[n])
        agreed = all(other == dimension for other in others) and mentions == len(fed)
        is_box = dimension is not None and tiling.unsliceable_operand(consumer, dimension) is None
        if dimension is None or not is_box or not agreed or dimension in consumer.reductions:
            cause = f"an element of the consumer's result needs several tiles along axis {axis}"
            raise Refusal(cause, context.quote(consumer.op), fix="fuse into a loop further out")
        ranges[dimension] = offset, size
    return ranges


def _on_tensors(
    context: TransformContext, consumer: Structured, outer: ir.Operation, into: ir.Operation
) -> None:
    # `fed` has the numbers of the consumer's operands that the loop computes.
    fed = [n for n, value in enumerate(consumer.operands) if ops.producer(value) == outer]
    if not fed or any(consumer.operands[number] != consumer.operands[fed[0]] for number in fed):
        cause = "the consumer must use exactly one result of the loop, as it is"
        raise Refusal(cause, context.quote(consumer.op), fix=_FUSE_PRODUCERS)
    result = consumer.operands[fed[0]]
    nest, slices = _tiles(context, consumer, Loop(outer), ops.position(result), into)
    _ranges(context, consumer, fed, _box(slices))  # refuses before anything is changed
    tensor_fusion.drop_shape_uses(context.tracker, result)
    _move_before(context, outer, consumer.op)
    if _can_overwrite(consumer, fed, result):
        consumer = _overwriting(context.tracker, consumer, fed, result)
        fed = [consumer.outputs.start]
    insert = _insert_of(slices[-1])
    in_place = fed == list(consumer.outputs) and len(ops.uses(result)) == 1
    inits = [] if in_place else [consumer.operands[n] for n in consumer.outputs]
    if any(value == result for value in inits):
        cause = "the consumer updates the loop's result, which something else uses too"
        raise Refusal(cause, context.quote(consumer.op))
    uses, tracker = [ops.uses(value) for value in consumer.op.results], context.tracker
    for level, loop in enumerate(nest if inits else []):
        nest[level] = loops.with_iter_args(tracker, loop, inits)
        inits = nest[level].carried[-len(inits) :]
    consumer.op.move_before(insert)
    build.set_operands(consumer.op, inits, first=consumer.outputs.start)
    with ir.InsertionPoint(consumer.op):
        for number in fed:  # a placeholder of the whole shape, which is sliced and then dropped
            consumer.op.operands[number] = slices[0].op.operands[0]
        boxes = tiling.restrict(consumer, _ranges(context, consumer, fed, _box(slices)))
        for number in fed:
            unused = consumer.operands[number]
            consumer.op.operands[number] = build.cast(insert.operands[0], unused.type)
            if number in boxes:
                tracker.erase(ops.producer(unused))
    with ir.InsertionPoint(insert):
        if in_place:
            results = [result]
            insert.operands[0] = build.cast(consumer.op.result, insert.operands[0].type)
        else:
            results = [
                build.insert_slice(value, whole, *boxes[number]) if number in boxes else value
                for value, whole, number in zip(consumer.op.results, inits, consumer.outputs)
            ]
    for loop in reversed(nest) if not in_place else []:
        build.set_operands(loop.terminator, results, first=len(loop.carried) - len(results))
        results = list(loop.op.results)[-len(results) :]
    for replacement, result_uses in zip(results, uses):
        build.redirect(result_uses, replacement)


def _insert_of(tile: Slice) -> ir.Operation:
    return next(op for op in ops.users(tile.whole) if op.name == "tensor.insert_slice")


def _box(slices: list[Slice]) -> Window:
    """The box of nested slices. Their ops are read again, since the loops may have been rebuilt."""
    box = Window.whole(slices[0].op.operands[0])
    for part in (Slice(part.op) for part in slices):
        box = box.narrowed([linear(o) for o in part.offsets], [linear(s) for s in part.sizes])
    return box


def _tiles(
    context: TransformContext, consumer: Structured, loop: Loop, number: int, into: ir.Operation
) -> tuple[list[Loop], list[Slice]]:
    """The loops from `loop` in to `into`, and the slice that each takes of its carried tensor."""
    nest, slices = [], []
    while (part := tensor_fusion.exact_tile(loop, loop.carried[number])) is not None:
        nest.append(loop)
        slices.append(part)
        if loop.op == into:
            return nest, slices
        updated = _insert_of(part).operands[0]
        inner = ops.producer(updated, "scf.for")
        if inner is None or not ops.contains(inner, into) or len(ops.uses(updated)) > 1:
            break
        loop, number = Loop(inner), ops.position(updated)
    raise _not_finished(context, consumer)


def _move_before(context: TransformContext, loop: ir.Operation, consumer: ir.Operation) -> None:
    """Moves the loop to just before the consumer, so that the consumer's operands precede it."""
    for op in ops.between(loop, consumer)[1:-1]:
        uses_result = any(ops.producer(value) == loop for value in ops.captured(op))
        if uses_result or (effects.accesses(op) and effects.accesses(loop)):
            fix = "fuse that op first" if is_structured(op) else _FUSE_PRODUCERS
            cause = "an op between the loop and the consumer depends on the loop"
            raise Refusal(cause, context.quote(op), fix=fix)
    inside = (value for op in ops.walk(consumer)[1:] for value in op.operands)
    if effects.accesses(consumer) or any(ops.producer(value) == loop for value in inside):
        cause = "the consumer's body reads memory, or the loop's result"
        raise Refusal(cause, context.quote(consumer))
    loop.move_before(consumer)


def _can_overwrite(consumer: Structured, fed: list[int], result: ir.Value) -> bool:
    output = consumer.outputs.start
    if len(consumer.outputs) != 1 or len(ops.uses(result)) != len(fed) or output in fed:
        return False
    matches = result.type == consumer.operands[output].type and consumer.overwrites(output)
    matches = matches and memory_space(result) == memory_space(consumer.operands[output])
    return matches and all(consumer.maps[n] == consumer.maps[output] for n in fed)


def _overwriting(tracker: Tracker, old: Structured, fed: list[int], result: ir.Value) -> Structured:
    """Rebuilds the consumer to update its input in place, so that it shares the loop's buffer."""
    kept = [number for number in old.inputs if number not in fed]
    for number in reversed(fed):
        old.body.arguments[number].replace_all_uses_with(list(old.body.arguments)[-1])
        old.body.erase_argument(number)
    operands = [*(old.operands[number] for number in kept), result]
    maps = [*(old.maps[number] for number in kept), old.maps[-1]]
    with ir.InsertionPoint(old.op):
        new = generics.rebuilt(tracker, old, operands, maps)
        generics.supersede(tracker, old.op, list(new.results))
    return Structured(new)


def _on_buffers(
    context: TransformContext, consumer: Structured, outer: ir.Operation, into: ir.Operation
) -> None:
    aliasing, consumed = context.aliasing(outer), effects.accesses(consumer.op)
    inside = effects.accesses(outer)
    shared = [a for a in inside if aliasing.first_conflict([a], consumed)]
    between = [a for op in ops.between(outer, consumer.op)[1:-1] for a in effects.accesses(op)]
    if not shared:
        raise Refusal("the consumer uses nothing that the loop writes", context.quote(consumer.op))
    _refuse_hazard(context, aliasing.first_conflict(between, consumed))

    def tile_of(access: Access) -> ir.Value | None:
        buffer = access.buffer
        if buffer is None or not ops.is_ranked(buffer) or into not in loops_around(access.op):
            return None
        return window_of(buffer, stop=lambda view: ops.scope(view) == into).base

    tile, *other_tiles = map(tile_of, shared)
    view_op = None if tile is None or any(t != tile for t in other_tiles) else ops.producer(tile)
    whole = view_op and footprints.tiled_exactly(view_op.results[0], view_op, outer)
    fed = [number for number, value in enumerate(consumer.operands) if value == whole]
    others = [access for access in consumed if access.op != consumer.op or access.buffer != whole]
    if tile is None or not fed:
        raise _not_finished(context, consumer)
    _refuse_hazard(context, aliasing.first_conflict(inside, others))
    ranges = _ranges(context, consumer, fed, window_of(tile, stop=lambda view: view == whole))
    for value in ops.captured(consumer.op):
        _define_before(context, value, outer)
    consumer.op.move_before(Loop(into).terminator)
    with ir.InsertionPoint(consumer.op):
        tiling.restrict(consumer, ranges)


def _refuse_hazard(context: TransformContext, hazard: tuple[Access, Access] | None) -> None:
    if hazard:
        cause = "the consumer would move past another use of the same memory"
        raise Refusal(cause, *context.quote_hazard(*hazard))


def _define_before(context: TransformContext, value: ir.Value, loop: ir.Operation) -> None:
    op = ops.producer(value)
    if op is None or op.block != loop.block or op.is_before_in_block(loop):
        return
    if op == loop or effects.accesses(op):
        raise Refusal("the consumer needs a value that comes after the loop", context.quote(op))
    for operand in ops.captured(op):
        _define_before(context, operand, loop)
    op.move_before(loop)
