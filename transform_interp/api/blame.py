"""Finds the statement to blame when the compiler fails after the schedule has been applied."""

from bisect import bisect_left
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from ..program.request import Build
from ..support import debugging
from ..support.errors import CompilerFailure, Error, ScheduleError
from ..support.isolation import pool

COMPILER = "transform_interp.driver.compiler"


def run_compiler(job: str, request: Build, show: Callable[[str], None] = print) -> Any:
    """Call a function of `driver/compiler.py` in a worker."""
    if debugging.is_on(debugging.IN_PROCESS_VARIABLE):
        return pool.run_here(f"{COMPILER}:{job}", request, show=show)
    try:
        return pool.run(f"{COMPILER}:{job}", request, show=show)
    except CompilerFailure as failure:
        quiet = replace(request, dump_folder=None)
        if job != "build" or not request.is_scheduled or _fails(quiet, 0):
            raise
        quiet, calls = pool.run(f"{COMPILER}:list_statements", quiet, show=pool.ignore)
        counts = range(1, len(calls))  # the whole schedule is known to fail
        name, place = calls[bisect_left(counts, True, key=lambda count: _fails(quiet, count))]
        cause = f"{name}: the kernel compiles without this statement, but not with it"
        raise ScheduleError(cause, place, [str(failure)]) from failure.__cause__


def _fails(request: Build, statements: int) -> bool:
    """Whether the compiler fails after only this many statements. A refusal does not count."""
    shorter = replace(request, max_statements=statements)
    try:
        pool.run(f"{COMPILER}:build", shorter, show=pool.ignore)
    except Error as error:
        return isinstance(error, CompilerFailure)
    return False
