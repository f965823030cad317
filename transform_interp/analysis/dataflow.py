"""Which ops compute a value, and which use it, looking through views, loops and branches."""

from mlir import ir

from ..ir import ops
from ..ir.loop import Loop
from ..ir.reshapes import TENSOR_RESHAPES
from . import effects
from .linear import destination

_TENSOR_VIEWS = (*TENSOR_RESHAPES, "tensor.cast", "tensor.extract_slice", "tensor.insert_slice")


def producers(user: ir.Operation, value: ir.Value) -> list[ir.Operation]:
    if ops.is_memref(value):
        writers = [op for op in _touching(value, writes=True) if ops.compare_order(op, user) < 0]
        return writers[-1:]
    op, number = ops.producer(value), ops.position(value)
    if op is None:
        loop = Loop.of_argument(value)
        return producers(user, loop.inits[number - 1]) if loop and number else []
    if op.name in _TENSOR_VIEWS:
        return producers(user, op.operands[0])
    if op.name in ("scf.for", "scf.if"):
        yielded = (end.operands[number] for end in ops.terminators(op))
        return [source for value in yielded for source in producers(user, value)]
    return [op]


def memory_space(tensor: ir.Value) -> ir.Attribute | None:
    """The memory space that the kernel, or a statement, chose for the tensor's buffer."""
    earlier: ir.Value | None = tensor
    while earlier is not None:
        op = ops.producer(earlier)
        if op is not None and op.name == "bufferization.alloc_tensor":
            return op.attributes.get("memory_space")
        if loop := Loop.of_argument(earlier):
            earlier = loop.inits[ops.position(earlier) - 1]
        elif op is not None and op.name in _TENSOR_VIEWS and op.name != "tensor.insert_slice":
            earlier = op.operands[0]
        else:
            earlier = destination(earlier)
    return None


def consumers(op: ir.Operation) -> list[ir.Operation]:
    written = [*effects.written_buffers(op), *filter(ops.is_memref, op.results)]
    readers = (reader for buffer in written for reader in _touching(buffer, writes=False))
    users = [reader for reader in readers if ops.compare_order(op, reader) < 0]
    reached = [result for result in op.results if not ops.is_memref(result)]
    for value in reached:
        for user, number in ops.uses(value):
            if user.name in _TENSOR_VIEWS:
                reached += [user.result] if number == 0 else []
            elif user.name == "scf.for" and number > 2:
                reached.append(Loop(user).carried[number - 3])
            elif user.name == "scf.yield" and user.parent.name in ("scf.for", "scf.if"):
                reached.append(user.parent.results[number])
            elif user.name not in ("tensor.dim", "func.return"):
                users.append(user)
    return users


def _touching(view: ir.Value, writes: bool) -> list[ir.Operation]:
    """The ops that write (or, if not `writes`, read) any view of the buffer, in source order."""
    buffer = effects.underlying(view)
    views = set(effects.views_of(buffer))
    users = (op for op in effects.buffer_users(buffer) if op.name != "memref.dealloc")
    accesses = (a for op in users for a in effects.own_accesses(op) if a.buffer in views)
    matching = {a.op for a in accesses if (a.writes if writes else a.reads)}
    return sorted(matching, key=ops.SOURCE_ORDER)
