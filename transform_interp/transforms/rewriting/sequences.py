"""Calls a named sequence of upstream's transform dialect. Attributes mark the ops in and out."""

from collections.abc import Sequence

from mlir import ir
from mlir.dialects import transform
from mlir.dialects.transform import interpreter

from ...ir import ops

_GIVEN, _YIELDED = "transform_interp.given_", "transform_interp.yielded_"


def is_op_handle_type(type_: ir.Type) -> bool:
    return str(type_).startswith(("!transform.any_op", "!transform.op<"))


def run(module: ir.Operation, sequence: ir.Operation, inputs: Sequence[list[ir.Operation]]) -> None:
    any_op, signature = transform.AnyOpType.get(), sequence.attributes["function_type"].value
    use = "transform.consumed" if inputs and inputs[0] == [module] else "transform.readonly"
    with ir.InsertionPoint.after(sequence):
        name, attributes = "transform_interp_main", [{use: ir.UnitAttr.get()}]
        main = transform.NamedSequenceOp(name, [any_op], [], arg_attrs=attributes)
    with ir.InsertionPoint(main.body):
        root, handles = main.bodyTarget, []
        for number, (members, type_) in enumerate(zip(inputs, signature.inputs)):
            mark = f"{_GIVEN}{number}"
            for op in members:
                op.attributes[mark] = ir.UnitAttr.get()
            query = {"op_attrs": ir.DictAttr.get({mark: ir.UnitAttr.get()})}
            match = ir.Operation.create("transform.structured.match", [any_op], [root], query)
            handles.append(transform.CastOp(type_, match.result).result)
        mode = transform.FailurePropagationMode.Propagate
        called = transform.IncludeOp(signature.results, ops.symbol_name(sequence), mode, handles)
        for number, result in enumerate(called.results):
            transform.AnnotateOp(result, f"{_YIELDED}{number}")
        transform.YieldOp([])
    interpreter.apply_named_sequence(module, main.operation, sequence.parent)


def take_results(module: ir.Operation, count: int) -> list[list[ir.Operation]]:
    """The ops in each handle that the sequence yielded. Removes the attributes that mark them."""
    results: list[list[ir.Operation]] = [[] for _ in range(count)]
    for op in ops.walk(module):
        for key in [key for key in op.attributes if key.startswith((_GIVEN, _YIELDED))]:
            del op.attributes[key]
            if key.startswith(_YIELDED):
                results[int(key.removeprefix(_YIELDED))].append(op)
    return results
