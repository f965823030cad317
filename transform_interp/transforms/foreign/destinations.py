"""Brings each modelled op on tensors into destination-passing style, ahead of bufferization.

A result for which the op has no destination gets a new one, as a last operand:

    %y = "npu.gelu"(%x)    ->    %e = tensor.empty()
                                 %y = "npu.gelu"(%x, %e) {transform_interp.destinations = 1}
"""

from collections.abc import Callable, Collection

from mlir import ir

from ...analysis.linear import sizes_of
from ...ir import op_models, ops
from ...ir.handles import Tracker
from ...program.op_model import OpModel
from ...support.errors import Refusal
from ..rewriting import build, regions
from . import spelling


def add_destinations(
    tracker: Tracker,
    module: ir.Operation,
    quote: Callable[[ir.Operation], str],
    only: Collection[ir.Operation] | None = None,
) -> None:
    """`only` limits it to ops with the names of those. A function's calls change together."""
    names = None if only is None else set(map(op_models.name_of, only))
    for op in ops.walk(module) if op_models.has_added() else ():
        if names is not None and op_models.name_of(op) not in names:
            continue
        if (model := op_models.added(op)) is None or op_models.DESTINATIONS in op.attributes:
            continue
        lacking = [] if op_models.destinations(op) else list(filter(ops.is_tensor, op.results))
        if not lacking and not (model.pure and any(map(ops.is_tensor, op.operands))):
            continue
        if problem := why_unsized(model, op):
            raise Refusal(problem, quote(op))
        with ir.InsertionPoint(op), op.location:
            blanks = [_blank(model, op, result) for result in lacking]
        new = spelling.recreated(op, list(op.results.types), [*op.operands, *blanks])
        count = ir.IntegerAttr.get(ir.IntegerType.get_signless(64), len(blanks))
        new.attributes[op_models.DESTINATIONS] = count
        if new.name == "func.call":
            types = [value.type for value in new.operands]
            regions.set_signature(ops.callee_of(new), types, list(new.results.types))
        tracker.supersede(op, new)


def why_unsized(model: OpModel, op: ir.Operation) -> str:
    """Why a result's buffer could not be allocated before the op runs, or ""."""
    for result in [] if op_models.destinations(op) else filter(ops.is_tensor, op.results):
        is_static = ops.is_ranked(result) and result.type.has_static_shape
        if not is_static and (model.sizes_like is None or ops.position(result)):
            cause = f"the sizes of its result of type {result.type} are not known"
            return f"{cause}; name a destination in 'writes', or an operand in 'sizes_like'"
    return ""


def _blank(model: OpModel, op: ir.Operation, result: ir.Value) -> ir.Value:
    type_, dynamic = result.type, []
    if not type_.has_static_shape:
        sizes = sizes_of(op.operands[model.sizes_like])
        dynamic = [build.index(n) for axis, n in enumerate(sizes) if type_.is_dynamic_dim(axis)]
    return ir.Operation.create("tensor.empty", [type_], dynamic).result
