"""Moves a consumer into the loop that computes its inputs, to run on each finished tile.

The consumer enters a nest one loop at a time. Each loop then carries a slice of the consumer's
output, just as if it had been tiled, so the next consumer can follow it to any depth:

    %r = for i iter_args(%c) {                %r, %s = for i iter_args(%c, %d) {
      %t = matmul outs(%c[i])                   %t = matmul outs(%c[i])
      yield %c[i] = %t                 ->       %u = consumer ins(%t) outs(%d[i])
    }                                           yield %c[i] = %t, %d[i] = %u
    %s = consumer ins(%r) outs(%d)            }

Reshapes, transposes and broadcasts between the loop and the consumer are repeated on the tile.
"""

from dataclasses import dataclass

from mlir import ir

from ...analysis import effects
from ...analysis.bounds import equal
from ...analysis.dataflow import memory_space
from ...analysis.effects import Access
from ...analysis.linear import Linear, linear, size_of, sizes_of
from ...analysis.windows import window_of
from ...ir import ops
from ...ir.handles import Tracker
from ...ir.loop import Loop, loops_around
from ...ir.reshapes import MEMREF_RESHAPES, TENSOR_RESHAPES, Reshape
from ...ir.slices import Slice
from ...ir.structured import Structured, is_structured
from ...support.errors import Refusal
from ..context import TransformContext
from . import (
    build,
    footprints,
    gathers,
    generics,
    loops,
    obstacles,
    regrouping,
    reshaped_tiles,
    subscripts,
    tensor_fusion,
    tiling,
)
from .reshaped_tiles import Span, Tile
from .subscripts import Division, Domain, Expression
from .tiling import Ranges

_FUSE_PRODUCERS = "tile the consumer, and fuse its producers into that loop"


@dataclass(frozen=True)
class _Route:
    """An operand is result `number` of the loop, after the rearrangements `steps`."""

    number: int
    steps: tuple[ir.Operation, ...] = ()


@dataclass(frozen=True)
class _NoBox:
    """A tile is no box of the result of `route.steps[step]`, a reshape, in that `group`."""

    route: _Route
    step: int
    group: int


def fuse(context: TransformContext, consumer: ir.Operation, into: ir.Operation) -> None:
    while True:
        outer = ops.ancestor_in(consumer.block, into)
        if outer is None or not outer.is_before_in_block(consumer):
            cause = "the consumer does not follow the loop"
            raise Refusal(cause, context.quote(consumer), context.quote(into, "loop"))
        if outer.name != "scf.for":
            cause = f"the loop is inside {outer.name}, which the consumer cannot enter"
            raise Refusal(cause, context.quote(consumer), *obstacles.quotes(context, [outer]))
        if not len(consumer.results):
            return _on_buffers(context, Structured(consumer), outer, into)
        is_last, innermost = outer == into, Loop(into)
        if not any(tensor_fusion.exact_tile(innermost, value) for value in innermost.carried):
            raise _not_finished(context, Structured(consumer), into)
        consumer = _enter(context, Structured(consumer), Loop(outer))
        if is_last:
            return None


def _not_finished(context: TransformContext, consumer: Structured, loop: ir.Operation) -> Refusal:
    cause = "the loop does not finish each element of the consumer's input in exactly one iteration"
    quotes = context.quote(consumer.op), *obstacles.quotes(context, [loop])
    return Refusal(cause, *quotes, fix=tensor_fusion.FUSE_OUTSIDE)


def _tile_of(loop: Loop, part: Slice) -> Tile:
    spans = [(linear(offset), linear(size)) for offset, size in zip(part.offsets, part.sizes)]
    runs_once = len(loop.static_bounds() or ()) == 1
    return [None if runs_once or span[0] == Linear() else span for span in spans]


def _ranges(context: TransformContext, linalg: Structured, tiles: dict[int, Tile]) -> Ranges:
    """The ranges of the op's dimensions that read exactly these tiles of some operands."""

    def refusal(axis: int) -> Refusal:
        cause = (
            f"an element of the result of {linalg.op.name} needs several tiles along axis {axis}"
        )
        return Refusal(cause, context.quote(linalg.op), fix="fuse into a loop further out")

    ranges: Ranges = {}
    for number, tile in tiles.items():
        for axis, span in enumerate(tile):
            if span is not None:
                dimension, wanted = _range_that_reads(linalg, number, axis, span) or (-1, span)
                agreed = all(map(equal, ranges.setdefault(dimension, wanted), wanted))
                if dimension < 0 or dimension in linalg.reductions or not agreed:
                    raise refusal(axis)
    for number, tile in tiles.items():
        for axis, (span, subscript) in enumerate(zip(tile, linalg.subscripts[number])):
            if span is None and ranges.keys() & subscript.coefficients:
                raise refusal(axis)
    return ranges


