"""Removes `memref.alloca_scope`, which hides a copy and its use from a pipeline."""

from mlir import ir

from ...ir import ops, places
from ...ir.handles import Tracker
from ..context import TransformContext
from ..rewriting import build


def _inline(tracker: Tracker, scope: ir.Operation) -> None:
    """Replaces the scope by its body. Any alloca in it then lasts until the function returns."""
    *body, end = ops.children(ops.body(scope))
    for op in body:
        op.move_before(scope)
    build.replace_uses(scope.results, list(end.operands))
    tracker.erase(scope)


def open_scopes(context: TransformContext, loop: ir.Operation) -> None:
    """Inlines the scopes of the loop's body, unless the size of an alloca in one varies.

    Each alloca then counts as the running statement's, so it leaves the loop with the rings when
    the schedule ends, and does not take more of the stack in each iteration.
    """
    for scope in (op for op in ops.walk(loop) if op.name == "memref.alloca_scope"):
        allocas = [op for op in ops.walk(scope) if op.name == "memref.alloca"]
        varies = any(ops.defined_inside(size, loop) for op in allocas for size in op.operands)
        if scope.parent == loop and not varies and all(op.parent == scope for op in allocas):
            for op in allocas:
                op.location = places.made_by(
                    context.call.name, context.call.place.line, op.location
                )
            _inline(context.tracker, scope)


def inline_scopes(module: ir.Operation) -> None:
    """For a backend, which places allocas itself. Upstream cannot lower a loop in a scope."""
    for op in ops.walk(module):
        if op.name == "memref.alloca_scope":
            _inline(Tracker(), op)
