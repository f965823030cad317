"""`transform-interp explain`."""

from typing import Annotated

import typer

from ..support.files import check_output, write_atomically
from ..tools.explain.explain import explain as make_explanation
from ..tools.measure.run import Request
from .options import (
    AsJson,
    Entry,
    HtmlFile,
    KernelFile,
    ScheduleFile,
    Seed,
    Settings,
    Shapes,
    TargetName,
    Timeout,
    Values,
    option,
)
from .report import explanation as report
from .shared import exit_status, print_json, read_request, reporting, say, value_files, where_of


def explain(
    kernel: KernelFile,
    schedule: ScheduleFile = None,
    settings: Settings = None,
    entry: Entry = None,
    target: TargetName = "cpu",
    shapes: Shapes = None,
    values: Values = None,
    html: HtmlFile = None,
    full: Annotated[bool, option("--full", about="Print long diffs whole.")] = False,
    untimed: Annotated[bool, option("--no-timing", about="Do not run the kernel.")] = False,
    seed: Seed = 0,
    timeout: Timeout = 60,
    as_json: AsJson = False,
) -> None:
    """Show what each statement did, and how each pipeline spends its time."""
    with reporting(as_json):
        request = Request(shapes or [], values or [], seed, (None, None), timeout)
        check_output(html, kernel, schedule, *value_files(values))
        job = read_request(kernel, schedule, settings, entry, target)
        found = make_explanation(job, request, not untimed, say)
        if html is not None:
            write_atomically(html, report.as_page(found))
        if as_json:
            print_json(report.as_dict(found) | (where_of(found.error) if found.error else {}))
        elif html is None:
            report.print_explanation(found, full)
        else:
            print(f"wrote {html}")
        if found.error is not None:
            raise typer.Exit(exit_status(found.error))
