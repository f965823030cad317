"""Gives buffers the element types and the one memory space that the CPU has.

Booleans and other integers under 8 bits are stored as bytes: LLVM would pack a vector of them
into bits, and MLIR aborts on a load of one.
"""

import numpy as np
from mlir import ir
from mlir.dialects import arith

from ...analysis import effects
from ...payload import ops

_VALUE_LAST = ("masked", "gather", "scatter", "expandload", "compressstore")


def normalize_storage(module: ir.Operation) -> None:
    everything = ops.walk(module)
    values = [value for op in everything for value in ops.defined_values(op)]
    kinds = {value.type for value in values if ops.is_memref(value)}
    changed = {kind: stored for kind in kinds if (stored := _stored(kind)) != kind}
    if not changed:
        return
    for op in everything:
        if op.name in effects.LOADS | effects.STORES:
            buffer = effects.own_accesses(op)[0].buffer
            if buffer is not None and _is_narrow(buffer.type.element_type):
                with op.location:
                    _widen_access(op, buffer.type.rank)
        elif op.name == "func.func":
            signature = op.attributes["function_type"].value
            sides = [[_stored(k) for k in side] for side in (signature.inputs, signature.results)]
            op.attributes["function_type"] = ir.TypeAttr.get(ir.FunctionType.get(*sides))
        elif op.name == "memref.global":
            _widen_global(op)
    for value in values:
        value.set_type(changed.get(value.type, value.type))


def _is_narrow(element: ir.Type) -> bool:
    return isinstance(element, ir.IntegerType) and element.width < 8


def _stored(kind: ir.Type) -> ir.Type:
    if not isinstance(kind, ir.MemRefType):
        return kind
    element = ir.IntegerType.get_signless(8) if _is_narrow(kind.element_type) else kind.element_type
    return ir.MemRefType.get(kind.shape, element, kind.layout)


def _as_bytes(kind: ir.Type) -> ir.Type:
    byte = ir.IntegerType.get_signless(8)
    return ir.VectorType.get(kind.shape, byte) if isinstance(kind, ir.VectorType) else byte


def _widen_access(op: ir.Operation, rank: int) -> None:
    value = 0 if op.name in effects.STORES else None
    if op.name == "vector.transfer_read":
        value = 1 + rank
    elif any(word in op.name for word in _VALUE_LAST):
        value = len(op.operands) - 1
    if value is not None:
        with ir.InsertionPoint(op):
            op.operands[value] = arith.extui(_as_bytes(op.operands[value].type), op.operands[value])
    for result in op.results:
        narrow = result.type
        result.set_type(_as_bytes(narrow))
        truncate = arith.TruncIOp(narrow, result, ip=ir.InsertionPoint.after(op))
        result.replace_all_uses_except(truncate.result, truncate.operation)


def _widen_global(op: ir.Operation) -> None:
    kind = op.attributes["type"].value
    op.attributes["type"] = ir.TypeAttr.get(_stored(kind))
    contents = op.attributes.get("initial_value")
    if _is_narrow(kind.element_type) and isinstance(contents, ir.DenseIntElementsAttr):
        data = np.array([contents[n] for n in range(len(contents))]).astype(np.int8)
        op.attributes["initial_value"] = ir.DenseElementsAttr.get(data, shape=kind.shape)
