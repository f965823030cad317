"""The result of `explain`, as plain data. Field names are the keys of its JSON."""

from dataclasses import dataclass, field
from typing import Any

from ..support.errors import Error, Place
from .memories import MemoryMap


@dataclass(frozen=True)
class Named:
    """What a handle names after a statement: `count` ops, the first few of them described."""

    name: str
    count: int
    ops: list[str]
    changed: bool


@dataclass(frozen=True)
class StatementRecord:
    """What one statement did. `diff` has the lines of a unified diff of the IR."""

    title: str
    place: Place | None
    context: str
    handles: list[Named]
    diff: list[str]


@dataclass(frozen=True)
class Lane:
    """One stage of a pipeline, whose prefetch distance is `lead`.

    Iteration `i` of the loop starts this stage for `i + starts`, and waits for `i + awaited`.
    """

    role: str  # "fill", "compute" or "write back"
    lead: int
    ops: list[str]
    rings: list[str]
    starts: int
    awaited: int | None


@dataclass(frozen=True)
class Pipeline:
    place: Place
    engine: str
    lanes: list[Lane]
    is_inline: bool  # its engine is the one with which the copies are timed; not in the JSON


@dataclass(frozen=True)
class Split:
    """The seconds that one call spends on a pipeline run inline, averaged over the threads."""

    copy: float
    compute: float
    call: float

    @property
    def loop_gain(self) -> float:
        """The speed-up of the loop if copies and compute overlapped perfectly."""
        return (self.copy + self.compute) / (max(self.copy, self.compute) or 1) or 1

    @property
    def kernel_gain(self) -> float:
        return self.call / max(self.call - min(self.copy, self.compute), self.call / 2)


@dataclass(frozen=True)
class Explanation:
    """`error` is why the schedule stopped early, and `unmeasured` why there are no `splits`."""

    kernel: str
    steps: list[StatementRecord]
    steps_left_out: int
    pipelines: list[Pipeline]
    params: dict[str, Any]
    error: Error | None = None
    rings: list[dict[str, Any]] = field(default_factory=list)
    shapes: list[Any] = field(default_factory=list)
    splits: list[Split] = field(default_factory=list)
    seconds: float | None = None  # of one call of the scheduled kernel
    unmeasured: str = ""
    memories: list[MemoryMap] = field(default_factory=list)
