"""Decides what about a call's arguments a kernel is specialized for."""

from collections.abc import Mapping, Sequence
from numbers import Integral
from typing import Any

import numpy as np

from ...program.interface import CONSTRAINTS, Description, Port
from ...program.request import Specialized
from ...runtime import arrays
from ...support import limits
from ...support.errors import ArgumentError, InputError, counted, suggestion

Key = tuple[Specialized, ...]  # empty if nothing is specialized


def resolve(description: Description, given: Mapping[int, str] | None) -> list[str | None]:
    """Each argument's constraint, or None where its type settles all that was asked."""
    ports = description.interface.arguments
    if not isinstance(given, Mapping | None):
        raise InputError("constraints must map argument numbers to 'rank', 'shape' or 'value'")
    asked = {**description.constraints, **(given or {})}
    for number, constraint in asked.items():
        if not isinstance(number, Integral) or not 0 <= number < len(ports):
            has = counted(len(ports), "argument")
            raise InputError(f"constraints: the kernel has {has}, from 0; not {number!r}")
        if constraint not in CONSTRAINTS:
            advice = suggestion(str(constraint), CONSTRAINTS) or "; use rank, shape or value"
            raise InputError(f"there is no constraint {constraint!r}{advice}")
        port = ports[number]
        if constraint == "value" and (port.is_memref or "complex" in port.type):
            raise InputError(
                f"argument {number} has type {port.type}, whose value cannot be specialized: "
                "it must be a real scalar or tensor"
            )
    return [_unsettled(asked.get(number, "shape"), port) for number, port in enumerate(ports)]


def _unsettled(constraint: str, port: Port) -> str | None:
    needed = constraint == "value" or port.unranked
    return constraint if needed or (constraint == "shape" and None in (port.shape or ())) else None


def key_for(constraints: Sequence[str | None], ports: Sequence[Port], given: Sequence[Any]) -> Key:
    facts = []
    for number, (constraint, port, array) in enumerate(zip(constraints, ports, given)):
        shape = None if port.shape is None or constraint is None else tuple(array.shape)
        value = _contents(array, number) if constraint == "value" else None
        facts.append(
            Specialized((None,) * len(array.shape) if constraint == "rank" else shape, value)
        )
    return tuple(facts) if any(constraints) else ()


def _contents(array: Any, number: int) -> bytes:
    if array.size > limits.SPECIALIZED_ELEMENTS:
        raise ArgumentError(
            f"argument {number} is specialized by value, and has {array.size:,} elements, "
            f"over the limit of {limits.SPECIALIZED_ELEMENTS:,}"
        )
    return arrays.bytes_of(array)


def spell(key: Key, ports: Sequence[Port]) -> str:
    """For example '30x40, ?x?, =2'. An argument that is not specialized is '_'."""

    def one(fact: Specialized, port: Port) -> str:
        if fact.value is not None:
            values = np.frombuffer(fact.value, arrays.dtype_of(port.dtypes[0]))
            return "=" + " ".join(map(str, values))
        sizes = ("?" if size is None else str(size) for size in fact.shape or ())
        return "_" if fact.shape is None else "x".join(sizes) or "scalar"

    return ", ".join(map(one, key, ports)) or "generic"
