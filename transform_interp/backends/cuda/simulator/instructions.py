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
from .memory import POISON, Clock, Memory
from .parser import Entry, Instruction
from .registers import TYPE, Registers, dtype_of, items

ADDRESS_BITS = 40  # a global address has its buffer's number above these
_HINTS = {"nc", "ca", "cg", "v2", "v4"}
_CHUNK = 16
_MMA = ("sync", "aligned", "m16n8k16", "row", "col", "f32")


@dataclass
class _Copy:
    """A `cp.async` of some lanes. `groups` is how many each had committed before it."""

    by: Instruction
    lanes: Array
    groups: Array
    sources: Array
    targets: Array


@dataclass(frozen=True)
class Work:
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
        self.registers = Registers(
            self.entry, self.count, {n: v.astype(np.uint32) for n, v in named.items()}
        )
        self.shared = Memory(
            "shared memory", np.full(len(blocks) * work.shared_bytes, POISON, np.uint8), len(blocks)
        )
        self.local = Memory(
            "local memory",
            np.full(self.count * self.entry.local_bytes, POISON, np.uint8),
            self.count,
        )
        self.committed, self.copies = np.zeros(self.count, np.int32), list[_Copy]()
        self.actions = list(map(self._action, self.entry.instructions))

    def watch(self, written: Sequence[Memory]) -> None:
        accesses = (
            i
            for i in self.entry.instructions
            if i.name in ("ld", "st") and "param" not in i.modifiers
        )
        granule = min((dtype_of(i.modifiers[-1]).itemsize for i in accesses), default=_CHUNK)
        for memory in (self.shared, *written):
            memory.watch(self.clock, granule)

    def _lanes(self) -> Array:
        return (
            self.numbers if self.registers.active is None else self.numbers[self.registers.active]
        )

    def _action(self, instruction: Instruction) -> Callable[[], None]:
        name, words, operands = instruction.name, instruction.modifiers, instruction.operands
        spelled = ".".join((name, *words))
        spaces = [word for word in words[:-1] if word not in _HINTS]
        is_access = name in ("ld", "st") and bool(words) and TYPE.fullmatch(words[-1]) is not None
        if spelled in ("bra", "bra.uni", "ret"):
            return lambda: None
        if is_access and spaces in (
            ["global"],
            ["shared"],
            ["local"],
            ["param"] * (name == "ld") or None,
        ):
            return partial(self._load if name == "ld" else self._store, instruction, spaces[0])
        if (spelled, operands) in (
            ("bar.sync", ("0",)),
            ("barrier.sync", ("0",)),
            ("bar.warp.sync", ("-1",)),
        ):
            return lambda: self.clock.meet(self._lanes(), "warp" not in words)
        if spelled in ("cp.async.cg.shared.global", "cp.async.ca.shared.global") and operands[
            2:
        ] == (str(_CHUNK),):
            return partial(self._start_copy, instruction)
        if re.fullmatch(r"atom(\.relaxed)?(\.gpu)?\.global\.exch\.b32", spelled):
            return partial(self._exchange, instruction)
        if spelled == "cp.async.commit_group":
            return lambda: np.add.at(self.committed, self._lanes(), 1)
        if spelled == "cp.async.wait_group":
            return partial(self._wait, int(operands[0]))
        if re.fullmatch(r"ldmatrix\.sync\.aligned\.m8n8\.x[24](\.trans)?\.shared\.b16", spelled):
            return partial(self._load_matrices, instruction)
        if name == "mma" and words in [(*_MMA, kind, kind, "f32") for kind in ("f16", "bf16")]:
            return partial(self._multiply, instruction)
        if (action := action_for(instruction)) is None:
            raise SimulatedFault(f"the simulator does not know {instruction}")
        return partial(action, self.registers)

    def _locate(
        self, space: str, addresses: Array, size: int, lanes: Array, by: Instruction
    ) -> list[tuple[Memory, Array, Array]]:
        """Each memory that these lanes reach, with which of them do, and their offsets in it."""
        if space != "global":
            memory = self.shared if space == "shared" else self.local
            memory.check_bounds(addresses, size, by)
            owners = lanes // self.work.threads if space == "shared" else lanes
            return [
                (
                    memory,
                    np.ones(len(lanes), bool),
                    addresses + owners.astype(np.int64) * memory.share,
                )
            ]
        found, numbers = [], (addresses + (1 << ADDRESS_BITS - 1)) >> ADDRESS_BITS
        for number in np.unique(numbers).tolist():
            if number not in self.work.buffers:
                raise SimulatedFault(f"out of bounds: {by} uses an address that is in no buffer")
            offsets = addresses[numbers == number] - (number << ADDRESS_BITS)
            self.work.buffers[number].check_bounds(offsets, size, by)
            found.append((self.work.buffers[number], numbers == number, offsets))
        return found

    def _read(
        self, space: str, addresses: Array, size: int, lanes: Array, by: Instruction
    ) -> Array:
        rows = np.zeros((len(lanes), size), np.uint8)
        for memory, some, offsets in self._locate(space, addresses, size, lanes, by):
            rows[some] = memory.read(offsets, size, lanes[some], by)
        return rows

    def _fetch(self, instruction: Instruction, space: str, size: int) -> Array:
        """A row for every lane, of which only the active ones are read."""
        lanes, rows = self._lanes(), np.zeros((self.count, size), np.uint8)
        if space == "param":
            name, _, offset = instruction.operands[1].strip("[]").partition("+")
            given = self.work.parameters[self.entry.parameters.index(name)]
            rows[:] = np.frombuffer(given, np.uint8, size, int(offset or 0))
        else:
            addresses = self.registers.address(instruction.operands[1])[lanes]
            rows[lanes] = self._read(space, addresses, size, lanes, instruction)
        return rows

    def _load(self, instruction: Instruction, space: str) -> None:
        targets, dtype = items(instruction.operands[0]), dtype_of(instruction.modifiers[-1])
        rows = self._fetch(instruction, space, len(targets) * dtype.itemsize)
        for target, column in zip(targets, rows.view(dtype).T):
            self.registers.write(target, column.copy())

    def _store(self, instruction: Instruction, space: str) -> None:
        lanes, (address, sources) = self._lanes(), instruction.operands
        columns = [
            self.registers.read(source, instruction.modifiers[-1]) for source in items(sources)
        ]
        rows, addresses = (
            np.stack(columns, 1)[lanes].view(np.uint8),
            self.registers.address(address)[lanes],
        )
        for memory, some, offsets in self._locate(
            space, addresses, rows.shape[1], lanes, instruction
        ):
            memory.write(offsets, rows[some], lanes[some], instruction)

    def _exchange(self, instruction: Instruction) -> None:
        """The lanes take turns, in order."""
        lanes, (target, address, source) = self._lanes(), instruction.operands
        given, found = self.registers.read(source, "b32"), np.zeros(self.count, np.uint32)
        addresses = self.registers.address(address)[lanes]
        for memory, some, offsets in self._locate("global", addresses, 4, lanes, instruction):
            words = memory.data.view(np.uint32)
            for lane, word in zip(lanes[some], offsets // 4):
                found[lane], words[word] = words[word], given[lane]
        self.registers.write(target, found)

    def _start_copy(self, instruction: Instruction) -> None:
        lanes = self._lanes()
        targets, sources = (
            self.registers.address(each)[lanes] for each in instruction.operands[:2]
        )
        self._read("global", sources, _CHUNK, lanes, instruction)  # it may be read as early as this
        ((_, _, targets),) = self._locate("shared", targets, _CHUNK, lanes, instruction)
        self.shared.reserve(targets, _CHUNK, lanes, instruction)
        self.copies.append(_Copy(instruction, lanes, self.committed[lanes], sources, targets))

    def _wait(self, in_flight: int) -> None:
        """A copy lands as late as it may: when its thread waits for its group."""
        waiting, left = np.isin(self.numbers, self._lanes()), []
        for copy in self.copies:
            due = waiting[copy.lanes] & (copy.groups < self.committed[copy.lanes] - in_flight)
            rows = self._read("global", copy.sources[due], _CHUNK, copy.lanes[due], copy.by)
            self.shared.land(copy.targets[due], rows, copy.lanes[due], copy.by)
            if not due.all():
                left.append(
                    _Copy(
                        copy.by,
                        *(
                            each[~due]
                            for each in (copy.lanes, copy.groups, copy.sources, copy.targets)
                        ),
                    )
                )
        self.copies = left

    def _load_matrices(self, instruction: Instruction) -> None:
        targets, rows = items(instruction.operands[0]), self._fetch(instruction, "shared", _CHUNK)
        for target, value in zip(
            targets, fragments.distribute(rows, len(targets), "trans" in instruction.modifiers)
        ):
            self.registers.write(target, value)

    def _multiply(self, instruction: Instruction) -> None:
        targets, *sources = map(items, instruction.operands)
        kinds = [f"{instruction.modifiers[-2]}x2"] * 2 + ["f32"]
        operands = (
            [self.registers.read(name, kind) for name in names]
            for names, kind in zip(sources, kinds)
        )
        for target, value in zip(targets, fragments.multiply(*operands)):
            self.registers.write(target, value)
