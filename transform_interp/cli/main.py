"""The `transform-interp` command."""

import enum
import json
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from importlib import metadata
from pathlib import Path
from typing import Annotated, Any

import typer

from .. import api, limits, sources
from ..checking.faults import LANDINGS
from ..errors import ArgumentError, Error, InputError, ParamError, ScheduleError
from ..isolation import pool
from ..runtime.interface import Program
from ..sources import Source
from .files import check_output, write_atomically
from .options import (
    AsJson,
    Atol,
    Entry,
    KernelFile,
    Rtol,
    ScheduleFile,
    Seed,
    Settings,
    Shapes,
    TargetName,
    Timeout,
    Values,
    option,
)
from .report import print_check, print_report
from .trial import Request

REFUSED, WRONG_USAGE = 1, 2

app = typer.Typer(
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)


class Emit(str, enum.Enum):
    MLIR = "mlir"
    LLVM = "llvm"
    ASM = "asm"


def _print_version(asked: bool) -> None:
    if asked:
        print(f"transform-interp {metadata.version('transform-interp')}")
        raise typer.Exit


@app.callback()
def options(
    version: Annotated[
        bool, option("--version", about="Print the version.", callback=_print_version)
    ] = False,
) -> None:
    """Schedule MLIR kernels with multi-buffering and software pipelining."""


