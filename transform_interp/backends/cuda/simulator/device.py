"""The simulator as a device that a GPU program can run on."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

import numpy as np

from ....program.device_plan import Launch
from ....runtime.arrays import Array
from ....runtime.gpu.device import Device, PointerQueue, Queue
from .batch import Batch
from .instructions import ADDRESS_BITS, Work
from .memory import POISON, Memory
from .parser import parse

_LANES_AT_ONCE = 4096


class Simulator(Device):
    def __init__(self, ptx: bytes) -> None:
        self.entries, self.shared_symbols = parse(ptx.decode())

    @contextmanager
    def queue(self, stream: object, ordinal: int | None) -> Iterator[Queue]:
        yield SimulatedQueue(self)


class SimulatedQueue(PointerQueue):
    def __init__(self, simulator: Simulator) -> None:
        self.simulator, self.buffers = simulator, dict[int, Memory]()

    def allocate(self, size: int) -> int:
        number = len(self.buffers) + 1
        self.buffers[number] = Memory("global memory", np.full(size, POISON, np.uint8))
        return number << ADDRESS_BITS

    def bytes_at(self, address: int, size: int) -> Array:
        return self.buffers[address >> ADDRESS_BITS].data[address % (1 << ADDRESS_BITS) :][:size]

    def upload(self, source: Array, target: int) -> None:
        self.bytes_at(target, source.nbytes)[:] = source.reshape(-1).view(np.uint8)

    def download(self, source: int, target: Array) -> None:
        target[...] = self.bytes_at(source, target.nbytes).view(target.dtype).reshape(target.shape)

    def clear(self, target: int, size: int) -> None:
        self.bytes_at(target, size)[:] = 0

    def start(
        self, kernel: Launch, blocks: int, buffers: Sequence[int], scalars: Sequence[Array]
    ) -> None:
        values = [*(np.uint64(address) for address in buffers), *scalars]
        simulator, parameters = self.simulator, [value.tobytes() for value in values]
        work = Work(
            simulator.entries[kernel.name],
            simulator.shared_symbols,
            parameters,
            kernel.threads,
            kernel.shared_bytes,
            self.buffers,
        )
        written = [
            self.buffers[a >> ADDRESS_BITS] for a, p in zip(buffers, kernel.parameters) if p.written
        ]
        step = max(_LANES_AT_ONCE // kernel.threads, 1)
        try:
            for first in range(0, blocks, step):
                Batch(work, range(first, min(first + step, blocks))).run(written)
        finally:
            for memory in written:
                memory.unwatch()

    def synchronize(self) -> None:
        pass
