"""Prefetches a register tile's output before its reduction loop, which then hides the miss."""

from mlir import ir
from mlir.dialects import memref

from ...analysis.elements import element_span
from ...ir import ops
from ...transforms.rewriting import build

_INTO_L1 = 3


def prefetch_outputs(module: ir.Operation) -> None:
    for read in (op for op in ops.walk(module) if op.name == "vector.transfer_read"):
        loop, view = _loop_added_to(read), read.operands[0]
        span = None if loop is None or not ops.is_memref(view) else element_span(read, view)
        if loop is None or span is None:
            continue
        # A neighbouring tile has brought in the line of the first element, or will need it.
        last = [offset + size - 1 for offset, size in zip(*span)]
        if all(_precedes(v, loop) for v in [view, *(a.value for at in last for a in at.terms)]):
            with ir.InsertionPoint(loop), read.location:
                memref.PrefetchOp(view, list(map(build.index, last)), True, _INTO_L1, True)


def _loop_added_to(read: ir.Operation) -> ir.Operation | None:
    """The first of the loops, in the same block, whose sum is added to what the op reads."""
    sums = [user for user in ops.users(read.result) if user.name == "arith.addf"]
    found = None
    for value in sums[0].operands if sums else []:
        while (loop := ops.producer(value, "scf.for")) is not None and loop.block == read.block:
            found, value = loop, loop.operands[3 + ops.position(value)]
    return found


def _precedes(value: ir.Value, loop: ir.Operation) -> bool:
    maker = ops.producer(value)
    return maker is None or ops.compare_order(maker, loop) < 0
