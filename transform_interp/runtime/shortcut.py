"""Repeats a call that has passed every check, for arrays that differ only in where they are."""

import ctypes
from collections.abc import Callable, Sequence
from itertools import accumulate
from typing import Any

import numpy as np

from . import arrays
from .arrays import Array
from .interface import Port

# NumPy's C API fixes an array's data pointer right after the object's header.
_DATA_OFFSET = object.__basicsize__
_pointer_at = ctypes.c_int64.from_address

Signature = tuple[Any, ...]


def signature(values: Sequence[object]) -> Signature | None:
    """All that the checks depend on, other than addresses; None unless all are plain arrays."""
    found = [(v.shape, v.dtype, v.flags.num) for v in values if type(v) is np.ndarray]
    return tuple(found) if len(found) == len(values) else None


class Shortcut:
    """For contiguous arrays, and results that are all written into arrays of the caller's."""

    def __init__(
        self,
        function: Callable[..., None],
        passed: list[Array],
        ports: list[Port],
        written: set[int],
    ) -> None:
        self.function, self.blanks = function, [(array.shape, array.dtype) for array in passed]
        descriptors = [arrays.describe(*pair) for pair in zip(passed, ports)]
        self.words = ctypes.c_int64 * sum(map(len, descriptors))
        self.template = self.words(*(word for each in descriptors for word in each))
        self.starts = list(accumulate(map(len, descriptors), initial=0))[:-1]
        self.apart = [
            (one, other, passed[one].nbytes, passed[other].nbytes)
            for one in range(len(passed))
            for other in range(one)
            if {one, other} & written
        ]

    def __call__(self, given: Sequence[Any]) -> Sequence[Array] | None:
        """The arguments followed by the results, or None, with nothing run, if arrays overlap."""
        if len(given) < len(self.blanks):
            given = [*given, *(np.empty(*blank) for blank in self.blanks[len(given) :])]
        at = [_pointer_at(id(array) + _DATA_OFFSET).value for array in given]
        for one, other, size, other_size in self.apart:
            if -other_size < at[other] - at[one] < size:
                return None
        words = self.words.from_buffer_copy(self.template)
        for start, address in zip(self.starts, at):
            words[start] = words[start + 1] = address
        first = ctypes.addressof(words)
        self.function(*[first + 8 * start for start in self.starts])
        return given
