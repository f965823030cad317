"""A compiled kernel that Python can call."""

import time
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from functools import lru_cache, partial
from typing import Any, NoReturn

from ..program.interface import Program
from ..support.display import ShownInNotebooks
from . import binding, calls
from .gpu.tensor_maps import Fallback
from .shortcut import Shortcuts


class Kernel(ABC, ShownInNotebooks):
    """Call it with the entry's arguments. `ir` is the scheduled module, on buffers."""

    html_view = "of_kernel"

    def __init__(self, program: Program) -> None:
        self._program = program
        self._result_shapes = lru_cache(256)(partial(calls.result_shapes, program.sizes))

    @property
    def ir(self) -> str:
        return self._program.ir

    @property
    def fallbacks(self) -> tuple[Fallback, ...]:
        """The launches that could not use TMA in this thread's last call, each with its reason."""
        return ()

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

    def bind(self, arguments: Mapping[int, object]) -> "Kernel":
        """A kernel that takes only the other arguments. `arguments` maps numbers to values.

        What `precompute` derives from them is computed in the first call, and then kept. After
        changing a bound array in place, call the result's `refresh`.
        """
        return _Bound(self, binding.by_number(self._program, arguments))

    def refresh(self) -> None:
        """Says that the contents of a bound array have changed."""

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


class _Bound(Kernel):
    """For a backend that keeps nothing between calls."""

    def __init__(self, whole: Kernel, values: dict[int, object]) -> None:
        super().__init__(binding.without(whole._program, values))
        self._whole, self._values = whole, values

    @property
    def fallbacks(self) -> tuple[Fallback, ...]:
        return self._whole.fallbacks

    def _merged(self, arguments: Sequence[object]) -> list[object]:
        calls.check_count(self._program, arguments)
        return binding.merged(self._values, arguments)

    def __call__(self, *arguments: object, out: Any = None, **options: Any) -> Any:
        return self._whole(*self._merged(arguments), out=out, **options)

    def timed(self, *arguments: object, out: Any = None) -> tuple[Any, float]:
        return self._whole.timed(*self._merged(arguments), out=out)

    def result_shapes(self, *arguments: object) -> calls.Shapes:
        return self._whole.result_shapes(*self._merged(arguments))
