"""A compiled kernel that Python can call."""

import ctypes
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import lru_cache, partial
from itertools import accumulate, combinations
from typing import Any

import numpy as np

from ..errors import ArgumentError, counted
from . import arrays, imports, native
from .arrays import Array
from .interface import ENTRY_SYMBOL, Port, Program
from .shortcut import Shortcut, Signature, signature
from .sizes import Inputs, SizeRules

_MOST_SHORTCUTS = 256
_GLOBAL = 0xDEADBEEF  # the `allocated` pointer that MLIR gives a global
Shapes = tuple[tuple[int, ...] | None, ...]


class Kernel:
    """Call it with the entry's arguments. `ir` is the scheduled module, on buffers."""

    def __init__(self, program: Program, supplied: Mapping[str, int] | None = None) -> None:
        assert program.code is not None
        self._program, self._convention = program, program.code.convention
        addresses = {n: (supplied or {}).get(n) or imports.find(n) for n in program.code.imports}
        self._loaded = native.LoadedObject(
            program.code.object_file, program.code.libraries, addresses
        )
        passed_in = self._convention.passed_in
        self._returned = [n for n in range(len(program.results)) if n not in passed_in]
        count = bool(self._returned) + len(program.arguments) + len(passed_in)
        prototype = ctypes.CFUNCTYPE(None, *[ctypes.c_void_p] * count)
        self._function = prototype(self._loaded.address(f"_mlir_ciface_{ENTRY_SYMBOL}"))
        self._plain_results = [replace(port, strides=None, offset=0) for port in program.results]
        self._shortcuts: dict[Signature, Shortcut] = {}
        self._result_shapes = lru_cache(256)(partial(_result_shapes, program.sizes))

    @property
    def ir(self) -> str:
        return self._program.ir

    def __repr__(self) -> str:
        arguments = ", ".join(port.type for port in self._program.arguments)
        results = ", ".join(port.type for port in self._program.results)
        return f"<Kernel {self._program.name}({arguments}) -> ({results})>"

    def __call__(self, *arguments: object, out: Any = None) -> Any:
        outs = () if out is None else out if type(out) is tuple else (out,)
        count, everything = len(arguments), (*arguments, *outs)
        key = count, out is None, signature(everything)
        shortcut = self._shortcuts.get(key)
        if shortcut is not None and (done := shortcut(everything)) is not None:
            return _returned(tuple(done[count:]))
        results = self._checked_call(arguments, out)
        if shortcut is None and key[-1] is not None:
            self._remember(key, [*arguments, *results])
        return _returned(results)

    def _remember(self, key: Signature, passed: list[Any]) -> None:
        ports = [*self._program.arguments, *self._plain_results]
        plain = all(p.shape is not None and p.strides is None and not p.offset for p in ports)
        if plain and not self._returned and all(map(arrays.fits, passed, ports)):
            if len(self._shortcuts) >= _MOST_SHORTCUTS:
                self._shortcuts.clear()
            written = {*self._convention.written, *range(len(self._program.arguments), len(ports))}
            self._shortcuts[key] = Shortcut(self._function, passed, ports, written)

    def _checked_call(self, arguments: Sequence[object], out: Any) -> tuple[Any, ...]:
        ports = self._program.arguments
        if len(arguments) != len(ports):
            wanted = counted(len(ports), "argument")
            raise ArgumentError(f"{self._program.name} takes {wanted}, not {len(arguments)}")
        given = [
            arrays.checked(v, p, f"argument {n}") for n, (v, p) in enumerate(zip(arguments, ports))
        ]
        shapes = self._result_shapes(size_inputs(given, ports))
        outs = self._checked_outs(out, shapes, given)
        passed = self._passable(given)
        results = {
            n: self._result_buffer(n, shapes[n], outs.get(n), passed)
            for n in self._convention.passed_in
        }
        results.update(self._invoke(passed, results))
        for number in self._convention.written:
            if passed[number] is not given[number]:
                given[number][...] = passed[number]
        for number, target in outs.items():
            if results[number] is not target:
                _check_shape(number, target, results[number].shape)
                target[...] = results[number].view(target.dtype.newbyteorder("="))
        return tuple(
            results[n].item() if port.shape is None else outs.get(n, results[n])
            for n, port in enumerate(self._program.results)
        )

    def _checked_outs(self, out: Any, shapes: Shapes, given: list[Array]) -> dict[int, Array]:
        if out is None:
            return {}
        ports, targets = self._program.results, out if isinstance(out, tuple | list) else [out]
        if len(targets) != len(ports):
            has = counted(len(ports), "result")
            raise ArgumentError(
                f"out= has {counted(len(targets), 'array')}, but the kernel has {has}"
            )
        outs: dict[int, Array] = {}
        for number, (target, port) in enumerate(zip(targets, ports)):
            what = f"out= for result {number}"
            if target is None:
                continue
            if port.shape is None or not isinstance(target, np.ndarray):
                raise ArgumentError(
                    f"{what} must be {'None' if port.shape is None else 'an array'}"
                )
            _check_writable(arrays.checked(target, port, what), what)
            _check_shape(number, target, shapes[number])
            others = [*outs.values(), *(given[n] for n in self._convention.written)]
            if any(arrays.overlap(target, other) for other in others):
                raise ArgumentError(f"{what} overlaps another array that the kernel writes")
            outs[number] = target
        return outs

    def _passable(self, given: list[Array]) -> list[Array]:
        """The arguments, with copies for those that the kernel cannot use as they are."""
        ports, written = self._program.arguments, self._convention.written
        copied = {
            n for n, (array, port) in enumerate(zip(given, ports)) if not arrays.fits(array, port)
        }
        for number in written:
            _check_writable(given[number], f"argument {number}")
        for first, second in combinations(range(len(given)), 2) if written else ():
            if not {first, second} & written or not arrays.overlap(given[first], given[second]):
                continue
            if values := {n for n in (first, second) if not ports[n].is_memref}:
                copied |= values
            elif (first, second) in self._convention.disjoint:
                reason = "the schedule reorders their accesses on the assumption that they do not"
                raise ArgumentError(f"arguments {first} and {second} overlap, but {reason}")
            elif {first, second} & copied:
                reason = "one has to be copied to get the layout of its type"
                raise ArgumentError(f"arguments {first} and {second} overlap, and {reason}")
        return [
            arrays.conforming_copy(a, ports[n]) if n in copied else a for n, a in enumerate(given)
        ]

    def _result_buffer(
        self, number: int, shape: tuple[int, ...] | None, out: Array | None, passed: list[Array]
    ) -> Array:
        port = self._plain_results[number]
        if out is not None and arrays.fits(out, port):
            sharing = [n for n, array in enumerate(passed) if arrays.overlap(out, array)]
            if all(
                (number, n) in self._convention.in_place
                and passed[n].ctypes.data == out.ctypes.data
                for n in sharing
            ):
                return out
        return np.empty(shape or (), arrays.dtype_of(port.dtypes[0]))

    def _invoke(self, passed: list[Array], results: dict[int, Array]) -> dict[int, Array]:
        """Run the code, and return the results that it allocated itself."""
        ports = self._program.results
        descriptors = [arrays.describe(*pair) for pair in zip(passed, self._program.arguments)]
        descriptors += [arrays.describe(a, self._plain_results[n]) for n, a in results.items()]
        lengths = [3 + 2 * len(ports[number].shape or ()) for number in self._returned]
        blocks = ([[0] * sum(lengths)] if lengths else []) + descriptors
        flat = [word for block in blocks for word in block]
        words = (ctypes.c_int64 * len(flat))(*flat)
        starts = accumulate((8 * len(block) for block in blocks), initial=ctypes.addressof(words))
        self._function(*list(starts)[:-1])
        ends = list(accumulate(lengths, initial=0))
        found = {n: words[start:end] for n, start, end in zip(self._returned, ends, ends[1:])}
        try:
            return {
                n: arrays.copy_out(d, arrays.dtype_of(ports[n].dtypes[0])) for n, d in found.items()
            }
        finally:
            # A result may be a view of an argument, of a global or of another result.
            foreign = {_GLOBAL, *(descriptor[0] for descriptor in descriptors)}
            for address in {descriptor[0] for descriptor in found.values()} - foreign:
                native.free(address)


def _returned(values: tuple[Any, ...]) -> Any:
    return values if len(values) > 1 else values[0] if values else None


def size_inputs(given: Sequence[Array], ports: Sequence[Port]) -> Inputs:
    return tuple(
        array.shape
        if port.shape is not None
        else int(array)
        if arrays.is_integer(array.dtype)
        else None
        for array, port in zip(given, ports)
    )


def _result_shapes(rules: SizeRules, inputs: Inputs) -> Shapes:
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


def _check_shape(number: int, out: Array, shape: tuple[int, ...] | None) -> None:
    if shape is not None and out.shape != shape:
        raise ArgumentError(f"out= has shape {out.shape}, but result {number} has shape {shape}")


def _check_writable(array: Array, what: str) -> None:
    if not array.flags.writeable:
        raise ArgumentError(f"{what} is read-only, but the kernel writes it")
    if arrays.overlaps_itself(array):
        raise ArgumentError(f"elements of {what} overlap each other, but the kernel writes it")
