"""Races the finalists to choose the winner, and then afresh to say how much it gains.

The fastest of many noisy times is too good to be true, so the choice and the figure come from
separate races. Each heat is a process of its own, and counts as one observation.
"""

import math
import statistics
from dataclasses import dataclass, replace
from typing import Any

from .bench import Order
from .records import WRONG, Failure, Gain, Timings, Trial
from .runners import Runner
from .study import Study

_FINALISTS, _SINGLE_FINALISTS = 6, 2
_WITHIN_REACH = 1.15  # of the fastest trial
_ROUNDS, _SECONDS_EACH = (1, 12), 0.06
_CHOOSING_HEATS, _CONFIRMING_HEATS = 4, 6
_STUDENT_T = 2.571  # two-sided 95%, with one degree of freedom fewer than the confirming heats
_MIN_ERROR = 0.005  # no timing is better than this, however well its repeats agree


@dataclass(frozen=True)
class Verdict:
    """The times of these trials are those of the last race."""

    best: Trial
    over_defaults: Gain | None
    over_single: Gain | None


class _Dropped(Exception):
    pass


def decide(
    study: Study, entrants: list[Trial], defaults: Trial | None, runner: Runner, order: Order
) -> Verdict | None:
    """`entrants` are the trials that may win, fastest first. One that fails now is retracted."""
    while entrants:
        key = [[trial.number for trial in entrants], defaults and defaults.number]
        try:
            if study.final.get("of") != key:
                study.final = {"of": key, **_Finals(study, runner, order).hold(entrants, defaults)}
            return _verdict(study, study.final)
        except _Dropped as dropped:
            entrants = [trial for trial in entrants if trial.number != dropped.args[0]]
            defaults = defaults if defaults in entrants else None
    return None


@dataclass(frozen=True)
class _Finals:
    study: Study
    runner: Runner
    order: Order

    def hold(self, entrants: list[Trial], defaults: Trial | None) -> dict[str, Any]:
        singles = _near_the_first([t for t in entrants if t.single_buffered], _SINGLE_FINALISTS)
        field = sorted({*_near_the_first(entrants, _FINALISTS), *singles})
        if len(field) > 1:
            pace = _pace(self._race(field, _CHOOSING_HEATS // (2 if self.order.objective else 1)))
            field.sort(key=pace.__getitem__)
        single = next((n for n in field if self.study.trials[n].single_buffered), None)
        baselines = {"defaults": defaults.number if defaults else None, "single": single}
        rivals = sorted({field[0], *(n for n in baselines.values() if n is not None)})
        heats = self._race(rivals, _CONFIRMING_HEATS)
        pace = _pace(heats)
        best = min(rivals, key=pace.__getitem__)
        gains = {
            name: [n, *_interval([math.log(_ratio(heat, n, best)) for heat in heats])]
            for name, n in baselines.items()
            if n is not None
        }
        by_shape = {
            str(n): [statistics.median(each) for each in zip(*(r[n] for h in heats for r in h))]
            for n in rivals
        }
        return {"best": best, "gains": gains, "seconds": by_shape}

    def _race(self, numbers: list[int], heats: int) -> list[list[dict[int, list[float]]]]:
        """The times of each heat, round, trial and shape."""
        trials = [self.study.trials[number] for number in numbers]
        rules = replace(self.order.rules, rounds=_ROUNDS, seconds=_SECONDS_EACH * len(trials))
        contenders = tuple(trial.params for trial in trials)
        outcome: list[Timings] | Failure = self.runner.run(
            replace(self.order, contenders=contenders, rules=rules, heats=heats)
        )
        if isinstance(outcome, Failure):
            # The user's board may only be away for a while.
            for_good = outcome.status == WRONG or not self.order.objective
            self.study.retract(trials[outcome.contender], outcome, for_good)
            raise _Dropped(numbers[outcome.contender])
        return [[dict(zip(numbers, times)) for times in heat.seconds] for heat in outcome]


def _near_the_first(ranked: list[Trial], most: int) -> list[int]:
    limit = _WITHIN_REACH * (ranked[0].seconds or 0) if ranked else 0
    return [trial.number for trial in ranked[:most] if (trial.seconds or 0) <= limit]


def _ratio(heat: list[dict[int, list[float]]], one: int, other: int) -> float:
    mean = statistics.geometric_mean
    return statistics.median(mean(times[one]) / mean(times[other]) for times in heat)


def _pace(heats: list[list[dict[int, list[float]]]]) -> dict[int, float]:
    """Each trial's time, as a share of the others' in the same round."""
    numbers = list(heats[0][0])
    return {
        n: statistics.geometric_mean(_ratio(heat, n, other) for heat in heats for other in numbers)
        for n in numbers
    }


def _interval(logarithms: list[float]) -> list[float]:
    middle = statistics.mean(logarithms)
    error = _STUDENT_T * statistics.stdev(logarithms) / math.sqrt(len(logarithms))
    error = max(error, _MIN_ERROR) if any(logarithms) else 0
    return [math.exp(middle + side * error) for side in (0, -1, 1)]


def _verdict(study: Study, final: dict[str, Any]) -> Verdict:
    def rerun(number: int) -> Trial:
        by_shape = final["seconds"][str(number)]
        seconds = statistics.geometric_mean(by_shape) if len(by_shape) > 1 else by_shape[0]
        return replace(study.trials[number], seconds=seconds, seconds_by_shape=by_shape)

    gains = {name: Gain(rerun(n), *figures) for name, (n, *figures) in final["gains"].items()}
    return Verdict(rerun(final["best"]), gains.get("defaults"), gains.get("single"))
