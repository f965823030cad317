"""What a GPU program needs from CUDA, from Vulkan or from the simulator."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import numpy as np

from ...program.device_plan import Launch
from ...support.errors import ArgumentError, Error, KernelError
from ..arrays import Array
from ..dlpack import Borrowed
from . import fault_record
from .tensor_maps import BoundMap


class SimulatedFault(Error):
    """The code does something that is undefined on a GPU, or that the simulator does not know."""


class Queue(ABC):
    """Does the work of one call, in order. Each device has its own type of handle to memory."""

    @abstractmethod
    def allocate(self, size: int) -> Any:
        """Allocates memory that lasts until the call's work is done, or raises MemoryError."""

    def constant(self, number: int, contents: Array) -> Any:
        """The memory of the plan's buffer `number`. A device may keep it from call to call."""
        memory = self.allocate(contents.nbytes)
        self.upload(contents, memory)
        return memory

    @abstractmethod
    def upload(self, source: Array, destination: Any) -> None:
        """Copies a contiguous host array to the device."""

    @abstractmethod
    def download(self, source: Any, destination: Array) -> None:
        """Copies from the device to a host array, and waits for the data."""

    @abstractmethod
    def launch(
        self, kernel: Launch, blocks: int, buffers: Sequence[Any], scalars: Sequence[Array]
    ) -> Array | None:
        """The buffers and the scalars are in the order of the kernel's parameters.

        If the launch can fault, this waits for it, and returns its fault record.
        """

    def launch_with_maps(
        self,
        kernel: Launch,
        blocks: int,
        buffers: Sequence[Any],
        scalars: Sequence[Array],
        maps: Sequence[BoundMap],
    ) -> Array | None:
        """Like `launch`. Needed only if the target has TMA."""
        raise NotImplementedError

    @abstractmethod
    def synchronize(self) -> None:
        """Waits for all the work so far."""

    def borrow(self, value: Any, what: str, writes: bool) -> Borrowed:
        """Borrows a device array from the caller. Its address serves as a handle to memory."""
        raise ArgumentError(f"{what} is in a device's memory, but this target takes host arrays")

    def new_array(self, shape: tuple[int, ...], dtype: str) -> Any:
        """Makes a device array for the caller to keep. Needed only if the queue can `borrow`."""
        raise NotImplementedError

    def copy(self, source: Any, destination: Any, size: int) -> None:
        """Copies within the device. Needed only if the queue can `borrow`."""
        raise NotImplementedError


class PointerQueue(Queue):
    """For PTX, where a launch's scalars end with its fault record's address and its tensor maps."""

    _record: int | None = None

    @abstractmethod
    def start(
        self, kernel: Launch, blocks: int, buffers: Sequence[int], scalars: Sequence[Array]
    ) -> None:
        """Queues the launch."""

    @abstractmethod
    def clear(self, destination: int, size: int) -> None:
        """Sets the bytes to zero."""

    @abstractmethod
    def encode(self, map_: BoundMap) -> Array:
        """The 128 bytes that the kernel takes, as `uint8`. The map must have no `obstacle`."""

    def launch(
        self, kernel: Launch, blocks: int, buffers: Sequence[int], scalars: Sequence[Array]
    ) -> Array | None:
        return self.launch_with_maps(kernel, blocks, buffers, scalars, ())

    def launch_with_maps(
        self,
        kernel: Launch,
        blocks: int,
        buffers: Sequence[int],
        scalars: Sequence[Array],
        maps: Sequence[BoundMap],
    ) -> Array | None:
        encoded = [self.encode(map_) for map_ in maps]
        if not kernel.faults:
            self.start(kernel, blocks, buffers, [*scalars, *encoded])
            return None
        if self._record is None:  # one serves the whole call, which ends at the first fault
            self._record = self.allocate(fault_record.BYTES)
            self.clear(self._record, fault_record.BYTES)
        self.start(kernel, blocks, buffers, [*scalars, np.array(self._record, np.uint64), *encoded])
        self.download(self._record, record := fault_record.blank())
        return record


def check_limit(needed: int, available: int, what: str) -> None:
    """Raises a KernelError and not a MachineError, so that tuning goes on to other points."""
    if needed > available:
        cause = f"a block of this kernel needs {needed:,} {what}"
        raise KernelError(f"{cause}, but this GPU has {available:,}")


class Device(ABC):
    @abstractmethod
    @contextmanager
    def queue(self, stream: object, ordinal: int | None) -> Iterator[Queue]:
        """`ordinal` is the GPU that the call's arrays are on, if any is."""
