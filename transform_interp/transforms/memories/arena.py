"""Replaces the allocations in a declared memory by views of one global, its arena.

    %a = memref.alloc() : memref<16x8xf32, 1>
    ->  memref.global @spm_arena : memref<3584xi8, 1> = uninitialized {alignment = 128, ...}
        %arena = memref.get_global @spm_arena
        %a = memref.view %arena[%c3072][] : memref<3584xi8, 1> to memref<16x8xf32, 1>

It takes two phases. Before the engines lower their transfers, a copy shows which buffers it uses,
and a mark is put where each buffer dies. After that, the engines' tags exist too, and all buffers
get their offsets.
"""

import math
from dataclasses import dataclass

from mlir import ir
from mlir.dialects import arith, memref

from ...analysis.bounds import constant_bound
from ...analysis.linear import Linear, linear, sizes_of
from ...ir import layouts, ops, spaces
from ...ir.handles import Handle
from ...program.memories import ARENA, Memory, MemoryMap
from ...support.errors import Refusal
from ..buffers.layout_maps import LayoutMap, flat_type, require_no_flaw
from ..context import TransformContext
from ..loop_forms.parallel_loops import ranges
from ..pipelining.ring import Ring
from ..rewriting import build
from ..rewriting.attributes import inherit
from . import maps
from .declared import Memories, alignment_of, allocations_in
from .lifetimes import Span, flow_of, function_of, sink, span_of
from .packing import pack
from .timeline import Frame, Item, Timeline


@dataclass(frozen=True)
class _Death:
    """On an allocation. `mark` follows its last use, or names nothing if it is always live."""

    mark: Handle


def mark_last_uses(context: TransformContext) -> set[ir.Operation]:
    """Returns the allocations in declared memories, which need no deallocation."""
    tracker, marked = context.tracker, set()
    for memory in context.state(Memories).values():
        with maps.blaming(context, memory):
            for allocation in allocations_in(context, memory):
                if not _is_ring(context, allocation):
                    sink(context, allocation)
            allocations = allocations_in(context, memory)
            for allocation, span in [(op, span_of(op)) for op in allocations]:
                marks = [_mark_after(span.last)] if span else []
                tracker.note(allocation, _Death(tracker.handle(marks)))
            marked.update(allocations)
    return marked


def _is_ring(context: TransformContext, allocation: ir.Operation) -> bool:
    ring = context.tracker.fact(allocation, Ring)
    return ring is not None and ring.depth > 1


def _mark_after(op: ir.Operation) -> ir.Operation:
    is_end = op == ops.children(op.block)[-1]
    with ir.InsertionPoint(op) if is_end else ir.InsertionPoint.after(op), op.location:
        return ir.Operation.create(ops.MARK).operation


def build_arenas(context: TransformContext) -> tuple[MemoryMap, ...]:
    """A nested module is a program of its own, so it gets its own arena and map."""
    found = []
    for memory in context.state(Memories).values():
        with maps.blaming(context, memory):
            by_module: dict[ir.Operation, list[ir.Operation]] = {}
            for allocation in allocations_in(context, memory):
                by_module.setdefault(function_of(allocation).parent, []).append(allocation)
            for module, allocations in (by_module or {context.module: []}).items():
                found.append(_Arena(context, memory, module, allocations).build())
    return tuple(found)


