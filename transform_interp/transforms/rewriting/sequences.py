"""Calls a named sequence of upstream's transform dialect. Ops go in and come out as attributes."""

from collections.abc import Sequence

from mlir import ir
from mlir.dialects import transform
from mlir.dialects.transform import interpreter

from ...ir import ops

_GIVEN, _YIELDED = "transform_interp.given_", "transform_interp.yielded_"


def names_ops(kind: ir.Type) -> bool:
    return str(kind).startswith(("!transform.any_op", "!transform.op<"))


def run(module: ir.Operation, sequence: ir.Operation, inputs: Sequence[list[ir.Operation]]) -> None:
    any_op, signature = transform.AnyOpType.get(), sequence.attributes["function_type"].value
    use = "transform.consumed" if inputs and inputs[0] == [module] else "transform.readonly"
    with ir.InsertionPoint.after(sequence):
        name, attributes = "transform_interp_main", [{use: ir.UnitAttr.get()}]
        main = transform.NamedSequenceOp(name, [any_op], [], arg_attrs=attributes)
    with ir.InsertionPoint(main.body):
        handles = []
        for number, (members, kind) in enumerate(zip(inputs, signature.inputs)):
            for op in members:
                op.attributes[f"{_GIVEN}{number}"] = ir.UnitAttr.get()
            wanted = {"op_attrs": ir.DictAttr.get({f"{_GIVEN}{number}": ir.UnitAttr.get()})}
            found = ir.Operation.create(
                "transform.structured.match", [any_op], [main.bodyTarget], wanted
            )
            handles.append(transform.CastOp(kind, found.result).result)
        mode = transform.FailurePropagationMode.Propagate
        called = transform.IncludeOp(signature.results, ops.symbol_name(sequence), mode, handles)
        for number, result in enumerate(called.results):
            transform.AnnotateOp(result, f"{_YIELDED}{number}")
        transform.YieldOp([])
    interpreter.apply_named_sequence(module, main.operation, sequence.parent)


def take_results(module: ir.Operation, count: int) -> list[list[ir.Operation]]:
    """The ops that the sequence yielded. It also removes the attributes."""
    results: list[list[ir.Operation]] = [[] for _ in range(count)]
    for op in ops.walk(module):
        for key in [key for key in op.attributes if key.startswith((_GIVEN, _YIELDED))]:
            del op.attributes[key]
            if key.startswith(_YIELDED):
                results[int(key.removeprefix(_YIELDED))].append(op)
    return results
