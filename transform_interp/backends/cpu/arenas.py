"""Gives each call its own arenas, since several threads may call a kernel at once.

The entry allocates an arena in one piece, and passes it to the functions that use it.
"""

from collections.abc import Callable
from functools import partial

from mlir import ir
from mlir.dialects import memref

from ...ir import ops
from ...ir.handles import Tracker
from ...program.memories import ARENA
from ...support.errors import Refusal
from ...transforms.rewriting import regions
from ...transforms.rewriting.modules import symbols_of


def allocate_arenas(entry: ir.Operation) -> None:
    for arena in symbols_of(entry.parent).values():
        if arena.name == "memref.global" and ARENA in arena.attributes:
            pass_global(entry, arena, partial(_for_this_call, entry, arena))


def pass_global(entry: ir.Operation, arena: ir.Operation, supply: Callable[[], ir.Value]) -> None:
    """Replaces a global by the value that `supply` makes in the entry, if it is used."""
    name, type_ = ops.symbol_name(arena), arena.attributes["type"].value
    everything = ops.walk(entry.parent)
    buffers: dict[ir.Operation, ir.Value] = {}  # by function

    def buffer_for(user: ir.Operation) -> ir.Value:
        function = next(op for op in ops.ancestors(user) if op.name == "func.func")
        if function in buffers:
            return buffers[function]
        if function == entry:
            return buffers.setdefault(entry, supply())
        buffers[function] = ops.body(function).add_argument(type_, arena.location)
        signature = function.attributes["function_type"].value
        regions.set_signature(function, [*signature.inputs, type_], signature.results)
        for call in callers.get(ops.symbol_name(function), ()):
            if call.name != "func.call":
                raise Refusal("a function that uses an arena is called through a pointer", op=call)
            operands = [*call.operands, buffer_for(call)]
            Tracker().supersede(call, regions.recreated(call, call.results.types, operands))
        return buffers[function]

    callers: dict[str | None, list[ir.Operation]] = {}
    for op in everything:
        callers.setdefault(ops.referenced_function(op), []).append(op)
    for op in [op for op in everything if op.name == "memref.get_global"]:
        if op.attributes["name"].value == name:
            op.result.replace_all_uses_with(buffer_for(op))
            op.erase()
    arena.erase()


def _for_this_call(entry: ir.Operation, arena: ir.Operation) -> ir.Value:
    type_, alignment = arena.attributes["type"].value, arena.attributes.get("alignment")
    with ir.InsertionPoint.at_block_begin(ops.body(entry)), entry.location:
        buffer = memref.AllocOp(type_, [], [], alignment=alignment).result
    for end in (op for op in ops.terminators(entry) if op.name == "func.return"):
        with ir.InsertionPoint(end), end.location:
            memref.dealloc(buffer)
    return buffer
