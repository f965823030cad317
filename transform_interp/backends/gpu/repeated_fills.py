"""Fills a buffer of a block again, where bufferization would copy one that was just filled.

Two products that share a `linalg.fill` give such a copy, which would keep both out of registers.
"""

from mlir import ir

from ...analysis import effects
from ...ir import marks, ops
from ...transforms.context import TransformContext
from ...transforms.rewriting import build


def repeat_fills(context: TransformContext) -> None:
    for copy in [op for op in ops.walk(context.module) if op.name == "memref.copy"]:
        if marks.levels_around(copy) and (fill := _fill_before(context, copy)) is not None:
            with ir.InsertionPoint(copy), copy.location:
                repeated = build.fill(fill.operands[0], copy.operands[1])
            context.tracker.replace(copy, [repeated])


def _fill_before(context: TransformContext, copy: ir.Operation) -> ir.Operation | None:
    """The fill that is the last op to write the copy's source, if it writes exactly that."""
    source, siblings = copy.operands[0], ops.children(copy.block)
    read, aliasing = [effects.Access(copy, source, reads=True, writes=False)], context.aliasing()
    for op in reversed(siblings[: siblings.index(copy)]):
        if aliasing.first_conflict(read, effects.accesses(op)):
            return op if op.name == "linalg.fill" and op.operands[1] == source else None
    return None
