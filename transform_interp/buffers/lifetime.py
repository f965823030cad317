"""Hoists allocations out of loops, and frees every buffer that is not a result."""

from mlir import ir
from mlir.dialects import memref

from ..analysis import effects
from ..analysis.aliasing import UNKNOWN, Aliasing
from ..payload import ops
from ..rewriting.passes import run_passes

_MANUAL = "bufferization.manual_deallocation"
_OWNERSHIP = "buffer-deallocation-pipeline,convert-bufferization-to-memref,canonicalize"


def place_deallocations(entry: ir.Operation) -> bool:
    """Handle the buffers that stay in one block. Returns whether any others remain."""
    unplaced = False
    for op in ops.walk(entry.parent):
        if op.name != "memref.alloc":
            continue
        users = effects.buffer_users(op.result)
        if any(user.name == "memref.dealloc" for user in users):
            continue
        escape = effects.escape(op.result)
        if escape is not None or any(ops.ancestor_in(op.block, user) is None for user in users):
            unplaced |= not _is_plain_result(op, entry)
            continue
        _hoist(op)
        last = max([op, *(ops.ancestor_in(op.block, u) for u in users)], key=ops.SOURCE_ORDER)
        if op.parent.name == "scf.execute_region":  # copies may be in flight until its end
            last = ops.children(op.block)[-2]
        with ir.InsertionPoint.after(last), op.location:
            memref.dealloc(op.result)
    return unplaced


def free_by_ownership(entry: ir.Operation) -> None:
    """Leave buffers that pass through branches, loops and calls to MLIR's ownership tracking."""
    module, aliasing = entry.parent, Aliasing(entry, set())
    deallocations = [op for op in ops.walk(module) if op.name == "memref.dealloc"]
    roots = {root for op in deallocations for root in aliasing.roots(op.operands[0])}
    if UNKNOWN in roots:
        return  # the kernel frees what it passes around itself
    for op in [*deallocations, *(root.allocation for root in roots if root.allocation)]:
        op.attributes[_MANUAL] = ir.UnitAttr.get()
    run_passes(module, _OWNERSHIP)


def _is_plain_result(allocation: ir.Operation, entry: ir.Operation) -> bool:
    """Whether the buffer is made once, and leaves only by being returned to the caller."""
    one_block = allocation.parent == entry and len(entry.regions[0].blocks) == 1
    return one_block and effects.escape(allocation.result, ignoring="func.return") is None


def _hoist(allocation: ir.Operation) -> None:
    target = None
    for around in ops.ancestors(allocation):
        varies = any(ops.defined_inside(size, around) for size in allocation.operands)
        if varies or around.name not in ("scf.for", "scf.if") or ops.MAPPING in around.attributes:
            break
        target = around if around.name == "scf.for" else target
    if target is not None:
        allocation.move_before(target)
