"""Checks the arguments of a call against a kernel's interface, whatever the target."""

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
    return tuple(
        array.shape
        if spec.shape is not None
        else int(array)
        if arrays.is_integer(array.dtype)
        else None
        for array, spec in zip(given, specs)
    )


def described_inputs(interface: Interface, arguments: Sequence[Any]) -> Inputs:
    """For arguments of which only the sizes matter: an array's shape may stand for it."""
    check_count(interface, arguments)
    found: list[Any] = []
    for number, (value, spec) in enumerate(zip(arguments, interface.arguments)):
        what = f"argument {number}"
        if spec.shape is None:
            found += size_inputs([arrays.checked(value, spec, what)], [spec])
            continue
        shape = getattr(value, "shape", value)
        is_sequence = isinstance(shape, tuple | list)
        if not is_sequence or not all(isinstance(n, Integral) and int(n) >= 0 for n in shape):
            raise ArgumentError(f"{what} must be an array, or a tuple of sizes, for {spec.type}")
        found.append(tuple(map(int, shape)))
        arrays.check_type(spec.dtypes[0], found[-1], spec, what)
    return tuple(found)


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


def named_outs(interface: Interface, out: Any) -> dict[int, Any]:
    """What `out=` gives, by result."""
    if out is None:
        return {}
    specs, targets = interface.results, out if isinstance(out, tuple | list) else [out]
    if len(targets) != len(specs):
        has = counted(len(specs), "result")
        raise ArgumentError(f"out= has {counted(len(targets), 'array')}, but the kernel has {has}")
    for number, (target, spec) in enumerate(zip(targets, specs)):
        if target is not None and (spec.shape is None or not hasattr(target, "__dlpack__")):
            wanted = "None" if spec.shape is None else "an array"
            raise ArgumentError(f"out= for result {number} must be {wanted}")
    return {number: target for number, target in enumerate(targets) if target is not None}


def checked_outs(
    interface: Interface, named: dict[int, Any], shapes: Shapes, written: Sequence[Array]
) -> dict[int, Array]:
    outs: dict[int, Array] = {}
    for number, target in named.items():
        what = f"out= for result {number}"
        array = arrays.checked(target, interface.results[number], what)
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
    return tuple(values) if len(values) > 1 else values[0] if values else None
