"""Puts the results of the new loop nest in place of the kernel's reductions."""

from collections.abc import Collection, Iterable

from mlir import ir
from mlir.dialects import arith

from ...analysis import effects
from ...analysis.linear import destination, size_of
from ...ir import ops
from ...ir.handles import Tracker
from ...ir.reshapes import Reshape
from ..rewriting import build
from .reading import asserts
from .regrouping import given_sizes


def bypass_sizes(tracker: Tracker, fused: Iterable[ir.Operation]) -> None:
    """Takes the sizes of each op's results from its operands, so that no size needs the op."""
    for op in sorted(fused, key=ops.SOURCE_ORDER, reverse=True):
        for result in op.results:
            for user in ops.users(result):
                axis = ops.constant(user.operands[1]) if user.name == "tensor.dim" else None
                if axis is not None and 0 <= axis < result.type.rank:
                    with ir.InsertionPoint(user), user.location:
                        user.result.replace_all_uses_with(_size(result, axis))
                    tracker.erase(user)


def _size(value: ir.Value, axis: int) -> ir.Value:
    op = value.owner.operation
    if op.name == "tensor.reshape" and (sizes := given_sizes(op)):
        return build.as_indices(sizes[axis])
    if op.name != "tensor.collapse_shape":
        earlier = op.operands[0] if op.name == "tensor.cast" else destination(value)
        return build.index(size_of(value if earlier is None else earlier, axis))
    size = build.constant(1)
    for part in Reshape(op).groups[axis]:
        size = arith.muli(size, build.index(size_of(op.operands[0], part)))
    return size


def dependents(values: Collection[ir.Value], last: ir.Operation) -> list[ir.Operation]:
    """The ops of its block before `last` that need any of `values`, in order."""
    found: set[ir.Operation] = set()
    pending = list(values)
    while pending:
        for user in ops.users(pending.pop()):
            op = ops.ancestor_in(last.block, user)
            if op is not None and op not in found and op.is_before_in_block(last):
                found.add(op)
                pending += op.results
    return sorted(found, key=ops.SOURCE_ORDER)


def can_move(op: ir.Operation) -> bool:
    return not effects.without_assertions(effects.accesses(op))


def erase_unused(
    tracker: Tracker, fused: Iterable[ir.Operation], successors: dict[ir.Operation, ir.Operation]
) -> None:
    """Erases the fused ops that nothing uses, and the blank tensors that only they used."""
    pending = set(fused)
    while unused := [op for op in pending if ops.is_unused(op) and not asserts(op)]:
        for op in unused:
            makers = (
                ops.producer(operand, "tensor.empty", "linalg.fill") for operand in op.operands
            )
            pending = (pending | set(filter(None, makers))) - {op}
            tracker.replace(op, [successors[op]] if op in successors else [])