class _Arena:
    def __init__(
        self,
        context: TransformContext,
        memory: Memory,
        module: ir.Operation,
        allocations: list[ir.Operation],
    ) -> None:
        self.context, self.memory, self.module = context, memory, module
        self.symbol = _free_name(module, memory.name)
        self.spans = {op: self._span(op) for op in allocations}
        self.iterations: dict[Frame, ir.Value] = {}  # which copy of the frame an iteration has

    def build(self) -> MemoryMap:
        context, timeline = self.context, Timeline(self.module, self.spans)
        for item in timeline.items.values():
            with ir.InsertionPoint(item.op), item.op.location:
                self._count_copies(item) if isinstance(item, Frame) else self._measure(item)
        pack(whole := timeline.whole)
        map_ = maps.describe(context, self.memory, whole, self.symbol if self.spans else None)
        maps.check_fits(context, map_)
        if self.spans:
            self._declare(whole)
        for allocation, span in self.spans.items():
            if span is not None and context.request.is_instrumented:
                self._poison(timeline.items[allocation], span)
        frees = (op for a in self.spans for op in flow_of(a).users)
        marks = [op for op in dict.fromkeys(frees) if op.name == "memref.dealloc"]
        marks += [span.last for span in self.spans.values() if span is not None]
        for allocation in self.spans:
            with ir.InsertionPoint(allocation), allocation.location:
                self._replace(timeline.items[allocation])
        for op in marks:
            context.tracker.erase(op)
        return map_

    def _span(self, allocation: ir.Operation) -> Span | None:
        """From the first use to a mark."""
        if (death := self.context.tracker.fact(allocation, _Death)) is None:
            span = span_of(allocation)
            return span and Span(span.first, _mark_after(span.last))
        if not (marks := death.mark.live()):
            return None
        users = [*flow_of(allocation).users, marks[0]]
        held = (ops.ancestor_in(marks[0].block, op) for op in users if op.name != "memref.dealloc")
        ends = sorted((op for op in held if op is not None), key=ops.SOURCE_ORDER)
        if ends[-1] not in (marks[0], ops.children(marks[0].block)[-1]):  # an engine's own use
            marks[0].move_after(ends[-1])
        return Span(ends[0], marks[0])

    def _measure(self, item: Item) -> None:
        buffer, type_ = item.op.result, item.op.result.type
        if (size := ops.element_bytes(type_.element_type)) is None:
            raise Refusal(f"the size of {type_.element_type} is not known", op=item.op)
        bounds = list(map(constant_bound, sizes_of(buffer)))
        if not ops.has_plain_layout(buffer):
            bounds = [LayoutMap.of(buffer).count().constant if layouts.is_static(type_) else None]
        if None in bounds:
            fix = "tile every dimension of it, or give the kernel static sizes"
            raise Refusal("its size has no constant bound", fix=fix, op=item.op)
        item.bytes = math.prod(max(bound or 0, 0) for bound in bounds) * size
        item.align = alignment_of(self.context, item.op)
        if _is_ring(self.context, item.op):  # its slots lie at multiples of this
            item.align = item.op.attributes["alignment"].value
            if item.align < self.memory.align:
                cause = f"its slots are aligned to only {item.align} bytes"
                raise Refusal(cause, fix="declare the memory before multibuffer", op=item.op)

    def _count_copies(self, frame: Frame) -> None:
        number, body = Linear(), ops.body(frame.op)
        bounds = ranges(frame.op)
        with ir.InsertionPoint.at_block_begin(body):
            for induction, (lower, upper, step) in zip(body.arguments, bounds):
                length, stride = constant_bound(linear(upper) - linear(lower)), ops.constant(step)
                if length is None or stride is None or stride <= 0:
                    cause = "each parallel iteration needs its own, and their number has no bound"
                    fix = "use a sequential loop, and divide it among threads with parallel"
                    raise Refusal(cause, fix=fix, op=frame.op)
                count = max(-(-length // stride), 1)
                frame.copies *= count
                number = number * count + linear(arith.divui(arith.subi(induction, lower), step))
            self.iterations[frame] = build.index(number)

    def _declare(self, whole: Frame) -> None:
        byte, space = ir.IntegerType.get_signless(8), spaces.attribute(self.memory.space)
        self.type = ir.MemRefType.get([whole.bytes], byte, memory_space=space)
        with ir.InsertionPoint.at_block_begin(ops.body(self.module)):
            contents, align = ir.UnitAttr.get(), whole.align
            arena = memref.GlobalOp(self.symbol, self.type, initial_value=contents, alignment=align)
        arena.attributes[ARENA] = ir.StringAttr.get(self.memory.name)

    def _view(self, item: Item, type_: ir.Type, sizes: list[ir.Value]) -> ir.Value:
        offset = Linear(item.offset)
        for frame in maps.frames_around(item):
            offset += frame.offset
            if frame in self.iterations:
                offset += linear(self.iterations[frame]) * frame.stride
        # A kernel may write the same space as an integer of another type.
        ours = ir.MemRefType.get(self.type.shape, self.type.element_type, None, type_.memory_space)
        arena = memref.get_global(self.type, self.symbol)
        arena = arena if ours == self.type else memref.memory_space_cast(ours, arena)
        return memref.view(type_, arena, build.index(offset), sizes)

    def _replace(self, item: Item) -> None:
        buffer, type_ = item.op.result, item.op.result.type
        if ops.has_plain_layout(buffer):
            new = view = self._view(item, type_, list(item.op.operands))
        else:
            layout = LayoutMap.of(buffer)
            require_no_flaw(layout.flaw(), item.op)
            view = self._view(item, flat_type(type_, [layout.count().offset]), [])
            new = layout.view(view)
        inherit(ops.producer(view), item.op)
        buffer.replace_all_uses_with(new)
        self.context.tracker.replace(item.op, [ops.producer(view)])

    def _poison(self, item: Item, span: Span) -> None:
        """For `check`: nothing that one owner of these bytes wrote can pass for another's."""
        type_ = build.with_shape(self.type, [item.bytes])
        for end in (span.first, span.last):
            with ir.InsertionPoint(end), item.op.location:
                build.fill(build.constant(-1, type_.element_type), self._view(item, type_, []))


def _free_name(module: ir.Operation, name: str) -> str:
    """The memory's name, with a suffix that no function of the C library has."""
    name, taken = f"{name}_arena", ir.SymbolTable(module)
    while name in taken:
        name += "_"
    return name
