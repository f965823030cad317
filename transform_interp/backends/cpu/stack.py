"""Chooses between the stack and the heap.

Small temporaries go to the stack, from where LLVM can promote them to registers. A kernel's own
`memref.alloca`s go to the heap if they could overflow the stack, which no guard could catch.
"""

import math

from mlir import ir
from mlir.dialects import memref

from ...analysis import effects
from ...ir import ops
from ...ir.handles import Tracker
from ...transforms.buffers.lifetime import place_deallocations

_MAX_BYTES, _MAX_IN_A_FUNCTION = 1024, 16
_MAX_ALLOCA_BYTES = 64 << 10


def move_to_heap(module: ir.Operation) -> None:
    risky = [op for op in ops.walk(module) if op.name == "memref.alloca" and _may_overflow(op)]
    allocations = []
    for op in risky:
        attributes = {name: op.attributes[name] for name in op.attributes}
        with ir.InsertionPoint(op), op.location:
            new = ir.Operation.create("memref.alloc", op.results.types, op.operands, attributes)
        Tracker().supersede(op, new)
        allocations.append(new.operation)
    place_deallocations(module, allocations)


def _may_overflow(op: ir.Operation) -> bool:
    """An alloca outside a function's first block may run repeatedly, growing the stack."""
    runs_once = op.parent.name == "func.func" and op.block == ops.body(op.parent)
    return not (runs_once and _is_small(op, _MAX_ALLOCA_BYTES))


def move_to_stack(module: ir.Operation) -> None:
    for function in ops.functions(module).values():
        small = [op for op in ops.walk(function) if op.name == "memref.alloc" and _is_small(op)]
        for op in small[:_MAX_IN_A_FUNCTION]:
            frees = [u for u in effects.buffer_users(op.result) if u.name == "memref.dealloc"]
            if [free.block for free in frees] == [op.block] and effects.escape(op.result) is None:
                alignment = op.attributes.get("alignment")
                with ir.InsertionPoint.at_block_begin(ops.body(function)), op.location:
                    alloca = memref.AllocaOp(op.result.type, [], [], alignment=alignment)
                frees[0].erase()
                Tracker().supersede(op, alloca.operation)


def _is_small(allocation: ir.Operation, limit: int = _MAX_BYTES) -> bool:
    size = ops.element_bytes(allocation.result.type.element_type)
    fixed = not len(allocation.operands) and ops.has_plain_layout(allocation.result)
    return fixed and size is not None and math.prod(allocation.result.type.shape) * size <= limit
