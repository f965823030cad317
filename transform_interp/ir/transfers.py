"""Views of the ops by which a kernel starts and awaits its own asynchronous copies."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import islice

from mlir import ir

from . import likes, op_models

# The `kind`s of a declared start that works on whole buffers, and of a wait that counts nothing:
# it completes all that was started on its tag, or that returned one of its tokens.
WHOLE_START, WHOLE_WAIT = WHOLE = "declared start", "declared wait"
DMA_STARTS = ("memref.dma_start", "affine.dma_start", WHOLE_START)
DMA_WAITS = ("memref.dma_wait", "affine.dma_wait", WHOLE_WAIT)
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


def kind(op: ir.Operation) -> str:
    """The op's name or, for a declared start or wait, the name in `ALL` that it goes by."""
    if (model := op_models.added(op)) is None:
        return op.name
    if model.like == likes.WAIT:
        return likes.WAIT if likes.has_dma_operands(op, likes.WAIT) else WHOLE_WAIT
    return (
        likes.START if model.like == likes.START else WHOLE_START if model.asynchronous else op.name
    )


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
        if kind(op) == "memref.dma_start":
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
    """The op's tag, if that is in memory. A declared op may take a buffer with no indices."""
    if (name := kind(op)) in WHOLE:
        number = _tag_number(op)
        if number is None or not isinstance(op.operands[number].type, ir.MemRefType):
            return None
        tag = _element(op, islice(enumerate(op.operands), number, None))
        indices = [value for value in tag.inputs if isinstance(value.type, ir.IndexType)]
        return replace(tag, inputs=indices if len(indices) == tag.buffer.type.rank else [])
    if name in DMA_WAITS:
        return _element(op, enumerate(op.operands), "tag_map")
    return Transfer(op).tag if name in DMA_STARTS else None


def keys_of(op: ir.Operation) -> list[ir.Value]:
    """The tokens or the integer tag by which a declared op pairs, if it has no tag in memory."""
    if kind(op) not in WHOLE or tag_of(op) is not None:
        return []
    if (number := _tag_number(op)) is None:
        return list(op.results)
    key = op.operands[number]
    is_number = isinstance(key.type, ir.IntegerType | ir.IndexType)
    return [key] if is_number else [value for value in op.operands if value.type == key.type]


def _tag_number(op: ir.Operation) -> int | None:
    model = op_models.added(op)
    return None if model is None else model.tag


def count_of(op: ir.Operation) -> int | ir.Value:
    """The number of elements that a start moves, or that a DMA wait awaits."""
    return op.operands[len(op.operands) - 1] if kind(op) in DMA_WAITS else Transfer(op).count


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
