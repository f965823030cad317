"""The conditions under which an access stays inside its buffer, for guards and `check` to test.

The values that the conditions need are built at the insertion point.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np
from mlir import ir
from mlir.dialects import affine, arith, memref, vector

from ...analysis import effects
from ...analysis.elements import element_span, has_indices, stops_at_view_end
from ...analysis.linear import Linear, linear, size_of, sizes_of
from ...analysis.windows import window_of
from ...ir import op_models, ops, places, transfers
from ...ir.reshapes import Reshape
from ...ir.slices import Slice
from ...ir.structured import is_structured
from ...ir.transfers import Transfer
from ..rewriting import build
from ..rewriting.transfers import indices as indices_at

_SCATTERED = ("vector.gather", "vector.scatter")
_COMPRESSED = ("vector.expandload", "vector.compressstore")


@dataclass(frozen=True, kw_only=True)
class _Condition:
    """`view` is set if the condition is about a slice or reshape that the user wrote."""

    view: ir.Operation | None = None


@dataclass(frozen=True)
class Range(_Condition):
    """The `count` indices from `start` must be below `extent`, the size of `axis` of `buffer`."""

    buffer: ir.Value
    axis: int
    start: Linear
    count: Linear
    extent: Linear


@dataclass(frozen=True)
class Equality(_Condition):
    left: Linear
    right: Linear


@dataclass(frozen=True)
class NotNegative(_Condition):
    size: Linear


Condition = Range | Equality | NotNegative


@dataclass(frozen=True)
class Touch:
    """An access's `conditions`. If any of `lengths` is not positive, the access touches nothing,
    and only the `NotNegative` conditions apply."""

    lengths: list[Linear]
    conditions: list[Condition]


def touch(op: ir.Operation, view: ir.Value) -> Touch:
    """The conditions for the access that `op` makes to `view`."""
    offsets, sizes, conditions = [Linear()] * view.type.rank, sizes_of(view), list[Condition]()
    lengths = sizes
    if is_structured(op):
        lengths = [size for value in filter(ops.is_ranked, op.operands) for size in sizes_of(value)]
    elif has_indices(op):
        span = None if stops_at_view_end(op) else element_span(op, view)
        if span is None:
            lengths, conditions = _of_irregular_access(op, view)
        else:  # a prefetch from an empty view is harmless
            lengths = span[1] + (sizes if op.name == "memref.prefetch" else [])
            offsets, sizes = span
    elif (kind := transfers.kind(op)) in transfers.ALL and kind not in transfers.WHOLE:
        lengths, conditions = _of_transfer(op, view)
    # A slice that a statement made may be larger than the part in use, so only that part is tested.
    box = window_of(view, stop=_is_written_by_the_user).narrowed(offsets, sizes)
    conditions += [_along(box.base, a, *part) for a, part in enumerate(zip(box.offsets, box.sizes))]
    return Touch(lengths, [*conditions, *_of_views(box.base)])


def all_positive(sizes: list[Linear]) -> ir.Value:
    return build.compare("sgt", build.minimum(1, *sizes), build.constant(0))


def _is_written_by_the_user(view: ir.Value) -> bool:
    maker = ops.producer(view)
    return maker is None or not places.is_built_by_statement(maker)


def _along(buffer: ir.Value, axis: int, start: Linear, count: Linear) -> Range:
    return Range(buffer, axis, start, count, size_of(buffer, axis))


def _product(factors: list[Linear]) -> Linear:
    return linear(build.saturated_product(factors))


def _of_views(view: ir.Value) -> Iterator[Condition]:
    """The conditions under which each view on the way to `view` lies within its source."""
    for op, _ in effects.view_chain(view):
        if op.name == "memref.extract_strided_metadata":
            return  # a view built from the bare allocation is the kernel's responsibility
        user_view = None if places.is_built_by_statement(op) else op
        yield from (replace(condition, view=user_view) for condition in _of_view(op))


def _of_view(op: ir.Operation) -> Iterator[Condition]:
    view, source = op.results[0], op.operands[0]
    if not ops.is_ranked(view) or op_models.added(op):
        return
    if not ops.is_ranked(source):
        yield Equality(linear(memref.rank(source)), Linear(view.type.rank))
    elif op.name == "memref.subview":
        yield from _of_slice(Slice(op))
    elif op.name == "memref.cast":
        static = [(axis, size) for axis, size in enumerate(view.type.shape) if size >= 0]
        yield from (Equality(size_of(source, axis), Linear(size)) for axis, size in static)
    elif op.name == "memref.view":
        element = Linear(ops.element_bytes(view.type.element_type) or 0)
        yield _along(source, 0, linear(op.operands[1]), _product([*sizes_of(view), element]))
    elif op.name == "memref.expand_shape":
        sizes = [linear(size) for size in Reshape(op).sizes]
        yield from map(NotNegative, sizes)
        yield from map(Equality, map(_product, Reshape(op).grouped(sizes)), sizes_of(source))
    elif op.name == "memref.reshape":
        yield from map(NotNegative, sizes_of(view))
        yield Equality(_product(sizes_of(view)), _product(sizes_of(source)))


def _of_slice(part: Slice) -> Iterator[Condition]:
    for axis, (offset, size, stride) in enumerate(zip(part.offsets, part.sizes, part.strides)):
        start, count = linear(offset), linear(size)
        if not places.is_built_by_statement(part.op):
            yield NotNegative(count)
        if linear(stride) == Linear(1):
            yield _along(part.whole, axis, start, count)
        else:
            last = start + _product([count - 1, linear(stride)])
            yield from (_along(part.whole, axis, end, Linear(1)) for end in (start, last))


def _of_irregular_access(op: ir.Operation, view: ir.Value) -> tuple[list[Linear], list[Condition]]:
    """For a vector access that has an arbitrary mask, or is permuted, scattered or cut off."""
    operands, rank = list(op.operands), view.type.rank
    first = operands.index(view) + 1
    indices, trailing = operands[first : first + rank], operands[first + rank :]
    if op.name.startswith("affine."):
        map_ = op.attributes["map"].value
        indices = [affine.apply(map_.get_submap([axis]), operands[first:]) for axis in range(rank)]
        trailing = []
    # The first of these is the mask, except in a gather or scatter, whose offsets come before it.
    masks = [value for value in trailing if isinstance(value.type, ir.VectorType)]
    masks += [op.parent.operands[0]] if op.parent.name == "vector.mask" else []
    starts = [linear(index) for index in indices]
    if op.name in _SCATTERED:
        lowest, highest = _extremes(build.as_indices(masks[0]), masks[1])
        start = _element_offset(view, indices) + lowest
        return [_active_lanes(masks[1])], [Range(view, 0, start, highest - lowest + 1, _span(view))]
    lanes, cut_off_axes = _lanes_by_axis(op, rank)
    counts = {axis: Linear(lanes.get(axis, 1)) for axis in range(rank)}
    lengths = [_active_lanes(masks[0])] if masks else []
    if op.name in _COMPRESSED:
        counts[rank - 1] = lengths[0]
    elif masks:
        for axis, lane_numbers in zip(lanes, np.indices(masks[0].type.shape, np.int64)):
            type_ = ir.VectorType.get(masks[0].type.shape, ir.IntegerType.get_signless(64))
            offsets = arith.constant(type_, ir.DenseElementsAttr.get(lane_numbers, type=type_))
            lowest, highest = _extremes(build.as_indices(offsets), masks[0])
            starts[axis], counts[axis] = starts[axis] + lowest, highest - lowest + 1
    for axis in cut_off_axes:  # the op stops at the end of the axis, so only its start is tested
        lengths.append(size_of(view, axis) - starts[axis])
        counts[axis] = Linear(1)
    return lengths, [_along(view, axis, starts[axis], counts[axis]) for axis in range(rank)]


def _lanes_by_axis(op: ir.Operation, rank: int) -> tuple[dict[int, int], set[int]]:
    """The vector's length along each axis of the buffer, and the axes that are not `in_bounds`."""
    vectors = [v for v in (*op.results, *op.operands) if isinstance(v.type, ir.VectorType)]
    shape = vectors[0].type.shape if vectors else []
    if "permutation_map" not in op.attributes:
        return dict(zip(range(rank - len(shape), rank), shape)), set()
    dims = zip(op.attributes["permutation_map"].value.results, shape, op.attributes["in_bounds"])
    axes = [(e.position, n, fits) for e, n, fits in dims if isinstance(e, ir.AffineDimExpr)]
    return {axis: n for axis, n, _ in sorted(axes)}, {axis for axis, _, fits in axes if not fits}


