"""Runs searches against a recorded table, through the trial loop of `tune`."""

import math
import random
import statistics
import time
import warnings
from dataclasses import dataclass, replace
from importlib.util import find_spec
from types import SimpleNamespace

import numpy as np
import optuna
from optuna.distributions import CategoricalDistribution
from optuna.samplers import GPSampler, NSGAIISampler, QMCSampler, TPESampler

from transform_interp.program.targets import CPU
from transform_interp.tools.tune import final_comparison, search
from transform_interp.tools.tune.options import Observer, Options
from transform_interp.tools.tune.point_cache import with_prior
from transform_interp.tools.tune.records import FAILED, Failure, Timings
from transform_interp.tools.tune.sampler import ShuffledSampler, distributions
from transform_interp.tools.tune.trials import TrialLoop

SHARE, TARGET = 0.02, 1.02

# What a search is told about a point that it inspects.
PRIORS = {
    "none": lambda info: replace(info, prior=0.0),
    "static": lambda info: info,
    "estimate": lambda info: with_prior(info, has_cost=False),
    "both": lambda info: with_prior(info, has_cost=True),  # as with --prior on a CPU
}


def tpe(**settings):
    return lambda seed, start: TPESampler(seed=seed, n_startup_trials=start, **settings)


def best_quarter(count):
    return math.ceil(count / 4)


SAMPLERS = {
    "TPE": tpe(multivariate=False),
    "multivariate TPE": tpe(multivariate=True),
    "multivariate TPE, best quarter": tpe(multivariate=True, gamma=best_quarter),
    "GPSampler": lambda seed, start: GPSampler(seed=seed, n_startup_trials=start),
    "NSGA-II": lambda seed, start: NSGAIISampler(seed=seed, population_size=start),
    "QMC": lambda seed, start: QMCSampler(seed=seed, scramble=True),
}
NEEDS = {"GPSampler": ("torch", "scipy"), "QMC": ("scipy",)}


@dataclass(frozen=True)
class Contender:
    """One of Optuna's samplers makes `start` trials first: the best by the prior, if it has one.

    For that it inspects as many points as the guided search may, or with `sees_all`, every point.
    One that `screens` spreads its inspections out: each trial is the best of a few proposals.
    """

    name: str
    prior: str = "none"
    start: int = 0
    sees_all: bool = False
    screens: bool = False

    def __str__(self):
        prior = f"prior: {self.prior}" + " of all points" * self.sees_all
        prior += " at each trial" * self.screens
        return ", ".join([self.name, *[f"start {self.start}"] * bool(self.start), prior])


def contenders():
    yield from (Contender("guided", prior) for prior in PRIORS)
    yield from (Contender("random"), Contender("tpe"))
    for prior in ("static", "estimate", "both"):
        yield Contender("the prior alone", prior)
    for name in SAMPLERS:
        if not all(map(find_spec, NEEDS.get(name, ()))):
            print(f"{name} is left out, as it needs {' and '.join(NEEDS[name])}")
        elif name in ("NSGA-II", "QMC"):
            yield Contender(name, "none", 5)
        else:
            starts = (5,) if name == "GPSampler" else (5, 10)  # which takes far longer
            for prior in ("none", "static", "both"):
                yield from (Contender(name, prior, start) for start in starts)
            yield Contender(name, "both", 5, sees_all=True)
            if name != "GPSampler":  # which would propose the same point each time
                yield from (Contender(name, p, 5, screens=True) for p in ("static", "both"))


class Borrowed(ShuffledSampler):
    """Moves each proposal of an Optuna sampler to the nearest legal point that was not tried."""

    def __init__(self, space, seed, inner):
        super().__init__(space, seed)
        self.inner = inner and optuna.create_study(sampler=inner)
        self.first, self.screen = [], None
        self.told, self.distributions = set(), distributions(space)
        self.is_ordered = np.array([type(values[0]) is int for values in space.axes.values()])
        for (name, values), is_ordered in zip(space.axes.items(), self.is_ordered):
            if not is_ordered:
                self.distributions[name] = CategoricalDistribution(range(len(values)))
        self.lengths = np.array([max(len(values) - 1, 1) for values in space.axes.values()])

    def choose(self, trials):
        if queued := next((p for p in self.first if p in self.remaining), None):
            return queued
        if self.inner is None:
            return super().choose(trials)
        for trial in (t for t in trials if t.value is not None and t.number not in self.told):
            self.told.add(trial.number)
            known = {"params": trial.params, "distributions": self.distributions}
            # The genetic sampler breeds only from trials that it has given a generation.
            generation = (len(self.told) - 1) // getattr(self.inner.sampler, "population_size", 1)
            known["system_attrs"] = {"NSGAIISampler:generation": generation}
            self.inner.add_trial(optuna.trial.create_trial(value=trial.value, **known))
        if self.screen is None:
            return self._ask()
        return min((self._ask() for _ in range(search._MAX_INSPECTED)), key=self.screen)

    def _ask(self):
        asked = self.inner.ask(self.distributions)
        self.inner.tell(asked, state=optuna.trial.TrialState.FAIL)  # which samplers ignore
        remaining = list(self.remaining)
        steps = np.abs(np.array(remaining) - self.position(asked))
        distances = np.where(self.is_ordered, steps / self.lengths, steps > 0).sum(axis=1)
        return remaining[int(np.argmin(distances))]


class Replayed(TrialLoop):
    """The table stands in for the compiler and for the timing."""

    def _submit(self, info):
        seconds = self.read(info.digest)
        outcome = [Timings([[[seconds]]], [1])] if seconds else Failure(0, FAILED, "")
        self._record(info, None, outcome, None)


