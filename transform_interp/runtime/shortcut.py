"""The fast path: repeats a call that has passed every check, with arrays at other addresses."""

import copy
import ctypes
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import accumulate, chain
from typing import Any

import numpy as np

from ..program.faults import RECORD_WORDS, recorded_error
from ..program.interface import ArgumentSpec, Convention
from . import arrays
from .arrays import DATA_OFFSET, Array, pointer_at

_MAX_SHORTCUTS = 256
_ndarray = np.ndarray


@dataclass(frozen=True)
class NativeEntry:
    function: Callable[..., None]
    specs: list[ArgumentSpec]  # of the arguments, then of the results
    convention: Convention
    code: object  # keeps the function loaded


class Shortcuts:
    """Checked calls on contiguous NumPy arrays and Python numbers, with all results passed in."""

    def __init__(self) -> None:
        self._known: dict[tuple[Any, ...], _Shortcut] = {}
        self._on_use: Callable[[], None] | None = None

    def with_callback(self, on_use: Callable[[], None] | None) -> "Shortcuts":
        """A view of this table. A shortcut added through it calls `on_use` whenever it is taken."""
        view = copy.copy(self)
        view._on_use = on_use
        return view

    def call(self, arguments: tuple[Any, ...], out: Any) -> tuple[Any] | None:
        """The call's result in a 1-tuple; or None, with nothing run, if no shortcut fits."""
        given = arguments if out is None else _with_outs(arguments, out)
        shortcut = self._known.get(_signature(None if out is None else len(arguments), given))
        if shortcut is None:
            return None
        if shortcut.on_use is not None:
            shortcut.on_use()
        return shortcut.call(given)

    def add(self, entry: NativeEntry, values: Sequence[Any], out: Any, passed: list[Array]) -> None:
        """Records a checked call if it qualifies. `passed` has its arguments, then its results."""
        specs, count = entry.specs, len(values)
        given = _with_outs(tuple(values), () if out is None else out)
        simple = all(
            type(value) is _ndarray if spec.shape is not None else type(value) in (int, float, bool)
            for value, spec in zip(given, specs)
        )
        plain = all(spec.strides is None and not spec.offset for spec in specs)
        plain &= all(spec.value is None or spec.shape is None for spec in specs)
        shaped = all(spec.shape is not None for spec in specs[count:])
        if simple and plain and shaped and all(map(arrays.fits, passed, specs)):
            if len(self._known) >= _MAX_SHORTCUTS:
                self._known.clear()
            key = _signature(None if out is None else count, given)
            if key not in self._known:
                self._known[key] = _Shortcut(entry, passed, count, self._on_use)

    def clear(self) -> None:
        self._known.clear()


def _with_outs(arguments: tuple[Any, ...], out: Any) -> tuple[Any, ...]:
    return arguments + out if type(out) is tuple else (*arguments, out)


def _signature(first_out: int | None, values: tuple[Any, ...]) -> tuple[Any, ...]:
    """All that the checks depend on, other than addresses."""
    signature: list[Any] = [first_out]
    for value in values:
        type_ = type(value)
        if type_ is _ndarray:
            signature += value.shape, value.dtype, value.flags.num
        else:
            signature.append(value if type_ is int or type_ is bool else type_)
    return tuple(signature)


class _Shortcut:
    def __init__(
        self, entry: NativeEntry, passed: list[Array], count: int, on_use: Callable[[], None] | None
    ) -> None:
        self.entry, self.function, self.on_use = entry, entry.function, on_use
        self.argument_count, specs = count, entry.specs
        self.result_types = [(array.shape, array.dtype) for array in passed[count:]]
        self.scalars = [(n, spec) for n, spec in enumerate(specs) if spec.shape is None]
        descriptors = [arrays.descriptor_of(*pair) for pair in zip(passed, specs)]
        self.faults, written = entry.convention.faults, entry.convention.written
        descriptors += [] if self.faults is None else [[0] * RECORD_WORDS]
        self.words_type = ctypes.c_int64 * sum(map(len, descriptors))
        self.template = self.words_type(*chain.from_iterable(descriptors))
        self.starts = list(accumulate(map(len, descriptors), initial=0))[:-1]
        # Two arrays overlap if their addresses differ by an amount between these two bounds.
        self.disjoint_pairs = [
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
        if len(given) == self.argument_count:
            try:
                for shape, dtype in self.result_types:
                    given = (*given, np.empty(shape, dtype))
            except MemoryError:
                return None  # the checked call reports where the kernel allocates the result
        try:
            words, pointers = block = self.spare.pop()
        except IndexError:
            words = self.words_type.from_buffer_copy(self.template)
            pointers = [ctypes.c_void_p(ctypes.addressof(words) + 8 * n) for n in self.starts]
            block = words, pointers
        addresses = []
        for start, array in zip(self.starts, given):
            words[start] = words[start + 1] = address = pointer_at(id(array) + DATA_OFFSET).value
            addresses.append(address)
        for one, other, upper, lower in self.disjoint_pairs:
            if lower < addresses[other] - addresses[one] < upper:
                return None
        self.function(*pointers)
        if self.faults and words[-RECORD_WORDS]:
            raise recorded_error(self.faults, words[-RECORD_WORDS:])
        self.spare.append(block)
        results = given[self.argument_count :]
        return (results[0] if len(results) == 1 else tuple(results) or None,)
