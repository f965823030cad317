"""Prepares a loop to run on several threads: each gets its own copy of the scratch buffers."""

from mlir import ir

from ..analysis import dependence, effects
from ..analysis.independence import dependence_across
from ..ir import ops
from ..ir.loop import Loop
from ..support.errors import Refusal
from .context import TransformContext
from .loop_forms.early_exits import check_runs_to_end
from .pipelining.plan import InPipeline
from .pipelining.ring import release_if_unused, replace_within, rings_of, why_shared
from .rewriting import loops
from .sliding.kept_rows import KEPT_ROWS


def check_independent(context: TransformContext, loop: Loop) -> list[ir.Operation]:
    """Refuses if the iterations cannot run in parallel. Returns the allocations to privatize."""
    if context.tracker.fact(loop.op, InPipeline):
        fix = "write parallel before pipeline"
        raise Refusal("the loop is part of a pipeline", context.quote(loop.op), fix=fix)
    check_runs_to_end(context, loop)
    loops.check_carries_nothing(context, loop, fix="for a reduction, use split_reduction")
    written = (a.buffer for a in effects.accesses(loop.op) if a.writes and a.buffer is not None)
    allocs = dict.fromkeys(ops.producer(effects.underlying(v), *ops.ALLOCATIONS) for v in written)
    outside = (op for op in allocs if op and not ops.contains(loop.op, op))
    rings = [op for op, ring in rings_of(context, loop.op).items() if ring.depth > 1]
    private = [op for op in outside if op in rings or why_shared(context, op, loop.op) is None]
    aliasing, relation = context.aliasing(loop.op), dependence.later(loop)
    if hazard := dependence_across(aliasing, loop.op, lambda *_: relation, private):
        if any(KEPT_ROWS in access.op.attributes for access in hazard):
            cause = (
                "a window slides along this loop, so each iteration needs rows of the one before"
            )
            fix = "tile the rows twice, and slide at the inner loop"
            raise Refusal(cause, context.quote(hazard[0].op), fix=fix)
        raise Refusal(
            "two iterations may touch the same memory",
            *context.quote_hazard(*hazard),
            fix="choose a loop over a parallel dimension, or use split_reduction",
        )
    return private


def privatize_in_body(
    context: TransformContext, allocation: ir.Operation, loop: ir.Operation
) -> None:
    """Gives each iteration of a parallel loop its own copy of the allocation, or refuses."""
    if ops.contains(loop, allocation):
        return
    if refusal := why_shared(context, allocation, loop):
        raise refusal
    with ir.InsertionPoint.at_block_begin(ops.body(loop)):
        privatize(context, allocation, Loop(loop))


def privatize(context: TransformContext, allocation: ir.Operation, loop: Loop) -> None:
    """Gives the loop its own copy of the allocation, made at the insertion point."""
    replace_within(context, loop, allocation.result, context.tracker.clone(allocation).result)
    release_if_unused(context, allocation)
