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
from ..measure.race import Workload


def make_workloads(
    reference: Program, shapes: list[str], given: dict[int, Array], seed: int
) -> tuple[Workload, ...]:
    """`shapes` has a run of shapes for each workload, one for each argument that needs one."""
    open_ones = [
        number
        for number, spec in enumerate(reference.arguments)
        if None in (spec.shape or ()) and not (number in given and given[number].ndim)
    ]
    each = len(open_ones) if open_ones and not len(shapes) % len(open_ones) else len(shapes) or 1
    workloads = []
    for first in range(0, len(shapes) or 1, each):
        sizes = InputMaker(reference, shapes[first : first + each], given).sizes()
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


def spelled_shapes(shapes: Any) -> list[str]:
    """From Python: a shape for each argument, or a list of such lists."""
    if isinstance(shapes, str):
        return [shapes]
    if not isinstance(shapes, Sequence):
        raise InputError(f"shapes must be a list of shapes, such as [(64, 128)], not {shapes!r}")
    if shapes and all(isinstance(size, int | np.integer) for size in shapes):
        return ["x".join(map(str, shapes))]
    return [text for part in shapes for text in spelled_shapes(part)]


def checked_arguments(reference: Program, arguments: Any) -> dict[int, Array]:
    """From Python: values by their position. A number fills an array."""
    if not isinstance(arguments, Mapping | Sequence):
        raise InputError("arguments must be a list, or map positions to values")
    specs, given = reference.arguments, {}
    for number, value in (
        arguments.items() if isinstance(arguments, Mapping) else enumerate(arguments)
    ):
        if number not in range(len(specs)):
            has = counted(len(specs), "argument")
            raise InputError(f"there is no argument {number!r}: the kernel has {has}, from 0")
        spec = specs[number]
        if value is not None:
            spec = ArgumentSpec(spec.type, spec.dtypes, None) if np.isscalar(value) else spec
            given[number] = arrays.checked(value, spec, f"argument {number}")
    return given
