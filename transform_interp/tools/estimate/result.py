"""What `estimate` returns. Field names are the keys of the JSON, and times are in seconds."""

import json
import os
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import Any

from ...support.errors import InputError
from ...support.files import write_atomically


@dataclass(frozen=True)
class Traffic:
    """All that one lane moved from one buffer to another. An op that reads or writes a buffer in
    place has no `destination` or no `source`."""

    source: str | None
    destination: str | None
    lane: str
    bytes: int
    transfers: int


@dataclass(frozen=True)
class BufferUse:
    """`stall` is how long the processor waited for the buffer's transfers."""

    bytes_in: int
    bytes_out: int
    transfers: int
    stall: float


@dataclass(frozen=True)
class Resource:
    """The processor, a channel, a copy thread, an op's unit or a memory."""

    busy: float
    bytes: int
    transfers: int


@dataclass(frozen=True)
class OpUse:
    operations: int
    seconds: float


@dataclass(frozen=True)
class Depth:
    """The time with every ring at this depth, or why there is none."""

    depth: int
    seconds: float | None
    refused: str = ""


@dataclass(frozen=True)
class Estimate:
    """If anything is `unknown`, `seconds` is None, and all the other figures leave that part out.

    The processor's time, `at_least`, is the sum of `compute`, `copy`, `issue` and `stall`. `bytes`
    and `transfers` count copies. `enough_depth` is the least depth within 1% of the best time.
    """

    kernel: str
    machine: str
    params: dict[str, int | str | bool]
    shapes: list[Any]
    default_shapes: bool
    seconds: float | None
    at_least: float
    compute: float
    copy: float
    issue: float
    stall: float
    stalls: dict[str, float]
    bytes: int
    transfers: int
    buffers: dict[str, BufferUse]
    resources: dict[str, Resource]
    traffic: list[Traffic]
    ops: dict[str, OpUse]
    rings: list[dict[str, Any]]
    memories: list[dict[str, Any]]
    unknown: list[str]
    notes: list[str]
    depths: list[Depth] = field(default_factory=list)
    enough_depth: int | None = None
    trace: dict[str, Any] | None = None

    @property
    def bottleneck(self) -> str | None:
        """The resource that is busy for longest."""
        return max(self.resources, key=lambda name: self.resources[name].busy, default=None)

    def as_dict(self) -> dict[str, Any]:
        """What `--json` prints."""
        content = asdict(replace(self, trace=None))
        del content["trace"]
        return {**content, "bottleneck": self.bottleneck}

    def write_trace(self, path: str | os.PathLike[str]) -> None:
        if self.trace is None:
            raise InputError("this estimate has no trace; ask for one with trace=True")
        write_atomically(Path(path), json.dumps(self.trace).encode())

    def __repr__(self) -> str:
        bound = "at least " * (self.seconds is None)
        return f"<Estimate of {self.kernel}: {bound}{self.at_least:.4g} s>"
