"""The instructions of four warps together: `wgmma` and `setmaxnreg`."""

import re

import numpy as np

from ....program.targets import WARP
from ....runtime.arrays import Array
from ....runtime.gpu.device import SimulatedFault
from . import fragments, gates
from .accumulators import Accumulators
from .ordering import WARPGROUP, Groups, Stream
from .parser import Instruction
from .races import Access
from .registers import dtype_of, items
from .state import State
from .tensor_maps import swizzled

_ROWS, _DEPTH, _CHUNK = 64, 16, 16
_SWIZZLES = (0, 128, 64, 32)
_REGISTER_FILE = 65536


def _warpgroups(state: State, lanes: Array, by: Instruction) -> Array:
    """The lanes, with a row for each warpgroup."""
    if len(lanes) != WARPGROUP * np.count_nonzero(lanes % state.width % WARPGROUP == 0):
        raise SimulatedFault(f"{by} needs all {WARPGROUP} threads of a warpgroup")
    return lanes.reshape(-1, WARPGROUP)


def chunk_addresses(descriptor: int, rows: int, is_k_major: bool) -> Array:
    """Where the 16-byte chunks of a matrix of `rows` x 16 are, for a matrix descriptor.

    A chunk has 8 values along the major axis. The result's axes are the rows, or their chunks, and
    then k, or its chunks.
    """
    start, leading, stride = ((descriptor >> at & 0x3FFF) << 4 for at in (0, 16, 32))
    span = _SWIZZLES[descriptor >> 62]
    if is_k_major:
        row, k = np.ix_(np.arange(rows), np.arange(_DEPTH // 8))
        offsets = row // 8 * stride + row % 8 * (span or _CHUNK) + k * (_CHUNK if span else leading)
    else:
        row, k = np.ix_(np.arange(0, 2 * rows, _CHUNK), np.arange(_DEPTH))  # rows in bytes
        if span:
            offsets = row // span * leading + row % span + k // 8 * stride + k % 8 * span
        else:
            offsets = row // _CHUNK * stride + k // 8 * leading + k % 8 * _CHUNK
    return swizzled(start + offsets, span)


class Multiplies:
    def __init__(self, state: State, accumulators: Accumulators) -> None:
        self.state, self.accumulators = state, accumulators
        self.groups, self._end = Groups(state.order, state.entry), np.zeros(state.count, np.int32)

    def start(self, by: Instruction) -> None:
        state, registers, lanes = self.state, self.state.registers, self.state.lanes()
        columns, type_ = int(re.split("[nk]", by.modifiers[3])[1]), by.modifiers[-1]
        sums, a, _, keeps, *immediates = by.operands
        outputs, (sign_a, sign_b, *transposed) = items(sums), (int(n, 0) for n in immediates)
        in_registers, groups = a.startswith("{"), _warpgroups(state, lanes, by)
        if 2 * len(outputs) != columns or columns % 8 or len(transposed) != 2 - in_registers:
            raise SimulatedFault(f"{by} has the wrong number of operands")
        if in_registers:
            pairs = [registers.read(name, "b32")[lanes].view(dtype_of(type_)) for name in items(a)]
            left = fragments.rows_of_warps(pairs).reshape(-1, _ROWS, _DEPTH)
        else:
            left = np.stack([self._matrix(by, 1, own, _ROWS, not transposed[0]) for own in groups])
        right = np.stack([self._matrix(by, 2, own, columns, not transposed[-1]) for own in groups])
        self.accumulators.start(by, state.order.tick(by))
        self._end[lanes] = state.order.now
        products = fragments.accumulators_of(sign_a * sign_b * (left @ right.swapaxes(1, 2)))
        values = np.stack([registers.read(name, "f32") for name in outputs])
        kept = np.where(registers.read(keeps, "pred")[lanes], values[:, lanes], np.float32(0))
        values[:, lanes] = kept + products
        registers.replace(outputs, values.view(np.uint32))

    def _matrix(
        self, by: Instruction, operand: int, lanes: Array, rows: int, is_k_major: bool
    ) -> Array:
        """Reads one warpgroup's operand from shared memory, as `rows` x 16."""
        state, order = self.state, self.state.order
        descriptors = state.registers.read(by.operands[operand], "u64")[lanes]
        if (descriptors != descriptors[0]).any():
            raise SimulatedFault(f"the threads of a warpgroup give {by} different descriptors")
        if int(descriptors[0]) >> 49 & 7:
            raise SimulatedFault(f"the simulator does not know a descriptor's base offset: {by}")
        addresses = chunk_addresses(int(descriptors[0]), rows, is_k_major).ravel()
        # Each warp reads its own rows of A, and all of B. Lanes that know the same need one check.
        views = order.view[lanes]
        starters = lanes[np.unique(views, return_index=True)[1]]
        agents = np.full(len(addresses), order.own_columns[Stream.MULTIPLIES, lanes[0]])
        chunks = np.empty((len(addresses), _CHUNK), np.uint8)
        for starter in starters:
            warps = (views == order.view[starter]).reshape(-1, WARP).any(1) | (operand == 2)
            own = np.repeat(warps, len(addresses) // len(warps))
            access = Access(by, np.full(len(addresses), starter), agents, is_async_proxy=True)
            chunks[own] = state.read("shared", addresses[own], _CHUNK, access.only(own))
        values: Array = chunks.view(dtype_of(by.modifiers[-1])).astype(np.float32)
        if not is_k_major:
            values = values.reshape(-1, _DEPTH, 8).swapaxes(1, 2)
        return values.reshape(rows, _DEPTH)

    def commit(self, _: Instruction) -> None:
        lanes = self.state.lanes()
        self.groups.commit(lanes, self._end[lanes])

    def wait(self, by: Instruction) -> None:
        self.groups.wait(self.state.lanes(), Stream.MULTIPLIES, int(by.operands[0], 0))


class RegisterPool:
    """A warp that asks for more registers waits until others of its block give them up.

    It counts by warps, since those of a warpgroup may each have their own copy of the instruction.
    """

    def __init__(self, state: State) -> None:
        self.state, limits = state, state.entry.limits
        shared_out = _REGISTER_FILE // (state.width * limits.get("minnctapersm", 1)) // 8 * 8
        self._at_entry = limits.get("maxnreg", shared_out if "minnctapersm" in limits else 0)
        self._held = np.full(state.count, self._at_entry)
        self._granted = np.zeros(state.count, bool)
        self.gate = gates.Gate(self._opens, self._awaited)

    def _free(self, lane: int) -> int:
        held = self._held.reshape(-1, self.state.width)[lane // self.state.width]
        return int((self._at_entry - held).sum())

    def _opens(self, by: Instruction, here: Array) -> Array:
        state, wanted = self.state, int(by.operands[0], 0)
        if not 0 < self._at_entry * state.width <= _REGISTER_FILE:
            raise SimulatedFault(f"{by} needs a .maxnreg that {state.width} threads can each have")
        present = gates.complete(state, here, WARP) & ~self._granted
        for lanes in state.numbers.reshape(-1, WARP)[present.reshape(-1, WARP).any(1)]:
            held = self._held[lanes[0]]
            is_backwards = wanted < held if "inc" in by.modifiers else wanted > held
            if wanted % 8 or not 24 <= wanted <= 256 or is_backwards:
                raise SimulatedFault(f"{by} cannot go from {held} to {wanted} registers")
            if (wanted - held) * WARP <= self._free(lanes[0]):
                self._held[lanes], self._granted[lanes] = wanted, True
        return here & self._granted

    def resize(self, _: Instruction) -> None:
        self._granted[self.state.lanes()] = False

    def _awaited(self, by: Instruction, lane: int) -> str:
        more = (int(by.operands[0], 0) - self._held[lane]) * WARP
        return f"{more:,} more registers for its warp, of which {self._free(lane):,} are free"
