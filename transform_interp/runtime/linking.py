"""Makes a program's object code callable in this process."""

import contextlib
import ctypes
import threading
import weakref
from collections.abc import Callable, Mapping
from dataclasses import dataclass

from ..program.interface import (
    C_ENTRY_SYMBOL,
    IS_STORED_SUFFIX,
    LATEST_SUFFIX,
    TABLE_ENTRY_SYMBOL,
    Program,
)
from ..support.errors import KernelError
from . import imports
from .heap import Allocator, Heap, system_free
from .native import LoadedObject


@dataclass(frozen=True)
class Linked:
    """`free` frees a block that the code allocated. The code stays loaded while `holder` lives.

    `table_entry` is like `entry`, but takes its arguments in an array.
    """

    entry: int
    free: Callable[[int], None]
    heap: Heap | None
    holder: object
    table_entry: int | None = None


class State:
    """The mutable globals that several executables of one kernel share.

    A global is stored in the first executable that defines it, which this object keeps loaded.
    """

    def __init__(self) -> None:
        self.lock = threading.Lock()
        self.addresses: dict[str, int] = {}


def link(
    program: Program,
    supplied: Mapping[str, int] | None = None,
    allocator: Allocator | None = None,
    state: State | None = None,
) -> Linked:
    """`supplied` has addresses for some of the program's imports."""
    code, heap = program.code, None if allocator is None else Heap(allocator)
    assert code is not None
    addresses = {name: (supplied or {}).get(name) or imports.find(name) for name in code.imports}
    addresses.update(heap.addresses if heap else {})
    free = heap.free if heap else system_free
    state = state if state is not None and code.state else State()
    with state.lock:
        shared = {name: state.addresses[name] for name in code.state if name in state.addresses}
        loaded = LoadedObject(code.object_file, code.libraries, addresses | shared)
        entry, table_entry = loaded.address(C_ENTRY_SYMBOL), None
        with contextlib.suppress(KernelError):  # a plug-in's code need not have one
            table_entry = loaded.address(TABLE_ENTRY_SYMBOL)
        if unshared := [name for name in code.state if name not in shared]:
            state.addresses.update((name, loaded.address(name)) for name in unshared)
            weakref.finalize(state, _free_globals, loaded, unshared, free).atexit = False
    return Linked(entry, free, heap, (loaded, state), table_entry)


def _free_globals(loaded: LoadedObject, names: list[str], free: Callable[[int], None]) -> None:
    """Frees the contents of the globals whose shape may change, which are on the heap."""
    for flag in (name for name in names if name.endswith(IS_STORED_SUFFIX)):
        latest = flag.removesuffix(IS_STORED_SUFFIX) + LATEST_SUFFIX
        if latest in names and ctypes.c_bool.from_address(loaded.address(flag)).value:
            free(ctypes.c_size_t.from_address(loaded.address(latest)).value)
