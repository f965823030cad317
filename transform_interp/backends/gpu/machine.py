"""What one GPU target supplies to the shared lowering: a function, its memory, and its threads."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from mlir import ir

from ...ir import ops
from .numbers import Int, Truth

GLOBAL, SHARED, PRIVATE = "global", "shared", "private"
CHUNK_BYTES = 16
_BANK_CHUNKS = 8  # that span all the banks of shared memory


@dataclass(frozen=True)
class Memory:
    """An array of elements, from `start` on. Rows of `swizzled_row` elements are swizzled."""

    space: str
    element: ir.Type
    handle: Any
    start: Int = Int()  # noqa: RUF009 - it is frozen
    swizzled_row: int = 0

    @property
    def chunk(self) -> int:
        """The elements in one."""
        return CHUNK_BYTES // (ops.element_bytes(self.element) or 1)

    def position(self, index: Int) -> Int:
        """A row's chunks are permuted by its number, so that a column of 8 has all the banks."""
        chunks = self.swizzled_row // self.chunk
        if not chunks or (chunks % _BANK_CHUNKS and chunks not in (2, 4)):
            return self.start + index
        line, kinds = max(chunks, _BANK_CHUNKS) * self.chunk, min(chunks, _BANK_CHUNKS)
        periods = index.offset - index.offset % (line * kinds)  # these become immediate offsets
        within = index - periods
        return self.start + (within ^ within // line % kinds * self.chunk) + periods


NOWHERE = Memory("nowhere", None, None)  # of a buffer that is only asked for its sizes


@dataclass(frozen=True)
class View:
    memory: Memory
    offset: Int
    sizes: list[Int]
    strides: list[Int]

    def position(self, indices: Sequence[Int]) -> Int:
        steps = (index * stride for index, stride in zip(indices, self.strides))
        return self.memory.position(sum(steps, self.offset))


def row_major(memory: Memory, sizes: list[Int], stored: list[Int] | None = None) -> View:
    """`stored` is the shape in memory, if that is padded."""
    strides = [Int(1)] * len(sizes)
    for axis in reversed(range(len(sizes) - 1)):
        strides[axis] = strides[axis + 1] * (stored or sizes)[axis + 1]
    return View(memory, Int(), sizes, strides)


@dataclass(frozen=True)
class BufferParameter:
    element: ir.Type
    written: bool
    binding: tuple[int, int]


class Machine(ABC):
    """Builds one kernel. Its code goes into `entry`, before the terminator."""

    entry: ir.Block

    @abstractmethod
    def buffer(self, number: int) -> Memory:
        """The buffer at this place among the parameters."""

    @abstractmethod
    def add_scalar(self, kind: ir.Type) -> ir.Value:
        """The next parameter, which follows all the buffers."""

    @abstractmethod
    def shared(self, element: ir.Type, first_byte: int, count: int) -> Memory:
        """A part of the block's memory."""

    @abstractmethod
    def private(self, element: ir.Type, count: int) -> Memory:
        """An array for each thread. Indexed only by constants, it becomes registers."""

    @abstractmethod
    def thread(self) -> Int:
        """Its number in the block."""

    @abstractmethod
    def block(self) -> Int:
        """Its number in the launch, which may have a few more than were asked for."""

    @abstractmethod
    def barrier(self, whole_block: bool) -> None:
        """Of the block, or else of the warp."""

    @abstractmethod
    def load(self, memory: Memory, position: Int) -> ir.Value:
        """One element."""

    @abstractmethod
    def store(self, value: ir.Value, memory: Memory, position: Int) -> None:
        """One element."""

    @abstractmethod
    def fault_record(self) -> Memory:
        """The words of the launch's `fault_record`. Asking for it adds it to the interface."""

    @abstractmethod
    def set_atomically(self, memory: Memory, position: Int) -> ir.Value:
        """Sets a word that is 0 or 1 to 1, and returns what it was."""

    def finish(self) -> None:  # noqa: B027
        """Called once all the code is there."""


class ChunkCopier(Machine):
    """A machine that can copy `CHUNK_BYTES` from global to shared memory in one instruction."""

    @abstractmethod
    def is_aligned(self, memory: Memory) -> Truth:
        """Whether the memory begins at a multiple of `CHUNK_BYTES`."""

    @abstractmethod
    def copy_chunk(
        self, source: Memory, at: Int, target: Memory, to: Int, asynchronous: bool
    ) -> None:
        """Both positions are aligned."""
