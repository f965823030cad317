"""Memory that starts out poisoned, and checks the bounds and the order of its accesses."""

import numpy as np

from ....runtime.arrays import Array
from ....runtime.gpu.device import SimulatedFault
from .ordering import Order
from .parser import Instruction
from .races import LARGEST_ACCESS, Access, RaceDetector

POISON = 0xFF  # NaN, or -1


class Memory:
    """`data` may have several owners, as shared memory has. Each has `share` bytes of it."""

    def __init__(self, name: str, data: Array, share: int | None = None) -> None:
        self.name, self.data, self.share = name, data, len(data) if share is None else share
        self.pitch = self.share + -self.share % LARGEST_ACCESS  # from one share to the next
        self.races: RaceDetector | None = None

    @staticmethod
    def poisoned(name: str, share: int, owners: int = 1) -> "Memory":
        size = share + (owners - 1) * (share + -share % LARGEST_ACCESS)
        return Memory(name, np.full(size, POISON, np.uint8), share)

    def watch(self, order: Order, is_shared: bool = False) -> None:
        """Looks for races from now on, also with the launch's earlier batches."""
        if self.races is None:
            self.races = RaceDetector(self.name, self.data, self.pitch, order, is_shared)
        self.races.order = order

    def unwatch(self) -> None:
        self.races = None

    def check_bounds(self, offsets: Array, size: int, by: Instruction) -> None:
        if (outside := (offsets < 0) | (offsets + size > self.share)).any():
            first = int(offsets[outside][0])
            where = f"byte {first:,} of {self.share:,} in {self.name}"
            raise SimulatedFault(f"out of bounds: {by} touches {where}")
        check_alignment(offsets, size, by)

    def _rows(self, size: int) -> Array:
        return self.data[: len(self.data) // size * size].reshape(-1, size)

    def read(self, offsets: Array, size: int, access: Access) -> Array:
        """Returns a row of bytes for each offset."""
        if self.races is not None:
            self.races.read(offsets, size, access)
        return self._rows(size).take(offsets // size, 0)

    def write(self, offsets: Array, rows: Array, access: Access) -> None:
        size = rows.shape[1]
        if self.races is not None:
            self.races.write(offsets, rows, access)
        self._rows(size)[offsets // size] = rows


def check_alignment(addresses: Array | int, multiple: int, by: Instruction) -> None:
    if np.any(addresses % multiple):
        raise SimulatedFault(f"misaligned: {by} needs an address that is a multiple of {multiple}")
