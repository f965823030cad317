"""Custom allocators for the memory that a kernel allocates, and the ownership of its results."""

import ctypes
from collections.abc import Callable
from ctypes import c_size_t, c_void_p, cast
from dataclasses import dataclass
from numbers import Integral

from ..support.errors import InputError, OutOfMemory

_LIBC = ctypes.CDLL(None)
system_free = ctypes.CFUNCTYPE(None, c_void_p)(("free", _LIBC))
_ALIGNMENT = 16


@dataclass(frozen=True)
class Allocator:
    """`allocate(bytes)` returns an address that is a multiple of 16; `free(address)` frees it."""

    allocate: Callable[[int], int]
    free: Callable[[int], object]


def check_allocator(allocator: object) -> None:
    usable = all(callable(getattr(allocator, name, None)) for name in ("allocate", "free"))
    if allocator is not None and not usable:
        raise InputError("an allocator needs the functions allocate(bytes) and free(address)")


class Heap:
    """An allocator in the form of C's `malloc`, `calloc` and `free`.

    If the allocator fails, the kernel gets a null pointer, and the error is kept in `failures`.
    """

    def __init__(self, allocator: Allocator) -> None:
        self.allocator = allocator
        self.failures: list[BaseException] = []
        self._functions = {
            "malloc": ctypes.CFUNCTYPE(c_void_p, c_size_t)(self.allocate),
            "calloc": ctypes.CFUNCTYPE(c_void_p, c_size_t, c_size_t)(self._allocate_zeros),
            "free": ctypes.CFUNCTYPE(None, c_void_p)(self.free),
        }
        self.addresses = {n: cast(f, c_void_p).value or 0 for n, f in self._functions.items()}

    def raise_failure(self, located: Exception | None = None) -> None:
        """Raises the allocator's first error, if any. A MemoryError is raised as `located`."""
        failures, self.failures = self.failures, []
        if failures and type(failures[0]) is MemoryError:
            raise located or OutOfMemory(str(failures[0])) from failures[0]
        if failures:
            raise failures[0]

    def allocate(self, size: int) -> int:
        try:
            given = self.allocator.allocate(max(size, 1))
            if not isinstance(given, Integral | None):
                raise InputError(f"the allocator gave {type(given).__name__}, not an address")
            address = int(given or 0)
            if address <= 0:
                raise MemoryError(f"the allocator gave no memory for {size:,} bytes")
            if address % _ALIGNMENT:
                self.allocator.free(address)
                raise InputError(f"the allocator's address is not a multiple of {_ALIGNMENT}")
        except BaseException as error:
            self.failures.append(error)
            return 0
        return address

    def _allocate_zeros(self, count: int, size: int) -> int:
        address = self.allocate(count * size)
        return address and ctypes.memset(address, 0, count * size)

    def free(self, address: int | None) -> None:
        if address:
            self.allocator.free(address)


class Allocation:
    """Frees a block when the last array that views it dies."""

    __slots__ = ("address", "free")

    def __init__(self, address: int, free: Callable[[int], None]) -> None:
        self.address, self.free = address, free

    def __del__(self) -> None:
        self.free(self.address)
