"""Memory that a kernel gets from its caller: an arena for intermediates, or a store."""

import contextlib
import ctypes
import mmap

import numpy as np

from ..program.interface import STORE_ALIGNMENT
from ..support.errors import OutOfMemory
from .arrays import address_of
from .heap import Allocation, Heap

_HUGE_PAGE = 2 << 20


class Block:
    """`size` bytes that start on a cache line, with a zero. `descriptor` is the memref's address.

    A large block that `lasts` is on huge pages, since a model reads all of it in each call.
    """

    def __init__(self, size: int, heap: Heap | None, lasts: bool, purpose: str) -> None:
        is_huge = heap is None and lasts and size >= _HUGE_PAGE
        align = _HUGE_PAGE if is_huge else STORE_ALIGNMENT
        try:
            self._owner, start = (
                _mapped(size + align) if is_huge else _allocated(size + align, heap)
            )
        except (MemoryError, OSError, ValueError, OverflowError) as error:
            raise OutOfMemory(f"cannot allocate {size:,} bytes for {purpose}") from error
        start += -start % align
        self.size, self.first_byte = size, ctypes.c_uint8.from_address(start)
        self.first_byte.value = 0
        self._words = (ctypes.c_int64 * 5)(start, start, 0, size, 1)
        self.descriptor = ctypes.addressof(self._words)


def _mapped(size: int) -> tuple[object, int]:
    memory = mmap.mmap(-1, size, mmap.MAP_PRIVATE | mmap.MAP_ANONYMOUS)
    with contextlib.suppress(OSError, AttributeError):  # the system may have no huge pages
        memory.madvise(mmap.MADV_HUGEPAGE)
    return memory, address_of(np.frombuffer(memory, np.uint8))


def _allocated(size: int, heap: Heap | None) -> tuple[object, int]:
    if heap is None:
        array = np.empty(size, np.uint8)
        return array, address_of(array)
    address = heap.allocate(size)
    heap.raise_failure()
    return Allocation(address, heap.free), address
