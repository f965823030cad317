"""An explanation, as plain data."""

from dataclasses import dataclass, field
from typing import Any

from ..support.errors import Error, Place


@dataclass(frozen=True)
class Named:
    """What a handle names after a step: `count` ops, of which the first few are described."""

    name: str
    count: int
    ops: list[str]
    changed: bool


@dataclass(frozen=True)
class StatementRecord:
    """`diff` has lines that begin with "+", "-", " " or "@", as in a unified diff."""

    title: str
    place: Place | None
    context: str
    handles: list[Named]
    diff: list[str]


@dataclass(frozen=True)
class Lane:
    """A stage of a pipeline. In trip `t`, iteration `t + starts` starts and `t + awaited` ends."""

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


@dataclass(frozen=True)
class Split:
    """Seconds in one call, with the copies run inline. They are averages over the threads."""

    copy: float
    compute: float
    call: float

    @property
    def loop_gain(self) -> float:
        """The most that overlap could gain: the shorter of the two hides behind the longer."""
        return (self.copy + self.compute) / (max(self.copy, self.compute) or 1) or 1

    @property
    def kernel_gain(self) -> float:
        return self.call / max(self.call - min(self.copy, self.compute), self.call / 2)


@dataclass(frozen=True)
class Explanation:
    """`error` is why the steps stop early, and `unmeasured` why there are no `splits`."""

    kernel: str
    steps: list[StatementRecord]
    steps_left_out: int
    pipelines: list[Pipeline]
    params: dict[str, Any]
    error: Error | None = None
    rings: list[dict[str, Any]] = field(default_factory=list)
    shapes: list[Any] = field(default_factory=list)
    splits: list[Split] = field(default_factory=list)
    seconds: float | None = None  # of a call as scheduled
    unmeasured: str = ""
