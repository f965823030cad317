"""Work that statements leave for later, and what happens if it is refused inside a `try`.

By then the `try` has long ended, and its tensors are gone. So the compilation starts over, and
that `try` is known to fail. To keep the restarts few, one run finds a failure in each function:

    try { parallel(a) }      refused: the rest of @f's work is skipped
    try { parallel(b) }      in @g, so it still runs, and may be refused too
"""

from collections.abc import Callable
from dataclasses import dataclass

from ..language import syntax
from ..support.errors import Refused, ScheduleError


class StartOver(BaseException):
    """Ends a compilation, which must be run again with these `Build.refused_tries` too."""

    def __init__(self, refused: dict[str, str]) -> None:
        self.refused = refused


@dataclass(frozen=True)
class Origin:
    """The key of the innermost `try` around a statement, and the names of the functions that its
    arguments lie in. If there are none, it may work on any."""

    attempt: str | None = None
    functions: frozenset[str] = frozenset()


@dataclass(frozen=True)
class Deferred:
    callers: list[syntax.Call]
    origin: Origin
    work: Callable[[], None]
    holding: object = None  # what must stay alive until then


def reason(error: ScheduleError) -> str:
    first_line = error.cause.partition("\n")[0]
    return f"{error.place}: {first_line}"


def run_all(waiting: list[Deferred], run: Callable[[Deferred], None]) -> None:
    refused: dict[str, str] = {}
    spoilt: set[str] = set()  # functions whose work is incomplete
    while waiting:
        origin = (deferred := waiting.pop(0)).origin
        if refused and not origin.functions:
            break
        if origin.attempt in refused or spoilt & origin.functions:
            spoilt |= origin.functions
            continue
        try:
            run(deferred)
        except ScheduleError as error:
            if origin.attempt is None or not isinstance(error, Refused):
                if refused:
                    break
                raise
            refused[origin.attempt] = reason(error)
            spoilt |= origin.functions
            if not origin.functions:
                break
    if refused:
        raise StartOver(refused)
