"""One tuning run, from the request to the result."""

import fcntl
import hashlib
import json
import os
import time
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any

import optuna

from ... import api
from ...backends.backend import backend_of
from ...program.interface import Program
from ...program.request import Build
from ...program.targets import CPU
from ...runtime.arrays import Array
from ...support.errors import Error, InputError, MachineError, ScheduleError, counted
from ...support.files import cache_folder
from ...support.isolation import pool, progress
from ..estimate.api import interface_of
from ..measure.timing import TimingRules
from .cluster import Cluster
from .defaults import with_defaults
from .final_comparison import FinalComparison, Verdict
from .options import Observer, Options
from .records import OK, Gain, Trial
from .result import Tuning
from .runner import Runner, TimingJob
from .space import Space
from .study import Database, Study, Subject, name_of
from .trials import TrialLoop
from .workloads import digests, make_workloads

_TRIAL_ROUNDS, _TRIAL_SECONDS = (3, 25), 0.4

ReadArguments = Callable[[Program], dict[int, Array]]  # the user's values, checked for the kernel


def run(
    request: Build, shapes: list[str], read: ReadArguments, options: Options, observer: Observer
) -> Tuning:
    if request.schedule is None:
        raise InputError("tuning needs a schedule")
    target = request.target
    if target.has_launches and options.cluster and not options.objective:
        raise InputError("a cluster cannot tell its workers' GPUs apart, so it needs an objective")
    if target.has_launches and options.prior:
        raise InputError(f"a machine model has no GPUs, so {target.name} takes no prior")
    if options.cluster and (weights := request.kernel.weights):  # its workers cannot map our file
        kernel = replace(request.kernel, weights=replace(weights, are_inlined=True))
        request = replace(request, kernel=kernel)
    is_measured_elsewhere = target != CPU and not options.machine
    gpu = is_measured_elsewhere and [
        target.name,
        options.objective or backend_of(target).device_name(),
    ]
    deadline = options.seconds and time.monotonic() + options.seconds
    reference = interface_of(request) if options.machine else api.build(request.unscheduled())
    workloads = make_workloads(reference, shapes, read(reference), options.seed)
    rules = TimingRules(_TRIAL_ROUNDS, _TRIAL_SECONDS, options.caches == "cold", options.tolerance)
    with ExitStack() as resources:
        resources.enter_context(progress.silenced())  # the observer shows the trials
        resources.callback(optuna.logging.set_verbosity, optuna.logging.get_verbosity())
        optuna.logging.set_verbosity(optuna.logging.ERROR)
        runner = Runner() if options.cluster is None else Cluster(options.cluster, observer.note)
        resources.callback(runner.close)
        database = None if options.study is None else Database(options.study)
        stored = {} if database is None else database.subjects()

        # A resumed study keeps its hardware, even if another kind is now more common.
        choices = []
        for hardware, host in runner.machines().items():
            request = replace(request, host=host)
            space = pool.run(f"{__package__}.dry_run:list_space", request, show=pool.ignore)
            build = replace(request, imports=space.imports)
            job = TimingJob(build, hardware, workloads, options.timeout, options.objective, rules)
            choices.append((job, space, _subject(reference, space, job, options, gpu)))
        job, space, subject = max(choices, key=lambda choice: name_of(choice[2]) in stored)
        runner.use(job.hardware)
        _mention_other_studies(stored, subject, observer)

        location = database.label if database else str(_default_path(subject))
        database = database or Database(str(resources.enter_context(_unfinished(Path(location)))))
        resources.callback(database.close)
        study = Study(database, subject)
        earlier = len(study.trials)
        if failed := sum(trial.status != OK for trial in study.trials):
            observer.note(
                f"{counted(failed, 'trial')} of this study failed in an earlier run; "
                "to try those points again, name a new study"
            )
        loop = TrialLoop(study, space, runner, job, options, observer)
        loop.run(deadline)
        if not study.trials:
            raise _no_legal_point(loop)
        if study.final and len(study.trials) == earlier:
            observer.note("the study was finished, so these figures are from its earlier run")
        if not options.machine:
            observer.final_comparison()
        return _conclude(loop, reference, subject, location)


def _no_legal_point(loop: TrialLoop) -> Error:
    loop.point_cache.inspect(loop.space.defaults)
    reason = next(iter(loop.point_cache.pruned.values()))
    if isinstance(reason, ScheduleError):
        notes = [*reason.notes, "no other point of the space is legal either"]
        return type(reason)(reason.cause, reason.place, notes)
    return Error(f"no point of the space is legal; for the defaults, {reason}")


