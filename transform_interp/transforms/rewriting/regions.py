"""Changes an op's operand count or result types, which MLIR cannot do in place."""

from collections.abc import Sequence

from mlir import ir


def recreated(
    op: ir.Operation, results: Sequence[ir.Type], operands: Sequence[ir.Value]
) -> ir.Operation:
    """Builds a new `op` just before the old, and moves the regions. The caller erases the old."""
    attributes = {name: op.attributes[name] for name in op.attributes}
    if op.name == "func.call":  # these list one entry for each operand or result
        attributes = {k: v for k, v in attributes.items() if k not in ("arg_attrs", "res_attrs")}
    successors, region_count = list(op.successors) or None, len(op.regions)
    with ir.InsertionPoint(op), op.location:
        new = ir.Operation.create(
            op.name, list(results), list(operands), attributes, successors, region_count
        ).operation
    for old, region in zip(op.regions, new.regions):
        for block in list(old):
            block.append_to(region)
    return new


def set_signature(
    function: ir.Operation, inputs: Sequence[ir.Type], results: Sequence[ir.Type]
) -> None:
    """Sets the function's type. The caller updates its block arguments and its returns."""
    before, attributes = function.attributes["function_type"].value, function.attributes
    attributes["function_type"] = ir.TypeAttr.get(ir.FunctionType.get(list(inputs), list(results)))
    sides = {"arg_attrs": (before.inputs, inputs), "res_attrs": (before.results, results)}
    for key, (old, new) in sides.items():
        if key in attributes and len(old) != len(new):
            del attributes[key]
