"""Runs a task in a process of its own, and ends it if it hangs or if its time is up."""

import json
import os
import signal
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

FOLDER = Path(__file__).parent.parent
PASSED, FAILED, HUNG, NOT_RUN = "passed", "FAILED", "HUNG", "not run"
OUT_OF_TIME = "the time is up"
_running = set()


@dataclass
class Outcome:
    """`messages` are what the task said, and `output` is all else that it printed."""

    status: str
    cause: str = ""
    messages: list = field(default_factory=list)
    output: str = ""

    def said(self, key):
        return [message[key] for message in self.messages if key in message]

    @property
    def culprit(self):
        """The contender that was running when the task ended."""
        steps = [message for message in self.messages if "step" in message]
        return steps[-1].get("contender") if steps else None


def run(task, arguments, patience, deadline, wrapper=()):
    """A task hangs if it says nothing for `patience` seconds."""
    if time.monotonic() >= deadline:
        return Outcome(NOT_RUN, OUT_OF_TIME)
    command = [*wrapper, sys.executable, "-m", f"{__package__}.tasks", task, json.dumps(arguments)]
    with tempfile.NamedTemporaryFile("ab") as log:
        options = {"stdin": subprocess.DEVNULL, "stdout": log, "stderr": log}
        process = subprocess.Popen(command, cwd=FOLDER, start_new_session=True, **options)
        _running.add(process)
        try:
            stopped = _watch(process, Path(log.name), patience, deadline)
        finally:
            _end(process)
        outcome = _parsed(Path(log.name).read_text(errors="replace"))
    where = "".join(f"at {step}: " for step in outcome.said("step")[-1:] if step)
    if errors := outcome.said("error"):
        outcome.status, outcome.cause = FAILED, where + errors[0]
    elif stopped:
        cause = f"no progress for {patience:g} s" if stopped == HUNG else OUT_OF_TIME
        outcome.status, outcome.cause = stopped, where + cause
    elif process.returncode or not outcome.said("done"):
        last_words = outcome.output.splitlines()[-1:]
        outcome.status = FAILED
        outcome.cause = ": ".join(
            [f"{where}it ended with status {process.returncode}", *last_words]
        )
    return outcome


def _watch(process, log, patience, deadline):
    size, changed = 0, time.monotonic() + patience  # starting Python may take as long again
    while process.poll() is None:
        if size != (size := log.stat().st_size):
            changed = time.monotonic()
        if time.monotonic() > min(changed + patience, deadline):
            return HUNG if time.monotonic() > changed + patience else NOT_RUN
        time.sleep(0.05)
    return None


def _end(process):
    """The GPU may hold on to a killed process, so this does not wait long."""
    if process.poll() is None:
        with suppress(ProcessLookupError, subprocess.TimeoutExpired):
            os.killpg(process.pid, signal.SIGKILL)
            process.wait(5)
    _running.discard(process)


def end_all():
    for process in list(_running):
        _end(process)


def _parsed(text):
    messages, others = [], []
    for line in filter(None, text.splitlines()):
        try:
            messages.append(dict(json.loads(line)))
        except (ValueError, TypeError):
            others.append(line)
    return Outcome(PASSED, messages=messages, output="\n".join(others))
