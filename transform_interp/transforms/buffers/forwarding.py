"""Removes what upstream's bufferization leaves of a tensor that was updated in place.

Where static and dynamic sizes meet, casts keep canonicalization from seeing that a buffer only
passes through an op, and then that it is copied onto itself. Such a copy would count as a hazard.

    %r = scf.if %c { ...; yield cast(%b) } else { ...; yield cast(%b) }    ->    scf.if %c { ... }
    memref.copy cast(%r), %b
"""

from mlir import ir

from ...analysis.windows import window_of
from ...ir import ops
from ...ir.handles import Tracker
from ...ir.loop import Loop
from ..rewriting import build


def forward_buffers(tracker: Tracker, module: ir.Operation) -> None:
    """It leaves unused results behind, for the next clean-up."""
    for op in ops.walk(module, ir.WalkOrder.POST_ORDER):
        if op.name == "scf.if":
            _forward_through_branches(op)
        elif op.name == "scf.for":
            _forward_through_loop(Loop(op))
    for copy in ops.walk(module):
        if copy.name == "memref.copy" and all(map(ops.is_ranked, copy.operands)):
            source, target = map(window_of, copy.operands)
            if source.kept == target.kept and source.same_box(target):
                tracker.erase(copy)


def _forward_through_branches(branch: ir.Operation) -> None:
    for result, *yielded in zip(branch.results, *(end.operands for end in ops.terminators(branch))):
        first, second = map(_without_casts, yielded)
        if first == second and _can_cast(first, result):
            with ir.InsertionPoint(branch), branch.location:
                result.replace_all_uses_with(build.cast(first, result.type))


def _forward_through_loop(loop: Loop) -> None:
    for init, carried, yielded, result in zip(
        loop.inits, loop.carried, loop.yielded, loop.op.results
    ):
        if ops.is_memref(init) and _without_casts(yielded) in (carried, _without_casts(init)):
            carried.replace_all_uses_with(init)
            result.replace_all_uses_with(init)


def _without_casts(value: ir.Value) -> ir.Value:
    while (cast := ops.producer(value, "memref.cast")) is not None:
        value = cast.operands[0]
    return value


def _can_cast(value: ir.Value, like: ir.Value) -> bool:
    """Casts led from one type to the other, so one cast does too, if both have a rank."""
    return ops.is_memref(value) and ops.is_ranked(value) and ops.is_ranked(like)
