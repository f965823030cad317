"""A CPU has no DMA engine, so a transfer copies at its start and a wait does nothing."""

from mlir import ir
from mlir.dialects import arith, llvm

from ...ir import ops, transfers
from ...ir.transfers import Transfer
from ...transforms.rewriting import build
from ...transforms.rewriting.transfers import drop_tokens, each_run, erase_all, in_bytes


def lower_transfers(module: ir.Operation) -> None:
    found = [op for op in ops.walk(module) if op.name in transfers.ALL]
    for op in (op for op in found if op.name in transfers.STARTS):
        with ir.InsertionPoint(op), op.location:
            _copy_now(Transfer(op))
    if found:
        drop_tokens(module)
        erase_all(module)


def _copy_now(transfer: Transfer) -> None:
    with each_run(transfer) as (source, destination, size):
        llvm.intr_memmove(_pointer(destination), _pointer(source), _word(size), False)
        if transfer.source_count is not None:
            rest = arith.subi(in_bytes(transfer, transfer.count), size)
            zero = build.constant(0, ir.IntegerType.get_signless(8))
            llvm.intr_memset(_pointer(arith.addi(destination, size)), zero, _word(rest), False)


def _word(index: ir.Value) -> ir.Value:
    return arith.index_cast(ir.IntegerType.get_signless(64), index)


def _pointer(address: ir.Value) -> ir.Value:
    return llvm.inttoptr(llvm.PointerType.get(), _word(address))