def _active_lanes(mask: ir.Value) -> Linear:
    ones = arith.index_castui(ir.VectorType.get(mask.type.shape, ir.IndexType.get()), mask)
    return linear(build.reduce_lanes("add", ones))


def _extremes(offsets: ir.Value, mask: ir.Value) -> tuple[Linear, Linear]:
    """The minimum and the maximum of `offsets`, over the lanes that are not masked off."""

    def extreme(combiner: str, neutral: int) -> Linear:
        others = vector.broadcast(offsets.type, build.constant(neutral))
        return linear(build.reduce_lanes(combiner, arith.select(mask, offsets, others)))

    return extreme("minsi", 2**63 - 1), extreme("maxsi", -(2**63))


def _element_offset(view: ir.Value, indices: list[ir.Value]) -> Linear:
    """How many elements of memory lie between the view's first element and `indices`."""
    strides = list(memref.ExtractStridedMetadataOp(view).results)[2 + view.type.rank :]
    return sum((linear(arith.muli(*pair)) for pair in zip(indices, strides)), Linear())


def _span(view: ir.Value) -> Linear:
    """How many elements of memory the view covers, from its first to its last; 0 if it is empty."""
    sizes = sizes_of(view)
    span = build.index(_element_offset(view, [build.index(size - 1) for size in sizes]) + 1)
    return linear(arith.select(all_positive(sizes), span, build.constant(0)))


