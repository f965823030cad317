"""A CPU has no DMA engine, so a `memref.dma_start` copies at once and its wait does nothing."""

from itertools import islice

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
    operands, word = iter(list(op.operands)), ir.IntegerType.get_signless(64)
    # The operands start with the source and its indices, then the destination and its indices.
    sides = [(view, list(islice(operands, view.type.rank))) for view in islice(operands, 2)]
    count, tags, *tag_indices_and_stride = operands
    if len(tag_indices_and_stride) > tags.type.rank:
        return  # a strided transfer stays, and is reported as an op that cannot be compiled
    addresses = (arith.index_cast(word, build.address(*side)[0]) for side in sides)
    source, destination = (llvm.inttoptr(llvm.PointerType.get(), a) for a in addresses)
    element_bytes = ops.element_bytes(sides[1][0].type.element_type) or 0
    size = arith.index_cast(word, arith.muli(count, build.constant(element_bytes)))
    llvm.intr_memmove(destination, source, size, False)
    op.erase()
