"""What tuning learns about a point, as plain data."""

from dataclasses import dataclass, field, replace
from statistics import geometric_mean

from .space import Params

OK, WRONG, CRASHED, TIMEOUT, FAILED = "ok", "wrong", "crashed", "timeout", "failed"


@dataclass(frozen=True)
class PointInfo:
    """What is known without compiling. `cost` is the logarithm of an estimate of the time.

    On a machine model, `estimates` has a time for each set of shapes, without what is `unknown`.
    If that model is only a `prior` for the search, this is the logarithm that it gives.
    """

    params: Params
    changed: Params  # the params that differ from their defaults
    digest: str  # of the scheduled IR
    ring_bytes: int
    spare_slots: int  # the sum of `depth - 1` over the rings
    cost: float
    estimates: tuple[float, ...] = ()
    unknown: str = ""
    prior: float | None = None

    @property
    def expected(self) -> float:
        """What guides the search. Only its differences between points matter."""
        return self.cost if self.prior is None else self.prior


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


def with_times(trial: Trial, by_shape: list[float]) -> Trial:
    seconds = geometric_mean(by_shape) if len(by_shape) > 1 else by_shape[0]
    return replace(trial, seconds=seconds, seconds_by_shape=by_shape)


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
    """Why the point at `index` of a timing job could not be timed."""

    index: int
    status: str
    reason: str


@dataclass(frozen=True)
class Timings:
    """`seconds[round][point][shape]`, and the number of cores that each point ran on."""

    seconds: list[list[list[float]]]
    cores: list[int | None]
    dropped_early: bool = False
