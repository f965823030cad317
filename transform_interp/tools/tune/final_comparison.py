"""The final comparison: times the best trials again to choose the winner and measure its gain.

The fastest of many noisy times is biased low, so the winner is chosen from one set of timings and
its gain comes from another. Each repeat is a process of its own, and counts as one observation.
"""

import math
from dataclasses import dataclass, replace
from statistics import geometric_mean, mean, median, stdev
from typing import Any

from .records import WRONG, Failure, Gain, Trial, with_times
from .runner import Runner, TimingJob
from .study import Study

_MAX_CANDIDATES, _MAX_SINGLE_BUFFERED = 6, 2
_MAX_SLOWDOWN = 1.15  # of a candidate, relative to the fastest trial
_ROUNDS, _SECONDS_EACH = (1, 12), 0.06
_CHOOSING_REPEATS, _CONFIRMING_REPEATS = 4, 6
_STUDENT_T = 2.571  # two-sided 95%, with one degree of freedom fewer than the confirming repeats
_MIN_ERROR = 0.005  # no timing is more exact than this, however well its repeats agree

Rounds = list[dict[int, list[float]]]  # one repeat's times, by round, trial number and shape
# The winner, and its gains over the defaults and over the best single-buffered point.
Verdict = tuple[Trial | None, Gain | None, Gain | None]


class _Retracted(Exception):
    """Holds the number of a trial that failed when it was run again."""


@dataclass(frozen=True)
class FinalComparison:
    study: Study
    runner: Runner
    job: TimingJob

    def decide(self, ranked: list[Trial], defaults: Trial | None) -> Verdict:
        """`ranked` are the trials that may win, fastest first. One that fails now is retracted."""
        while ranked:
            key = [[trial.number for trial in ranked], defaults and defaults.number]
            try:
                if self.study.final.get("of") != key:
                    self.study.final = {"of": key, **self._compare(ranked, defaults)}
                return _stored_verdict(self.study)
            except _Retracted as retracted:
                ranked = [trial for trial in ranked if trial.number != retracted.args[0]]
                defaults = defaults if defaults in ranked else None
        return None, None, None

    def _compare(self, ranked: list[Trial], defaults: Trial | None) -> dict[str, Any]:
        """The result, in the form that a study stores."""
        singles = _near_fastest([t for t in ranked if t.single_buffered], _MAX_SINGLE_BUFFERED)
        candidates = sorted({*_near_fastest(ranked, _MAX_CANDIDATES), *singles})
        if len(candidates) > 1:
            count = _CHOOSING_REPEATS // (2 if self.job.objective else 1)
            candidates = _fastest_first(self._time(candidates, count))
        single = next((n for n in candidates if self.study.trials[n].single_buffered), None)
        baselines = {"defaults": defaults.number if defaults else None, "single": single}
        compared = sorted({candidates[0], *(n for n in baselines.values() if n is not None)})
        repeats = self._time(compared, _CONFIRMING_REPEATS)
        best = _fastest_first(repeats)[0]
        gains = {
            name: [n, *_interval([math.log(_ratio(rounds, n, best)) for rounds in repeats])]
            for name, n in baselines.items()
            if n is not None
        }
        all_rounds = [times for rounds in repeats for times in rounds]
        by_shape = {str(n): list(map(median, zip(*(r[n] for r in all_rounds)))) for n in compared}
        return {"best": best, "gains": gains, "seconds": by_shape}

    def _time(self, numbers: list[int], repeats: int) -> list[Rounds]:
        trials = [self.study.trials[number] for number in numbers]
        rules = replace(self.job.rules, rounds=_ROUNDS, seconds=_SECONDS_EACH * len(trials))
        points = tuple(trial.params for trial in trials)
        outcome = self.runner.run(replace(self.job, points=points, rules=rules, repeats=repeats))
        if isinstance(outcome, Failure):
            # An objective may fail only because the user's device is unavailable for a while.
            permanently = outcome.status == WRONG or not self.job.objective
            self.study.retract(trials[outcome.index], outcome, permanently)
            raise _Retracted(numbers[outcome.index])
        return [[dict(zip(numbers, times)) for times in repeat.seconds] for repeat in outcome]


def _near_fastest(ranked: list[Trial], max_count: int) -> list[int]:
    limit = _MAX_SLOWDOWN * (ranked[0].seconds or 0) if ranked else 0
    return [trial.number for trial in ranked[:max_count] if (trial.seconds or 0) <= limit]


def _ratio(rounds: Rounds, one: int, other: int) -> float:
    return median(geometric_mean(times[one]) / geometric_mean(times[other]) for times in rounds)


def _fastest_first(repeats: list[Rounds]) -> list[int]:
    """The trials' numbers, by each trial's time relative to the others in the same round."""
    numbers = list(repeats[0][0])
    ratios = {n: [_ratio(r, n, other) for r in repeats for other in numbers] for n in numbers}
    return sorted(numbers, key=lambda number: geometric_mean(ratios[number]))


def _interval(log_ratios: list[float]) -> list[float]:
    """The mean ratio, and the low and high ends of its 95% confidence interval."""
    error = _STUDENT_T * stdev(log_ratios) / math.sqrt(len(log_ratios))
    error = max(error, _MIN_ERROR) if any(log_ratios) else 0
    return [math.exp(mean(log_ratios) + side * error) for side in (0, -1, 1)]


def _stored_verdict(study: Study) -> Verdict:
    """The trials in the verdict have the times of the final comparison."""
    final = study.final
    trials = {int(n): with_times(study.trials[int(n)], t) for n, t in final["seconds"].items()}
    gains = {name: Gain(trials[n], *figures) for name, (n, *figures) in final["gains"].items()}
    return trials[final["best"]], gains.get("defaults"), gains.get("single")
