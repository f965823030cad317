"""`cp.async`: a thread's copies from global to shared memory, which it waits for in groups."""

import numpy as np

from ....runtime.arrays import Array
from ....runtime.gpu.device import SimulatedFault
from .memory import check_alignment
from .ordering import Groups, Stream
from .parser import Instruction
from .races import Access
from .state import State


class Copies:
    def __init__(self, state: State) -> None:
        self.state, self.groups = state, Groups(state.order, state.entry)

    def start(self, instruction: Instruction) -> None:
        state, lanes, size = self.state, self.state.lanes(), int(instruction.operands[2], 0)
        if size not in ((16,) if "cg" in instruction.modifiers else (4, 8, 16)):
            raise SimulatedFault(f"{instruction} cannot copy {size} bytes")
        targets, sources = (state.registers.address(a)[lanes] for a in instruction.operands[:2])
        access = Access(instruction, lanes, state.order.own_columns[Stream.COPIES, lanes])
        counts = self._source_sizes(instruction, size)[lanes]
        if (counts > size).any():
            raise SimulatedFault(f"{instruction} reads {counts.max()} bytes, but copies {size}")
        check_alignment(sources[counts > 0], size, instruction)
        state.write("shared", targets, state.read_starts(sources, counts, size, access), access)
        state.count_traffic("shared", targets, size, access)
        state.count_traffic("global", sources[counts > 0], size, access.only(counts > 0))

    def _source_sizes(self, instruction: Instruction, size: int) -> Array:
        """How many bytes each lane reads. The rest of its copy is zeros."""
        registers, optional = self.state.registers, instruction.operands[3:]
        if len(optional) == ("L2::cache_hint" in instruction.modifiers):
            return np.full(self.state.count, size)
        if registers.is_predicate(optional[0].lstrip("!")):
            return np.where(registers.read(optional[0], "pred"), 0, size)
        return registers.read(optional[0], "u32")

    def commit(self, _: Instruction) -> None:
        self.groups.commit(self.state.lanes(), self.state.order.now)

    def wait(self, instruction: Instruction) -> None:
        self.groups.wait(self.state.lanes(), Stream.COPIES, int(instruction.operands[0], 0))

    def wait_for_all(self, instruction: Instruction) -> None:
        self.commit(instruction)
        self.groups.wait(self.state.lanes(), Stream.COPIES, 0)
