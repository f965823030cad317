"""Sees linalg ops as work on rows, whose columns are consecutive in memory where possible.

The ops of a plan share a set of *axes*, and each dimension of an op is one of them. Threads that
run side by side take neighbouring columns. An operand whose columns are consecutive in memory is a
*stream*, and is accessed `width` columns at a time. In `y[i, j] = x[i, j] * w[j] + b[i]`, the
column axis is `j`, and `x`, `y` and `w` are streams. Without `w` and `b`, both `i` and `j` are
column axes, and there is one long row.
"""

from __future__ import annotations

import math
from collections.abc import Hashable, Iterable
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from mlir import ir

from ....analysis import effects
from ....analysis.bounds import constant_bound, equal
from ....analysis.linear import size_of
from ....analysis.windows import window_of
from ....ir import marks, ops
from ....ir.structured import Structured
from ....transforms.rewriting.tiling import extent
from ..emitter import CHUNK_BYTES, Shuffler, TargetEmitter, VectorAccessor
from ..nests import parallel_dimensions

_MAX_CHUNKS_IN_SLOT = 4  # of the widest element type, if the narrowest is to fill one
_ELEMENTS_IN_FLIGHT = 16  # for each thread and stream
_MIN_DIVIDED_LENGTH = 16  # a shorter reduction is not worth its shuffles


class Result(NamedTuple):
    """What a step gives to its output `operand`."""

    step: Step
    operand: int


@dataclass(eq=False)
class Step:
    """One linalg op of a plan. The keys of its tables are the numbers of operands."""

    linalg: Structured
    axes: list[int | None]  # for each dimension; None if it has one iteration
    buffers: dict[int, Hashable]  # equal for operands that are the same elements
    stored: list[int]  # the outputs that go to memory
    kinds: list[str] = field(default_factory=list)  # if it reduces, the combiner of each output
    sources: dict[int, Result | None] = field(default_factory=dict)  # None: it was never written

    @cached_property
    def phase(self) -> int:
        """How many reductions must finish, one after the other, before this step can start."""
        earlier = (source.step for source in self.sources.values() if source is not None)
        return max((step.phase + bool(step.kinds) for step in earlier), default=0)

    @cached_property
    def loaded(self) -> list[int]:
        """The operands that it reads from memory."""
        return [n for n in self.buffers if self.linalg.reads(n) and n not in self.sources]

    def axes_of(self, operand: int) -> list[int]:
        used = (d for s in self.linalg.subscripts[operand] for d in s.coefficients)
        return [axis for d in used if (axis := self.axes[d]) is not None]

    def is_stream(self, operand: int, columns: list[int]) -> bool:
        run = [self.axes[d] for d in consecutive_dimensions(self.linalg, operand)]
        return (
            bool(columns) and [axis for axis in run if axis is not None][-len(columns) :] == columns
        )


