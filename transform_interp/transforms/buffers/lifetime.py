"""Hoists allocations out of loops, and frees each buffer after its last use.

A buffer that the kernel frees itself, marks for manual deallocation or stores a reference to is
left alone. `ownership.py` frees the buffers that escape the block that allocates them.
"""

from mlir import ir
from mlir.dialects import memref

from ...analysis import pairing
from ...analysis.flow import Flow
from ...ir import ops, places, transfers
from ...ir.loop import SEQUENTIAL_LOOPS

MANUAL = "bufferization.manual_deallocation"


class WasFreed:
    """Marks what replaces a buffer that the kernel freed. It is freed even if nothing else is."""


def place_deallocations(
    module: ir.Operation, candidates: list[ir.Operation], frees: bool = True
) -> list[ir.Operation]:
    """Frees the buffers that stay in their blocks. Returns the allocations that escape theirs.

    Without `frees` it only hoists.
    """
    functions, escaping = ops.functions(module), []
    for op in candidates:
        if op.name == "memref.alloca" and places.is_built_by_statement(op):
            _hoist(op)  # in a loop, a ring would take more of the stack in each iteration
        if op.name != "memref.alloc" or MANUAL in op.attributes:
            continue
        flow = Flow([op.result], functions)
        if flow.is_freed or flow.is_stored:
            continue
        if escapes(flow, op.block):
            escaping.append(op)
            if frees:
                _free_before_returns(op, flow)
            continue
        if not any(transfers.kind(user) in transfers.STARTS for user in flow.users):
            _hoist(op)
        if frees and (point := after_last_use(flow, op.result)) is not None:
            with point, op.location:
                memref.dealloc(op.result)
    return [op for op in escaping if len(op.block.region.blocks) == 1]


def escapes(flow: Flow, block: ir.Block) -> bool:
    """Whether the buffer may be passed on by the block's terminator, or used in a later block."""
    is_passed_on = ops.terminator(block) in flow.users
    if is_passed_on or len(block.region.blocks) == 1:
        return is_passed_on
    inside = [user for user in flow.users if ops.contains(block.owner.operation, user)]
    return any(ops.ancestor_in(block, user) is None for user in inside)


def after_last_use(flow: Flow, buffer: ir.Value) -> ir.InsertionPoint | None:
    """Where to free a buffer that stays in its block; None if a DMA transfer may still use it."""
    producer = ops.producer(buffer)
    block = buffer.owner if producer is None else producer.block
    in_block = {user: at for user in flow.users if (at := ops.ancestor_in(block, user)) is not None}
    starts = [user for user in in_block if transfers.kind(user) in transfers.STARTS]
    if not all(_is_awaited(start, in_block[start]) for start in starts):
        return None
    # In a sealed region, copies may be in flight until the end.
    if flow.is_lent or block.owner.operation.name == "scf.execute_region":
        return ir.InsertionPoint(ops.terminator(block))
    last = max([*in_block.values(), *filter(None, [producer])], key=ops.SOURCE_ORDER, default=None)
    if last is None:
        return ir.InsertionPoint.at_block_begin(block)
    return ir.InsertionPoint.after(last)


def _is_awaited(start: ir.Operation, holder: ir.Operation) -> bool:
    """Whether a wait for the transfer follows it, in the block of `holder`."""
    waits = pairing.related(start, transfers.WAITS)
    in_block = (wait for wait in waits if ops.ancestor_in(holder.block, wait) is not None)
    return any(ops.compare_order(start, wait) < 0 for wait in in_block)


def _free_before_returns(allocation: ir.Operation, flow: Flow) -> None:
    """Frees a buffer of a function's entry block, of several, before each return that drops it."""
    function = allocation.parent
    blocks = function.regions[0].blocks
    if function.name != "func.func" or len(blocks) == 1 or allocation.block != blocks[0]:
        return
    for end in map(ops.terminator, blocks):
        if end.name == "func.return" and end not in flow.users:
            with ir.InsertionPoint(end), allocation.location:
                memref.dealloc(allocation.result)


def _hoist(allocation: ir.Operation) -> None:
    is_sized, outermost = len(allocation.operands) > 0, None
    if is_sized and places.is_unproven(allocation):
        return  # a guard tests its size here, which may be invalid if the loop has no iterations
    # A loop of another form keeps the kernel's own allocations. A parallel loop keeps all.
    loops = SEQUENTIAL_LOOPS if places.is_built_by_statement(allocation) else ("scf.for",)
    for around in ops.ancestors(allocation):
        varies = any(ops.defined_inside(size, around) for size in allocation.operands)
        if varies or around.name not in (*loops, "scf.if") or ops.MAPPING in around.attributes:
            break
        if is_sized and around.name == "scf.if" and not places.is_built_by_statement(around):
            break  # the kernel's own condition may be what limits the size
        outermost = around if around.name in loops else outermost
    if outermost is not None:
        allocation.move_before(outermost)
