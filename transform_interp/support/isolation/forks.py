"""Runs a function in a fork of this worker, so that the worker survives if it crashes."""

import os
import pickle
import signal
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NoReturn

from . import channel


@dataclass(frozen=True)
class Death:
    activity: str  # as it was last announced
    code: int  # the exit status, or minus the signal

    @property
    def timed_out(self) -> bool:
        return self.code == -signal.SIGALRM


def run_forked(function: Callable[[], Any]) -> Any:
    """Returns the function's result, or a `Death`. Each announced activity has the time limit."""
    assert channel.link is not None
    signal.setitimer(signal.ITIMER_REAL, 0)
    reading, writing = os.pipe()
    if (child := os.fork()) == 0:
        _serve(function, writing)
    os.close(writing)
    with os.fdopen(reading, "rb") as replies:
        reply = replies.read()
    code = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
    if code or not reply:
        return Death(channel.last_announced(channel.link.status)[0], code)
    raised, content = pickle.loads(reply)
    if raised:
        channel.raise_again(*content)
    return content


def _serve(function: Callable[[], Any], replies: int) -> NoReturn:
    try:
        channel.announce("starting")
        try:
            reply = False, function()
        except Exception as error:
            reply = True, channel.as_error(error)
        with os.fdopen(replies, "wb") as stream:
            stream.write(pickle.dumps(reply))
    finally:
        os._exit(0)
