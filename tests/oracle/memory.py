"""Memory on which a wrong access shows: guard pages, poison, and a record of every block."""

import ctypes
import mmap
import threading

import numpy as np

_LIBC = ctypes.CDLL(None)
_LIBC.mprotect.argtypes = ctypes.c_void_p, ctypes.c_size_t, ctypes.c_int
_PAGE, _ARENA_BYTES, _BLOCK_ALIGNMENT = mmap.PAGESIZE, 4 << 30, 16
_NO_ACCESS, _READ, _READ_WRITE = 0, mmap.PROT_READ, mmap.PROT_READ | mmap.PROT_WRITE
_NO_RESERVE = 0x4000  # Linux's MAP_NORESERVE


class GuardedMemory:
    """An allocator for `ti.compile`, and a maker of arrays. No address is used twice.

    Each block has pages of its own between inaccessible ones. It touches the guard after it or,
    with `at_start`, the one before it; the rest of its pages must keep their poison.
    """

    def __init__(self):
        self.at_start, self.live, self.faults = False, {}, []
        self._arena, self._used, self._lock, self._arrays = None, 0, threading.Lock(), {}

    @property
    def _poison(self):
        """Huge or NaN in every float type, and true in one case and false in the other."""
        return 0xFE if self.at_start else 0x7F

    def _place(self, size, alignment):
        length = -(-max(size, 1) // _PAGE) * _PAGE
        with self._lock:
            if self._arena is None:
                self._arena = mmap.mmap(-1, _ARENA_BYTES, mmap.MAP_PRIVATE | _NO_RESERVE)
                self._base = ctypes.addressof(ctypes.c_char.from_buffer(self._arena))
                _protect(self._base, _ARENA_BYTES, _NO_ACCESS)
            start, self._used = self._base + self._used + _PAGE, self._used + _PAGE + length
            if self._used + _PAGE > _ARENA_BYTES:
                raise MemoryError(f"a block of {size:,} bytes does not fit")
        _protect(start, length, _READ_WRITE)
        ctypes.memset(start, self._poison, length)
        address = start if self.at_start else (start + length - size) // alignment * alignment
        return address, (size, start, length, self._poison)

    def _check_margins(self, address, size, start, length, poison):
        pages, offset = ctypes.string_at(start, length), address - start
        if (pages[:offset] + pages[offset + size :]).strip(bytes([poison])):
            self.faults.append("write outside a block")

    def allocate(self, size):
        address, block = self._place(size, _BLOCK_ALIGNMENT)
        self.live[address] = block
        return address

    def free(self, address):
        if (block := self.live.pop(address, None)) is None:
            self.faults.append("double or invalid free")
            return
        self._check_margins(address, *block)
        _, start, length, poison = block
        ctypes.memset(start, poison, length)
        _protect(start, length, _NO_ACCESS)

    def poisoned(self, shape, dtype):
        address, block = self._place(int(np.prod(shape)) * dtype.itemsize, dtype.itemsize)
        self._arrays[address] = block
        return np.ndarray(shape, dtype, self._arena, address - self._base)

    def read_only(self, array):
        copy = self.poisoned(array.shape, array.dtype)
        copy[...], copy.flags.writeable = array, False
        _, start, length, _ = next(reversed(self._arrays.values()))
        _protect(start, length, _READ)
        return copy

    def audit(self):
        """The faults of a call whose results have been dropped."""
        while self._arrays:
            address, block = self._arrays.popitem()
            self._check_margins(address, *block)
        return self.faults + ["leak"] * bool(self.live)


def _protect(start, length, access):
    if _LIBC.mprotect(start, length, access):
        raise MemoryError("mprotect failed")
