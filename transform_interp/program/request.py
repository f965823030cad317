"""What the caller asks the compiler's process for."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import NamedTuple

from ..support.sources import Source
from .cpu_features import Cpu
from .host import Host
from .targets import Gpu


class Specialized(NamedTuple):
    """What is fixed about one argument. A size that is None stays as the kernel has it."""

    shape: tuple[int | None, ...] | None = None
    value: bytes | None = None


@dataclass(frozen=True)
class Build:
    """`emit` is "code" for a callable kernel, or the listing wanted: "mlir", "asm" and so on.

    `checking` asks for a build for `check`, in which copies land in that one of its `LANDINGS`.
    With `clocked`, the code reports when each pipeline's copies start and end. `imports` stand in
    for the files that the schedule reads. `specialized` is empty, or has an item for each argument.
    `outlined` names a function made by `outline`, to be compiled alone. With `cpu`, the code is
    for a shared library on that processor. With `gpu`, `target` is only that of the host.
    """

    kernel: Source
    schedule: Source | None
    params: Mapping[str, object]
    entry: str | None
    host: Host
    emit: str
    checking: str | None = None
    clocked: bool = False
    imports: Mapping[tuple[Path, str], Source] = field(default_factory=dict)
    specialized: tuple[Specialized, ...] = ()
    outlined: str | None = None
    cpu: Cpu | None = None
    gpu: Gpu | None = None
    most_statements: int | None = None  # the rest of the schedule is left out

    def unscheduled(self) -> "Build":
        """The build whose results are the reference."""
        return replace(self, schedule=None, params={}, gpu=None)
