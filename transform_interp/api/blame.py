"""Finds the statement to blame when the compiler fails after the schedule has been applied."""

from bisect import bisect_left
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from ..program.request import Build
from ..support.errors import CompilerFailure, Error, ScheduleError
from ..support.isolation import pool


def run_compiler(job: str, request: Build, show: Callable[[str], None] = print) -> Any:
    """Call a function of `compiler.py` in a worker."""
    try:
        return pool.run(f"transform_interp.driver.compiler:{job}", request, show=show)
    except CompilerFailure as failure:
        if job != "build" or request.schedule is None or _fails(request, 0):
            raise
        calls = pool.run(
            "transform_interp.driver.compiler:list_statements", request, show=pool.ignore
        )
        counts = range(1, len(calls))  # with all of them, it is known to fail
        name, place = calls[bisect_left(counts, True, key=lambda count: _fails(request, count))]
        cause = f"{name}: the kernel compiles without this statement, but not with it"
        raise ScheduleError(cause, place, [str(failure)]) from None


def _fails(request: Build, statements: int) -> bool:
    """A schedule that is cut short may be refused, which is no failure of the compiler."""
    shorter = replace(request, most_statements=statements)
    try:
        pool.run("transform_interp.driver.compiler:build", shorter, show=pool.ignore)
    except Error as error:
        return isinstance(error, CompilerFailure)
    return False
