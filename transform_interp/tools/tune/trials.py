"""Spends the budget on trials.

The baselines come first, then the search, and last the single-buffered variants of the best points.
Each trial is timed interleaved with an earlier one, the anchor, and its time is scaled by the
anchor's. So two trials can be compared even if the machine's speed drifted between them.
"""

import time
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial
from statistics import median

from .options import Observer, Options
from .point_cache import PointCache
from .records import FAILED, OK, Failure, PointInfo, Timings, Trial, with_times
from .runner import Outcome, Runner, TimingJob
from .search import Search
from .space import Point, Space
from .study import Study

_NEW_ANCHOR_SPEEDUP = 1.5  # how much faster than the anchor a point must be to replace it
_RESERVED_SHARE = 16  # one trial in this many is kept for single-buffered variants


@dataclass
class TrialLoop:
    study: Study
    space: Space
    runner: Runner
    job: TimingJob
    options: Options
    observer: Observer

    def __post_init__(self) -> None:
        space, options = self.space, self.options
        self.point_cache = PointCache(self.job, space, options)
        covers_space = space.listed and (options.max_trials or 0) > len(space.points)
        strategy = "random" if covers_space and not options.seconds else options.search
        inspect, is_estimated = self.point_cache.inspect, options.machine is not None
        self.search = Search(space, strategy, options.seed, inspect, is_estimated)
        self.by_digest = {trial.digest: trial for trial in self.study.trials}
        self.running: dict[str, list[Point]] = {}  # by IR digest: a point and its duplicates
        self.duplicates: set[Point] = set()
        for trial, expected in zip(self.study.trials, self._expected_of_stored()):
            self.search.tell(space.point(trial.params), expected, trial.seconds)

    def _expected_of_stored(self) -> list[float]:
        """A study stores no prior, so that it can be resumed with another one or with none."""
        if self.options.prior is None:
            return [trial.cost for trial in self.study.trials]
        infos = [self.point_cache.inspect(self.space.point(t.params)) for t in self.study.trials]
        worst = max((info.expected for info in infos if info), default=0.0)
        return [info.expected if info else worst for info in infos]

    def ranked(self) -> list[Trial]:
        """The trials that may win, fastest first."""
        fits = self.point_cache.fits
        eligible = (t for t in self.study.trials if t.status == OK and fits(t.ring_bytes))
        return sorted(eligible, key=lambda trial: trial.seconds or 0)

    def run(self, deadline: float | None) -> None:
        """Run trials until the budget is spent. `deadline` is a time of `time.monotonic`."""
        self._report_progress()
        started, max_trials = time.monotonic(), self.options.max_trials
        reserved = 0 if max_trials is None else max(max_trials // _RESERVED_SHARE, 1)
        baselines = self._baselines()
        while True:
            self.runner.wait_for_room()
            begun, now = len(self.study.trials) + len(self.running), time.monotonic()
            left = None if max_trials is None else max_trials - begun
            late = deadline is not None and now > started + 0.9 * (deadline - started)
            if (left is not None and left <= 0) or (begun and now > (deadline or now)):
                break
            point = next(baselines, None)
            if point is None and (late or (left is not None and left <= reserved)):
                best = [self.space.point(trial.params) for trial in self.ranked()[:3]]
                point = next(self._untried_single_buffered(best), None)
            point = self.search.propose() if point is None else point
            if point is None:
                break
            self._start(point)
            if not self._anchor():
                self.runner.finish()  # so that every later trial has an anchor
        self.runner.finish()

    def _report_progress(self) -> None:
        points = len({*self.space.points, self.space.defaults}) if self.space.listed else None
        total = min(filter(None, (self.options.max_trials, points)), default=None)
        self.observer.progress(self.study.trials, next(iter(self.ranked()), None), total)

    def _baselines(self) -> Iterator[Point]:
        """The defaults, and the same point with every depth set to 1."""
        if self._is_new(self.space.defaults):
            yield self.space.defaults
        yield from self._untried_single_buffered([self.space.defaults])

    def _untried_single_buffered(self, points: list[Point]) -> Iterator[Point]:
        variants = map(self.point_cache.single_buffered, points)
        return (point for point in variants if point is not None and self._is_new(point))

    def _is_new(self, point: Point) -> bool:
        return point not in self.search.taken and self.point_cache.inspect(point) is not None

    def _anchor(self) -> Trial | None:
        anchor = None
        for trial in (trial for trial in self.study.trials if trial.seconds):
            if anchor is None or (anchor.seconds or 0) > _NEW_ANCHOR_SPEEDUP * (trial.seconds or 0):
                anchor = trial
        return anchor

    def _start(self, point: Point) -> None:
        info = self.point_cache.infos[point]
        self.search.taken.add(point)
        if earlier := self.by_digest.get(info.digest):
            self.duplicates.add(point)
            self.search.tell(point, info.expected, earlier.seconds)
        elif info.digest in self.running:
            self.duplicates.add(point)
            self.running[info.digest].append(point)
        else:
            self.running[info.digest] = [point]
            self._submit(info)

    def _submit(self, info: PointInfo) -> None:
        if self.options.machine is not None:  # inspecting the point has estimated it
            times = [Timings([[list(info.estimates)]], [None])]
            self._record(
                info, None, Failure(0, FAILED, info.unknown) if info.unknown else times, None
            )
            return
        anchor = None if self.job.objective else self._anchor()
        points = (info.params, anchor.params) if anchor else (info.params,)
        best = next(iter(self.ranked()), anchor)
        to_beat = (best.seconds or 0) / (anchor.seconds or 1) if anchor and best else None
        job = replace(self.job, points=points, rules=replace(self.job.rules, to_beat=to_beat))
        self.runner.start(job, partial(self._record, info, anchor))

    def _record(
        self, info: PointInfo, anchor: Trial | None, outcome: Outcome, worker: str | None
    ) -> None:
        if isinstance(outcome, Failure) and outcome.index and anchor:
            self._retry_anchor(info, anchor, outcome, worker)
            return
        known = info.ring_bytes, not info.spare_slots, info.digest, info.cost
        trial = Trial(0, info.params, OK, *known, worker=worker)
        if isinstance(outcome, Failure):
            trial = replace(trial, status=outcome.status, reason=outcome.reason)
        else:
            trial = _timed(trial, outcome[0], anchor)
        self.by_digest[info.digest] = self.study.add(trial, self.space.axes)
        for point in self.running.pop(info.digest):
            self.search.tell(point, info.expected, trial.seconds)
        self._report_progress()

    def _retry_anchor(
        self, info: PointInfo, anchor: Trial, failure: Failure, worker: str | None
    ) -> None:
        """The anchor failed, but the new point may have corrupted it. Run it alone to find out."""

        def assign_blame(alone: Outcome, _: str | None) -> None:
            if isinstance(alone, Failure):
                self.study.retract(anchor, alone)
                self._submit(info)
            else:
                reason = f"a correct kernel that ran beside it failed: {failure.reason}"
                self._record(info, None, Failure(0, failure.status, reason), worker)

        self.runner.start(replace(self.job, points=(anchor.params,)), assign_blame)


def _timed(trial: Trial, timings: Timings, anchor: Trial | None) -> Trial:
    rounds, shapes = timings.seconds, range(len(timings.seconds[0][0]))
    if anchor is None:
        by_shape = [median(times[0][n] for times in rounds) for n in shapes]
    else:
        ratios = [median(new[n] / anchored[n] for new, anchored in rounds) for n in shapes]
        by_shape = [ratio * scale for ratio, scale in zip(ratios, anchor.seconds_by_shape)]
    trial = replace(trial, rounds=len(rounds), dropped_early=timings.dropped_early)
    return with_times(replace(trial, cores=timings.cores[0]), by_shape)
