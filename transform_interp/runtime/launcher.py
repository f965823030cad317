"""Calls an entry, adding what stays the same: bound arguments, the store, an arena and the weights.

The entry takes a table with the address of each descriptor. A call only sets the rows that change,
so its cost does not depend on how many arguments are bound.
"""

import ctypes
import threading
from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np

from ..program.interface import GLOBAL_POINTER, Program
from ..program.sizes import Inputs
from ..support.errors import ArgumentError
from . import calls
from .arrays import Array, address_of, descriptor_of, dtype_of, from_descriptor
from .blocks import Block
from .linking import Linked

_MAX_DIRECT = 1024  # the most arguments that ctypes passes


class Launcher:
    """Call it with the addresses that the entry takes, less those of `bound` and of the blocks.

    `arenas` has those that no call is using. A kernel's launchers share the list.
    """

    def __init__(
        self, program: Program, linked: Linked, bound: Mapping[int, Array], arenas: list[Block]
    ) -> None:
        assert program.code is not None
        self._linked, self._arenas, self._specs = linked, arenas, program.arguments
        self._convention = convention = program.code.convention
        self._first = int(len(convention.passed_in) < len(program.results))
        self._store_row = self._first + len(program.arguments) + len(convention.passed_in)
        self._arena_row = self._store_row + (convention.store is not None)
        end = self._arena_row + bool(convention.arena_bytes) + (convention.weights is not None)
        count = end + (convention.faults is not None)
        fixed = {self._first + number for number in bound} | set(range(self._store_row, end))
        self._rows = [row for row in range(count) if row not in fixed]
        self._bound, self._descriptors = bound, []
        self._template = (ctypes.c_void_p * count)()
        for number, array in bound.items():
            words = descriptor_of(array, program.arguments[number])
            self._descriptors.append((ctypes.c_int64 * len(words))(*words))
            self._template[self._first + number] = ctypes.addressof(self._descriptors[-1])
        if (weights := convention.weights) is not None:
            # A result that lies in the weights is copied, as if it lay in a global.
            start = address_of(np.frombuffer(weights.contents(), np.uint8))
            self._descriptors.append(
                (ctypes.c_int64 * 5)(GLOBAL_POINTER, start, 0, weights.size, 1)
            )
            self._template[end - 1] = ctypes.addressof(self._descriptors[-1])
        self._tables: list[Any] = []
        self._run = _with_table(linked, count)
        self._keeps = convention.store is not None and convention.store.arguments <= bound.keys()
        self._store: Block | None = None
        self._lock = threading.Lock()

    def direct(self) -> Callable[..., None]:
        """The entry itself, which is quicker to call if there is nothing to add."""
        if len(self._rows) > _MAX_DIRECT:
            return self
        return ctypes.CFUNCTYPE(None, *[ctypes.c_void_p] * len(self._rows))(self._linked.entry)

    def refresh(self) -> None:
        """Calls that are running go on with the old store."""
        with self._lock:
            self._store = None

    def __call__(self, *addresses: Any) -> None:
        try:
            table = self._tables.pop()
        except IndexError:
            table = type(self._template).from_buffer_copy(self._template)
        for row, address in zip(self._rows, addresses):
            table[row] = address
        if (store := self._store) is not None or self._convention.store is None:
            self._with_arena(table, store)
        elif not self._keeps:
            self._with_arena(table, self._new_store(table))
        else:
            with self._lock:  # one call fills the store, and the others wait for it
                store = self._store or self._new_store(table)
                self._with_arena(table, store)
                self._store = store if store.first_byte.value else None
        self._tables.append(table)

    def _with_arena(self, table: Any, store: Block | None) -> None:
        if store is not None:
            table[self._store_row] = store.descriptor
        if not (size := self._convention.arena_bytes):
            self._run(table)
            return
        heap = self._linked.heap  # a custom allocator decides for itself what to keep
        try:
            arena = self._arenas.pop()
        except IndexError:
            arena = Block(size, heap, True, "the kernel's intermediate buffers")
        table[self._arena_row] = arena.descriptor
        self._run(table)
        if heap is None:
            self._arenas.append(arena)

    def _new_store(self, table: Any) -> Block:
        store = self._convention.store
        assert store is not None
        size = store.bytes() or store.bytes(self._size_inputs(table, store.arguments))
        if size is None:
            raise ArgumentError("these arguments give a precomputed buffer no valid size")
        return Block(size, self._linked.heap, self._keeps, "what the kernel precomputes")

    def _size_inputs(self, table: Any, numbers: frozenset[int]) -> Inputs:
        """Reads the arguments' sizes, and the values of integers, back from their descriptors."""
        inputs: list[Any] = [None] * len(self._specs)
        for number in numbers:
            spec = self._specs[number]
            rank = len(spec.shape or ())
            words = (ctypes.c_int64 * (3 + 2 * rank)).from_address(table[self._first + number])
            array = from_descriptor(words[:], dtype_of(spec.dtypes[0]), None)
            (inputs[number],) = calls.size_inputs([array], [spec])
        return tuple(inputs)


def _with_table(linked: Linked, count: int) -> Callable[[Sequence[int]], None]:
    if linked.table_entry is not None:
        return ctypes.CFUNCTYPE(None, ctypes.c_void_p)(linked.table_entry)
    function = ctypes.CFUNCTYPE(None, *[ctypes.c_void_p] * count)(linked.entry)
    return lambda table: function(*table)
