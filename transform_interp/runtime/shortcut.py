"""Repeats a call that has passed every check, for arrays that differ only in where they are."""

import copy
import ctypes
from collections.abc import Callable, Sequence
from itertools import accumulate
from typing import Any

import numpy as np

from ..program.faults import RECORD_WORDS, recorded_error
from ..program.interface import ArgumentSpec, Convention
from . import arrays
from .arrays import DATA_OFFSET, Array, pointer_at

_MAX_SHORTCUTS = 256
_ndarray = np.ndarray


class Shortcuts:
    """For contiguous NumPy arrays, Python numbers, and results that are written into arrays."""

    def __init__(self) -> None:
        self._known: dict[tuple[Any, ...], _Shortcut] = {}
        self._on_use: Callable[[], None] | None = None

    def noting(self, on_use: Callable[[], None] | None) -> "Shortcuts":
        """The same table, where what is added calls `on_use` each time that it is taken."""
        same = copy.copy(self)
        same._on_use = on_use
        return same

    def call(self, arguments: tuple[Any, ...], out: Any) -> tuple[Any] | None:
        """What the kernel returns, in a tuple; or None, with nothing run."""
        given = arguments if out is None else _with_outs(arguments, out)
        shortcut = self._known.get(_signature(None if out is None else len(arguments), given))
        if shortcut is None:
            return None
        if shortcut.on_use is not None:
            shortcut.on_use()
        return shortcut.call(given)

    def add(
        self,
        arguments: Sequence[object],
        out: Any,
        function: Callable[..., None],
        code: object,
        passed: list[Array],
        specs: list[ArgumentSpec],
        convention: Convention,
    ) -> None:
        """`passed` and `specs` have the arguments, then the results. `code` is kept loaded."""
        count, given = len(arguments), _with_outs(tuple(arguments), () if out is None else out)
        known = all(
            type(value) is _ndarray if spec.shape is not None else type(value) in (int, float, bool)
            for value, spec in zip(given, specs)
        )
        plain = all(spec.strides is None and not spec.offset for spec in specs)
        plain &= all(spec.value is None or spec.shape is None for spec in specs)
        shaped = all(spec.shape is not None for spec in specs[count:])
        if known and plain and shaped and all(map(arrays.fits, passed, specs)):
            if len(self._known) >= _MAX_SHORTCUTS:
                self._known.clear()
            key = _signature(None if out is None else count, given)
            if key not in self._known:
                shortcut = _Shortcut(function, code, passed, specs, count, convention)
                shortcut.on_use, self._known[key] = self._on_use, shortcut

    def clear(self) -> None:
        self._known.clear()


def _with_outs(arguments: tuple[Any, ...], out: Any) -> tuple[Any, ...]:
    return arguments + out if type(out) is tuple else (*arguments, out)


def _signature(first_out: int | None, values: tuple[Any, ...]) -> tuple[Any, ...]:
    """All that the checks depend on, other than addresses."""
    found: list[Any] = [first_out]
    for value in values:
        kind = type(value)
        if kind is _ndarray:
            found += value.shape, value.dtype, value.flags.num
        else:
            found.append(value if kind is int or kind is bool else kind)
    return tuple(found)


class _Shortcut:
    def __init__(
        self,
        function: Callable[..., None],
        code: object,
        passed: list[Array],
        specs: list[ArgumentSpec],
        count: int,
        convention: Convention,
    ) -> None:
        self.function, self.code, self.count = function, code, count
        self.on_use: Callable[[], None] | None = None
        self.blanks = [(array.shape, array.dtype) for array in passed[count:]]
        self.scalars = [(n, spec) for n, spec in enumerate(specs) if spec.shape is None]
        descriptors = [arrays.describe(*pair) for pair in zip(passed, specs)]
        self.faults, written = convention.faults, convention.written
        descriptors += [] if self.faults is None else [[0] * RECORD_WORDS]
        self.words = ctypes.c_int64 * sum(map(len, descriptors))
        self.template = self.words(*(word for each in descriptors for word in each))
        self.starts = list(accumulate(map(len, descriptors), initial=0))[:-1]
        self.apart = [
            (one, other, passed[one].nbytes, -passed[other].nbytes)
            for one in range(len(passed))
            for other in range(one)
            if one >= count or one in written or other in written
        ]
        # Descriptors that no call is using, each with the addresses to pass.
        self.spare: list[tuple[Any, list[ctypes.c_void_p]]] = []

    def call(self, given: Sequence[Any]) -> tuple[Any] | None:
        if self.scalars:
            given = list(given)
            for number, spec in self.scalars:
                given[number] = arrays.checked(given[number], spec, f"argument {number}")
        if len(given) == self.count:
            try:
                for shape, dtype in self.blanks:
                    given = (*given, np.empty(shape, dtype))
            except MemoryError:
                return None  # the full call will say where
        try:
            words, pointers = block = self.spare.pop()
        except IndexError:
            words = self.words.from_buffer_copy(self.template)
            pointers = [ctypes.c_void_p(ctypes.addressof(words) + 8 * n) for n in self.starts]
            block = words, pointers
        at = []
        for start, array in zip(self.starts, given):
            words[start] = words[start + 1] = address = pointer_at(id(array) + DATA_OFFSET).value
            at.append(address)
        for one, other, size, back in self.apart:
            if back < at[other] - at[one] < size:
                return None
        self.function(*pointers)
        if self.faults and words[-RECORD_WORDS]:
            raise recorded_error(self.faults, words[-RECORD_WORDS:])
        self.spare.append(block)
        results = given[self.count :]
        return (results[0] if len(results) == 1 else tuple(results) or None,)
