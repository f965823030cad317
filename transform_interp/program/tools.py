"""The caller's tools, which `run_tool` passes a module through.

A tool always runs on the caller's side, in its folder and its environment: the worker only sends
the tool's name and the module's text. A request holds what identifies the tool, for caches.
"""

import contextlib
import hashlib
import io
import os
import secrets
import shlex
import shutil
import signal
import subprocess
import tempfile
import time
import traceback
import weakref
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import IO, Any

from ..support import limits
from ..support.errors import InputError, printable
from ..support.isolation.pool import how_it_died

_SHOWN_LINES, _SHOWN_CHARACTERS = 12, 2000

Tools = Mapping[str, Any]  # by name: a command, as text or as a list of words, or a callable


@dataclass(frozen=True)
class Failure:
    cause: str
    notes: tuple[str, ...] = ()


@dataclass(frozen=True)
class Tool:
    """`identity` covers a command's words and the files that they name. Nothing can tell whether
    two callables do the same, so each has an identity that nothing else will have."""

    name: str
    identity: str
    command: tuple[str, ...] = ()
    function: Callable[[str], Any] | None = field(default=None, repr=False, compare=False)

    def __reduce__(self) -> tuple[Any, ...]:
        return Tool, (self.name, self.identity, self.command)  # a callable stays in its process

    def run(self, text: str) -> bytes | Failure:
        """The transformed module, as text or as bytecode."""
        if self.command:
            return _run_command(self.command, text)
        if (original := _callables.get(self.identity)) is None or original.function is None:
            fix = "fix: give a command, to compile in other processes or on a cluster"
            return Failure("is a Python callable of another process", (fix,))
        return _call(original.function, text)


_callables: weakref.WeakValueDictionary[str, Tool] = weakref.WeakValueDictionary()


def read_tools(given: Tools | None) -> tuple[Tool, ...]:
    if not isinstance(given, Mapping | None):
        raise InputError(f"tools must map names to commands or callables, not be {_type(given)}")
    tools = []
    for name, tool in (given or {}).items():
        if not isinstance(name, str) or not name:
            raise InputError(f"a tool's name must be a string with something in it, not {name!r}")
        if callable(tool):
            tools.append(Tool(name, secrets.token_hex(16), function=tool))
            _callables[tools[-1].identity] = tools[-1]
        else:
            words = _words(name, tool)
            tools.append(Tool(name, _identity(words), words))
    return tuple(sorted(tools, key=lambda tool: tool.name))


def are_unchanged(tools: tuple[Tool, ...]) -> bool:
    """Whether the tools are all commands that are still what they were, as a cache needs."""
    return all(tool.command and tool.identity == _identity(tool.command) for tool in tools)


def _words(name: str, command: Any) -> tuple[str, ...]:
    command = [command] if isinstance(command, os.PathLike) else command
    try:
        listed = shlex.split(command) if isinstance(command, str) else command
        words = tuple(map(os.fsdecode, listed))
    except TypeError:
        cause = "must be a command, as text or a list of words, or a callable"
        raise InputError(f"tool '{name}' {cause}, not {_type(command)}") from None
    except ValueError as error:
        raise InputError(f"tool '{name}': cannot read the command: {error}") from None
    if not words:
        raise InputError(f"tool '{name}' is an empty command")
    return words


def _identity(words: tuple[str, ...]) -> str:
    """A rebuilt program, or an edited script or `--option=file`, makes another tool."""
    files = []
    paths = [shutil.which(words[0]) or "", *words[1:], *(w.rpartition("=")[2] for w in words[1:])]
    for path in filter(os.path.isfile, paths):
        status = os.stat(path)
        files.append((os.path.realpath(path), status.st_size, status.st_mtime_ns))
    return hashlib.sha256(repr((words, files)).encode(errors="replace")).hexdigest()[:32]


def _run_command(words: tuple[str, ...], text: str) -> bytes | Failure:
    shown, seconds = f"command: {printable(shlex.join(words))}", limits.step_seconds()
    # Files cannot block as pipes can, whatever the tool and its children read, write or keep open.
    with contextlib.ExitStack() as stack:
        given, output, log = (stack.enter_context(tempfile.TemporaryFile()) for _ in range(3))
        given.write(text.encode())
        given.seek(0)
        try:
            process = subprocess.Popen(
                words, stdin=given, stdout=output, stderr=log, start_new_session=True
            )
        except (OSError, ValueError) as error:
            return Failure(f"cannot be started: {getattr(error, 'strerror', error)}", (shown,))
        try:
            deadline = time.monotonic() + seconds
            while (code := _wait_briefly(process)) is None and not _is_full(output, log):
                if time.monotonic() > deadline:
                    return _too_slow(seconds, shown)
        finally:
            if process.returncode is None:
                os.killpg(process.pid, signal.SIGKILL)
                process.wait()
        if _is_full(output, log):
            return Failure(
                f"printed more than the limit of {limits.KERNEL_BYTES:,} bytes", (shown,)
            )
        if code:
            said = os.pread(log.fileno(), _SHOWN_CHARACTERS, 0).decode(errors="replace")
            lines = [f"    {printable(line)}" for line in said.splitlines()[:_SHOWN_LINES]]
            notes = (shown, "it said:", *lines) if lines else (shown,)
            return Failure(f"failed ({how_it_died(code)})", notes)
        output.seek(0)
        return output.read()


def _wait_briefly(process: subprocess.Popen[bytes]) -> int | None:
    with contextlib.suppress(subprocess.TimeoutExpired):
        process.wait(0.05)
    return process.returncode


def _is_full(*files: IO[bytes]) -> bool:
    return any(os.fstat(file.fileno()).st_size > limits.KERNEL_BYTES for file in files)


def _call(function: Callable[[str], Any], text: str) -> bytes | Failure:
    """It runs on the caller's own thread, and so cannot be stopped when its time is up."""
    seconds, began = limits.step_seconds(), time.monotonic()
    try:
        result = function(text)
        if hasattr(getattr(result, "operation", None), "print"):  # a module, of any build of MLIR
            result.operation.print(file=(stream := io.StringIO()), enable_debug_info=True)
            result = stream.getvalue()
    except (Exception, SystemExit) as error:
        frame = traceback.extract_tb(error.__traceback__)[-1]
        cause = printable(f"raised {_type(error)}: {error}")[:_SHOWN_CHARACTERS]
        return Failure(cause, (f"at {frame.filename}:{frame.lineno}",))
    if time.monotonic() - began > seconds:
        return _too_slow(seconds)
    if not isinstance(result, str | bytes):
        fix = "fix: return the module, as text, bytecode or an mlir.ir.Module"
        return Failure(f"returned {_type(result)}", (fix,))
    return result.encode(errors="replace") if isinstance(result, str) else bytes(result)


def _too_slow(seconds: float, *notes: str) -> Failure:
    fix = f"fix: allow more with {limits.TIMEOUT_VARIABLE}"
    return Failure(f"took longer than {seconds:g} s", (*notes, fix))


def _type(value: object) -> str:
    return type(value).__name__
