"""Runs the system's C compiler, to look up a CPU's features and to link what is exported."""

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

from ....program.cpu_features import FEATURES
from ....program.triples import Triple
from ....support import limits
from ....support.errors import InputError, MachineError, printable


def c_compiler(triple: Triple) -> list[str]:
    """`CC` or the usual compiler if it makes code for the triple, and else a cross compiler."""
    if sys.platform != "linux":
        raise MachineError("code for a CPU can be exported only on Linux")
    try:
        named = shlex.split(os.environ.get("CC", ""))
    except ValueError as error:
        raise InputError(f"cannot read CC: {error}") from None
    if named and not shutil.which(named[0]):
        problem = f"CC names {named[0]}, which is not there"
        raise MachineError(f"export needs a C compiler, and {problem}; install one, or set CC")
    architecture, usual = triple.architecture, [["cc"], ["gcc"], ["clang"]]
    if triple == Triple(platform.machine()):
        if command := named or next((c for c in usual if shutil.which(c[0])), []):
            return command
        problem = "found no cc, gcc or clang"
        raise MachineError(f"export needs a C compiler, and {problem}; install one, or set CC")
    systems = [*["none-elf", "elf"] * triple.is_bare_metal, "linux-gnu"]
    cross = [[f"{architecture}-{system}-gcc"] for system in systems]
    for command in [named, *cross, *usual[:2], ["clang", f"--target={triple}"]]:
        if command and shutil.which(command[0]) and _is_for(command, triple):
            return command
    raise MachineError(
        f"export needs a C compiler for {triple}, and found none; install {cross[-1][0]} or clang, "
        "or set CC to your cross compiler"
    )


def _is_for(command: list[str], triple: Triple) -> bool:
    """With no system, any compiler for the architecture will do, since no C library is used."""
    machine = _run([*command, "-dumpmachine"]).stdout.strip()
    suits = triple.is_bare_metal or machine.endswith(("linux", "linux-gnu"))
    return machine.startswith(f"{triple.architecture}-") and suits


def x86_features(triple: Triple, name: str) -> tuple[str, ...]:
    """Those that the C compiler gives the CPU that its `-march` calls `name`."""
    result = _run([*c_compiler(triple), f"-march={name}", "-dM", "-E", "-x", "c", "-"])
    if result.returncode:
        advice = "try native, x86-64, x86-64-v3, x86-64-v4 or another name for its -march"
        raise InputError(f"the C compiler knows no CPU {name!r}; {advice}")
    macros = set(re.findall(r"#define __(\w+)__ ", result.stdout))
    return tuple(n for n, f in FEATURES.items() if f.macro in macros)


def link_library(
    triple: Triple, name: str, files: Mapping[str, bytes], prefix: str, complete: bool
) -> bytes:
    """Compiles library.c with `files` beside it. Unless `complete`, symbols may stay undefined."""
    script = f"{{ global: ti_packed; ti_packed_shapes; {prefix}; {prefix}_*; local: *; }};"
    # nodelete, because the helper threads keep running in the library's code.
    linker = f"-Wl,--version-script=symbols,-Bsymbolic,-soname,{name},-z,nodelete,-z,noexecstack"
    options = ["-fPIC", "-shared", linker, *["-Wl,--no-undefined"] * complete, "-pthread"]
    options += ["-lm", "-ldl"]
    return _build(c_compiler(triple), {**files, "symbols": script.encode()}, options)


def link_object(triple: Triple, files: Mapping[str, bytes]) -> bytes:
    """The same as one relocatable object, with the helpers that it needs from libgcc."""
    compiler = c_compiler(triple)
    helpers = _run([*compiler, "-print-libgcc-file-name"]).stdout.strip()
    options = [
        *("-DFREESTANDING", "-ffreestanding", "-fPIE", "-fno-stack-protector"),
        "-mstrict-align" if triple.architecture == "aarch64" else "-mno-red-zone",
        *("-nostdlib", "-r", *[helpers] * os.path.isfile(helpers)),
    ]
    return _build(compiler, files, options)


def _build(compiler: list[str], files: Mapping[str, bytes], options: list[str]) -> bytes:
    with tempfile.TemporaryDirectory() as folder:
        for file, content in files.items():
            Path(folder, file).write_bytes(content)
        inputs = [str(Path(__file__).with_name("library.c")), *(f for f in files if f[-2:] == ".o")]
        result = _run(
            [*compiler, "-std=gnu11", "-O2", "-I.", "-o", "out", *inputs, *options], folder
        )
        if result.returncode:
            raise MachineError(f"the C compiler failed: {printable(result.stderr)[-1000:]}")
        return Path(folder, "out").read_bytes()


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
