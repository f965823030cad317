"""Lays out the buffers that a launch allocates, in shared memory or for each thread."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import permutations

from mlir import ir

from ...analysis import effects
from ...analysis.bounds import alignment, constant_bound
from ...analysis.linear import sizes_of
from ...analysis.windows import Window, window_of
from ...ir import marks, ops
from ...ir.structured import Structured
from ...program.targets import WARP, Target
from ...support.errors import Refusal
from ...transforms.buffers.layout_maps import LayoutMap
from ...transforms.memories.packing import pack
from ...transforms.memories.timeline import Frame, Interval, Item
from .accumulators import Accumulator
from .contraction import FRAGMENT, contraction_of, padded_extent, whole_fragments
from .lifetimes import Lifetimes
from .nests import launch_around, row_settings, threads_of
from .panels import PANEL_ALIGNMENT, PANEL_BYTES, STORE_PANELS, is_in_panels, panel_width

SHARED_ALIGNMENT = 128


@dataclass(frozen=True)
class Storage:
    """Where a buffer is stored. If tensor cores read it, `padded` is its shape, or each slot's."""

    element: ir.Type
    count: int
    first_byte: int | None  # in shared memory; None for a buffer that is private to each thread
    padded: list[int] | None = None
    slot_bytes: int = 0  # before padding
    panel: tuple[int, int] | None = None  # see `panels.py`
    live: Interval | None = None  # for an allocation

    @property
    def bytes(self) -> int:
        return self.count * (ops.element_bytes(self.element) or 0)

    @property
    def end_byte(self) -> int:
        return 0 if self.first_byte is None else self.first_byte + self.bytes

    def overlaps(self, other: "Storage") -> bool:
        return max(self.first_byte or 0, other.first_byte or 0) < min(self.end_byte, other.end_byte)


def slots_in(allocation: ir.Value) -> list[ir.Value]:
    return [op.result for op in ops.users(allocation) if op.name == "memref.view"]


def padded_shape(allocation: ir.Value) -> list[int] | None:
    """The shape in which the buffer, or each slot, is stored, if tensor cores read it."""
    is_allocation = ops.producer(allocation, *ops.ALLOCATIONS) is not None
    return _padded_shape(slots_in(allocation) or [allocation]) if is_allocation else None


def element_of(buffer: ir.Value) -> ir.Type:
    """The buffer's element type. A ring is allocated as bytes, so this gives that of its slots."""
    elements = {slot.type.element_type for slot in slots_in(buffer)} or {buffer.type.element_type}
    if len(elements) > 1:
        raise Refusal("a buffer is viewed with several element types", op=ops.users(buffer)[0])
    return elements.pop()


def lay_out(
    launch: ir.Operation, accumulators: list[Accumulator], target: Target
) -> dict[ir.Operation, Storage]:
    if row_settings(launch) is not None:
        return {}  # what passes between its ops is never stored
    never_stored = {effects.underlying(acc.output) for acc in accumulators if not acc.is_stored}
    layout, lifetimes = {}, Lifetimes(launch, accumulators)
    for op in ops.walk(launch):
        if op.name in ops.ALLOCATIONS and op.result not in never_stored:
            level = marks.levels_around(op)[:1]
            if level in ([marks.WARPS], [marks.WARPGROUPS]):
                fix = "stage at a loop outside the warps, or inside map_threads"
                raise Refusal(f"a {level[0][:-1]} cannot have a buffer of its own", fix=fix, op=op)
            storage = _storage(op, None if level == [marks.THREADS] else 0)
            may_share = target.reuses_shared and storage.first_byte is not None
            live = lifetimes.of(op.result) if may_share else lifetimes.whole
            layout[op] = replace(storage, live=live)
    frame = Frame(launch)
    frame.items = [
        Item(op, frame, [storage.live], storage.bytes, _alignment(storage))
        for op, storage in layout.items()
        if storage.first_byte is not None and storage.live is not None
    ]
    pack(frame)
    layout |= {item.op: replace(layout[item.op], first_byte=item.offset) for item in frame.items}
    # What the hardware's asynchronous units need lasts as long as the launch.
    storing = [op for op in ops.walk(launch) if marks.STORES_BY_TMA in op.attributes]
    users = (op for op in ops.walk(launch) if op not in storing[1:])  # all stores share the panels
    for op, storage in filter(None, map(_reserved_for, users)):
        align = _alignment(storage)
        layout[op] = replace(storage, first_byte=-(-shared_bytes(layout) // align) * align)
    return layout


def _alignment(storage: Storage) -> int:
    return PANEL_ALIGNMENT if storage.panel else SHARED_ALIGNMENT


def handovers(layout: dict[ir.Operation, Storage]) -> set[ir.Operation]:
    """The ops at which a buffer takes over bytes that another one may have had."""
    shared = (storage for storage in layout.values() if storage.first_byte is not None)
    return {
        one.live.op
        for one, other in permutations(shared, 2)
        if one.live is not None and one.overlaps(other)
    }


def _reserved_for(op: ir.Operation) -> tuple[ir.Operation, Storage] | None:
    """A pipeline's mbarriers, or the panels through which an op's results are stored by TMA."""
    if marks.MBARRIERS in op.attributes:
        count = sum(entry.attr.value for entry in op.attributes[marks.MBARRIERS])
        kinds = 2 if marks.PRODUCER in op.attributes else 1
        return op, Storage(ir.IntegerType.get_signless(64), count * kinds, 0)
    if marks.STORES_BY_TMA in op.attributes:
        count = threads_of(launch_around(op)) // WARP * STORE_PANELS * FRAGMENT * PANEL_BYTES
        return op, Storage(ir.IntegerType.get_signless(8), count, 0, panel=(FRAGMENT, PANEL_BYTES))
    return None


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
    panel = None
    if is_in_panels(slots or [buffer]):
        panel = math.prod(padded[:-1]), panel_width(slots or [buffer], padded[-1])
    if not slots:
        return Storage(element, math.prod(padded), first_byte, padded, panel=panel)
    align = allocation.attributes["alignment"].value
    slot_bytes = max(-(-math.prod(slots[0].type.shape) * size // align) * align, 1)
    depth = total // slot_bytes
    return Storage(element, math.prod(padded) * depth, first_byte, padded, slot_bytes, panel)


def _padded_shape(buffers: list[ir.Value]) -> list[int] | None:
    """The shape, padded so that tensor cores can read whole fragments; None if they read none."""
    shape = None
    for buffer in buffers:
        for window, axis, size in _fragment_axes(buffer):
            shape = shape or list(buffer.type.shape)
            align, length = alignment(window.offsets[axis]), buffer.type.shape[axis]
            last = (length - 1) // align * align if align else 0
            shape[axis] = whole_fragments(max(shape[axis], last + size))
    return shape


def _fragment_axes(buffer: ir.Value) -> Iterator[tuple[Window, int, int]]:
    """Each window and axis that tensor cores read, with the padded size that they read of it."""
    for user in effects.buffer_users(buffer):
        if marks.text(user, marks.REGISTERS) == marks.TENSOR_CORE:
            linalg = Structured(user)
            roles = contraction_of(linalg)
            for operand, subscripts in zip(linalg.operands[:2], linalg.subscripts):
                if (window := window_of(operand)).base != buffer:
                    continue
                for axis, subscript in zip(window.kept, subscripts):
                    if subscript.dimension in (roles.m, roles.n, roles.k):
                        size = constant_bound(window.sizes[axis]) or 0
                        yield window, axis, padded_extent(linalg, subscript.dimension, size)
