"""Makes a program's object code callable in this process."""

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


def link(
    program: Program, supplied: Mapping[str, int] | None = None, allocator: Allocator | None = None
) -> Linked:
    """`supplied` has addresses for some of the program's imports."""
    code, heap = program.code, None if allocator is None else Heap(allocator)
    assert code is not None
    addresses = {name: (supplied or {}).get(name) or imports.find(name) for name in code.imports}
    addresses.update(heap.addresses() if heap else {})
    loaded = native.LoadedObject(code.object_file, code.libraries, addresses)
    return Linked(loaded.address(C_ENTRY_SYMBOL), heap.free if heap else system_free, heap, loaded)
