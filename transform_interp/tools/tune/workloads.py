"""Turns the shapes and arguments that the user gave into the inputs that each trial runs on."""

import hashlib
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from ...program.interface import ArgumentSpec, Program
from ...runtime import arrays
from ...runtime.arrays import Array
from ...support.errors import ArgumentError, InputError, counted
from ..measure.inputs import InputMaker
from ..measure.timing import Workload


def make_workloads(
    reference: Program, shapes: list[str], given: dict[int, Array], seed: int
) -> tuple[Workload, ...]:
    """`shapes` lists each workload's shapes in turn, one for each argument that needs a shape."""
    unshaped = [
        number
        for number, spec in enumerate(reference.arguments)
        if None in (spec.shape or ()) and not (number in given and given[number].ndim)
    ]
    # A count that does not divide evenly makes one workload, for which `InputMaker` reports it.
    count = len(unshaped) if unshaped and not len(shapes) % len(unshaped) else len(shapes) or 1
    workloads = []
    for first in range(0, len(shapes) or 1, count):
        sizes = InputMaker(reference, shapes[first : first + count], given).sizes()
        if violation := reference.sizes.violation(sizes):
            raise ArgumentError(reference.sizes.explain(violation))
        about = repr((reference.ir, sizes, seed, digests(given))).encode()
        workloads.append(Workload(sizes, given, seed, hashlib.sha256(about).hexdigest()))
    return tuple(workloads)


def digests(given: dict[int, Array]) -> dict[str, str]:
    return {
        str(number): hashlib.sha256(array.tobytes()).hexdigest()[:32]
        for number, array in sorted(given.items())
    }


def format_shapes(shapes: Any) -> list[str]:
    """Write `ti.tune`'s shapes, one for each argument or a list of such lists, as `--shape`."""
    if isinstance(shapes, str):
        return [shapes]
    if not isinstance(shapes, Sequence):
        raise InputError(f"shapes must be a list of shapes, such as [(64, 128)], not {shapes!r}")
    if shapes and all(isinstance(size, int | np.integer) for size in shapes):
        return ["x".join(map(str, shapes))]
    return [text for part in shapes for text in format_shapes(part)]


def checked_arguments(reference: Program, arguments: Any) -> dict[int, Array]:
    """Check `ti.tune`'s arguments, which are values by position. A number fills an array."""
    if not isinstance(arguments, Mapping | Sequence):
        raise InputError("arguments must be a list, or map positions to values")
    specs, given = reference.arguments, {}
    numbered = arguments.items() if isinstance(arguments, Mapping) else enumerate(arguments)
    for number, value in numbered:
        if number not in range(len(specs)):
            has = counted(len(specs), "argument")
            raise InputError(f"there is no argument {number!r}: the kernel has {has}, from 0")
        spec = specs[number]
        if value is not None:
            spec = ArgumentSpec(spec.type, spec.dtypes, None) if np.isscalar(value) else spec
            given[number] = arrays.checked(value, spec, f"argument {number}")
    return given
