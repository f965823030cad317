"""Keeps other instructions away from the registers of a `wgmma` that is in flight.

A plain `mov` does not count as a use. LLVM emits those around the tied operands of inline assembly,
and ptxas removes them. So the copy takes over the state of the original.
"""

import re

import numpy as np

from ....program.targets import WARP
from ....runtime.arrays import Array
from ....runtime.gpu.device import SimulatedFault
from .ordering import KNOWN, Stream
from .parser import Instruction
from .registers import items
from .state import Action, State


def is_multiply(instruction: Instruction) -> bool:
    return "mma_async" in instruction.modifiers


def _is_copy(instruction: Instruction) -> bool:
    return instruction.name == "mov" and "{" not in "".join(instruction.operands)


def _names(operands: tuple[str, ...]) -> list[str]:
    return re.findall(r"[%$\w@]+", " ".join(operands))


def _registers_of(multiply: Instruction) -> tuple[list[str], list[str]]:
    """The accumulators, and the fragments of A if it is in registers."""
    sums, a, *_ = multiply.operands
    return items(sums), items(a) if a.startswith("{") else []


class Accumulators:
    """The tables have a time for each watched register and each warp.

    `_produced` is when the wgmma started that computes the value, `_held` when the last one that
    names the register did, and `_written` when another instruction computed the value.
    """

    def __init__(self, state: State) -> None:
        self.state, code = state, state.entry.instructions
        watched = {n for i in filter(is_multiply, code) for part in _registers_of(i) for n in part}
        copies = [set(i.operands) for i in code if watched and _is_copy(i)]
        copies = [pair for pair in copies if not any(name[0] in "-0123456789" for name in pair)]
        while linked := [pair for pair in copies if len(pair & watched) == 1 < len(pair)]:
            watched.update(*linked)
        self._index = {name: n for n, name in enumerate(sorted(watched))}
        self._times = np.zeros((3, len(watched), state.count // WARP), np.int32)
        self._produced, self._held, self._written = self._times
        self._fenced = np.zeros(state.count // WARP, np.int32)

    def _rows(self, names: list[str]) -> Array:
        return np.array([self._index[name] for name in names if name in self._index], int)[:, None]

    def _warps(self) -> Array:
        active = self.state.registers.active
        if active is None:
            return np.arange(len(self._fenced))
        return np.flatnonzero(active.reshape(-1, WARP).any(1))

    def _check(self, times: Array, warps: Array, by: Instruction, verb: str) -> None:
        complete = self.state.order.own[KNOWN, Stream.MULTIPLIES, warps * WARP]
        if (in_flight := times >= np.maximum(complete, 1)).any():
            multiply = self.state.order.history[times[in_flight][0] - 1]
            raise SimulatedFault(
                f"{by} {verb} a register of the wgmma at line {multiply.line}, which may still be "
                "in flight: no wgmma.wait_group for it comes between"
            )

    def guarded(self, instruction: Instruction, action: Action) -> Action:
        """Adds the checks to an instruction that is not a wgmma."""
        if not self._index or instruction.name == "wgmma":
            return action
        outputs = 0 if "".join(instruction.operands).startswith("[") else 1
        written = self._rows(_names(instruction.operands[:outputs]))
        read = self._rows(_names(instruction.operands[outputs:]))
        if not len(written) and not len(read):
            return action

        def copy() -> None:
            warps = self._warps()
            produced, _, computed = self._times[:, read, warps] if len(read) else (0, 0, 0)
            is_other_value = self._held[written, warps] > produced
            self._check(self._held[written, warps] * is_other_value, warps, instruction, "writes")
            self._produced[written, warps], self._written[written, warps] = produced, computed
            action()

        def compute() -> None:
            warps = self._warps()
            if len(read):
                self._check(self._produced[read, warps], warps, instruction, "reads")
            if len(written):
                self._check(self._held[written, warps], warps, instruction, "writes")
                self._produced[written, warps] = 0
                self._written[written, warps] = self.state.order.now
            action()

        return copy if _is_copy(instruction) else compute

    def fence(self, by: Instruction) -> None:
        self._fenced[self._warps()] = self.state.order.tick(by) + 1

    def start(self, multiply: Instruction, time: int) -> None:
        warps, (sums, a) = self._warps(), map(self._rows, _registers_of(multiply))
        both = np.concatenate([sums, a])
        self._check(self._produced[a, warps], warps, multiply, "reads")
        if (self._written[both, warps] >= self._fenced[warps]).any():
            raise SimulatedFault(f"{multiply} needs a wgmma.fence after its registers are written")
        self._produced[sums, warps] = self._held[both, warps] = time
