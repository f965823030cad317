"""The request that the caller sends to the worker."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import NamedTuple

from ..support.sources import Source
from .cpu_features import Cpu
from .host import Host
from .plugins import InstalledPlugin
from .targets import CPU, Target
from .tools import Tool

SUSPENDED = "transform_interp.suspended"  # the module's attribute that holds a suspended schedule


class Specialized(NamedTuple):
    """What is fixed about one argument. A size that is None stays as the kernel has it."""

    shape: tuple[int | None, ...] | None = None
    value: bytes | None = None


@dataclass(frozen=True)
class ModuleOptions:
    """How `apply` hands a module back to the user's own compiler."""

    deallocate: bool = True
    out_params: bool = False
    mlir_version: int | None = None  # the release that will read the result


@dataclass(frozen=True)
class Build:
    """One compilation. Every field is part of the key under which `jit` keeps its result."""

    kernel: Source
    schedule: Source | None
    params: Mapping[str, object]
    entry: str | None
    host: Host
    emit: str  # "code" for a callable kernel, or the listing wanted: "mlir", "asm" and so on
    target: Target = CPU
    plugins: tuple[InstalledPlugin, ...] = ()
    dump_folder: Path | None = None
    checking: str | None = None  # for `check`: one of the target's `check_timings`
    clocked: bool = False  # for `explain`: the code times each pipeline's copies
    profiled: bool = False  # for `profile`: the code has probes
    imports: Mapping[tuple[Path, str], Source] = field(default_factory=dict)  # files already read
    specialized: tuple[Specialized, ...] = ()  # empty, or an item for each argument
    outlined: str | None = None  # a function made by `outline`, to be compiled alone
    cpu: Cpu | None = None  # for `export`: the processor to make a shared library for
    max_statements: int | None = None  # stop the schedule after this many, to find one to blame
    module: ModuleOptions | None = None  # for `apply`: the whole module is kept
    declared_by: "Build | None" = None  # the build whose schedule says what the foreign ops mean
    tools: tuple[Tool, ...] = ()  # for `run_tool`
    until: str | None = None  # "tensors" suspends the schedule before bufferization
    resume: bool | None = None  # whether to finish a suspended schedule; None: if there is one
    refused_tries: Mapping[str, str] = field(default_factory=dict)  # why each `try` is skipped

    @property
    def may_resume(self) -> bool:
        """Whether the kernel seems to hold a suspended schedule, told without parsing it."""
        content = self.kernel.bytecode or self.kernel.text.encode(errors="replace")
        return self.resume is not False and SUSPENDED.encode() in content

    @property
    def is_scheduled(self) -> bool:
        return self.schedule is not None or self.may_resume

    @property
    def is_whole_module(self) -> bool:
        """Whether the module goes back with all its functions, not just with one kernel."""
        return self.module is not None and self.outlined is None and not self.specialized

    @property
    def options(self) -> ModuleOptions:
        return self.module or ModuleOptions()

    @property
    def is_instrumented(self) -> bool:
        """Whether `check` adds tests of slots and bounds. It runs a device's code unchanged."""
        return self.checking is not None and not self.target.has_launches

    def unscheduled(self) -> "Build":
        """The build that gives the reference results. For a device, it runs on the CPU."""
        target = CPU if self.target.has_launches else self.target
        declaring = self if self.is_scheduled else self.declared_by
        return replace(
            self,
            schedule=None,
            params={},
            tools=(),
            resume=False,
            target=target,
            declared_by=declaring,
        )
