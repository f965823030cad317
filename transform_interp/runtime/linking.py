"""Makes a program's object code callable in this process."""

import threading
from collections.abc import Callable, Mapping
from dataclasses import dataclass

from . import imports, native
from .heap import Allocator, Heap, system_free
from .interface import C_ENTRY_SYMBOL, Program


@dataclass(frozen=True)
class Linked:
    """`free` takes what the code allocated. The code stays loaded for as long as `holder` lives."""

    entry: int
    free: Callable[[int], None]
    heap: Heap | None
    holder: object


class State:
    """The mutable globals that several executables of one kernel share.

    Each lives in the first executable that has it, which stays loaded for that.
    """

    def __init__(self) -> None:
        self.lock = threading.Lock()
        self.addresses: dict[str, int] = {}
        self.holders: list[object] = []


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
    addresses.update(heap.addresses() if heap else {})
    state = state if state is not None and code.state else State()
    with state.lock:
        shared = {name: state.addresses[name] for name in code.state if name in state.addresses}
        loaded = native.LoadedObject(code.object_file, code.libraries, addresses | shared)
        entry = loaded.address(C_ENTRY_SYMBOL)
        if own := [name for name in code.state if name not in shared]:
            state.addresses.update((name, loaded.address(name)) for name in own)
            state.holders.append(loaded)
    return Linked(entry, heap.free if heap else system_free, heap, (loaded, state))
