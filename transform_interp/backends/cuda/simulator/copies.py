"""`cp.async`: a thread's copies from global to shared memory, which it waits for in groups."""

import numpy as np

from ....runtime.arrays import Array
from ....runtime.gpu.device import SimulatedFault
from .parser import Instruction
from .state import State


class Copies:
    def __init__(self, state: State) -> None:
        self.state, self.committed = state, np.zeros(state.count, np.int32)
        self.copies = list[tuple[Instruction, Array, Array, Array, Array]]()

    def start(self, instruction: Instruction) -> None:
        state, lanes, size = self.state, self.state.lanes(), int(instruction.operands[2], 0)
        offsets, sources = (state.registers.address(a)[lanes] for a in instruction.operands[:2])
        rows = self._source_rows(instruction, sources, size, lanes)
        ((_, _, offsets),) = state.locate("shared", offsets, size, lanes, instruction)
        state.shared.reserve(offsets, size, lanes, instruction)
        self.copies.append((instruction, lanes, self.committed[lanes], rows, offsets))

    def _source_rows(self, by: Instruction, sources: Array, size: int, lanes: Array) -> Array:
        """The bytes past a lane's source size are zeros, and are not read."""
        state, optional = self.state, by.operands[3:]
        if len(optional) == ("L2::cache_hint" in by.modifiers):
            return state.read("global", sources, size, lanes, by)
        if state.registers.is_predicate(optional[0]):
            counts = np.where(state.registers.read(optional[0], "pred")[lanes], 0, size)
        else:
            counts = state.registers.read(optional[0], "u32")[lanes]
        if (counts > size).any():
            raise SimulatedFault(f"{by} has a source size of {counts.max()}, for {size} bytes")
        if (sources[counts > 0] % size).any():
            raise SimulatedFault(f"misaligned: {by} needs an address that is a multiple of {size}")
        rows, whole = np.zeros((len(lanes), size), np.uint8), counts == size
        rows[whole] = state.read("global", sources[whole], size, lanes[whole], by)
        cut, byte = np.nonzero(np.arange(size) < np.where(whole, 0, counts)[:, None])
        rows[cut, byte] = state.read("global", sources[cut] + byte, 1, lanes[cut], by)[:, 0]
        return rows

    def commit(self, _: Instruction) -> None:
        self.committed[self.state.lanes()] += 1

    def wait(self, instruction: Instruction) -> None:
        if not instruction.operands:
            self.commit(instruction)
        in_flight = int(instruction.operands[0], 0) if instruction.operands else 0
        waiting, remaining = np.isin(self.state.numbers, self.state.lanes()), []
        for by, lanes, groups, rows, offsets in self.copies:
            due = waiting[lanes] & (groups < self.committed[lanes] - in_flight)
            self.state.shared.complete(offsets[due], rows[due], lanes[due], by)
            if not due.all():
                remaining.append((by, lanes[~due], groups[~due], rows[~due], offsets[~due]))
        self.copies = remaining