@app.command()
def apply(
    kernel: KernelFile,
    schedule: ScheduleFile = None,
    settings: Settings = None,
    entry: Entry = None,
    target: TargetName = "cpu",
    emit: Annotated[Emit, option(about="What to print.")] = Emit.MLIR,
    output: Annotated[
        Path | None, option("-o", "--output", metavar="FILE", about="Write here.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Print the scheduled kernel."""
    with _reporting(as_json):
        output = None if str(output) == "-" else output
        check_output(output, kernel, schedule)
        program = _Job.read(kernel, schedule, settings, entry, target).build(emit.value)
        if output is not None:
            write_atomically(output, program.listing.encode())
        if as_json:
            rings = program.describe_rings(None)
            _print_json(
                {
                    "kernel": program.name,
                    "params": program.params,
                    "rings": rings,
                    "text": program.listing,
                }
            )
        elif output is None:
            sys.stdout.write(program.listing)


@app.command()
def run(
    kernel: KernelFile,
    schedule: ScheduleFile = None,
    settings: Settings = None,
    entry: Entry = None,
    target: TargetName = "cpu",
    shapes: Shapes = None,
    values: Values = None,
    output: Annotated[
        Path | None, option("-o", "--output", metavar="FILE.npz", about="Save the results.")
    ] = None,
    seed: Seed = 0,
    rtol: Rtol = None,
    atol: Atol = None,
    timeout: Timeout = 60,
    as_json: AsJson = False,
) -> None:
    """Compile and run the kernel, compare it with the unscheduled one, and time it."""
    with _reporting(as_json):
        _check_limits(timeout, rtol, atol)
        check_output(output, kernel, schedule, *(v.partition("=")[2] for v in values or []))
        job = _Job.read(kernel, schedule, settings, entry, target)
        program = job.build("code")
        reference = api.build(job.kernel, None, {}, entry, target, "code") if schedule else program
        request = Request(
            os.getcwd(), shapes or [], values or [], seed, rtol, atol, output is not None
        )
        report, saved = pool.run(
            "transform_interp.cli.trial:run_trial",
            *(program, reference, request),
            seconds=timeout,
            longer="--timeout",
        )
        if output is not None:
            write_atomically(output, saved)
        _print_json(report) if as_json else print_report(report, program)
        raise typer.Exit(0 if report["matches"] else REFUSED)


@app.command()
def check(
    kernel: KernelFile,
    schedule: ScheduleFile = None,
    settings: Settings = None,
    entry: Entry = None,
    target: TargetName = "cpu",
    shapes: Shapes = None,
    values: Values = None,
    seed: Seed = 0,
    rtol: Rtol = None,
    atol: Atol = None,
    timeout: Timeout = 60,
    as_json: AsJson = False,
) -> None:
    """Run over edge sizes with poisoned slots, early and late copies, and bounds checks."""
    with _reporting(as_json):
        _check_limits(timeout, rtol, atol)
        job = _Job.read(kernel, schedule, settings, entry, target)
        builds = {landing: job.build("code", landing) for landing in LANDINGS}
        reference = replace(job, schedule=None, params={}).build("code", LANDINGS[0])
        request = Request(os.getcwd(), shapes or [], values or [], seed, rtol, atol, False)
        report = pool.run(
            "transform_interp.cli.check:run_check",
            *(builds, reference, request),
            seconds=timeout,
            longer="--timeout",
        )
        _print_json(report) if as_json else print_check(report)
        raise typer.Exit(0 if report["passed"] else REFUSED)


def _check_limits(timeout: float, rtol: float | None, atol: float | None) -> None:
    if not 0 < timeout < 1e6 or not all(0 <= (t or 0) < float("inf") for t in (rtol, atol)):
        raise InputError(
            "--timeout must be positive, and --rtol and --atol finite and not negative"
        )


@app.command()
def examples(
    folder: Annotated[Path, typer.Argument(metavar="[FOLDER]", help="Where to write.")] = Path(),
) -> None:
    """Write out the bundled kernels and schedules. Files that you changed are kept."""
    with _reporting(as_json=False):
        root = sources.examples_folder()
        for bundled in sorted([*root.glob("kernels/*.mlir"), *root.glob("schedules/*")]):
            path, data = folder / bundled.relative_to(root), bundled.read_bytes()
            try:
                path.parent.mkdir(parents=True, exist_ok=True)
                changed = path.exists() and path.read_bytes() != data
            except OSError as error:
                raise InputError(f"{error.filename}: cannot write: {error.strerror}") from None
            if not changed:
                write_atomically(path, data)
            print(f"{'kept your' if changed else 'wrote'} {path}")


@dataclass(frozen=True)
class _Job:
    kernel: Source
    schedule: Source | None
    params: dict[str, str]
    entry: str | None
    target: str

    @staticmethod
    def read(
        kernel: str,
        schedule: str | None,
        settings: list[str] | None,
        entry: str | None,
        target: str,
    ) -> "_Job":
        if kernel == schedule == "-":
            raise InputError("only one of the kernel and the schedule can be standard input")
        if kernel.endswith(".sched"):
            raise InputError(f"{kernel}: the kernel comes first, then the schedule")
        params = {}
        for setting in settings or []:
            name, equals, value = setting.partition("=")
            if not equals or schedule is None:
                raise InputError(
                    f"--set {setting}: "
                    + ("no schedule is given" if equals else "write NAME=VALUE")
                )
            params[name.strip()] = value
        source = _read(kernel, "kernel", limits.KERNEL_BYTES)
        script = None if schedule is None else _read(schedule, "schedule", limits.SCHEDULE_BYTES)
        return _Job(source, script, params, entry, target)

    def build(self, emit: str, checking: str | None = None) -> Program:
        def show(text: str) -> None:
            if checking in (None, LANDINGS[-1]):  # once, not for each of a check's builds
                print(text, file=sys.stderr)

        arguments = (self.kernel, self.schedule, self.params, self.entry, self.target, emit)
        return api.build(*arguments, show=show, checking=checking)


def _read(name: str, role: str, limit: int) -> Source:
    if name == "-":
        return sources.read_stream(sys.stdin.buffer, "<stdin>", limit, Path.cwd())
    return sources.read_file(Path(name), role, limit)


def _print_json(content: dict[str, Any]) -> None:
    print(json.dumps(content, indent=2))


@contextmanager
def _reporting(as_json: bool) -> Iterator[None]:
    try:
        yield
    except Error as error:
        print(error if isinstance(error, ScheduleError) else f"error: {error}", file=sys.stderr)
        if as_json:
            where = {k: getattr(error, k) for k in ("file", "line", "column") if hasattr(error, k)}
            _print_json({"error": str(error), **where})
        usage = isinstance(error, InputError | ArgumentError | ParamError)
        raise typer.Exit(WRONG_USAGE if usage else REFUSED) from None


def main() -> None:
    sys.stdout.reconfigure(errors="replace")  # type: ignore[union-attr]
    try:
        try:
            app(prog_name="transform-interp")
        finally:
            sys.stdout.flush()
    except OSError as error:
        if not isinstance(error, BrokenPipeError):
            print(f"error: {error.strerror or error}", file=sys.stderr)
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)  # or Python complains again at exit
        sys.exit(REFUSED)
