"""The caller's side: keeps warm workers, and turns a worker's death into an error.

Workers are fresh interpreters. They are not forked and never import `__main__`, so it does not
matter whether the caller is a script, a notebook or a thread.
"""

import atexit
import contextlib
import os
import pickle
import pkgutil
import signal
import subprocess
import sys
import tempfile
import threading
from collections.abc import Callable, Iterator
from typing import Any

from .. import debugging, limits
from ..errors import CompilerFailure, Error, KernelError, ScheduleError, printable
from . import channel, progress
from .lifeline import Lifeline

_START = (
    "import sys; sys.path[:] = sys.argv[4:]; "
    "from transform_interp.support.isolation.worker import serve; serve(*map(int, sys.argv[1:4]))"
)
_JOBS_PER_WORKER = 200  # LLVM keeps a little memory from each compilation
_MAX_IDLE = 4


class _Worker:
    def __init__(self, family: str) -> None:
        self.family, self.jobs = family, 0
        self.status, self.log = tempfile.TemporaryFile(), tempfile.TemporaryFile("a+b")  # noqa: SIM115
        paths = [os.path.abspath(path) for path in sys.path if isinstance(path, str)]
        self.lifeline = Lifeline()
        with self.lifeline.workers_end as end:
            files = self.status.fileno(), end.fileno()
            self.process = subprocess.Popen(
                [sys.executable, "-c", _START, *map(str, (*files, os.getpid())), *paths],
                bufsize=-1,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=self.log,
                pass_fds=files,
                env={**os.environ, "OPENBLAS_NUM_THREADS": "1"},
                start_new_session=True,  # Ctrl-C is the caller's to handle
            )

    def exchange(self, request: bytes, show: Callable[[str], None]) -> tuple[str, Any]:
        assert self.process.stdin is not None and self.process.stdout is not None
        self.jobs += 1
        self.log.truncate(0)
        self.status.truncate(0)
        while True:
            try:
                self.process.stdin.write(request)
                self.process.stdin.flush()
                kind, content = pickle.load(self.process.stdout)
            except (BrokenPipeError, EOFError, pickle.UnpicklingError):
                return "died", None
            if kind == "show":
                show(content)
                request = b""
            elif kind == "call":
                function, arguments = content
                request = pickle.dumps(function(*arguments))
            else:
                return kind, content

    def cause_of_death(self, seconds: float, longer: str) -> tuple[Error, str]:
        """The error, and where the worker's Python code was if it crashed."""
        code = self.process.wait()
        activity, place = channel.last_announced(self.status.fileno())
        log = os.pread(self.log.fileno(), 1 << 16, 0).decode(errors="replace")
        output, _, stack = log.partition("Fatal Python error:")
        if code == -signal.SIGALRM:
            cause, notes = f"took longer than {seconds:g} s", [f"fix: allow more with {longer}"]
        else:
            lines = output.splitlines()
            failures = [line for line in lines if "Assertion" in line or "ERROR" in line]
            cause = f"crashed in native code ({how_it_died(code)})"
            notes = [f"it said: {printable(line)[-400:]}" for line in failures[:1] or lines[-1:]]
        if place is not None:
            return ScheduleError(f"{activity} {cause}", place, notes), stack
        kind = KernelError if code == -signal.SIGALRM else CompilerFailure
        return kind("\n".join([f"{activity} {cause}", *notes])), stack

    def stop(self) -> None:
        with contextlib.suppress(OSError):
            if self.process.returncode is None:
                os.killpg(self.process.pid, signal.SIGKILL)  # with any fork of it
        self.process.wait()
        self.close()

    def close(self) -> None:
        self.lifeline.callers_end.close()
        for stream in (self.process.stdin, self.process.stdout, self.status, self.log):
            with contextlib.suppress(OSError):
                assert stream is not None
                stream.close()


def how_it_died(code: int) -> str:
    return (signal.strsignal(-code) or f"signal {-code}") if code < 0 else f"exit status {code}"


class Cancellation:
    """Lets another thread end a job. Its `run` then fails as if the worker had crashed."""

    def __init__(self) -> None:
        self.is_cancelled = False
        self._worker: _Worker | None = None
        self._lock = threading.Lock()

    def cancel(self) -> None:
        with self._lock, contextlib.suppress(OSError):
            self.is_cancelled = True
            if self._worker is not None and self._worker.process.returncode is None:
                os.killpg(self._worker.process.pid, signal.SIGKILL)

    @contextlib.contextmanager
    def _watching(self, worker: _Worker) -> Iterator[None]:
        self._worker = worker
        try:
            if self.is_cancelled:
                self.cancel()
            yield
        finally:
            with self._lock:
                self._worker = None


_idle: list[_Worker] = []
_one_job_here = threading.RLock()  # a tool may itself compile


def run(
    job: str,
    *arguments: object,
    show: Callable[[str], None] = print,
    seconds: float | None = None,
    longer: str = limits.TIMEOUT_VARIABLE,
    reuse: bool = True,
    family: str = "",
    cancellation: Cancellation | None = None,
) -> Any:
    """Calls `module:function` in a worker. Each activity that it announces may take `seconds`.

    `longer` names the option that raises this limit, for the error message. A worker runs only
    jobs of one `family`, since two builds of LLVM cannot share a process.
    """
    seconds = seconds or limits.step_seconds()
    request = pickle.dumps((job, arguments, seconds))
    worker, cancellation = _take(family), cancellation or Cancellation()
    try:
        shown = progress.shown(worker.status.fileno(), show)
        with cancellation._watching(worker), shown as show_in_turn:
            kind, content = worker.exchange(request, show_in_turn)
        if kind == "died":
            channel.raise_again(*worker.cause_of_death(seconds, longer))
    except BaseException:
        worker.stop()
        raise
    reuse = reuse and not cancellation.is_cancelled
    if reuse and worker.jobs < _JOBS_PER_WORKER and len(_idle) < _MAX_IDLE:
        _idle.append(worker)
    else:
        worker.stop()
    if kind == "error":
        channel.raise_again(*content)
    return content


def run_here(job: str, *arguments: object, show: Callable[[str], None] = print) -> Any:
    """Like `run`, but in this process, for a debugger. There is no time limit or isolation."""
    with _one_job_here:
        channel.show_locally = show
        return pkgutil.resolve_name(job)(*arguments)


def ignore(text: str) -> None:
    """A `show` for jobs whose printing nobody needs."""


def _take(family: str) -> _Worker:
    for worker in [each for each in _idle[::-1] if each.family == family]:
        try:
            _idle.remove(worker)
        except ValueError:  # another thread took it
            continue
        if worker.process.poll() is None:
            return worker
        worker.stop()
    return _Worker(family)


@atexit.register
def stop_idle_workers() -> None:
    with contextlib.suppress(IndexError):  # another thread may take the last one
        while _idle:
            _idle.pop().stop()


def _forget_parents_workers() -> None:
    while _idle:
        worker = _idle.pop()
        worker.process.returncode = 0  # not this process's child to wait for
        worker.close()


os.register_at_fork(after_in_child=_forget_parents_workers)


def runner() -> Callable[..., Any]:
    """`run`, or `run_here` if the user has asked to debug in this process."""
    return run_here if debugging.is_on(debugging.IN_PROCESS_VARIABLE) else run
