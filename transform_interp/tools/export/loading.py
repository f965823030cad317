"""`load`."""

import os
from pathlib import Path

from ...backends.cpu.export import library
from ...backends.gpu import export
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
        for part in [stored, *stored.get("host_programs", ())]:
            if "cpu" in part:
                library.check_cpu(folder, part["cpu"])
        manifest.check_intact(folder, stored)
        listing = folder / Path(stored["ir"]).name  # may be left behind when deploying
        text = listing.read_text(errors="replace") if listing.is_file() else ""
        kind = library if stored["target"] == "cpu" else export
        return kind.load(folder, stored, manifest.program_of(stored, text), allocator)
