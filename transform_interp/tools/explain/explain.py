"""Puts an explanation together: the steps, then the measurements."""

from collections.abc import Callable
from dataclasses import replace

from ... import api
from ...program.explanation import Explanation
from ...program.request import Build
from ...runtime import imports
from ...support.errors import ExecutionError, InputError, KernelError, ScheduleError
from ...support.isolation import pool
from ..measure.run import Request


def explain(job: Build, request: Request, timing: bool, show: Callable[[str], None]) -> Explanation:
    found: Explanation
    found, program = pool.run(
        f"{__package__}.recorder:record", replace(job, emit="mlir"), show=show
    )
    if program is None or not found.pipelines:
        return found
    found = replace(found, rings=program.describe_rings(None))
    if not timing:
        return replace(found, unmeasured="--no-timing is given")
    if job.target.has_launches:
        return replace(found, unmeasured="the split is measured only on a CPU")
    try:
        clocked = api.build(replace(job, clocked=True), pool.ignore)
        sizes = request.carry_out("explain.split:choose_sizes", program)
        found = replace(found, rings=program.describe_rings(sizes), shapes=list(sizes))
        scheduled = api.build(job, pool.ignore)
        runnable = scheduled if imports.are_defined(scheduled) else None
        arguments = clocked, runnable, len(found.pipelines)
        splits, seconds = request.carry_out("explain.split:measure_split", *arguments)
    except (ExecutionError, InputError, KernelError, ScheduleError) as error:
        if isinstance(error, InputError) and (request.shapes or request.values):
            raise
        return replace(found, unmeasured=str(error).partition("\n")[0])
    return replace(found, splits=splits, seconds=seconds)
