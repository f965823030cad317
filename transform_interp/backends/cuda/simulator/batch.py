"""Runs some blocks of a launch. All the threads that are at one instruction run it together."""

import numpy as np

from ....runtime.arrays import Array
from ....runtime.gpu.device import SimulatedFault
from .instructions import Instructions
from .registers import UnknownOperand
from .state import State

_FAILED_WAITS = 64  # in a row, with no mbarrier signalled between, make a deadlock


class Batch(State):
    def run(self) -> None:
        instructions = Instructions(self)
        self.steps = list(map(instructions.step, self.entry.instructions))
        self.ready: dict[int, Array] = {0: ~self.ended}
        self.parked: dict[int, Array] = {}  # lanes that wait at an instruction's gate
        self._idle_since, self._failed_waits = self.signals, 0
        try:
            with np.errstate(all="ignore"):
                while self.ready or self._release():
                    at = min(self.ready)
                    self._advance(at, self.ready.pop(at))
        except UnknownOperand as operand:
            where = f"the operand {operand} of {self._current}"
            raise SimulatedFault(f"the simulator does not know {where}") from None
        instructions.tensor_copies.check_none_in_flight()

    def _advance(self, at: int, lanes: Array) -> None:
        """Runs these lanes until they branch, wait, or reach an instruction where others are."""
        everyone = None if lanes.all() else lanes
        while at not in self.ready:
            instruction, active = self.entry.instructions[at], everyone
            self._current = instruction
            if instruction.guard is not None:
                predicate, wanted = instruction.guard
                active = lanes & (self.registers.read(predicate, "pred") == wanted)
            chosen = lanes if active is None else active
            if instruction.guard is None or chosen.any():
                if self._leaves(at, chosen):
                    _join(self.ready, at + 1, lanes & ~chosen)
                    return
                self._act(at, active)
            at += 1
        _join(self.ready, at, lanes)

    def _act(self, at: int, active: Array | None) -> None:
        self._current, self.registers.active = self.entry.instructions[at], active
        self.steps[at].action()

    def _leaves(self, at: int, lanes: Array) -> bool:
        """Whether the lanes return, branch or have to wait here. If so, notes where they go."""
        instruction, gate = self.entry.instructions[at], self.steps[at].gate
        if instruction.name in ("ret", "exit"):
            self.ended |= lanes
        elif instruction.name == "bra":
            _join(self.ready, self.entry.labels[instruction.operands[0]], lanes)
        elif instruction.name == "brx":
            choices, labels = (
                self.registers.read(instruction.operands[0], "u32"),
                instruction.operands[1:],
            )
            if (choices[lanes] >= len(labels)).any():
                raise SimulatedFault(f"out of bounds: {instruction} has {len(labels)} targets")
            for choice, label in enumerate(labels):
                _join(self.ready, self.entry.labels[label], lanes & (choices == choice))
        elif gate is not None and (gate.opens(instruction, lanes) != lanes).any():
            _join(self.parked, at, lanes)
        else:
            return False
        return True

    def _release(self) -> bool:
        """Lets waiting lanes go on. Returns False once all lanes have ended."""
        for at, lanes in list(self.parked.items()):
            gate = self.steps[at].gate
            assert gate is not None
            self._resume(at, gate.opens(self.entry.instructions[at], lanes))
        if self.parked and not self.ready:
            self._give_up()
        return bool(self.ready)

    def _resume(self, at: int, lanes: Array) -> None:
        if lanes.any():
            _join(self.parked, at, self.parked.pop(at) & ~lanes)
            self._act(at, lanes)
            _join(self.ready, at + 1, lanes)

    def _give_up(self) -> None:
        """Lets the waits for mbarriers fail, since the lanes may have other work to do."""
        if self._idle_since != self.signals:
            self._idle_since, self._failed_waits = self.signals, 0
        self._failed_waits += 1
        for at, lanes in list(self.parked.items()):
            gate = self.steps[at].gate
            if gate is not None and gate.gives_up and self._failed_waits <= _FAILED_WAITS:
                self._resume(at, lanes)
        if not self.ready:
            raise self._deadlock()

    def _deadlock(self) -> SimulatedFault:
        block = min(int(lanes.argmax()) for lanes in self.parked.values()) // self.width
        waits = []
        for at, lanes in sorted(self.parked.items()):
            instruction, gate = self.entry.instructions[at], self.steps[at].gate
            threads = np.flatnonzero(lanes.reshape(-1, self.width)[block])
            if gate is not None and len(threads):
                more = f" and {len(threads) - 1} more wait" if len(threads) > 1 else " waits"
                awaited = gate.awaited(instruction, block * self.width + int(threads[0]))
                waits.append(f"thread {threads[0]}{more} at {instruction} for {awaited}")
        return SimulatedFault(f"deadlock in block {self.blocks[block]}: {'; '.join(waits)}")


def _join(groups: dict[int, Array], at: int, lanes: Array) -> None:
    if lanes.any():
        groups[at] = groups[at] | lanes if at in groups else lanes
