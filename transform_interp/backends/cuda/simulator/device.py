"""The simulator as a device that a GPU program can run on."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

import numpy as np

from ....program.device_plan import Launch
from ....runtime.arrays import Array
from ....runtime.gpu.device import Device, PointerQueue, Queue
from ....runtime.gpu.tensor_maps import BoundMap
from . import tensor_maps
from .batch import Batch
from .memory import Memory
from .parser import parse
from .state import ADDRESS_BITS, Work
from .traffic import Statistics

_LANES_AT_ONCE = 4096


class Simulator(Device):
    """Adds the accesses of all its launches to `statistics`, if given."""

    def __init__(self, ptx: bytes, statistics: Statistics | None = None) -> None:
        self.entries, self.statistics = parse(ptx.decode()), statistics

    @contextmanager
    def queue(self, stream: object, ordinal: int | None) -> Iterator[Queue]:
        yield SimulatedQueue(self)


class SimulatedQueue(PointerQueue):
    def __init__(self, simulator: Simulator) -> None:
        self.simulator, self.buffers = simulator, dict[int, Memory]()

    def allocate(self, size: int) -> int:
        number = len(self.buffers) + 1
        self.buffers[number] = Memory.poisoned("global memory", size)
        return number << ADDRESS_BITS

    def bytes_at(self, address: int, size: int) -> Array:
        return self.buffers[address >> ADDRESS_BITS].data[address % (1 << ADDRESS_BITS) :][:size]

    def upload(self, source: Array, destination: int) -> None:
        self.bytes_at(destination, source.nbytes)[:] = source.reshape(-1).view(np.uint8)

    def download(self, source: int, destination: Array) -> None:
        destination[...] = (
            self.bytes_at(source, destination.nbytes)
            .view(destination.dtype)
            .reshape(destination.shape)
        )

    def clear(self, destination: int, size: int) -> None:
        self.bytes_at(destination, size)[:] = 0

    def encode(self, map_: BoundMap) -> Array:
        return tensor_maps.encode(map_)

    def start(
        self, kernel: Launch, blocks: int, buffers: Sequence[int], scalars: Sequence[Array]
    ) -> None:
        values = [*(np.uint64(address) for address in buffers), *scalars]
        parameters = [value.tobytes() for value in values]
        entry = self.simulator.entries[kernel.name]
        passed = zip(buffers, kernel.parameters)
        written = [self.buffers[address >> ADDRESS_BITS] for address, p in passed if p.written]
        sizes = blocks, kernel.threads, kernel.shared_bytes
        work = Work(entry, parameters, *sizes, self.buffers, written, self.simulator.statistics)
        batch_size = max(_LANES_AT_ONCE // kernel.threads, 1)
        try:
            for first in range(0, blocks, batch_size):
                Batch(work, range(first, min(first + batch_size, blocks))).run()
        finally:
            for memory in written:
                memory.unwatch()

    def synchronize(self) -> None:
        pass
