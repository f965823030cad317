"""Lays out the buffers that a launch allocates, in shared memory or for each thread."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

from mlir import ir

from ...analysis import effects
from ...analysis.bounds import alignment, constant_bound
from ...analysis.linear import sizes_of
from ...analysis.windows import Window, window_of
from ...ir import marks, ops
from ...ir.structured import Structured
from ...support.errors import Refusal
from ...transforms.buffers.layout_maps import LayoutMap
from .accumulators import Accumulator
from .contraction import contraction_of, whole_fragments

SHARED_ALIGNMENT = 128


@dataclass(frozen=True)
class Storage:
    """Where a buffer is stored. If tensor cores read it, `padded` is its shape, or each slot's."""

    element: ir.Type
    count: int
    first_byte: int | None  # in shared memory; None for a buffer that is private to each thread
    padded: list[int] | None = None
    slot_bytes: int = 0  # before padding

    @property
    def bytes(self) -> int:
        return self.count * (ops.element_bytes(self.element) or 0)

    @property
    def end_byte(self) -> int:
        return 0 if self.first_byte is None else self.first_byte + self.bytes


def slots_in(allocation: ir.Value) -> list[ir.Value]:
    return [op.result for op in ops.users(allocation) if op.name == "memref.view"]


def feeds_tensor_cores(allocation: ir.Value) -> bool:
    is_allocation = ops.producer(allocation, *ops.ALLOCATIONS) is not None
    return is_allocation and _padded_shape(slots_in(allocation) or [allocation]) is not None


def element_of(buffer: ir.Value) -> ir.Type:
    """The buffer's element type. A ring is allocated as bytes, so this gives that of its slots."""
    elements = {slot.type.element_type for slot in slots_in(buffer)} or {buffer.type.element_type}
    if len(elements) > 1:
        raise Refusal("a buffer is viewed with several element types", op=ops.users(buffer)[0])
    return elements.pop()


def lay_out(launch: ir.Operation, accumulators: list[Accumulator]) -> dict[ir.Operation, Storage]:
    never_stored = {effects.underlying(acc.output) for acc in accumulators if not acc.is_stored}
    layout, end = {}, 0
    for op in ops.walk(launch):
        if op.name in ops.ALLOCATIONS and op.result not in never_stored:
            level = marks.levels_around(op)[:1]
            if level == [marks.WARPS]:
                fix = "stage at a loop outside the warps, or inside map_threads"
                raise Refusal("a warp cannot have a buffer of its own", fix=fix, op=op)
            layout[op] = storage = _storage(op, None if level == [marks.THREADS] else end)
            end += (
                0
                if storage.first_byte is None
                else -(-storage.bytes // SHARED_ALIGNMENT) * SHARED_ALIGNMENT
            )
    return layout


def shared_bytes(layout: dict[ir.Operation, Storage]) -> int:
    return max((storage.end_byte for storage in layout.values()), default=0)


def _storage(allocation: ir.Operation, first_byte: int | None) -> Storage:
    buffer, bounds = allocation.result, list(map(constant_bound, sizes_of(allocation.result)))
    if not ops.has_plain_layout(buffer):
        bounds = [None if len(allocation.operands) else LayoutMap.of(buffer).count().constant]
    if None in bounds:
        cause = "a buffer inside a launch needs a constant bound on its size"
        raise Refusal(cause, fix="tile every dimension of it before staging", op=allocation)
    element, slots = element_of(buffer), slots_in(buffer)
    size = ops.element_bytes(element) or 1
    total = math.prod(max(bound or 1, 1) for bound in bounds)
    padded = _padded_shape(slots or [buffer])
    if padded is None:
        return Storage(element, total // size if slots else total, first_byte)
    if not slots:
        return Storage(element, math.prod(padded), first_byte, padded)
    align = allocation.attributes["alignment"].value
    slot_bytes = max(-(-math.prod(slots[0].type.shape) * size // align) * align, 1)
    depth = total // slot_bytes
    return Storage(element, math.prod(padded) * depth, first_byte, padded, slot_bytes)


def _padded_shape(buffers: list[ir.Value]) -> list[int] | None:
    """The shape, padded so that tensor cores can read whole fragments; None if they read none."""
    shape = None
    for buffer in buffers:
        for window, axis in _fragment_axes(buffer):
            shape = shape or list(buffer.type.shape)
            align, length = alignment(window.offsets[axis]), buffer.type.shape[axis]
            last = (length - 1) // align * align if align else 0
            end = last + whole_fragments(constant_bound(window.sizes[axis]) or 0)
            shape[axis] = whole_fragments(max(shape[axis], end))
    return shape


def _fragment_axes(buffer: ir.Value) -> Iterator[tuple[Window, int]]:
    for user in effects.buffer_users(buffer):
        if marks.text(user, marks.REGISTERS) == marks.TENSOR_CORE:
            linalg = Structured(user)
            roles = contraction_of(linalg)
            for operand, subscripts in zip(linalg.operands[:2], linalg.subscripts):
                if (window := window_of(operand)).base != buffer:
                    continue
                for axis, subscript in zip(window.kept, subscripts):
                    if subscript.dimension in (roles.m, roles.n, roles.k):
                        yield window, axis
