"""Removes `memref.alloca_scope`, which hides a copy and its use from a pipeline."""

from mlir import ir

from ...ir import ops
from ...ir.handles import Tracker
from ..rewriting import build


def inline_scope(tracker: Tracker, scope: ir.Operation) -> None:
    """Replaces the scope by its body. Any alloca in it then lasts until the function returns."""
    *body, end = ops.children(ops.body(scope))
    for op in body:
        op.move_before(scope)
    build.replace_uses(scope.results, list(end.operands))
    tracker.erase(scope)


def inline_scopes(module: ir.Operation) -> None:
    """For a backend, which places allocas itself. Upstream cannot lower a loop in a scope."""
    for op in ops.walk(module):
        if op.name == "memref.alloca_scope":
            inline_scope(Tracker(), op)
