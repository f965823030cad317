"""Collects a call's outputs, which are its results and memref arguments, and compares them."""

from typing import Any

import numpy as np

from ...program.interface import Program
from ...program.sizes import Inputs
from ...runtime import arrays
from ...runtime.arrays import Array
from ...runtime.comparison import Comparison, compare
from ...runtime.kernel import Kernel
from .steady import Steady

Outputs = dict[str, Array]
Tolerance = tuple[float | None, float | None]  # rtol and atol, or None for the default


def compare_outputs(
    program: Program, actual: Outputs, expected: Outputs, sizes: Inputs, tolerance: Tolerance
) -> dict[str, Comparison]:
    lengths = (program.sizes.value(term, sizes) or 1 for term in program.sizes.reduction_lengths)
    length = max(lengths, default=1)
    return {name: compare(actual[name], expected[name], length, *tolerance) for name in expected}


def blank_outputs(outputs: Outputs) -> list[str]:
    """The outputs that have no finite element. Poison is NaN, so it would match them."""
    return [
        name
        for name, array in outputs.items()
        if not (array.size if arrays.is_integer(array.dtype) else np.isfinite(array).any())
    ]


def nothing_to_compare(program: Program, blank: list[str]) -> list[str]:
    """A warning for each way in which matching results prove nothing."""
    if not program.results and not any(spec.is_memref for spec in program.arguments):
        return ["the kernel has no results and no memref arguments, so nothing was compared"]
    return [f"{name} had no finite element, so comparing it shows little" for name in blank]


def run_once(
    kernel: Kernel | Steady, program: Program, inputs: list[Array]
) -> tuple[Outputs, float]:
    """The results and memref arguments after one call on fresh copies, and the call's time."""
    specs = program.arguments
    arguments = [array.copy() if spec.is_memref else array for array, spec in zip(inputs, specs)]
    returned, seconds = kernel.timed(*arguments)
    return outputs_of(program, arguments, returned), seconds


def outputs_of(program: Program, arguments: list[Array], returned: Any) -> Outputs:
    results = [returned] if len(program.results) == 1 else returned or []
    outputs = {
        f"result{number}": np.asarray(value, arrays.dtype_of(spec.dtypes[0]))
        for number, (value, spec) in enumerate(zip(results, program.results))
    }
    specs = enumerate(program.arguments)
    return outputs | {f"arg{number}": arguments[number] for number, spec in specs if spec.is_memref}
