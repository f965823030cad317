"""An allocator that shows leaks and wrong frees."""

import ctypes


class Counting:
    """An allocator that notes what is live, and each free of something that is not."""

    def __init__(self):
        self.allocations = self.frees = 0
        self.live, self.wrong, self.libc = {}, [], ctypes.CDLL(None)
        self.libc.malloc.restype, self.libc.free.argtypes = ctypes.c_void_p, [ctypes.c_void_p]

    def allocate(self, size):
        self.allocations += 1
        self.live[address := self.libc.malloc(size)] = size
        return address

    def free(self, address):
        self.frees += 1
        self.libc.free(address) if self.live.pop(address, None) else self.wrong.append(address)
