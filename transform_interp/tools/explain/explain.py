"""Puts an explanation together: the statement records, and then the measurements."""

from collections.abc import Callable
from dataclasses import replace

from ... import api
from ...program.explanation import Explanation, Wanted
from ...program.request import Build
from ...runtime import imports
from ...support.errors import ExecutionError, InputError, KernelError, ScheduleError
from ...support.isolation import pool
from ..measure.run import RunOptions


def explain(
    job: Build,
    options: RunOptions,
    timing: bool,
    show: Callable[[str], None],
    wanted: Wanted | None,
) -> Explanation:
    """Only the statements that are `wanted` get records, which cost a printing of the IR each."""
    request = replace(job, emit="mlir")
    result, program = pool.run(f"{__package__}.recorder:record", request, wanted, show=show)
    if program is None or not result.pipelines:
        return result
    result = replace(result, rings=program.describe_rings(None))
    if not timing:
        return replace(result, unmeasured="timing is turned off")
    if job.target.has_launches:
        return replace(result, unmeasured="the split is measured only on a CPU")
    try:
        clocked = api.build(replace(job, clocked=True), pool.ignore)
        sizes = options.run_in_worker("explain.split:choose_sizes", program)
        result = replace(result, rings=program.describe_rings(sizes), shapes=list(sizes))
        scheduled = api.build(job, pool.ignore)
        runnable = scheduled if imports.are_defined(scheduled) else None
        arguments = clocked, runnable, len(result.pipelines)
        splits, seconds = options.run_in_worker("explain.split:measure_split", *arguments)
    except (ExecutionError, InputError, KernelError, ScheduleError) as error:
        if isinstance(error, InputError) and (options.shapes or options.values):
            raise
        return replace(result, unmeasured=str(error).partition("\n")[0])
    return replace(result, splits=splits, seconds=seconds)
