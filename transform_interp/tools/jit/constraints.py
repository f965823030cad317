"""Decides which properties of a call's arguments a kernel is specialized for."""

from collections.abc import Mapping, Sequence
from numbers import Integral
from typing import Any

import numpy as np

from ...program.interface import CONSTRAINTS, ArgumentSpec, Description
from ...program.request import Specialized
from ...runtime import arrays
from ...support import limits
from ...support.errors import ArgumentError, InputError, counted, suggestion

Key = tuple[Specialized, ...]  # empty if nothing is specialized


def resolve(description: Description, given: Mapping[int, str] | None) -> list[str | None]:
    """Each argument's constraint, or None where its type already fixes what the constraint asks."""
    specs = description.interface.arguments
    if not isinstance(given, Mapping | None):
        raise InputError("constraints must map argument numbers to 'rank', 'shape' or 'value'")
    by_number = {**description.constraints, **(given or {})}
    for number, constraint in by_number.items():
        if not isinstance(number, Integral) or not 0 <= number < len(specs):
            has = counted(len(specs), "argument")
            raise InputError(f"constraints: the kernel has {has}, from 0; not {number!r}")
        if constraint not in CONSTRAINTS:
            advice = suggestion(str(constraint), CONSTRAINTS) or "; use rank, shape or value"
            raise InputError(f"there is no constraint {constraint!r}{advice}")
        spec = specs[number]
        if constraint == "value" and (spec.is_memref or "complex" in spec.type):
            raise InputError(
                f"argument {number} has type {spec.type}, whose value cannot be specialized: "
                "it must be a real scalar or tensor"
            )
    return [_if_needed(by_number.get(number, "shape"), spec) for number, spec in enumerate(specs)]


def _if_needed(constraint: str, spec: ArgumentSpec) -> str | None:
    needed = constraint == "value" or spec.unranked
    return constraint if needed or (constraint == "shape" and None in (spec.shape or ())) else None


def key_for(
    constraints: Sequence[str | None], specs: Sequence[ArgumentSpec], given: Sequence[Any]
) -> Key:
    facts = []
    for number, (constraint, spec, array) in enumerate(zip(constraints, specs, given)):
        shape = None if spec.shape is None or constraint is None else tuple(array.shape)
        value = _contents(array, number) if constraint == "value" else None
        rank_only = constraint == "rank"
        facts.append(Specialized((None,) * len(array.shape) if rank_only else shape, value))
    return tuple(facts) if any(constraints) else ()


def _contents(array: Any, number: int) -> bytes:
    if array.size > limits.SPECIALIZED_ELEMENTS:
        raise ArgumentError(
            f"argument {number} is specialized by value, and has {array.size:,} elements, "
            f"over the limit of {limits.SPECIALIZED_ELEMENTS:,}"
        )
    return arrays.bytes_of(array)


def format_key(key: Key, specs: Sequence[ArgumentSpec]) -> str:
    """For example '30x40, ?x?, =2'. An argument that is not specialized is '_'."""

    def format_fact(fact: Specialized, spec: ArgumentSpec) -> str:
        if fact.value is not None:
            values = np.frombuffer(fact.value, arrays.dtype_of(spec.dtypes[0]))
            return "=" + " ".join(map(str, values))
        sizes = ("?" if size is None else str(size) for size in fact.shape or ())
        return "_" if fact.shape is None else "x".join(sizes) or "scalar"

    return ", ".join(map(format_fact, key, specs)) or "generic"
