"""Finds the conversions between tensors and buffers, in partly bufferized IR, that need no copy.

Upstream's bufferization leaves them at a function's boundary, without the attributes that say so.
"""

from mlir import ir

from ...analysis import effects
from ...analysis.aliasing import Aliasing
from ...analysis.flow import Flow
from ...ir import ops


def skip_needless_copies(module: ir.Operation) -> None:
    for op in ops.walk(module):
        if op.name == "bufferization.to_tensor" and _returns_new_buffer(op):
            op.attributes["restrict"] = op.attributes["writable"] = ir.UnitAttr.get()
        elif op.name == "bufferization.to_buffer" and _is_only_read(op):
            op.attributes["read_only"] = ir.UnitAttr.get()


def _returns_new_buffer(to_tensor: ir.Operation) -> bool:
    users = ops.users(to_tensor.result)
    if [user.name for user in users] != ["func.return"]:
        return False
    made = [
        root.allocation for root in Aliasing(users[0].parent, set()).roots(to_tensor.operands[0])
    ]
    if any(op is None or op.name != "memref.alloc" for op in made):
        return False
    flow = Flow([op.result for op in filter(None, made)], ops.functions(ops.module_of(to_tensor)))
    is_returned_once = sum(value in flow.values for value in users[0].operands) == 1
    if not is_returned_once or flow.is_freed or flow.is_stored or to_tensor.block != users[0].block:
        return False
    after = ops.between(to_tensor, users[0])[1:-1]
    return not any(
        access.writes
        for op in after
        if op.name != to_tensor.name
        for access in effects.accesses(op)
    )


def _is_only_read(to_buffer: ir.Operation) -> bool:
    flow = Flow([to_buffer.result], ops.functions(ops.module_of(to_buffer)))
    if flow.is_freed or flow.is_stored or flow.is_lent:
        return False
    if any(op.name in ("func.return", "bufferization.to_tensor") for op in flow.users):
        return False
    writes = (a.buffer for op in flow.users for a in effects.own_accesses(op) if a.writes)
    return not any(buffer is None or buffer in flow.values for buffer in writes)
