"""Outlined functions: each is printed in a module of its own, and linked back when it is read."""

from mlir import ir
from mlir.dialects import builtin, func

from ...ir import ops
from . import build

_VISIBILITY = "sym_visibility"


def with_separate_modules(module: ir.Operation) -> str:
    """The module's text, where each outlined function leaves only a declaration behind."""
    if not any(ops.OUTLINED in op.attributes for op in ops.functions(module).values()):
        return str(module)
    copy = module.clone(False).operation
    symbols = symbols_of(copy)
    for name, function in ops.functions(copy).items():
        if ops.OUTLINED in function.attributes:
            del function.attributes[ops.OUTLINED]
            with ir.InsertionPoint(ops.body(copy)), function.location:
                own = builtin.ModuleOp().operation
            own.attributes["sym_name"] = ir.StringAttr.get(f"{name}.module")
            own.attributes[ops.OUTLINED] = ir.UnitAttr.get()
            with ir.InsertionPoint(ops.body(own)):
                for needed in needed_by(function, symbols):
                    needed.clone()
            del ops.functions(own)[name].attributes[_VISIBILITY]
    for own in (op for op in ops.children(ops.body(copy)) if op.name == "builtin.module"):
        for name, function in ops.functions(own).items():
            if ops.OUTLINED in function.attributes:
                del function.attributes[ops.OUTLINED]
            if _VISIBILITY not in function.attributes:
                with ir.InsertionPoint(symbols[name]), function.location:
                    kind = function.attributes["function_type"].value
                    func.FuncOp(name, kind, visibility="private")
                symbols[name].erase()
    return str(copy)


def unused_symbols(entry: ir.Operation) -> list[ir.Operation]:
    symbols = symbols_of(entry.parent)
    needed = needed_by(entry, symbols)
    return [op for op in symbols.values() if op not in needed]


def needed_symbols(function: ir.Operation, module: ir.Operation) -> list[ir.Operation]:
    """What `function` refers to in `module`, directly or not."""
    return needed_by(function, symbols_of(module))[1:]


def symbols_of(module: ir.Operation) -> dict[str, ir.Operation]:
    children = ops.children(ops.body(module))
    return {ops.symbol_name(op): op for op in children if "sym_name" in op.attributes}


def needed_by(root: ir.Operation, symbols: dict[str, ir.Operation]) -> list[ir.Operation]:
    """`root`, and those of `symbols` that it refers to, directly or not."""
    needed = [root]
    for symbol in needed:
        attributes = (op.attributes[key] for op in ops.walk(symbol) for key in op.attributes)
        names = (a.value for a in attributes if isinstance(a, ir.FlatSymbolRefAttr))
        needed += [symbols[n] for n in dict.fromkeys(names) if symbols.get(n, root) not in needed]
    return needed


def link_modules(module: ir.Operation) -> None:
    """Undo `with_separate_modules`, so that a scheduled kernel can be read as a kernel."""
    for own in ops.children(ops.body(module)):
        if own.name == "builtin.module" and ops.OUTLINED in own.attributes:
            for name, op in symbols_of(own).items():
                present = ops.functions(module).get(name)
                if present is not None and not ops.has_body(present):
                    present.erase()
                if name not in ir.SymbolTable(module):
                    op.attributes[_VISIBILITY] = ir.StringAttr.get("private")
                    op.move_before(own)
            own.erase()


def inline_outlined(module: ir.Operation) -> None:
    """Lets a result that an outlined function makes go straight to the caller's memory."""
    for name, function in ops.functions(module).items():
        if ops.OUTLINED not in function.attributes:
            continue
        calls = [op for op in ops.walk(module) if ops.referenced_function(op) == name]
        if len(calls) == 1 and len(calls[0].results):
            *body, end = ops.children(ops.body(function))
            build.replace_uses(ops.body(function).arguments, calls[0].operands)
            for op in body:
                op.move_before(calls[0])
            build.replace_uses(calls[0].results, end.operands)
            calls[0].erase()
            function.erase()
