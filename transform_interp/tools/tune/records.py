"""What tuning learns about a point, as plain data."""

from dataclasses import dataclass, field

from .space import Params

OK, WRONG, CRASHED, TIMEOUT, FAILED = "ok", "wrong", "crashed", "timeout", "failed"


@dataclass(frozen=True)
class Survey:
    """What is known without compiling. `cost` is the logarithm of an estimate of the time."""

    params: Params
    changed: Params  # those that are not at their defaults
    digest: str  # of the scheduled IR
    ring_bytes: int
    spare_slots: int  # 0 if nothing is multi-buffered
    cost: float


@dataclass(frozen=True)
class Trial:
    """A finished trial. Its fields are the stored format of a study.

    `status` is "ok", "wrong", "crashed", "timeout" or "failed", and `reason` explains the last
    four. `seconds` is the geometric mean of `seconds_by_shape`.
    """

    number: int
    params: Params
    status: str
    ring_bytes: int
    single_buffered: bool
    digest: str
    cost: float
    reason: str = ""
    seconds: float | None = None
    seconds_by_shape: list[float] = field(default_factory=list)
    rounds: int = 0
    dropped_early: bool = False
    cores: int | None = None
    worker: str | None = None


@dataclass(frozen=True)
class Gain:
    """How many times as fast the best point is as a baseline, with a 95% confidence interval."""

    baseline: Trial
    ratio: float
    low: float
    high: float

    @property
    def measurable(self) -> bool:
        return self.low > 1


@dataclass(frozen=True)
class Failure:
    """Why one of the points in a race could not be timed."""

    contender: int
    status: str
    reason: str


@dataclass(frozen=True)
class Timings:
    """`seconds[round][contender][shape]`, and the cores that each contender ran on."""

    seconds: list[list[list[float]]]
    cores: list[int | None]
    dropped_early: bool = False
