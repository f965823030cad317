"""Fixes some of a kernel's arguments, such as its weights."""

from bisect import bisect_left
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import accumulate
from numbers import Integral
from typing import Any, TypeVar

from ..program.interface import Convention, Interface, Program
from ..support.errors import ArgumentError, counted
from . import arrays
from .arrays import Array

Item = TypeVar("Item")


def by_number(interface: Interface, values: object) -> dict[int, Any]:
    """Checks what was given to `bind`."""
    if not isinstance(values, Mapping):
        given = type(values).__name__
        raise ArgumentError(f"bind takes a dict from argument numbers to values, not {given}")
    count = len(interface.arguments)
    for key in values:
        if not isinstance(key, Integral) or not 0 <= int(key) < count:
            has = counted(count, "argument")
            raise ArgumentError(f"{interface.name} takes {has}, so there is no argument {key!r}")
    return {int(key): value for key, value in values.items()}


def merged(bound: Mapping[int, Item], others: Sequence[Item]) -> list[Item]:
    """All the arguments, in order."""
    rest = iter(others)
    return [bound[n] if n in bound else next(rest) for n in range(len(bound) + len(others))]


def without(program: Program, bound: Iterable[int]) -> Program:
    """The program as its caller now sees it. Its size rules still number all the arguments."""
    gone = set(bound)
    return replace(
        program, arguments=tuple(s for n, s in enumerate(program.arguments) if n not in gone)
    )


def renumbered(convention: Convention, free: Sequence[int]) -> Convention:
    new = {old: number for number, old in enumerate(free)}
    return replace(
        convention,
        written=frozenset(new[n] for n in convention.written),
        disjoint=frozenset(
            (new[a], new[b]) for a, b in convention.disjoint if {a, b} <= new.keys()
        ),
        in_place=frozenset((result, new[n]) for result, n in convention.in_place if n in new),
    )


def _bounds(array: Array) -> tuple[int, int]:
    start, spans = (
        arrays.address_of(array),
        [(n - 1) * s for n, s in zip(array.shape, array.strides)],
    )
    below, above = sum(min(s, 0) for s in spans), sum(max(s, 0) for s in spans)
    return start + below, start + above + array.itemsize


class Extents:
    """Finds a bound array that another overlaps, in logarithmic time if there is none."""

    def __init__(self, bound: Mapping[int, Array]) -> None:
        self._bound = bound
        spans = sorted(_bounds(array) for array in bound.values() if array.size)
        self._starts = [start for start, _ in spans]
        self._ends = list(accumulate((end for _, end in spans), max, initial=0))

    def check_clear(self, value: object) -> None:
        if (array := arrays.as_array(value, "an array")) is None:
            return
        start, end = _bounds(array)
        if self._ends[bisect_left(self._starts, end)] > start:
            for number, other in self._bound.items():
                if arrays.overlap(array, other):
                    raise ArgumentError(f"the kernel would write bound argument {number}")
