"""What must hold for an access to stay inside its buffer, for tests to be made at run time.

The values that this needs are built at the insertion point.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np
from mlir import ir
from mlir.dialects import affine, arith, memref, vector

from ...analysis import effects
from ...analysis.elements import element_span, has_indices, is_cut_off
from ...analysis.linear import Linear, linear, size_of, sizes_of
from ...analysis.windows import window_of
from ...ir import op_models, ops, places
from ...ir.reshapes import Reshape
from ...ir.slices import Slice
from ...ir.structured import is_structured
from ..rewriting import build

_SCATTERED = ("vector.gather", "vector.scatter")
_COMPRESSED = ("vector.expandload", "vector.compressstore")


@dataclass(frozen=True, kw_only=True)
class _Condition:
    """`view` is set if it is the kernel's own slice or reshape that would be wrong."""

    view: ir.Operation | None = None


@dataclass(frozen=True)
class Range(_Condition):
    """`count` indices from `start` must be under `extent`, the size of `axis` of `buffer`."""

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
    """Its `conditions`, other than a `NotNegative`, matter only if all `lengths` are positive."""

    lengths: list[Linear]
    conditions: list[Condition]


def touch(op: ir.Operation, view: ir.Value) -> Touch:
    """For the use that `op` makes of `view`."""
    offsets, lengths, own = [Linear()] * view.type.rank, sizes_of(view), list[Condition]()
    counted = lengths
    if is_structured(op):
        counted = [
            size for value in op.operands if ops.is_ranked(value) for size in sizes_of(value)
        ]
    elif has_indices(op):
        span = None if is_cut_off(op) else element_span(op, view)
        if span is None:
            counted, own = _irregular(op, view)
        else:
            (offsets, lengths), counted = span, span[1] + lengths * (op.name == "memref.prefetch")
    elif op.name == "memref.dma_start":
        counted, own = _transfer(op, view)
    # A statement's own slices may be larger than what is used of them.
    box = window_of(view, stop=_is_written_by_the_user).narrowed(offsets, lengths)
    whole = (_along(box.base, axis, *each) for axis, each in enumerate(zip(box.offsets, box.sizes)))
    return Touch(counted, [*own, *whole, *_of_views(box.base)])


def _is_written_by_the_user(view: ir.Value) -> bool:
    maker = ops.producer(view)
    return maker is None or not places.is_made(maker)


def _along(buffer: ir.Value, axis: int, start: Linear, count: Linear) -> Range:
    return Range(buffer, axis, start, count, size_of(buffer, axis))


def _product(factors: list[Linear]) -> Linear:
    return linear(build.saturated_product(factors))


def _of_views(view: ir.Value) -> Iterator[Condition]:
    """That each view on the way to `view` lies within its source."""
    for op, _ in effects.view_chain(view):
        if op.name == "memref.extract_strided_metadata":
            return  # what is made of the bare buffer is the kernel's own affair
        named = None if places.is_made(op) else op
        yield from (replace(condition, view=named) for condition in _of_view(op))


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
        if not places.is_made(part.op):
            yield NotNegative(count)
        if linear(stride) == Linear(1):
            yield _along(part.whole, axis, start, count)
        else:
            last = start + _product([count - 1, linear(stride)])
            yield from (_along(part.whole, axis, end, Linear(1)) for end in (start, last))


