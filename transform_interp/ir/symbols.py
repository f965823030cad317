"""Symbols in a module that may hold other modules: their names, and who refers to them."""

from collections.abc import Iterable, Iterator

from mlir import ir

from . import marks, ops

_DIRECT = ("func.call", "func.constant")
# No op of these dialects refers to a function. Skipping them saves reading their attributes.
_WITHOUT_REFERENCES = ("arith.", "math.", "affine.", "scf.", "vector.", "tensor.", "linalg.")


def modules(top: ir.Operation) -> list[ir.Operation]:
    """`top`, and each op below it that is a module or holds functions."""
    found = [top]
    for child in (op for block in ops.blocks(top) for op in ops.children(block)):
        if child.name != "func.func" and len(child.regions):
            inner = modules(child)
            holds_functions = ops.has_body(child) and ops.functions(child)
            found += inner if child.name == "builtin.module" or holds_functions else inner[1:]
    return found


def definitions(top: ir.Operation) -> dict[str, ir.Operation]:
    """Every function that has a body, by its qualified name."""
    functions = (op for module in modules(top) for op in ops.functions(module).values())
    return {qualified_name(op): op for op in functions if ops.has_body(op)}


def qualified_name(symbol: ir.Operation) -> str:
    """Such as `outer::f`. Unnamed modules are left out, or numbered if they are siblings."""
    names = [ops.symbol_name(symbol)]
    for around in list(ops.ancestors(symbol))[:-1]:
        unnamed = [op for op in ops.children(around.block) if op.name == around.name]
        unnamed = [op for op in unnamed if "sym_name" not in op.attributes]
        if around not in unnamed:
            names.append(ops.symbol_name(around))
        elif len(unnamed) > 1:
            names.append(str(unnamed.index(around)))
    return "::".join(reversed(names))


def is_public(symbol: ir.Operation) -> bool:
    return marks.text(symbol, "sym_visibility") in (None, "public")


def leaves(functions: Iterable[ir.Operation]) -> set[ir.Operation]:
    """Those that refer to no function."""
    return {each for each in functions if not any(map(ops.referenced_function, ops.walk(each)))}


def references(root: ir.Operation) -> Iterator[tuple[ir.Operation, list[str]]]:
    """Each op in `root` that refers to a symbol, with the names that lead to the symbol."""
    for op in ops.walk(root):
        if not op.name.startswith(_WITHOUT_REFERENCES):
            pending = [op.attributes[key] for key in op.attributes]
            for attribute in pending:
                if isinstance(attribute, ir.FlatSymbolRefAttr):
                    yield op, [attribute.value]
                elif isinstance(attribute, ir.SymbolRefAttr):
                    yield op, attribute.value
                elif isinstance(attribute, ir.ArrayAttr):
                    pending += attribute
                elif isinstance(attribute, ir.DictAttr):
                    pending += [attribute[n].attr for n in range(len(attribute))]


class Resolver(dict[ir.Operation, dict[str | None, ir.Operation]]):
    """Looks symbols up, and reads each module only once. The IR must not change meanwhile."""

    def __missing__(self, module: ir.Operation) -> dict[str | None, ir.Operation]:
        inside = (op for block in ops.blocks(module) for op in ops.children(block))
        self[module] = {marks.text(op, "sym_name"): op for op in inside}
        return self[module]

    def along(self, user: ir.Operation, path: list[str]) -> list[ir.Operation]:
        """The symbols along a reference of `user`, as far as they exist."""
        found = [ops.module_of(user)]
        for name in path:
            if (symbol := self[found[-1]].get(name)) is None:
                break
            found.append(symbol)
        return found[1:]

    def callee(self, call: ir.Operation) -> ir.Operation:
        return self[ops.module_of(call)][ops.callee_name(call)]


def entries(top: ir.Operation) -> list[ir.Operation]:
    """The functions whose callers are not all known: those that are public, that nothing calls, or
    that some op other than a call refers to."""
    functions, resolver = list(definitions(top).values()), Resolver()
    called, exposed = set[ir.Operation](), set[ir.Operation]()
    if not all(map(is_public, functions)):
        for user, path in references(top):
            for symbol in resolver.along(user, path)[-1:]:
                if not ops.contains(symbol, user):
                    (called if user.name in _DIRECT else exposed).add(symbol)
    return [op for op in functions if is_public(op) or op in exposed or op not in called]
