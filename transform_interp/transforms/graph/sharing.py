"""Moves each region into a function, and gives identical regions the same one."""

from mlir import ir
from mlir.dialects import func

from ...analysis.constants import Constants
from ...analysis.traps import may_trap
from ...ir import ops, places
from ..context import TransformContext
from ..rewriting import build
from . import views
from .regions import Region
from .writing import erase_unused

_NAME = "region"


def outline_regions(context: TransformContext, regions: list[Region]) -> list[ir.Operation]:
    """Replaces each region by a call. Returns the distinct functions, in order of first use."""
    tracker, constants = context.tracker, context.state(Constants)
    shared: dict[object, ir.Operation] = {}
    known: dict[ir.Value, bool] = {}
    for region in regions:
        sink, (copied, inputs) = region[-1], _boundary(region)
        location = ir.Location.fused([op.location for op in region])
        known.update((v, constants.is_constant(v)) for v in inputs if v not in known)
        with location:
            function = _function([*copied, *region], inputs)
        # A fault must name its own line, and weights are prepared only if all callers pass some.
        identity = sink if _may_fault(region) else None
        text = function.get_asm(use_local_scope=True, assume_verified=True)
        key = text, tuple(known[value] for value in inputs), ops.module_of(sink), identity
        if shared.setdefault(key, function) is function:
            _insert(function, ops.module_of(sink), len(shared) - 1)
        for old, new in zip([*copied, *region], ops.children(ops.body(shared[key]))):
            for inner, twin in zip(ops.walk(old), ops.walk(new)):
                tracker.add_successor(inner, twin)
        with ir.InsertionPoint(sink), location:
            call = func.CallOp(list(sink.results.types), ops.symbol_name(shared[key]), inputs)
        build.replace_uses(sink.results, call.results)
        is_constant = all(known[value] for value in inputs)
        known.update(dict.fromkeys(call.results, is_constant))
        erase_unused(tracker, [sink], region)
    return list(shared.values())


def _boundary(region: Region) -> tuple[list[ir.Operation], list[ir.Value]]:
    """The ops that are copied into the function, each after those it needs; and its arguments."""
    copied: dict[ir.Operation, None] = {}
    inputs: dict[ir.Value, None] = {}

    def visit(value: ir.Value) -> None:
        op = ops.producer(value)
        if op in region or op in copied:
            return
        if op is not None and _is_free(op):
            for operand in op.operands:
                visit(operand)
            copied[op] = None
        else:
            inputs[value] = None

    for op in region:
        for value in ops.captured(op):
            visit(value)
    return list(copied), list(inputs)


def _is_free(op: ir.Operation) -> bool:
    """Whether the op is better repeated in each function. A slice would be copied to be passed."""
    if op.name == "arith.constant":
        return not ops.is_tensor(op.result)
    if op.name == "linalg.fill":
        return ops.producer(op.operands[1], "tensor.empty") is not None
    if views.is_reshape(op):
        source = ops.producer(views.root(op.result))
        return source is not None and _is_free(source)
    return op.name in ("tensor.empty", "tensor.extract_slice")


def _function(members: list[ir.Operation], inputs: list[ir.Value]) -> ir.Operation:
    """A function, in no module yet, that runs a copy of each op."""
    signature = [value.type for value in inputs], list(members[-1].results.types)
    function = func.FuncOp(_NAME, signature, visibility="private", ip=False)
    with ir.InsertionPoint(function.add_entry_block()):
        mapping = dict(zip(inputs, function.arguments))
        for op in members:
            mapping.update(zip(op.results, build.clone(op, mapping)))
        func.ReturnOp([mapping[result] for result in members[-1].results])
    return function.operation


def _insert(function: ir.Operation, module: ir.Operation, number: int) -> None:
    symbols = ir.SymbolTable(module)
    while f"{_NAME}_{number}" in symbols:
        number += 1
    ir.SymbolTable.set_symbol_name(function, f"{_NAME}_{number}")
    ops.body(module).append(function)


def _may_fault(region: Region) -> bool:
    inside = (inner for op in region for inner in ops.walk(op))
    return any(op.name == "cf.assert" or may_trap(op) or places.is_unproven(op) for op in inside)
