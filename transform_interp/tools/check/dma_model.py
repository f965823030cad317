"""A model of a DMA controller for `check`. A destination holds poison until the transfer's wait."""

import ctypes
import threading
from collections import Counter, defaultdict

_POISON = 0xFF

Tag = tuple[int, int]  # a thread and a tag, since threads that call one function share its tags


class DmaModel:
    """Serves one call of a kernel."""

    def __init__(self) -> None:
        self.pending: dict[Tag, list[tuple[int, int, int]]] = defaultdict(list)
        self.elements: Counter[Tag] = Counter()
        self.miscount = 0

    def start(self, tag: int, dest: int, source: int, size: int, rows: int, *more: int) -> None:
        dest_stride, source_stride, *_ = more
        for row in range(rows):
            run = dest + row * dest_stride, source + row * source_stride, size
            self.pending[threading.get_ident(), tag].append(run)
            ctypes.memset(run[0], _POISON, size)

    def count(self, tag: int, elements: int) -> None:
        """`memref.dma_start` adds elements to a tag, and `memref.dma_wait` must subtract them."""
        self.elements[threading.get_ident(), tag] += elements

    def wait(self, tag: int) -> None:
        key = threading.get_ident(), tag
        self.miscount = self.elements.pop(key, 0) or self.miscount
        for run in reversed(self.pending.pop(key, [])):  # a tag's transfers have no order
            ctypes.memmove(*run)

    def problem(self) -> str | None:
        """What the call did wrong, if anything. Ask after it has returned."""
        if self.miscount:
            how = "fewer" if self.miscount > 0 else "more"
            return f"a DMA wait counts {abs(self.miscount)} elements {how} than its tag moves"
        return "a DMA transfer is never awaited" if self.pending else None
