"""Tiles a structured op in place, one dimension and one loop at a time.

Each loop slices only the operands that depend on its dimension. So the value that an operand has
directly inside a loop is the part of it that one iteration touches, which `stage` and `fuse` use.
"""

from mlir import ir
from mlir.dialects import arith

from ...analysis.bounds import alignment, at_most
from ...analysis.linear import Linear, linear, size_of, sizes_of
from ...analysis.windows import Window
from ...ir import ops
from ...ir.loop import Loop
from ...ir.structured import Structured
from . import build

_LONGEST_AXIS = 1 << 31

Ranges = dict[int, tuple[Linear, Linear]]  # the start and size along some dimensions
Box = tuple[list[int | ir.Value], list[int | ir.Value]]  # the offsets and sizes of a slice


def extent(linalg: Structured, dimension: int) -> Linear:
    """The number of iterations along `dimension`: a constant, if any operand knows it."""
    operands = linalg.operands
    sizes = [size_of(operands[operand], axis) for operand, axis in linalg.sources_of(dimension)]
    return next((size for size in sizes if not size.terms), sizes[0])


def unsliceable_operand(linalg: Structured, dimension: int) -> int | None:
    """An operand whose subscripts do not map a range of `dimension` to a slice, if there is one."""
    for operand, subscripts in enumerate(linalg.subscripts):
        if any(dimension in s.coefficients and not s.increasing for s in subscripts):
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


def restrict(linalg: Structured, ranges: Ranges) -> dict[int, Box]:
    """Makes the op compute only `ranges`. Returns the box of each operand that it slices."""
    sizes = {d: ranges[d][1] if d in ranges else extent(linalg, d) for d in range(linalg.rank)}
    boxes: dict[int, Box] = {}
    for number, operand in enumerate(linalg.operands):
        subscripts = linalg.subscripts[number]
        if not any(d in ranges for s in subscripts for d in s.coefficients):
            continue
        offsets, lengths = [Linear()] * len(subscripts), sizes_of(operand)
        for axis, subscript in enumerate(subscripts):
            terms = subscript.coefficients.items()
            if any(d in ranges for d, _ in terms):
                offsets[axis] = sum((ranges[d][0] * c for d, c in terms if d in ranges), Linear())
                lengths[axis] = sum(((sizes[d] - 1) * c for d, c in terms), Linear(1))
                lengths[axis] += subscript.offset
                if subscript.dimension is None:
                    lengths[axis] = _zero_if_empty(lengths[axis], [sizes[d] for d, _ in terms])
        boxes[number] = [build.fold(o) for o in offsets], [build.fold(n) for n in lengths]
        linalg.op.operands[number] = build.slice_of(operand, *boxes[number])
    for result, output in zip(linalg.op.results, linalg.outputs):
        result.set_type(linalg.op.operands[output].type)
    _shift_indices(linalg, {dimension: start for dimension, (start, _) in ranges.items()})
    return boxes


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


def restrict_to_output(linalg: Structured, output: int, box: Window) -> None:
    """Makes the op compute only `box` of one output."""
    axes = zip(linalg.subscripts[output], box.offsets, box.sizes)
    restrict(linalg, {s.dimension: (o, n) for s, o, n in axes if s.dimension is not None})


def _shift_indices(linalg: Structured, starts: dict[int, Linear]) -> None:
    for op in ops.walk(linalg.op):
        if op.name == "linalg.index" and op.attributes["dim"].value in starts:
            start = build.index(starts[op.attributes["dim"].value])
            with ir.InsertionPoint.after(op):
                shifted = arith.addi(op.result, start)
            op.result.replace_all_uses_except(shifted, ops.producer(shifted))
