"""The `estimate` command."""

from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from ..support.files import check_output
from ..tools.estimate.api import run
from ..tools.estimate.machine import read_machine
from ..tools.measure.inputs import parse_arguments
from . import options as opt
from .options import option
from .report.estimate import print_estimate
from .shared import REFUSED, print_json, read_request, reporting, say, value_files


def estimate(
    kernel: opt.KernelFile,
    machine: Annotated[Path, option(metavar="FILE", about="The machine model, in TOML.")],
    schedule: opt.ScheduleFile = None,
    settings: opt.Settings = None,
    entry: opt.Entry = None,
    shapes: opt.Shapes = None,
    values: opt.Values = None,
    trace: Annotated[Path | None, option(metavar="FILE", about="Write a Perfetto trace.")] = None,
    no_depths: Annotated[bool, option("--no-depths", about="Do not try other depths.")] = False,
    weights: opt.Weights = None,
    tools: opt.Tools = None,
    as_json: opt.AsJson = False,
) -> None:
    """Estimate the kernel's time on a model of a machine. No code is generated."""
    with reporting(as_json):
        check_output(trace, kernel, schedule, str(machine), *value_files(values))
        model, job = (
            read_machine(machine),
            read_request(kernel, schedule, settings, entry, "cpu", tools, weights),
        )
        read = partial(parse_arguments, texts=values or [])
        result = run(job, model, shapes or [], read, not no_depths, trace is not None, say)
        if trace is not None:
            result.write_trace(trace)
        print_json(result.as_dict()) if as_json else print_estimate(result)
        raise typer.Exit(REFUSED if result.unknown else 0)
