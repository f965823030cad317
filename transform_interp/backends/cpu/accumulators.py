"""Prefetches a register tile's output before its reduction loop, to hide the cache miss."""

from mlir import ir
from mlir.dialects import memref

from ...analysis.elements import element_span
from ...ir import ops
from ...transforms.rewriting import build

_INTO_L1 = 3


def prefetch_outputs(module: ir.Operation) -> None:
    for read in (op for op in ops.walk(module) if op.name == "vector.transfer_read"):
        loop, view = _reduction_loop(read), read.operands[0]
        if loop is None or not ops.is_memref(view) or (span := element_span(read, view)) is None:
            continue
        # Only the last element: the first one's cache line is shared with a neighbouring tile.
        last = [offset + size - 1 for offset, size in zip(*span)]
        if all(_precedes(v, loop) for v in [view, *(atom.value for i in last for atom in i.terms)]):
            with ir.InsertionPoint(loop), read.location:
                memref.PrefetchOp(view, list(map(build.index, last)), True, _INTO_L1, True)


def _reduction_loop(read: ir.Operation) -> ir.Operation | None:
    """The first loop, in `read`'s block, of the chain whose sum is added to `read`'s result."""
    sums = [user for user in ops.users(read.result) if user.name == "arith.addf"]
    first_loop = None
    for value in sums[0].operands if sums else []:
        while (loop := ops.producer(value, "scf.for")) is not None and loop.block == read.block:
            first_loop, value = loop, loop.operands[3 + ops.position(value)]
    return first_loop


def _precedes(value: ir.Value, loop: ir.Operation) -> bool:
    producer = ops.producer(value)
    return producer is None or ops.compare_order(producer, loop) < 0
