"""Tiles a structured op in place, one dimension and one loop at a time.

Each loop slices only the operands that depend on its dimension. So the value that an operand has
directly inside a loop is the part of it that one iteration touches, which `stage` and `fuse` use.
"""

from collections.abc import Collection

from mlir import ir
from mlir.dialects import arith

from ...analysis.bounds import alignment, at_most, equal
from ...analysis.linear import Linear, linear, size_of, sizes_of
from ...analysis.windows import Window
from ...ir import ops
from ...ir.loop import Loop
from ...ir.structured import Structured
from ...support.errors import Refusal
from . import build, gathers, subscripts
from .subscripts import Domain, Expression

_LONGEST_AXIS = 1 << 31

Ranges = dict[int, tuple[Linear, Linear]]  # the start and size along some dimensions
Box = tuple[list[int | ir.Value], list[int | ir.Value]]  # the offsets and sizes of a slice


class OutputIsNoSlice(Refusal):
    """The part of an output that a tile writes has no static subscripts."""


def extent(linalg: Structured, dimension: int) -> Linear:
    """The number of iterations along `dimension`: a constant, if any operand knows it."""
    operands = linalg.operands
    sizes = [size_of(operands[operand], axis) for operand, axis in linalg.sources_of(dimension)]
    return next((size for size in sizes if not size.terms), sizes[0])


def unsliceable_operand(linalg: Structured, dimension: int) -> int | None:
    """An operand whose subscripts may have to change in a tile of `dimension`, if there is one."""
    for operand, indices in enumerate(linalg.subscripts):
        if any(dimension in s.coefficients and not s.increasing for s in indices):
            return operand
    return None


def keeps_reduction_order(linalg: Structured, tiles: list[tuple[int, int]]) -> bool:
    """Whether tiling by these (dimension, size) pairs visits each output's terms in order."""
    remaining = [d for d in linalg.reductions if extent(linalg, d).constant != 1]
    for dimension, size in tiles:
        if dimension in remaining:
            if dimension != remaining[0]:
                return False
            if size == 1:
                remaining.pop(0)
    return True


def tile_size(step: int, upper: Linear, induction: ir.Value) -> Linear:
    if alignment(upper) % step == 0:
        return Linear(step)
    if at_most(upper, step):
        return upper
    return linear(build.minimum(step, upper - linear(induction)))


def tile_dimension(op: ir.Operation, dimension: int, step: int) -> Loop:
    """Wraps `op` in a loop over `dimension`, and shrinks it to one tile."""
    linalg = Structured(op)
    upper = extent(linalg, dimension)
    inits = [linalg.operands[output] for output in linalg.outputs] if linalg.on_tensors else []
    with ir.InsertionPoint(op):
        loop = build.loop(0, upper, step, inits)
    build.wrap(loop, op, linalg.outputs.start)
    with ir.InsertionPoint(op):
        size = tile_size(step, upper, loop.induction)
        boxes = restrict(linalg, {dimension: (linear(loop.induction), size)})
    with build.inside(loop):
        for number, (result, whole) in enumerate(zip(op.results, loop.carried)):
            if (box := boxes.get(linalg.outputs[number])) is not None:
                loop.terminator.operands[number] = build.insert_slice(result, whole, *box)
    return loop


def restrict(linalg: Structured, ranges: Ranges, sliced: Collection[int] = ()) -> dict[int, Box]:
    """Makes the op compute only `ranges`. Returns the box of each operand that it slices.

    The operands `sliced` are tiles already.
    """
    extents = sizes_of_dimensions(linalg)
    sizes = [ranges[d][1] if d in ranges else size for d, size in enumerate(extents)]
    gathered = gathers.gathers_of(linalg)
    boxes: dict[int, Box] = {}
    rewritten: dict[int, list[Expression]] = {}
    for number in (n for n in range(len(linalg.maps)) if n not in sliced):
        touched = [s for s in linalg.subscripts[number] if ranges.keys() & s.coefficients]
        if number in gathered or not all(s.increasing for s in touched):
            part, rewritten[number] = _any_part(
                linalg, number, gathered.get(number), ranges, extents
            )
        elif touched:
            part = _increasing_part(linalg, number, ranges, sizes)
        else:
            continue
        boxes[number] = [build.fold(o) for o in part.offsets], [build.fold(n) for n in part.sizes]
        linalg.op.operands[number] = build.slice_of(part.base, *boxes[number])
    for result, output in zip(linalg.op.results, linalg.outputs):
        result.set_type(linalg.op.operands[output].type)
    for number, gather in gathered.items():
        gathers.remove(linalg, number, gather)
    gathers.remove_arithmetic(linalg, list(gathered.values()))
    _shift_indices(linalg, {dimension: start for dimension, (start, _) in ranges.items()})
    for number, indices in rewritten.items():
        gathers.write(linalg, number, indices)
    return boxes


def _increasing_part(
    linalg: Structured, number: int, ranges: Ranges, sizes: list[Linear]
) -> Window:
    """The part of an operand in which the tile has the same subscripts, as a named op needs."""
    operand, indices = linalg.operands[number], linalg.subscripts[number]
    offsets, lengths = [Linear()] * len(indices), sizes_of(operand)
    for axis, subscript in enumerate(indices):
        terms = subscript.coefficients.items()
        if any(d in ranges for d, _ in terms):
            offsets[axis] = sum((ranges[d][0] * c for d, c in terms if d in ranges), Linear())
            lengths[axis] = sum(((sizes[d] - 1) * c for d, c in terms), Linear(1))
            lengths[axis] += subscript.offset
            if subscript.dimension is None:
                lengths[axis] = _zero_if_empty(lengths[axis], [sizes[d] for d, _ in terms])
    return Window(operand, offsets, lengths, list(range(len(indices))))


