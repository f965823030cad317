"""What the caller asks the compiler's process for."""

from collections.abc import Mapping
from dataclasses import dataclass

from .sources import Source
from .targets.cpu.host import Target


@dataclass(frozen=True)
class Build:
    """`emit` is "code" for a callable kernel, or the listing wanted: "mlir", "llvm" or "asm".

    `checking` asks for a build for `check`, in which copies land in that one of its `LANDINGS`.
    """

    kernel: Source
    schedule: Source | None
    params: Mapping[str, object]
    entry: str | None
    target: Target
    emit: str
    checking: str | None = None
