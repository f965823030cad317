"""`ti.jit`: picks the executable for each call."""

import os
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import Executor
from dataclasses import replace
from functools import lru_cache, partial
from pathlib import Path
from typing import Any

import numpy as np

from ... import api
from ...backends.backend import backend_of
from ...program.interface import Interface
from ...program.request import Build, Specialized
from ...program.sizes import Inputs
from ...program.tools import Tools
from ...runtime import binding, calls
from ...runtime.heap import Allocator, check_allocator
from ...runtime.kernel import Kernel
from ...runtime.shortcut import Shortcuts
from ...support.errors import ArgumentError, InputError, UnknownSizeError, suggestion
from ...support.files import cache_folder
from . import disk
from .bound import BoundJit
from .constraints import Key, key_for, resolve
from .executables import CompileEvent, Executables, Settings
from .once import Once

_MODES = ("always", "enabled", "disabled")
_MAX_RANKS = 64


def jit(
    source: Any,
    schedule: str | os.PathLike[str] | None = None,
    *,
    specialize: str = "enabled",
    constraints: Mapping[int, str] | None = None,
    params: Mapping[str, object] | None = None,
    entry: str | None = None,
    target: str = "cpu",
    executor: Executor | None = None,
    listener: Callable[[CompileEvent], object] | None = None,
    allocator: Allocator | None = None,
    cache_size: int = 64,
    disk_cache: bool | str | os.PathLike[str] = True,
    perf: bool | str = False,
    tools: Tools | None = None,
) -> "Jit":
    """As `compile`, but the kernel is compiled for the arguments that it is called with.

    `specialize` is "always" (wait for specialized code), "enabled" (run generic code meanwhile) or
    "disabled". `constraints` maps an argument's number to "rank", "shape" or "value".
    """
    if specialize not in _MODES:
        advice = suggestion(str(specialize), _MODES) or f"; use one of {', '.join(_MODES)}"
        raise InputError(f"specialize cannot be {specialize!r}{advice}")
    if type(cache_size) is not int or cache_size < 1:
        raise InputError(f"cache_size must be a positive integer, not {cache_size!r}")
    if executor is not None and (isinstance(executor, type) or not hasattr(executor, "submit")):
        raise InputError("executor must be a concurrent.futures.Executor")
    if listener is not None and not callable(listener):
        raise InputError("listener must be a function of one argument")
    if not isinstance(disk_cache, bool | str | os.PathLike):
        raise InputError("disk_cache must be True, False or a folder")
    check_allocator(allocator)
    folder = cache_folder() / "kernels" if disk_cache is True else disk_cache or None
    path = Path(folder).absolute() if folder else None
    settings = Settings(executor, listener, allocator, path, perf)
    request = api.read_request(source, schedule, params, entry, target, tools)
    return Jit(request, specialize, constraints, settings, cache_size)


