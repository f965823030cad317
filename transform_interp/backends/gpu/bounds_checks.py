"""Tests, as a launch runs, the accesses that the checks before a call do not cover.

Each function reports what is wrong, and returns whether the access may go ahead.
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
from .indices import Index, exactly
from .numbers import Int, Truth, all_of, as_value
from .ranges import NARROW, Range

if TYPE_CHECKING:
    from .values import Values


def needs_tests(op: ir.Operation) -> bool:
    makers = (maker for v in op.operands if ops.is_memref(v) for maker in _makers(v))
    return places.is_unproven(op) or any(map(places.is_unproven, makers))


def check_element(
    values: Values, op: ir.Operation, buffer: ir.Value, indices: Sequence[ir.Value]
) -> Truth:
    """For a load or a store."""
    if not needs_tests(op):
        return True
    tests = [check_view(values, buffer)]
    for index, size in zip(indices, values.view(buffer).sizes):
        tests.append(check_index(values, op, values.indices.of(index), size))
    return all_of(tests)


def check_index(values: Values, op: ir.Operation, index: Index, size: Int) -> Truth:
    if size.constant and index.range.within(Range(0, size.constant - 1)):
        return True
    at, limit = exactly(index, Index.of(size))
    holds = build.compare("ult", at, limit)
    return values.faults.require(holds, op, faults.INDEX_OUT_OF_BOUNDS, at, limit)


def check_operands(values: Values, linalg: Structured) -> Truth:
    """Subscripts that are more than a dimension are left to be tested at each point."""
    if not needs_tests(linalg.op):
        return True
    operands = linalg.operands
    tests = [check_view(values, operand) for operand in operands if ops.is_memref(operand)]
    for dimension in range(linalg.rank):
        sizes = [values.view(operands[n]).sizes[axis] for n, axis in linalg.sources_of(dimension)]
        for pair in combinations(dict.fromkeys(sizes), 2):
            tests.append(_check_equal(values, linalg.op, *map(Index.of, pair)))
    return all_of(tests)


def check_view(values: Values, buffer: ir.Value) -> Truth:
    """Whether each view on the way to `buffer` lies within its source."""
    tests: list[Truth] = []
    for op in reversed(_makers(buffer)):
        if op.name == "memref.subview":
            tests += _check_slice(values, Slice(op))
        elif not places.is_unproven(op):
            continue
        elif op.name in ops.ALLOCATIONS:
            tests += [_check_size(values, op, values.indices.of(size)) for size in op.operands]
        elif op.name == "memref.expand_shape":
            tests += _check_expansion(values, Reshape(op))
        elif op.name == "memref.cast":
            for size, wanted in zip(values.view(op.operands[0]).sizes, op.result.type.shape):
                if wanted >= 0:
                    tests.append(_check_equal(values, op, Index.of(size), Index.of(wanted)))
    return all_of(tests)


def _makers(buffer: ir.Value) -> list[ir.Operation]:
    """The op that makes the buffer and, if it is a view, those that make its sources."""
    views = [buffer, *(source for _, source in effects.view_chain(buffer))]
    return list(filter(None, map(ops.producer, views)))


def _check_size(values: Values, op: ir.Operation, size: Index) -> Truth:
    if size.range.low >= 0:
        return True
    count, zero = exactly(size, Index.of(0))
    return values.faults.require(build.compare("sge", count, zero), op, faults.NEGATIVE_SIZE, count)


def _check_equal(values: Values, op: ir.Operation, *sizes: Index) -> Truth:
    pair = exactly(*sizes)
    return values.faults.require(build.compare("eq", *pair), op, faults.SIZES_DISAGREE, *pair)


def _check_slice(values: Values, part: Slice) -> list[Truth]:
    """An empty slice may lie anywhere."""
    of, op = values.indices.of, part.op
    sizes = list(map(of, part.sizes))
    tests = [_check_size(values, op, size) for size in sizes]
    is_filled = all_of([Index.of(0).less(size) for size in sizes])

    def ends_are_inside() -> list[ir.Value]:
        inside = []
        for offset, size, stride, limit in zip(
            part.offsets, sizes, part.strides, values.view(part.whole).sizes
        ):
            steps = _saturated(values, op, values.indices.apply(op, "subi", size, Index.of(1)))
            reach = values.indices.apply(op, "muli", steps, _saturated(values, op, of(stride)))
            last = values.indices.apply(op, "addi", of(offset), reach)
            inside += [check_index(values, op, end, limit) for end in (of(offset), last)]
        return [as_value(all_of(inside))]

    return [*tests, *values.choose(is_filled, ends_are_inside, [as_value(True)])]


def _saturated(values: Values, op: ir.Operation, index: Index) -> Index:
    """So that a product cannot wrap back into bounds. No buffer is as long as these limits."""
    if index.range.is_narrow:
        return index
    at_least = values.indices.apply(op, "maxsi", index, Index.of(NARROW.low))
    return values.indices.apply(op, "minsi", at_least, Index.of(NARROW.high))


def _check_expansion(values: Values, reshape: Reshape) -> list[Truth]:
    op, sizes = reshape.op, list(map(values.indices.of, reshape.sizes))
    tests = [_check_size(values, op, size) for size in sizes]
    for group, whole in zip(reshape.grouped(sizes), values.view(reshape.source).sizes):
        total = Index.of(1)
        for size in group:
            factors = (_saturated(values, op, each) for each in (total, size))
            total = values.indices.apply(op, "muli", *factors)
        tests.append(_check_equal(values, op, total, Index.of(whole)))
    return tests
