"""Memory that knows who touched it last, and so notices races.

Two threads' accesses are ordered only by a barrier that both have passed in between.
"""

from typing import Any

import numpy as np

from ....program.targets import WARP
from ....runtime.arrays import Array
from ....runtime.gpu.device import SimulatedFault
from .parser import Instruction

POISON = 0xFF  # NaN, or -1
_NOBODY = -1


class Clock:
    """When each block and warp of a batch last met. Threads are numbered through the launch."""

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
        by_block = (earlier // self.threads == later // self.threads) & (
            when < self.block_met[lanes]
        )
        by_warp = (earlier // WARP == later // WARP) & (when < self.warp_met[lanes])
        return apart & ~by_block & ~by_warp

    def name(self, thread: Any) -> str:
        return f"thread {thread % self.threads} of block {thread // self.threads}"


class _Marks:
    """For each granule: a thread, the time, and the line of the instruction."""

    def __init__(self, count: int) -> None:
        self.who, self.when, self.line = np.full((3, count), _NOBODY, np.int32)

    def set(self, granules: Array, who: Array, when: Any, line: Any) -> None:
        self.who[granules], self.when[granules], self.line[granules] = who, when, line


class Memory:
    """`parts` equal shares of `data`: one for each block of shared memory, else one in all."""

    def __init__(self, name: str, data: Array, parts: int = 1) -> None:
        self.name, self.data, self.share = name, data, len(data) // parts
        self._clock: Clock | None = None

    def watch(self, clock: Clock, granule: int) -> None:
        """Begin to look for races, among accesses that are multiples of `granule` bytes."""
        continues, self._clock = self._clock is not None, clock
        if continues:  # with another batch of the launch, whose blocks may race with earlier ones
            return
        count, self._granule = -(-len(self.data) // granule), granule
        self._writer, self._reader, self._landing = (_Marks(count) for _ in range(3))
        # For a thread, a warp and a block: the last reader that is not in that of `_reader`. If
        # any read races with a write, one of these does.
        groups = (1, WARP, clock.threads) if self.share == len(self.data) else (1, WARP)
        self._other_readers = {size: _Marks(count) for size in groups}

    def unwatch(self) -> None:
        self._clock = None

    def check_bounds(self, offsets: Array, size: int, by: Instruction) -> None:
        if (outside := (offsets < 0) | (offsets + size > self.share)).any():
            first = int(offsets[outside][0])
            raise SimulatedFault(
                f"out of bounds: {by} touches byte {first:,} of {self.share:,} in {self.name}"
            )
        if (offsets % size).any():
            raise SimulatedFault(f"misaligned: {by} needs an address that is a multiple of {size}")

    def read(self, offsets: Array, size: int, lanes: Array, by: Instruction) -> Array:
        """A row of bytes for each lane."""
        if (clock := self._clock) is not None:
            granules, who = self._spread(offsets, size, lanes)
            self._check(granules, who, by, "reads", [(self._writer, "wrote")])
            last = self._reader
            before, when, line = last.who[granules], last.when[granules], last.line[granules]
            last.set(granules, who, clock.now, by.line)
            latest = last.who[granules]
            for threads, other in self._other_readers.items():
                group = latest // threads
                ousted = (before // threads != group) & (before != _NOBODY)
                other.set(granules[ousted], before[ousted], when[ousted], line[ousted])
                beside = who // threads != group
                other.set(granules[beside], who[beside], clock.now, by.line)
        return self.data[offsets[:, None] + np.arange(size)]

    def write(self, offsets: Array, rows: Array, lanes: Array, by: Instruction) -> None:
        if self._clock is not None:
            self._claim(self._writer, offsets, rows.shape[1], lanes, by)
        self.data[offsets[:, None] + np.arange(rows.shape[1])] = rows

    def reserve(self, offsets: Array, size: int, lanes: Array, by: Instruction) -> None:
        """For a copy that may land at any time from now until `land`."""
        self._claim(self._landing, offsets, size, lanes, by)

    def land(self, offsets: Array, rows: Array, lanes: Array, by: Instruction) -> None:
        assert self._clock is not None
        granules, who = self._spread(offsets, rows.shape[1], lanes)
        self._landing.who[granules] = _NOBODY
        self._writer.set(granules, who, self._clock.now, by.line)
        self.data[offsets[:, None] + np.arange(rows.shape[1])] = rows

    def _claim(
        self, marks: _Marks, offsets: Array, size: int, lanes: Array, by: Instruction
    ) -> None:
        assert self._clock is not None
        granules, who = self._spread(offsets, size, lanes)
        readers = self._reader, *self._other_readers.values()
        earlier = [(self._writer, "wrote"), *((each, "read") for each in readers)]
        self._check(granules, who, by, "writes", earlier)
        marks.set(granules, who, self._clock.now, by.line)
        self._report(marks.who[granules] != who, granules, who, by, "writes", marks, "writes too")

    def _spread(self, offsets: Array, size: int, lanes: Array) -> tuple[Array, Array]:
        assert self._clock is not None
        count = max(size // self._granule, 1)
        granules = offsets[:, None] // self._granule + np.arange(count)
        return granules.ravel(), np.repeat(lanes + self._clock.first_thread, count)

    def _check(
        self,
        granules: Array,
        who: Array,
        by: Instruction,
        does: str,
        earlier: list[tuple[_Marks, str]],
    ) -> None:
        assert self._clock is not None
        pending = self._landing.who[granules] != _NOBODY
        self._report(pending, granules, who, by, does, self._landing, "is still copying to")
        for marks, did in earlier:
            racing = self._clock.unordered(marks.who[granules], marks.when[granules], who)
            self._report(racing, granules, who, by, does, marks, f"{did} with no barrier between")

    def _report(
        self,
        wrong: Array,
        granules: Array,
        who: Array,
        by: Instruction,
        does: str,
        marks: _Marks,
        did: str,
    ) -> None:
        if wrong.any() and (clock := self._clock) is not None:
            first = int(np.argmax(wrong))
            granule = granules[first]
            raise SimulatedFault(
                f"race in {self.name}: {clock.name(who[first])} {does} byte "
                f"{granule * self._granule % self.share:,} ({by}), which "
                f"{clock.name(marks.who[granule])} {did} (line {marks.line[granule]})"
            )
