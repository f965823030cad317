"""Gives buffers the element types and the one memory space that the CPU has.

An integer is stored in 8, 16, 32 or more bits, whatever its width. LLVM would pack a vector of
booleans or of 24-bit integers more tightly than an array of them, and MLIR aborts on a load of i1.
"""

from mlir import ir
from mlir.dialects import arith, builtin, func

from ...analysis import effects
from ...ir import op_models, ops
from ...transforms.rewriting.passes import run_passes

_VALUE_LAST = ("masked", "gather", "scatter", "expandload", "compressstore")


def normalize_storage(module: ir.Operation) -> None:
    everything = ops.walk(module)
    values = [value for op in everything for value in ops.defined_values(op)]
    kinds = {value.type for value in values if ops.is_memref(value)}
    changed = {kind: stored for kind in kinds if (stored := _stored(kind)) != kind}
    if not changed:
        return
    for op in everything:
        if op.name in op_models.LOADS_AND_STORES:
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


def _widened(kind: ir.Type) -> ir.Type:
    """The type in which a scalar or a vector is stored."""
    if isinstance(kind, ir.VectorType):
        return ir.VectorType.get(kind.shape, _widened(kind.element_type))
    if isinstance(kind, ir.IntegerType) and kind.is_signless:
        return ir.IntegerType.get_signless(8 * (ops.element_bytes(kind) or 1))
    return kind


def _is_narrow(element: ir.Type) -> bool:
    return isinstance(element, ir.IntegerType) and _widened(element) != element


def _stored(kind: ir.Type) -> ir.Type:
    if not isinstance(kind, ir.MemRefType | ir.UnrankedMemRefType):
        return kind
    element = _widened(kind.element_type) if _is_narrow(kind.element_type) else kind.element_type
    if isinstance(kind, ir.UnrankedMemRefType):
        return ir.UnrankedMemRefType.get(element, None)
    return ir.MemRefType.get(kind.shape, element, kind.layout)


def _widen_access(op: ir.Operation, rank: int) -> None:
    value = 0 if op.name in op_models.STORES else None
    if op.name == "vector.transfer_read":
        value = 1 + rank
    elif any(word in op.name for word in _VALUE_LAST):
        value = len(op.operands) - 1
    if value is not None:
        with ir.InsertionPoint(op):
            op.operands[value] = arith.extui(_widened(op.operands[value].type), op.operands[value])
    for result in op.results:
        narrow = result.type
        result.set_type(_widened(narrow))
        truncate = arith.TruncIOp(narrow, result, ip=ir.InsertionPoint.after(op))
        result.replace_all_uses_except(truncate.result, truncate.operation)


def _widen_global(op: ir.Operation) -> None:
    kind = op.attributes["type"].value
    op.attributes["type"] = ir.TypeAttr.get(_stored(kind))
    contents = op.attributes.get("initial_value")
    if _is_narrow(kind.element_type) and isinstance(contents, ir.DenseElementsAttr):
        op.attributes["initial_value"] = _widened_contents(contents)


def _widened_contents(contents: ir.Attribute) -> ir.Attribute:
    """The bindings cannot read integers of every width, so MLIR is asked to fold an extension."""
    kind = ir.RankedTensorType.get(contents.type.shape, _widened(contents.type.element_type))
    scratch = builtin.ModuleOp(ip=False).operation
    with ir.InsertionPoint(ops.body(scratch)):
        function = func.FuncOp("widened", ([], [kind]))
    with ir.InsertionPoint(function.add_entry_block()):
        func.ReturnOp([arith.extui(kind, arith.constant(contents.type, contents))])
    run_passes(scratch, "canonicalize")
    return ops.children(ops.body(function.operation))[0].attributes["value"]
