"""Follows a buffer forwards: every value that may come to refer to it, and every use of those."""

from collections.abc import Iterable, Mapping

from mlir import ir

from ..ir import op_models, ops
from ..ir.structured import is_structured
from . import effects

_FREES = ("memref.dealloc", "memref.realloc", "bufferization.dealloc")
_JUMPS = ("cf.br", "cf.cond_br", "cf.switch")
_YIELDS = ("scf.yield", "scf.condition", "affine.yield", "memref.alloca_scope.return")


class Flow:
    """`values` may refer to the buffer, and `users` use them for more than a view or a size.

    The flags say whether the kernel may free the buffer (`is_freed`), store a reference to it
    (`is_stored`), pass it to unknown code that may keep using it (`is_lent`), or refer to it
    through another base address (`is_shifted`).
    """

    def __init__(self, buffers: Iterable[ir.Value], functions: Mapping[str, ir.Operation]) -> None:
        self.values = dict.fromkeys(buffers)
        self.users: dict[ir.Operation, None] = {}
        self.is_freed = self.is_stored = self.is_lent = self.is_shifted = False
        self._functions = functions
        self._calls: dict[ir.Operation, list[ir.Operation]] = {}  # by callee
        self._returned: dict[ir.Operation, set[int]] = {}
        pending = list(self.values)
        for value in pending:
            for op, number in ops.uses(value):
                for derived in self._follow(op, number):
                    if derived not in self.values and _may_refer(derived):
                        self.values[derived] = None
                        pending.append(derived)

    def _follow(self, op: ir.Operation, number: int) -> list[ir.Value]:
        name = op.name
        if effects.makes_view(op, number):
            self.is_shifted |= name == "memref.view" or op_models.added(op) is not None
            return [effects.view_made(op, number)]
        if effects.is_inspection(op):
            return []
        self.users[op] = None
        if name == "bufferization.to_tensor" or ops.is_tensor(op.operands[number]):
            # The user's compiler will bufferize these ops, perhaps in place.
            self.is_shifted = True
            return ops.defined_values(op)
        if name in _FREES:
            self.is_freed = True
        elif name in op_models.STORES:
            self.is_stored |= number == 0 and name in ("memref.store", "affine.store")
        elif name in _YIELDS:
            return _yielded_to(op, number)
        elif name == "scf.for":
            return [ops.body(op).arguments[number - 2], op.results[number - 3]]
        elif name in ("scf.while", "affine.for", "arith.select"):
            return ops.defined_values(op)
        elif name in _JUMPS:
            return [argument for block in op.successors for argument in block.arguments]
        elif name == "func.return":
            self._returned.setdefault(op.parent, set()).add(number)
            return [call.results[number] for call in self._calls.get(op.parent, ())]
        elif name == "func.call" and ops.has_body(callee := self._functions[ops.callee_name(op)]):
            self._calls.setdefault(callee, []).append(op)
            returned = (op.results[n] for n in self._returned.get(callee, ()))
            return [ops.body(callee).arguments[number], *returned]
        elif not (is_structured(op) or name in op_models.LOADS or op_models.complete(op)):
            buffers = [value for value in ops.defined_values(op) if ops.is_memref(value)]
            self.is_lent, self.is_shifted = True, self.is_shifted or bool(buffers)
            return buffers
        return []


def _may_refer(value: ir.Value) -> bool:
    return ops.is_memref(value) or ops.is_tensor(value)


def _yielded_to(end: ir.Operation, number: int) -> list[ir.Value]:
    holder = end.parent
    if end.name == "scf.condition":
        return [ops.body(holder, 1).arguments[number - 1], holder.results[number - 1]]
    if holder.name == "scf.while":
        return [ops.body(holder).arguments[number]]
    if holder.name in ("scf.for", "affine.for"):
        return [ops.body(holder).arguments[number + 1], holder.results[number]]
    return [holder.results[number]]