def _of_transfer(op: ir.Operation, view: ir.Value) -> tuple[list[Linear], list[Condition]]:
    """A transfer starts at an element, and moves runs of memory that may cross rows."""
    conditions: list[Condition] = []
    lengths, sides = [Linear(1)], []
    if transfers.kind(op) in transfers.STARTS:
        transfer = Transfer(op)
        sides = [side for side in (transfer.source, transfer.destination) if side.buffer == view]
    for element in (*sides, transfers.tag_of(op)):
        if element is not None and element.buffer == view:
            at = map(linear, indices_at(element))
            conditions += [_along(view, axis, index, Linear(1)) for axis, index in enumerate(at)]
    for side in sides:
        count, start = linear(transfer.count_at(side)), _element_offset(view, indices_at(side))
        lengths, runs = [count], [(start, count)]
        conditions += [NotNegative(count), NotNegative(linear(transfer.count) - count)]
        if side == transfer.strided_side:
            conditions.append(NotNegative(linear(transfer.chunk) - linear(build.minimum(count, 1))))
            runs = _outermost_chunks(transfer, start, count)
        conditions += [Range(view, 0, first, length, _span(view)) for first, length in runs]
    return lengths, conditions


def _outermost_chunks(
    transfer: Transfer, start: Linear, count: Linear
) -> list[tuple[Linear, Linear]]:
    """The first chunk of a strided transfer and its last two, since the last may be short."""
    chunk = build.maximum(transfer.chunk, 1)
    last = arith.divui(build.maximum(count - 1, 0), chunk)
    return [
        (
            start + _product([linear(number), linear(transfer.stride)]),
            linear(build.minimum(chunk, count - linear(arith.muli(number, chunk)))),
        )
        for number in (build.constant(0), build.maximum(linear(last) - 1, 0), last)
    ]
