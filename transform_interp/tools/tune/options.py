"""The options of a tuning run."""

import math
from collections.abc import Callable
from dataclasses import dataclass

from ...support.errors import InputError, suggestion
from ..estimate.machine import Machine
from ..measure.outputs import Tolerance
from ..measure.run import check_limits
from .records import Trial

DEFAULT_TRIALS = 50
STRATEGIES = ("guided", "tpe", "random")
CACHES = ("warm", "cold")


class Observer:
    """Is told of a run's progress. This base class ignores it."""

    def note(self, text: str) -> None:
        pass

    def progress(self, trials: list[Trial], best: Trial | None, total: int | None) -> None:
        """Called between timings: when the study is open, and after each trial."""

    def final_comparison(self) -> None:
        pass


class CallingObserver(Observer):
    def __init__(self, on_trial: Callable[[Trial], object]) -> None:
        self.on_trial, self.begun = on_trial, False

    def progress(self, trials: list[Trial], best: Trial | None, total: int | None) -> None:
        if self.begun:
            self.on_trial(trials[-1])
        self.begun = True


@dataclass(frozen=True)
class Options:
    trials: int | None
    seconds: float | None
    study: str | None
    ring_bytes: int | None
    caches: str
    search: str
    seed: int
    tolerance: Tolerance
    timeout: float
    objective: tuple[str, ...] | None
    cluster: str | None
    machine: Machine | None = None  # the model that gives the times, if they are estimated
    prior: Machine | None = None  # a model that only guides the search

    def __post_init__(self) -> None:
        for name, minimum in {"trials": 1, "ring_bytes": 0, "seed": 0}.items():
            value = getattr(self, name)
            if value is not None and (type(value) is not int or value < minimum):
                raise InputError(f"{name} must be an integer of at least {minimum}, not {value!r}")
        numbers = [self.timeout, *(n for n in (self.seconds, *self.tolerance) if n is not None)]
        if not all(isinstance(number, int | float) for number in numbers):
            raise InputError("seconds, timeout, rtol and atol must be numbers")
        if self.seconds is not None and not 0 < self.seconds < math.inf:
            raise InputError(f"the time budget must be positive, not {self.seconds}")
        check_limits(self.timeout, self.tolerance)
        for name, choices in {"caches": CACHES, "search": STRATEGIES}.items():
            if (value := getattr(self, name)) not in choices:
                advice = suggestion(str(value), choices) or f"; choose from {', '.join(choices)}"
                raise InputError(f"{name} cannot be {value!r}{advice}")
        measuring: dict[str, object] = {"objective": self.objective, "cluster": self.cluster}
        measuring |= {"caches": self.caches != "warm", "rtol or atol": any(self.tolerance)}
        measuring |= {"prior": self.prior}
        if self.prior and self.search != "guided":
            raise InputError(f"only the guided search takes a prior, and {self.search} does not")
        if self.machine and (given := [name for name, value in measuring.items() if value]):
            raise InputError(f"an estimate runs nothing, so it takes no {given[0]}")

    @property
    def max_trials(self) -> int | None:
        """The limit on the study's total number of trials."""
        return self.trials or (None if self.seconds else DEFAULT_TRIALS)
