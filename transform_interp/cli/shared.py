"""What the commands share: reading their inputs, and reporting errors."""

import json
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import typer

from .. import api
from ..api.weights import with_weights
from ..program.interface import Program
from ..program.request import Build
from ..support import debugging, limits, sources
from ..support.errors import ArgumentError, Error, InputError, ParamError, ScheduleError, printable
from ..support.sources import Source
from .report import code

REFUSED, WRONG_USAGE = 1, 2


def read_request(
    kernel: str,
    schedule: str | None,
    settings: list[str] | None,
    entry: str | None,
    target: str,
    tools: list[str] | None = None,
    weights: list[str] | None = None,
) -> Build:
    if kernel == schedule == "-":
        raise InputError("only one of the kernel and the schedule can be standard input")
    if kernel.endswith(".sched"):
        raise InputError(f"{kernel}: the kernel comes first, then the schedule")
    params = read_settings(settings)
    if settings and schedule is None:
        raise InputError(f"--set {settings[0]}: no schedule is given")
    commands: dict[str, str] = {}
    for tool in tools or []:
        name, equals, command = tool.partition("=")
        if not equals or not name or name in commands:
            problem = "that name is given twice" if name in commands else "write NAME=COMMAND"
            raise InputError(f"--tool {tool}: {problem}")
        commands[name] = command
    source = _read(kernel, "kernel", limits.KERNEL_BYTES)
    if weights:
        source = _with_weights(source, weights)
    script = source if schedule == kernel else None
    if schedule is not None and script is None:
        script = _read(schedule, "schedule", limits.SCHEDULE_BYTES)
    return api.read_request(
        source, script, params, entry, target, commands, lambda w: say(f"warning: {w}")
    )


def read_settings(settings: list[str] | None) -> dict[str, str]:
    params = {}
    for setting in settings or []:
        name, equals, value = setting.partition("=")
        if not equals:
            raise InputError(f"--set {setting}: write NAME=VALUE")
        params[name.strip()] = value
    return params


def _with_weights(source: Source, given: list[str]) -> Source:
    pairs = [re.fullmatch(r"(\d{1,9})=(.+)", text) for text in given]
    files = [text for text, pair in zip(given, pairs) if pair is None]
    if len(files) != 1:
        raise InputError("--weights needs one file, and may be repeated with N=NAME")
    return with_weights(source, files[0], {int(pair[1]): pair[2] for pair in pairs if pair})


def _read(name: str, role: str, limit: int) -> Source:
    if name == "-":
        return sources.read_stream(sys.stdin.buffer, "<stdin>", role, limit, Path.cwd())
    return sources.read_file(Path(name), role, limit)


def build(request: Build) -> Program:
    return api.build(request, show=say)


def say(text: str) -> None:
    print(text, file=sys.stderr)


def value_files(values: list[str] | None) -> list[str]:
    """The files that `--arg` may name."""
    return [value.partition("=")[2] for value in values or []]


def print_json(content: dict[str, Any]) -> None:
    print(json.dumps(content, indent=2))


@contextmanager
def reporting(as_json: bool) -> Iterator[None]:
    try:
        yield
    except Error as error:
        status = report_error(error)
        if as_json:
            print_json(error_json(error))
        raise typer.Exit(status) from None


def report_error(error: Error) -> int:
    """Print `error`, and return the exit status."""
    traceback = debugging.traceback_behind(error).strip()
    if traceback and debugging.is_on(debugging.TRACEBACK_VARIABLE):
        say(printable(traceback))
    for mistake in [error, *error.others] if isinstance(error, ScheduleError) else []:
        code.print_mistake(mistake)
    if not isinstance(error, ScheduleError):
        say(f"error: {error}")
    elif error.others:
        say(f"{len(error.others) + 1} mistakes")
    if traceback and not debugging.is_on(debugging.TRACEBACK_VARIABLE):
        say("to see the traceback, write --traceback before the command's name")
    return WRONG_USAGE if isinstance(error, InputError | ArgumentError | ParamError) else REFUSED


def error_json(error: Error) -> dict[str, Any]:
    where = {key: getattr(error, key) for key in ("file", "line", "column") if hasattr(error, key)}
    if isinstance(error, ScheduleError) and error.others:
        where["others"] = [error_json(other) for other in error.others]
    return {"error": str(error), **where}
