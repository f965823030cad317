"""`ti.load`: loads a kernel that was exported."""

import os
from dataclasses import replace
from pathlib import Path

from ...api import find_target
from ...backends.backend import backend_of
from ...program import manifest
from ...runtime.heap import Allocator, check_allocator
from ...runtime.kernel import Kernel
from ...support.errors import InputError


def load(folder: str | os.PathLike[str], *, allocator: Allocator | None = None) -> Kernel:
    """The kernel that `export` wrote to `folder`. It needs neither MLIR nor LLVM."""
    if not isinstance(folder, str | os.PathLike):
        raise InputError(f"the folder must be a path, not {type(folder).__name__}")
    check_allocator(allocator)
    folder = Path(folder)
    stored = manifest.read(folder)
    with manifest.understood(folder):
        manifest.check_intact(folder, stored)
        listing = folder / Path(stored["ir"]).name  # a deployment may omit it
        text = listing.read_text(errors="replace") if listing.is_file() else ""
        target = find_target(stored["target"])
        program = replace(manifest.program_of(stored, text), target=target)
        return backend_of(target).load(folder, stored, program, allocator)
