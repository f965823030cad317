"""What a GPU program needs from CUDA, from Vulkan or from the simulator."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from ...errors import ArgumentError
from ..arrays import Array
from ..dlpack import Borrowed
from .plan import Launch


class Queue(ABC):
    """Does the work of one call, in order. Memory is whatever the device likes to name it by."""

    @abstractmethod
    def allocate(self, size: int) -> Any:
        """Bytes that last until the call's work is done."""

    @abstractmethod
    def upload(self, source: Array, target: Any) -> None:
        """`source` is contiguous."""

    @abstractmethod
    def download(self, source: Any, target: Array) -> None:
        """Waits for the data."""

    @abstractmethod
    def launch(
        self, kernel: Launch, blocks: int, buffers: Sequence[Any], scalars: Sequence[Array]
    ) -> None:
        """The buffers and the scalars are in the order of the kernel's parameters."""

    @abstractmethod
    def synchronize(self) -> None:
        """Waits for all the work so far."""

    def borrow(self, value: Any, what: str) -> Borrowed:
        """An array of the caller's that is on the device; its address is its memory."""
        raise ArgumentError(f"{what} is in a device's memory, but this target takes host arrays")

    def new_array(self, shape: tuple[int, ...], dtype: str) -> Any:
        """One that the caller keeps. Only a device that can `borrow` is asked."""
        raise NotImplementedError

    def copy(self, source: Any, target: Any, size: int) -> None:
        """Likewise."""
        raise NotImplementedError


class Device(ABC):
    @abstractmethod
    @contextmanager
    def queue(self, stream: object, ordinal: int | None) -> Iterator[Queue]:
        """`ordinal` is the GPU that the call's arrays are on, if any is."""
