"""Optuna samplers over a listed space. Neither proposes a point that was tried or is illegal.

A trial's params are positions along the axes. Its `COST` is the static estimate, and a pruned
trial that has one is a legal point that was inspected, and deferred for now.
"""

import math
from typing import Any

import numpy as np
from optuna import Study
from optuna.distributions import BaseDistribution, IntDistribution
from optuna.samplers import BaseSampler
from optuna.trial import FrozenTrial, TrialState

from ...runtime.arrays import Array
from .space import Space
from .surrogate import Surrogate, similarity

COST = "cost"
_MAX_CANDIDATES, _MAX_OBSERVATIONS = 4000, 200
_KNEE = 0.2  # of log time above the best; larger differences are compressed
_erf = np.vectorize(math.erf)

Position = tuple[int, ...]


class Exhausted(Exception):
    """No point is left to propose."""


def distributions(space: Space) -> dict[str, BaseDistribution]:
    return {name: IntDistribution(0, len(values) - 1) for name, values in space.axes.items()}


class ShuffledSampler(BaseSampler):
    def __init__(self, space: Space, seed: int) -> None:
        self.space, self.rng = space, np.random.default_rng(seed)
        ranks = [{value: n for n, value in enumerate(values)} for values in space.axes.values()]
        self.remaining: dict[Position, None] = {
            tuple(rank[value] for rank, value in zip(ranks, space.points[n])): None
            for n in self.rng.permutation(len(space.points))
        }
        self.trials_seen = 0

    def infer_relative_search_space(self, study: Study, trial: FrozenTrial) -> dict[str, Any]:
        return distributions(self.space)

    def sample_relative(
        self, study: Study, trial: FrozenTrial, search_space: dict[str, BaseDistribution]
    ) -> dict[str, Any]:
        trials = study.get_trials(deepcopy=False)[: trial.number]
        for earlier in trials[self.trials_seen :]:
            if earlier.state != TrialState.PRUNED or COST not in earlier.user_attrs:
                self.remaining.pop(self.position(earlier), None)
        self.trials_seen = len(trials)
        if not self.remaining:
            raise Exhausted
        return dict(zip(self.space.axes, self.choose(trials)))

    def sample_independent(
        self, study: Study, trial: FrozenTrial, param_name: str, param_distribution: Any
    ) -> Any:
        raise AssertionError("every axis is in the relative search space")

    def position(self, trial: FrozenTrial) -> Position:
        return tuple(trial.params.get(name, -1) for name in self.space.axes)

    def choose(self, trials: list[FrozenTrial]) -> Position:
        return next(iter(self.remaining))


class GuidedSampler(ShuffledSampler):
    """Takes the point with the greatest expected improvement.

    The time is modelled as a multiple of the static estimate, plus a Gaussian process. A second
    process predicts the static estimate of points that have not been inspected.
    """

    def __init__(self, space: Space, seed: int) -> None:
        super().__init__(space, seed)
        self.axes = [similarity(values) for values in space.axes.values()]
        self.only_inspected = False

    def choose(self, trials: list[FrozenTrial]) -> Position:
        costs = {self.position(t): t.user_attrs[COST] for t in trials if COST in t.user_attrs}
        timed = {self.position(t): t.value for t in trials if t.value is not None}
        if not timed:
            return next((p for p in costs if p in self.remaining), next(iter(self.remaining)))
        failed = (self.position(t) for t in trials if t.state == TrialState.FAIL)
        timed |= {p: max(timed.values()) + _KNEE for p in failed if p in costs}
        costs, timed = _excess_over_best(costs), _excess_over_best(timed)
        candidates = self._candidates(costs, min(timed, key=timed.__getitem__))

        cost, cost_variance = self._fitted(costs, 0.1).predict(np.array(candidates))
        for number in (n for n, position in enumerate(candidates) if position in costs):
            cost[number], cost_variance[number] = costs[candidates[number]], 0
        trust = _slope(np.array([costs[p] for p in timed]), np.array(list(timed.values())))
        model = self._fitted({p: value - trust * costs[p] for p, value in timed.items()}, 0.05)
        mean, variance = model.predict(np.array(candidates))
        smoothed = model.predict(np.array(list(timed)))[0] + [trust * costs[p] for p in timed]
        gain = smoothed.min() - mean - trust * cost
        spread = np.sqrt(variance + trust**2 * cost_variance)
        return candidates[int(np.argmax(_expected_improvement(gain, spread)))]

    def _candidates(self, costs: dict[Position, float], best: Position) -> list[Position]:
        inspected = [position for position in costs if position in self.remaining]
        if self.only_inspected and inspected:
            return inspected
        remaining = list(self.remaining)
        if len(remaining) <= _MAX_CANDIDATES:
            return remaining
        distances = (np.array(remaining) != best).sum(axis=1) + self.rng.random(len(remaining))
        nearest = np.argsort(distances)[: _MAX_CANDIDATES // 2]
        others = self.rng.choice(len(remaining), _MAX_CANDIDATES // 2)
        return inspected + [remaining[n] for n in (*nearest, *others)]

    def _fitted(self, values: dict[Position, float], min_spread: float) -> Surrogate:
        kept = list(values)
        if len(kept) > _MAX_OBSERVATIONS:  # keep the best points and the latest
            half = _MAX_OBSERVATIONS // 2
            kept = list(dict.fromkeys(sorted(kept, key=values.__getitem__)[:half] + kept[-half:]))
        return Surrogate(self.axes, np.array(kept), np.array([values[p] for p in kept]), min_spread)


def _excess_over_best(values: dict[Position, float]) -> dict[Position, float]:
    best = min(values.values())
    return {p: _KNEE * math.log1p((value - best) / _KNEE) for p, value in values.items()}


def _slope(costs: Array, times: Array) -> float:
    """How well the estimate has predicted the times; 1 until there is evidence."""
    costs, times, prior = costs - costs.mean(), times - times.mean(), 0.02
    return float(np.clip((costs @ times + prior) / (costs @ costs + prior), 0, 1.5))


def _expected_improvement(gain: Array, spread: Array) -> Array:
    z = gain / spread
    below = (1 + _erf(z / math.sqrt(2))) / 2
    return gain * below + spread * np.exp(-z * z / 2) / math.sqrt(2 * math.pi)
