"""One tuning run, from the request to the result."""

import fcntl
import json
import os
import time
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from pathlib import Path

import optuna

from ... import api
from ...backends.backend import backend_of
from ...program.interface import Program
from ...program.request import Build
from ...program.targets import CPU
from ...runtime.arrays import Array
from ...support.errors import Error, InputError, MachineError, ScheduleError, counted
from ...support.files import cache_folder
from ...support.isolation import pool
from ..measure.race import Rules, Workload
from .bench import Order
from .cluster import Cluster
from .defaults import with_defaults
from .finals import decide
from .options import DEFAULT_TRIALS, Observer, Options
from .point_cache import PointCache
from .records import OK
from .result import Tuning
from .runners import Runner
from .search import Search
from .space import Space
from .study import Database, Study, Subject, name_of
from .trials import Budget, Trials
from .workloads import digests, make_workloads

Given = Callable[[Program], dict[int, Array]]


def run(
    request: Build, shapes: list[str], given: Given, options: Options, observer: Observer
) -> Tuning:
    if request.schedule is None:
        raise InputError("tuning needs a schedule")
    target = request.target
    if target.has_launches and options.cluster and not options.objective:
        raise InputError("a cluster cannot tell its workers' GPUs apart, so it needs an objective")
    # Keys that are empty are left out, so that studies from before they existed are still found.
    extras: Subject = {"plugins": [[p.name, p.digest] for p in request.plugins]}
    if target != CPU:
        extras["gpu"] = [target.name, options.objective or backend_of(target).device_name()]
    deadline = options.seconds and time.monotonic() + options.seconds
    budget = Budget(options.trials or (None if deadline else DEFAULT_TRIALS), deadline)
    reference = api.build(request.unscheduled())
    workloads = make_workloads(reference, shapes, given(reference), options.seed)
    with ExitStack() as resources:
        resources.callback(optuna.logging.set_verbosity, optuna.logging.get_verbosity())
        optuna.logging.set_verbosity(optuna.logging.ERROR)
        runner = Runner() if options.cluster is None else Cluster(options.cluster, observer.note)
        resources.callback(runner.close)
        database = None if options.study is None else Database(options.study)
        stored = {} if database is None else database.subjects()

        # A study that is resumed keeps its hardware, whichever the cluster now has most of.
        choices = []
        for hardware, host in runner.machines().items():
            aimed = replace(request, host=host)
            space: Space = pool.run(f"{__package__}.dry_run:list_space", aimed, show=pool.ignore)
            subject = _subject(reference, space, workloads, hardware, options)
            subject |= json.loads(
                json.dumps({key: value for key, value in extras.items() if value})
            )
            choices.append((replace(aimed, imports=space.imports), space, subject))
        request, space, subject = max(choices, key=lambda choice: name_of(choice[2]) in stored)
        runner.use(subject["target"])
        _mention_other_studies(stored, subject, observer)

        kept_at = database.label if database else str(_own_study(subject))
        database = database or Database(str(resources.enter_context(_unfinished(Path(kept_at)))))
        resources.callback(database.close)
        study = Study(database, subject)
        rules = Rules((0, 0), 0, options.caches == "cold", options.tolerance)
        order = Order(
            request, subject["target"], workloads, options.timeout, options.objective, rules
        )
        earlier = len(study.trials)
        if failed := sum(trial.status != OK for trial in study.trials):
            observer.note(
                f"{counted(failed, 'trial')} of this study failed in an earlier run; "
                "to try those points again, name a new study"
            )
        trials = _run_trials(study, space, runner, order, budget, options, observer)
        if study.final and len(study.trials) == earlier:
            observer.note("the study was finished, so these figures are from its earlier run")
        observer.finals()
        return _conclude(trials, reference, subject, kept_at)


