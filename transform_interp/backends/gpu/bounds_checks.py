"""Emits guards for the accesses of a launch that the checks before a call do not cover.

Each `check_` function emits code that reports a fault, and returns whether the access may go ahead.
"""

from __future__ import annotations

from collections.abc import Sequence
from itertools import combinations
from typing import TYPE_CHECKING

from mlir import ir

from ...analysis import effects
from ...ir import ops, places
from ...ir.reshapes import Reshape
from ...ir.slices import Slice
from ...ir.structured import Structured
from ...program import faults
from ...transforms.rewriting import build
from .indices import Index, common_width
from .integers import Bool, Int, all_of, as_value
from .ranges import NARROW, Range

if TYPE_CHECKING:
    from .values import Values


def needs_guards(op: ir.Operation) -> bool:
    producers = (producer for v in op.operands if ops.is_memref(v) for producer in _defining_ops(v))
    return places.is_unproven(op) or any(map(places.is_unproven, producers))


def check_element(
    values: Values, op: ir.Operation, buffer: ir.Value, indices: Sequence[ir.Value]
) -> Bool:
    """Guards a load or a store."""
    if not needs_guards(op):
        return True
    guards = [check_view(values, buffer)]
    for index, size in zip(indices, values.view(buffer).sizes):
        guards.append(check_index(values, op, values.indices.of(index), size))
    return all_of(guards)


def check_index(values: Values, op: ir.Operation, index: Index, size: Int) -> Bool:
    if size.constant and index.range.within(Range(0, size.constant - 1)):
        return True
    at, limit = common_width(index, Index.of(size))
    holds = build.compare("ult", at, limit)
    return values.faults.require(holds, op, faults.INDEX_OUT_OF_BOUNDS, at, limit)


def check_operands(values: Values, linalg: Structured) -> Bool:
    """Guards the views and their sizes. Compound subscripts are guarded in each iteration."""
    if not needs_guards(linalg.op):
        return True
    operands = linalg.operands
    guards = [check_view(values, operand) for operand in operands if ops.is_memref(operand)]
    for dimension in range(linalg.rank):
        sizes = [values.view(operands[n]).sizes[axis] for n, axis in linalg.sources_of(dimension)]
        for pair in combinations(dict.fromkeys(sizes), 2):
            guards.append(_check_equal(values, linalg.op, *map(Index.of, pair)))
    return all_of(guards)


def check_view(values: Values, buffer: ir.Value) -> Bool:
    """Guards that each view on the way to `buffer` lies within its source."""
    guards: list[Bool] = []
    for op in reversed(_defining_ops(buffer)):
        if op.name == "memref.subview":
            guards += _check_slice(values, Slice(op))
        elif not places.is_unproven(op):
            continue
        elif op.name in ops.ALLOCATIONS:
            guards += [_check_size(values, op, values.indices.of(size)) for size in op.operands]
        elif op.name == "memref.expand_shape":
            guards += _check_expansion(values, Reshape(op))
        elif op.name == "memref.cast":
            for size, wanted in zip(values.view(op.operands[0]).sizes, op.result.type.shape):
                if wanted >= 0:
                    guards.append(_check_equal(values, op, Index.of(size), Index.of(wanted)))
    return all_of(guards)


def _defining_ops(buffer: ir.Value) -> list[ir.Operation]:
    """The op that defines the buffer and, if it is a view, the ops that define its sources."""
    views = [buffer, *(source for _, source in effects.view_chain(buffer))]
    return list(filter(None, map(ops.producer, views)))


def _check_size(values: Values, op: ir.Operation, size: Index) -> Bool:
    if size.range.low >= 0:
        return True
    count, zero = common_width(size, Index.of(0))
    return values.faults.require(build.compare("sge", count, zero), op, faults.NEGATIVE_SIZE, count)


def _check_equal(values: Values, op: ir.Operation, *sizes: Index) -> Bool:
    pair = common_width(*sizes)
    return values.faults.require(build.compare("eq", *pair), op, faults.SIZES_DISAGREE, *pair)


def _check_slice(values: Values, part: Slice) -> list[Bool]:
    """An empty slice is valid at any offset."""
    index_of, apply, op = values.indices.of, values.indices.apply, part.op
    sizes = list(map(index_of, part.sizes))
    guards = [_check_size(values, op, size) for size in sizes]
    is_not_empty = all_of([Index.of(0).less(size) for size in sizes])

    def ends_are_inside() -> list[ir.Value]:
        inside = []
        limits = values.view(part.whole).sizes
        for offset, size, stride, limit in zip(part.offsets, sizes, part.strides, limits):
            last_index = _saturated(values, op, apply(op, "subi", size, Index.of(1)))
            span = apply(op, "muli", last_index, _saturated(values, op, index_of(stride)))
            last = apply(op, "addi", index_of(offset), span)
            inside += [check_index(values, op, end, limit) for end in (index_of(offset), last)]
        return [as_value(all_of(inside))]

    return [*guards, *values.choose(is_not_empty, ends_are_inside, [as_value(True)])]


def _saturated(values: Values, op: ir.Operation, index: Index) -> Index:
    """Clamps a factor to 32 bits, so that a product cannot wrap around into bounds.

    No buffer is as long as the limits, so the clamped index is out of bounds whenever `index` is.
    """
    if index.range.is_narrow:
        return index
    at_least = values.indices.apply(op, "maxsi", index, Index.of(NARROW.low))
    return values.indices.apply(op, "minsi", at_least, Index.of(NARROW.high))


def _check_expansion(values: Values, reshape: Reshape) -> list[Bool]:
    op, sizes = reshape.op, list(map(values.indices.of, reshape.sizes))
    guards = [_check_size(values, op, size) for size in sizes]
    for group, whole in zip(reshape.grouped(sizes), values.view(reshape.source).sizes):
        total = Index.of(1)
        for size in group:
            factors = (_saturated(values, op, factor) for factor in (total, size))
            total = values.indices.apply(op, "muli", *factors)
        guards.append(_check_equal(values, op, total, Index.of(whole)))
    return guards
