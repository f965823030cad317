"""Makes a job's stores to a slot non-temporal, so that they bypass the caches.

Cores that share no cache pass lines to each other more slowly than through memory. The locked
instruction that ends a job makes such stores visible.
"""

from mlir import ir
from mlir.dialects import vector

from ...analysis import effects
from ...analysis.bounds import alignment
from ...analysis.elements import stops_at_view_end
from ...analysis.linear import Linear, linear
from ...ir import ops

_MIN_BYTES = 16


def stream_stores(job: ir.Operation) -> None:
    accesses = effects.accesses(job)
    read = {access.buffer for access in accesses if access.reads}
    writes = [a.op for a in accesses if a.buffer not in read]
    for op in (op for op in writes if op.name == "vector.transfer_write"):
        if (aligned := _aligned_bytes(op)) >= _MIN_BYTES:
            value, slot, *indices = op.operands
            with ir.InsertionPoint(op), op.location:
                vector.StoreOp(value, slot, indices, nontemporal=True, alignment=aligned)
            op.erase()


def _aligned_bytes(write: ir.Operation) -> int:
    """The alignment of both address and size of an unmasked, contiguous write to a slot, or 0."""
    value, slot, *indices = write.operands
    type_, start = slot.type, Linear()
    memory = ops.producer(slot, "memref.view")
    while memory is not None and memory.name == "memref.view":
        if "alignment" in memory.attributes:  # a buffer's place in the arena
            break
        start += linear(memory.operands[1])
        memory = ops.producer(memory.operands[0], "memref.view", *ops.ALLOCATIONS)
    if memory is None or "alignment" not in memory.attributes or not type_.has_static_shape:
        return 0
    permutation = write.attributes["permutation_map"].value
    if not type_.rank or permutation != ir.AffineMap.get_minor_identity(type_.rank, 1):
        return 0
    size = ops.element_bytes(type_.element_type) or 0
    whole_bytes = getattr(type_.element_type, "width", 0) == 8 * size
    if len(indices) != type_.rank or stops_at_view_end(write) or not whole_bytes:
        return 0
    strides = type_.get_strides_and_offset()[0]
    offset = sum((linear(i) * (stride * size) for i, stride in zip(indices, strides)), Linear())
    bits = alignment(start + offset) | memory.attributes["alignment"].value
    bits |= value.type.shape[0] * size
    return bits & -bits  # the lowest bit that is set
