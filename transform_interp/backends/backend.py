"""The half of a backend that runs in the caller's process: it loads and exports compiled code.

Nothing here, or in a subclass, may import MLIR. `compiler.py` has the other half.
"""

import pkgutil
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any

from ..program.accesses import AccessTotals
from ..program.interface import ArgumentSpec, Program
from ..program.manifest import Json
from ..program.request import Build
from ..program.targets import Target
from ..runtime.heap import Allocator
from ..runtime.kernel import Kernel
from ..runtime.linking import State
from ..support.errors import InputError


@dataclass(frozen=True)
class LoadOptions:
    supplied: Mapping[str, int] = field(default_factory=dict)  # addresses of imported functions
    allocator: Allocator | None = None
    state: State | None = None  # the mutable globals that several kernels share
    simulate: bool = False  # on a target that has a simulator


class Backend(ABC):
    def __init__(self, target: Target) -> None:
        self.target = target

    @abstractmethod
    def kernel(self, program: Program, options: LoadOptions) -> Kernel:
        """Makes a compiled program callable."""

    def build_for_export(
        self, request: Build, cpu_name: str, build: Callable[[Build], Program]
    ) -> tuple[Build, Program]:
        """Returns the request as it was built, with the processor filled in if it needs one."""
        return request, build(request)

    def package(self, request: Build, program: Program, name: str) -> tuple[Json, dict[str, bytes]]:
        """The manifest's entries for an exported program's code, and its files by name."""
        raise InputError(f"the target {self.target.name} cannot export a kernel")

    def load(
        self, folder: Path, stored: Json, program: Program, allocator: Allocator | None
    ) -> Kernel:
        """The reverse of `package`. `stored` is the manifest, and `program` has no code yet."""
        raise InputError(f"the target {self.target.name} cannot load an exported kernel")

    def count_accesses(
        self, program: Program, call: Callable[[Kernel], None]
    ) -> list[AccessTotals]:
        """For `check`: the accesses to memory in a sample of what `call` runs, if it can tell."""
        return []

    def device_name(self) -> str | None:
        """None if the code runs on the host. Raises if this machine lacks the device."""
        return None

    def prepare_to_fork(self) -> None:  # noqa: B027
        """Does slow imports once, before a worker forks for each trial. It opens no device."""

    def host_arguments(
        self,
        arguments: Sequence[Any],
        specs: Sequence[ArgumentSpec],
        by_value: Sequence[bool],
        stream: Any,
    ) -> Sequence[Any]:
        """For `jit`: replaces each array on the device by a host array of its shape and type."""
        return arguments


@cache
def backend_of(target: Target) -> Backend:
    return pkgutil.resolve_name(target.backend)(target)


def kernel_of(program: Program, **options: Any) -> Kernel:
    """`options` are the fields of `LoadOptions`."""
    return backend_of(program.target).kernel(program, LoadOptions(**options))
