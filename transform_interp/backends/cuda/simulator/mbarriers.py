"""Barriers in shared memory, whose phases complete by arrivals and by the bytes of TMA loads.

Here a transfer completes at once. On a GPU it is later, and the threads run in another order. So
that no such order can give another outcome, three things are faults:

- An arrival or a transfer that does not happen after the completion of the previous phase. It
  could count towards that one.
- A wait for phase n that does not happen after the completion of phase n - 1. A wait names only a
  parity, so it could pass on phase n - 2.
- A wait for phase n that does not happen before the completion of phase n + 1. It could miss its
  phase.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field

import numpy as np

from ....program.targets import WARP
from ....runtime.arrays import Array
from ....runtime.gpu.device import SimulatedFault
from .accesses import space_of
from .barriers import NUMBERED
from .gates import Gate
from .ordering import KNOWN, Stream
from .parser import Instruction
from .races import Access
from .state import State

_BYTES = 8
_MAX_COUNT = 2**20 - 1  # of arrivals, and of bytes


@dataclass
class Mbarrier:
    """`gathered` is what the arrivals so far knew, and `released` what a wait learns.

    `visits` has the time when each warp last did something that this phase must not overtake.
    """

    offset: int
    column: int
    count: int
    made: tuple[int, int]  # by which thread, and when
    gathered: Array
    released: Array
    visits: Array
    pending: int
    bytes_due: int = 0
    last_load: int = 0
    completions: list[int] = field(default_factory=list)

    @property
    def phase(self) -> int:
        return len(self.completions)

    def __str__(self) -> str:
        return f"the mbarrier at byte {self.offset:,}"


class Mbarriers:
    def __init__(self, state: State) -> None:
        self.state, self.order = state, state.order
        self.gate = Gate(self._opens, self._awaited, gives_up=True)
        self._live, self._columns = dict[tuple[int, int], Mbarrier](), dict[int, int]()

    def _offsets(self, by: Instruction, operand: str, lanes: Array) -> Array:
        addresses = self.state.registers.address(operand)[lanes]
        space = "shared" if "bulk" in by.modifiers else space_of(by)
        parts = self.state.locate(space, addresses, _BYTES, lanes, by)
        if [memory for memory, _, _ in parts] != [self.state.shared]:
            raise SimulatedFault(f"{by} needs an address in shared memory")
        return parts[0][2] % self.state.shared.pitch

    def at(self, by: Instruction, operand: str, lanes: Array) -> Iterator[tuple[Mbarrier, Array]]:
        """Each mbarrier that the operand names, with the lanes that name it."""
        for block, offset, own in self.state.by_block(lanes, self._offsets(by, operand, lanes)):
            barrier = self._live.get((block, offset))
            if barrier is None or (self.order.knows(own, barrier.made[0]) <= barrier.made[1]).any():
                raise SimulatedFault(
                    f"{self.order.name(own[-1])} uses an mbarrier at byte {offset:,} ({by}) that "
                    "may not be initialized: mbarrier.init and a barrier must come first"
                )
            yield barrier, own

    def initialize(self, by: Instruction) -> None:
        state, order, lanes = self.state, self.order, self.state.lanes()
        offsets = self._offsets(by, by.operands[0], lanes)
        nobody = Access(by, lanes, np.full(len(lanes), order.columns - 1))  # whom no thread knows
        state.write("shared", offsets, np.full((len(lanes), _BYTES), 0xFF, np.uint8), nobody)
        counts = state.registers.read(by.operands[1], "u32")[lanes]
        for lane, offset, count in zip(lanes.tolist(), offsets.tolist(), counts.tolist()):
            unused = order.first_barrier + NUMBERED + len(self._columns)
            if (column := self._columns.setdefault(offset, unused)) == order.columns - 1:
                raise SimulatedFault(f"{by} makes more mbarriers than the simulator can follow")
            if not 1 <= count <= _MAX_COUNT:
                raise SimulatedFault(f"{by} has a count of {count:,}, which is out of range")
            block, thread = divmod(lane, state.width)
            nothing, visits = np.zeros_like(order.rows[0]), np.zeros(state.width // WARP, np.int64)
            self._live[block, offset] = Mbarrier(
                offset, column, count, (thread, order.now - 1), nothing, nothing, visits, count
            )

    def invalidate(self, by: Instruction) -> None:
        state = self.state
        for barrier, lanes in self.at(by, by.operands[0], state.lanes()):
            row = self.order.joined(lanes[:1])[0]
            self._check_visits(barrier, row, f"{barrier} may be invalidated ({by})")
            if barrier.last_load and barrier.last_load >= row[KNOWN, barrier.column]:
                raise SimulatedFault(f"{by} invalidates {barrier} while a TMA load is in flight")
            block = int(lanes[0]) // state.width
            del self._live[block, barrier.offset]
            assert state.shared.races is not None
            where = np.array([block * state.shared.pitch + barrier.offset])
            state.shared.races.release(where, _BYTES, Access(by, lanes[:1]))

    def arrive(self, by: Instruction) -> None:
        registers, (token, address, *rest) = self.state.registers, by.operands
        number = registers.read(rest[0], "u32") if rest else np.ones(self.state.count, np.uint32)
        phases = np.zeros(self.state.count, np.uint64)
        for barrier, lanes in self.at(by, address, self.state.lanes()):
            phases[lanes], total = barrier.phase, int(number[lanes].sum())
            arrivals, size = (len(lanes), total) if "expect_tx" in by.modifiers else (total, 0)
            row = self.order.joined(lanes)[0]
            row = self._without_accesses(row) if "relaxed" in by.modifiers else row
            self._contribute(barrier, lanes, by, row, arrivals, size)
        registers.write(token, phases)

    def expect(self, by: Instruction) -> None:
        sizes = self.state.registers.read(by.operands[1], "u32")
        for barrier, lanes in self.at(by, by.operands[0], self.state.lanes()):
            self._visit(barrier, lanes, by)
            self._contribute(barrier, lanes, by, barrier.gathered, 0, int(sizes[lanes].sum()))

    def arrive_after_copies(self, by: Instruction) -> None:
        """Releases the lanes' `cp.async` so far, and none of their other accesses."""
        order, counts = self.order, "noinc" in by.modifiers
        for barrier, lanes in self.at(by, by.operands[0], self.state.lanes()):
            if counts:
                row = self._without_accesses(order.joined(lanes)[0])
            else:
                row = np.zeros_like(barrier.gathered)
                self._visit(barrier, lanes, by)
            row[KNOWN, order.own_columns[Stream.COPIES, lanes]] = order.now
            self._contribute(barrier, lanes, by, row, len(lanes) if counts else 0, 0)

    def complete_load(self, barrier: Mbarrier, lanes: Array, by: Instruction, size: int) -> None:
        barrier.last_load = self.order.now - 1
        row = self._without_accesses(self.order.joined(lanes)[0])
        self._contribute(barrier, lanes, by, row, 0, -size)

    def _without_accesses(self, row: Array) -> Array:
        """Keeps how far the warps and the barriers have come."""
        order = self.order
        progress = row[KNOWN, Stream.PROGRESS * order.width : order.first_barrier]
        multiplies = row[KNOWN, order.multiplies_of(np.arange(order.width))]
        np.maximum(progress, multiplies, out=progress)
        row[:, : Stream.PROGRESS * order.width] = 0
        return row

    def check_follows(self, barrier: Mbarrier, lanes: Array, by: Instruction) -> None:
        if (early := self._unaware(barrier, lanes, barrier.phase)) is not None:
            raise SimulatedFault(
                f"wrong phase or count: {by}, in {early}, may count towards phase "
                f"{barrier.phase - 1} or {barrier.phase} of {barrier}. That first phase has all "
                "its arrivals and bytes, but no wait for it comes before this"
            )

    def _unaware(self, barrier: Mbarrier, lanes: Array, phases: int) -> str | None:
        """Names a thread that does not know that this many phases are complete."""
        if phases <= 0:
            return None
        unaware = lanes[self.order.knows(lanes, barrier.column) < barrier.completions[phases - 1]]
        return self.order.name(unaware[0]) if len(unaware) else None

    def _contribute(
        self, barrier: Mbarrier, lanes: Array, by: Instruction, row: Array, arrivals: int, size: int
    ) -> None:
        self.check_follows(barrier, lanes, by)
        self.state.signals += 1
        barrier.gathered = np.maximum(barrier.gathered, row)
        barrier.pending, barrier.bytes_due = barrier.pending - arrivals, barrier.bytes_due + size
        where = f"phase {barrier.phase} of {barrier}"
        if barrier.pending < 0:
            raise SimulatedFault(f"wrong count: {where} gets over {barrier.count} arrivals ({by})")
        if abs(barrier.bytes_due) > _MAX_COUNT:
            raise SimulatedFault(f"wrong byte count: {where} has over {_MAX_COUNT:,} bytes ({by})")
        if barrier.pending == 0 and barrier.bytes_due < 0:
            excess = f"{-barrier.bytes_due:,} more bytes than it expects"
            raise SimulatedFault(f"wrong byte count: {where} gets {excess} ({by})")
        if barrier.pending == barrier.bytes_due == 0:
            self._check_visits(barrier, barrier.gathered, f"{where} may complete ({by})")
            barrier.completions.append(self.order.tick(by))
            barrier.gathered[KNOWN, barrier.column] = barrier.completions[-1]
            barrier.released, barrier.pending = barrier.gathered, barrier.count

    def _visit(self, barrier: Mbarrier, lanes: Array, by: Instruction) -> None:
        barrier.visits[lanes % self.state.width // WARP] = self.order.tick(by)

    def _check_visits(self, barrier: Mbarrier, row: Array, event: str) -> None:
        order, threads = self.order, np.arange(0, self.state.width, WARP)
        progress = row[KNOWN, Stream.PROGRESS * order.width + threads]
        known = np.maximum(progress, row[KNOWN, order.multiplies_of(threads)])
        if len(late := np.flatnonzero((barrier.visits > 0) & (barrier.visits >= known))):
            visit = order.history[barrier.visits[late[0]] - 1]
            raise SimulatedFault(f"wrong phase: {event} before warp {late[0]} has run {visit}")
        barrier.visits[:] = 0

    def _waits(self, by: Instruction, lanes: Array) -> Iterator[tuple[Mbarrier, Array, bool]]:
        """Groups the lanes by their mbarrier, and by whether the phase they name is complete."""
        parities = self.state.registers.read(by.operands[2], "u32")
        if "parity" in by.modifiers and (parities[lanes] > 1).any():
            raise SimulatedFault(f"{by} has a parity of {parities[lanes].max()}, not 0 or 1")
        for barrier, own in self.at(by, by.operands[1], lanes):
            passes = parities[own] % 2 != barrier.phase % 2
            for chosen, is_complete in (own[passes], True), (own[~passes], False):
                if not len(chosen):
                    continue
                phase = barrier.phase - is_complete
                if (early := self._unaware(barrier, chosen, phase)) is not None:
                    raise SimulatedFault(
                        f"wrong phase: {early} waits for parity {phase % 2} of {barrier} ({by}), "
                        f"which passes both before phase {phase - 1} completes and after phase "
                        f"{phase} does, and no earlier wait rules out the first"
                    )
                yield barrier, chosen, is_complete

    def _opens(self, by: Instruction, here: Array) -> Array:
        going = np.zeros_like(here)
        for _, lanes, is_complete in self._waits(by, np.flatnonzero(here)):
            going[lanes] = is_complete
        return going

    def wait(self, by: Instruction) -> None:
        passed = np.zeros(self.state.count, bool)
        for barrier, lanes, is_complete in self._waits(by, self.state.lanes()):
            if is_complete:
                row = barrier.released
                row = self._without_accesses(row.copy()) if "relaxed" in by.modifiers else row
                self.order.learn(lanes, row)
                self._visit(barrier, lanes, by)
                passed[lanes] = True
        self.state.registers.write(by.operands[0], passed)

    def _awaited(self, by: Instruction, lane: int) -> str:
        ((barrier, _),) = self.at(by, by.operands[1], np.array([lane]))
        lacking = f"{barrier.pending} of {barrier.count} arrivals and {barrier.bytes_due:,} bytes"
        return f"phase {barrier.phase} of {barrier}, which lacks {lacking}"
