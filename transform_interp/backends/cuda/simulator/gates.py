"""What lanes wait for before they run an instruction."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from ....program.targets import WARP
from ....runtime.arrays import Array
from ....runtime.gpu.device import SimulatedFault
from .parser import Instruction
from .state import State
from .warps import BITS, mask_of


class Gate(NamedTuple):
    """`opens` takes a mask of the lanes at the instruction, and returns those that may run it.

    `awaited` says what a lane that may not is waiting for. If the gate `gives_up`, the instruction
    also runs when nothing else can, and tells the lanes that their wait failed.
    """

    opens: Callable[[Instruction, Array], Array]
    awaited: Callable[[Instruction, int], str]
    gives_up: bool = False


def complete(state: State, here: Array, size: int) -> Array:
    """The lanes that are here with all the others of their `size` that have not ended."""
    present = here | state.ended
    if present.all():
        return here
    if state.width % size == 0:
        return here & present.reshape(-1, size).all(1).repeat(size)
    starts = np.flatnonzero(state.numbers % state.width % size == 0)
    is_whole = np.logical_and.reduceat(present, starts)
    return here & np.repeat(is_whole, np.diff(starts, append=state.count))


def together(state: State, size: int, name: str) -> Gate:
    awaited = f"the rest of the {name}, of which only some threads reach it"
    return Gate(lambda _, here: complete(state, here, size), lambda *_: awaited)


def members(state: State) -> Gate:
    """For an instruction whose last operand is a mask of the warp's lanes that take part."""

    def opens(instruction: Instruction, here: Array) -> Array:
        if instruction.operands[-1] in ("-1", "0xffffffff"):
            return complete(state, here, WARP)
        masks = state.registers.read(instruction.operands[-1], "b32")
        if (here & (masks & BITS[state.numbers % WARP] == 0)).any():
            raise SimulatedFault(f"{instruction} is run by a lane that its mask leaves out")
        return here & (masks & ~mask_of(here | state.ended) == 0)

    return Gate(opens, lambda *_: "the other lanes of its mask, of which only some reach it")
