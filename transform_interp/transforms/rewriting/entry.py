"""Makes the entry the module's one public function, which nothing in the module calls."""

from mlir import ir
from mlir.dialects import func

from ...ir import ops
from ...ir.reading import parse_kernel
from ...support.sources import Source
from .passes import run_passes

_SCRIPTS = "transform.with_named_sequence"
_VISIBILITY = "sym_visibility"


def isolate_entry(entry: ir.Operation) -> ir.Operation:
    module, name = entry.parent, ops.symbol_name(entry)
    for op in ops.children(ops.body(module)):
        if op.name.startswith("transform.") or _SCRIPTS in op.attributes:
            op.erase()  # an upstream schedule kept in the same file
    functions = ops.functions(module)
    for function in functions.values():
        function.attributes[_VISIBILITY] = ir.StringAttr.get("private")
    del entry.attributes[_VISIBILITY]
    if len(ops.children(ops.body(module))) > 1:
        run_passes(module, "symbol-dce")
    if not any(ops.referenced_function(op) == name for op in ops.walk(module)):
        return entry
    # The caller's guarantees about arguments hold only for the outermost call.
    inner = name
    while inner in functions:
        inner += "_body"
    for function in ops.functions(module).values():
        ir.SymbolTable.replace_all_symbol_uses(name, inner, function)
    ir.SymbolTable.set_symbol_name(entry, inner)
    entry.attributes[_VISIBILITY] = ir.StringAttr.get("private")
    signature = entry.attributes["function_type"].value
    with ir.InsertionPoint.after(entry), entry.location:
        outer = func.FuncOp(name, signature)
        with ir.InsertionPoint(outer.add_entry_block()):
            func.ReturnOp(
                list(func.CallOp(signature.results, inner, list(outer.arguments)).results)
            )
    return outer.operation


def restore_function(module: ir.Operation, source: Source, name: str) -> ir.Operation | None:
    """Bring back a symbol of the kernel's file that the entry does not use, with what it uses."""
    if name not in ir.SymbolTable(module):
        original = parse_kernel(source)
        symbols, pending = ir.SymbolTable(original.operation), [name]
        for wanted in pending:
            if wanted in symbols and wanted not in ir.SymbolTable(module):
                copy = (
                    symbols[wanted].operation.clone(ir.InsertionPoint(ops.body(module))).operation
                )
                if copy.name == "func.func":
                    copy.attributes[_VISIBILITY] = ir.StringAttr.get("private")
                attributes = (op.attributes[key] for op in ops.walk(copy) for key in op.attributes)
                pending += [a.value for a in attributes if isinstance(a, ir.FlatSymbolRefAttr)]
    present = ir.SymbolTable(module)
    return present[name].operation if name in present else None
