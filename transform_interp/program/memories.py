"""Declared memories and their maps, as plain data. Field names are the keys of the JSON."""

from dataclasses import asdict, dataclass, field
from typing import Any

from ..support.errors import Place

# An attribute of the `memref.global` that holds a memory's buffers. Its value is the memory's name.
ARENA = "transform_interp.arena"


@dataclass(frozen=True)
class Memory:
    """A scratchpad of `bytes`. `space` is its number, or the text of its attribute."""

    name: str
    space: int | str
    bytes: int
    align: int
    place: Place


@dataclass(frozen=True)
class StaticBuffer:
    """In an object file for no operating system: a memory's arena, or else the workspace."""

    symbol: str
    memory: str | None
    section: str
    bytes: int
    align: int


@dataclass(frozen=True)
class MappedBuffer:
    """`line` is in the schedule, and None for the kernel's own buffer.

    `live` has the steps of the map in which the buffer is in use. A buffer of a parallel loop has
    several `copies`, which are `stride` bytes apart. In nested parallel loops, `stride` is 0.
    """

    name: str
    offset: int
    bytes: int
    line: int | None
    live: tuple[int, ...]
    copies: int = 1
    stride: int = 0


@dataclass(frozen=True)
class MemoryMap:
    """`used` counts the arena, and the bytes of the kernel's own `globals` in that memory.

    `steps` divide the program's text wherever bytes may change owner. Each names its first op.
    """

    memory: Memory
    used: int
    buffers: tuple[MappedBuffer, ...]
    steps: tuple[str, ...]
    symbol: str | None = None
    globals: dict[str, int] = field(default_factory=dict)

    def as_dict(self) -> dict[str, Any]:
        rest = asdict(self)
        declared = rest.pop("memory")
        line = declared.pop("place")["line"]
        return {**declared, "line": line, **rest}

    def summary(self) -> str:
        return f"{self.used:,} of {self.memory.bytes:,} bytes"

    def table(self) -> list[list[str]]:
        """A heading, and a row for each buffer."""
        rows = [["buffer", "offset", "bytes", "line", "live in steps"]]
        for buffer in self.buffers:
            size = f"{buffer.copies:,} x " * (buffer.copies > 1) + f"{buffer.bytes:,}"
            line = str(buffer.line or "-")
            rows.append([buffer.name, f"{buffer.offset:,}", size, line, _runs(buffer.live)])
        return rows + [[f"@{name}", "-", f"{n:,}", "-", "all"] for name, n in self.globals.items()]


def _runs(steps: tuple[int, ...]) -> str:
    """For example "0-2, 5"."""
    firsts = (step for step in steps if step - 1 not in steps)
    lasts = (step for step in steps if step + 1 not in steps)
    return ", ".join(str(a) if a == b else f"{a}-{b}" for a, b in zip(firsts, lasts))
