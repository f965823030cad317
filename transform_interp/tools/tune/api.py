"""`ti.tune`, the Python entry point of tuning."""

import os
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any

from ... import api
from ...program.tools import Tools
from ...support.errors import InputError
from ..estimate.machine import read_machine
from .records import Trial
from .result import Tuning


def tune(
    source: Any,
    schedule: str | os.PathLike[str],
    *,
    shapes: Sequence[Any] = (),
    arguments: Mapping[int, Any] | Sequence[Any] = (),
    params: Mapping[str, object] | None = None,
    entry: str | None = None,
    target: str = "cpu",
    trials: int | None = None,
    seconds: float | None = None,
    study: str | os.PathLike[str] | None = None,
    ring_bytes: int | None = None,
    caches: str = "warm",
    search: str = "guided",
    seed: int = 0,
    rtol: float | None = None,
    atol: float | None = None,
    timeout: float = 60,
    objective: str | Sequence[str] | None = None,
    cluster: str | None = None,
    on_trial: Callable[[Trial], object] | None = None,
    tools: Tools | None = None,
    estimate: str | os.PathLike[str] | Mapping[str, Any] | None = None,
    prior: str | os.PathLike[str] | Mapping[str, Any] | None = None,
) -> Tuning:
    """Search the schedule's params, other than those in `params`, for the fastest kernel.

    `shapes` has a shape for each dynamically shaped argument, or is a list of such lists.
    `arguments` gives values by position, and the rest are random. With `estimate`, a machine model,
    the times come from that, and nothing is compiled. A model that is the `prior` only guides
    the search. See docs/tuning.md for more.
    """
    # Optuna takes a second to import, which a program that only compiles should not pay for.
    from . import options, tuner, workloads
    from .objective import split_command

    if on_trial is not None and not callable(on_trial):
        raise InputError("on_trial must be a function of one argument")
    chosen = options.Options(
        trials=trials,
        seconds=seconds,
        study=None if study is None else str(study),
        ring_bytes=ring_bytes,
        caches=caches,
        search=search,
        seed=seed,
        tolerance=(rtol, atol),
        timeout=timeout,
        objective=None if objective is None else split_command(objective),
        cluster=cluster,
        machine=None if estimate is None else read_machine(estimate),
        prior=None if prior is None else read_machine(prior),
    )
    request = api.read_request(source, schedule, params, entry, target, tools)
    read_arguments = partial(workloads.checked_arguments, arguments=arguments)
    observer = options.CallingObserver(on_trial) if on_trial else options.Observer()
    return tuner.run(request, workloads.format_shapes(shapes), read_arguments, chosen, observer)