def _subscripts(linalg: Structured, number: int) -> list[Expression]:
    point = [subscripts.dimension(d) for d in range(linalg.rank)]
    return gathers.read(linalg, number, None, point, Domain(tiling.sizes_of_dimensions(linalg)))


def _range_that_reads(
    linalg: Structured, number: int, axis: int, span: Span
) -> tuple[int, Span] | None:
    """The dimension that runs along an axis, forwards, backwards or repeating each element."""
    if (plain := linalg.subscripts[number][axis].dimension) is not None:
        return plain, span
    subscript, (offset, size) = _subscripts(linalg, number)[axis], span
    if len(subscript.dimensions) != 1 or number in linalg.outputs:
        return None
    (d,), length = subscript.dimensions, size_of(linalg.operands[number], axis)
    extent, counter = tiling.extent(linalg, d), subscripts.dimension(d)
    if subscript == counter * -1 + (length - 1) and extent == length:
        return d, (length - offset - size, size)
    repeats = subscript.divisions[0].divisor if subscript.divisions else 1
    repeated = Expression(Linear(), ((Division(counter, repeats, False), 1),))
    if subscript == repeated and extent == length * repeats:
        return d, (offset * repeats, size * repeats)
    return None


def _run_on(
    linalg: Structured, ranges: Ranges, tiles: dict[int, ir.Value]
) -> dict[int, tiling.Box]:
    """Restricts the op to `ranges`, given the tiles of some operands that `_ranges` accepted."""
    mirrored = {}
    for number in (n for n in tiles if not all(s.increasing for s in linalg.subscripts[n])):
        mirrored[number] = _subscripts(linalg, number)
        for axis, index in enumerate(mirrored[number]):
            if not index.divisions and ranges.keys() & index.dimensions and index.dimension is None:
                mirrored[number][axis] = Expression(ranges[index.dimensions[0]][1] - 1, index.terms)
    for number, tile in tiles.items():
        linalg.op.operands[number] = tile
    boxes = tiling.restrict(linalg, ranges, sliced=tiles.keys())
    for number, indices in mirrored.items():
        gathers.write(linalg, number, indices)
    return boxes


def _route(value: ir.Value, loop: Loop) -> _Route | None:
    steps: list[ir.Operation] = []
    while (op := ops.producer(value)) != loop.op:
        is_cast = op is not None and op.name == "tensor.cast" and ops.is_ranked(op.operands[0])
        if op is None or not (is_cast or obstacles.is_rearrangement(op)):
            return None
        steps.append(op)
        value = op.operands[0]
    return _Route(ops.position(value), tuple(reversed(steps)))


def _routes(consumer: Structured, loop: Loop) -> dict[int, _Route]:
    """The route of each operand that comes from the loop."""
    shaped = (n for n, value in enumerate(consumer.operands) if ops.is_ranked(value))
    return {n: route for n in shaped if (route := _route(consumer.operands[n], loop))}


