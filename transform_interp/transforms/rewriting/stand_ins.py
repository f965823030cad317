"""Turns our own placeholder ops into upstream's while a user's pass has the kernel."""

from collections.abc import Iterator
from contextlib import contextmanager

from mlir import ir
from mlir.dialects import arith, func

from ...ir import ops
from ...ir.handles import Tracker

# It is only declared, so that no pass can inline a call of it, or remove one.
_MARK_FUNCTION = "dma_start_or_wait"


class _WasSlot:
    """Marks a remainder that picks a slot of a ring."""


@contextmanager
def as_upstream_ops(tracker: Tracker, module: ir.Operation) -> Iterator[None]:
    """The block must carry handles through whatever it runs."""
    found = [op for op in ops.walk(module) if op.name in ops.STAND_INS]
    name = _MARK_FUNCTION
    while name in ir.SymbolTable(module):
        name += "_"
    if any(op.name == ops.MARK for op in found):
        with ir.InsertionPoint(ops.body(module)):
            func.FuncOp(name, ([ir.IndexType.get()], []), visibility="private")
    for op in found:
        with ir.InsertionPoint(op), op.location:
            if op.name == ops.SLOT:
                tracker.note(op, _WasSlot())
                tracker.supersede(op, arith.RemUIOp(*op.operands).operation)
            else:
                tracker.supersede(op, func.CallOp([], name, list(op.operands)).operation)
    yield
    for op in ops.walk(module) if found else ():
        is_slot = op.name == "arith.remui" and tracker.fact(op, _WasSlot) is not None
        if is_slot or ops.referenced_function(op) == name:
            kind, results = ops.SLOT if is_slot else ops.MARK, list(op.results.types)
            with ir.InsertionPoint(op), op.location:
                tracker.supersede(
                    op, ir.Operation.create(kind, results, list(op.operands)).operation
                )
    if (declaration := ops.functions(module).get(name)) is not None:
        tracker.erase(declaration)
