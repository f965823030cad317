"""Builds ops from text, where the bindings' builders would abort or lose something.

An op of a dialect that MLIR does not know keeps its properties, the `<{...}>` of its generic form,
where the bindings can neither read nor set them.
"""

import re
from collections.abc import Mapping, Sequence

from mlir import ir

from ...ir import ops
from ..rewriting import build

Attributes = Mapping[str, ir.Attribute]


def names(count: int) -> str:
    return ", ".join(f"%a{number}" for number in range(count))


def types_text(types: Sequence[ir.Type]) -> str:
    return ", ".join(map(str, types))


def function_text(types: Sequence[ir.Type], body: str) -> str:
    """A function around `body`, with the arguments that `names` lists."""
    arguments = ", ".join(f"%a{number}: {type_}" for number, type_ in enumerate(types))
    return f"func.func @f({arguments}) {{\n{body}\nreturn\n}}"


def parsed(text: str, operands: Sequence[ir.Value]) -> ir.Operation:
    """Builds the op in `text`, which calls its operands by their `names`."""
    module = ir.Module.parse(function_text([value.type for value in operands], text))
    block = ops.body(ops.children(module.body)[0])
    op = ops.children(block)[0].clone().operation
    build.remap(op, dict(zip(block.arguments, operands)))
    relocate(op)
    return op


def relocate(op: ir.Operation) -> None:
    """Gives a parsed op the current location, or errors would take its lines for the kernel's."""
    for inner in ops.walk(op):
        inner.location = ir.Location.current


def attributes_of(op: ir.Operation) -> dict[str, ir.Attribute]:
    return {key: op.attributes[key] for key in op.attributes}


def properties_of(op: ir.Operation) -> ir.Attribute | None:
    if ir.Context.current.is_registered_operation(op.name):
        return None  # the bindings list those with its attributes
    bare = op.clone(ip=False).operation
    for key in list(bare.attributes):
        del bare.attributes[key]
    found = re.search(r"\) <(.*)> : \(", bare.get_asm(use_local_scope=True, assume_verified=True))
    bare.erase()
    return ir.Attribute.parse(found[1]) if found else None


def entries(dictionary: ir.Attribute | None) -> dict[str, ir.Attribute]:
    count = len(dictionary) if isinstance(dictionary, ir.DictAttr) else 0
    return {dictionary[n].name: dictionary[n].attr for n in range(count)} if dictionary else {}


def create(
    name: str,
    results: Sequence[ir.Type],
    operands: Sequence[ir.Value],
    attributes: Attributes,
    properties: ir.Attribute | None,
) -> ir.Operation:
    if properties is None:
        return ir.Operation.create(name, list(results), list(operands), dict(attributes)).operation
    signature = f"({types_text([value.type for value in operands])}) -> ({types_text(results)})"
    op = parsed(f'"{name}"({names(len(operands))}) <{properties}> : {signature}', operands)
    for key, attribute in attributes.items():
        op.attributes[key] = attribute
    return op


def recreated(
    op: ir.Operation, results: Sequence[ir.Type], operands: Sequence[ir.Value]
) -> ir.Operation:
    """Builds a foreign op or a call again, just before the old one, which the caller erases."""
    attributes = attributes_of(op)
    for key in ("arg_attrs", "res_attrs") if op.name == "func.call" else ():
        attributes.pop(key, None)
    with ir.InsertionPoint(op), op.location:
        return create(op.name, results, operands, attributes, properties_of(op))
