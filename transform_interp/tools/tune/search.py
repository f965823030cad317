"""Chooses the next point to try, through an Optuna study that lives in memory."""

import math
import warnings
from collections.abc import Callable

import optuna
from optuna.samplers import BaseSampler, RandomSampler, TPESampler
from optuna.trial import TrialState

from .records import PointInfo
from .sampler import COST, Exhausted, GuidedSampler, ShuffledSampler, distributions
from .space import Point, Space

_MAX_INSPECTED = 4  # points whose static estimate may be computed for one trial
_MAX_MISSES = 200  # proposals in a row that are illegal or repeated, in a space that is not listed
_DEFERRED_COST = math.log(1.3)  # TPE defers a point whose estimate is this far above the best


class Search:
    """`inspect` describes a point, or returns None if the point is pruned.

    With `is_trial`, inspecting a point costs as much as trying it, so none is put off.
    """

    def __init__(
        self,
        space: Space,
        strategy: str,
        seed: int,
        inspect: Callable[[Point], PointInfo | None],
        is_trial: bool = False,
    ) -> None:
        self.is_trial = is_trial
        self.space, self.inspect, self.strategy = space, inspect, strategy
        self.distributions, self.sampler = distributions(space), _sampler(space, strategy, seed)
        self.study = optuna.create_study(sampler=self.sampler)
        self.running: dict[Point, optuna.Trial] = {}
        self.taken: set[Point] = set()
        self.costs: dict[Point, float] = {}

    def propose(self) -> Point | None:
        """A legal point that has not been taken, or None if there is no other."""
        if all(len(values) == 1 for values in self.space.axes.values()):
            return self._first_untaken()  # Optuna would not call the sampler
        inspected = misses = 0
        while misses < _MAX_MISSES:
            if isinstance(self.sampler, GuidedSampler):
                self.sampler.only_inspected = inspected >= _MAX_INSPECTED
            try:
                trial = self.study.ask(self.distributions)
            except Exhausted:
                return None
            point = tuple(values[trial.params[name]] for name, values in self.space.axes.items())
            if point in self.taken or (info := self.inspect(point)) is None:
                misses += not isinstance(self.sampler, ShuffledSampler)
                self.study.tell(trial, state=TrialState.PRUNED)
                continue
            trial.set_user_attr(COST, info.expected)
            inspected, is_new = inspected + 1, point not in self.costs
            self.costs[point] = info.expected
            if is_new and inspected <= _MAX_INSPECTED and self._defers(info):
                self.study.tell(trial, state=TrialState.PRUNED)
                continue
            self.taken.add(point)
            self.running[point] = trial
            return point
        return self._first_untaken()

    def _defers(self, info: PointInfo) -> bool:
        """Whether to ask the sampler again, now that this point's static estimate is known."""
        if self.is_trial:
            return False
        if isinstance(self.sampler, GuidedSampler):
            return True
        return (
            self.strategy == "guided" and info.expected > min(self.costs.values()) + _DEFERRED_COST
        )

    def _first_untaken(self) -> Point | None:
        for point in self.space.points:
            if point not in self.taken and self.inspect(point):
                self.taken.add(point)
                return point
        return None

    def tell(self, point: Point, cost: float, seconds: float | None) -> None:
        """Record a result, even of a point that was not proposed. A failure has no `seconds`."""
        self.taken.add(point)
        self.costs[point] = cost
        value = None if seconds is None else math.log(seconds)
        state = TrialState.FAIL if seconds is None else TrialState.COMPLETE
        axes = self.space.axes
        if point in self.running:
            self.study.tell(self.running.pop(point), value, state)
        elif all(chosen in values for chosen, values in zip(point, axes.values())):
            params = {name: axes[name].index(chosen) for name, chosen in zip(axes, point)}
            trial = optuna.trial.create_trial(
                state=state,
                value=value,
                params=params,
                distributions=self.distributions,
                user_attrs={COST: cost},
            )
            self.study.add_trial(trial)


def _sampler(space: Space, strategy: str, seed: int) -> BaseSampler:
    if space.listed and strategy != "tpe":
        return (GuidedSampler if strategy == "guided" else ShuffledSampler)(space, seed)
    if strategy == "random":
        return RandomSampler(seed % 2**32)
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # older releases call these options experimental
        return TPESampler(seed=seed % 2**32, multivariate=True, constant_liar=True)
