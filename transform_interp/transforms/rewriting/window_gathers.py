"""Builds a convolution's windows as a matrix, with an op that computes each element's place.

    windows[m, k] = image[m floordiv W + k floordiv 3C - 1, ...] if that is inside, else the padding

No reshape and no `tensor.pad` then stands between the image and the contraction, so any tile of
the matrix can be made on its own.
"""

from collections.abc import Sequence

from mlir import ir
from mlir.dialects import affine, arith
from mlir.dialects import linalg as linalg_ops

from ...analysis.linear import Linear, linear, size_of
from ...ir import ops
from ...ir.slices import padding
from . import build, generics
from .reshaped_tiles import product


def gather_windows(
    image: ir.Value, map_: ir.AffineMap, extents: list[Linear], groups: Sequence[Sequence[int]]
) -> ir.Operation:
    """`map_` leads from a point within `extents` to the image. Each group becomes one axis."""
    image, filler, amounts = _unpadded(image)
    sizes = [product([extents[d] for d in group]) for group in groups]
    # An extent of 0 leaves the op no iterations, but a GPU could not tell that it never divides.
    divisors = [build.maximum(extent, 1) for extent in extents]
    limits = {axis: build.index(size_of(image, axis)) for axis in amounts}
    identity = generics.projection(len(groups), range(len(groups)))
    op = generics.without_body([], [generics.blank(image, sizes)], [identity])
    element = image.type.element_type
    with ir.InsertionPoint(op.regions[0].blocks.append(element)):
        point: dict[int, ir.Value] = {}
        for axis, (outermost, *inner) in enumerate(groups):
            left = linalg_ops.IndexOp(axis).result
            for d in reversed(inner):
                point[d], left = arith.remui(left, divisors[d]), arith.divui(left, divisors[d])
            point[outermost] = left
        at, rank = [point[d] for d in sorted(point)], len(point)
        indices = [affine.apply(ir.AffineMap.get(rank, 0, [each]), at) for each in map_.results]
        for axis, low in amounts.items():
            indices[axis] = build.index(linear(indices[axis]) - low)
        inside = None
        for axis, limit in limits.items():
            fits = build.compare("ult", indices[axis], limit)
            inside = fits if inside is None else arith.andi(inside, fits)
        if inside is None or filler is None:
            linalg_ops.YieldOp([build.load(image, indices)])
        else:
            choices = (lambda: [build.load(image, indices)]), (lambda: [filler])
            linalg_ops.YieldOp(build.branch(inside, *choices, [element]))
    return op


def _unpadded(image: ir.Value) -> tuple[ir.Value, ir.Value | None, dict[int, Linear]]:
    """If the image is padded with one value: its source, that value, and the low amount of each
    padded axis."""
    pad = ops.producer(image, "tensor.pad")
    if pad is None or any(op.name != "arith.constant" for op in ops.children(ops.body(pad))[:-1]):
        return image, None, {}
    (filler,) = ops.terminator(ops.body(pad)).operands
    if ops.defined_inside(filler, pad):
        if (constant := ops.producer(filler, "arith.constant")) is None:
            return image, None, {}
        filler = constant.clone().result
    amounts = enumerate(zip(*(map(linear, side) for side in padding(pad))))
    padded = {axis: low for axis, (low, high) in amounts if not low == high == Linear()}
    return pad.operands[0], filler, padded
