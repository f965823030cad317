"""The `tune` command."""

import re
from functools import partial
from itertools import combinations
from pathlib import Path
from typing import Annotated

import typer

from ..program.request import Build
from ..support.errors import InputError, counted
from ..support.files import check_output, write_atomically
from ..support.sources import examples_folder
from ..tools.estimate.machine import read_machine
from ..tools.measure.inputs import parse_arguments
from ..tools.tune.objective import split_command
from ..tools.tune.options import Options
from ..tools.tune.result import Tuning
from . import options as opt
from .options import option, output_option
from .report import tuning as report
from .report.progress import ProgressBar
from .shared import REFUSED, print_json, read_request, reporting, say, value_files

_INTERRUPTED = 130
_SECONDS = {"": 1, "s": 1, "m": 60, "min": 60, "h": 3600}
_BYTES = {"": 1, "b": 1} | {
    prefix + suffix: 1024 ** (n + 1) for n, prefix in enumerate("kmg") for suffix in ("", "b", "ib")
}


def tune(
    kernel: opt.KernelFile,
    schedule: Annotated[str, typer.Argument(metavar="SCHEDULE", help="A schedule with params.")],
    settings: opt.Settings = None,
    entry: opt.Entry = None,
    target: opt.TargetName = "cpu",
    shapes: opt.Shapes = None,
    values: opt.Values = None,
    trials: Annotated[
        int | None,
        option(metavar="N", about="Total trials in the study; 50 without --time.", min=1),
    ] = None,
    time: Annotated[str | None, option(metavar="90s|5m|1h", about="Search this long.")] = None,
    study: Annotated[
        str | None, option(metavar="FILE_OR_URL", about="Keep the trials here, and resume.")
    ] = None,
    output: Annotated[Path | None, output_option("FILE", "Write the best schedule.")] = None,
    csv: Annotated[Path | None, option(metavar="FILE", about="Write the trials as CSV.")] = None,
    html: opt.HtmlFile = None,
    ring_bytes: Annotated[
        str | None, option(metavar="N|512K|2M", about="Limit on the rings' total size.")
    ] = None,
    caches: Annotated[str, option(metavar="warm|cold", about="State before a call.")] = "warm",
    search: Annotated[str, option(metavar="guided|tpe|random", about="The strategy.")] = "guided",
    objective: Annotated[
        str | None, option(metavar="COMMAND", about="A command that prints a point's seconds.")
    ] = None,
    cluster: Annotated[
        str | None, option(metavar="ADDRESS", about="Run the trials on this Dask scheduler.")
    ] = None,
    estimate: Annotated[
        Path | None, option(metavar="MACHINE", about="Take the times from this machine model.")
    ] = None,
    prior: Annotated[
        Path | None, option(metavar="MACHINE", about="Guide the search by this machine model.")
    ] = None,
    seed: opt.Seed = 0,
    rtol: opt.Rtol = None,
    atol: opt.Atol = None,
    timeout: opt.Timeout = 60,
    weights: opt.Weights = None,
    tools: opt.Tools = None,
    as_json: opt.AsJson = False,
) -> None:
    """Search the schedule's params for the fastest kernel."""
    from ..tools.tune import tuner  # Optuna takes a second to import

    with reporting(as_json):
        seconds = _amount("--time", time, _SECONDS, "90s, 5m or 1h")
        max_bytes = _amount("--ring-bytes", ring_bytes, _BYTES, "65536, 512K or 2M")
        options = Options(
            trials=trials,
            seconds=seconds,
            study=study,
            ring_bytes=None if max_bytes is None else int(max_bytes),
            caches=caches,
            search=search,
            seed=seed,
            tolerance=(rtol, atol),
            timeout=timeout,
            objective=None if objective is None else split_command(objective),
            cluster=cluster,
            machine=None if estimate is None else read_machine(estimate),
            prior=None if prior is None else read_machine(prior),
        )
        inputs = [kernel, schedule, str(estimate or prior or ""), *value_files(values)]
        _check_outputs([output, csv, html], study, inputs)
        job, bar = (
            read_request(kernel, schedule, settings, entry, target, tools, weights),
            ProgressBar(),
        )
        read_arguments = partial(parse_arguments, texts=values or [])
        try:
            tuning = tuner.run(job, shapes or [], read_arguments, options, bar)
        except KeyboardInterrupt:
            bar.close()
            kept = f" from {counted(bar.finished, 'finished trial')}" if bar.finished else ""
            say(f"interrupted; the same command resumes{kept}")
            raise typer.Exit(_INTERRUPTED) from None
        finally:
            bar.close()
        _write(tuning, job, output, csv, html)
        print_json(tuning.as_dict()) if as_json else report.print_tuning(tuning)
        raise typer.Exit(0 if tuning.best else REFUSED)


def _amount(name: str, text: str | None, units: dict[str, int], examples: str) -> float | None:
    if text is None:
        return None
    match = re.fullmatch(r"\s*([0-9]{1,15}(?:\.[0-9]+)?)\s*([a-z]*)\s*", text.lower())
    if match is None or match[2] not in units:
        raise InputError(f"{name} {text}: write it as in {examples}")
    return float(match[1]) * units[match[2]]


def _check_outputs(outputs: list[Path | None], study: str | None, inputs: list[str]) -> None:
    paths = [*filter(None, outputs), *([Path(study)] if study and "://" not in study else [])]
    for path in paths:
        check_output(path, *inputs)
    for one, other in combinations(paths, 2):
        if one.resolve() == other.resolve():
            raise InputError(f"{one}: two of the outputs are this one file")


def _write(
    tuning: Tuning, job: Build, output: Path | None, csv: Path | None, html: Path | None
) -> None:
    if output is not None and tuning.schedule is not None and job.schedule is not None:
        check_output(output, *tuning.imports)
        write_atomically(output, tuning.schedule)
        folder = output.absolute().parent
        bundled = examples_folder() / "schedules"
        for file in map(Path, tuning.imports):
            if file.parent == job.schedule.folder != bundled and not folder.samefile(file.parent):
                say(f"note: {output} reads {file.name}, which is in {file.parent}")
    if csv is not None:
        write_atomically(csv, report.as_csv(tuning))
    if html is not None:
        write_atomically(html, report.as_page(tuning))