def _run_trials(
    study: Study,
    space: Space,
    runner: Runner,
    order: Order,
    budget: Budget,
    options: Options,
    observer: Observer,
) -> Trials:
    point_cache = PointCache(
        order.request, space, [each.sizes for each in order.workloads], options.ring_bytes
    )
    covered = space.listed and (budget.trials or 0) > len(space.points) and not budget.deadline
    # The estimate is of this kind of CPU, which says nothing about a GPU or the user's timing.
    point_cache.estimating = options.objective is None and not order.request.target.has_launches
    search = Search(space, "random" if covered else options.search, options.seed, point_cache.look)
    most = len({*space.points, space.defaults}) if space.listed else None
    total = min(filter(None, (budget.trials, most)), default=None)

    def report() -> None:
        observer.progress(study.trials, next(iter(trials.ranked()), None), total)

    trials = Trials(study, point_cache, search, runner, order, report)
    report()
    trials.spend(budget)
    if not study.trials:
        point_cache.look(space.defaults)
        reason = next(iter(point_cache.pruned.values()))
        if isinstance(reason, ScheduleError):
            notes = [*reason.notes, "no other point of the space is legal either"]
            raise type(reason)(reason.cause, reason.place, notes)
        raise Error(f"no point of the space is legal; for the defaults, {reason}")
    return trials


def _conclude(trials: Trials, reference: Program, subject: Subject, kept_at: str) -> Tuning:
    point_cache, space, order, ranked = (
        trials.point_cache,
        trials.space,
        trials.order,
        trials.ranked(),
    )
    usual = point_cache.look(space.defaults)
    defaults = next((t for t in ranked if space.point(t.params) == space.defaults), None)
    defaults = defaults or next((t for t in ranked if usual and t.digest == usual.digest), None)
    verdict = decide(trials.study, ranked, defaults, trials.runner, order)
    schedule = None
    if verdict is not None and order.request.schedule is not None:
        survey = point_cache.look(space.point(verdict.best.params))
        schedule = with_defaults(order.request.schedule, survey.changed if survey else {})
    pruned = Counter(
        f"line {reason.line}: {reason.cause}" if isinstance(reason, ScheduleError) else str(reason)
        for point, reason in point_cache.pruned.items()
        if point != space.defaults or point in space.points or not space.listed
    )
    if space.listed and space.excluded:
        pruned["a 'require' does not hold"] = space.excluded
    return Tuning(
        reference.name,
        verdict.best if verdict else None,
        verdict.over_defaults if verdict else None,
        verdict.over_single if verdict else None,
        trials.study.trials,
        schedule,
        space.axes,
        subject["shapes"],
        len(space.points) if space.listed else None,
        space.listed
        and all(p in trials.search.taken or p in point_cache.pruned for p in space.points),
        dict(pruned.most_common()),
        len(trials.duplicates),
        subject["target"]
        + "".join(f"; {part}" for part in subject.get("gpu", ()) if isinstance(part, str)),
        subject["caches"],
        kept_at,
        [file.name for file in space.imports.values()],
    )


def _subject(
    reference: Program,
    space: Space,
    workloads: tuple[Workload, ...],
    hardware: str,
    options: Options,
) -> Subject:
    subject = {
        "kernel": [reference.name, space.kernel_digest],
        "schedule": space.digest,
        "params": space.settings,
        "shapes": [workload.sizes for workload in workloads],
        "arguments": digests(workloads[0].given),
        "target": hardware,
        "caches": options.caches,
        "tolerances": options.tolerance,
        "objective": options.objective,
    }
    return json.loads(json.dumps(subject))


def _mention_other_studies(
    stored: dict[str, Subject], subject: Subject, observer: Observer
) -> None:
    if stored and name_of(subject) not in stored:
        differences = (
            [key for key in subject if s.get(key) != subject[key]] for s in stored.values()
        )
        observer.note(
            f"starting a new study beside {counted(len(stored), 'other')} in this database, "
            f"as the nearest differs in its {' and '.join(sorted(differences, key=len)[0])}"
        )


def _own_study(subject: Subject) -> Path:
    return cache_folder() / "studies" / f"{name_of(subject).rpartition('-')[2]}.db"


@contextmanager
def _unfinished(finished: Path) -> Iterator[Path]:
    """Where a study that the user did not name is kept until its run ends, to be resumed from."""
    try:
        finished.parent.mkdir(parents=True, exist_ok=True)
        lock = finished.with_suffix(".lock").open("a")
    except OSError as error:
        cause = f"cannot keep the study in {finished.parent}: {error.strerror}"
        raise MachineError(f"{cause}; name a file with --study") from None
    with lock:
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
            path = finished.with_suffix(".unfinished")
        except BlockingIOError:  # the same command is running elsewhere
            path = finished.with_suffix(f".{os.getpid()}")
        yield path
        path.replace(finished)
