"""The interface through which the shared lowering emits code for one GPU target."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from mlir import ir

from ...ir import ops
from ...support.errors import Refusal
from .integers import Bool, Int
from .swizzles import BANK_BYTES, Swizzle

GLOBAL, SHARED, PRIVATE = "global", "shared", "private"
CHUNK_BYTES = 16


@dataclass(frozen=True)
class Memory:
    """An array of elements that begins at `start`. A nonzero `swizzled_row` is its row length.

    A `panel` is the shape of the parts into which `panels.py` cuts the rows.
    """

    space: str
    element: ir.Type
    handle: Any
    start: Int = Int()  # noqa: RUF009 - it is frozen
    swizzled_row: int = 0
    panel: tuple[int, int] | None = None

    @property
    def chunk_elements(self) -> int:
        """How many elements make up the `CHUNK_BYTES` that one instruction can copy."""
        return CHUNK_BYTES // (ops.element_bytes(self.element) or 1)

    def position(self, index: Int) -> Int:
        """Where the element with this row-major index is stored.

        Swizzling permutes a row's chunks by the row's number, so that a column of 8 chunks
        touches every bank once.
        """
        width, row = self.chunk_elements, self.swizzled_row
        if self.panel is not None and self.panel[1] < row:
            index, row = self._across_panels(index, *self.panel), self.panel[1]
        swizzle = Swizzle.for_stride(row, width, width * BANK_BYTES // CHUNK_BYTES)
        return self.start + (index if swizzle is None else swizzle.position(index))

    def _across_panels(self, index: Int, rows: int, columns: int) -> Int:
        whole_rows = index.offset // self.swizzled_row  # becomes an immediate offset
        rest = index - whole_rows * self.swizzled_row
        row, column = rest // self.swizzled_row + whole_rows, rest % self.swizzled_row
        return (column // columns * rows + row) * columns + column % columns


Address = tuple[Memory, Int]  # a memory, and a position in it
NOWHERE = Memory("nowhere", None, None)  # for a buffer of which only the sizes are used


@dataclass(frozen=True)
class View:
    memory: Memory
    offset: Int
    sizes: list[Int]
    strides: list[Int]

    def position(self, indices: Sequence[Int]) -> Int:
        terms = (index * stride for index, stride in zip(indices, self.strides))
        return self.memory.position(sum(terms, self.offset))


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


def unsupported(op: ir.Operation, detail: str = "") -> Refusal:
    cause = f"a GPU target cannot compile {op.name}{detail}"
    return Refusal(cause, fix="put it on the CPU with on_host", op=op)


class TargetEmitter(ABC):
    """Builds one GPU function. Its code goes into `entry`, before the terminator."""

    entry: ir.Block

    @abstractmethod
    def buffer(self, number: int) -> Memory:
        """The buffer parameter with this number."""

    @abstractmethod
    def add_scalar(self, type_: ir.Type) -> ir.Value:
        """Adds a scalar parameter. The scalars follow all the buffers."""

    @abstractmethod
    def shared(self, element: ir.Type, first_byte: int, count: int) -> Memory:
        """An array in the block's shared memory. The emitter may permute its elements, so nothing
        can pass from one array to another through bytes that they have in common."""

    @abstractmethod
    def private(self, element: ir.Type, count: int) -> Memory:
        """An array for each thread. If only constants index it, it becomes registers."""

    @abstractmethod
    def thread(self) -> Int:
        """The thread's number in its block."""

    @abstractmethod
    def block(self) -> Int:
        """The block's number. A launch may have a few more blocks than were asked for."""

    @abstractmethod
    def barrier(self, threads: int) -> None:
        """Emits a barrier for this thread's group, which has that many threads."""

    @abstractmethod
    def load(self, memory: Memory, position: Int) -> ir.Value:
        """Loads one element."""

    @abstractmethod
    def store(self, value: ir.Value, memory: Memory, position: Int) -> None:
        """Stores one element."""

    @abstractmethod
    def fault_record(self) -> Memory:
        """The launch's fault record. The first call adds it to the function's interface."""

    @abstractmethod
    def set_atomically(self, memory: Memory, position: Int) -> ir.Value:
        """Sets a word that is 0 or 1 to 1, and returns what it was."""

    def likely(self, condition: Bool) -> Bool:
        """The condition, with a hint that the code for its failure belongs out of the way."""
        return condition

    def unhoisted(self, number: Int) -> Int:
        """The same number, but what is computed from it stays in its loop, to save registers."""
        return number

    def finish(self) -> None:  # noqa: B027
        """Called after all the code has been emitted."""


class Approximator(TargetEmitter):
    """An emitter with fast instructions for some functions, which take subnormal numbers for 0."""

    @abstractmethod
    def approximate(self, function: str, x: ir.Value) -> ir.Value:
        """`function` is "exp2", "reciprocal" or "rsqrt", and `x` is an f32."""

    @abstractmethod
    def product_rounded_down(self, x: ir.Value, y: ir.Value) -> ir.Value:
        """Multiplies two f32, rounding towards -inf."""


class Shuffler(TargetEmitter):
    """An emitter whose warps can exchange scalars. All of a warp's lanes must run each shuffle."""

    @abstractmethod
    def shuffle(self, value: ir.Value, lane: Int) -> ir.Value:
        """What `value` is in the given lane."""

    @abstractmethod
    def shuffle_xor(self, value: ir.Value, mask: int) -> ir.Value:
        """What `value` is in the lane whose number differs from this one's in the bits `mask`."""


class VectorAccessor(TargetEmitter):
    """An emitter that can load or store consecutive elements in one instruction.

    Their size is a power of two up to `CHUNK_BYTES`, and their address must be a multiple of it.
    """

    @abstractmethod
    def is_aligned(self, memory: Memory, to_bytes: int = CHUNK_BYTES) -> Bool:
        """Whether the memory begins at a multiple of `to_bytes`."""

    @abstractmethod
    def load_vector(self, memory: Memory, position: Int, count: int) -> list[ir.Value]:
        """Loads `count` elements."""

    @abstractmethod
    def store_vector(self, elements: Sequence[ir.Value], memory: Memory, position: Int) -> None:
        """Stores the elements."""


class ChunkCopier(VectorAccessor):
    """An emitter that can copy up to `CHUNK_BYTES` from global to shared memory at once."""

    @abstractmethod
    def copy_piece(self, source: Address, destination: Address, count: int, read: Int) -> None:
        """Starts to copy `read` of `count` elements, and to fill the rest with zeros.

        The `count` elements have 4, 8 or 16 bytes, and both addresses are multiples of that.
        """

    @abstractmethod
    def copy_piece_now(self, source: Address, destination: Address, count: int, read: Bool) -> None:
        """Like `copy_piece`, but through registers. It reads either all the elements or none."""