def _enter(context: TransformContext, consumer: Structured, loop: Loop) -> ir.Operation:
    """Moves the consumer to the end of the body of a loop that precedes it. Returns the op."""
    tracker, routes = context.tracker, _routes(consumer, loop)
    _move_before(context, loop, consumer, routes)
    for number, route in routes.items():
        if isinstance(no_box := _tiles_along(context, consumer, loop, route), _NoBox):
            return _enter(context, _regrouped(context, consumer, number, no_box), loop)
    if (overwriting := _overwriting(tracker, consumer, routes, loop)) is not None:
        return _enter(context, overwriting, loop)
    carried = {
        n: routes[n].number for n in consumer.outputs if _updates_result(consumer, n, routes)
    }
    if added := [n for n in consumer.outputs if n not in carried]:
        carried |= {n: position for position, n in enumerate(added, len(loop.carried))}
        inits = [_initial_value(consumer, n, loop, n in routes) for n in added]
        loop = loops.with_iter_args(tracker, loop, inits)
    uses = [ops.uses(result) for result in consumer.op.results]
    parts = _shrink(context, consumer, loop, routes, {n: loop.carried[carried[n]] for n in added})
    for n, result, result_uses in zip(consumer.outputs, consumer.op.results, uses):
        with ir.InsertionPoint.after(consumer.op):
            if n in parts:
                part, tile = parts[n], build.cast(result, parts[n].part.type)
                whole = build.insert_slice(tile, part.whole, part.offsets, part.sizes)
                loop.terminator.operands[carried[n]] = whole
            else:
                insert = _insert_into(loop, carried[n])
                insert.operands[0] = build.cast(result, insert.operands[0].type)
        build.redirect(result_uses, loop.op.results[carried[n]])
    steps = {step for route in routes.values() for step in route.steps}
    _drop_shape_uses(tracker, loop, keep_unused=True)
    for step in filter(ops.is_unused, sorted(steps, key=ops.SOURCE_ORDER, reverse=True)):
        tracker.erase(step)
    return consumer.op


def _shrink(
    context: TransformContext,
    consumer: Structured,
    loop: Loop,
    routes: dict[int, _Route],
    outputs: dict[int, ir.Value],
) -> dict[int, Slice]:
    """Runs the consumer on the loop's finished tiles. Returns its slice of each of `outputs`."""
    along = {route: _tiles_along(context, consumer, loop, route) for route in routes.values()}
    tiles = {route: found for route, found in along.items() if not isinstance(found, _NoBox)}
    with build.inside(loop):
        ranges = _ranges(context, consumer, {n: tiles[route][-1] for n, route in routes.items()})
    inserts = [_insert_into(loop, route.number) for route in tiles]
    for op in [consumer.op, *inserts]:  # a tile that is read after its insertion would be copied
        op.move_before(loop.terminator)
    with ir.InsertionPoint(consumer.op):
        finished = {
            route: _repeat(context, route, tiles[route], insert.operands[0])
            for route, insert in zip(tiles, inserts)
        }
        parts = {}
        for n, whole in outputs.items():
            box = reshaped_tiles.window(whole, _output_tile(consumer, n, ranges))
            parts[n] = Slice(ops.producer(build.slice_of(whole, box.offsets, box.sizes)))
            if sum(s.dimension in ranges for s in consumer.subscripts[n]) == len(ranges):
                context.tracker.note(parts[n].op, tensor_fusion.Partitions())
        given = {n: part.part for n, part in parts.items()}
        _run_on(consumer, ranges, given | {n: finished[route] for n, route in routes.items()})
    return parts


def _insert_into(loop: Loop, number: int) -> ir.Operation:
    return loop.yielded[number].owner.operation


def _tiles_along(
    context: TransformContext, consumer: Structured, loop: Loop, route: _Route
) -> list[Tile] | _NoBox:
    """The tile that an iteration finishes, and what it is after each step of the route."""
    part = tensor_fusion.exact_tile(loop, loop.carried[route.number], context.tracker)
    if part is None:
        raise _not_finished(context, consumer, loop.op)
    tiles = [_tile_of(loop, part)]
    with build.inside(loop):
        for position, step in enumerate(route.steps):
            image: Tile | int = tiles[-1]
            if step.name in TENSOR_RESHAPES:
                image = reshaped_tiles.image(Reshape(step), tiles[-1])
            elif is_structured(step):
                ranges = _ranges(context, Structured(step), {0: tiles[-1]})
                image = _output_tile(Structured(step), 1, ranges)
            if isinstance(image, int):
                return _NoBox(route, position, image)
            tiles.append(image)
    return tiles


def _output_tile(linalg: Structured, output: int, ranges: Ranges) -> Tile:
    return [
        None if s.dimension is None else ranges.get(s.dimension) for s in linalg.subscripts[output]
    ]


