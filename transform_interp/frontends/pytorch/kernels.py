"""The backend's options, and how they turn a region into a kernel."""

import os
import warnings
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from ... import api
from ...backends.backend import kernel_of
from ...program.request import Build
from ...runtime.kernel import Kernel
from ...support import limits, sources
from ...support.errors import InputError, KernelError, ParamError, ScheduleError, suggestion
from ...support.isolation import pool
from ...support.sources import Source
from ...tools.jit import disk

# After a graph of this many characters, an idle worker would only add to the peak memory.
WHOLE_MODEL = 50_000
_OPTIONS = ("schedule", "params", "specialize")
_SPECIALIZE = ("enabled", "always", "disabled")


def compile_cached(request: Build) -> Kernel:
    program = disk.cached("build", request, disk.default_folder())[0]
    if len(request.kernel.text) > WHOLE_MODEL:
        pool.stop_idle_workers()
    return kernel_of(program)


@dataclass(frozen=True)
class Options:
    """`compile` makes the kernel for a request. A tool may supply its own, to measure it."""

    schedule: Source | None
    is_default: bool
    params: Mapping[str, object] = field(default_factory=dict)
    specialize: str = "enabled"
    compile: Callable[[Build], Kernel] = compile_cached


def read_options(given: Mapping[str, Any] | None) -> Options:
    given = given or {}
    for name in given:
        if name not in _OPTIONS:
            advice = suggestion(str(name), _OPTIONS) or f"; the options are {', '.join(_OPTIONS)}"
            raise InputError(f"the backend has no option {name!r}{advice}")
    if not isinstance(params := given.get("params") or {}, Mapping):
        raise InputError(f"params must map names to values, not be {type(params).__name__}")
    if (specialize := given.get("specialize", "enabled")) not in _SPECIALIZE:
        raise InputError(f"specialize cannot be {specialize!r}; use {', '.join(_SPECIALIZE)}")
    default = sources.examples_folder() / "schedules" / "model.sched"
    schedule: str | os.PathLike[str] | None = given.get("schedule", default)
    source = None if schedule is None else sources.load(schedule, "schedule", limits.SCHEDULE_BYTES)
    return Options(source, "schedule" not in given, dict(params), specialize)


def kernel_for(text: str, options: Options, threads: int) -> Kernel:
    """Raises `KernelError` only if the region does not compile without the schedule either."""
    source = Source("<graph>", text, Path.cwd())
    request = api.read_request(source, options.schedule, options.params, None, "cpu")
    try:
        return _with_threads(request, options, min(threads, limits.THREADS))
    except ParamError:
        raise
    except (ScheduleError, KernelError) as error:
        if options.schedule is None or (
            isinstance(error, ScheduleError) and not options.is_default
        ):
            raise
        kernel = options.compile(replace(request, schedule=None, params={}))
        message = f"transform_interp: a graph runs unscheduled, as its schedule failed: {error}"
        warnings.warn(message, stacklevel=2)
        return kernel


def _with_threads(request: Build, options: Options, threads: int) -> Kernel:
    if request.schedule is not None and "threads" not in request.params:
        try:
            return options.compile(replace(request, params={**request.params, "threads": threads}))
        except ParamError as error:
            if "threads" not in error.cause:  # otherwise the schedule has no such param
                raise
    return options.compile(request)
