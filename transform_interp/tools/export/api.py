"""`ti.export`: compiles a kernel and writes it to a folder."""

import os
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from ... import api
from ...backends.backend import backend_of
from ...backends.cpu.export.header import identifier, replacement_notes
from ...backends.cpu.export.machines import request_for_cpu
from ...program import manifest
from ...program.request import Build
from ...program.targets import CPU
from ...program.tools import Tools
from ...support.errors import InputError
from ...support.isolation import pool
from ..jit.fixed import specialized_for

_RESERVED_NAMES = ("packed", "packed_shapes", "release", "array", "status", "type")


def export(
    source: Any,
    schedule: str | os.PathLike[str] | None,
    folder: str | os.PathLike[str],
    *,
    params: Mapping[str, object] | None = None,
    entry: str | None = None,
    target: str = "cpu",
    outlined: str | None = None,
    triple: str | None = None,
    cpu: str | None = None,
    name: str | None = None,
    shapes: Sequence[Sequence[int]] = (),
    arguments: Mapping[int, float] | None = None,
    tools: Tools | None = None,
) -> list[Path]:
    """Compile as `compile` does, write the kernel to `folder`, and return the files.

    `triple` and `cpu` name the machine, by default this one. For a triple with no operating system,
    such as "aarch64-none-elf", the code is an object file. `name` goes into the names of files and
    C functions. To specialize the kernel, `shapes` gives a shape for each dynamically shaped
    argument, and `arguments` gives the values of those that are specialized by value.
    """
    if not isinstance(folder, str | os.PathLike):
        raise InputError(f"the folder must be a path, not {type(folder).__name__}")
    request = api.read_request(source, schedule, params, entry, target, tools)
    cpu, triple = (None if text is None else str(text) for text in (cpu, triple))
    request = for_machine(replace(request, outlined=outlined), cpu, triple)
    if not all(isinstance(s, tuple | list) and all(type(n) is int for n in s) for s in shapes):
        raise InputError("shapes must be a list with a tuple of sizes for each dynamic argument")
    if not isinstance(arguments, Mapping | None):
        raise InputError("arguments must map argument numbers to numbers")
    values = [f"{number}={value}" for number, value in (arguments or {}).items()]
    request = specialized_for(request, ["x".join(map(str, shape)) for shape in shapes], values)
    return export_request(request, Path(folder), cpu, name, print)


def for_machine(request: Build, cpu: str | None, triple: str | None) -> Build:
    """Whether another target needs a CPU's code shows only when its kernel is built."""
    if triple is None and request.target.backend != CPU.backend:
        return request
    return request_for_cpu(request, cpu, triple)


def export_request(
    request: Build, folder: Path, cpu: str | None, name: str | None, show: Callable[[str], None]
) -> list[Path]:
    if name is not None and not re.fullmatch(r"\w{1,100}", str(name), re.ASCII):
        raise InputError(f"the name must be 1 to 100 letters, digits or underscores, not {name!r}")
    manifest.check_folder(folder)
    backend, shows = backend_of(request.target), iter([show])  # only the first build prints
    request, program = backend.build_for_export(
        request, cpu or "native", lambda build: api.build(build, next(shows, pool.ignore))
    )
    name = name or identifier(program.name)[:100] or "kernel"
    name = f"{name}_kernel" if name in _RESERVED_NAMES else name
    packaged, files = backend.package(request, program, name)
    for note in replacement_notes(program):
        show(f"note: {note}")
    listing = f"{name}.scheduled.mlir"
    # Plain native code loads without the plug-in whose compiler made it.
    target = CPU if request.target.backend == CPU.backend else request.target
    content = {"target": target.name, **manifest.describe(program), **packaged}
    files = {**files, listing: program.ir.encode()}
    return manifest.write(folder, {**content, "ir": listing}, files)
