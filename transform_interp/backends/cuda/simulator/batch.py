"""Runs some blocks of a launch, with all the threads that are at one instruction in step."""

from collections.abc import Sequence

import numpy as np

from ....program.targets import WARP
from ....runtime.arrays import Array
from ....runtime.gpu.device import SimulatedFault
from .instructions import Executor
from .memory import Memory
from .parser import Instruction


class Batch(Executor):
    def run(self, written: Sequence[Memory]) -> None:
        """Races are sought in shared memory, and in the `written` buffers."""
        self.watch(written)
        self.ready: dict[int, Array] = {0: np.ones(self.count, bool)}
        self.parked: dict[int, Array] = {}  # lanes that wait at an instruction for others
        self.ended = np.zeros(self.count, bool)
        with np.errstate(all="ignore"):
            while self.ready or self._release():
                at = min(self.ready)
                self._advance(at, self.ready.pop(at))

    def _advance(self, at: int, lanes: Array) -> None:
        """Go on until these lanes branch, wait or meet others."""
        everyone = None if lanes.all() else lanes
        while at not in self.ready:
            instruction, active = self.entry.instructions[at], everyone
            if instruction.guard is not None:
                active = lanes & (
                    self.registers.read(instruction.guard[0], "pred") == instruction.guard[1]
                )
            chosen = lanes if active is None else active
            group = self._group_size(instruction)
            waits = group and (
                instruction.name.startswith("bar")
                or (self._complete(chosen, group) != chosen).any()
            )
            if instruction.name in ("bra", "ret") or waits:
                if instruction.name == "ret":
                    self.ended |= chosen
                else:
                    _join(
                        self.parked if waits else self.ready,
                        at if waits else self.entry.labels[instruction.operands[0]],
                        chosen,
                    )
                _join(self.ready, at + 1, lanes & ~chosen)
                return
            self.registers.active = active
            self.actions[at]()
            at += 1
        _join(self.ready, at, lanes)

    def _group_size(self, instruction: Instruction) -> int:
        """How many threads must be at the instruction together."""
        if instruction.name in ("ldmatrix", "mma") or instruction.modifiers[:1] == ("warp",):
            return WARP
        return self.work.threads if instruction.name in ("bar", "barrier") else 0

    def _complete(self, lanes: Array, size: int) -> Array:
        return lanes & np.repeat((lanes | self.ended).reshape(-1, size).all(1), size)

    def _release(self) -> bool:
        for at, lanes in list(self.parked.items()):
            going = self._complete(lanes, self._group_size(self.entry.instructions[at]))
            if going.any():
                del self.parked[at]
                _join(self.parked, at, lanes & ~going)
                self.registers.active = going
                self.actions[at]()
                _join(self.ready, at + 1, going)
        if self.parked and not self.ready:
            raise SimulatedFault(
                f"deadlock: only some threads reach {self.entry.instructions[min(self.parked)]}"
            )
        return bool(self.ready)


def _join(groups: dict[int, Array], at: int, lanes: Array) -> None:
    if lanes.any():
        groups[at] = groups[at] | lanes if at in groups else lanes
