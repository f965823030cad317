"""Runs some blocks of a launch. All the threads that are at one instruction run it together."""

from collections.abc import Sequence

import numpy as np

from ....program.targets import WARP
from ....runtime.arrays import Array
from ....runtime.gpu.device import SimulatedFault
from .accesses import bytes_of
from .instructions import Instructions
from .memory import Memory
from .parser import Instruction
from .state import State


class Batch(State):
    def run(self, written: Sequence[Memory]) -> None:
        """Looks for races in shared memory, and in the `written` global buffers."""
        self.actions = list(map(Instructions(self).action, self.entry.instructions))
        code = [i for i in self.entry.instructions if "param" not in i.modifiers]
        sizes = [bytes_of(i) for i in code if i.name in ("ld", "st")]
        sizes += [int(i.operands[2], 0) for i in code if i.name == "cp" and len(i.operands) > 2]
        for memory in (self.shared, *written):
            memory.watch(self.clock, min([16, *sizes]))
        self.ready: dict[int, Array] = {0: ~self.ended}
        self.parked: dict[int, Array] = {}  # lanes that wait at an instruction for others
        with np.errstate(all="ignore"):
            while self.ready or self._release():
                at = min(self.ready)
                self._advance(at, self.ready.pop(at))

    def _advance(self, at: int, lanes: Array) -> None:
        """Runs these lanes until they branch, wait, or reach an instruction where others are."""
        everyone = None if lanes.all() else lanes
        while at not in self.ready:
            instruction, active = self.entry.instructions[at], everyone
            if instruction.guard is not None:
                predicate, wanted = instruction.guard
                active = lanes & (self.registers.read(predicate, "pred") == wanted)
            chosen = lanes if active is None else active
            if self._leaves(instruction, at, chosen):
                _join(self.ready, at + 1, lanes & ~chosen)
                return
            self.registers.active = active
            self.actions[at]()
            at += 1
        _join(self.ready, at, lanes)

    def _leaves(self, instruction: Instruction, at: int, lanes: Array) -> bool:
        """Whether the lanes return, branch or have to wait here. If so, notes where they go."""
        name, size = instruction.name, self._group_size(instruction)
        if name in ("ret", "exit"):
            self.ended |= lanes
        elif name == "bra":
            _join(self.ready, self.entry.labels[instruction.operands[0]], lanes)
        elif size and (name.startswith("bar") or (self._complete(lanes, size) != lanes).any()):
            _join(self.parked, at, lanes)
        else:
            return False
        return True

    def _group_size(self, instruction: Instruction) -> int:
        """How many threads must be at the instruction together."""
        if instruction.name in ("bar", "barrier") and "warp" not in instruction.modifiers:
            return self.width
        return WARP if "sync" in instruction.modifiers else 0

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
            instruction = self.entry.instructions[min(self.parked)]
            raise SimulatedFault(f"deadlock: only some threads reach {instruction}")
        return bool(self.ready)


def _join(groups: dict[int, Array], at: int, lanes: Array) -> None:
    if lanes.any():
        groups[at] = groups[at] | lanes if at in groups else lanes
