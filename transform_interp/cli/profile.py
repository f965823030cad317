"""The `profile` command."""

from functools import partial
from typing import Annotated

import typer

from ..frontends import model_files, profiling
from ..support.errors import InputError
from ..support.files import check_output, write_atomically
from ..tools.measure.inputs import parse_arguments
from ..tools.measure.run import RunOptions
from ..tools.profile import api
from . import options as opt
from .options import option
from .report import profile as report
from .shared import print_json, read_request, read_settings, reporting, say, value_files


def profile(
    kernel: Annotated[
        str,
        typer.Argument(
            metavar="KERNEL", help="MLIR file, - for stdin, FILE.py:FUNCTION or FILE.pt2."
        ),
    ],
    schedule: opt.ScheduleFile = None,
    settings: opt.Settings = None,
    entry: opt.Entry = None,
    shapes: opt.Shapes = None,
    values: opt.Values = None,
    html: opt.HtmlFile = None,
    top: Annotated[int, option(metavar="N", about="How many ops to list; 0 for all.", min=0)] = 15,
    seconds: Annotated[
        float, option(metavar="SECONDS", about="How long to measure.")
    ] = api.DEFAULT_SECONDS,
    seed: opt.Seed = 0,
    timeout: opt.Timeout = 60,
    weights: opt.Weights = None,
    tools: opt.Tools = None,
    as_json: opt.AsJson = False,
) -> None:
    """Time each op of a kernel or a model, and compare its rate with this machine's peak."""
    with reporting(as_json):
        api.check_seconds(seconds)
        options = RunOptions(shapes or [], values or [], seed, (None, None), timeout)
        model_file = model_files.file_of(kernel)
        check_output(html, model_file or kernel, schedule, *value_files(values))
        if model_file is None:
            job = read_request(kernel, schedule, settings, entry, "cpu", tools, weights)
            api.check_inputs(job, shapes or [], partial(parse_arguments, texts=values or []))
            result = api.profile_in_worker(api.build_with_probes(job, say), options, seconds)
        elif shapes or values or entry or tools:
            raise InputError("--shape, --arg, --entry and --tool apply to a kernel, not to a model")
        else:
            params, (model, inputs) = read_settings(settings), model_files.read_model(kernel)
            with model_files.blaming(model_file, "the model failed"):
                result = profiling.profile(
                    model, schedule, arguments=inputs, params=params, seconds=seconds
                )
        if html is not None:
            write_atomically(html, report.as_page(result))
        if as_json:
            print_json(result.as_dict())
        elif html is None:
            report.print_profile(result, top or None)
        else:
            print(f"wrote {html}")
