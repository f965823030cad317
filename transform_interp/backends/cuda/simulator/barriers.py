"""The sixteen numbered barriers of a block, and the barrier of a warp."""

from dataclasses import dataclass, field

import numpy as np

from ....program.targets import WARP
from ....runtime.arrays import Array
from ....runtime.gpu.device import SimulatedFault
from . import gates
from .ordering import KNOWN
from .parser import Instruction
from .state import State

NUMBERED = 16


@dataclass
class _Round:
    """The arrivals at a barrier since it last opened. `first` is the instruction of the first."""

    first: Instruction
    expected: int
    gathered: Array
    arrived: int = 0
    waiting: list[Array] = field(default_factory=list)


def _is_plain(instruction: Instruction) -> bool:
    """Whether all the threads of the block must come to this very instruction."""
    is_aligned = instruction.name == "bar" or "aligned" in instruction.modifiers
    return is_aligned and len(instruction.operands) == 1


def meet_in_warps(state: State, instruction: Instruction) -> None:
    lanes = state.lanes()
    masks = state.registers.read(instruction.operands[0], "b32")[lanes]
    state.order.meet(lanes, (lanes // WARP).astype(np.int64) << 32 | masks)


class Barriers:
    def __init__(self, state: State) -> None:
        self.state = state
        found = (i for i in state.entry.instructions if i.name in ("bar", "barrier"))
        # Plain barriers alone need no counting, so all the batch's blocks pass them in one step.
        self._counts = not all(map(_is_plain, found))
        self._rounds, self._opened = dict[tuple[int, int], _Round](), dict[tuple[int, int], int]()
        self._arrived, self._freed = np.zeros((2, state.count), bool)
        counting = gates.Gate(self._opens, self._awaited)
        self.gate = counting if self._counts else gates.together(state, state.width, "block")

    def sync(self, _: Instruction) -> None:
        lanes = self.state.lanes()
        if self._counts:
            self._arrived[lanes] = self._freed[lanes] = False
        else:
            self.state.order.meet(lanes, lanes // self.state.width)

    def arrive(self, instruction: Instruction) -> None:
        self._count(instruction, self.state.lanes())

    def _opens(self, instruction: Instruction, here: Array) -> Array:
        new = gates.complete(self.state, here, WARP) & ~self._arrived
        self._arrived |= new
        self._count(instruction, np.flatnonzero(new))
        for block, number in list(self._rounds):  # a warp that ends may be the last one missing
            self._open_if_full(block, number)
        return here & self._freed

    def _count(self, instruction: Instruction, all_lanes: Array) -> None:
        state, order = self.state, self.state.order
        numbers, *counts = (state.registers.read(each, "u32") for each in instruction.operands)
        for block, number, lanes in state.by_block(all_lanes, numbers[all_lanes]):
            expected = int(counts[0][lanes[0]]) if counts else state.width
            if number >= NUMBERED or expected % WARP or not expected:
                raise SimulatedFault(f"{instruction} names barrier {number} and {expected} threads")
            known = order.knows(lanes, order.first_barrier + number)
            row = order.joined(lanes)[0]
            round_ = self._rounds.setdefault((block, number), _Round(instruction, expected, row))
            round_.arrived += WARP * len(np.unique(lanes // WARP))
            is_mixed = expected != round_.expected or round_.arrived > expected
            if is_mixed or (known < self._opened.get((block, number), 0)).any():
                raise SimulatedFault(
                    f"race for barrier {number}: {order.name(lanes[-1])} ({instruction}) may be "
                    "counted with threads that it is not meant to meet, since more threads can "
                    f"be there at once than the {min(expected, round_.expected)} expected"
                )
            if _is_plain(instruction) and instruction is not round_.first:
                raise SimulatedFault(f"deadlock: only some threads reach {round_.first}")
            round_.gathered = np.maximum(round_.gathered, row)
            if "sync" in instruction.modifiers:
                round_.waiting.append(lanes)
            self._open_if_full(block, number)

    def _open_if_full(self, block: int, number: int) -> None:
        state, round_ = self.state, self._rounds[block, number]
        ended = state.ended.reshape(len(state.blocks), -1, WARP)[block].all(1).sum()
        excused = WARP * ended if len(round_.first.operands) == 1 else 0
        if round_.arrived + excused < round_.expected:
            return
        del self._rounds[block, number]
        self._opened[block, number] = time = state.order.tick(round_.first)
        round_.gathered[KNOWN, state.order.first_barrier + number] = time
        if round_.waiting:
            lanes = np.concatenate(round_.waiting)
            state.order.learn(lanes, round_.gathered)
            self._freed[lanes] = True

    def _awaited(self, instruction: Instruction, lane: int) -> str:
        number = int(self.state.registers.read(instruction.operands[0], "u32")[lane])
        round_ = self._rounds.get((lane // self.state.width, number))
        if round_ is None or not self._arrived[lane]:
            return "the rest of the warp, of which only some threads reach it"
        return f"barrier {number}, which only {round_.arrived} of {round_.expected} threads reach"