def _repeat(
    context: TransformContext, route: _Route, tiles: list[Tile], value: ir.Value
) -> ir.Value:
    """Takes the finished tile `value` through the steps of a route."""
    for step, before, after in zip(route.steps, tiles, tiles[1:]):
        sizes = reshaped_tiles.window(step.result, after).sizes
        if step.name in TENSOR_RESHAPES:
            with context.building_for(step):
                value = reshaped_tiles.reshaped(Reshape(step), value, sizes)
            context.tracker.add_successor(step, ops.producer(value))
        elif is_structured(step):
            ranges = _ranges(context, Structured(step), {0: before})
            output = tensor_fusion.blank_tile(
                step.result, sizes, ir.InsertionPoint.current.block.owner
            )
            copy = Structured(context.tracker.clone(step))
            with ir.InsertionPoint(copy.op):
                _run_on(copy, ranges, {0: value, 1: output})
            value = copy.op.result
    return value


def _regrouped(
    context: TransformContext, consumer: Structured, number: int, no_box: _NoBox
) -> Structured:
    """Moves a reshape that does not map tiles to tiles past the next op. Returns the consumer."""
    reshape, *later = no_box.route.steps[no_box.step :]
    reader, moved = later[0] if later else consumer.op, None
    if is_structured(reader):
        operand = 0 if later else number
        moved = regrouping.move_past(context.tracker, Structured(reader), operand, no_box.group)
    if moved is None:
        group = Reshape(reshape).grouped(Reshape(reshape).expanded.type.shape)[no_box.group]
        shape = " x ".join("?" if size == build.DYNAMIC else str(size) for size in group)
        cause = f"a tile of the loop is not a tile after {reshape.name}, across its axes of {shape}"
        fix = f"use tiles of whole rows of those axes, or {_FUSE_PRODUCERS}"
        quotes = context.quote(consumer.op), *obstacles.quotes(context, [reshape])
        raise Refusal(cause, *quotes, fix=fix)
    return consumer if later else Structured(moved)


def _drop_shape_uses(tracker: Tracker, loop: Loop, keep_unused: bool = False) -> None:
    for result in filter(ops.is_ranked, loop.op.results):
        tensor_fusion.drop_shape_uses(tracker, result, keep_unused)


def _move_before(
    context: TransformContext, loop: Loop, consumer: Structured, routes: dict[int, _Route]
) -> None:
    """Moves the loop down to the consumer, so that the consumer's other operands precede it."""
    _drop_shape_uses(context.tracker, loop)
    between = ops.between(loop.op, consumer.op)[1:-1]
    dependent = {loop.op: None}
    for op in between:
        if any(ops.producer(value) in dependent for value in ops.captured(op)):
            dependent[op] = None
    needed = [value for n, value in enumerate(consumer.operands) if n not in routes]
    needed += [value for op in ops.walk(consumer.op)[1:] for value in op.operands]
    needed += [
        v for route in routes.values() for step in route.steps for v in list(step.operands)[1:]
    ]
    in_the_way = {ops.producer(value) for value in needed} & dependent.keys()
    if in_the_way == {loop.op}:
        cause = "the consumer needs a whole result of the loop: in its body, or as a scalar"
        raise Refusal(cause, context.quote(consumer.op), fix=_FUSE_PRODUCERS)
    if in_the_way:
        for op in (op for op in reversed(list(dependent)[1:]) if op in in_the_way):
            in_the_way.update(map(ops.producer, ops.captured(op)))
        chain = [op for op in list(dependent)[1:] if op in in_the_way]
        chain = [op for op in chain if not obstacles.is_rearrangement(op)] or chain
        cause = f"the consumer needs {chain[0].name}, which runs after the loop and depends on it"
        fix = "fuse that op first, or fuse a handle that names both"
        quotes = context.quote(consumer.op), *obstacles.quotes(context, chain)
        raise Refusal(cause, *quotes, fix=fix if is_structured(chain[0]) else _FUSE_PRODUCERS)
    if not routes:
        cause = "the consumer uses no result of the loop"
        quotes = context.quote(consumer.op), context.quote(loop.op, "loop")
        raise Refusal(cause, *quotes, fix="fuse it into the loop that computes its input")
    if effects.without_assertions(effects.accesses(consumer.op)):
        raise Refusal("the consumer's body touches memory", context.quote(consumer.op))
    moved = [access for op in dependent for access in effects.accesses(op)]
    for op in (op for op in between if moved and op not in dependent):
        if (own := effects.accesses(op)) and effects.without_assertions([*moved, *own]):
            cause = f"the loop would move past {op.name}, and both have side effects"
            raise Refusal(cause, *obstacles.quotes(context, [op]), fix=_FUSE_PRODUCERS)
    for op in dependent:
        op.move_before(consumer.op)


