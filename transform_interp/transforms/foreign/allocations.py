"""Lets an op that is like `memref.alloc`, `alloca` or `dealloc` be that op while a schedule runs.

Every analysis and rewrite then knows it. A ring inherits its allocation's attributes, and so it
comes from the user's allocator too, and goes back through the op that freed the buffer:

    %tile = "npu.alloc"() : () -> memref<4xf32>    ->    "npu.alloc"() : () -> memref<128xi8>
"""

from mlir import ir

from ...analysis import effects
from ...ir import likes, op_models, ops
from ...ir.handles import Tracker
from ..buffers.lifetime import MANUAL
from ..context import TransformContext
from ..loop_forms.written import WrittenAs
from ..memories.declared import Memories, allocations_in
from . import spelling

# Each is a dictionary with a foreign op's name, properties and attributes.
_STANDS_FOR, _FREED_BY = "transform_interp.stands_for", "transform_interp.freed_by"


def disguise_allocators(tracker: Tracker, module: ir.Operation) -> None:
    for op in ops.walk(module):
        if (model := op_models.stated(op)) is None or model.like not in likes.ALLOCATORS:
            continue
        attributes = {_STANDS_FOR: _description(op)}
        if model.like != likes.FREE:
            attributes |= spelling.attributes_of(op)
            attributes["operandSegmentSizes"] = ir.DenseI32ArrayAttr.get([len(op.operands), 0])
        with ir.InsertionPoint(op), op.location:
            new = spelling.create(model.like, op.results.types, op.operands, attributes, None)
        tracker.note(op, WrittenAs(op.name))
        tracker.supersede(op, new)
    for op in ops.walk(module):
        if op.name == "memref.alloc" and _STANDS_FOR in op.attributes:
            op.attributes[MANUAL] = ir.UnitAttr.get()
            for free in _frees(op):
                op.attributes[_FREED_BY] = free.attributes.get(_STANDS_FOR, _description(free))


def finish_allocators(context: TransformContext) -> None:
    """A buffer in a declared memory goes into its arena, and needs no allocator."""
    for memory in context.state(Memories).values():
        for allocation in allocations_in(context, memory):
            for op in [allocation, *_frees(allocation)]:
                for key in {_STANDS_FOR, _FREED_BY}.intersection(op.attributes):
                    del op.attributes[key]
    restore_allocators(context.tracker, context.module)


def restore_allocators(tracker: Tracker, module: ir.Operation) -> None:
    for op in [op for op in ops.walk(module) if op.name in ops.ALLOCATIONS]:
        if _STANDS_FOR not in op.attributes:
            continue
        for free in (free for free in _frees(op) if _STANDS_FOR not in free.attributes):
            if _FREED_BY in op.attributes:
                free.attributes[_STANDS_FOR] = op.attributes[_FREED_BY]
            else:
                tracker.erase(free)  # the kernel never frees what this op allocates
    for op in (op for op in ops.walk(module) if _STANDS_FOR in op.attributes):
        described = spelling.entries(op.attributes[_STANDS_FOR])
        attributes = spelling.entries(described["attributes"])
        if "alignment" in op.attributes:
            attributes["alignment"] = op.attributes["alignment"]
        name, properties = described["name"].value, described.get("properties")
        with ir.InsertionPoint(op), op.location:
            new = spelling.create(name, op.results.types, op.operands, attributes, properties)
        tracker.supersede(op, new)


def _frees(allocation: ir.Operation) -> list[ir.Operation]:
    return [op for op in effects.buffer_users(allocation.result) if op.name == likes.FREE]


def _description(op: ir.Operation) -> ir.Attribute:
    attributes = ir.DictAttr.get(spelling.attributes_of(op))
    described = {"name": ir.StringAttr.get(op.name), "attributes": attributes}
    if (properties := spelling.properties_of(op)) is not None:
        described["properties"] = properties
    return ir.DictAttr.get(described)
