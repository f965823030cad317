"""Moves small temporaries to the stack, from where LLVM can promote them to registers."""

import math

from mlir import ir
from mlir.dialects import memref

from ...analysis import effects
from ...payload import ops

_MOST_BYTES, _MOST_IN_A_FUNCTION = 1024, 16


def move_to_stack(module: ir.Operation) -> None:
    for function in ops.functions(module).values():
        small = [op for op in ops.walk(function) if op.name == "memref.alloc" and _is_small(op)]
        for op in small[:_MOST_IN_A_FUNCTION]:
            frees = [
                user for user in effects.buffer_users(op.result) if user.name == "memref.dealloc"
            ]
            if [free.block for free in frees] == [op.block] and effects.escape(op.result) is None:
                with ir.InsertionPoint.at_block_begin(ops.body(function)), op.location:
                    slot = memref.AllocaOp(
                        op.result.type, [], [], alignment=op.attributes.get("alignment")
                    )
                frees[0].erase()
                op.result.replace_all_uses_with(slot.result)
                op.erase()


def _is_small(allocation: ir.Operation) -> bool:
    kind, size = allocation.result.type, ops.element_bytes(allocation.result.type.element_type)
    fixed = not len(allocation.operands) and ops.has_plain_layout(allocation.result)
    return fixed and size is not None and math.prod(kind.shape) * size <= _MOST_BYTES
