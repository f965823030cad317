"""Spends the budget on trials: baselines, the search, and single-buffered rivals of the best."""

import statistics
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial

from .bench import Order
from .point_cache import PointCache
from .records import OK, Failure, Survey, Timings, Trial
from .runners import Outcome, Runner
from .search import Search
from .space import Point
from .study import Study

_ROUNDS, _SECONDS = (3, 25), 0.4
_NEW_YARDSTICK = 1.5  # how much faster a point must be to become the yardstick
_RIVALS_SHARE = 16  # one trial in this many is kept for rivals


@dataclass(frozen=True)
class Budget:
    """`trials` is the study's total. `deadline` is a time of `time.monotonic`."""

    trials: int | None
    deadline: float | None


class Trials:
    """A trial takes turns with a yardstick, and its time is put on the yardstick's scale. So two
    trials can be compared though the machine's speed drifted between them."""

    def __init__(
        self,
        study: Study,
        point_cache: PointCache,
        search: Search,
        runner: Runner,
        order: Order,
        on_trial: Callable[[], None],
    ) -> None:
        self.study, self.point_cache, self.search, self.runner = study, point_cache, search, runner
        self.order, self.on_trial, self.space = order, on_trial, point_cache.space
        self.by_digest = {trial.digest: trial for trial in study.trials}
        self.running: dict[str, list[Point]] = {}  # with the duplicates that wait for each
        self.duplicates: set[Point] = set()
        for trial in study.trials:
            search.tell(self.space.point(trial.params), trial.cost, trial.seconds)

    def ranked(self) -> list[Trial]:
        """The trials that may win, fastest first."""
        fit = (
            t for t in self.study.trials if t.status == OK and self.point_cache.fits(t.ring_bytes)
        )
        return sorted(fit, key=lambda trial: trial.seconds or 0)

    def spend(self, budget: Budget) -> None:
        started = time.monotonic()
        reserved = 0 if budget.trials is None else max(budget.trials // _RIVALS_SHARE, 1)
        baselines = self._baselines()
        while True:
            self.runner.wait_for_room()
            begun, now = len(self.study.trials) + len(self.running), time.monotonic()
            left = None if budget.trials is None else budget.trials - begun
            late = budget.deadline is not None and now > started + 0.9 * (budget.deadline - started)
            if (left is not None and left <= 0) or (begun and now > (budget.deadline or now)):
                break
            point = next(baselines, None)
            if point is None and (late or (left is not None and left <= reserved)):
                point = self._rival()
            point = self.search.propose() if point is None else point
            if point is None:
                break
            self._start(point)
            if not self._yardstick():
                self.runner.finish()  # so that every later trial has one
        self.runner.finish()

    def _baselines(self) -> Iterator[Point]:
        if self._is_new(self.space.defaults):
            yield self.space.defaults
        single = self.point_cache.single_buffered(self.space.defaults)
        if single is not None and self._is_new(single):
            yield single

    def _rival(self) -> Point | None:
        """The single-buffered like of one of the best points, unless they have all been tried."""
        for trial in self.ranked()[:3]:
            single = self.point_cache.single_buffered(self.space.point(trial.params))
            if single is not None and self._is_new(single):
                return single
        return None

    def _is_new(self, point: Point) -> bool:
        return point not in self.search.taken and self.point_cache.look(point) is not None

    def _yardstick(self) -> Trial | None:
        chosen = None
        for trial in (trial for trial in self.study.trials if trial.seconds):
            if chosen is None or (chosen.seconds or 0) > _NEW_YARDSTICK * (trial.seconds or 0):
                chosen = trial
        return chosen

    def _start(self, point: Point) -> None:
        survey = self.point_cache.surveys[point]
        self.search.taken.add(point)
        if survey.digest in self.by_digest or survey.digest in self.running:
            self.duplicates.add(point)
            if earlier := self.by_digest.get(survey.digest):
                self.search.tell(point, survey.cost, earlier.seconds)
            else:
                self.running[survey.digest].append(point)
            return
        self.running[survey.digest] = [point]
        self._race(survey)

    def _race(self, survey: Survey) -> None:
        yardstick = None if self.order.objective else self._yardstick()
        contenders = (survey.params, yardstick.params) if yardstick else (survey.params,)
        best = next(iter(self.ranked()), yardstick)
        to_beat = (best.seconds or 0) / (yardstick.seconds or 1) if yardstick and best else None
        rules = replace(self.order.rules, rounds=_ROUNDS, seconds=_SECONDS, to_beat=to_beat)
        order = replace(self.order, contenders=contenders, rules=rules)
        self.runner.start(order, partial(self._record, survey, yardstick))

    def _record(
        self, survey: Survey, yardstick: Trial | None, outcome: Outcome, worker: str | None
    ) -> None:
        if isinstance(outcome, Failure) and outcome.contender and yardstick:
            self._clear_the_yardstick(survey, yardstick, outcome, worker)
            return
        known = survey.ring_bytes, not survey.spare_slots, survey.digest, survey.cost
        trial = Trial(0, survey.params, OK, *known, worker=worker)
        if isinstance(outcome, Failure):
            trial = replace(trial, status=outcome.status, reason=outcome.reason)
        else:
            trial = _timed(trial, outcome[0], yardstick)
        self.by_digest[survey.digest] = self.study.add(trial, self.space.axes)
        for point in self.running.pop(survey.digest):
            self.search.tell(point, survey.cost, trial.seconds)
        self.on_trial()

    def _clear_the_yardstick(
        self, survey: Survey, yardstick: Trial, failure: Failure, worker: str | None
    ) -> None:
        """The yardstick failed, but the point may have corrupted it. Run it alone to see."""

        def judge(alone: Outcome, _: str | None) -> None:
            if isinstance(alone, Failure):
                self.study.retract(yardstick, alone)
                self._race(survey)
            else:
                reason = f"a correct kernel that ran beside it failed: {failure.reason}"
                self._record(survey, None, Failure(0, failure.status, reason), worker)

        rules = replace(self.order.rules, rounds=_ROUNDS, seconds=_SECONDS)
        self.runner.start(replace(self.order, contenders=(yardstick.params,), rules=rules), judge)


def _timed(trial: Trial, timings: Timings, yardstick: Trial | None) -> Trial:
    rounds, shapes = timings.seconds, range(len(timings.seconds[0][0]))
    if yardstick is None:
        by_shape = [statistics.median(times[0][n] for times in rounds) for n in shapes]
    else:
        ratios = [statistics.median(own[n] / other[n] for own, other in rounds) for n in shapes]
        by_shape = [ratio * scale for ratio, scale in zip(ratios, yardstick.seconds_by_shape)]
    return replace(
        trial,
        seconds=statistics.geometric_mean(by_shape) if len(by_shape) > 1 else by_shape[0],
        seconds_by_shape=by_shape,
        rounds=len(rounds),
        dropped_early=timings.dropped_early,
        cores=timings.cores[0],
    )
