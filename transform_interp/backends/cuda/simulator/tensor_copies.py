"""TMA: one thread has a box of a tensor copied to or from shared memory."""

from typing import NamedTuple

import numpy as np

from ....runtime.arrays import Array
from ....runtime.gpu.device import SimulatedFault
from ....runtime.gpu.tensor_maps import BYTES, BoundMap
from . import tensor_maps
from .mbarriers import Mbarriers
from .memory import check_alignment
from .ordering import FENCED_GLOBAL, FENCED_SHARED, KNOWN, Groups, Stream
from .parser import Instruction
from .races import Access
from .registers import items
from .state import State

_CHUNK = 16
_MAP_ALIGNMENT, _SHARED_ALIGNMENT = 64, 128


class _Box(NamedTuple):
    """For each 16 bytes of a box: its two addresses, and how many bytes are inside the tensor."""

    in_shared: Array
    in_global: Array
    counts: Array


def fence(state: State, instruction: Instruction) -> None:
    spaces = {"shared": FENCED_SHARED, "global": FENCED_GLOBAL}
    named = [plane for space, plane in spaces.items() if space in instruction.mnemonic]
    state.order.fence(state.lanes(), named or list(spaces.values()))


class TensorCopies:
    def __init__(self, state: State, mbarriers: Mbarriers) -> None:
        self.state, self.mbarriers = state, mbarriers
        self.groups = Groups(state.order, state.entry)
        self._latest = dict[tuple[int, int], int]()  # a time for each block and agent

    def _map(self, by: Instruction, operand: str, lane: int) -> BoundMap:
        address = int(self.state.registers.address(operand)[lane])
        check_alignment(address, _MAP_ALIGNMENT, by)
        chunks = np.arange(address, address + BYTES, _CHUNK)
        space = "param" if "param" in by.modifiers else "generic"
        encoded = self.state.read(space, chunks, _CHUNK, Access(by, np.full(len(chunks), lane)))
        if (map_ := tensor_maps.decode(encoded.ravel())) is None:
            raise SimulatedFault(f"{by} is given an address that holds no tensor map")
        return map_

    def _box(self, by: Instruction, tensor: str, shared: str, lane: int) -> _Box:
        registers, (pointer, _, coordinates) = self.state.registers, tensor[1:-1].partition(",")
        map_ = self._map(by, pointer, lane)
        corner = [int(registers.read(name, "s32")[lane]) for name in reversed(items(coordinates))]
        element, start = map_.dtype.itemsize, int(registers.address(shared)[lane])
        if len(corner) != len(map_.sizes) or f"{len(corner)}d" not in by.modifiers:
            raise SimulatedFault(f"{by} is given a map of {len(map_.sizes)} axes")
        if map_.swizzle not in (0, map_.box[-1] * element):
            raise SimulatedFault(f"the simulator does not know rows below their swizzle: {by}")
        if "bulk_group" in by.modifiers and min(corner) < 0:
            raise SimulatedFault(f"out of bounds: {by} stores at a negative coordinate")
        check_alignment(start, _SHARED_ALIGNMENT, by)
        if corner[-1] * element % _CHUNK:
            raise SimulatedFault(
                f"misaligned: {by} needs a box that starts at a multiple of 16 bytes"
            )
        steps = [1] * (len(corner) - 1) + [_CHUNK // element]
        ranges = (np.arange(c, c + size, step) for c, size, step in zip(corner, map_.box, steps))
        *outer, inner = np.ix_(*ranges)
        counts = np.where(inner < 0, 0, np.clip((map_.sizes[-1] - inner) * element, 0, _CHUNK))
        addresses = map_.address + inner * element
        for index, size, stride in zip(outer, map_.sizes, map_.strides):
            counts, addresses = counts * ((index >= 0) & (index < size)), addresses + index * stride
        in_shared = tensor_maps.swizzled(start + _CHUNK * np.arange(counts.size), map_.swizzle)
        return _Box(in_shared, addresses.ravel(), counts.ravel())

    def _access(self, by: Instruction, box: _Box, lane: int, column: int) -> Access:
        count = len(box.counts)
        return Access(by, np.full(count, lane), np.full(count, column), is_async_proxy=True)

    def load(self, by: Instruction) -> None:
        state, (shared, tensor, signalled, *_) = self.state, by.operands
        for barrier, lanes in self.mbarriers.at(by, signalled, state.lanes()):
            for lane in lanes.tolist():
                box, alone = self._box(by, tensor, shared, lane), np.array([lane])
                self.mbarriers.check_follows(barrier, alone, by)
                access = self._access(by, box, lane, barrier.column)
                rows = state.read_starts(box.in_global, box.counts, _CHUNK, access)
                state.write("shared", box.in_shared, rows, access)
                self._latest[lane // state.width, barrier.column] = state.order.now - 1
                self.mbarriers.complete_load(barrier, alone, by, rows.size)

    def store(self, by: Instruction) -> None:
        state, (tensor, shared, *_) = self.state, by.operands
        for lane in state.lanes().tolist():
            box = self._box(by, tensor, shared, lane)
            reader, writer = state.order.own_columns[
                [Stream.STORE_READS, Stream.STORE_WRITES], lane
            ]
            rows = state.read("shared", box.in_shared, _CHUNK, self._access(by, box, lane, reader))
            self._latest[lane // state.width, reader] = state.order.now - 1
            # The hardware stores whole chunks, even one that the end of a row cuts.
            access, inside = self._access(by, box, lane, writer), box.counts > 0
            state.write("global", box.in_global[inside], rows[inside], access.only(inside))

    def prefetch_map(self, by: Instruction) -> None:
        lanes = self.state.lanes()
        addresses = self.state.registers.address(by.operands[0])[lanes]
        for lane in lanes[np.unique(addresses, return_index=True)[1]]:
            self._map(by, by.operands[0], lane)

    def commit(self, _: Instruction) -> None:
        self.groups.commit(self.state.lanes(), self.state.order.now)

    def wait(self, by: Instruction) -> None:
        self.groups.wait(self.state.lanes(), Stream.STORE_READS, int(by.operands[0], 0))
        if "read" not in by.modifiers:
            self.groups.wait(self.state.lanes(), Stream.STORE_WRITES, int(by.operands[0], 0))

    def check_none_in_flight(self) -> None:
        """When a block ends, another one gets its shared memory."""
        state, order = self.state, self.state.order
        if not self._latest:
            return
        known = order.joined(state.numbers, state.numbers // state.width)[:, KNOWN]
        for (block, column), time in self._latest.items():
            if time >= known[block, column]:
                transfer = (
                    f"a TMA transfer in flight: no thread waits for {order.history[time - 1]}"
                )
                raise SimulatedFault(f"block {state.blocks[block]} ends with {transfer}")
