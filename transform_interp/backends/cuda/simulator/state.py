"""The state of a batch of threads: their registers, and the memory that they reach."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np

from ....program.targets import WARP
from ....runtime.arrays import Array
from ....runtime.gpu.device import SimulatedFault
from .memory import Memory
from .ordering import Order
from .parser import Entry, Instruction
from .races import Access
from .registers import Registers
from .traffic import Statistics

ADDRESS_BITS = 40  # a global address has its buffer's number above these
# A generic address of another state space has one of these numbers there.
WINDOWS = {space: (1 << 22) + n for n, space in enumerate(("shared", "local", "param"))}
Action = Callable[[], None]


@dataclass(frozen=True)
class Work:
    """What a launch runs, and on what. It is the same for all of the launch's batches.

    The simulator looks for races in shared memory, and in the `written` global buffers.
    """

    entry: Entry
    parameters: Sequence[bytes]
    blocks: int
    threads: int
    shared_bytes: int
    buffers: Mapping[int, Memory]
    written: Sequence[Memory] = ()
    statistics: Statistics | None = None
    history: list[Instruction] = field(default_factory=list)


class State:
    """A lane is a thread of the batch. Each block has `width` lanes, which make whole warps."""

    def __init__(self, work: Work, blocks: range) -> None:
        self.work, self.entry, self.blocks = work, work.entry, blocks
        self.order = Order(self.entry, work.threads, blocks, work.history)
        self.width = self.order.width
        self.count = len(blocks) * self.width
        self.numbers = np.arange(self.count, dtype=np.int32)
        self.ended = self.numbers % self.width >= work.threads
        self.signals = 0  # how often an mbarrier has changed
        self.registers = Registers(self.entry, self.count, self._named_values())
        shared_bytes = self.entry.shared.size + work.shared_bytes
        self.spaces = {
            "shared": Memory.poisoned("shared memory", shared_bytes, len(blocks)),
            "local": Memory.poisoned("local memory", self.entry.local.size, self.count),
            "param": self._parameters(),
        }
        self.shared = self.spaces["shared"]
        self.shared.watch(self.order, is_shared=True)
        for memory in work.written:
            memory.watch(self.order)

    def _named_values(self) -> dict[str, Array]:
        entry, work, thread = self.entry, self.work, self.numbers % self.width
        named: dict[str, Array | int] = {
            **{"%tid.x": thread, "%laneid": thread % WARP, "%ntid.x": work.threads},
            **{"%ctaid.x": self.numbers // self.width + self.blocks.start},
            **{"%nctaid.x": work.blocks, "WARP_SZ": WARP},
            **{f"%{name}.{axis}": 0 for name in ("tid", "ctaid") for axis in "yz"},
            **{f"%{name}.{axis}": 1 for name in ("ntid", "nctaid") for axis in "yz"},
            **{**entry.parameters.offsets, **entry.shared.offsets, **entry.local.offsets},
        }
        return {name: np.full(self.count, value, np.uint32) for name, value in named.items()}

    def _parameters(self) -> Memory:
        declared, given = self.entry.parameters, self.work.parameters
        sizes, given_sizes = list(declared.sizes.values()), list(map(len, given))
        if sizes != given_sizes:
            raise SimulatedFault(f"the kernel takes parameters of {sizes} bytes, not {given_sizes}")
        memory = Memory.poisoned("the parameters", declared.size)
        for offset, value in zip(declared.offsets.values(), given):
            memory.data[offset : offset + len(value)] = np.frombuffer(value, np.uint8)
        return memory

    def lanes(self) -> Array:
        """The lanes that run the current instruction."""
        active = self.registers.active
        return self.numbers if active is None else self.numbers[active]

    def by_block(self, lanes: Array, values: Array) -> Iterator[tuple[int, int, Array]]:
        """Splits the lanes by their block of the batch, and by their values of 32 bits."""
        keys = (lanes // self.width).astype(np.int64) << 32 | values
        for key in np.unique(keys).tolist():
            yield key >> 32, key & 0xFFFFFFFF, lanes[keys == key]

    def count_traffic(self, space: str, addresses: Array, size: int, access: Access) -> None:
        if (statistics := self.work.statistics) is None:
            return
        parts = {space: np.ones(len(addresses), bool)}
        if space == "generic":
            numbers = addresses >> ADDRESS_BITS
            parts = {"shared": numbers == WINDOWS["shared"], "global": numbers < WINDOWS["shared"]}
        for name, chosen in parts.items():
            statistics.record(access.by, name, addresses[chosen], size, access.lanes[chosen])

    def locate(
        self, space: str, addresses: Array, size: int, lanes: Array, by: Instruction
    ) -> list[tuple[Memory, Array | slice, Array]]:
        """Returns (memory, selection of `lanes`, offsets) for each memory that the lanes reach."""
        if space in self.spaces:
            memory = self.spaces[space]
            memory.check_bounds(addresses, size, by)
            owners = lanes // {"shared": self.width, "local": 1, "param": self.count}[space]
            return [(memory, slice(None), addresses + owners.astype(np.int64) * memory.pitch)]
        parts, numbers = [], (addresses + (1 << ADDRESS_BITS - 1)) >> ADDRESS_BITS
        windows = {number: name for name, number in WINDOWS.items() if space == "generic"}
        is_uniform = bool((numbers == numbers[:1]).all())
        for number in (numbers[:1] if is_uniform else np.unique(numbers)).tolist():
            chosen: Array | slice = slice(None) if is_uniform else numbers == number
            offsets = addresses[chosen] - (number << ADDRESS_BITS)
            if number in windows:
                ((memory, _, offsets),) = self.locate(
                    windows[number], offsets, size, lanes[chosen], by
                )
            elif number in self.work.buffers:
                memory = self.work.buffers[number]
                memory.check_bounds(offsets, size, by)
            else:
                raise SimulatedFault(f"out of bounds: {by} uses an address that is in no buffer")
            parts.append((memory, chosen, offsets))
        return parts

    def read(self, space: str, addresses: Array, size: int, access: Access) -> Array:
        """Returns a row of bytes for each address."""
        rows = np.zeros((len(addresses), size), np.uint8)
        for memory, chosen, offsets in self.locate(space, addresses, size, access.lanes, access.by):
            rows[chosen] = memory.read(offsets, size, access.only(chosen))
        return rows

    def read_starts(self, addresses: Array, counts: Array, size: int, access: Access) -> Array:
        """Reads `counts` bytes at each global address, and fills the row up with zeros."""
        if (whole := counts == size).all():
            return self.read("global", addresses, size, access)
        rows = np.zeros((len(addresses), size), np.uint8)
        rows[whole] = self.read("global", addresses[whole], size, access.only(whole))
        cut, byte = np.nonzero(np.arange(size) < np.where(whole, 0, counts)[:, None])
        rows[cut, byte] = self.read("global", addresses[cut] + byte, 1, access.only(cut))[:, 0]
        return rows

    def write(self, space: str, addresses: Array, rows: Array, access: Access) -> None:
        size = rows.shape[1]
        for memory, chosen, offsets in self.locate(space, addresses, size, access.lanes, access.by):
            memory.write(offsets, rows[chosen], access.only(chosen))
