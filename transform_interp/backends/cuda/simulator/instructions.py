"""The state of a batch of threads, and what each instruction other than a branch does to it."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np

from ....runtime.arrays import Array
from ....runtime.gpu.device import SimulatedFault
from . import fragments
from .arithmetic import action_for
from .memory import Clock, Memory
from .parser import Entry, Instruction
from .registers import TYPE, Registers, dtype_of, items

ADDRESS_BITS = 40  # a global address has its buffer's number above these
_HINTS = {"nc", "ca", "cg", "v2", "v4"}
_SPACES = {"ld": ("global", "shared", "local", "param"), "st": ("global", "shared", "local")}
_BARRIERS = {"bar.sync": "0", "barrier.sync": "0", "bar.warp.sync": "-1"}  # with their operands
_CHUNK = 16
_MMA = ("sync", "aligned", "m16n8k16", "row", "col", "f32")


@dataclass
class _Copy:
    """A `cp.async` in flight. `groups` is how many groups each lane had committed before it."""

    by: Instruction
    lanes: Array
    groups: Array
    sources: Array
    destinations: Array

    def only(self, mask: Array) -> "_Copy":
        arrays = self.lanes, self.groups, self.sources, self.destinations
        return _Copy(self.by, *(array[mask] for array in arrays))


@dataclass(frozen=True)
class Work:
    """What a launch runs, and on what. It is the same for all of the launch's batches."""

    entry: Entry
    shared_symbols: Sequence[str]
    parameters: Sequence[bytes]
    threads: int
    shared_bytes: int
    buffers: Mapping[int, Memory]


