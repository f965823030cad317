"""Views of the ops by which a kernel starts and awaits its own asynchronous copies."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from mlir import ir

DMA_STARTS = ("memref.dma_start", "affine.dma_start")
DMA_WAITS = ("memref.dma_wait", "affine.dma_wait")
# These have no tags. A commit closes a group of copies, and a wait counts the groups after it.
ASYNC_COPY = "nvgpu.device_async_copy"
ASYNC_COMMIT = "nvgpu.device_async_create_group"
ASYNC_WAIT = "nvgpu.device_async_wait"
STARTS, WAITS = (*DMA_STARTS, ASYNC_COPY), (*DMA_WAITS, ASYNC_WAIT)
ALL = (*STARTS, *WAITS, ASYNC_COMMIT)
TOKEN = "!nvgpu.device.async.token"
# An attribute of a region that awaits every transfer that it starts.
AWAITS_ALL = "transform_interp.awaits_transfers"
_GPU_SPACES = {"global": 1, "workgroup": 3, "private": 5}


@dataclass(frozen=True)
class Element:
    """An element of `buffer`, which is operand `number` of `op`.

    Its indices are `inputs` or, in an affine op, the results of the map called `key` for them.
    """

    op: ir.Operation
    number: int
    buffer: ir.Value
    inputs: list[ir.Value]
    key: str
    map: ir.AffineMap | None


class Transfer:
    """A start. It moves a run of `count` elements of memory, whatever the buffers' shapes.

    With `stride`, the side in the slower memory has chunks of `chunk` elements, `stride` apart.
    With `source_count`, only so many are read, and the rest of the destination gets zeros.
    """

    def __init__(self, op: ir.Operation) -> None:
        self.op, operands = op, enumerate(op.operands)
        self.tag: Element | None = None
        self.count: int | ir.Value
        self.stride = self.chunk = self.source_count = None
        if op.name == ASYNC_COPY:
            self.destination, self.source = _element(op, operands), _element(op, operands)
            self.count = op.attributes["dstElements"].value
            self.source_count = next((value for _, value in operands), None)
            return
        self.source = _element(op, operands, "src_map")
        self.destination = _element(op, operands, "dst_map")
        if op.name == "memref.dma_start":
            self.count, self.tag = next(operands)[1], _element(op, operands)
        else:
            self.tag, self.count = _element(op, operands, "tag_map"), next(operands)[1]
        self.stride, self.chunk = [value for _, value in operands] or (None, None)

    @property
    def strided_side(self) -> Element | None:
        """The side in the memory space with the lower number. MLIR names none if they are equal."""
        source, destination = (space_number(e.buffer) for e in (self.source, self.destination))
        if self.stride is None or source == destination:
            return None
        return self.source if source < destination else self.destination

    def count_at(self, side: Element) -> int | ir.Value:
        is_cut_short = side == self.source and self.source_count is not None
        return self.source_count if is_cut_short else self.count


def tag_of(op: ir.Operation) -> Element | None:
    if op.name in DMA_WAITS:
        return _element(op, enumerate(op.operands), "tag_map")
    return Transfer(op).tag if op.name in DMA_STARTS else None


def count_of(op: ir.Operation) -> int | ir.Value:
    """The number of elements that a start moves, or that a DMA wait awaits."""
    return op.operands[len(op.operands) - 1] if op.name in DMA_WAITS else Transfer(op).count


def groups_left(wait: ir.Operation) -> int:
    """How many of the latest groups may still be in flight after an `ASYNC_WAIT`."""
    return wait.attributes["numGroups"].value if "numGroups" in wait.attributes else 0


def space_number(buffer: ir.Value) -> int:
    space = buffer.type.memory_space
    if isinstance(space, ir.IntegerAttr):
        return space.value
    return _GPU_SPACES.get(str(space).removeprefix("#gpu.address_space<").removesuffix(">"), 0)


def _element(op: ir.Operation, operands: Iterator[tuple[int, ir.Value]], key: str = "") -> Element:
    number, buffer = next(operands)
    map_ = op.attributes[key].value if op.name.startswith("affine.") else None
    inputs = islice(operands, buffer.type.rank if map_ is None else map_.n_inputs)
    return Element(op, number, buffer, [value for _, value in inputs], key, map_)
