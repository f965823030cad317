"""The box of a buffer that a transfer moves.

A transfer is a run of memory, so it is a box if it fills whole rows, or provably ends in its row:

    memref.dma_start %x[%k, %c0], ..., %c8     in memref<?x4xf32>: rows [k, k + 2)
    memref.dma_start %x[%k, %c1], ..., %c2     in memref<?x4xf32>: row k, columns [1, 3)
    memref.dma_start %x[%k, %c0], ..., %c8     in memref<?x?xf32>: unknown, as rows may be short

The outermost axis needs no proof, since a guard stops a transfer that runs over the buffer's end.
"""

from mlir import ir

from ..ir import ops
from ..ir.transfers import Element, Transfer
from .bounds import at_most, constant_bound, equal
from .linear import Linear, affine_results, linear, sizes_of

Span = tuple[list[Linear], list[Linear]]  # offsets and sizes


def indices_of(element: Element) -> list[Linear] | None:
    """The element's indices, unless an affine map makes one that is not linear."""
    if element.map is None:
        return [linear(value) for value in element.inputs]
    indices = affine_results(element.op, element.inputs, element.key)
    known = [index for index in indices if index is not None]
    return known if len(known) == len(indices) else None


def moved_span(side: Element, exactly: bool = True) -> Span | None:
    """The box that a transfer moves on one side. Unless `exactly`, a larger one will do."""
    transfer = Transfer(side.op)
    view, count = side.buffer, linear(transfer.count_at(side))
    if (offsets := indices_of(side)) is None or not ops.is_strided(view):
        return None
    if transfer.stride is not None and transfer.strided_side in (side, None):
        if transfer.strided_side is None:
            return None
        stride, chunk = linear(transfer.stride), linear(transfer.chunk)
        if (sizes := _chunks(view, offsets, count, stride, chunk)) is not None:
            return offsets, sizes
        most = constant_bound(count)
        if exactly or most is None or min(stride.constant or 0, chunk.constant or 0) <= 0:
            return None
        count = stride * ((most - 1) // chunk.offset) + chunk
    sizes = _run(view, offsets, count)
    if sizes is None and not exactly:
        most = constant_bound(count if transfer.source_count is None else linear(transfer.count))
        sizes = None if most is None else _run(view, offsets, Linear(most))
    return None if sizes is None else (offsets, sizes)


def is_contiguous(view: ir.Value) -> bool:
    return all(_follows_on(view, axis) for axis in range(view.type.rank))


def _run(view: ir.Value, offsets: list[Linear], count: Linear | None) -> list[Linear] | None:
    extents = sizes_of(view)
    for axis in reversed(range(len(extents))):
        if count is None or not _follows_on(view, axis):
            return None
        if axis == 0 or at_most(offsets[axis] + count, extents[axis]):
            return [*[Linear(1)] * axis, count, *extents[axis + 1 :]]
        count = _quotient(count, extents[axis]) if offsets[axis] == Linear() else None
    return []


def _chunks(
    view: ir.Value, offsets: list[Linear], count: Linear, stride: Linear, chunk: Linear
) -> list[Linear] | None:
    """The sizes of the box, if each chunk is a part of the next row."""
    extents, rows = sizes_of(view), _quotient(count, chunk)
    if len(extents) < 2 or rows is None or not _follows_on(view, len(extents) - 1):
        return None
    pitch = view.type.get_strides_and_offset()[0][-2]
    by_rows = equal(stride, extents[-1] if ops.has_plain_layout(view) else pitch)
    rows_fit = len(extents) == 2 or at_most(offsets[-2] + rows, extents[-2])
    if by_rows and rows_fit and at_most(offsets[-1] + chunk, extents[-1]):
        return [*[Linear(1)] * (len(extents) - 2), rows, chunk]
    return None


def _follows_on(view: ir.Value, axis: int) -> bool:
    """Whether a step along `axis` leads to where the axes after it end."""
    if ops.has_plain_layout(view) or not ops.is_strided(view):
        return ops.has_plain_layout(view)
    shape, strides, run = view.type.shape, view.type.get_strides_and_offset()[0], 1
    for size in shape[axis + 1 :]:
        run *= max(size, 0)
    return shape[axis] == 1 or strides[axis] == run > 0


def _quotient(count: Linear, size: Linear) -> Linear | None:
    """`count / size`, if that is known to leave no remainder."""
    if size.constant is not None:
        parts = [count.offset, *count.terms.values()]
        divides = size.offset > 0 and all(part % size.offset == 0 for part in parts)
        return count.divided(size.offset) if divides else None
    if not count.terms:
        return None
    atom, factor = next(iter(count.terms.items()))
    if atom in size.terms and count == size * (times := factor // size.terms[atom]):
        return Linear(times)
    product = ops.producer(atom.value, "arith.muli") if count == Linear(0, {atom: factor}) else None
    if product is None or not isinstance(atom.value.type, ir.IndexType):
        return None
    left, right = map(linear, product.operands)
    return left * factor if equal(right, size) else right * factor if equal(left, size) else None
