"""The `explain` command."""

from typing import Annotated

import typer

from ..support.files import check_output, write_atomically
from ..tools.explain.explain import explain as make_explanation
from ..tools.measure.run import RunOptions
from . import options as opt
from .options import option
from .report import explanation as report
from .shared import error_json, print_json, read_request, report_error, reporting, say, value_files


def explain(
    kernel: opt.KernelFile,
    schedule: opt.ScheduleFile = None,
    settings: opt.Settings = None,
    entry: opt.Entry = None,
    target: opt.TargetName = "cpu",
    shapes: opt.Shapes = None,
    values: opt.Values = None,
    html: opt.HtmlFile = None,
    full: Annotated[bool, option("--full", about="Print long diffs in full.")] = False,
    untimed: Annotated[bool, option("--no-timing", about="Do not run the kernel.")] = False,
    seed: opt.Seed = 0,
    timeout: opt.Timeout = 60,
    weights: opt.Weights = None,
    tools: opt.Tools = None,
    as_json: opt.AsJson = False,
) -> None:
    """Show what each statement did, and how each pipeline spends its time."""
    with reporting(as_json):
        options = RunOptions(shapes or [], values or [], seed, (None, None), timeout)
        check_output(html, kernel, schedule, *value_files(values))
        job = read_request(kernel, schedule, settings, entry, target, tools, weights)
        result = make_explanation(job, options, not untimed, say)
        if html is not None:
            write_atomically(html, report.as_page(result))
        if as_json:
            print_json(report.as_dict(result) | (error_json(result.error) if result.error else {}))
        elif html is None:
            report.print_explanation(result, full)
        else:
            print(f"wrote {html}")
        if result.error is not None:
            raise typer.Exit(report_error(result.error))
