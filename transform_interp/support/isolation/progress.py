"""Shows on a terminal what a worker is doing, once its job has run for a while.

It reads the status that the worker writes anyway, so a job pays nothing for it.
"""

import contextlib
import os
import pickle
import sys
import threading
import time
from collections.abc import Callable, Iterator
from typing import TextIO

from ..errors import printable
from . import channel

VARIABLE = "TRANSFORM_INTERP_PROGRESS"
_QUIET_SECONDS, _REFRESH_SECONDS = 1.5, 0.2
_CLEAR_LINE = "\r\x1b[K"

Show = Callable[[str], None]
_silencers: list[None] = []


@contextlib.contextmanager
def silenced() -> Iterator[None]:
    """For a caller that shows progress of its own."""
    _silencers.append(None)
    try:
        yield
    finally:
        _silencers.pop()


@contextlib.contextmanager
def shown(status: int, show: Show) -> Iterator[Show]:
    """Gives a `show` that first takes the line away. The line is gone when the block ends."""
    if not _is_wanted():
        yield show
        return
    line = _Line(sys.stderr, status)
    thread = threading.Thread(target=line.keep_current, name="transform-interp progress")
    thread.start()

    def show_instead(text: str) -> None:
        with line.lock:
            line.write("")
            show(text)

    try:
        yield show_instead
    finally:
        line.has_ended.set()
        thread.join()


def _is_wanted() -> bool:
    """Nobody waits for a job in the background, and its line would garble the program's output."""
    if _silencers or threading.current_thread() is not threading.main_thread():
        return False
    if os.environ.get(VARIABLE) == "0" or os.environ.get("TERM") == "dumb":
        return False
    try:
        return sys.stderr.isatty()
    except (AttributeError, ValueError):  # there is no such stream, or it is closed
        return False


class _Line:
    def __init__(self, terminal: TextIO, status: int) -> None:
        self.terminal, self.status, self.text = terminal, status, ""
        self.lock, self.has_ended = threading.Lock(), threading.Event()

    def keep_current(self) -> None:
        start, pause = time.monotonic(), _QUIET_SECONDS
        while not self.has_ended.wait(pause):
            pause = _REFRESH_SECONDS
            # The worker may be in the middle of writing its status.
            with contextlib.suppress(pickle.UnpicklingError, EOFError, ValueError), self.lock:
                activity, place = channel.last_announced(self.status)
                where = f" at {os.path.basename(place.file)}:{place.line}" if place else ""
                self.write(f"transform-interp {time.monotonic() - start:.0f} s: {activity}{where}")
        with self.lock:
            self.write("")

    def write(self, text: str) -> None:
        if text == self.text:
            return
        self.text = text
        with contextlib.suppress(OSError, ValueError):  # the terminal has gone
            width = os.get_terminal_size(self.terminal.fileno()).columns or 80
            self.terminal.write(_CLEAR_LINE + _fitted(printable(text), width - 1))
            self.terminal.flush()


def _fitted(text: str, width: int) -> str:
    """A line that wraps cannot be cleared. The middle goes, as it is mostly a kernel's path."""
    text = " ".join(text.split())
    head = width // 3
    return text if len(text) <= width else f"{text[:head]}...{text[head + 3 - width :]}"[:width]
