"""Puts the buffers that `precompute` keeps into a store, which the caller passes to the entry.

The store's first byte says whether it has been filled. The buffers follow, each on a cache line:

    %p = memref.alloc()                    %p = memref.view %store[64]
    call @prepare(%w, %p)          ->      scf.if %store[0] == 0 {
                                             call @prepare(%w, %p)
                                             %store[0] = 1
                                           }
"""

from mlir import ir
from mlir.dialects import arith, func, memref

from ...analysis import effects
from ...analysis.shapes import ShapeReader
from ...ir import ops
from ...program.interface import STORE_ALIGNMENT, Store
from ...support.errors import Refusal
from ...support.sources import Source
from ...transforms.precomputing.splitting import PRECOMPUTED
from ...transforms.rewriting import build
from .calling import add_bytes_argument


def _preparing_call(entry: ir.Operation) -> ir.Operation | None:
    return next((op for op in ops.children(ops.body(entry)) if PRECOMPUTED in op.attributes), None)


def describe_store(entry: ir.Operation, source: Source) -> Store | None:
    """Reads the entry while it still has the user's signature."""
    if (call := _preparing_call(entry)) is None:
        return None
    arguments = list(ops.body(entry).arguments)
    needed = _with_inputs(call)
    used = {value for op in needed for value in op.operands}
    # The reader would take long over the whole kernel, so it gets a function with only the sizes.
    with ir.InsertionPoint(entry), entry.location:
        sizing = func.FuncOp("sizes", ([value.type for value in arguments], []))
        with ir.InsertionPoint(sizing.add_entry_block()):
            mapping = dict(zip(arguments, sizing.arguments))
            for op in needed[:-1]:
                mapping.update(zip(op.results, build.clone(op, mapping)))
            func.ReturnOp([])
    reader, terms = ShapeReader(sizing.operation, source), []
    for allocation in _kept(call):
        if (term := reader.bytes_of(ops.producer(mapping[allocation.result]))) is None:
            cause = "the size of a precomputed buffer is not known before the call"
            raise Refusal(cause, fix="make the size static, or leave out precompute", op=allocation)
        terms.append(term)
    sizes = reader.rules()
    sizing.erase()
    return Store(frozenset(n for n, v in enumerate(arguments) if v in used), sizes, tuple(terms))


def _with_inputs(call: ir.Operation) -> list[ir.Operation]:
    found = {call: None}
    for op in (pending := [call]):
        for source in filter(None, map(ops.producer, op.operands)):
            if source not in found:
                found[source] = None
                pending.append(source)
    return [op for op in ops.children(call.block) if op in found]


def _kept(call: ir.Operation) -> list[ir.Operation]:
    buffers = list(call.operands)[-call.attributes[PRECOMPUTED].value :]
    return [ops.producer(effects.underlying(buffer)) for buffer in buffers]


def keep_in_store(entry: ir.Operation) -> None:
    call = _preparing_call(entry)
    assert call is not None
    store, byte = add_bytes_argument(entry), ir.IntegerType.get_signless(8)
    with ir.InsertionPoint.at_block_begin(ops.body(entry)), entry.location:
        offset, first = build.constant(STORE_ALIGNMENT), build.constant(0)
    for allocation in sorted(_kept(call), key=ops.SOURCE_ORDER):
        buffer = allocation.result
        for op in effects.buffer_users(buffer):
            if op.name == "memref.dealloc":
                op.erase()
        with ir.InsertionPoint(allocation), allocation.location:
            size = ops.element_bytes(buffer.type.element_type) or 1
            for length in buffer.type.shape:
                size *= length if length >= 0 else 1
            total = build.constant(size)
            for length in allocation.operands:
                total = arith.muli(total, length)
            buffer.replace_all_uses_with(
                memref.view(buffer.type, store, offset, list(allocation.operands))
            )
            end = arith.addi(arith.addi(offset, total), build.constant(STORE_ALIGNMENT - 1))
            offset = arith.andi(end, build.constant(-STORE_ALIGNMENT))
        allocation.erase()
    with ir.InsertionPoint(call), call.location:
        is_empty = build.compare("eq", memref.load(store, [first]), build.constant(0, byte))
        with build.only_if(is_empty):
            build.move_here(call)
            memref.store(build.constant(1, byte), store, [first])
