"""Which ops fusion looks through, and which lie in its way."""

from collections.abc import Callable

from mlir import ir

from ...analysis import dataflow, effects
from ...ir import ops
from ...ir.reshapes import MEMREF_RESHAPES, TENSOR_RESHAPES
from ...ir.slices import SLICES, Slice
from ...ir.structured import Structured, is_structured
from ...support.errors import Refusal
from ..context import TransformContext

_MAX_QUOTED = 3


def is_rearrangement(op: ir.Operation) -> bool:
    """Whether the op only moves a tensor's elements: a reshape, transpose, broadcast or copy."""
    if op.name in TENSOR_RESHAPES:
        return True
    if not is_structured(op) or len(op.results) != 1 or len(op.operands) != 2:
        return False
    linalg = Structured(op)
    copies = len(ops.children(linalg.body)) == 1 and linalg.yielded == [linalg.body.arguments[0]]
    return copies and ops.is_tensor(op.operands[0]) and linalg.overwrites(1)


def quotes(context: TransformContext, in_the_way: list[ir.Operation]) -> list[str]:
    return [context.quote(op, "in the way") for op in in_the_way[:_MAX_QUOTED]]


def not_used_by_loop(
    context: TransformContext, producer: ir.Operation, loops: list[ir.Operation]
) -> Refusal:
    """The refusal for a producer whose result the loops do not use, or only through other ops."""
    cause = f"the loop does not use the result of {producer.name}"
    around = {op for loop in loops for op in ops.ancestors(loop) if op.name == "scf.for"}
    path = _path(producer, lambda op: op in around or any(ops.contains(each, op) for each in loops))
    steps = [op for op in reversed(path or []) if not op.name.endswith(".yield")]
    # A slice or a cast is in the way only of an initial value.
    blockers = [op for op in steps if not (is_rearrangement(op) or _is_view(op))]
    blockers = blockers or [op for op in steps if ops.is_tensor(op.operands[0])]
    if not blockers:
        fix = "tile the op that uses this result, and fuse into one of its loops"
        return Refusal(cause, context.quote(producer), context.quote(loops[0], "loop"), fix=fix)
    name = blockers[0].name
    if name in MEMREF_RESHAPES:
        fix = "fuse before bufferize(), since fusion looks through reshapes only of tensors"
    elif is_structured(blockers[0]) or name == "tensor.pad":
        fix = f"fuse that {name} first, or fuse a handle that names both"
    else:
        fix = f"{name} cannot be fused, so leave the producer outside the loop"
    cause += f" directly, but through {name}"
    return Refusal(cause, context.quote(producer), *quotes(context, blockers), fix=fix)


def _path(
    start: ir.Operation, is_goal: Callable[[ir.Operation], bool]
) -> list[ir.Operation] | None:
    """The ops between `start` and the nearest goal that depends on it."""
    reached: dict[ir.Operation, list[ir.Operation]] = {start: []}
    pending = [start]
    for op in pending:
        for user in _next_ops(op):
            if is_goal(user):
                return reached[op]
            if user not in reached:
                reached[user] = [*reached[op], user]
                pending.append(user)
    return None


def _is_view(op: ir.Operation) -> bool:
    return op.name == "tensor.cast" or (op.name in SLICES and Slice(op).is_dense)


def _next_ops(op: ir.Operation) -> list[ir.Operation]:
    if is_structured(op) and not len(op.results):
        views = effects.views_of(effects.underlying(op.operands[len(op.operands) - 1]))
        reshapes = [view for value in views if (view := ops.producer(value, *MEMREF_RESHAPES))]
        return reshapes + [o for o in dataflow.consumers(op) if not _reads_any(o, reshapes)]
    if op.name in MEMREF_RESHAPES:
        return effects.buffer_users(op.result)
    if op.name.endswith(".yield") or op.parent.name.startswith(("linalg.", "tensor.")):
        return [op.parent]
    users = (user for result in op.results for user in ops.users(result))
    return [user for user in users if user.name != "tensor.dim"]


def _reads_any(op: ir.Operation, reshapes: list[ir.Operation]) -> bool:
    return any(op in effects.buffer_users(reshape.result) for reshape in reshapes)
