"""Outlined functions: each is printed in a module of its own, and linked back when it is read."""

import re

from mlir import ir
from mlir.dialects import builtin, func

from ...ir import ops, spaces
from ...program.memories import ARENA
from . import build

VISIBILITY = "sym_visibility"


def make_private(symbol: ir.Operation) -> None:
    symbol.attributes[VISIBILITY] = ir.StringAttr.get("private")


def separate_outlined(module: ir.Operation) -> None:
    """Moves each outlined function to a module of its own, and leaves a declaration behind."""
    outlined = [name for name, op in ops.functions(module).items() if ops.OUTLINED in op.attributes]
    symbols = symbols_of(module)
    for name in outlined:
        del symbols[name].attributes[ops.OUTLINED]
    for name in outlined:
        with ir.InsertionPoint(ops.body(module)), symbols[name].location:
            nested = builtin.ModuleOp().operation
        nested.attributes["sym_name"] = ir.StringAttr.get(f"{name}.module")
        nested.attributes[ops.OUTLINED] = ir.UnitAttr.get()
        for needed in needed_by(symbols[name], symbols):
            clone = needed.clone(ir.InsertionPoint(ops.body(nested)))
            if ARENA in clone.attributes:  # there is one arena, which this module only declares
                del clone.attributes["initial_value"]
        del ops.functions(nested)[name].attributes[VISIBILITY]
    # The definitions go last, because one outlined function may need a copy of another.
    for name in outlined:
        with ir.InsertionPoint(symbols[name]), symbols[name].location:
            func.FuncOp(name, symbols[name].attributes["function_type"].value, visibility="private")
        symbols[name].erase()


def module_text(module: ir.Operation, locations: bool = False) -> str:
    """Upstream prints a `memref.dma_start`'s attributes, but parses them only in generic form."""
    text = spaces.unquoted(module.get_asm(enable_debug_info=locations))
    if "memref.dma_start" not in text:
        return text
    starts = (op for op in ops.walk(module) if op.name == "memref.dma_start" and op.attributes)

    def generic(line: re.Match[str]) -> str:
        operands = ", ".join(re.findall(r"%[\w$.#-]+", line[2]))
        types = ", ".join(str(operand.type) for operand in next(starts).operands)
        return f'{line[1]}"memref.dma_start"({operands}) {line[3]} : ({types}) -> (){line[4]}'

    return re.sub(
        r"^( *)memref\.dma_start ([^:{]*) (\{.*\}) : memref<.*?( loc\(.*|)$",
        generic,
        text,
        flags=re.M,
    )


def unused_symbols(entry: ir.Operation) -> list[ir.Operation]:
    symbols = symbols_of(entry.parent)
    needed = needed_by(entry, symbols)
    return [op for op in symbols.values() if op not in needed]


def needed_symbols(function: ir.Operation, module: ir.Operation) -> list[ir.Operation]:
    """The other symbols of `module` that `function` refers to, directly or indirectly."""
    return needed_by(function, symbols_of(module))[1:]


def symbols_of(module: ir.Operation) -> dict[str, ir.Operation]:
    children = ops.children(ops.body(module))
    return {ops.symbol_name(op): op for op in children if "sym_name" in op.attributes}


def needed_by(root: ir.Operation, symbols: dict[str, ir.Operation]) -> list[ir.Operation]:
    """`root`, followed by the `symbols` that it refers to, directly or indirectly."""
    needed = [root]
    for symbol in needed:
        attributes = (op.attributes[key] for op in ops.walk(symbol) for key in op.attributes)
        names = (a.value for a in attributes if isinstance(a, ir.FlatSymbolRefAttr))
        needed += [symbols[n] for n in dict.fromkeys(names) if symbols.get(n, root) not in needed]
    return needed


def link_modules(module: ir.Operation) -> None:
    """Undoes `separate_outlined`, so that a scheduled kernel can be read as a kernel."""
    for nested in ops.children(ops.body(module)):
        if nested.name == "builtin.module" and ops.OUTLINED in nested.attributes:
            for name, op in symbols_of(nested).items():
                present = ops.functions(module).get(name)
                if present is not None and not ops.has_body(present):
                    present.erase()
                if name not in ir.SymbolTable(module):
                    make_private(op)
                    op.move_before(nested)
            nested.erase()


def inline_outlined(module: ir.Operation) -> None:
    """Inlines outlined functions with results and one call, so results need no extra copy."""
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
