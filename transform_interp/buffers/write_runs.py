"""Shows one-shot bufferization a run of writes to one tensor as a single write.

Its analysis is cubic in the length of such a run, and a vectorized tile has one write for each
row. Every write after the first is plainly in place, so those go straight to a stand-in buffer,
which is swapped afterwards for the buffer that the first write got.
"""

from mlir import ir
from mlir.dialects import memref

from ..handles.tracker import Tracker
from ..payload import ops

_STAND_IN = "transform_interp.buffer_of_previous_write"
_TENSOR_WRITES = ("vector.transfer_write", "tensor.insert")
_BUFFER_WRITES = ("vector.transfer_write", "memref.store")


def shorten_write_runs(tracker: Tracker, module: ir.Operation) -> None:
    writes = [op for op in ops.walk(module) if op.name in _TENSOR_WRITES]
    for block in dict.fromkeys(op.block for op in writes):
        first = stand_in = None
        for op in ops.children(block):
            if op.name not in _TENSOR_WRITES or not len(op.results):
                touches_tensors = len(op.regions) or any(map(ops.is_ranked, op.operands))
                first = None if touches_tensors else first
            elif first is None or ops.uses(first.result) != [(op, 1)]:
                first, stand_in = op, None
            else:
                stand_in = stand_in or _stand_in_after(first)
                _write_to(tracker, op, stand_in)


def restore_write_runs(module: ir.Operation) -> None:
    previous = None
    for op in ops.walk(module):
        if op.name in _BUFFER_WRITES:
            previous = op
        elif op.name == _STAND_IN and previous is not None:
            op.result.replace_all_uses_with(previous.operands[1])
            op.erase()


def _stand_in_after(write: ir.Operation) -> ir.Value:
    kind = ir.MemRefType.get(write.result.type.shape, write.result.type.element_type)
    return ir.Operation.create(_STAND_IN, [kind], ip=ir.InsertionPoint.after(write)).result


def _write_to(tracker: Tracker, write: ir.Operation, buffer: ir.Value) -> None:
    value, tensor, *rest = write.operands
    with ir.InsertionPoint(write), write.location:
        if write.name == "tensor.insert":
            new = memref.StoreOp(value, buffer, rest).operation
        else:
            attributes = {name: write.attributes[name] for name in write.attributes}
            new = ir.Operation.create(write.name, [], [value, buffer, *rest], attributes).operation
    write.result.replace_all_uses_with(tensor)
    tracker.replace(write, [new])
