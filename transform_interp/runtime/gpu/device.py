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


class SimulatedFault(Error):
    """What a GPU would get wrong, or what a simulator does not know."""


class Queue(ABC):
    """Does the work of one call, in order. Memory is whatever the device likes to name it by."""

    @abstractmethod
    def allocate(self, size: int) -> Any:
        """Bytes that last until the call's work is done. Raises MemoryError if there are none."""

    def constant(self, number: int, contents: Array) -> Any:
        """The memory of the plan's buffer `number`. A device may keep it from call to call."""
        memory = self.allocate(contents.nbytes)
        self.upload(contents, memory)
        return memory

    @abstractmethod
    def upload(self, source: Array, target: Any) -> None:
        """`source` is contiguous."""

    @abstractmethod
    def download(self, source: Any, target: Array) -> None:
        """Waits for the data."""

    @abstractmethod
    def launch(
        self, kernel: Launch, blocks: int, buffers: Sequence[Any], scalars: Sequence[Array]
    ) -> Array | None:
        """The buffers and the scalars are in the order of the kernel's parameters.

        If the launch can fault, this waits for it, and returns its fault record.
        """

    @abstractmethod
    def synchronize(self) -> None:
        """Waits for all the work so far."""

    def borrow(self, value: Any, what: str, writes: bool) -> Borrowed:
        """An array of the caller's that is on the device; its address is its memory."""
        raise ArgumentError(f"{what} is in a device's memory, but this target takes host arrays")

    def new_array(self, shape: tuple[int, ...], dtype: str) -> Any:
        """One that the caller keeps. Only a device that can `borrow` is asked."""
        raise NotImplementedError

    def copy(self, source: Any, target: Any, size: int) -> None:
        """Likewise."""
        raise NotImplementedError


class PointerQueue(Queue):
    """For PTX, where a launch that can fault takes its record's address as its last parameter."""

    _record: int | None = None

    @abstractmethod
    def start(
        self, kernel: Launch, blocks: int, buffers: Sequence[int], scalars: Sequence[Array]
    ) -> None:
        """Queues the launch."""

    @abstractmethod
    def clear(self, target: int, size: int) -> None:
        """Sets the bytes to zero."""

    def launch(
        self, kernel: Launch, blocks: int, buffers: Sequence[int], scalars: Sequence[Array]
    ) -> Array | None:
        if not kernel.faults:
            self.start(kernel, blocks, buffers, scalars)
            return None
        if self._record is None:  # one serves the whole call, which ends at the first fault
            self._record = self.allocate(fault_record.BYTES)
            self.clear(self._record, fault_record.BYTES)
        self.start(kernel, blocks, buffers, [*scalars, np.array(self._record, np.uint64)])
        self.download(self._record, record := fault_record.blank())
        return record


def check_limit(needed: int, available: int, what: str) -> None:
    """The error is the kernel's and not the machine's, so that tuning goes on to other points."""
    if needed > available:
        raise KernelError(
            f"a block of this kernel needs {needed:,} {what}, but this GPU has {available:,}"
        )


class Device(ABC):
    @abstractmethod
    @contextmanager
    def queue(self, stream: object, ordinal: int | None) -> Iterator[Queue]:
        """`ordinal` is the GPU that the call's arrays are on, if any is."""
