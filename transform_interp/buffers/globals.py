"""Turns `ml_program` globals into buffers. Upstream's own store can lose what it is given."""

from mlir import ir
from mlir.dialects import bufferization, memref

from ..handles.tracker import Tracker
from ..payload import ops
from ..rewriting import build

_LOADS = ("ml_program.global_load", "ml_program.global_load_const")


def globals_to_buffers(tracker: Tracker, module: ir.Operation) -> None:
    kinds, mutable = {}, set()
    for op in (op for op in ops.children(ops.body(module)) if op.name == "ml_program.global"):
        name, kind = ops.symbol_name(op), op.attributes["type"].value
        if (
            isinstance(kind, ir.RankedTensorType)
            and kind.has_static_shape
            and "value" in op.attributes
        ):
            kinds[name] = ir.MemRefType.get(kind.shape, kind.element_type)
            mutable |= {name} if "is_mutable" in op.attributes else set()
            with ir.InsertionPoint(op), op.location:
                contents, fixed = op.attributes["value"], name not in mutable
                memref.GlobalOp(
                    name,
                    kinds[name],
                    sym_visibility="private",
                    initial_value=contents,
                    constant=fixed,
                )
            tracker.erase(op)
    for op in ops.walk(module) if kinds else []:
        if (
            op.name in (*_LOADS, "ml_program.global_store")
            and (name := op.attributes["global"].value) in kinds
        ):
            with ir.InsertionPoint(op), op.location:
                _access(op, memref.get_global(kinds[name], name), name in mutable)
            tracker.erase(op)


def _access(op: ir.Operation, buffer: ir.Value, mutable: bool) -> None:
    if op.name not in _LOADS:
        bufferization.MaterializeInDestinationOp(None, op.operands[0], buffer, writable=True)
        return
    if mutable:  # a later store must not change what was loaded
        snapshot = build.allocate(buffer.type.shape, buffer.type.element_type, None).result
        memref.copy(buffer, snapshot)
        buffer = snapshot
    loaded = bufferization.ToTensorOp(op.result.type, buffer, restrict=True, writable=mutable)
    op.result.replace_all_uses_with(loaded.result)
