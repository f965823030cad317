"""The instructions that move data between registers and memory."""

import numpy as np

from ....program.targets import WARP
from ....runtime.arrays import Array
from . import fragments
from .parser import Instruction
from .races import Access
from .registers import dtype_of, items
from .state import ADDRESS_BITS, WINDOWS, State

_MATRIX_ROW = 16  # bytes


def space_of(instruction: Instruction) -> str:
    words = (word.partition("::")[0] for word in instruction.modifiers)
    return next((word for word in words if word == "global" or word in WINDOWS), "generic")


def _bytes_of(instruction: Instruction) -> int:
    """How many bytes one lane of a load or a store addresses."""
    if instruction.name.endswith("matrix"):
        return _MATRIX_ROW
    registers = items(instruction.operands[instruction.name == "st"])
    return len(registers) * dtype_of(instruction.modifiers[-1]).itemsize


def _fetch(state: State, instruction: Instruction, lanes: Array) -> Array:
    """Returns a row of bytes for every lane of the batch, but reads memory only for `lanes`."""
    size, space, access = _bytes_of(instruction), space_of(instruction), Access(instruction, lanes)
    addresses = state.registers.address(instruction.operands[1])[lanes]
    rows = np.zeros((state.count, size), np.uint8)
    rows[lanes] = state.read(space, addresses, size, access)
    state.count_traffic(space, addresses, size, access)
    return rows


def _put(state: State, instruction: Instruction, rows: Array, lanes: Array) -> None:
    space, access = space_of(instruction), Access(instruction, lanes)
    addresses = state.registers.address(instruction.operands[0])[lanes]
    state.write(space, addresses, rows[lanes], access)
    state.count_traffic(space, addresses, rows.shape[1], access)


def load(state: State, instruction: Instruction) -> None:
    rows = _fetch(state, instruction, state.lanes()).view(dtype_of(instruction.modifiers[-1]))
    for output, column in zip(items(instruction.operands[0]), rows.T):
        state.registers.write(output, column.copy())


def store(state: State, instruction: Instruction) -> None:
    type_, sources = instruction.modifiers[-1], items(instruction.operands[1])
    columns = [state.registers.read(source, type_) for source in sources]
    _put(state, instruction, np.stack(columns, 1).view(np.uint8), state.lanes())


def _addressing_lanes(state: State, matrices: int) -> Array:
    """Eight lanes give the addresses of each matrix's rows. The others' addresses are ignored."""
    lanes = state.lanes()
    return lanes[lanes % WARP < 8 * matrices]


def load_matrices(state: State, instruction: Instruction) -> None:
    outputs = items(instruction.operands[0])
    rows = _fetch(state, instruction, _addressing_lanes(state, len(outputs)))
    values = fragments.distribute(rows, len(outputs), "trans" in instruction.modifiers)
    for output, value in zip(outputs, values):
        state.registers.write(output, value)


def store_matrices(state: State, instruction: Instruction) -> None:
    values = [state.registers.read(source, "b32") for source in items(instruction.operands[1])]
    rows = fragments.collect(values, "trans" in instruction.modifiers)
    _put(state, instruction, rows, _addressing_lanes(state, len(values)))


def exchange(state: State, instruction: Instruction) -> None:
    """The lanes take turns, in order."""
    lanes, (output, address, source) = state.lanes(), instruction.operands
    new, old = state.registers.read(source, "b32"), np.zeros(state.count, np.uint32)
    addresses = state.registers.address(address)[lanes]
    for memory, chosen, offsets in state.locate("global", addresses, 4, lanes, instruction):
        words = memory.data.view(np.uint32)
        for lane, word in zip(lanes[chosen], offsets // 4):
            old[lane], words[word] = words[word], new[lane]
    state.registers.write(output, old)


def convert_address(state: State, instruction: Instruction) -> None:
    output, source = instruction.operands
    window = WINDOWS.get(space_of(instruction), 0) << ADDRESS_BITS
    moved = state.registers.address(source) + (-window if "to" in instruction.modifiers else window)
    state.registers.write(output, moved)
