"""From which op to which a buffer needs its bytes.

The rule: a buffer is live from its first use to its last, and a transfer uses it until its wait.
Both ends are ops of one block, so a use inside a loop counts as the whole loop:

    %a = memref.alloc()            // hoisted, but not live yet
    scf.for ... { uses of %b }
    memref.dma_start ..., %a       // the first op
    scf.for ... { uses of %a }     // the last op
    memref.dealloc %a

Each run of an allocation gets the same bytes, so a buffer must not outlive the iteration or the
call that allocates it.
"""

from dataclasses import dataclass

from mlir import ir

from ...analysis import effects, pairing
from ...analysis.coverage import carried_read
from ...analysis.flow import Flow
from ...ir import op_models, ops, transfers
from ...ir.loop import LOOPS, Loop, loops_around
from ...ir.structured import is_structured
from ...support.errors import Refusal
from ..buffers.lifetime import escapes
from ..context import TransformContext
from ..pipelining.ring import release_if_unused, replace_within

_JUMPS = ("cf.br", "cf.cond_br", "cf.switch")
_PASS_ON = ("scf.", "cf.", "affine.for", "affine.yield", "arith.select", "func.return")


@dataclass(frozen=True)
class Span:
    first: ir.Operation
    last: ir.Operation


def function_of(op: ir.Operation) -> ir.Operation:
    if (function := next((o for o in ops.ancestors(op) if o.name == "func.func"), None)) is None:
        raise Refusal("it is allocated outside any func.func", op=op)
    return function


def flow_of(allocation: ir.Operation) -> Flow:
    return Flow([allocation.result], ops.functions(function_of(allocation).parent))


def span_of(allocation: ir.Operation, returning: ir.Operation | None = None) -> Span | None:
    """None if the buffer must be kept throughout. Only the function `returning` may return it."""
    flow, function = flow_of(allocation), function_of(allocation)
    _check_stays(allocation, flow, None if function == returning else function)
    frees = [op for op in flow.users if op.name == "memref.dealloc"]
    users = [op for op in flow.users if op not in frees]
    is_lent, may_be_in_flight = any(_may_keep(op) for op in users), False
    for start in [op for op in users if transfers.kind(op) in transfers.STARTS]:
        waits, scope = pairing.completion(start).waits, pairing.scope_of(start)
        if not waits and scope.name != "func.func":  # a pipeline awaits all that it starts
            waits = (ops.terminator(ops.body(scope)),)
        users += waits
        may_be_in_flight |= not waits
    frees, users = ([op for op in some if ops.contains(function, op)] for some in (frees, users))
    if is_lent or may_be_in_flight:
        users += frees
    block = _block_around(allocation, users)
    if not any(op.block == block for op in frees):
        if may_be_in_flight and loops_around(allocation, LOOPS):
            raise _outlives_iteration(allocation, "a transfer of it may be in flight")
        if may_be_in_flight:
            return None
        users += [ops.terminator(block)] if is_lent else []
    if block.owner.operation.name == "scf.execute_region":  # copies may be in flight until its end
        users.append(ops.terminator(block))
    if len(block.region.blocks) > 1 and escapes(flow, block):
        if block != block.region.blocks[0] and any(op.name in _JUMPS for op in users):
            raise _outlives_iteration(allocation, "it is passed to another block")
        return None
    ends = [ops.ancestor_in(block, op) for op in users or [allocation]]
    return Span(min(ends, key=ops.SOURCE_ORDER), max(ends, key=ops.SOURCE_ORDER))


def _may_keep(user: ir.Operation) -> bool:
    """Whether the op hands the buffer to unknown code, which may use it until it is freed."""
    if user.name == "func.call" and ops.has_body(ops.callee_of(user)):
        return False  # its ops are users too
    is_known = (
        is_structured(user) or op_models.complete(user) or transfers.kind(user) in transfers.ALL
    )
    return not (
        is_known or user.name in op_models.LOADS_AND_STORES or user.name.startswith(_PASS_ON)
    )


def _check_stays(allocation: ir.Operation, flow: Flow, function: ir.Operation | None) -> None:
    if flow.is_stored:
        raise Refusal("the kernel stores a reference to it, so its uses are unknown", op=allocation)
    for op in flow.users:
        if op.name in ("memref.realloc", "bufferization.dealloc"):
            raise Refusal(f"it is given to {op.name}, which needs an allocator", op=op)
        if op.name == "func.return" and op.parent == function:
            fix = "have the caller pass the buffer in, or copy it out of this memory"
            raise Refusal("it is returned, and each call needs a new one", fix=fix, op=allocation)


def _block_around(allocation: ir.Operation, users: list[ir.Operation]) -> ir.Block:
    """The allocation's block, or the one into which a branch yields the buffer."""
    block = allocation.block
    while (holder := block.owner.operation).name != "func.func":
        is_yielded = any(end in users for end in ops.terminators(holder))
        if not is_yielded and all(ops.contains(holder, op) for op in users):
            break
        if holder.name in LOOPS:
            raise _outlives_iteration(allocation, "it is still in use")
        block = holder.block
    return block


def _outlives_iteration(allocation: ir.Operation, why: str) -> Refusal:
    cause = f"each iteration allocates it anew, and {why} when the iteration ends"
    return Refusal(cause, fix="allocate it before the loop", op=allocation)


def sink(context: TransformContext, allocation: ir.Operation) -> None:
    """Moves an allocation into the loops that hold all its uses, as far as nothing
    passes between iterations through the buffer. It is then dead in the rest of their bodies."""
    users = effects.buffer_users(allocation.result)
    frees = [op for op in users if op.name == "memref.dealloc"]
    users = [op for op in users if op not in frees]
    is_plain = not any(transfers.kind(op) in transfers.ALL or _may_keep(op) for op in users)
    if not users or not is_plain or effects.escape(allocation.result) is not None:
        return
    while len(holders := {ops.ancestor_in(allocation.block, op) for op in users}) == 1:
        holder = holders.pop()
        if holder is None or holder.name != "scf.for" or Loop(holder).continues is not None:
            return
        # A sealed region in the loop may be a copy that completes in a later iteration.
        around = (o for op in users for o in ops.ancestors(op) if ops.contains(holder, o))
        if any(op.name == "scf.execute_region" for op in around):
            return
        if carried_read(context.tracker, allocation.result, holder) is not None:
            return
        with ir.InsertionPoint.at_block_begin(ops.body(holder)):
            inner = context.tracker.clone(allocation)
            replace_within(context, Loop(holder), allocation.result, inner.result)
        release_if_unused(context, allocation)
        allocation = inner
