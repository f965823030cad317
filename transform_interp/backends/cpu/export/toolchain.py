"""Runs the system's C compiler, to look up a CPU's features and to link a shared library."""

import os
import platform
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Mapping
from pathlib import Path

from ....program.cpu_features import FEATURES, Cpu
from ....support import limits
from ....support.errors import InputError, MachineError, printable


def c_compiler() -> list[str]:
    if sys.platform != "linux":
        raise MachineError("code for a CPU can be exported only on Linux")
    try:
        named = shlex.split(os.environ.get("CC", ""))
    except ValueError as error:
        raise InputError(f"cannot read CC: {error}") from None
    for command in [named] if named else [["cc"], ["gcc"], ["clang"]]:
        if shutil.which(command[0]):
            return command
    problem = f"CC names {named[0]}, which is not there" if named else "found no cc, gcc or clang"
    raise MachineError(f"export needs a C compiler, and {problem}; install one, or set CC")


def choose_cpu(name: str) -> Cpu:
    """The CPU that `-march` calls `name`, with the features that the C compiler gives it."""
    architecture = platform.machine()
    if architecture != "x86_64":
        if name != "native":
            raise InputError(f"on {architecture} the only supported CPU is 'native', not {name!r}")
        return Cpu(architecture, name, ())
    result = _run([*c_compiler(), f"-march={name}", "-dM", "-E", "-x", "c", "-"])
    if result.returncode:
        advice = "try native, x86-64, x86-64-v3, x86-64-v4 or another name for its -march"
        raise InputError(f"the C compiler knows no CPU {name!r}; {advice}")
    macros = set(re.findall(r"#define __(\w+)__ ", result.stdout))
    return Cpu(architecture, name, tuple(n for n, f in FEATURES.items() if f.macro in macros))


def link_library(name: str, files: Mapping[str, bytes], prefix: str, complete: bool) -> bytes:
    """Compiles library.c with `files` beside it. Unless `complete`, symbols may stay undefined."""
    script = f"{{ global: ti_packed; ti_packed_shapes; {prefix}; {prefix}_*; local: *; }};"
    with tempfile.TemporaryDirectory() as folder:
        for file, content in {**files, "symbols": script.encode()}.items():
            Path(folder, file).write_bytes(content)
        command = [
            *(*c_compiler(), "-std=gnu11", "-O2", "-fPIC", "-shared", "-I.", "-o", "library"),
            str(Path(__file__).with_name("library.c")),
            *(file for file in files if file.endswith(".o")),
            # nodelete, because the helper threads keep running in the library's code.
            f"-Wl,--version-script=symbols,-Bsymbolic,-soname,{name},-z,nodelete,-z,noexecstack",
            *(["-Wl,--no-undefined"] if complete else []),
            *("-pthread", "-lm"),
        ]
        result = _run(command, folder)
        if result.returncode:
            raise MachineError(f"the C compiler failed: {printable(result.stderr)[-1000:]}")
        return Path(folder, "library").read_bytes()


def _run(command: list[str], folder: str | None = None) -> subprocess.CompletedProcess[str]:
    command[0] = os.path.abspath(shutil.which(command[0]) or command[0])
    try:
        return subprocess.run(
            command,
            input="",
            capture_output=True,
            errors="replace",
            cwd=folder,
            timeout=limits.step_seconds(),
        )
    except (OSError, ValueError, subprocess.TimeoutExpired) as error:
        raise MachineError(f"cannot run the C compiler: {error}") from None
