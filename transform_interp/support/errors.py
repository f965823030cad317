"""The errors users see, and the helpers that word them."""

import difflib
import traceback
from collections.abc import Iterable, Sequence
from dataclasses import astuple, dataclass
from pathlib import Path
from typing import Any

_EXCERPT_WIDTH = 160


@dataclass(frozen=True)
class Place:
    """A position in a source file. Lines and columns count from 1."""

    file: str
    line: int
    column: int
    text: str = ""
    folder: Path = Path()  # where files that it names are looked up

    def __str__(self) -> str:
        return f"{self.file}:{self.line}:{self.column}"

    def excerpt(self) -> str:
        """The source line above a caret, cut to a readable width."""
        start = max(0, self.column - _EXCERPT_WIDTH + 40)
        text = printable(self.text[start : start + _EXCERPT_WIDTH])
        indent = "\t".join(" " * len(part) for part in text[: self.column - 1 - start].split("\t"))
        return f"    {text}\n    {indent}^"


class Error(Exception):
    """Base of every error that transform-interp raises on purpose."""


class InputError(Error, ValueError):
    """A file, option or setting that cannot be used."""


class MissingFileError(InputError, FileNotFoundError):
    """A kernel or schedule path that names no file."""


class MachineError(Error):
    """The disk, the database or the cluster failed, through no fault of the kernel."""


class PluginError(Error):
    """A plug-in is broken, or clashes with another or with transform-interp itself."""


class KernelError(Error, ValueError):
    """The kernel is not valid MLIR, has no clear entry, or cannot be compiled."""


class CompilerFailure(KernelError):
    """The compiler crashed, or made IR that MLIR rejects. A statement may be to blame."""


class ArgumentError(Error, ValueError, TypeError):
    """The arguments of a call do not fit the kernel. No code has run."""


class ExecutionError(Error, RuntimeError):
    """A fault while a kernel ran, at `file`, `line` and `column` of the kernel where it is known.

    The call has freed what it allocated, and the kernel can be called again.
    """

    def __init__(self, message: str, place: Place | None = None) -> None:
        super().__init__(message)
        self.file, self.line, self.column = astuple(place)[:3] if place else (None, None, None)


class OutOfMemory(ExecutionError, MemoryError):
    """A failed allocation. `except MemoryError` catches it too."""


OutOfMemory.__name__ = ExecutionError.__name__  # tracebacks show the name that users can import


class ScheduleError(Error):
    """A schedule that cannot be read or applied, located at `file`, `line` and `column`.

    If the schedule has several static mistakes, this is the first, and `others` has the rest.
    """

    def __init__(
        self,
        cause: str,
        place: Place,
        notes: Sequence[str] = (),
        others: Sequence["ScheduleError"] = (),
    ) -> None:
        super().__init__(cause)
        self.cause, self.place, self.notes, self.others = cause, place, tuple(notes), tuple(others)
        if others:
            self.__notes__ = [str(other) for other in others]  # a traceback shows these
        self.file, self.line, self.column = place.file, place.line, place.column

    def __str__(self) -> str:
        return "\n".join([f"{self.place}: {self.cause}", self.place.excerpt(), *self.notes])

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.cause, self.place, self.notes, self.others)


class ParamError(ScheduleError, ValueError):
    """A value was given for a param that the schedule lacks, or is of the wrong kind."""


class Refused(ScheduleError):
    """A statement cannot apply, or a `require` does not hold. A `try` catches only these."""


Refused.__name__ = ScheduleError.__name__


class UnknownSizeError(Refused):
    """The schedule reads a size or a value for which the kernel is not specialized."""


class Refusal(Exception):
    """Raised by a statement or a lowering that cannot apply. Its catcher adds the schedule's line.

    A lowering runs after the schedule, so it gives the `op` at fault. The error then quotes that
    op, and blames the statement that made it if there is one.
    """

    def __init__(self, cause: str, *notes: str, fix: str = "", op: Any = None) -> None:
        super().__init__(cause)
        self.cause, self.op = cause, op
        self.notes = [*map(str, notes), *([f"fix: {fix}"] if fix else [])]


class Removed(Refusal):
    """A handle has lost all its ops."""


def suggestion(word: str, choices: Iterable[str]) -> str:
    """'; did you mean ...?' for the closest choice, or nothing."""
    by_lower = {choice.lower(): choice for choice in sorted(choices)}
    close = difflib.get_close_matches(word[:100].lower(), by_lower, n=1)
    return f"; did you mean '{by_lower[close[0]]}'?" if close else ""


plugin_owners: dict[str, str] = {}  # describes the plug-in that each top-level module belongs to


def plugin_line(error: BaseException) -> tuple[str, str] | None:
    """The plug-in whose code ran last before `error` was raised, and its file and line."""
    for frame, line in reversed(list(traceback.walk_tb(error.__traceback__))):
        if owner := plugin_owners.get(frame.f_globals.get("__name__", "").partition(".")[0]):
            return owner, f"{frame.f_code.co_filename}:{line}"
    return None


def internal_error(error: Exception) -> str:
    line = plugin_line(error)
    blame = "{} failed at {}".format(*line) if line else "internal error, please report it"
    return printable(f"{blame}: {error!r}")


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}" if count == 1 else f"{count} {noun}s"


def printable(text: str) -> str:
    """`text` without the control characters that a terminal would act on."""
    if text.isprintable():
        return text
    return "".join(c if c in "\t\n" or c.isprintable() else "?" for c in text)
