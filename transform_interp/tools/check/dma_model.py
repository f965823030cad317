"""A model of a DMA controller for `check`. A destination holds poison until the transfer's wait."""

import ctypes
import threading
from collections import Counter, defaultdict

from ...support.errors import counted

_POISON = 0xFF

Tag = tuple[int, int]  # a thread and a tag, since threads that call one function share its tags
Group = list[tuple[int, int, int, int]]  # destination, source, bytes read and bytes written


class DmaModel:
    """Serves one call of a kernel."""

    def __init__(self) -> None:
        self.pending: dict[Tag, list[tuple[int, int, int]]] = defaultdict(list)
        self.elements: Counter[Tag] = Counter()
        self.lines: dict[Tag, dict[str, int]] = defaultdict(dict)  # of the last start and wait
        self.partly_awaited: set[Tag] = set()
        # For each thread, its groups of `nvgpu` copies in flight. The last one is still open.
        self.groups: dict[int, list[Group]] = defaultdict(lambda: [[]])
        self.mistake: str | None = None

    def start(self, tag: int, dest: int, source: int, size: int, rows: int, *more: int) -> None:
        dest_stride, source_stride, *_ = more
        for row in range(rows):
            run = dest + row * dest_stride, source + row * source_stride, size
            self.pending[threading.get_ident(), tag].append(run)
            ctypes.memset(run[0], _POISON, size)

    def count(self, tag: int, elements: int, line: int) -> None:
        """`memref.dma_start` adds elements to a tag, and `memref.dma_wait` must subtract them."""
        key = threading.get_ident(), tag
        if elements > 0 and key in self.partly_awaited:
            reuse = "a DMA tag is used again while a transfer is in flight on it"
            self.mistake = self.mistake or f"{reuse}: {self._miscount(key)}"
        self.elements[key] += elements
        self.lines[key]["start" if elements > 0 else "wait"] = line

    def wait(self, tag: int) -> None:
        """A tag's transfers have no order, so none is complete until all of them are awaited."""
        key = threading.get_ident(), tag
        if self.elements[key] > 0:
            self.partly_awaited.add(key)
            return
        if self.elements[key]:
            self.mistake = self.mistake or self._miscount(key)
        del self.elements[key]
        self.lines.pop(key, None)
        self.partly_awaited.discard(key)
        for run in reversed(self.pending.pop(key, [])):
            ctypes.memmove(*run)

    def copy_in_group(self, dest: int, source: int, read: int, written: int) -> None:
        self.groups[threading.get_ident()][-1].append((dest, source, read, written))
        ctypes.memset(dest, _POISON, written)

    def commit(self) -> None:
        self.groups[threading.get_ident()].append([])

    def wait_for_groups(self, left: int) -> None:
        groups = self.groups[threading.get_ident()]
        while len(groups) > max(left, 0) + 1:
            for dest, source, read, written in reversed(groups.pop(0)):
                ctypes.memset(dest, 0, written)
                ctypes.memmove(dest, source, read)

    def problem(self) -> str | None:
        """What the call did wrong, if anything. Ask after it has returned."""
        if self.mistake or self.partly_awaited:
            return self.mistake or self._miscount(min(self.partly_awaited))
        if any(map(any, self.groups.values())):
            return (
                "an asynchronous copy is never awaited: a wait is missing, or numGroups too large"
            )
        if self.pending:
            return f"a DMA transfer is never awaited{self._where(next(iter(self.pending)))}"
        return None

    def _miscount(self, key: Tag) -> str:
        left = self.elements[key]
        how = f"{counted(abs(left), 'element')} {'fewer' if left > 0 else 'more'}"
        return f"a DMA wait counts {how} than its tag moves{self._where(key)}"

    def _where(self, key: Tag) -> str:
        known = [f"the {end} is at line {line}" for end, line in self.lines[key].items() if line]
        return f" ({', and '.join(known)} of the kernel)" if known else ""
