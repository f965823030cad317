"""Checks each kernel in a process of its own, plainly and under compute-sanitizer."""

import os
import re
import shutil
from concurrent.futures import ThreadPoolExecutor
from functools import partial

from . import supervision
from .problems import PROBLEMS
from .supervision import FAILED, NOT_RUN, PASSED, Outcome

_TOOLS = ("memcheck", "synccheck", "racecheck")
# The bindings look up functions that a driver may lack, which is no fault of a kernel.
_SANITIZER_OPTIONS = "--report-api-errors no --print-limit 5 --error-exitcode 86"
_OFF_ALIGNMENT = 4  # bytes


def _in_parallel(session, jobs):
    with ThreadPoolExecutor(session.options.jobs) as pool:
        try:
            list(pool.map(lambda job: job(), jobs))
        finally:  # after an interrupt, no kernel must be left running
            pool.shutdown(wait=False, cancel_futures=True)
            supervision.end_all()


def _obstacle(kernel, gpu):
    chip = kernel["target"].rpartition("_")[2]
    needed = int(chip.removesuffix("a"))
    if gpu["capability"] < needed or (chip.endswith("a") and gpu["capability"] != needed):
        return f"it is for {kernel['target']}"
    if kernel["shared_bytes"] > gpu["shared_bytes"]:
        return f"it needs {kernel['shared_bytes']:,} bytes of shared memory"
    return None


def _arguments(session, name, with_large):
    problem = PROBLEMS[problem_name := session.kernels[name]["problem"]]
    whole, *ragged = [(sizes, 0, 1) for sizes in problem.edges]
    large = [(problem.large, 0, 3)] * with_large  # a race may show only in some calls
    ragged.append((problem.edges[1], _OFF_ALIGNMENT, 1))
    return {"name": name, "problem": problem_name, "usual": [whole, *large], "others": ragged}


def check_results(session, deadline):
    def check(name):
        if obstacle := _obstacle(session.kernels[name], session.gpu):
            outcome = Outcome(NOT_RUN, obstacle)
        else:
            arguments = _arguments(session, name, with_large=not session.options.small)
            outcome = session.run("check", arguments, deadline, slowness=1)
        if outcome.said("fit_to_time"):
            session.fit_to_time.add(name)
        session.record(name, "results", outcome)

    _in_parallel(session, [partial(check, name) for name in session.kernels])


def _with_results(session, *statuses):
    return [name for name, each in session.checks.items() if each["results"]["status"] in statuses]


def check_arrays(session, deadline):
    """One kernel is enough, since this tests the launcher."""
    for name in _with_results(session, PASSED)[:1]:
        problem = session.kernels[name]["problem"]
        arguments = {"name": name, "problem": problem, "sizes": PROBLEMS[problem].edges[1]}
        outcome = session.run("check_arrays", arguments, deadline)
        reasons = outcome.said("not_run")
        session.record(name, "arrays", Outcome(NOT_RUN, reasons[0]) if reasons else outcome)


def sanitize(session, deadline):
    """It may name the cause of a wrong result, but it would only wait for a kernel that hangs."""
    toolkit = os.path.join(os.environ.get("CUDA_HOME", "/usr/local/cuda"), "bin")
    folders = os.pathsep.join([os.environ.get("PATH", ""), toolkit])
    if (program := shutil.which("compute-sanitizer", path=folders)) is None:
        session.save("compute-sanitizer is not installed")
        return

    def check(tool, name):
        wrapper = [program, "--tool", tool, *_SANITIZER_OPTIONS.split()]
        arguments = _arguments(session, name, with_large=False)
        outcome = session.run("check", arguments, deadline, wrapper=wrapper)
        found = re.findall(
            r"^=+ (?!COMPUTE-SANITIZER|ERROR SUMMARY: 0)(\S.*)", outcome.output, re.M
        )
        if "Device not supported" in outcome.output:
            outcome = Outcome(NOT_RUN, "compute-sanitizer does not support this device")
        elif outcome.status == FAILED and found:
            outcome.cause = f"{found[0]}; {outcome.cause}"
        session.record(name, tool, outcome)

    names = _with_results(session, FAILED, PASSED)
    _in_parallel(session, [partial(check, tool, name) for tool in _TOOLS for name in names])