class Replay:
    def __init__(self, table):
        self.space, self.noise = table.about["space"], table.leaders["noise"]
        self.infos = {point: info for point, (info, _) in table.points.items() if info}
        confirmed = table.leaders["seconds"]
        self.best = min(confirmed.values())
        # Only a leader can be the best: another point's single reading does not show that.
        self.seconds = {d: s and max(s, self.best) for d, s in table.trials.items()} | confirmed
        self.budget = int(SHARE * len(self.seconds))

    def describe(self):
        behind = np.array([(s or math.inf) / self.best for s in self.seconds.values()])
        best = next(i for i in self.infos.values() if self.seconds[i.digest] == self.best)
        print(f"{len(self.infos)} legal points, {len(behind)} programs, {self.budget} trials")
        print(f"best: {1e3 * self.best:.3f} ms, {best.ring_bytes} bytes of rings, {best.params}")
        shares = (f"{np.mean(behind <= 1 + n / 100):.1%} within {n}%" for n in (2, 10))
        print(f"{', '.join(shares)}; the median point is {np.median(behind) - 1:+.0%}", end="")
        if defaults := self.infos.get(self.space.defaults):
            print(f", the defaults {self.seconds[defaults.digest] / self.best - 1:+.0%}", end="")
        low, high = np.percentile(self.noise, [10, 90])
        print(f"\n80% of a trial's errors are from {low:+.1%} to {high:+.1%}")
        timed = [info for info in self.infos.values() if self.seconds[info.digest]]
        for name in list(PRIORS)[1:]:
            pairs = [(PRIORS[name](info).expected, self.seconds[info.digest]) for info in timed]
            ranks = np.argsort(np.argsort(pairs, axis=0), axis=0)
            print(f"rank correlation of the prior {name!r}: {np.corrcoef(ranks.T)[0, 1]:.2f}")

    def run(self, contender, seed):
        """The winner's time as a multiple of the best, and how many points were inspected."""
        rng, inspected, trials = random.Random(seed), set(), []
        infos = {point: PRIORS[contender.prior](info) for point, info in self.infos.items()}

        def read(digest):
            return self.seconds[digest] and self.seconds[digest] * math.exp(rng.choice(self.noise))

        def inspect(point):
            if point in legal:
                inspected.add(point)
            return infos.get(point)

        legal = set(self.space.points)
        strategy = contender.name if contender.name in ("guided", "tpe") else "random"
        options = Options(
            self.budget, None, None, None, "warm", strategy, seed, (None, None), 60, None, None
        )
        study = SimpleNamespace(trials=trials, add=lambda trial, _: trials.append(trial) or trial)
        runner = SimpleNamespace(wait_for_room=lambda: None, finish=lambda: None)
        job = SimpleNamespace(request=SimpleNamespace(target=CPU), workloads=(), objective=None)
        loop = Replayed(study, self.space, runner, job, options, Observer())
        loop.read, loop.point_cache.infos = read, infos
        loop.search.inspect = loop.point_cache.inspect = inspect
        if contender.name not in ("guided", "tpe", "random"):
            sampler = self._borrowed(contender, seed, inspect)
            loop.search.sampler = loop.search.study.sampler = sampler
        loop.run(None)
        assert len(trials) == self.budget

        # The final comparison times the fastest few again.
        finalists = loop.ranked()[: final_comparison._MAX_CANDIDATES]
        repeats = range(final_comparison._CHOOSING_REPEATS)
        winner = min(finalists, key=lambda t: statistics.mean(read(t.digest) for _ in repeats))
        return self.seconds[winner.digest] / self.best, len(inspected)

    def _borrowed(self, contender, seed, inspect):
        make = SAMPLERS.get(contender.name)
        sampler = Borrowed(self.space, seed, make and make(seed, contender.start))

        def expected(position):
            info = inspect(tuple(v[n] for v, n in zip(self.space.axes.values(), position)))
            return info.expected if info else math.inf

        if contender.prior != "none":
            count = search._MAX_INSPECTED * (contender.start if contender.screens else self.budget)
            seen = list(sampler.remaining)[: None if contender.sees_all else count]
            sampler.first = sorted(seen, key=expected)[: contender.start or None]
            sampler.screen = expected if contender.screens else None
        return sampler


def replay(table, seeds, chosen):
    """Prints a row for each contender. Returns whether today's default search met the target."""
    optuna.logging.set_verbosity(optuna.logging.ERROR)
    warnings.simplefilter("ignore", optuna.exceptions.ExperimentalWarning)
    warnings.simplefilter("ignore", FutureWarning)
    (session := Replay(table)).describe()
    print(f"\n| Search | Median | Within 2% | Mean | Worst | Inspected | s |\n{'|---' * 7}|")
    is_met = True
    for contender in (each for each in contenders() if chosen.search(str(each))):
        start = time.process_time()
        behind, inspected = zip(*(session.run(contender, seed) for seed in range(seeds)))
        median, near = statistics.median(behind), np.mean(np.array(behind) <= TARGET)
        cells = [str(contender), f"{median - 1:+.1%}", f"{near:.0%}"]
        cells += [f"{np.mean(behind) - 1:+.1%}", f"{max(behind) - 1:+.1%}"]
        cells += [f"{np.mean(inspected):.0f}", f"{(time.process_time() - start) / seeds:.2f}"]
        print(f"| {' | '.join(cells)} |", flush=True)
        is_met &= contender != Contender("guided", "static") or median <= TARGET
    return is_met
