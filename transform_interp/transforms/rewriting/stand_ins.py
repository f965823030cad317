"""Prepares the kernel for a user's pass, and restores it afterwards.

Such a pass must see only upstream ops, so an upstream op stands in for each of this project's:

    "transform_interp.slot"(%i, %depth)    ->    arith.remui %i, %depth
    "transform_interp.mark"(%x)            ->    func.call @dma_start_or_wait(%x)

The pass must run under `handles_preserved`, because the tracker finds the stand-ins again.
"""

from collections.abc import Iterator
from contextlib import contextmanager

from mlir import ir
from mlir.dialects import arith, bufferization, func

from ...analysis.misfolds import is_folded_wrongly
from ...ir import ops
from ...ir.handles import Tracker

# This function is only declared, so that no pass can inline or remove a call of it.
_MARK_FUNCTION = "dma_start_or_wait"


class _WasSlot:
    """Marks an `arith.remui` that stands in for a slot op."""


class _HidesOperand:
    """Marks a copy that `misfolds_hidden` made."""


@contextmanager
def misfolds_hidden(tracker: Tracker, module: ir.Operation) -> Iterator[None]:
    """Gives each op that upstream folds wrongly copies of its tensors, which stop the fold.

    The copies are removed afterwards, except those that the pass has bufferized.
    """
    for op in filter(is_folded_wrongly, ops.walk(module)):
        for number, value in enumerate(op.operands):
            if isinstance(value.type, ir.RankedTensorType) and not value.type.has_static_shape:
                with ir.InsertionPoint(op), op.location:
                    copy = bufferization.AllocTensorOp(value.type, [], copy=value).operation
                tracker.note(copy, _HidesOperand())
                op.operands[number] = copy.result
    yield
    for copy, _ in tracker.noted(_HidesOperand):
        if copy.name == "bufferization.alloc_tensor":
            copy.result.replace_all_uses_with(copy.operands[0])
            tracker.erase(copy)


@contextmanager
def as_upstream_ops(tracker: Tracker, module: ir.Operation) -> Iterator[None]:
    replaced = [op for op in ops.walk(module) if op.name in (ops.SLOT, ops.MARK)]
    name = _MARK_FUNCTION
    while name in ir.SymbolTable(module):
        name += "_"
    if any(op.name == ops.MARK for op in replaced):
        with ir.InsertionPoint(ops.body(module)):
            func.FuncOp(name, ([ir.IndexType.get()], []), visibility="private")
    for op in replaced:
        with ir.InsertionPoint(op), op.location:
            if op.name == ops.SLOT:
                tracker.note(op, _WasSlot())
                tracker.supersede(op, arith.RemUIOp(*op.operands).operation)
            else:
                tracker.supersede(op, func.CallOp([], name, list(op.operands)).operation)
    yield
    for op in ops.walk(module) if replaced else ():
        is_slot = op.name == "arith.remui" and tracker.fact(op, _WasSlot) is not None
        if is_slot or ops.referenced_function(op) == name:
            op_name, results = ops.SLOT if is_slot else ops.MARK, list(op.results.types)
            with ir.InsertionPoint(op), op.location:
                restored = ir.Operation.create(op_name, results, list(op.operands)).operation
            tracker.supersede(op, restored)
    if (declaration := ops.functions(module).get(name)) is not None:
        tracker.erase(declaration)
