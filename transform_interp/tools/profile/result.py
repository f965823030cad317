"""A profile, as plain data. The fields are the keys of its JSON."""

from dataclasses import asdict, dataclass
from typing import Any

from ..measure.peaks import Peak


@dataclass(frozen=True)
class Source:
    """An op of the user's kernel. `names` are those in its location, such as a module's path."""

    name: str
    names: list[str]
    body: list[str]
    file: str | None
    line: int | None
    text: str


@dataclass(frozen=True)
class ScheduleLine:
    """`through` is the line of the schedule's top level, if that calls a `def`."""

    statement: str
    file: str
    line: int
    text: str
    through: str | None


@dataclass(frozen=True)
class Part:
    """A share of a nest's time: what the code does, for which ops, and what built it last."""

    activity: str
    ops: list[Source]
    schedule: ScheduleLine | None
    seconds: float


@dataclass(frozen=True)
class OpTime:
    """An op and those `fused` with it, at one call site. `op` is the one with the most work.

    `of_peak` is the share of the peak named by `bound` that it reached, with `threads` threads.
    """

    op: Source | None
    fused: list[Source]
    called_from: list[Source]
    extents: list[int | None]
    element: str
    calls: int
    seconds: float
    operations: int | None
    bytes: int | None
    gflops: float | None
    gbps: float | None
    bound: str | None
    of_peak: float | None
    threads: int
    busy_threads: float | None
    schedule: list[ScheduleLine]
    parts: list[Part]
    samples: int


@dataclass(frozen=True)
class Group:
    """Ops that are alike, as in repeated layers. `members` are positions in `Profile.ops`."""

    members: list[int]
    total: OpTime


@dataclass(frozen=True)
class EagerOp:
    """An op of a model that PyTorch runs itself."""

    name: str
    calls: int
    seconds: float


@dataclass(frozen=True)
class Profile:
    """`seconds` is the time of a call, and `accounted_seconds` the sum over `ops`.

    `ops` are in the order in which they run, and `groups` has the slowest first.
    """

    kernel: str
    params: dict[str, int | str | bool]
    shapes: list[Any]
    default_shapes: bool
    seconds: float
    runs: int
    accounted_seconds: float
    clock_seconds: float
    precompute_seconds: float | None
    operations: int | None
    peaks: list[Peak]
    ops: list[OpTime]
    groups: list[Group]
    in_pytorch: list[EagerOp]

    def as_dict(self) -> dict[str, Any]:
        return asdict(self)
