"""The `explain` command."""

import re
from typing import Annotated

import typer

from ..program.explanation import EVERY_LINE, Wanted
from ..support.errors import InputError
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
    diff: Annotated[bool, option("--diff", about="Add each statement's handles and diff.")] = False,
    line: Annotated[
        str | None, option(metavar="[FILE:]N", about="Show handles and diffs for this line only.")
    ] = None,
    full: Annotated[bool, option("--full", about="Print diffs, and long ones in full.")] = False,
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
        wanted = EVERY_LINE if diff or full or html or as_json else None
        if line is not None:
            wanted = _wanted(line, (job.schedule or job.kernel).name)
        only_records = line is not None and html is None and not as_json
        result = make_explanation(job, options, not untimed and not only_records, say, wanted)
        if line is not None and not result.steps and result.error is None:
            cause = "no statement of that line worked on the kernel"
            raise InputError(f"--line {line}: {cause}; without --line, explain lists those that do")
        if html is not None:
            write_atomically(html, report.as_page(result))
        if as_json:
            print_json(result.as_dict() | (error_json(result.error) if result.error else {}))
        elif only_records:
            report.print_records(result, full)
        elif html is None:
            report.print_explanation(result, full)
        else:
            print(f"wrote {html}")
        if result.error is not None:
            raise typer.Exit(report_error(result.error))


def _wanted(text: str, schedule: str) -> Wanted:
    if (found := re.fullmatch(r"(?:(.*):)?([0-9]{1,9})", text.strip())) is None:
        raise InputError(f"--line {text}: write a line's number, or FILE:N for an imported file")
    return Wanted(int(found[2]), found[1] or schedule)
