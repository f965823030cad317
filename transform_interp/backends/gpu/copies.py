"""A thread group's copy from global to shared memory, in 16-byte chunks where they are aligned."""

import math

from mlir import ir

from ...analysis import effects
from ...analysis.bounds import alignment, constant_bound
from ...analysis.linear import Linear, sizes_of
from ...analysis.windows import window_of
from ...ir import marks, ops
from .emitter import CHUNK_BYTES, ChunkCopier
from .integers import Int, all_of, delinearize
from .iterations import Coords, Iterations, ThreadGroup
from .nests import launch_around
from .storage import feeds_tensor_cores

COPIES = ("linalg.copy", "memref.copy")
_MAX_UNROLLED = 32  # chunks for each thread


def copies_asynchronously(op: ir.Operation) -> bool:
    """Whether the op becomes `cp.async`. This decides both the code and the ring's report."""
    is_marked = op.name in COPIES and marks.ASYNCHRONOUS in holder_of(op).attributes
    return is_marked and can_copy_by_chunks(op)


def holder_of(op: ir.Operation) -> ir.Operation:
    """The innermost op around `op` that is not a branch."""
    return next(around for around in ops.ancestors(op) if around.name != "scf.if")


def can_copy_by_chunks(op: ir.Operation) -> bool:
    """Whether the op is a copy from global to shared memory of which some chunk may be aligned."""
    if op.name not in COPIES or not all(
        ops.is_memref(v) and ops.is_strided(v) for v in op.operands
    ):
        return False
    source, destination = op.operands
    element = destination.type.element_type
    if source.type.element_type != element or not destination.type.rank:
        return False
    width = CHUNK_BYTES // (ops.element_bytes(element) or 1)
    bounds = _size_bounds(op)
    if min(bounds) <= 0 or bounds[-1] < width:
        return False
    launch = launch_around(op)
    read, written = (ops.producer(effects.underlying(v), *ops.ALLOCATIONS) for v in op.operands)
    is_global = read is None or not ops.contains(launch, read)
    is_shared = written is not None and ops.contains(launch, written)
    is_shared = is_shared and marks.levels_around(written)[:1] != [marks.THREADS]
    return is_global and is_shared and all(_may_be_aligned(v, width) for v in op.operands)


def _size_bounds(copy: ir.Operation) -> list[int]:
    """The constant bound on the size of each axis of the copy, or 0 if there is none."""
    pairs = zip(*(map(constant_bound, sizes_of(buffer)) for buffer in copy.operands))
    return [min((b for b in pair if b is not None), default=0) for pair in pairs]


def _may_be_aligned(buffer: ir.Value, width: int) -> bool:
    """The rows that tensor cores read are padded, so they are aligned whatever their type says."""
    *rows, last = buffer.type.get_strides_and_offset()[0]
    dynamic, column = ir.ShapedType.get_dynamic_stride_or_offset(), window_of(buffer).offsets[-1]
    granularity = math.gcd(alignment(Linear(0, column.terms)), width)
    is_padded = feeds_tensor_cores(effects.underlying(buffer))
    rows_fit = is_padded or all(stride == dynamic or stride % width == 0 for stride in rows)
    return last == 1 and rows_fit and column.offset % granularity == 0


def copy_by_chunks(copy: Iterations, group: ThreadGroup, asynchronous: bool) -> None:
    values, (source, destination) = copy.values, copy.views.values()
    emitter, width = values.emitter, destination.memory.chunk_elements
    assert isinstance(emitter, ChunkCopier)
    *rows, length = _size_bounds(copy.linalg.op)
    counts = [*rows, -(-length // width)]
    total, threads = math.prod(counts), group.size.offset
    terms = [term for view in (source, destination) for term in (view.offset, *view.strides[:-1])]
    aligned = all_of([emitter.is_aligned(source.memory), *((t % width).equals(0) for t in terms)])

    def chunk(number: Int) -> Coords:
        *row, column = delinearize(number, list(map(Int, counts)))
        return [*row, column * width]

    def move(coords: Coords) -> None:
        read_at, write_at = source.position(coords), destination.position(coords)
        emitter.copy_chunk(source.memory, read_at, destination.memory, write_at, asynchronous)

    def whole_tile() -> None:
        for first in range(0, total, threads):
            number = group.member + first
            with values.only_if(first + threads <= total or number.less(total)):
                move(chunk(number))

    def edge_tile() -> None:
        with values.counting(group.member, total, threads) as number:
            *row, column = coords = chunk(number)
            end = (column + width).minimum(copy.extents[-1])

            def by_element() -> None:
                with values.counting(column, end) as at:
                    copy.run_at([*row, at])

            with values.only_if(all_of([at.less(size) for at, size in zip(row, copy.extents)])):
                is_whole_chunk = all_of([aligned, end.equals(column + width)])
                values.either(is_whole_chunk, lambda: move(coords), by_element)

    is_full = [size.equals(bound) for size, bound in zip(copy.extents, [*rows, length])]
    can_unroll = length % width == 0 and total <= _MAX_UNROLLED * threads
    values.either(can_unroll and all_of([aligned, *is_full]), whole_tile, edge_tile)
