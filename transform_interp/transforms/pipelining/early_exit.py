"""Decides how a stage learns that a while loop has ended (see `Loop.continues`).

If the loop's condition does not depend on the compute, as in a walk along a linked list, a fetch
tests it for itself. Otherwise it is not known yet, and the fetch runs regardless. That is allowed
if it only fills rings and cannot fault, so that a fetch too many changes nothing:

    while k < dim(x) and error > tolerance:     # fetches x[k + 1] if k + 1 < dim(x)
        copy x[k] -> ring; error = ...
"""

from collections.abc import Iterable

from mlir import ir

from ...analysis import effects
from ...analysis.speculation import may_fault
from ...ir import ops
from ...support.errors import Refusal
from ..context import TransformContext
from .body import LoopBody
from .ring import Ring


def ignores_exit(context: TransformContext, body: LoopBody, fetch: Iterable[int]) -> bool:
    """Whether a fetch runs without testing the condition. `fetch` are its ops if it does."""
    deciding = sorted(body.closure_of([body.loop.continues])[0])
    reads = [access for _, access in body.accesses_at(deciding)]
    writes = effects.without_assertions([a for _, a in body.accesses_at(body.writers) if a.writes])
    if body.writers.isdisjoint(deciding) and not body.aliasing.first_conflict(reads, writes):
        return False
    unsafe = next((op for position in fetch for op in _unsafe(context, body, position)), None)
    if unsafe is None:
        return True
    ordinary = [access for access in writes if not _is_scratch(context, body, access)]
    if body.writers.isdisjoint(deciding) and not body.aliasing.first_conflict(reads, ordinary):
        return False  # it depends on what is fetched, which the fetch can read too
    raise Refusal(
        "the loop's condition depends on its compute, so a fetch may run for an iteration that "
        f"never comes, and then {unsafe.name} may fault or change memory that is not a ring",
        context.quote(unsafe),
        fix="make the condition also test the counter against the size of what is fetched",
    )


def _unsafe(context: TransformContext, body: LoopBody, position: int) -> list[ir.Operation]:
    top = body.ops[position]
    written = [
        a.op for a in body.accesses[position] if a.writes and not _is_scratch(context, body, a)
    ]
    return written or [op for op in ([] if top in body.opened else ops.walk(top)) if may_fault(op)]


def _is_scratch(context: TransformContext, body: LoopBody, access: effects.Access) -> bool:
    """Whether the access is to a buffer whose contents last no longer than an iteration."""
    if (allocation := body.allocation(access)) is None:
        return False
    ring = context.tracker.fact(allocation, Ring)
    rotates = ring is not None and ring.depth > 1 and body.loop.op in ring.loop.live()
    return rotates or ops.contains(body.loop.op, allocation)