@dataclass
class RowPlan:
    """`rows`, `outer` and `columns` are axes. A reduction runs over `outer` and `columns`."""

    steps: list[Step]
    rows: list[int]
    columns: list[int]
    outer: list[int] = field(default_factory=list)
    held: int = 0  # how many columns each thread keeps in registers from one sweep to the next

    @cached_property
    def streams(self) -> list[tuple[Step, int]]:
        accessed = ((s, n) for s in self.steps for n in dict.fromkeys([*s.stored, *s.loaded]))
        return [(step, n) for step, n in accessed if step.is_stream(n, self.columns)]

    @cached_property
    def width(self) -> int:
        elements = (step.linalg.operands[n].type.element_type for step, n in self.streams)
        sizes = [ops.element_bytes(element) or CHUNK_BYTES for element in elements] or [CHUNK_BYTES]
        return CHUNK_BYTES // max(min(sizes), max(sizes) // _MAX_CHUNKS_IN_SLOT)

    def slots_in_flight(self, width: int) -> int:
        """How many slots a thread loads before it waits for the first."""
        return min(max(_ELEMENTS_IN_FLIGHT // width, 2), 4)

    def bound(self, axes: list[int]) -> int | None:
        """The most iterations that these axes have together, if that is a known constant."""
        pairs = map(self.dimension_of, axes)
        return _product(constant_bound(extent(step.linalg, d)) for step, d in pairs)

    def dimension_of(self, axis: int) -> tuple[Step, int]:
        return next((step, step.axes.index(axis)) for step in self.steps if axis in step.axes)

    def has_columns(self, step: Step) -> bool:
        return any(axis in self.columns for axis in step.axes)


def plan_for(emitter: TargetEmitter, linalg: Structured, threads: int | None) -> RowPlan | None:
    """The plan for an op whose iterations are independent, or None if a plain loop is as good.

    `threads` is the size of the thread group, or None for a whole grid.
    """
    if not isinstance(emitter, VectorAccessor) or not isinstance(emitter, Shuffler):
        return None
    axes = [None if is_unit(linalg, d) else d for d in range(linalg.rank)]
    buffers: dict[int, Hashable] = {n: v for n, v in enumerate(linalg.operands) if ops.is_memref(v)}
    step = Step(linalg, axes, buffers, list(linalg.outputs))
    if not linalg.reductions:
        return _elementwise_plan(step, threads or 1)
    step.kinds = combiners(linalg)
    return _reduction_plan(step, threads) if step.kinds and threads != 1 else None


def _elementwise_plan(step: Step, threads: int) -> RowPlan | None:
    columns = _longest_run(step, consecutive_dimensions(step.linalg, step.stored[0]))
    in_output_order = dict.fromkeys(step.axes_of(step.stored[0]))
    rows = [axis for axis in in_output_order if axis not in columns]
    plan = RowPlan([step], rows, columns)
    length, total = plan.bound(columns), plan.bound(rows + columns)
    is_small = (length is not None and length < plan.width) or (total or math.inf) <= threads
    return None if is_small or plan.width == 1 else plan


def _reduction_plan(step: Step, threads: int | None) -> RowPlan | None:
    linalg = step.linalg
    reduced = [d for d in linalg.reductions if step.axes[d] is not None]
    rows = [d for d in parallel_dimensions(linalg) if step.axes[d] is not None]
    terms = [n for n in step.loaded if set(step.axes_of(n)) & set(reduced)]
    # An input that is consecutive along a row axis is better read by a thread for each row.
    runs = [consecutive_dimensions(linalg, n) for n in terms]
    along = [[d for d in run if d in reduced] for run in runs if run and run[-1] in reduced]
    is_across = any(_innermost(linalg, n) & set(rows) for n in terms)
    if along and not is_across:
        columns = _longest_run(step, max(along, key=len))
    else:
        columns = sorted(reduced, key=lambda d: constant_bound(extent(linalg, d)) or math.inf)[-1:]
    plan = RowPlan([step], rows, columns, [d for d in reduced if d not in columns])
    if is_across:
        plan.streams = []
    length, count = plan.bound(columns), plan.bound(rows)
    has_spare_threads = threads is None or count is None or 2 * count <= threads
    is_long = length is None or length >= _MIN_DIVIDED_LENGTH
    return plan if is_long and (plan.streams or has_spare_threads) else None


def _longest_run(step: Step, run: list[int]) -> list[int]:
    """The most dimensions at the end of `run` that no operand has to tell apart."""
    has_indices = any(op.name == "linalg.index" for op in ops.walk(step.linalg.op))
    run = [d for d in run if step.axes[d] is not None]
    while len(run) > 1 and (
        has_indices
        or any(set(step.axes_of(n)) & set(run) and not step.is_stream(n, run) for n in step.buffers)
    ):
        run = run[1:]
    return run


def _innermost(linalg: Structured, operand: int) -> set[int]:
    """The dimensions in the operand's last subscript that varies."""
    used = [
        {d for d in s.coefficients if not is_unit(linalg, d)} for s in linalg.subscripts[operand]
    ]
    return next(filter(None, reversed(used)), set())


def is_unit(linalg: Structured, dimension: int) -> bool:
    return extent(linalg, dimension).constant == 1


def combiners(linalg: Structured) -> list[str]:
    """How each output combines its terms, if they may all come in any order. Otherwise none."""
    used = {d for n in linalg.outputs for s in linalg.subscripts[n] for d in s.coefficients}
    body, outputs = linalg.accumulators, range(len(linalg.outputs))
    if used & set(linalg.reductions) or not all(map(body.is_combined_alone, outputs)):
        return []
    return [body.kind(output) or "" for output in outputs]


def plain_axes(linalg: Structured, operand: int) -> dict[int, int] | None:
    """The dimension for each axis of an operand, if they differ and any other axis has size 1."""
    found = {}
    for axis, subscript in enumerate(linalg.subscripts[operand]):
        if subscript.dimension is not None:
            found[axis] = subscript.dimension
        elif (
            subscript.coefficients
            or subscript.offset
            or linalg.operands[operand].type.shape[axis] != 1
        ):
            return None
    return found if len(set(found.values())) == len(found) else None


def consecutive_dimensions(linalg: Structured, operand: int) -> list[int]:
    """The dimensions that together count through consecutive elements, the fastest one last."""
    buffer, by_axis = linalg.operands[operand], plain_axes(linalg, operand)
    if not ops.is_strided(buffer) or not by_axis:
        return []
    axes = [axis for axis, d in by_axis.items() if not is_unit(linalg, d)]
    if not axes or buffer.type.get_strides_and_offset()[0][axes[-1]] != 1:
        return []
    first = len(axes) - 1
    while first and _adjoin(buffer, axes[first - 1], axes[first]):
        first -= 1
    return [by_axis[axis] for axis in axes[first:]]


def _adjoin(buffer: ir.Value, outer: int, inner: int) -> bool:
    """Whether one step along `outer` goes exactly past the whole of `inner`."""
    window, allocation = window_of(buffer), ops.producer(effects.underlying(buffer))
    if allocation is not None and marks.levels_around(allocation):
        return False  # a launch's own buffers may be padded
    inside = range(window.kept[outer] + 1, window.kept[inner] + 1)
    return ops.has_plain_layout(window.base) and all(
        equal(window.sizes[axis], size_of(window.base, axis)) for axis in inside
    )


def _product(bounds: Iterable[int | None]) -> int | None:
    known = list(bounds)
    return None if None in known else math.prod(max(bound or 0, 0) for bound in known)
