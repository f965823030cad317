"""A team's copy from global to shared memory, 16 bytes at a time where the addresses allow."""

import math

from mlir import ir

from ...analysis import effects
from ...analysis.bounds import alignment, constant_bound
from ...analysis.linear import Linear, sizes_of
from ...analysis.windows import window_of
from ...ir import marks, ops
from .machine import CHUNK_BYTES, ChunkCopier
from .nests import launch_around
from .numbers import Int, Truth, all_of, digits
from .points import Iterations, Point, ThreadGroup
from .storage import feeds_tensor_cores

_MAX_UNROLLED = 32


def copies_asynchronously(op: ir.Operation) -> bool:
    """Whether the op becomes `cp.async`. The code and the report of a ring both follow this."""
    is_copy = op.name in ("linalg.copy", "memref.copy")
    return is_copy and marks.ASYNCHRONOUS in op.parent.attributes and can_copy_by_chunks(op)


def can_copy_by_chunks(op: ir.Operation) -> bool:
    """Whether the op is a copy from global to shared memory of which some chunk may be aligned."""
    if op.name not in ("linalg.copy", "memref.copy") or not all(map(ops.is_memref, op.operands)):
        return False
    source, target = op.operands
    if source.type.element_type != target.type.element_type or not target.type.rank:
        return False
    width = CHUNK_BYTES // (ops.element_bytes(target.type.element_type) or 1)
    bounds = _size_bounds(op)
    if min(bounds) <= 0 or bounds[-1] < width:
        return False
    launch = launch_around(op)
    made, filled = (ops.producer(effects.underlying(v), *ops.ALLOCATIONS) for v in op.operands)
    is_global = made is None or not ops.contains(launch, made)
    is_shared = filled is not None and ops.contains(launch, filled)
    is_shared = is_shared and marks.levels_around(filled)[:1] != [marks.THREADS]
    return is_global and is_shared and all(_may_be_aligned(v, width) for v in op.operands)


def _size_bounds(copy: ir.Operation) -> list[int]:
    """0 for an axis that has none."""
    pairs = zip(*(map(constant_bound, sizes_of(buffer)) for buffer in copy.operands))
    return [min((b for b in pair if b is not None), default=0) for pair in pairs]


def _may_be_aligned(buffer: ir.Value, width: int) -> bool:
    """The rows that tensor cores read are padded, so they are aligned whatever their type says."""
    *rows, last = buffer.type.get_strides_and_offset()[0]
    hole, column = ir.ShapedType.get_dynamic_stride_or_offset(), window_of(buffer).offsets[-1]
    step = math.gcd(alignment(Linear(0, column.terms)), width)
    is_padded = feeds_tensor_cores(effects.underlying(buffer))
    rows_fit = is_padded or all(stride == hole or stride % width == 0 for stride in rows)
    return last == 1 and rows_fit and column.offset % step == 0


def copy_by_chunks(copy: Iterations, team: ThreadGroup, asynchronous: bool) -> None:
    values, (source, target) = copy.values, copy.views.values()
    machine, width, threads = values.machine, target.memory.chunk, team.size.offset
    assert isinstance(machine, ChunkCopier)
    *rows, length = _size_bounds(copy.linalg.op)
    counts = [*rows, -(-length // width)]
    total = math.prod(counts)
    steps = [step for view in (source, target) for step in (view.offset, *view.strides[:-1])]
    aligned = all_of([machine.is_aligned(source.memory), *((s % width).equals(0) for s in steps)])

    def chunk(number: Int) -> Point:
        *row, column = digits(number, list(map(Int, counts)))
        return [*row, column * width]

    def move(point: Point) -> None:
        places = source.memory, source.position(point), target.memory, target.position(point)
        machine.copy_chunk(*places, asynchronous)

    def whole_tile() -> None:
        for first in range(0, total, threads):
            number = team.member + first
            with values.only_if(first + threads <= total or number.less(total)):
                move(chunk(number))

    def any_tile() -> None:
        with values.counting(team.member, total, threads) as number:
            *row, column = point = chunk(number)
            end = (column + width).minimum(copy.extents[-1])

            def by_element() -> None:
                with values.counting(column, end) as at:
                    copy.run_at([*row, at])

            with values.only_if(all_of([at.less(size) for at, size in zip(row, copy.extents)])):
                values.either(
                    all_of([aligned, end.equals(column + width)]), lambda: move(point), by_element
                )

    is_full: list[Truth] = [
        size.equals(bound) for size, bound in zip(copy.extents, [*rows, length])
    ]
    regular = length % width == 0 and total <= _MAX_UNROLLED * threads
    values.either(regular and all_of([aligned, *is_full]), whole_tile, any_tile)
