"""Memory that records which threads accessed it last, and so detects data races.

Two threads' accesses are ordered only by a barrier that both have passed in between.
"""

from typing import Any, NamedTuple

import numpy as np

from ....program.targets import WARP
from ....runtime.arrays import Array
from ....runtime.gpu.device import SimulatedFault
from .parser import Instruction

POISON = 0xFF  # NaN, or -1
_NOBODY = -1


class Clock:
    """When each lane last passed a block or warp barrier. Thread numbers run over the launch."""

    def __init__(self, lanes: int, threads: int, first_block: int) -> None:
        self.threads, self.first_thread, self.now = threads, first_block * threads, 1
        self.block_met, self.warp_met = np.zeros((2, lanes), np.int32)

    def meet(self, lanes: Array, whole_block: bool) -> None:
        self.now += 1
        (self.block_met if whole_block else self.warp_met)[lanes] = self.now

    def unordered(self, earlier: Array, when: Array, later: Array) -> Array:
        apart = (earlier != later) & (earlier != _NOBODY)
        if not apart.any():
            return apart
        lanes = np.maximum(earlier - self.first_thread, 0)  # an earlier batch has other blocks
        same_block = earlier // self.threads == later // self.threads
        by_block = same_block & (when < self.block_met[lanes])
        by_warp = (earlier // WARP == later // WARP) & (when < self.warp_met[lanes])
        return apart & ~by_block & ~by_warp

    def name(self, thread: Any) -> str:
        return f"thread {thread % self.threads} of block {thread // self.threads}"


class _Use(NamedTuple):
    """One instruction's use of memory: thread `who[n]` touches `granules[n]`."""

    granules: Array
    who: Array
    by: Instruction
    verb: str


class _Log:
    """For each granule of memory, one access: its thread, its time and its line of the PTX."""

    def __init__(self, count: int) -> None:
        self.who, self.when, self.line = np.full((3, count), _NOBODY, np.int32)

    def set(self, granules: Array, who: Array, when: Any, line: Any) -> None:
        self.who[granules], self.when[granules], self.line[granules] = who, when, line


class Memory:
    """`data` is split into `parts` equal shares, such as each block's shared memory."""

    def __init__(self, name: str, data: Array, parts: int = 1) -> None:
        self.name, self.data, self.share = name, data, len(data) // parts
        self._clock: Clock | None = None

    @staticmethod
    def poisoned(name: str, share: int, parts: int = 1) -> "Memory":
        return Memory(name, np.full(parts * share, POISON, np.uint8), parts)

    def watch(self, clock: Clock, granule: int) -> None:
        """Begins to look for races, among accesses that are multiples of `granule` bytes."""
        continues, self._clock = self._clock is not None, clock
        if continues:  # with another batch of the launch, whose blocks may race with earlier ones
            return
        count, self._granule = -(-len(self.data) // granule), granule
        self._writer, self._reader, self._copier = (_Log(count) for _ in range(3))
        # The last reader from a different thread, warp and block than the one in `_reader`. If any
        # read races with a write, one of these four does.
        groups = (1, WARP, clock.threads) if self.share == len(self.data) else (1, WARP)
        self._other_readers = {size: _Log(count) for size in groups}

    def unwatch(self) -> None:
        self._clock = None

    def check_bounds(self, offsets: Array, size: int, by: Instruction) -> None:
        if (outside := (offsets < 0) | (offsets + size > self.share)).any():
            first = int(offsets[outside][0])
            where = f"byte {first:,} of {self.share:,} in {self.name}"
            raise SimulatedFault(f"out of bounds: {by} touches {where}")
        if (offsets % size).any():
            raise SimulatedFault(f"misaligned: {by} needs an address that is a multiple of {size}")

    def read(self, offsets: Array, size: int, lanes: Array, by: Instruction) -> Array:
        """Returns a row of bytes for each lane."""
        if (clock := self._clock) is not None:
            access = self._access(offsets, size, lanes, by, "reads")
            granules, who = access.granules, access.who
            self._check(access, [(self._writer, "wrote")])
            last = self._reader
            before, when, line = last.who[granules], last.when[granules], last.line[granules]
            last.set(granules, who, clock.now, by.line)
            latest = last.who[granules]
            for threads, other in self._other_readers.items():
                group = latest // threads
                displaced = (before // threads != group) & (before != _NOBODY)
                other.set(granules[displaced], before[displaced], when[displaced], line[displaced])
                elsewhere = who // threads != group
                other.set(granules[elsewhere], who[elsewhere], clock.now, by.line)
        return self.data[offsets[:, None] + np.arange(size)]

    def write(self, offsets: Array, rows: Array, lanes: Array, by: Instruction) -> None:
        if self._clock is not None:
            self._claim(self._writer, offsets, rows.shape[1], lanes, by)
        self.data[offsets[:, None] + np.arange(rows.shape[1])] = rows

    def reserve(self, offsets: Array, size: int, lanes: Array, by: Instruction) -> None:
        """Claims the bytes for a copy that may write them at any time until `complete`."""
        self._claim(self._copier, offsets, size, lanes, by)

    def complete(self, offsets: Array, rows: Array, lanes: Array, by: Instruction) -> None:
        assert self._clock is not None
        granules, who, *_ = self._access(offsets, rows.shape[1], lanes, by, "writes")
        self._copier.who[granules] = _NOBODY
        self._writer.set(granules, who, self._clock.now, by.line)
        self.data[offsets[:, None] + np.arange(rows.shape[1])] = rows

    def _claim(self, log: _Log, offsets: Array, size: int, lanes: Array, by: Instruction) -> None:
        """Checks a write against all earlier accesses, and records it in `log`."""
        assert self._clock is not None
        access = self._access(offsets, size, lanes, by, "writes")
        readers = self._reader, *self._other_readers.values()
        self._check(access, [(self._writer, "wrote"), *((reader, "read") for reader in readers)])
        log.set(access.granules, access.who, self._clock.now, by.line)
        self._report(log.who[access.granules] != access.who, access, log, "writes too")

    def _access(self, offsets: Array, size: int, lanes: Array, by: Instruction, verb: str) -> _Use:
        assert self._clock is not None
        count = max(size // self._granule, 1)
        granules = offsets[:, None] // self._granule + np.arange(count)
        return _Use(granules.ravel(), np.repeat(lanes + self._clock.first_thread, count), by, verb)

    def _check(self, access: _Use, earlier: list[tuple[_Log, str]]) -> None:
        assert self._clock is not None
        pending = self._copier.who[access.granules] != _NOBODY
        self._report(pending, access, self._copier, "is still copying to")
        for log, verb in earlier:
            who, when = log.who[access.granules], log.when[access.granules]
            racing = self._clock.unordered(who, when, access.who)
            self._report(racing, access, log, f"{verb} with no barrier between")

    def _report(self, racing: Array, access: _Use, log: _Log, other_did: str) -> None:
        if racing.any() and (clock := self._clock) is not None:
            first = int(np.argmax(racing))
            granule = access.granules[first]
            raise SimulatedFault(
                f"race in {self.name}: {clock.name(access.who[first])} {access.verb} byte "
                f"{granule * self._granule % self.share:,} ({access.by}), which "
                f"{clock.name(log.who[granule])} {other_did} (line {log.line[granule]})"
            )
