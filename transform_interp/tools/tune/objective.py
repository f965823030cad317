"""Times a point with the user's own command, the objective."""

import contextlib
import json
import math
import os
import re
import shlex
import signal
import subprocess
import tempfile
from collections.abc import Sequence
from pathlib import Path

from ...program.interface import Program
from ...program.sizes import Inputs
from ...support.errors import InputError, printable
from ...support.isolation import lifeline
from ...support.isolation.pool import how_it_died
from .records import CRASHED, FAILED, TIMEOUT, Failure

_PLACEHOLDER = re.compile(r"\{(ir|schedule|params|shapes)\}")


def split_command(command: str | Sequence[str]) -> tuple[str, ...]:
    try:
        words = shlex.split(command) if isinstance(command, str) else list(map(os.fspath, command))
    except TypeError:
        raise InputError("the objective must be a command: text, or a list of words") from None
    except ValueError as error:
        raise InputError(f"the objective must be a command: {error}") from None
    if not words:
        raise InputError("the objective is an empty command")
    return tuple(words)


def time_with(
    command: Sequence[str], program: Program, schedule: bytes, sizes: Inputs, timeout: float
) -> float | Failure:
    """Run the command, and return the seconds that it prints as its last line."""
    with tempfile.TemporaryDirectory() as folder, tempfile.TemporaryFile() as printed:
        paths = {"ir": Path(folder, "kernel.mlir"), "schedule": Path(folder, "point.sched")}
        paths["ir"].write_text(program.ir, encoding="utf-8")
        paths["schedule"].write_bytes(schedule)
        fields = {name: str(path) for name, path in paths.items()}
        fields |= {"params": json.dumps(program.params), "shapes": json.dumps(sizes)}
        words = [_PLACEHOLDER.sub(lambda match: fields[match[1]], word) for word in command]
        variables = {f"TRANSFORM_INTERP_{name.upper()}": text for name, text in fields.items()}
        link = lifeline.Lifeline()  # kills the command if this process dies
        with tempfile.TemporaryFile() as errors, link.workers_end as end, link.callers_end:
            try:
                process = subprocess.Popen(
                    words,
                    stdin=subprocess.DEVNULL,
                    stdout=printed,
                    stderr=errors,
                    env=os.environ | variables,
                    pass_fds=[end.fileno()],
                    start_new_session=True,
                )
            except OSError as error:
                cause = f"cannot run the objective {words[0]!r}: {error.strerror}"
                raise InputError(cause) from None
            lifeline.attach(end.fileno(), process.pid)
            code = _finish(process, timeout)
            line, last_error = _last_line(printed.fileno()), _last_line(errors.fileno())
    if code is None:
        return Failure(0, TIMEOUT, f"the objective took longer than {timeout:g} s")
    if code:
        cause = f"the objective failed ({how_it_died(code)})" + (last_error and f": {last_error}")
        return Failure(0, CRASHED if code < 0 else FAILED, cause)
    with contextlib.suppress(ValueError):
        if 0 < float(line) < math.inf:
            return float(line)
    return Failure(0, FAILED, f"the objective's last line is {line!r}, not a positive number")


def _finish(process: subprocess.Popen[bytes], timeout: float) -> int | None:
    try:
        return process.wait(timeout)
    except subprocess.TimeoutExpired:
        return None
    finally:
        with contextlib.suppress(OSError):
            os.killpg(process.pid, signal.SIGKILL)  # also any process that it left running
        process.wait()


def _last_line(file: int) -> str:
    tail = os.pread(file, 4096, max(os.fstat(file).st_size - 4096, 0))
    return printable(tail.decode(errors="replace").strip().rpartition("\n")[2].strip()[-300:])