def _updates_result(consumer: Structured, output: int, routes: dict[int, _Route]) -> bool:
    """Whether an output is a result of the loop that nothing else needs."""
    value, outputs = consumer.operands[output], consumer.operands[consumer.outputs.start :]
    is_direct = output in routes and not routes[output].steps
    return is_direct and ops.users(value) == [consumer.op] and outputs.count(value) == 1


def _initial_value(consumer: Structured, output: int, loop: Loop, is_fed: bool) -> ir.Value:
    """What the loop starts from for an output. The tiles overwrite one that comes from the loop."""
    value = consumer.operands[output]
    if not is_fed:
        return value
    with ir.InsertionPoint(loop.op):
        blank = build.blank_tensor(sizes_of(value), value.type.element_type, memory_space(value))
        return build.cast(blank, value.type)


def _overwriting(
    tracker: Tracker, old: Structured, routes: dict[int, _Route], loop: Loop
) -> Structured | None:
    """Rebuilds the consumer to update an input in place, so that it shares the loop's buffer."""
    output = old.outputs.start
    if len(old.outputs) != 1 or output in routes or not old.overwrites(output):
        return None
    for result in loop.op.results:
        fed = [number for number, value in enumerate(old.operands) if value == result]
        matches = ops.users(result) == [old.op] and result.type == old.operands[output].type
        matches = matches and memory_space(result) == memory_space(old.operands[output])
        if matches and all(old.maps[n] == old.maps[output] for n in fed):
            break
    else:
        return None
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
    _refuse_hazard(context, aliasing.first_conflict(between, consumed))
    if not shared:
        quotes = context.quote(consumer.op), context.quote(outer, "loop")
        raise Refusal("the consumer uses nothing that the loop writes", *quotes)
    tiles: dict[ir.Value, ir.Value] = {}  # of each buffer that the loop and the consumer share
    for access in shared:
        tile, whole = _exact_view(access, outer, into) or (None, None)
        if tile is None or tiles.setdefault(whole, tile) != tile:
            raise _not_finished(context, consumer, into if whole is None else access.op)
    others = [a for a in consumed if a.op != consumer.op or a.buffer not in tiles]
    if hazard := aliasing.first_conflict(inside, others):
        view = ops.producer(hazard[1].buffer, *MEMREF_RESHAPES) if hazard[1].buffer else None
        if view is not None:
            cause = f"the consumer reads the loop's output through {view.name}"
            blamed = context.quote(consumer.op), *obstacles.quotes(context, [view])
            raise Refusal(cause, *blamed, fix="fuse before bufferize()")
        _refuse_hazard(context, hazard)
    views = {n: [tiles[value]] for n, value in enumerate(consumer.operands) if value in tiles}
    for value in ops.captured(consumer.op):
        _define_before(context, value, outer)
    nest = [loop for loop in [into, *loops_around(into)] if ops.contains(outer, loop)]
    for chain in views.values():
        for _ in nest[1:]:
            chain.append(chain[-1].owner.operands[0])
    for level, loop in reversed(list(enumerate(map(Loop, nest)))):
        parts = {n: Slice(ops.producer(chain[level])) for n, chain in views.items()}
        consumer.op.move_before(loop.terminator)
        with ir.InsertionPoint.after(max((p.op for p in parts.values()), key=ops.SOURCE_ORDER)):
            ranges = _ranges(context, consumer, {n: _tile_of(loop, p) for n, p in parts.items()})
            _run_on(consumer, ranges, {n: part.part for n, part in parts.items()})


def _exact_view(
    access: Access, outer: ir.Operation, into: ir.Operation
) -> tuple[ir.Value, ir.Value] | None:
    """The view in `into` that an access goes through, and the buffer that such views partition."""
    buffer = access.buffer
    if buffer is None or not ops.is_ranked(buffer) or into not in loops_around(access.op):
        return None
    tile = window_of(buffer, stop=lambda view: ops.scope(view) == into).base
    view_op = ops.producer(tile)
    whole = view_op and footprints.tiled_exactly(tile, view_op, outer)
    is_inside = view_op is not None and view_op.parent == into
    return (tile, whole) if whole and is_inside and whole.type.rank == tile.type.rank else None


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
