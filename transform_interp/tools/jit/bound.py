"""`Jit.bind`: fixes some arguments of a kernel that is compiled for each kind of call."""

from collections.abc import Callable
from typing import Any

from ...program.interface import Interface
from ...runtime import arrays, binding
from ...runtime.kernel import Kernel
from ...support.errors import ArgumentError, counted

_MAX_SIGNATURES = 256


class BoundJit:
    """Each executable that it comes to use keeps its own precomputed buffers."""

    def __init__(
        self,
        kernel_for: Callable[..., Kernel],
        interface: Interface,
        by_value: set[int],
        values: dict[int, Any],
        max_kernels: int,
    ) -> None:
        self._kernel_for, self._name, self._values = kernel_for, interface.name, values
        free = [n for n in range(len(interface.arguments)) if n not in values]
        self._by_value, self._max_kernels = [n in by_value for n in free], max_kernels
        self._by_signature: dict[tuple[object, ...], Kernel] = {}
        self._by_kernel: dict[Kernel, Kernel] = {}

    def __call__(self, *arguments: object, out: Any = None, **options: Any) -> Any:
        if len(arguments) != len(self._by_value):
            wanted = counted(len(self._by_value), "more argument")
            raise ArgumentError(f"{self._name} takes {wanted}, not {len(arguments)}")
        signature = tuple(map(_key, arguments, self._by_value))
        if (bound := self._by_signature.get(signature)) is None:
            kernel = self._kernel_for(*binding.merged(self._values, arguments))
            is_full = kernel not in self._by_kernel and len(self._by_kernel) >= self._max_kernels
            if is_full or len(self._by_signature) >= _MAX_SIGNATURES:
                self.refresh()
            bound = self._by_kernel.get(kernel) or kernel.bind(self._values)
            self._by_signature[signature] = self._by_kernel[kernel] = bound
        return bound(*arguments, out=out, **options)

    def refresh(self) -> None:
        """Says that the contents of a bound array have changed."""
        self._by_signature, self._by_kernel = {}, {}


def _key(value: object, by_value: bool) -> object:
    """All that the choice of an executable can depend on."""
    if by_value:
        array = arrays.as_array(value, "an argument")
        return repr(value) if array is None else (array.shape, array.dtype, array.tobytes())
    return tuple(getattr(value, "shape", ()))
