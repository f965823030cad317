"""A CPU has no DMA engine, so a `memref.dma_start` copies at once and its wait does nothing."""

from mlir import ir
from mlir.dialects import arith, llvm

from ...ir import ops
from ...transforms.rewriting import build


def lower_transfers(module: ir.Operation) -> None:
    for op in ops.walk(module):
        if op.name == "memref.dma_wait":
            op.erase()
        elif op.name == "memref.dma_start":
            with ir.InsertionPoint(op), op.location:
                _copy_now(op)


def _copy_now(op: ir.Operation) -> None:
    operands, word, pointers = list(op.operands), ir.IntegerType.get_signless(64), []
    sides = []
    for _ in ("source", "target"):
        view = operands.pop(0)
        sides.append((view, [operands.pop(0) for _ in range(view.type.rank)]))
    count, tags, *rest = operands
    if len(rest) > tags.type.rank:
        return  # it has a stride, and is reported as an op that cannot be compiled
    for view, indices in sides:
        start = arith.index_cast(word, build.address(view, indices)[0])
        pointers.append(llvm.inttoptr(llvm.PointerType.get(), start))
    size = arith.muli(count, build.constant(ops.element_bytes(view.type.element_type) or 0))
    llvm.intr_memmove(pointers[1], pointers[0], arith.index_cast(word, size), False)
    op.erase()