class Executor:
    """`actions` has a function for each instruction, which acts on the active lanes."""

    def __init__(self, work: Work, blocks: range) -> None:
        self.work, self.entry, self.count = work, work.entry, len(blocks) * work.threads
        self.numbers = np.arange(self.count, dtype=np.int32)
        self.clock = Clock(self.count, work.threads, blocks.start)
        named = {
            "%tid.x": self.numbers % work.threads,
            "%ctaid.x": self.numbers // work.threads + blocks.start,
            **dict.fromkeys(work.shared_symbols, 0 * self.numbers),
            **{name: 0 * self.numbers + at for name, at in self.entry.local_symbols.items()},
        }
        named = {name: value.astype(np.uint32) for name, value in named.items()}
        self.registers = Registers(self.entry, self.count, named)
        self.shared = Memory.poisoned("shared memory", work.shared_bytes, len(blocks))
        self.local = Memory.poisoned("local memory", self.entry.local_bytes, self.count)
        self.committed, self.copies = np.zeros(self.count, np.int32), list[_Copy]()
        self.actions = list(map(self._action, self.entry.instructions))

    def watch(self, written: Sequence[Memory]) -> None:
        accesses = (i for i in self.entry.instructions if i.name in ("ld", "st"))
        types = (access.modifiers[-1] for access in accesses if "param" not in access.modifiers)
        granule = min((dtype_of(type_).itemsize for type_ in types), default=_CHUNK)
        for memory in (self.shared, *written):
            memory.watch(self.clock, granule)

    def _lanes(self) -> Array:
        active = self.registers.active
        return self.numbers if active is None else self.numbers[active]

    def _action(self, instruction: Instruction) -> Callable[[], None]:
        name, words, operands = instruction.name, instruction.modifiers, instruction.operands
        mnemonic = ".".join((name, *words))
        spaces = [word for word in words[:-1] if word not in _HINTS]
        is_access = name in _SPACES and bool(words) and TYPE.fullmatch(words[-1]) is not None
        if mnemonic in ("bra", "bra.uni", "ret"):
            return lambda: None
        if is_access and len(spaces) == 1 and spaces[0] in _SPACES[name]:
            return partial(self._load if name == "ld" else self._store, instruction, spaces[0])
        if mnemonic in _BARRIERS and operands == (_BARRIERS[mnemonic],):
            return lambda: self.clock.meet(self._lanes(), "warp" not in words)
        is_copy = mnemonic in ("cp.async.cg.shared.global", "cp.async.ca.shared.global")
        if is_copy and operands[2:] == (str(_CHUNK),):
            return partial(self._start_copy, instruction)
        if re.fullmatch(r"atom(\.relaxed)?(\.gpu)?\.global\.exch\.b32", mnemonic):
            return partial(self._exchange, instruction)
        if mnemonic == "cp.async.commit_group":
            return lambda: np.add.at(self.committed, self._lanes(), 1)
        if mnemonic == "cp.async.wait_group":
            return partial(self._wait, int(operands[0]))
        if re.fullmatch(r"ldmatrix\.sync\.aligned\.m8n8\.x[24](\.trans)?\.shared\.b16", mnemonic):
            return partial(self._load_matrices, instruction)
        if name == "mma" and words in [(*_MMA, type_, type_, "f32") for type_ in ("f16", "bf16")]:
            return partial(self._multiply, instruction)
        if (action := action_for(instruction)) is None:
            raise SimulatedFault(f"the simulator does not know {instruction}")
        return partial(action, self.registers)

    def _locate(
        self, space: str, addresses: Array, size: int, lanes: Array, by: Instruction
    ) -> list[tuple[Memory, Array, Array]]:
        """Returns (memory, mask over `lanes`, offsets) for each memory that the lanes reach."""
        if space != "global":
            memory = self.shared if space == "shared" else self.local
            memory.check_bounds(addresses, size, by)
            owners = lanes // self.work.threads if space == "shared" else lanes
            offsets = addresses + owners.astype(np.int64) * memory.share
            return [(memory, np.ones(len(lanes), bool), offsets)]
        parts, numbers = [], (addresses + (1 << ADDRESS_BITS - 1)) >> ADDRESS_BITS
        for number in np.unique(numbers).tolist():
            if number not in self.work.buffers:
                raise SimulatedFault(f"out of bounds: {by} uses an address that is in no buffer")
            offsets = addresses[numbers == number] - (number << ADDRESS_BITS)
            self.work.buffers[number].check_bounds(offsets, size, by)
            parts.append((self.work.buffers[number], numbers == number, offsets))
        return parts

    def _read(
        self, space: str, addresses: Array, size: int, lanes: Array, by: Instruction
    ) -> Array:
        rows = np.zeros((len(lanes), size), np.uint8)
        for memory, mask, offsets in self._locate(space, addresses, size, lanes, by):
            rows[mask] = memory.read(offsets, size, lanes[mask], by)
        return rows

    def _fetch(self, instruction: Instruction, space: str, size: int) -> Array:
        """Returns a row of bytes for every lane, but reads memory only for the active lanes."""
        lanes, rows = self._lanes(), np.zeros((self.count, size), np.uint8)
        if space == "param":
            name, _, offset = instruction.operands[1].strip("[]").partition("+")
            parameter = self.work.parameters[self.entry.parameters.index(name)]
            rows[:] = np.frombuffer(parameter, np.uint8, size, int(offset or 0))
        else:
            addresses = self.registers.address(instruction.operands[1])[lanes]
            rows[lanes] = self._read(space, addresses, size, lanes, instruction)
        return rows

    def _load(self, instruction: Instruction, space: str) -> None:
        outputs, dtype = items(instruction.operands[0]), dtype_of(instruction.modifiers[-1])
        rows = self._fetch(instruction, space, len(outputs) * dtype.itemsize)
        for output, column in zip(outputs, rows.view(dtype).T):
            self.registers.write(output, column.copy())

    def _store(self, instruction: Instruction, space: str) -> None:
        lanes, (address, sources) = self._lanes(), instruction.operands
        type_, addresses = instruction.modifiers[-1], self.registers.address(address)[lanes]
        columns = [self.registers.read(source, type_) for source in items(sources)]
        rows = np.stack(columns, 1)[lanes].view(np.uint8)
        size = rows.shape[1]
        for memory, mask, offsets in self._locate(space, addresses, size, lanes, instruction):
            memory.write(offsets, rows[mask], lanes[mask], instruction)

    def _exchange(self, instruction: Instruction) -> None:
        """The lanes take turns, in order."""
        lanes, (output, address, source) = self._lanes(), instruction.operands
        new, old = self.registers.read(source, "b32"), np.zeros(self.count, np.uint32)
        addresses = self.registers.address(address)[lanes]
        for memory, mask, offsets in self._locate("global", addresses, 4, lanes, instruction):
            words = memory.data.view(np.uint32)
            for lane, word in zip(lanes[mask], offsets // 4):
                old[lane], words[word] = words[word], new[lane]
        self.registers.write(output, old)

    def _start_copy(self, instruction: Instruction) -> None:
        lanes = self._lanes()
        offsets, sources = (self.registers.address(a)[lanes] for a in instruction.operands[:2])
        self._read("global", sources, _CHUNK, lanes, instruction)  # it may be read as early as this
        ((_, _, offsets),) = self._locate("shared", offsets, _CHUNK, lanes, instruction)
        self.shared.reserve(offsets, _CHUNK, lanes, instruction)
        self.copies.append(_Copy(instruction, lanes, self.committed[lanes], sources, offsets))

    def _wait(self, in_flight: int) -> None:
        """A copy completes as late as it may: when its thread waits for its group."""
        waiting, remaining = np.isin(self.numbers, self._lanes()), []
        for copy in self.copies:
            due = waiting[copy.lanes] & (copy.groups < self.committed[copy.lanes] - in_flight)
            done = copy.only(due)
            rows = self._read("global", done.sources, _CHUNK, done.lanes, copy.by)
            self.shared.complete(done.destinations, rows, done.lanes, copy.by)
            if not due.all():
                remaining.append(copy.only(~due))
        self.copies = remaining

    def _load_matrices(self, instruction: Instruction) -> None:
        outputs, rows = items(instruction.operands[0]), self._fetch(instruction, "shared", _CHUNK)
        values = fragments.distribute(rows, len(outputs), "trans" in instruction.modifiers)
        for output, value in zip(outputs, values):
            self.registers.write(output, value)

    def _multiply(self, instruction: Instruction) -> None:
        outputs, *sources = map(items, instruction.operands)
        types = [f"{instruction.modifiers[-2]}x2"] * 2 + ["f32"]
        read = self.registers.read
        operands = ([read(name, type_) for name in names] for names, type_ in zip(sources, types))
        for output, value in zip(outputs, fragments.multiply(*operands)):
            self.registers.write(output, value)