def _irregular(op: ir.Operation, view: ir.Value) -> tuple[list[Linear], list[Condition]]:
    """For a vector access that is masked at will, permuted, scattered or cut off at an edge."""
    operands, rank = list(op.operands), view.type.rank
    first = operands.index(view) + 1
    indices, rest = operands[first : first + rank], operands[first + rank :]
    if op.name.startswith("affine."):
        map_ = op.attributes["map"].value
        indices = [affine.apply(map_.get_submap([axis]), operands[first:]) for axis in range(rank)]
        rest = []
    vectors = [v for v in (*op.results, *operands) if isinstance(v.type, ir.VectorType)]
    trailing = [value for value in rest if isinstance(value.type, ir.VectorType)]
    trailing += [op.parent.operands[0]] if op.parent.name == "vector.mask" else []
    shape, starts = vectors[0].type.shape if vectors else [], [linear(index) for index in indices]
    if op.name in _SCATTERED:
        steps, mask = build.as_indices(trailing[0]), trailing[1]
        lowest, highest = _extremes(steps, mask)
        start = _position(view, indices) + lowest
        return [_count(mask)], [Range(view, 0, start, highest - lowest + 1, _span(view))]
    lanes = dict(zip(range(rank - len(shape), rank), shape))
    stopping = set()
    if "permutation_map" in op.attributes:
        axes = zip(
            op.attributes["permutation_map"].value.results, shape, op.attributes["in_bounds"]
        )
        moving = [(e.position, n, fits) for e, n, fits in axes if isinstance(e, ir.AffineDimExpr)]
        lanes = {axis: length for axis, length, _ in sorted(moving)}
        stopping = {axis for axis, _, fits in moving if not fits}
    counts = {axis: Linear(lanes.get(axis, 1)) for axis in range(rank)}
    counted = [_count(trailing[0])] if trailing else []
    if op.name in _COMPRESSED:
        counts[rank - 1] = counted[0]
    elif trailing:
        grid = np.indices(trailing[0].type.shape, np.int64)
        for axis, steps in zip(lanes, grid):
            lowest, highest = _extremes(_constant(steps), trailing[0])
            starts[axis], counts[axis] = starts[axis] + lowest, highest - lowest + 1
    counted += [size_of(view, axis) - starts[axis] for axis in stopping]
    counts.update(dict.fromkeys(stopping, Linear(1)))
    return counted, [_along(view, axis, starts[axis], counts[axis]) for axis in range(rank)]


def _constant(numbers: np.ndarray[tuple[int, ...], np.dtype[np.int64]]) -> ir.Value:
    kind = ir.VectorType.get(list(numbers.shape), ir.IntegerType.get_signless(64))
    return build.as_indices(arith.constant(kind, ir.DenseElementsAttr.get(numbers, type=kind)))


def _count(mask: ir.Value) -> Linear:
    """How many lanes are not masked off."""
    ones = arith.index_castui(ir.VectorType.get(mask.type.shape, ir.IndexType.get()), mask)
    return linear(build.reduced("add", ones))


def _extremes(steps: ir.Value, mask: ir.Value) -> tuple[Linear, Linear]:
    """The least and the greatest of the lanes that are not masked off."""

    def extreme(kind: str, neutral: int) -> Linear:
        others = vector.broadcast(steps.type, build.constant(neutral))
        return linear(build.reduced(kind, arith.select(mask, steps, others)))

    return extreme("minsi", 2**63 - 1), extreme("maxsi", -(2**63))


def _position(view: ir.Value, indices: list[ir.Value]) -> Linear:
    """How many elements of memory lie between the view's first element and this one."""
    strides = list(memref.ExtractStridedMetadataOp(view).results)[2 + view.type.rank :]
    return sum((linear(arith.muli(*pair)) for pair in zip(indices, strides)), Linear())


def _span(view: ir.Value) -> Linear:
    """The elements of memory from the view's first to its last."""
    sizes = sizes_of(view)
    whole = build.index(_position(view, [build.index(size - 1) for size in sizes]) + 1)
    is_filled = build.compare("sgt", build.minimum(1, *sizes), build.constant(0))
    return linear(arith.select(is_filled, whole, build.constant(0)))


def _transfer(op: ir.Operation, view: ir.Value) -> tuple[list[Linear], list[Condition]]:
    """A `memref.dma_start` moves a run of elements between its first two buffers."""
    operands = list(op.operands)
    firsts = [number for number, value in enumerate(operands) if ops.is_memref(value)]
    count = linear(operands[firsts[2] - 1])
    starts = (
        _position(view, operands[first + 1 : first + 1 + view.type.rank])
        for first in firsts[:2]
        if operands[first] == view
    )
    return [count], [NotNegative(count), *(Range(view, 0, s, count, _span(view)) for s in starts)]
