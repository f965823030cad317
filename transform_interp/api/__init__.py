"""`compile`: reads the inputs here, and hands the work to a worker process."""

import io
import os
import sys
import warnings
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import cache, partial
from numbers import Integral
from pathlib import Path
from typing import Any

import numpy as np

from ..backends.backend import kernel_of
from ..language.catalog import Catalog
from ..language.scripts import ignored_script
from ..program.host import host
from ..program.interface import Program
from ..program.plugins import InstalledPlugin, selected_plugins
from ..program.request import Build
from ..program.targets import BUILT_IN_TARGETS, Target
from ..program.tools import Tools, read_tools
from ..runtime.heap import Allocator, check_allocator
from ..runtime.kernel import Kernel
from ..support import limits, sources
from ..support.debugging import dump_folder
from ..support.errors import InputError
from ..support.isolation import pool
from ..support.sources import Source
from ..support.weights.embedded import put_back
from .blame import COMPILER, run_compiler
from .bytecode import without_weights


def compile(
    source: Any,
    schedule: str | os.PathLike[str] | None = None,
    *,
    params: Mapping[str, object] | None = None,
    entry: str | None = None,
    target: str = "cpu",
    outlined: str | None = None,
    allocator: Allocator | None = None,
    tools: Tools | None = None,
) -> Kernel:
    """Apply `schedule` to the kernel in `source`, and compile it.

    Both are paths or text, and `schedule` may be a script in MLIR's transform dialect. MLIR may
    also be bytecode, or a module object of any MLIR build, which is left untouched. `params`
    overrides the schedule's defaults. `entry` names the function, by default the only public one.
    `outlined` names a function that the schedule outlines, to compile that alone. `allocator`
    serves all that the kernel allocates. `tools` has the commands or callables for `run_tool`.
    """
    check_allocator(allocator)
    request = read_request(source, schedule, params, entry, target, tools)
    return kernel_of(build(replace(request, outlined=outlined)), allocator=allocator)


def read_request(
    source: Any,
    schedule: Any,
    params: Mapping[str, object] | None,
    entry: str | None,
    target: str,
    tools: Tools | None = None,
    warn: Callable[[str], None] | None = None,
) -> Build:
    """Takes the arguments of `compile`. The kernel and the schedule may also be `Source`s."""
    is_one_file = schedule is source or (isinstance(source, str | Path) and source == schedule)
    source = read_kernel(source)
    if is_one_file:  # with the kernel in it, it may be over a schedule's limit
        schedule = source
    elif not isinstance(schedule, Source | None):
        schedule = sources.load(_without_module(schedule), "schedule", limits.SCHEDULE_BYTES)
    if schedule is None and (warning := ignored_script(source)):
        (warn or partial(warnings.warn, stacklevel=3))(warning)
    chosen = find_target(target)
    if not isinstance(params, Mapping | None):
        raise InputError(f"params must map names to values, not be {type(params).__name__}")
    plain = {str(name): _plain(value) for name, value in (params or {}).items()}
    name = entry if entry is None else str(entry)
    request = Build(
        source, schedule, plain, name, host(), "code", chosen, selected_plugins(), dump_folder()
    )
    return replace(request, tools=read_tools(tools))


def read_kernel(source: Any) -> Source:
    if not isinstance(source, Source):
        source = sources.load(_without_module(source), "kernel", limits.KERNEL_BYTES)
    return without_weights(source)


def in_stages(request: Build, until: object, resume: object) -> Build:
    """`request` with the `until` and `resume` of `apply`."""
    if until not in (None, "tensors"):
        raise InputError(f'a schedule can only run until "tensors", not {until!r}')
    if not isinstance(resume, bool):
        raise InputError(f"resume must be True or False, not {resume!r}")
    return replace(request, until=None if until is None else "tensors", resume=resume or None)


def find_target(name: object) -> Target:
    """Looks at the built-in targets first, since listing those of plug-ins starts a worker."""
    if isinstance(name, str) and name in BUILT_IN_TARGETS:
        return BUILT_IN_TARGETS[name]
    targets = catalog().targets if selected_plugins() else BUILT_IN_TARGETS
    if not isinstance(name, str) or name not in targets:
        raise InputError(f"there is no target {name!r}; the targets are: {', '.join(targets)}")
    return targets[name]


def catalog() -> Catalog:
    """The statements and the targets, with those of plug-ins. The caller imports no MLIR for it."""
    return _catalog(selected_plugins())


@cache
def _catalog(plugins: tuple[InstalledPlugin, ...]) -> Catalog:
    return pool.run(f"{COMPILER}:catalog", plugins)


def build(request: Build, show: Callable[[str], None] = print) -> Program:
    program: Program = run_compiler("build", request, show)
    if request.module is None or (weights := request.kernel.weights) is None:
        return program
    # The user's own compiler gets the module, and needs all of it.
    text, located = (put_back(each, weights) for each in (program.ir, program.located_ir))
    return replace(program, ir=text, listing=text, located_ir=located)


def _plain(value: object) -> object:
    """A param's value in a form that the worker can unpickle."""
    if isinstance(value, bool | np.bool_):
        return bool(value)
    if isinstance(value, Integral):
        return int(value)
    if isinstance(value, str):
        return "".join(value)
    return value if isinstance(value, float) else _Unsupported(repr(value))


@dataclass(repr=False)
class _Unsupported:
    """Stands in for a value that no param can have, so that the worker can quote it."""

    text: str

    def __repr__(self) -> str:
        return self.text


def _without_module(source: Any) -> Any:
    """The bytecode or text of a module object. Anything else is returned as it is."""
    operation = getattr(source, "operation", None)
    if operation is None or not hasattr(operation, "get_asm"):
        return source
    ir = sys.modules.get("mlir.ir")  # only a caller that has imported MLIR can hold its objects
    if ir is None or not isinstance(operation, ir.Operation):
        # Another build's bytecode may not be readable here. The newline tells text from a path.
        return f"{operation.get_asm(enable_debug_info=True)}\n"
    bytecode = io.BytesIO()
    operation.write_bytecode(bytecode)
    return bytecode.getvalue()
