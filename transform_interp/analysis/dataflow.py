"""Which ops compute a value, and which use it, past the ops that only pass it on."""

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
        return [maker for value in yielded for maker in producers(user, value)]
    return [op]


def memory_space(tensor: ir.Value) -> ir.Attribute | None:
    """The space that the kernel, or a statement, chose for the tensor's buffer."""
    earlier: ir.Value | None = tensor
    while earlier is not None:
        op, loop = ops.producer(earlier), Loop.of_argument(earlier)
        if op is not None and op.name == "bufferization.alloc_tensor":
            return op.attributes.get("memory_space")
        if loop is not None:
            earlier = loop.inits[ops.position(earlier) - 1]
        elif op is not None and op.name in _TENSOR_VIEWS and op.name != "tensor.insert_slice":
            earlier = op.operands[0]
        else:
            earlier = destination(earlier)
    return None


def consumers(op: ir.Operation) -> list[ir.Operation]:
    written = [a.buffer for a in effects.own_accesses(op) if a.writes and a.buffer is not None]
    written += [result for result in op.results if ops.is_memref(result)]
    readers = (reader for buffer in written for reader in _touching(buffer, writes=False))
    found = [reader for reader in readers if ops.compare_order(op, reader) < 0]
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
                found.append(user)
    return found


def _touching(view: ir.Value, writes: bool) -> list[ir.Operation]:
    """The ops that write, or else read, any view of the same buffer, in source order."""
    buffer = effects.underlying(view)
    views = set(effects.views_of(buffer))
    found = [
        op
        for op in effects.buffer_users(buffer)
        if op.name != "memref.dealloc"
        and any(
            a.buffer in views and (a.writes if writes else a.reads)
            for a in effects.own_accesses(op)
        )
    ]
    return sorted(found, key=ops.SOURCE_ORDER)
