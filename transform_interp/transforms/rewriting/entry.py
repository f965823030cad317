"""Makes the entry the module's one public function, which nothing in the module calls."""

from mlir import ir
from mlir.dialects import func

from ...ir import ops, symbols
from ...ir.reading import embedded_scripts, parse_kernel
from ...support.sources import Source
from .modules import VISIBILITY, make_private, needed_by, symbols_of, unused_symbols
from .passes import run_passes


def drop_scripts(module: ir.Operation) -> None:
    """Leaves the kernel of a file that also holds a transform script, out of its own module."""
    if scripts := embedded_scripts(module):
        for op in scripts:
            op.erase()
        rest = ops.children(ops.body(module))
        if [op.name for op in rest] == ["builtin.module"]:
            for op in ops.children(ops.body(rest[0])):
                op.move_before(rest[0])
            rest[0].erase()


def _lift_module(module: ir.Operation) -> ir.Operation:
    """Leaves only what a nested module holds, in the outermost one, and returns that."""
    if module.parent is None:
        return module
    *_, top = ops.ancestors(module)
    others = ops.children(ops.body(top))
    for op in ops.children(ops.body(module)):
        if "sym_name" in op.attributes:
            op.move_before(others[0])
    for op in reversed(others):
        op.erase()
    return top


def _drop_nested_modules(module: ir.Operation) -> None:
    """`symbol-dce` keeps those that are public or have no name, but no call can reach into one."""
    nested = [op for op in symbols.modules(module)[1:] if op.parent == module]
    rest = [op for op in ops.children(ops.body(module)) if op not in nested] if nested else []
    used = {path[0] for op in rest for _, path in symbols.references(op)}
    for op in nested:
        if "sym_name" not in op.attributes or ops.symbol_name(op) not in used:
            op.erase()


def isolate_entry(entry: ir.Operation) -> ir.Operation:
    module, name = _lift_module(entry.parent), ops.symbol_name(entry)
    functions = ops.functions(module)
    for function in functions.values():
        make_private(function)
    del entry.attributes[VISIBILITY]
    if len(ops.children(ops.body(module))) > 1:
        try:
            run_passes(module, "symbol-dce")
        except ir.MLIRError:  # it gives up on an unknown op with a region
            for op in unused_symbols(entry):
                op.erase()
    _drop_nested_modules(module)
    if not any(ops.referenced_function(op) == name for op in ops.walk(module)):
        return entry
    # The entry is recursive. What its caller guarantees about the arguments holds only for the
    # outermost call, so its body moves to a private function that a new entry calls.
    inner = name
    while inner in functions:
        inner += "_body"
    for function in ops.functions(module).values():
        ir.SymbolTable.replace_all_symbol_uses(name, inner, function)
    ir.SymbolTable.set_symbol_name(entry, inner)
    make_private(entry)
    signature = entry.attributes["function_type"].value
    with ir.InsertionPoint.after(entry), entry.location:
        outer = func.FuncOp(name, signature)
        with ir.InsertionPoint(outer.add_entry_block()):
            call = func.CallOp(signature.results, inner, list(outer.arguments))
            func.ReturnOp(list(call.results))
    return outer.operation


def restore_function(module: ir.Operation, source: Source, name: str) -> ir.Operation | None:
    """Restores a symbol that `isolate_entry` removed as unused, with the symbols that it needs."""
    if name not in (present := symbols_of(module)):
        original = parse_kernel(source)
        drop_scripts(original.operation)
        missing = {n: op for n, op in symbols_of(original.operation).items() if n not in present}
        for symbol in needed_by(missing[name], missing) if name in missing else []:
            copy = symbol.clone(ir.InsertionPoint(ops.body(module))).operation
            if copy.name == "func.func":
                make_private(copy)
    return symbols_of(module).get(name)
