"""A compiled kernel that Python can call."""

import time
from abc import ABC, abstractmethod
from collections.abc import Sequence
from functools import lru_cache, partial
from typing import Any, NoReturn

from ..program.interface import Program
from . import calls
from .shortcut import Shortcuts


class Kernel(ABC):
    """Call it with the entry's arguments. `ir` is the scheduled module, on buffers."""

    def __init__(self, program: Program) -> None:
        self._program = program
        self._result_shapes = lru_cache(256)(partial(calls.result_shapes, program.sizes))

    @property
    def ir(self) -> str:
        return self._program.ir

    def result_shapes(self, *arguments: object) -> calls.Shapes:
        """Each result's shape, or None where it depends on data. A shape may replace an array."""
        return self._result_shapes(calls.inputs_from_shapes(self._program, arguments))

    def __reduce__(self) -> NoReturn:
        raise TypeError("a Kernel cannot be pickled; use ti.load or ti.jit in each process")

    def __repr__(self) -> str:
        arguments = ", ".join(spec.type for spec in self._program.arguments)
        results = ", ".join(spec.type for spec in self._program.results)
        return f"<Kernel {self._program.name}({arguments}) -> ({results})>"

    @abstractmethod
    def __call__(self, *arguments: object, out: Any = None) -> Any:
        """The result, a tuple of several, or None."""

    def timed(self, *arguments: object, out: Any = None) -> tuple[Any, float]:
        """Returns a call's result and its time in seconds, which on a GPU excludes transfers."""
        start = time.perf_counter()
        returned = self(*arguments, out=out)
        return returned, time.perf_counter() - start

    def call_checked(
        self, arguments: Sequence[object], out: Any, shortcuts: Shortcuts | None
    ) -> Any:
        """Calls with every check. A backend may add a fast path for the call to `shortcuts`."""
        return self(*arguments, out=out)
