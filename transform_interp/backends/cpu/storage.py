"""Gives buffers the element types and the one memory space that the CPU has.

An integer is stored in 8, 16, 32 or more bits, whatever its width. LLVM would pack a vector of
booleans or of 24-bit integers more tightly than an array of them, and MLIR aborts on a load of i1.
"""

from mlir import ir
from mlir.dialects import arith, builtin, func

from ...analysis import effects
from ...ir import op_models, ops
from ...transforms.rewriting import regions
from ...transforms.rewriting.passes import run_passes

# Ops with one of these words in their name take the stored or pass-through value last.
_VALUE_LAST = ("masked", "gather", "scatter", "expandload", "compressstore")


def normalize_storage(module: ir.Operation) -> None:
    everything = ops.walk(module)
    values = [value for op in everything for value in ops.defined_values(op)]
    types = {value.type for value in values if ops.is_memref(value)}
    changed = {type_: stored for type_ in types if (stored := _stored(type_)) != type_}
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
            inputs, results = ([*map(_stored, t)] for t in (signature.inputs, signature.results))
            regions.set_signature(op, inputs, results)
        elif op.name == "memref.global":
            _widen_global(op)
    for value in values:
        value.set_type(changed.get(value.type, value.type))


def _widened(type_: ir.Type) -> ir.Type:
    """The type in which a scalar or a vector is stored."""
    if isinstance(type_, ir.VectorType):
        return ir.VectorType.get(type_.shape, _widened(type_.element_type))
    if isinstance(type_, ir.IntegerType) and type_.is_signless:
        return ir.IntegerType.get_signless(8 * (ops.element_bytes(type_) or 1))
    return type_


def _is_narrow(element: ir.Type) -> bool:
    return isinstance(element, ir.IntegerType) and _widened(element) != element


def _stored(type_: ir.Type) -> ir.Type:
    if not isinstance(type_, ir.MemRefType | ir.UnrankedMemRefType):
        return type_
    element = _widened(type_.element_type) if _is_narrow(type_.element_type) else type_.element_type
    if isinstance(type_, ir.UnrankedMemRefType):
        return ir.UnrankedMemRefType.get(element, None)
    return ir.MemRefType.get(type_.shape, element, type_.layout)


def _widen_access(op: ir.Operation, rank: int) -> None:
    number = 0 if op.name in op_models.STORES else None  # of the operand that holds elements
    if op.name == "vector.transfer_read":
        number = 1 + rank
    elif any(word in op.name for word in _VALUE_LAST):
        number = len(op.operands) - 1
    if number is not None:
        value = op.operands[number]
        op.operands[number] = arith.extui(_widened(value.type), value, ip=ir.InsertionPoint(op))
    for result in op.results:
        narrow = result.type
        result.set_type(_widened(narrow))
        truncate = arith.TruncIOp(narrow, result, ip=ir.InsertionPoint.after(op))
        result.replace_all_uses_except(truncate.result, truncate.operation)


def _widen_global(op: ir.Operation) -> None:
    type_ = op.attributes["type"].value
    op.attributes["type"] = ir.TypeAttr.get(_stored(type_))
    contents = op.attributes.get("initial_value")
    if _is_narrow(type_.element_type) and isinstance(contents, ir.DenseElementsAttr):
        op.attributes["initial_value"] = _widened_contents(contents)


def _widened_contents(contents: ir.Attribute) -> ir.Attribute:
    """The bindings cannot read integers of every width, so MLIR is asked to fold an extension."""
    type_ = ir.RankedTensorType.get(contents.type.shape, _widened(contents.type.element_type))
    scratch = builtin.ModuleOp(ip=False).operation
    with ir.InsertionPoint(ops.body(scratch)):
        function = func.FuncOp("widened", ([], [type_]))
    with ir.InsertionPoint(function.add_entry_block()):
        func.ReturnOp([arith.extui(type_, arith.constant(contents.type, contents))])
    run_passes(scratch, "canonicalize")
    return ops.children(ops.body(function.operation))[0].attributes["value"]
