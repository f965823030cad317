"""Ends a worker and its forks as soon as the calling process has ended, for any reason.

The caller holds the only writing end of a pipe, and Linux kills the worker's process group when
that end closes. No code has to run in the worker, so it may be in native code that holds the GIL.
PR_SET_PDEATHSIG will not do: it fires when the thread that started the worker ends.
"""

import fcntl
import os
import signal
import sys
import threading
import weakref

_POLL_SECONDS = 0.25


class Lifeline:
    """The pipe, which the caller makes. Nothing is ever written to it."""

    def __init__(self) -> None:
        reading, writing = os.pipe()
        self.workers_end = os.fdopen(reading, "rb", 0)
        self.callers_end = os.fdopen(writing, "wb", 0)
        _held.add(self)


_held: weakref.WeakSet[Lifeline] = weakref.WeakSet()


def _close_in_fork() -> None:
    """A fork of the caller must not keep the caller's workers alive, idle or busy."""
    for lifeline in _held:
        lifeline.callers_end.close()


os.register_at_fork(after_in_child=_close_in_fork)


def attach(end: int, group: int) -> None:
    """Has Linux kill the process `group` when the pipe closes. The group must keep `end` open."""
    if sys.platform == "linux":
        fcntl.fcntl(end, fcntl.F_SETOWN, -group)
        fcntl.fcntl(end, fcntl.F_SETSIG, signal.SIGKILL)
        fcntl.fcntl(end, fcntl.F_SETFL, os.O_ASYNC)


def watch(caller: int, work: threading.Thread) -> None:
    """Returns when `work` ends. If the caller ends first, it kills this process group.

    This needs the GIL, and covers what the pipe does not: other systems, a caller that ended before
    `attach`, and a fork made by C code, which runs none of Python's hooks.
    """
    while os.getppid() == caller:
        work.join(_POLL_SECONDS)
        if not work.is_alive():
            return
    os.killpg(os.getpid(), signal.SIGKILL)
