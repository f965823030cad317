"""Before a register tile's reduction loop, prefetches what the tile will touch after it.

That is the output to which the sums are added, and the large tensors of an epilogue, such as a
residual and the result. Their cache misses would otherwise all come at once, with no work to hide.
"""

import math

from mlir import ir
from mlir.dialects import memref

from ...analysis import effects
from ...analysis.elements import element_span
from ...analysis.linear import Linear
from ...ir import ops
from ...program.host import Host
from ...transforms.rewriting import build

_INTO_L1, _LINE_BYTES = 3, 64


def prefetch_outputs(module: ir.Operation, host: Host) -> None:
    for op in ops.walk(module):
        if op.name == "vector.transfer_read" and (loop := _reduction_loop(op)) is not None:
            # Only the last element: the first one's cache line is shared with a neighbouring tile.
            _prefetch(op, op.operands[0], loop, whole=False)
        elif op.name == "scf.for" and _carries_vectors(op) and not _carries_vectors(op.parent):
            _prefetch_epilogue(op, host)


def _carries_vectors(op: ir.Operation) -> bool:
    return op.name == "scf.for" and any(isinstance(t, ir.VectorType) for t in op.results.types)


def _prefetch_epilogue(loop: ir.Operation, host: Host) -> None:
    siblings, added_to = ops.children(loop.block), set()
    for op in siblings[siblings.index(loop) + 1 :]:
        if len(op.regions):
            return
        if op.name == "vector.transfer_read" and _reduction_loop(op) is not None:
            added_to.add(op.operands[0])
        elif op.name in ("vector.transfer_read", "vector.transfer_write"):
            view = op.operands[op.name == "vector.transfer_write"]
            if view not in added_to and _static_bytes(view) > host.l2_bytes // 4:
                _prefetch(op, view, loop, whole=True)


def _static_bytes(view: ir.Value) -> int:
    type_ = effects.underlying(view).type
    is_known = isinstance(type_, ir.MemRefType) and type_.has_static_shape
    return math.prod(type_.shape) * (ops.element_bytes(type_.element_type) or 0) if is_known else 0


def _prefetch(access: ir.Operation, view: ir.Value, loop: ir.Operation, whole: bool) -> None:
    if not ops.is_memref(view) or (span := element_span(access, view)) is None:
        return
    last = [offset + size - 1 for offset, size in zip(*span)]
    if not all(_moves_before(v, loop) for v in [view, *(a.value for i in last for a in i.terms)]):
        return
    per_line = max(_LINE_BYTES // (ops.element_bytes(view.type.element_type) or 1), 1)
    length = (span[1] or [Linear(1)])[-1].constant if whole else None
    with ir.InsertionPoint(loop), access.location:
        for back in range(0, length or 1, per_line):
            at = [*last[:-1], *(index - back for index in last[-1:])]
            memref.PrefetchOp(view, list(map(build.index, at)), True, _INTO_L1, True)


def _reduction_loop(read: ir.Operation) -> ir.Operation | None:
    """The first loop, in `read`'s block, of the chain whose sum is added to `read`'s result."""
    sums = [user for user in ops.users(read.result) if user.name == "arith.addf"]
    first_loop = None
    for value in sums[0].operands if sums else []:
        while (loop := ops.producer(value, "scf.for")) is not None and loop.block == read.block:
            first_loop, value = loop, loop.operands[3 + ops.position(value)]
    return first_loop


def _moves_before(value: ir.Value, loop: ir.Operation) -> bool:
    """Whether the value is computed before the loop. A view is moved there if it can be."""
    op = ops.producer(value)
    if op is None or ops.compare_order(op, loop) < 0:
        return True
    if op.name != "memref.subview" or not all(_moves_before(v, loop) for v in op.operands):
        return False
    op.move_before(loop)
    return True
