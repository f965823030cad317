"""What the commands do alike: read their inputs, and report errors."""

import json
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import typer

from .. import api, limits, sources
from ..errors import ArgumentError, Error, InputError, ParamError, ScheduleError
from ..request import Build
from ..runtime.interface import Program
from ..sources import Source

REFUSED, WRONG_USAGE = 1, 2


def read_request(
    kernel: str, schedule: str | None, settings: list[str] | None, entry: str | None, target: str
) -> Build:
    if kernel == schedule == "-":
        raise InputError("only one of the kernel and the schedule can be standard input")
    if kernel.endswith(".sched"):
        raise InputError(f"{kernel}: the kernel comes first, then the schedule")
    params = {}
    for setting in settings or []:
        name, equals, value = setting.partition("=")
        if not equals or schedule is None:
            problem = "no schedule is given" if equals else "write NAME=VALUE"
            raise InputError(f"--set {setting}: {problem}")
        params[name.strip()] = value
    source = _read(kernel, "kernel", limits.KERNEL_BYTES)
    script = None if schedule is None else _read(schedule, "schedule", limits.SCHEDULE_BYTES)
    return api.read_request(source, script, params, entry, target)


def _read(name: str, role: str, limit: int) -> Source:
    if name == "-":
        return sources.read_stream(sys.stdin.buffer, "<stdin>", limit, Path.cwd())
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
        say(str(error) if isinstance(error, ScheduleError) else f"error: {error}")
        if as_json:
            where = {k: getattr(error, k) for k in ("file", "line", "column") if hasattr(error, k)}
            print_json({"error": str(error), **where})
        usage = isinstance(error, InputError | ArgumentError | ParamError)
        raise typer.Exit(WRONG_USAGE if usage else REFUSED) from None
