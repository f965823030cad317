"""Times a kernel as it runs in use, with the work on its constant arguments already done."""

from collections.abc import Sequence
from typing import Any

from ...program.interface import Program
from ...runtime.arrays import Array
from ...runtime.kernel import Kernel


class Steady:
    """Its `timed` takes all the arguments, but uses those of `inputs` for the constant ones."""

    def __init__(self, kernel: Kernel, program: Program, inputs: Sequence[Array]) -> None:
        store = program.code and program.code.convention.store
        self._kernel, self._bound = kernel, store.arguments if store else frozenset()
        if self._bound:
            self._kernel = kernel.bind({number: inputs[number] for number in self._bound})
            specs = program.arguments
            self.timed(*(a.copy() if spec.is_memref else a for a, spec in zip(inputs, specs)))

    def timed(self, *arguments: object, out: Any = None) -> tuple[Any, float]:
        free = [value for number, value in enumerate(arguments) if number not in self._bound]
        return self._kernel.timed(*free, out=out)
