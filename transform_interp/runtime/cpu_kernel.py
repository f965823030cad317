"""Calls native code with memref descriptors, and takes over the results that it allocates."""

import ctypes
import math
import platform
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import accumulate, combinations
from typing import Any

import numpy as np

from ..program.faults import NO_MEMORY, RECORD_WORDS, FaultSite, recorded_error
from ..program.interface import GLOBAL_POINTER, Program
from ..support.errors import ArgumentError
from . import arrays, binding, calls
from .arrays import Array, address_of, descriptor_of
from .blocks import Block
from .heap import Allocation
from .kernel import Kernel
from .launcher import Launcher
from .linking import Linked
from .shortcut import NativeEntry, Shortcuts

# Weights that are mapped from a checkpoint often start at an odd address, and a copy would double
# their memory. x86 needs no alignment to load an element.
_READS_ANY_ADDRESS = platform.machine() == "x86_64"


class CpuKernel(Kernel):
    def __init__(self, program: Program, linked: Linked) -> None:
        super().__init__(program)
        assert program.code is not None
        self.linked, self._convention = linked, program.code.convention
        self._arenas: list[Block] = []
        self._foreign = {
            GLOBAL_POINTER
        }  # a result that lies in one of these is not the caller's to free
        self._launcher = Launcher(program, linked, {}, self._arenas)
        self._set_up(self._launcher if self._convention.takes_blocks else self._launcher.direct())

    def _set_up(self, function: Callable[..., None]) -> None:
        program, passed_in = self._program, self._convention.passed_in
        self._returned = [n for n in range(len(program.results)) if n not in passed_in]
        self._plain_results = [replace(spec, strides=None, offset=0) for spec in program.results]
        specs = [*program.arguments, *self._plain_results]
        self._entry = NativeEntry(function, specs, self._convention, self.linked)
        self._shortcuts = Shortcuts()

    def bind(self, arguments: Mapping[int, object]) -> Kernel:
        return _BoundCpuKernel(self, binding.by_number(self._program, arguments))

    def refresh(self) -> None:
        self._launcher.refresh()

    def __call__(self, *arguments: object, out: Any = None) -> Any:
        result = self._shortcuts.call(arguments, out)
        return self.call_checked(arguments, out, self._shortcuts) if result is None else result[0]

    def call_checked(
        self, arguments: Sequence[object], out: Any, shortcuts: Shortcuts | None
    ) -> Any:
        specs, written = self._program.arguments, self._convention.written
        given = calls.checked_arguments(self._program, arguments)
        shapes = self._result_shapes(calls.size_inputs(given, specs))
        named = calls.outs_by_result(self._program, out)
        outs = calls.checked_outs(self._program, named, shapes, [given[n] for n in written])
        passed = self._passable(given)
        results = {
            n: self._result_buffer(n, shapes[n], outs.get(n), passed)
            for n in self._convention.passed_in
        }
        if shortcuts is not None and not self._returned and self.linked.heap is None:
            all_arrays = [*given, *(outs.get(n, results[n]) for n in results)]
            shortcuts.add(self._entry, arguments, out, all_arrays)
        results.update(self._invoke(passed, results))
        for number in written:
            if passed[number] is not given[number]:
                given[number][...] = passed[number]
        for number, destination in outs.items():
            if results[number] is not destination:
                calls.check_shape(number, destination.shape, results[number].shape)
                destination[...] = results[number].view(destination.dtype.newbyteorder("="))
        values = [
            results[n].item() if spec.shape is None else named.get(n, results[n])
            for n, spec in enumerate(self._program.results)
        ]
        return calls.returned(values)

    def _passable(self, given: list[Array]) -> list[Array]:
        """The arguments, with copies for those that the kernel cannot use as they are."""
        specs, written = self._program.arguments, self._convention.written
        copied = {n for n, array in enumerate(given) if not arrays.fits(array, specs[n])}
        for number in written:
            calls.check_writable(given[number], f"argument {number}")
        for first, second in combinations(range(len(given)), 2) if written else ():
            if not {first, second} & written or not arrays.overlap(given[first], given[second]):
                continue
            if tensors := {n for n in (first, second) if not specs[n].is_memref}:
                copied |= tensors
            elif (first, second) in self._convention.disjoint:
                reason = "the schedule reorders their accesses on the assumption that they do not"
                raise ArgumentError(f"arguments {first} and {second} overlap, but {reason}")
            elif {first, second} & copied:
                reason = "one has to be copied to get the layout of its type"
                raise ArgumentError(f"arguments {first} and {second} overlap, and {reason}")
        return [
            arrays.conforming_copy(a, specs[n]) if n in copied else a for n, a in enumerate(given)
        ]

    def _result_buffer(
        self, number: int, shape: tuple[int, ...] | None, out: Array | None, passed: list[Array]
    ) -> Array:
        """`out` if the kernel can write it directly, and otherwise a new array."""
        spec = self._plain_results[number]
        if out is not None and arrays.fits(out, spec):
            sharing = [n for n, array in enumerate(passed) if arrays.overlap(out, array)]
            in_place = all((number, n) in self._convention.in_place for n in sharing)
            if in_place and all(address_of(passed[n]) == address_of(out) for n in sharing):
                return out
        dtype = arrays.dtype_of(spec.dtypes[0])
        try:
            return np.empty(shape or (), dtype)
        except (MemoryError, ValueError):  # NumPy raises ValueError if the size overflows
            place = dict(zip(self._convention.passed_in, self._convention.places)).get(number)
            size = math.prod(shape or ()) * dtype.itemsize
            raise FaultSite(NO_MEMORY, place).error(size) from None

    def _invoke(self, passed: list[Array], results: dict[int, Array]) -> dict[int, Array]:
        """Runs the code, and returns the results that it allocated itself."""
        specs = self._program.results
        descriptors = [descriptor_of(*pair) for pair in zip(passed, self._program.arguments)]
        descriptors += [descriptor_of(a, self._plain_results[n]) for n, a in results.items()]
        lengths = [3 + 2 * len(specs[number].shape or ()) for number in self._returned]
        blocks = ([[0] * sum(lengths)] if lengths else []) + descriptors
        faults, heap = self._convention.faults, self.linked.heap
        blocks += [] if faults is None else [[0] * RECORD_WORDS]
        flat = [word for block in blocks for word in block]
        words = (ctypes.c_int64 * len(flat))(*flat)
        starts = accumulate((8 * len(block) for block in blocks), initial=ctypes.addressof(words))
        self._entry.function(*list(starts)[:-1])
        if faults is not None and words[-RECORD_WORDS]:
            error = recorded_error(faults, words[-RECORD_WORDS:])
            if heap is not None:
                heap.raise_failure(error)
            raise error
        ends = list(accumulate(lengths, initial=0))
        returned = {n: words[start:end] for n, start, end in zip(self._returned, ends, ends[1:])}
        adopted = self._adopt(returned, {descriptor[0] for descriptor in descriptors})
        if heap is not None:  # if the allocator failed, an exported library went on with malloc
            heap.raise_failure()
        return adopted

    def _adopt(self, returned: dict[int, list[int]], foreign: set[int]) -> dict[int, Array]:
        """Wraps descriptors as arrays. Views of arguments, globals or other results are copied."""
        blocks = {words[0] for words in returned.values()} - foreign - self._foreign
        owners = {address: Allocation(address, self.linked.free) for address in blocks}
        adopted = {}
        for number, words in returned.items():
            dtype = arrays.dtype_of(self._program.results[number].dtypes[0])
            array = arrays.from_descriptor(words, dtype, owners.get(words[0]))
            keeps = words[0] in blocks and array.flags.c_contiguous
            adopted[number] = array if keeps else np.array(array, order="C")
            blocks.discard(words[0])
        return adopted


