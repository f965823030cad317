"""The `ops` command."""

from dataclasses import asdict, replace
from typing import Annotated

from ..support.isolation import pool
from ..tools.ops.result import OpList
from . import options as opt
from .options import option
from .report.ops import print_ops
from .shared import print_json, read_request, reporting, say

_JOB = "transform_interp.tools.ops.lister:list_ops"


def ops(
    kernel: opt.KernelFile,
    schedule: opt.ScheduleFile = None,
    settings: opt.Settings = None,
    entry: opt.Entry = None,
    target: opt.TargetName = "cpu",
    shapes: opt.Shapes = None,
    only: Annotated[
        list[str] | None, option(metavar="NAME", about="List only what this name matches.")
    ] = None,
    everything: Annotated[bool, option("--all", about="Also list scalar ops and views.")] = False,
    weights: opt.Weights = None,
    tools: opt.Tools = None,
    as_json: opt.AsJson = False,
) -> None:
    """List the ops, as the schedule leaves them, each with a match that names it."""
    with reporting(as_json):
        job = read_request(kernel, schedule, settings, entry, target, tools, weights)
        run = pool.runner()
        arguments = replace(job, emit="mlir"), shapes or [], only or [], everything
        result: OpList = run(_JOB, *arguments, show=say)
        print_json(asdict(result)) if as_json else print_ops(result, job.kernel.name)
