"""How a job in a worker reports to its caller. The calls also work outside a worker."""

import os
import pickle
import signal
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import BinaryIO, NoReturn, TypeVar

from ..debugging import WorkerTraceback, traceback_behind
from ..errors import CompilerFailure, Error, MachineError, Place, internal_error

Result = TypeVar("Result")


@dataclass
class Link:
    requests: BinaryIO
    replies: BinaryIO
    status: int  # a file that the caller reads only if this process dies
    seconds: float = 0

    def send(self, kind: str, content: object) -> None:
        self.replies.write(pickle.dumps((kind, content)))
        self.replies.flush()


link: Link | None = None
show_locally: Callable[[str], None] = print  # for a job that runs in the caller's process
_filters: list[Callable[[str], bool]] = []


def announce(activity: str, place: Place | None = None) -> None:
    """Records what to blame if the process dies from here on, and restarts the time limit.

    The alarm is left to its default action, which ends the process even inside native code.
    """
    if link is not None:
        os.pwrite(link.status, pickle.dumps((activity, place)), 0)
        signal.setitimer(signal.ITIMER_REAL, link.seconds)


@contextmanager
def showing_only(is_wanted: Callable[[str], bool]) -> Iterator[None]:
    _filters.append(is_wanted)
    try:
        yield
    finally:
        _filters.pop()


def show(text: str) -> None:
    if not all(is_wanted(text) for is_wanted in reversed(_filters)):
        return
    if link is None:
        show_locally(text)
    else:
        link.send("show", text)


def in_caller(function: Callable[..., Result], *arguments: object) -> Result:
    """Calls a function in the caller's process. It must keep to the time limit by itself."""
    if link is None:
        return function(*arguments)
    signal.setitimer(signal.ITIMER_REAL, 0)
    link.send("call", (function, arguments))
    result = pickle.load(link.requests)
    signal.setitimer(signal.ITIMER_REAL, link.seconds)
    return result


def last_announced(status: int) -> tuple[str, Place | None]:
    recorded = os.pread(status, 4 << 20, 0)
    return pickle.loads(recorded) if recorded else ("starting the compiler", None)


def as_error(error: Exception) -> tuple[Error, str]:
    """Converts a job's exception to an error for the caller, with a traceback if it is a bug."""
    if isinstance(error, MemoryError | OSError) and not isinstance(error, Error):
        return MachineError("out of memory" if isinstance(error, MemoryError) else str(error)), ""
    if not isinstance(error, Error):
        cause, error = error, CompilerFailure(internal_error(error))
        error.__cause__ = cause
    return error, traceback_behind(error)


def raise_again(error: Error, traceback: str) -> NoReturn:
    """The reverse of `as_error`, in the process that receives it."""
    raise error from (WorkerTraceback(traceback) if traceback else None)
