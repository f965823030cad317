"""The `fmt` command."""

import os
import sys
from collections.abc import Iterator
from itertools import zip_longest
from pathlib import Path
from typing import Annotated

import typer

from ..language.formatter import format_file, format_schedule
from ..support import limits
from ..support.errors import Error, InputError, printable
from ..support.files import write_atomically
from ..support.sources import Source, read_file, read_stream
from .options import option
from .report import code, terminal
from .shared import REFUSED, report_error


def fmt(
    files: Annotated[
        list[str],
        typer.Argument(metavar="FILE...", help="Schedules, folders of them, or - for stdin."),
    ],
    check: Annotated[
        bool, option("--check", about="Change nothing, and fail if a file is not formatted.")
    ] = False,
) -> None:
    """Format schedules in place. Standard input goes to standard output."""
    status = 0
    for name in dict.fromkeys(name for given in files for name in _schedules(given)):
        try:
            status = max(status, _check(_read(name)) if check else _rewrite(name))
        except Error as error:
            status = max(status, report_error(error))
    raise typer.Exit(status)


def _schedules(given: str) -> Iterator[str]:
    """A folder stands for the schedules under it, except hidden ones, such as an editor's locks."""
    found = []
    for folder, inner, names in os.walk(given) if given != "-" else ():
        inner[:] = [name for name in inner if not name.startswith(".")]
        visible = (name for name in names if not name.startswith("."))
        found += [os.path.join(folder, name) for name in visible if name.endswith(".sched")]
    yield from sorted(found) or [given]


def _read(name: str) -> Source:
    if name == "-":
        return read_stream(sys.stdin.buffer, "<stdin>", "schedule", limits.SCHEDULE_BYTES, Path())
    if os.path.isdir(name):
        raise InputError(f"{name}: this folder holds no .sched file")
    return read_file(Path(name), "schedule", limits.SCHEDULE_BYTES)


def _check(source: Source) -> int:
    saved, formatted = format_file(source)
    if saved == formatted:
        return 0
    pairs = zip_longest(source.lines, format_schedule(source.text).split("\n"))
    line = next((number for number, (old, new) in enumerate(pairs, 1) if old != new), None)
    where = f":{min(line, len(source.lines))}: not formatted" if line else ": mixed line ends"
    print(printable(f"{source.name}{where}"))
    return REFUSED


def _rewrite(name: str) -> int:
    saved, formatted = format_file(source := _read(name))
    if name == "-" and sys.stdout.isatty():
        terminal.console().print(code.in_terminal(format_schedule(source.text)), end="")
    elif name == "-":
        sys.stdout.flush()
        sys.stdout.buffer.write(formatted)
    elif saved != formatted:
        if not os.access(name, os.W_OK):
            raise InputError(f"{name}: cannot write: the file is read-only")
        write_atomically(Path(name), formatted)
        print(printable(f"formatted {name}"))
    return 0
