"""Chooses between the stack and the heap.

Small temporaries go to the stack, from where LLVM can promote them to registers. A kernel's own
`memref.alloca`s go to the heap if they could overflow the stack, which no guard could catch.

An alloca that may run repeatedly would grow the stack, so it is treated as a heap allocation until
each thread's code is a function of its own. It then returns to the stack, at that function's start.
"""

import math

from mlir import ir
from mlir.dialects import memref

from ...analysis import effects
from ...ir import ops
from ...ir.handles import Tracker
from ...transforms.buffers.lifetime import place_deallocations
from ...transforms.buffers.scopes import inline_scopes

MAX_STACK_BYTES, _MAX_IN_A_FUNCTION = 1024, 16
_MAX_ALLOCA_BYTES = 64 << 10  # of one alloca, and of all that return to one function's stack
_WAS_ALLOCA = "transform_interp.was_alloca"


def move_to_heap(module: ir.Operation) -> None:
    inline_scopes(module)
    risky = [op for op in ops.walk(module) if op.name == "memref.alloca" and _may_overflow(op)]
    allocations = []
    for op in risky:
        attributes = {name: op.attributes[name] for name in op.attributes}
        attributes[_WAS_ALLOCA] = ir.UnitAttr.get()
        with ir.InsertionPoint(op), op.location:
            new = ir.Operation.create("memref.alloc", op.results.types, op.operands, attributes)
        Tracker().supersede(op, new)
        allocations.append(new.operation)
    place_deallocations(module, allocations)


def _may_overflow(op: ir.Operation) -> bool:
    """An alloca outside a function's first block may run repeatedly, growing the stack."""
    runs_once = op.parent.name == "func.func" and op.block == ops.body(op.parent)
    return not (runs_once and _bytes(op) <= _MAX_ALLOCA_BYTES)


def move_to_stack(module: ir.Operation) -> None:
    for function in ops.functions(module).values():
        allocations = [op for op in ops.walk(function) if op.name == "memref.alloc"]
        chosen, room = (
            [op for op in allocations if _bytes(op) <= MAX_STACK_BYTES],
            _MAX_ALLOCA_BYTES,
        )
        del chosen[_MAX_IN_A_FUNCTION:]
        for op in allocations:
            if _WAS_ALLOCA in op.attributes and op not in chosen and _bytes(op) <= room:
                chosen.append(op)
                room -= int(_bytes(op))
        for op in chosen:
            frees = [u for u in effects.buffer_users(op.result) if u.name == "memref.dealloc"]
            if [free.block for free in frees] == [op.block] and effects.escape(op.result) is None:
                alignment = op.attributes.get("alignment")
                with ir.InsertionPoint.at_block_begin(ops.body(function)), op.location:
                    alloca = memref.AllocaOp(op.result.type, [], [], alignment=alignment)
                frees[0].erase()
                Tracker().supersede(op, alloca.operation)


def _bytes(allocation: ir.Operation) -> float:
    """The size of a row-major allocation; infinite if it is not a constant."""
    size = ops.element_bytes(allocation.result.type.element_type)
    if size is None or len(allocation.operands):
        return math.inf
    return math.prod(allocation.result.type.shape) * size