class Jit:
    """Call it as you would a `Kernel`."""

    def __init__(
        self,
        request: Build,
        mode: str,
        constraints: Mapping[int, str] | None,
        settings: Settings,
        cache_size: int,
    ) -> None:
        description, _ = disk.cached("describe", request, settings.folder)
        self._interface: Interface = description.interface
        self._backend = backend_of(request.target)
        self._mode, self._executor, self._cache_size = mode, settings.executor, cache_size
        self._constraints = resolve(description, constraints)
        specs = self._interface.arguments
        self._ranks = ["rank" if spec.unranked else None for spec in specs]
        if mode == "disabled" and any(self._ranks):
            number = self._ranks.index("rank")
            raise InputError(
                f"argument {number} has type {specs[number].type}, so the kernel must be "
                'specialized; use specialize="enabled" or "always"'
            )
        # A shortcut distinguishes integers by value, but not floats or the contents of arrays.
        self._allows_shortcuts = mode == "disabled" or all(
            constraint != "value" or (spec.shape is None and "float" not in spec.dtypes[0])
            for constraint, spec in zip(self._constraints, specs)
        )
        request = replace(request, imports=description.files)
        self._shortcuts = Shortcuts()
        cache: Once[Kernel] = Once(cache_size, self._shortcuts.clear)
        self._specialized = Executables(request, self._interface, settings, cache)
        self._generic = Executables(request, self._interface, settings, Once(_MAX_RANKS))
        self._ranked = lru_cache(_MAX_RANKS)(partial(_ranked, request, settings.folder))
        self._shapes = lru_cache(256)(self._compute_shapes)

    def __call__(self, *arguments: object, out: Any = None, **options: Any) -> Any:
        done = None if options else self._shortcuts.call(arguments, out)
        if done is not None:
            return done[0]
        generic, key = self._keys(arguments, out, options.get("stream"))
        if self._mode == "disabled" or key == generic:
            executor = self._executor if self._mode == "always" else None
            kernel, on_use = self._generic.wait_for(generic, executor), None
        else:
            ready = self._specialized.if_ready(key) if self._mode == "enabled" else None
            if ready is None and (fallback := self._fallback(generic)) is not None:
                return fallback(*arguments, out=out, **options)
            kernel = ready or self._specialized.wait_for(key, self._executor)
            on_use = partial(self._specialized.cache.touch, key)
        if options:  # a GPU's stream
            return kernel(*arguments, out=out, **options)
        shortcuts = self._shortcuts.with_callback(on_use) if self._allows_shortcuts else None
        return kernel.call_checked(arguments, out, shortcuts)

    def kernel_for(self, *arguments: object) -> Kernel:
        """The executable that calls with such arguments end up using. Waits for it to compile."""
        generic, key = self._keys(arguments, None, None)
        if self._mode == "disabled" or key == generic:
            return self._generic.wait_for(generic)
        return self._specialized.wait_for(key, self._executor)

    def bind(self, arguments: Mapping[int, object]) -> BoundJit:
        """As for a `Kernel`. Its calls wait for the executable that `kernel_for` gives."""
        by_value = {n for n, each in enumerate(self._constraints) if each == "value"}
        values = binding.by_number(self._interface, arguments)
        return BoundJit(self.kernel_for, self._interface, by_value, values, self._cache_size)

    def result_shapes(self, *arguments: object) -> calls.Shapes:
        """As for a `Kernel`. It compiles nothing."""
        return self._shapes(calls.inputs_from_shapes(self._interface, arguments))

    def wait(self, timeout: float | None = None) -> bool:
        """Waits for all pending compilations. Returns False if the time ran out first."""
        return self._specialized.cache.wait(timeout) and self._generic.cache.wait(timeout)

    def __repr__(self) -> str:
        return f"<Jit {self._interface.name}, {len(self._specialized.cache)} specialized>"

    def _fallback(self, generic: Key) -> Kernel | None:
        try:
            return self._generic.wait_for(generic) if self._mode == "enabled" else None
        except UnknownSizeError:  # this schedule has no generic form
            return None

    def _keys(self, arguments: Sequence[object], out: Any, stream: object) -> tuple[Key, Key]:
        """The keys of the generic and the specialized executable. Raises for bad arguments."""
        interface, specs = self._interface, self._interface.arguments
        if self._backend.target.has_launches:
            calls.check_count(interface, arguments)
            by_value = [c == "value" and self._mode != "disabled" for c in self._constraints]
            arguments = self._backend.host_arguments(arguments, specs, by_value, stream)
            out = None
        given = calls.checked_arguments(interface, arguments)
        shapes = self._shapes(calls.size_inputs(given, specs))
        calls.checked_outs(interface, calls.outs_by_result(interface, out), shapes, [])
        generic = key_for(self._ranks, specs, given)
        if self._mode == "disabled":
            return generic, generic
        return generic, key_for(self._constraints, specs, given)

    def _compute_shapes(self, inputs: Inputs) -> calls.Shapes:
        if not any(self._ranks):
            return calls.result_shapes(self._interface.sizes, inputs)
        facts = []
        for spec, constraint, size in zip(self._interface.arguments, self._constraints, inputs):
            rank = (None,) * len(size) if spec.unranked and isinstance(size, tuple) else None
            is_fixed = constraint == "value" and isinstance(size, int)
            value = np.array(size, spec.dtypes[0]).tobytes() if is_fixed else None
            facts.append(Specialized(rank, value))
        interface = self._ranked(tuple(facts))
        if isinstance(interface, ArgumentError):
            raise interface.with_traceback(None)
        return calls.result_shapes(interface.sizes, inputs)


def _ranked(request: Build, folder: Path | None, ranks: Key) -> Interface | ArgumentError:
    """The interface for these ranks. An error is returned, so that `lru_cache` keeps it."""
    try:
        return disk.cached("describe", replace(request, specialized=ranks), folder)[0].interface
    except ArgumentError as error:
        return error
