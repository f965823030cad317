"""Logs the accesses to a memory, and finds two that conflict where neither happens first.

A *stamp* has an access's time in its high half and its agent in the low half, or is 0 for none.
Each granule of memory has the stamp of its last write, and stamps of the reads since then.
"""

from typing import NamedTuple, NoReturn

import numpy as np

from ....program.targets import WARP
from ....runtime.arrays import Array
from ....runtime.gpu.device import SimulatedFault
from .ordering import FENCED_GLOBAL, FENCED_SHARED, KNOWN, WARPGROUP, Order, Stream
from .parser import Instruction

LARGEST_ACCESS = 16
_AGENT = (1 << 32) - 1


class Access(NamedTuple):
    """`lanes` start the accesses. `agents` has the columns of those that make them, if others."""

    by: Instruction
    lanes: Array
    agents: Array | None = None
    is_async_proxy: bool = False

    def only(self, chosen: Array | slice) -> "Access":
        agents = None if self.agents is None else self.agents[chosen]
        return self._replace(lanes=self.lanes[chosen], agents=agents)


class _Use(NamedTuple):
    """`granules` has a row for each lane of the access."""

    access: Access
    granules: Array
    verb: str


class RaceDetector:
    """Shared memory has a slot of readers for each warp, each warpgroup's wgmma, and TMA stores.

    A slot has the last reader, and the last one that is another thread. Global memory has one
    slot, which also has the last reader of another warp and of another block.
    """

    def __init__(self, name: str, data: Array, pitch: int, order: Order, is_shared: bool) -> None:
        self._data = data
        self.name, self._pitch, self.order, self._is_shared = name, pitch, order, is_shared
        self._slot_of = _slots(order) if is_shared else np.zeros(order.columns, np.int64)
        self._thread_slots = order.width // WARP if is_shared else 0
        self._apart = (1,) if is_shared else (1, WARP, order.columns)
        self._granule, count = LARGEST_ACCESS, -(-len(data) // LARGEST_ACCESS)
        self._writes = np.zeros(count, np.int64)
        self._reads: Array | None = None  # by granule, slot and kind of reader

    def read(self, offsets: Array, size: int, access: Access) -> None:
        use = self._use(offsets, size, access, "reads")
        self._check_writes(use)
        if self._reads is None:
            shape = len(self._writes), self._slot_of.max() + 1, 1 + len(self._apart)
            self._reads = np.zeros(shape, np.int64)
        _, slots, kinds = self._reads.shape
        log, stamps = self._reads.reshape(-1), self._stamps(access)
        at = (use.granules * slots + self._slot_of[self._columns(access), None]) * kinds
        before = log[at]
        log[at] = stamps
        latest = log[at] & _AGENT
        for kind, agents in enumerate(self._apart, 1):
            group = latest // agents
            displaced = ((before & _AGENT) // agents != group) & (before != 0)
            log[at[displaced] + kind] = before[displaced]
            elsewhere = (stamps & _AGENT) // agents != group
            log[at[elsewhere] + kind] = np.broadcast_to(stamps, at.shape)[elsewhere]

    def write(self, offsets: Array, values: Array, access: Access) -> None:
        """Threads may store the same bytes to shared memory by one instruction, as Triton's do."""
        use = self._use(offsets, values.shape[1], access, "writes")
        may_repeat = self._is_shared and access.agents is None
        self._check_writes(use, values if may_repeat else None)
        if self._reads is not None:
            self._check_reads(use, self._reads[use.granules])
            self._reads[use.granules] = 0
        self._writes[use.granules] = stamps = self._stamps(access)
        if (self._writes[use.granules[:, 0]] != stamps[:, 0]).any():
            ordered = np.argsort(offsets, kind="stable")
            first, second = ordered[:-1], ordered[1:]
            differ = (values[first] != values[second]).any(1) | (not may_repeat)
            if len(both := np.flatnonzero((offsets[first] == offsets[second]) & differ)):
                self._report(use, first[both[0]], 0, stamps[second[both[0]], 0], "writes too")

    def release(self, offsets: Array, size: int, access: Access) -> None:
        """Logs a write without a check, for bytes that cease to be an mbarrier."""
        self._writes[self._use(offsets, size, access, "writes").granules] = self._stamps(access)

    def _use(self, offsets: Array, size: int, access: Access, verb: str) -> _Use:
        if size < self._granule:
            parts, self._granule = self._granule // size, size
            self._writes = np.repeat(self._writes, parts)
            self._reads = None if self._reads is None else np.repeat(self._reads, parts, 0)
        granules = (offsets // self._granule)[:, None] + np.arange(size // self._granule)
        return _Use(access, granules, verb)

    def _columns(self, access: Access) -> Array:
        return access.lanes % self.order.width if access.agents is None else access.agents

    def _stamps(self, access: Access) -> Array:
        agents = self.order.first_agent[access.lanes] + self._columns(access)
        return (self.order.tick(access.by) << 32 | agents)[:, None]

    def _agents(self, stamps: Array, lanes: Array) -> tuple[Array, Array]:
        """The columns of the stamps' agents, and whether those are of the lanes' own blocks."""
        columns = (stamps & _AGENT) - self.order.first_agent[lanes]
        is_near = (columns >= 0) & (columns < self.order.columns)
        return np.where(is_near, columns, 0), is_near

    def _check_writes(self, use: _Use, values: Array | None = None) -> None:
        order, logged = self.order, self._writes[use.granules]
        distinct = logged != 0
        distinct[:, 1:] &= logged[:, 1:] != logged[:, :-1]
        rows, places = np.nonzero(distinct)
        if not len(rows):
            return
        stamps, lanes = logged[rows, places], use.access.lanes[rows]
        columns, is_near = self._agents(stamps, lanes)
        racing = ~is_near | (stamps >> 32 >= order.knows(lanes, columns))
        if racing.any() and values is not None:
            held = self._data[use.granules[rows, :1] * self._granule + np.arange(values.shape[1])]
            same = [order.history[time - 1] is use.access.by for time in (stamps >> 32).tolist()]
            racing &= ~(np.array(same) & (held == values[rows]).all(1))
        if racing.any():
            n = racing.argmax()
            self._report(use, rows[n], places[n], stamps[n], self._deed(stamps[n], "wrote"))
        if use.access.is_async_proxy:
            fenced = order.knows(
                lanes, columns, FENCED_SHARED if self._is_shared else FENCED_GLOBAL
            )
            unfenced = (columns // order.width <= Stream.COPIES) & (stamps >> 32 >= fenced)
            if unfenced.any():
                n, deed = unfenced.argmax(), "wrote with no fence.proxy.async between"
                self._report(use, rows[n], places[n], stamps[n], deed)

    def _check_reads(self, use: _Use, logged: Array) -> None:
        order, threads = self.order, slice(self._thread_slots)
        open_ = logged != 0
        floors = order.floor(use.access.lanes) << 32
        open_[:, :, threads] &= logged[:, :, threads] >= floors[:, None, None, None]
        if not open_.any():
            return
        (rows, places, _, _), stamps = np.nonzero(open_), logged[open_]
        lanes = use.access.lanes[rows]
        columns, is_near = self._agents(stamps, lanes)
        known = order.knows(lanes, columns)
        if order.has_async_proxy:
            # A wgmma that is complete was issued by all its threads, after their earlier reads.
            implied = order.knows(lanes, order.multiplies_of(columns % order.width))
            known = np.maximum(known, np.where(columns < order.width, implied, 0))
        if (racing := ~is_near | (stamps >> 32 >= known)).any():
            n = racing.argmax()
            self._report(use, rows[n], places[n], stamps[n], self._deed(stamps[n], "read"))

    def _deed(self, stamp: int, did: str) -> str:
        order = self.order
        block, column = divmod(int(stamp & _AGENT), order.columns)
        stream, thread = divmod(column, order.width)
        if column == order.columns - 1:
            return "holds until mbarrier.inval"
        if stream >= order.streams:
            doing = "writing" if did == "wrote" else "reading"
            return f"may still be {doing}: no wait for that phase of its mbarrier comes between"
        if stream != Stream.THREAD and block in order.blocks:
            lane = order.blocks.index(block) * order.width + thread
            if stamp >> 32 >= order.own[KNOWN, stream, lane]:
                return "is still copying to" if did == "wrote" else "may still be reading"
        return f"{did} with no barrier between"

    def _agent_name(self, stamp: int) -> str:
        order = self.order
        block, column = divmod(int(stamp & _AGENT), order.columns)
        stream, thread = divmod(column, order.width)
        if stream >= order.streams:
            who = "an mbarrier" if column == order.columns - 1 else "a TMA load"
        elif stream == Stream.MULTIPLIES:
            who = f"a wgmma of warpgroup {thread // WARPGROUP}"
        else:
            who = ("" if stream <= Stream.COPIES else "a TMA store by ") + f"thread {thread}"
        return f"{who} of block {block}"

    def _report(self, use: _Use, row: int, place: int, stamp: int, deed: str) -> NoReturn:
        byte = use.granules[row, place] * self._granule % self._pitch
        line = self.order.history[(stamp >> 32) - 1].line
        raise SimulatedFault(
            f"race in {self.name}: {self.order.name(use.access.lanes[row])} {use.verb} byte "
            f"{byte:,} ({use.access.by}), which {self._agent_name(stamp)} {deed} (line {line})"
        )


def _slots(order: Order) -> Array:
    """For each agent of a block, its slot among the readers of shared memory."""
    stream, thread = np.divmod(np.arange(order.columns), order.width)
    warps = order.width // WARP
    slots = np.where(stream == Stream.THREAD, thread // WARP, 0)
    if order.has_async_proxy:
        slots[stream == Stream.STORE_READS] = warps
        slots[stream == Stream.MULTIPLIES] = warps + 1 + np.arange(order.width) // WARPGROUP
    return slots