def _any_part(
    linalg: Structured,
    number: int,
    gather: gathers.Gather | None,
    ranges: Ranges,
    extents: list[Linear],
) -> tuple[Window, list[Expression]]:
    """The part of an operand that the tile touches, and its subscripts in that part."""
    sizes = [ranges[d][1] if d in ranges else size for d, size in enumerate(extents)]
    operand, domain = linalg.operands[number], Domain(sizes)
    point = [subscripts.dimension(d) for d in range(linalg.rank)]
    before = gathers.read(linalg, number, gather, point, Domain(extents))
    cut = set()
    for d, (start, size) in ranges.items():
        if not (equal(start, 0) and equal(size, extents[d])):
            point[d] += start
            cut.add(d)
    indices = gathers.read(linalg, number, gather, point, domain)
    offsets, lengths = [Linear()] * len(indices), sizes_of(operand)
    for axis, index in enumerate(indices):
        became_plain = index.dimension not in (None, linalg.subscripts[number][axis].dimension)
        if (plain := before[axis].dimension) is not None and plain in ranges:
            offsets[axis], lengths[axis] = ranges[plain]
            indices[axis] = before[axis]
        elif cut.intersection(before[axis].dimensions) or became_plain:
            offsets[axis], length = domain.span(index, lengths[axis])
            lengths[axis] = _zero_if_empty(length, [sizes[d] for d in before[axis].dimensions])
            indices[axis] += offsets[axis] * -1
    if number in linalg.outputs and any(index.atoms for index in indices):
        cause = f"output operand {number} is indexed by {linalg.maps[number]}, "
        cause += "and the tiles would not all write the same pattern of elements"
        raise OutputIsNoSlice(
            cause, fix="use a size that divides, or is a multiple of, each divisor"
        )
    return Window(operand, offsets, lengths, list(range(len(indices)))), indices


def sizes_of_dimensions(linalg: Structured) -> list[Linear]:
    return [extent(linalg, dimension) for dimension in range(linalg.rank)]


def reversed_dimensions(linalg: Structured) -> list[int]:
    """The dimensions of static extent along which each output is written backwards."""

    def is_reversed(output: int, d: int) -> bool:
        used = [s for s in linalg.subscripts[output] if d in s.coefficients]
        return len(used) == 1 and used[0].linear and used[0].coefficients == {d: -1}

    found = [d for d in linalg.reductions if all(is_reversed(n, d) for n in linalg.outputs)]
    return [d for d in found if extent(linalg, d).constant is not None]


def reverse(linalg: Structured, dimension: int) -> None:
    """Makes the op run through `dimension` from its end."""
    last = extent(linalg, dimension).offset - 1
    point = [subscripts.dimension(d) for d in range(linalg.rank)]
    point[dimension] = point[dimension] * -1 + last
    mirror = ir.AffineMap.get(linalg.rank, 0, [each.affine() for each in point])
    results = ([result.compose(mirror) for result in map_.results] for map_ in linalg.maps)
    linalg.set_maps([ir.AffineMap.get(linalg.rank, 0, each) for each in results])
    for op in ops.walk(linalg.op):
        if op.name == "linalg.index" and op.attributes["dim"].value == dimension:
            with ir.InsertionPoint.after(op):
                mirrored = arith.subi(build.constant(last), op.result)
            op.result.replace_all_uses_except(mirrored, ops.producer(mirrored))


def _zero_if_empty(length: Linear, sizes: list[Linear]) -> Linear:
    """`length`, or 0 if any of `sizes` is 0: an empty sliding window reads none of its operand.

    The operand may then be shorter than `length`, and a copy of the slice would read past its end.
    """
    if any(size.constant == 0 for size in sizes):
        return Linear()
    if limits := [size * _LONGEST_AXIS for size in sizes if not at_most(Linear(1), size)]:
        return linear(build.maximum(build.minimum(length, *limits), 0))
    return length


def restrict_in_place(linalg: Structured, ranges: Ranges) -> list[ir.Value]:
    """Like `restrict`, but inserts each result into its whole tensor, and returns those tensors."""
    op, wholes = linalg.op, linalg.operands
    uses = [ops.uses(result) for result in op.results]
    with ir.InsertionPoint(op):
        boxes = restrict(linalg, ranges)
    updated = []
    with ir.InsertionPoint.after(op):
        for result, number, result_uses in zip(op.results, linalg.outputs, uses):
            box = boxes.get(number)
            updated.append(build.insert_slice(result, wholes[number], *box) if box else result)
            build.redirect(result_uses, updated[-1])
    return updated


def restrict_to_output(linalg: Structured, output: int, box: Window) -> dict[int, Box]:
    """Makes the op compute only `box` of one output."""
    axes = zip(linalg.subscripts[output], box.offsets, box.sizes)
    return restrict(linalg, {s.dimension: (o, n) for s, o, n in axes if s.dimension is not None})


def _shift_indices(linalg: Structured, starts: dict[int, Linear]) -> None:
    for op in ops.walk(linalg.op):
        if op.name == "linalg.index" and op.attributes["dim"].value in starts:
            start = build.index(starts[op.attributes["dim"].value])
            with ir.InsertionPoint.after(op):
                shifted = arith.addi(op.result, start)
            op.result.replace_all_uses_except(shifted, ops.producer(shifted))
