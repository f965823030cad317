"""Chooses the next point to try, through an Optuna study that lives in memory."""

import math
import warnings
from collections.abc import Callable

import optuna
from optuna.samplers import BaseSampler, RandomSampler, TPESampler
from optuna.trial import TrialState

from .records import Survey
from .sampler import COST, Exhausted, GuidedSampler, ShuffledSampler, distributions
from .space import Point, Space

_LOOKS = 4  # points whose static estimate may be looked at for one trial
_MAX_MISSES = 200  # proposals in a row that are illegal or repeated, in a space that is not listed
_PASSED_OVER = math.log(1.3)


class Search:
    """`look` surveys a point, and gives None for one that is pruned."""

    def __init__(
        self, space: Space, strategy: str, seed: int, look: Callable[[Point], Survey | None]
    ) -> None:
        self.space, self.look, self.strategy = space, look, strategy
        self.distributions, self.sampler = distributions(space), _sampler(space, strategy, seed)
        self.study = optuna.create_study(sampler=self.sampler)
        self.running: dict[Point, optuna.Trial] = {}
        self.taken: set[Point] = set()
        self.costs: dict[Point, float] = {}

    def propose(self) -> Point | None:
        """A legal point that has not been taken, or None if there is no other."""
        if all(len(values) == 1 for values in self.space.axes.values()):  # Optuna would not ask
            left = [p for p in self.space.points if p not in self.taken and self.look(p)]
            self.taken.update(left)
            return next(iter(left), None)
        looks = misses = 0
        while misses < _MAX_MISSES:
            if isinstance(self.sampler, GuidedSampler):
                self.sampler.only_looked_at = looks >= _LOOKS
            try:
                trial = self.study.ask(self.distributions)
            except Exhausted:
                return None
            point = tuple(values[trial.params[name]] for name, values in self.space.axes.items())
            if point in self.taken or (survey := self.look(point)) is None:
                misses += not isinstance(self.sampler, ShuffledSampler)
                self.study.tell(trial, state=TrialState.PRUNED)
                continue
            trial.set_user_attr(COST, survey.cost)
            looks, is_new = looks + 1, point not in self.costs
            self.costs[point] = survey.cost
            if is_new and looks <= _LOOKS and self._thinks_again(survey):
                self.study.tell(trial, state=TrialState.PRUNED)
                continue
            self.taken.add(point)
            self.running[point] = trial
            return point
        return self._any_sampled()

    def _thinks_again(self, survey: Survey) -> bool:
        if isinstance(self.sampler, GuidedSampler):
            return True
        return self.strategy == "guided" and survey.cost > min(self.costs.values()) + _PASSED_OVER

    def _any_sampled(self) -> Point | None:
        point = next((p for p in self.space.points if p not in self.taken and self.look(p)), None)
        self.taken.update([] if point is None else [point])
        return point

    def tell(self, point: Point, cost: float, seconds: float | None) -> None:
        """Also for a point that was not proposed. A failed one has no `seconds`."""
        self.taken.add(point)
        self.costs[point] = cost
        value = None if seconds is None else math.log(seconds)
        state = TrialState.FAIL if seconds is None else TrialState.COMPLETE
        axes = self.space.axes
        if point in self.running:
            self.study.tell(self.running.pop(point), value, state)
        elif all(chosen in values for chosen, values in zip(point, axes.values())):
            self.study.add_trial(
                optuna.trial.create_trial(
                    state=state,
                    value=value,
                    params={name: axes[name].index(chosen) for name, chosen in zip(axes, point)},
                    distributions=self.distributions,
                    user_attrs={COST: cost},
                )
            )


def _sampler(space: Space, strategy: str, seed: int) -> BaseSampler:
    if space.listed and strategy != "tpe":
        return (GuidedSampler if strategy == "guided" else ShuffledSampler)(space, seed)
    if strategy == "random":
        return RandomSampler(seed % 2**32)
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # older releases call these options experimental
        return TPESampler(seed=seed % 2**32, multivariate=True, constant_liar=True)
