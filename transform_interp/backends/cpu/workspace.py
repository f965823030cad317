"""Replaces the heap by one static buffer, the workspace, for a machine with no allocator.

The rule is that of an arena: each allocation gets a constant offset, and those that are never live
together share bytes. Two forms would need the same allocation twice at once, and are rewritten:

- A function that returns a buffer of its own is inlined.
- A buffer that a loop passes to its next iteration takes turns among slots, one more than the loop
  carries. Each iteration takes the first slot that no carried value points into.
"""

import math
from functools import reduce

from mlir import ir
from mlir.dialects import arith, memref

from ...analysis.bounds import constant_bound
from ...analysis.call_graph import CallGraph
from ...analysis.linear import sizes_of
from ...ir import ops
from ...ir.loop import SEQUENTIAL_LOOPS
from ...support.errors import Refusal
from ...transforms.memories.lifetimes import Span, flow_of, span_of
from ...transforms.memories.maps import frames_around
from ...transforms.memories.packing import pack
from ...transforms.memories.timeline import Timeline
from ...transforms.rewriting import build

WORKSPACE = "transform_interp_workspace"
_MAX_INLINED_OPS, _MAX_BYTES = 200_000, 1 << 31


def inline_allocating_calls(entry: ir.Operation) -> None:
    graph, room = CallGraph(entry.parent), _MAX_INLINED_OPS
    for function in graph.order:
        is_plain = function not in graph.unknown_callers and len(ops.blocks(function)) == 1
        end = ops.children(ops.body(function))[-1]
        if function == entry or not is_plain:
            continue
        if not any(end in flow_of(op).users for op in _allocations(function)):
            continue
        name = ops.symbol_name(function)
        calls = [op for op in ops.walk(entry.parent) if ops.referenced_function(op) == name]
        if (room := room - len(calls) * len(ops.walk(function))) < 0:
            return
        for call in calls:
            mapping = dict(zip(ops.body(function).arguments, call.operands))
            with ir.InsertionPoint(call):
                for op in ops.children(ops.body(function))[:-1]:
                    mapping.update(zip(op.results, build.clone(op, mapping)))
            build.replace_uses(call.results, [mapping[value] for value in end.operands])
            call.erase()
        function.erase()


def build_workspace(entry: ir.Operation) -> None:
    try:
        _build(entry)
    except Refusal as refusal:
        cause = f"with no operating system, a buffer must go in the workspace, but {refusal.cause}"
        fix = "" if refusal.notes else "allocate it once, at its largest size, and pass it in"
        raise Refusal(cause, *refusal.notes, fix=fix, op=refusal.op) from None


def _build(entry: ir.Operation) -> None:
    module = entry.parent
    for allocation in _allocations(module):
        _take_turns(allocation)
    spans = {op: _span(op, entry) for op in _allocations(module)}
    timeline = Timeline(module, spans)
    for op in spans:
        timeline.items[op].bytes, timeline.items[op].align = _bytes(op), _alignment(op)
    pack(whole := timeline.whole)  # parallel loops run in order here, so a frame has one copy
    if whole.bytes >= _MAX_BYTES:
        cause = f"that would take {whole.bytes:,} bytes, and code reaches only 2 GiB"
        raise Refusal(cause, fix="tile and fuse its op", op=max(spans, key=_bytes))
    type_ = ir.MemRefType.get([max(whole.bytes, 1)], ir.IntegerType.get_signless(8))
    if spans:
        with ir.InsertionPoint.at_block_begin(ops.body(module)):
            memref.GlobalOp(
                WORKSPACE, type_, initial_value=ir.UnitAttr.get(), alignment=whole.align
            )
    for op in [op for op in ops.walk(module) if op.name == "memref.dealloc"]:
        op.erase()
    for op in spans:
        offset = sum(
            each.offset for each in (timeline.items[op], *frames_around(timeline.items[op]))
        )
        with ir.InsertionPoint(op), op.location:
            _replace(op, memref.get_global(type_, WORKSPACE), build.constant(offset))


def _allocations(holder: ir.Operation) -> list[ir.Operation]:
    return [op for op in ops.walk(holder) if op.name == "memref.alloc"]


def _bytes(allocation: ir.Operation) -> int:
    element = allocation.result.type.element_type
    if (size := ops.element_bytes(element)) is None:
        raise Refusal(f"the size of {element} is not known", op=allocation)
    bounds = list(map(constant_bound, sizes_of(allocation.result)))
    if None in bounds:
        fix = "give the sizes with --shape, or tile every dimension of its op and fuse it"
        raise Refusal("its size has no constant bound", fix=fix, op=allocation)
    return math.prod(max(bound or 0, 0) for bound in bounds) * size


def _alignment(allocation: ir.Operation) -> int:
    stated = allocation.attributes["alignment"].value if "alignment" in allocation.attributes else 0
    size = ops.element_bytes(allocation.result.type.element_type) or 1
    return max(16, stated, size & -size)


def _span(allocation: ir.Operation, entry: ir.Operation) -> Span | None:
    """A transfer is by now a call that takes an address, so a buffer is taken to be live from the
    first op that names it until it is freed."""
    if (span := span_of(allocation, returning=entry)) is None:
        return None
    block, flow = span.first.block, flow_of(allocation)
    uses = (op for value in flow.values for op, _ in ops.uses(value))
    held = {op: at for op in uses if (at := ops.ancestor_in(block, op)) is not None}
    is_freed = any(op.name == "memref.dealloc" and op == at for op, at in held.items())
    ends = [span.first, span.last, *held.values(), *[ops.children(block)[-1]] * (not is_freed)]
    return Span(min(ends, key=ops.SOURCE_ORDER), max(ends, key=ops.SOURCE_ORDER))


def _take_turns(allocation: ir.Operation) -> None:
    flow, carried, outermost = flow_of(allocation), [], None
    for op in (allocation, *ops.ancestors(allocation)):
        if op.name == "func.func":
            break
        is_loop = op.parent.name in SEQUENTIAL_LOOPS
        if is_loop and any(end in flow.users for end in ops.terminators(op.parent)):
            carried += [value for value in op.block.arguments if value in flow.values]
            outermost = op.parent
    if outermost is None or flow.is_stored:
        return
    align = _alignment(allocation)
    stride = max(-(-_bytes(allocation) // align), 1) * align
    type_ = ir.MemRefType.get([stride * (len(carried) + 1)], ir.IntegerType.get_signless(8))
    with ir.InsertionPoint(outermost), allocation.location:
        slots = memref.AllocOp(type_, [], [], alignment=align).result
    with ir.InsertionPoint(allocation), allocation.location:
        first, *others = map(memref.extract_aligned_pointer_as_index, (slots, *carried))
        taken = [arith.divui(arith.subi(at, first), build.constant(stride)) for at in others]
        offset = build.constant(stride * len(carried))
        for slot in reversed(range(len(carried))):
            is_free = reduce(
                arith.andi, (build.compare("ne", t, build.constant(slot)) for t in taken)
            )
            offset = arith.select(is_free, build.constant(stride * slot), offset)
        _replace(allocation, slots, offset)


def _replace(allocation: ir.Operation, bytes_: ir.Value, offset: ir.Value) -> None:
    type_ = allocation.result.type
    if type_.memory_space is not None:
        in_space = ir.MemRefType.get(
            bytes_.type.shape, bytes_.type.element_type, None, type_.memory_space
        )
        bytes_ = memref.memory_space_cast(in_space, bytes_)
    view = memref.view(type_, bytes_, offset, list(allocation.operands))
    allocation.result.replace_all_uses_with(view)
    allocation.erase()
