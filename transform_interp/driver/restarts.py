"""Runs a compilation again when a `try` is refused too late to be undone."""

from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from functools import partial, wraps
from typing import Concatenate, ParamSpec, TypeVar

from ..program.request import Build
from ..support.isolation import channel
from ..transforms.deferred import StartOver

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")
Job = Callable[Concatenate[Build, Arguments], Result]


def restarting(job: Job[Arguments, Result]) -> Job[Arguments, Result]:
    """For each function that opens a request and runs its schedule."""

    @wraps(job)
    def run(request: Build, /, *given: Arguments.args, **named: Arguments.kwargs) -> Result:
        shown = Counter[str]()
        while True:
            try:
                with channel.showing_only(partial(_is_new, shown, Counter())):
                    return job(request, *given, **named)
            except StartOver as stop:
                request = replace(request, refused_tries={**request.refused_tries, **stop.refused})

    return run


def _is_new(shown: Counter[str], in_this_run: Counter[str], text: str) -> bool:
    """What an earlier run has printed is not printed again."""
    in_this_run[text] += 1
    is_new = in_this_run[text] > shown[text]
    shown[text] += is_new
    return is_new
