"""Which accesses happen before which, by vector clocks.

Time counts the launch's accesses. Each access is made by an *agent*: a thread, one of the streams
of asynchronous work that a thread starts, or a barrier, to which TMA loads belong. A thread *knows*
an agent up to time T if all of that agent's accesses before T happen before its own next one.

    time  7   thread 3 starts a cp.async     logged as a write by the copies of thread 3
    time  8   thread 3 commits, and waits    thread 3 knows its copies up to 8
              all threads pass a barrier     each knows what any of them knew
    time  8   thread 5 reads those bytes     7 < 8, so this is no race

So a transfer moves its data at once, and what counts is whether a thread may rely on that yet. No
answer depends on the order in which the simulator happened to run the threads.

Threads that synchronize know the same, so they share a row of times, with a column for each agent
of their block. What a thread knows of its own streams is kept beside the rows. A row has two more
*planes*, with the part that a proxy fence for shared or for global memory has followed.
"""

from enum import IntEnum
from typing import Any

import numpy as np

from ....program.targets import WARP
from ....runtime.arrays import Array
from .parser import Entry, Instruction

WARPGROUP = 4 * WARP
KNOWN, FENCED_SHARED, FENCED_GLOBAL = range(3)
_BARRIERS = 256  # columns, in a kernel that may have mbarriers
_ALWAYS = np.iinfo(np.int32).max


class Stream(IntEnum):
    """The kinds of agent that belong to threads. The first two use the generic proxy."""

    THREAD = 0
    COPIES = 1
    STORE_READS = 2
    STORE_WRITES = 3
    MULTIPLIES = 4  # one for each warpgroup
    PROGRESS = 5  # one for each warp. It says how far the warp has run, and orders no access.


class Order:
    """`history` has the instruction of each time, and goes on from batch to batch."""

    def __init__(self, entry: Entry, threads: int, blocks: range, history: list[Instruction]):
        self.threads, self.blocks, self.history = threads, blocks, history
        self.width = width = threads + -threads % WARP
        self.has_async_proxy = any(
            i.name in ("mbarrier", "wgmma", "fence") or "bulk" in i.modifiers
            for i in entry.instructions
        )
        self.streams, planes = (len(Stream), 3) if self.has_async_proxy else (2, 1)
        all_streams = self.streams + (-(-_BARRIERS // width) if self.has_async_proxy else 1)
        self.first_barrier, self.columns = self.streams * width, all_streams * width
        block, thread = np.divmod(np.arange(len(blocks) * width), width)
        self.first_agent = (block + blocks.start) * self.columns  # of each lane's block
        self.own_columns = np.full((all_streams, len(thread)), -1)
        for stream in list(Stream)[: self.streams]:
            sharing = {Stream.MULTIPLIES: WARPGROUP, Stream.PROGRESS: WARP}.get(stream, 1)
            self.own_columns[stream] = stream * width + thread - thread % sharing
        self.own = np.zeros((planes, all_streams, len(thread)), np.int32)
        self.own[KNOWN, Stream.THREAD] = _ALWAYS
        if self.has_async_proxy:
            self.own[KNOWN, Stream.PROGRESS] = _ALWAYS
        self.rows: Array = np.zeros((len(blocks), planes, self.columns), np.int32)
        self.view, self._used = block, len(blocks)
        self._floors = np.zeros(len(blocks), np.int64)

    @property
    def now(self) -> int:
        """Later than all that has happened. Time starts at 1, since 0 stands for never."""
        return len(self.history) + 1

    def tick(self, by: Instruction) -> int:
        self.history.append(by)
        return len(self.history)

    def knows(self, lanes: Array, columns: Any, planes: Any = KNOWN) -> Array:
        streams = columns // self.width
        is_own = self.own_columns[streams, lanes] == columns
        own = np.where(is_own, self.own[planes, streams, lanes], 0)
        return np.maximum(self.rows[self.view[lanes], planes, columns], own)

    def floor(self, lanes: Array) -> Array:
        """The time up to which each lane knows all the threads of its block."""
        return self._floors[self.view[lanes]]

    def multiplies_of(self, threads: Any) -> Any:
        return Stream.MULTIPLIES * self.width + threads - threads % WARPGROUP

    def joined(self, lanes: Array, groups: Array | None = None) -> Array:
        """A row for each group of lanes, with all that they know. Groups are numbered from 0."""
        groups = np.zeros(len(lanes), np.int64) if groups is None else groups
        owners, views = np.divmod(np.unique(groups * self._used + self.view[lanes]), self._used)
        rows = self.rows[views]
        if len(rows) > owners[-1] + 1:
            rows = np.maximum.reduceat(rows, np.flatnonzero(np.diff(owners, prepend=-1)))
        columns = self.own_columns[: self.streams, lanes]
        own = np.minimum(self.own[:, : self.streams, lanes], self.now)
        for plane, times in zip(rows.swapaxes(0, 1), own):
            plane[groups, columns] = np.maximum(plane[groups, columns], times)
        return rows

    def meet(self, lanes: Array, keys: Array) -> None:
        """The lanes that have the same key pass a barrier together."""
        groups = np.unique(keys, return_inverse=True)[1]
        self._assign(lanes, self.joined(lanes, groups), groups)

    def learn(self, lanes: Array, row: Array) -> None:
        """The lanes are of one block."""
        views, which = np.unique(self.view[lanes], return_inverse=True)
        self._assign(lanes, np.maximum(self.rows[views], row), which)

    def fence(self, lanes: Array, planes: list[int]) -> None:
        views, which = np.unique(self.view[lanes], return_inverse=True)
        rows = self.rows[views]
        for plane in planes:
            rows[:, plane] = rows[:, KNOWN]
            self.own[plane][:, lanes] = np.minimum(self.own[KNOWN][:, lanes], self.now)
        self._assign(lanes, rows, which)

    def _assign(self, lanes: Array, rows: Array, which: Array) -> None:
        if self._used + len(rows) > len(self.rows):
            live, self.view = np.unique(self.view, return_inverse=True)
            self._used, room = len(live), 2 * (len(live) + len(rows)) + 8
            kept = np.empty((room, *rows.shape[1:]), np.int32)
            kept[: self._used] = self.rows[live]
            self.rows, self._floors = kept, np.resize(self._floors[live], room)
        new = slice(self._used, self._used + len(rows))
        self.rows[new], self._floors[new] = rows, rows[:, KNOWN, : self.threads].min(1)
        self.view[lanes], self._used = new.start + which, new.stop

    def name(self, lane: Any) -> str:
        return f"thread {lane % self.width} of block {self.blocks[lane // self.width]}"


class Groups:
    """The groups of asynchronous work that each lane has committed, and may wait for."""

    def __init__(self, order: Order, entry: Entry) -> None:
        waits = (i for i in entry.instructions if "wait_group" in i.modifiers)
        depth = 1 + max((int(wait.operands[0], 0) for wait in waits), default=0)
        self._order, self._ends = order, np.zeros((depth, len(order.view)), np.int32)

    def commit(self, lanes: Array, end: Array | int) -> None:
        """The group has the work from before the time `end`."""
        self._ends[1:, lanes] = self._ends[:-1, lanes]
        self._ends[0, lanes] = end

    def wait(self, lanes: Array, stream: Stream, in_flight: int) -> None:
        known = self._order.own[KNOWN, stream]
        known[lanes] = np.maximum(known[lanes], self._ends[in_flight, lanes])
