"""The instructions in which the lanes of a warp exchange registers."""

from collections.abc import Callable
from typing import Any

import numpy as np

from ....program.targets import WARP
from ....runtime.arrays import Array
from ....runtime.gpu.device import SimulatedFault
from . import fragments
from .parser import Instruction
from .registers import items
from .state import State

BITS = np.uint32(1) << np.arange(WARP, dtype=np.uint32)
_REDUCTIONS: dict[str, Callable[..., Any]] = {
    **{"add": np.add.reduce, "min": np.minimum.reduce, "max": np.maximum.reduce},
    **{"and": np.bitwise_and.reduce, "or": np.bitwise_or.reduce, "xor": np.bitwise_xor.reduce},
}


def mask_of(flags: Array) -> Array:
    """For each lane, a word with a bit for each lane of its warp whose flag is set."""
    return np.repeat((flags.reshape(-1, WARP) * BITS).sum(1, dtype=np.uint32), WARP)


def _running(state: State) -> Array:
    active = state.registers.active
    return np.ones(state.count, bool) if active is None else active


def _members(state: State, instruction: Instruction) -> Array:
    """For each lane, the mask of the lanes that take part with it."""
    return state.registers.read(instruction.operands[-1], "b32") & mask_of(_running(state))


def shuffle(state: State, instruction: Instruction) -> None:
    registers, (outputs, value, *controls, _) = state.registers, instruction.operands
    b, c = (registers.read(operand, "s32") for operand in controls)
    lane, b, segment = state.numbers % WARP, b & 31, c >> 8 & 31
    first = lane & segment
    bound, mode = first | (c & 31 & ~segment), instruction.modifiers[1]
    source = {"up": lane - b, "down": lane + b, "bfly": lane ^ b, "idx": first | b & ~segment}[mode]
    in_range = source >= bound if mode == "up" else source <= bound
    source = np.where(in_range, source, lane)
    if (_running(state) & (_members(state, instruction) & BITS[source] == 0)).any():
        raise SimulatedFault(f"{instruction} reads a lane that does not take part in it")
    shuffled = registers.read(value, "b32")[state.numbers - lane + source]
    for output, result in zip(outputs.split("|"), (shuffled, in_range)):
        registers.write(output, result)


def vote(state: State, instruction: Instruction) -> None:
    members = _members(state, instruction)
    ayes = mask_of(state.registers.read(instruction.operands[1], "pred")) & members
    results = {"ballot": ayes, "any": ayes != 0, "all": ayes == members}
    results["uni"] = results["all"] | ~results["any"]
    state.registers.write(instruction.operands[0], results[instruction.modifiers[1]])


def reduce(state: State, instruction: Instruction) -> None:
    _, operation, type_ = instruction.modifiers
    own = state.registers.read(instruction.operands[1], type_)
    values = np.repeat(own.reshape(-1, WARP), WARP, 0)
    counted = _members(state, instruction)[:, None] & BITS != 0
    neutral = own[:, None] if operation not in ("add", "xor") else np.zeros(1, own.dtype)
    result = _REDUCTIONS[operation](np.where(counted, values, neutral), 1, own.dtype)
    state.registers.write(instruction.operands[0], result)


def elect(state: State, instruction: Instruction) -> None:
    members = _members(state, instruction)
    leader = (members[:, None] & BITS != 0).argmax(1)
    number, is_leader = instruction.operands[0].split("|")
    state.registers.write(number, leader)
    state.registers.write(is_leader, leader == state.numbers % WARP)


def active_mask(state: State, instruction: Instruction) -> None:
    state.registers.write(instruction.operands[0], mask_of(_running(state)))


def multiply(state: State, instruction: Instruction) -> None:
    outputs, *sources = map(items, instruction.operands)
    types, read = [f"{instruction.modifiers[-2]}x2"] * 2 + ["f32"], state.registers.read
    operands = ([read(name, type_) for name in names] for names, type_ in zip(sources, types))
    for output, value in zip(outputs, fragments.multiply(*operands)):
        state.registers.write(output, value)
