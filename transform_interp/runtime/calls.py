"""Checks the arguments of a call against a kernel's interface, whatever the value."""

from collections.abc import Sequence
from numbers import Integral
from typing import Any

from ..program.interface import ArgumentSpec, Interface
from ..program.sizes import Inputs, SizeRules
from ..support.errors import ArgumentError, counted
from . import arrays
from .arrays import Array

Shapes = tuple[tuple[int, ...] | None, ...]


def check_count(interface: Interface, arguments: Sequence[object]) -> None:
    if len(arguments) != len(interface.arguments):
        wanted = counted(len(interface.arguments), "argument")
        raise ArgumentError(f"{interface.name} takes {wanted}, not {len(arguments)}")


def checked_arguments(interface: Interface, arguments: Sequence[object]) -> list[Array]:
    check_count(interface, arguments)
    pairs = enumerate(zip(arguments, interface.arguments))
    return [arrays.checked(value, spec, f"argument {number}") for number, (value, spec) in pairs]


def size_inputs(given: Sequence[Any], specs: Sequence[ArgumentSpec]) -> Inputs:
    """What the size rules read: each array's shape, and each integer scalar's value."""
    return tuple(map(_size_input, given, specs))


def _size_input(array: Any, spec: ArgumentSpec) -> Any:
    if spec.shape is not None:
        return array.shape
    return int(array) if arrays.is_integer(array.dtype) else None


def inputs_from_shapes(interface: Interface, arguments: Sequence[Any]) -> Inputs:
    """Like `size_inputs`, but checks the arguments, and accepts a shape in place of an array."""
    check_count(interface, arguments)
    inputs: list[Any] = []
    for number, (value, spec) in enumerate(zip(arguments, interface.arguments)):
        what = f"argument {number}"
        if spec.shape is None:
            inputs.append(_size_input(arrays.checked(value, spec, what), spec))
            continue
        shape = getattr(value, "shape", value)
        is_sequence = isinstance(shape, tuple | list)
        if not is_sequence or not all(isinstance(n, Integral) and int(n) >= 0 for n in shape):
            raise ArgumentError(f"{what} must be an array, or a tuple of sizes, for {spec.type}")
        inputs.append(tuple(map(int, shape)))
        arrays.check_type(spec.dtypes[0], inputs[-1], spec, what)
    return tuple(inputs)


def result_shapes(rules: SizeRules, inputs: Inputs) -> Shapes:
    """Raises if the sizes do not fit together. A shape that depends on data is None."""
    if violation := rules.violation(inputs):
        raise ArgumentError(rules.explain(violation))
    shapes: list[Any] = [
        terms and tuple(rules.value(term, inputs) for term in terms)
        for terms in rules.result_shapes
    ]
    for number, shape in enumerate(shapes):
        if any(size is None or size < 0 for size in shape or ()):
            raise ArgumentError(f"these arguments give result {number} no valid shape")
    return tuple(shapes)


def outs_by_result(interface: Interface, out: Any) -> dict[int, Any]:
    """The arrays that `out=` supplies, by the result's number."""
    if out is None:
        return {}
    specs, outs = interface.results, out if isinstance(out, tuple | list) else [out]
    if len(outs) != len(specs):
        has = counted(len(specs), "result")
        raise ArgumentError(f"out= has {counted(len(outs), 'array')}, but the kernel has {has}")
    for number, (value, spec) in enumerate(zip(outs, specs)):
        if value is not None and (spec.shape is None or not hasattr(value, "__dlpack__")):
            wanted = "None" if spec.shape is None else "an array"
            raise ArgumentError(f"out= for result {number} must be {wanted}")
    return {number: value for number, value in enumerate(outs) if value is not None}


def checked_outs(
    interface: Interface, named: dict[int, Any], shapes: Shapes, written: Sequence[Array]
) -> dict[int, Array]:
    outs: dict[int, Array] = {}
    for number, value in named.items():
        what = f"out= for result {number}"
        array = arrays.checked(value, interface.results[number], what)
        check_writable(array, what)
        check_shape(number, array.shape, shapes[number])
        if any(arrays.overlap(array, other) for other in [*outs.values(), *written]):
            raise ArgumentError(f"{what} overlaps another array that the kernel writes")
        outs[number] = array
    return outs


def check_shape(number: int, given: tuple[int, ...], wanted: tuple[int, ...] | None) -> None:
    if wanted is not None and given != wanted:
        raise ArgumentError(f"out= has shape {given}, but result {number} has shape {wanted}")


def check_writable(array: Array, what: str) -> None:
    if not array.flags.writeable:
        raise ArgumentError(f"{what} is read-only, but the kernel writes it")
    if arrays.overlaps_itself(array):
        raise ArgumentError(f"elements of {what} overlap each other, but the kernel writes it")


def returned(values: Sequence[Any]) -> Any:
    """What a call returns: None, the only result, or a tuple of the results."""
    return tuple(values) if len(values) > 1 else values[0] if values else None