class _BoundCpuKernel(CpuKernel):
    """It checks the bound arguments once, and owns what is precomputed from them."""

    def __init__(self, whole: CpuKernel, values: dict[int, object]) -> None:
        program, specs = whole._program, whole._program.arguments
        Kernel.__init__(self, binding.without(program, values))
        self._whole, self._values, self.linked = whole, values, whole.linked
        if written := sorted(whole._convention.written & values.keys()):
            raise ArgumentError(f"argument {written[0]} cannot be bound, as the kernel writes it")
        self._free = [n for n in range(len(specs)) if n not in values]
        self._convention = binding.renumbered(whole._convention, self._free)
        self._given = {n: arrays.checked(v, specs[n], f"argument {n}") for n, v in values.items()}
        self._passed = {
            n: a
            if arrays.fits(a, specs[n], _READS_ANY_ADDRESS)
            else arrays.conforming_copy(a, specs[n])
            for n, a in self._given.items()
        }
        sizes = {n: calls.size_inputs([a], [specs[n]])[0] for n, a in self._given.items()}
        self._result_shapes = lru_cache(256)(
            lambda inputs: whole._result_shapes(tuple(binding.merged(sizes, inputs)))
        )
        self._foreign = {
            GLOBAL_POINTER,
            *(descriptor_of(a, specs[n])[0] for n, a in self._passed.items()),
        }
        self._extents = binding.Extents(self._given)
        self._launcher = Launcher(program, self.linked, self._passed, whole._arenas)
        self._set_up(self._launcher)

    def __call__(self, *arguments: object, out: Any = None) -> Any:
        if out is not None or self._convention.written:
            outs = out if isinstance(out, tuple | list) else [out]
            written = (a for n, a in enumerate(arguments) if n in self._convention.written)
            for value in (*outs, *written):
                self._extents.check_clear(value)
        return super().__call__(*arguments, out=out)

    def bind(self, arguments: Mapping[int, object]) -> Kernel:
        more = binding.by_number(self._program, arguments)
        return self._whole.bind(self._values | {self._free[n]: v for n, v in more.items()})

    def refresh(self) -> None:
        for number, array in self._passed.items():
            if array is not self._given[number]:
                array[...] = self._given[number]
        super().refresh()