def _conclude(loop: TrialLoop, reference: Program, subject: Subject, location: str) -> Tuning:
    cache, space, ranked = loop.point_cache, loop.space, loop.ranked()
    # The defaults may have been measured as another point that has the same IR.
    info = cache.inspect(space.defaults)
    defaults = next((t for t in ranked if space.point(t.params) == space.defaults), None)
    defaults = defaults or next((t for t in ranked if info and t.digest == info.digest), None)
    machine = loop.options.machine
    decide = _by_estimates if machine else FinalComparison(loop.study, loop.runner, loop.job).decide
    best, over_defaults, over_single_buffered = decide(ranked, defaults)
    schedule = None
    if best is not None and loop.job.request.schedule is not None:
        info = cache.inspect(space.point(best.params))
        schedule = with_defaults(loop.job.request.schedule, info.changed if info else {})
    pruned = Counter(
        f"line {reason.line}: {reason.cause}" if isinstance(reason, ScheduleError) else str(reason)
        for point, reason in cache.pruned.items()
        if point != space.defaults or point in space.points or not space.listed
    )
    if space.listed and space.excluded:
        pruned["a 'require' does not hold"] = space.excluded
    gpu = [part for part in subject.get("gpu", ()) if isinstance(part, str)]
    return Tuning(
        kernel=reference.name,
        best=best,
        over_defaults=over_defaults,
        over_single_buffered=over_single_buffered,
        trials=loop.study.trials,
        schedule=schedule,
        axes=space.axes,
        shapes=subject["shapes"],
        points=len(space.points) if space.listed else None,
        exhaustive=space.listed and {*space.points} <= {*loop.search.taken, *cache.pruned},
        pruned=dict(pruned.most_common()),
        duplicates=len(loop.duplicates),
        hardware=machine.name if machine else "; ".join([loop.job.hardware, *gpu]),
        caches=subject["caches"],
        study=location,
        imports=[file.name for file in space.imports.values()],
        estimated=machine is not None,
    )


def _by_estimates(ranked: list[Trial], defaults: Trial | None) -> Verdict:
    """An estimate has no noise, so nothing is timed again. Of equals, the smallest rings win."""
    if not ranked:
        return None, None, None
    best = min(ranked, key=lambda trial: (trial.seconds, trial.ring_bytes))

    def gain(baseline: Trial | None) -> Gain | None:
        if baseline is None:
            return None
        ratio = (baseline.seconds or 0) / (best.seconds or 1)
        return Gain(baseline, ratio, ratio, ratio)

    return best, gain(defaults), gain(next((t for t in ranked if t.single_buffered), None))


def _subject(kernel: Program, space: Space, job: TimingJob, options: Options, gpu: Any) -> Subject:
    subject: Subject = {
        "kernel": [kernel.name, space.kernel_digest],
        "schedule": space.digest,
        "params": space.settings,
        "shapes": [workload.sizes for workload in job.workloads],
        "arguments": digests(job.workloads[0].given),
        "target": job.hardware,
        "caches": options.caches,
        "tolerances": options.tolerance,
        "objective": options.objective,
    }
    # These keys are left out when empty, so that studies stored without them are still found.
    optional = {"plugins": [[p.name, p.digest] for p in job.request.plugins], "gpu": gpu}
    optional["estimate"] = options.machine and options.machine.digest()
    optional["tools"] = [[tool.name, tool.identity] for tool in job.request.tools]
    if job.request.may_resume:  # the kernel's digest does not cover what that has stored
        source = job.request.kernel
        optional["directives"] = hashlib.sha256(source.bytecode or source.text.encode()).hexdigest()
    subject |= {key: value for key, value in optional.items() if value}
    return json.loads(json.dumps(subject))  # as it is read back, with lists for tuples


def _mention_other_studies(others: dict[str, Subject], new: Subject, observer: Observer) -> None:
    if others and name_of(new) not in others:
        differences = ([k for k in new | s if s.get(k) != new.get(k)] for s in others.values())
        nearest = min(differences, key=len)
        observer.note(
            f"starting a new study beside {counted(len(others), 'other')} in this database, "
            f"as the nearest differs in its {' and '.join(nearest)}"
        )


def _default_path(subject: Subject) -> Path:
    return cache_folder() / "studies" / f"{name_of(subject).rpartition('-')[2]}.db"


@contextmanager
def _unfinished(finished: Path) -> Iterator[Path]:
    """The file for an unnamed study. A rerun resumes from it, until a finished run renames it."""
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
