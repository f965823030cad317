"""Packages a CPU kernel as a shared library, and loads such a library."""

import ctypes
import hashlib
import os
import platform
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import cast

from ....program import manifest
from ....program.cpu_features import FEATURES, Cpu
from ....program.host import cpu_flags
from ....program.interface import THREAD_PREFIX, NativeCode, Program
from ....program.manifest import Json
from ....runtime import imports
from ....runtime.cpu_kernel import CpuKernel
from ....runtime.heap import Allocator, Heap
from ....runtime.linking import Linked
from ....support.errors import MachineError
from ....support.isolation import pool
from . import toolchain
from .header import CInterface
from .tables import weights_name

_shared: dict[bytes, ctypes.CDLL] = {}  # libraries that use the system's allocator, by digest


def package(program: Program, cpu: Cpu, name: str) -> tuple[Json, dict[str, bytes]]:
    """Returns the manifest's entries that describe the code, and the files to write, by name."""
    assert program.code is not None
    interface, library, prefix = CInterface(program, name), f"lib{name}.so", f"ti_{name}"
    header = interface.library_header(cpu)
    external = [symbol for symbol in program.code.imports if not symbol.startswith(THREAD_PREFIX)]
    parts = interface.sources(header, cpu)
    if len(external) < len(program.code.imports):
        parts["threads.o"] = pool.run("transform_interp.backends.cpu.portable:threads_object", cpu)
    code = toolchain.link_library(cpu.triple, library, parts, prefix, not external)
    entries = {**interface.manifest_entries(cpu), "library": library, "imports": external}
    files = {library: code, f"{name}.h": header.encode()}
    convention = program.code.convention
    if convention.weights is not None:  # the mapping stands in for bytes, which would be a copy
        files[weights_name(prefix)] = cast(bytes, convention.weights.contents())
    return entries | {"version": manifest.version_for(convention)}, files


def load(folder: Path, stored: Json, program: Program, allocator: Allocator | None) -> CpuKernel:
    if "object" in stored:
        cause = f"the kernel was exported for {stored['triple']}, as an object file to link"
        raise MachineError(f"{folder}: {cause}; to load it, export it again without --triple")
    _check_cpu(folder, **stored["cpu"])
    for symbol in stored["imports"]:
        imports.find(symbol)  # raises if it is not defined
    code = manifest.read_file(folder, stored, stored["library"])
    digest, heap = hashlib.sha256(code).digest(), None if allocator is None else Heap(allocator)
    library = _shared.get(digest) if heap is None else None
    library = library or _open(code, folder / stored["library"])
    if heap is None:
        _shared[digest] = library
    else:
        functions = [ctypes.c_void_p(heap.addresses[name]) for name in ("malloc", "free")]
        library[f"{stored['prefix']}_set_allocator"](*functions, None)
    entry, free = (ctypes.c_uint64 * 2).in_dll(library, f"{stored['prefix']}_internals")
    release = ctypes.CFUNCTYPE(None, ctypes.c_void_p)(free)
    release.heap = heap  # type: ignore[attr-defined]  # results may outlive the kernel
    convention = manifest.convention_of(
        stored["convention"], folder / Path(weights_name(stored["prefix"])).name
    )
    native = NativeCode(b"", (), convention, ())
    return CpuKernel(replace(program, code=native), Linked(entry, release, heap, library))


def _check_cpu(folder: Path, architecture: str, name: str, features: list[str]) -> None:
    machine, flags = platform.machine(), cpu_flags()
    lacking = [n for n in features if n not in FEATURES or FEATURES[n].flag not in flags]
    if architecture != machine or lacking:
        problem = f"lacks {', '.join(lacking)}" if architecture == machine else f"is {machine}"
        raise MachineError(
            f"{folder}: the kernel was exported for {name} ({architecture}), and this CPU "
            f"{problem}; export it again with another --cpu or --triple"
        )


def _open(code: bytes, path: Path) -> ctypes.CDLL:
    """Loads a copy under a new name, since `dlopen` would reuse an older library from `path`."""
    try:
        with open(os.memfd_create(path.name), "wb") as copy, TemporaryDirectory() as folder:
            copy.write(code)
            copy.flush()
            (link := Path(folder, path.name)).symlink_to(f"/proc/self/fd/{copy.fileno()}")
            return ctypes.CDLL(str(link))
    except OSError as error:
        raise MachineError(f"{path}: cannot load it: {error}") from None
