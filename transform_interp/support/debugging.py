"""The switches for debugging the compiler or a plug-in, and tracebacks from worker processes."""

import os
import traceback
from pathlib import Path

from .errors import Error

TRACEBACK_VARIABLE = "TRANSFORM_INTERP_TRACEBACK"
IN_PROCESS_VARIABLE = "TRANSFORM_INTERP_IN_PROCESS"
DUMP_VARIABLE = "TRANSFORM_INTERP_DUMP_IR"
_MAX_FRAMES = 100


class WorkerTraceback(Exception):
    """The `__cause__` of an internal error: the traceback that the worker had, as text."""


def is_on(variable: str) -> bool:
    return os.environ.get(variable, "") not in ("", "0")


def dump_folder() -> Path | None:
    return Path(folder).absolute() if (folder := os.environ.get(DUMP_VARIABLE)) else None


def traceback_behind(error: Error) -> str:
    """The traceback of the exception that caused `error`, or "" if it has no cause."""
    if (cause := error.__cause__) is None:
        return ""
    if isinstance(cause, WorkerTraceback):
        return str(cause)
    if isinstance(cause, Error):
        return traceback_behind(cause)
    return "\n" + "".join(traceback.format_exception(cause, limit=-_MAX_FRAMES))
