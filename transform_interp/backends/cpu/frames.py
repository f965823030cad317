"""Plans the intermediate buffers of a whole kernel into one arena, which outlasts the call.

Each function has a frame, as on a stack. A buffer gets a constant offset in its function's frame,
and so does the frame of each callee, for the time of that call. Those that are never live together
share bytes. A function takes its frame as one more argument, so all its calls run the same code:

    func @layer(%x, %y) {               func @layer(%x, %y, %frame) {
      %t = memref.alloc()        ->       %t = memref.view %frame[0]
      call @inner(%t)                     call @inner(%t, memref.view %frame[4096])
      memref.dealloc %t

Each thread of a parallel loop gets its own copy. A buffer stays on the heap if its size has no
constant bound, or if it is not freed in the block that allocates it.
"""

import math
from dataclasses import dataclass

from mlir import ir
from mlir.dialects import arith, memref

from ...analysis import effects
from ...analysis.bounds import constant_bound
from ...analysis.call_graph import CallGraph
from ...analysis.linear import sizes_of
from ...ir import ops
from ...ir.handles import Tracker
from ...ir.loop import SEQUENTIAL_LOOPS, parallel_bounds
from ...support import limits
from ...transforms.memories.packing import pack
from ...transforms.memories.timeline import Frame, Interval, Item
from ...transforms.precomputing.splitting import PRECOMPUTED
from ...transforms.rewriting import build, regions
from .calling import add_bytes_argument
from .stack import MAX_STACK_BYTES

# Below this, `malloc` reuses its memory without a page fault.
MIN_ARENA_BYTES = 128 << 10
_ALIGNMENT = 64
_IN_ORDER = (*SEQUENTIAL_LOOPS, "scf.if", "affine.if", "scf.index_switch")


@dataclass(eq=False)
class _Slot(Item):
    """For an allocation, or for a callee's frame. Each of `threads`' iterations takes `stride`."""

    stride: int = 0
    threads: ir.Operation | None = None


def plan_arena(entry: ir.Operation) -> int:
    """Returns the size of the arena, which the entry now takes last; or 0, with nothing changed."""
    graph, frames = CallGraph(entry.parent), dict[ir.Operation, Frame]()
    for function in graph.order:
        if function not in graph.unknown_callers and len(ops.blocks(function)) == 1:
            frame = _plan(function, graph, frames)
            frames.update({function: frame} if frame.items else {})
    if entry not in frames or frames[entry].bytes < MIN_ARENA_BYTES:
        return 0
    calls = [op for op in ops.walk(entry.parent) if op.name == "func.call"]
    unplanned = dict.fromkeys(op for op in calls if graph.callee(op) in frames)
    for function, frame in frames.items():
        memory = add_bytes_argument(function)
        for slot in frame.items:
            assert isinstance(slot, _Slot)
            unplanned.pop(slot.op, None)
            with ir.InsertionPoint(slot.op), slot.op.location:
                _place(slot, memory)
    for call in unplanned:
        with ir.InsertionPoint(call), call.location:
            size = build.constant(frames[graph.callee(call)].bytes)
            own = memref.AllocOp(memory.type, [size], [], alignment=_ALIGNMENT).result
            memref.DeallocOp(own, ip=ir.InsertionPoint.after(call))
            _pass_frame(call, own)
    return frames[entry].bytes


def _plan(function: ir.Operation, graph: CallGraph, frames: dict[ir.Operation, Frame]) -> Frame:
    frame, everything = Frame(function), ops.walk(function)
    position = {op: number for number, op in enumerate(everything)}
    for op in everything:
        # What only the preparation needs would otherwise stay in memory.
        if op.name == "func.call" and PRECOMPUTED not in op.attributes:
            callee = frames.get(graph.callee(op))
            size, ends = callee and callee.bytes, [op]
        elif op.name == "memref.alloc":
            size, ends = _bytes(op), _lifetime(op)
        else:
            continue
        around = [o for o in ops.ancestors(op) if o.name not in _IN_ORDER]
        around = around[: around.index(function)]
        copies = math.prod(map(_thread_count, around)) if len(around) < 2 else 0
        if size and ends and copies:
            threads, stride = next(iter(around), None), -(-size // _ALIGNMENT) * _ALIGNMENT
            times = [position[end] for end in (ends if threads is None else ops.walk(threads))]
            live = [Interval(op, min(times), max(times))]
            slot = _Slot(op, frame, live, stride * copies, _ALIGNMENT, 0, stride, threads)
            frame.items.append(slot)
    pack(frame)
    return frame


def _thread_count(op: ir.Operation) -> int:
    """0 unless the op is a parallel loop that counts from 0 to a small constant."""
    bounds = [list(map(ops.constant, each)) for each in parallel_bounds(op)]
    if op.name != "scf.parallel" or len(bounds) != 1 or bounds[0][::2] != [0, 1]:
        return 0
    count = bounds[0][1] or 0
    return count if 0 < count <= limits.THREADS else 0


def _bytes(allocation: ir.Operation) -> int | None:
    buffer, stated = allocation.result, allocation.attributes.get("alignment")
    bounds = [ops.element_bytes(buffer.type.element_type), *map(constant_bound, sizes_of(buffer))]
    is_plain = ops.has_plain_layout(buffer) and buffer.type.memory_space is None
    if (
        None in bounds
        or not is_plain
        or max(bounds[0] or 0, getattr(stated, "value", 0)) > _ALIGNMENT
    ):
        return None
    size = math.prod(max(bound or 0, 0) for bound in bounds)
    return size if MAX_STACK_BYTES < size <= limits.BUFFER_BYTES else None


def _lifetime(allocation: ir.Operation) -> list[ir.Operation]:
    """The ops of its block that use the buffer, its deallocation included; none if it has none."""
    users, block = effects.buffer_users(allocation.result), allocation.block
    frees = [op for op in users if op.name == "memref.dealloc"]
    ends = [ops.ancestor_in(block, op) for op in users]
    return ends if [op.block for op in frees] == [block] and None not in ends else []


def _place(slot: _Slot, memory: ir.Value) -> None:
    op, offset = slot.op, build.constant(slot.offset)
    if slot.threads is not None:
        thread = ops.body(slot.threads).arguments[0]
        offset = arith.addi(offset, arith.muli(thread, build.constant(slot.stride)))
    if op.name == "func.call":
        _pass_frame(op, memref.view(memory.type, memory, offset, [build.constant(slot.stride)]))
        return
    for user in effects.buffer_users(op.result):
        if user.name == "memref.dealloc":
            user.erase()
    view = memref.ViewOp(op.result.type, memory, offset, list(op.operands))
    if "alignment" in op.attributes:  # streaming stores rely on it
        view.attributes["alignment"] = op.attributes["alignment"]
    op.result.replace_all_uses_with(view.result)
    op.erase()


def _pass_frame(call: ir.Operation, frame: ir.Value) -> None:
    Tracker().supersede(call, regions.recreated(call, call.results.types, [*call.operands, frame]))
