"""Finds the copy that fills a staged buffer, and checks that its rows can be kept."""

from dataclasses import dataclass

from mlir import ir
from mlir.dialects import arith

from ...analysis import dependence, effects
from ...analysis.dependence import Dependences
from ...analysis.effects import Access
from ...analysis.linear import Atom, Linear, sizes_of
from ...analysis.traps import may_trap
from ...analysis.windows import Window, window_of
from ...ir import ops
from ...ir.handles import Handle
from ...ir.loop import PARALLEL_LOOPS, Loop
from ...ir.slices import Slice
from ...support.errors import Refusal
from ..buffers.lifetime import MANUAL
from ..buffers.staging import window_before
from ..context import TransformContext
from ..pipelining.ring import erase_deallocations, release_if_unused, replace_within
from ..rewriting import build, loops

LEAVE_OUT = "leave out 'slide'"
_BUFFERIZE_FIRST = "put bufferize() before the statement that did this"


@dataclass(frozen=True)
class Fetch:
    """In each iteration of `loop`, `copy` takes `window` into the buffer that `allocation` is."""

    allocation: ir.Operation
    copy: ir.Operation
    loop: Loop
    window: Window

    @property
    def buffer(self) -> ir.Value:
        return self.copy.operands[1]

    @property
    def sizes(self) -> list[Linear]:
        return sizes_of(self.copy.operands[0])

    @property
    def whole_window(self) -> Window:
        """`window` is a box of the last view before the loop. This one is of the buffer itself."""
        return window_of(self.copy.operands[0])

    def offsets_at(self, counter: Linear) -> list[Linear]:
        induction = Atom(self.loop.induction)
        return [offset.replace(induction, counter) for offset in self.window.offsets]


def fetch_into(context: TransformContext, allocation: ir.Operation, at: Handle) -> Fetch:
    erase_deallocations(context.tracker, allocation)  # the kept rows are read after the compute
    if MANUAL in allocation.attributes:
        del allocation.attributes[MANUAL]
    views, users = set(effects.views_of(allocation.result)), effects.buffer_users(allocation.result)
    accesses = (access for op in users for access in effects.own_accesses(op))
    writers = [access.op for access in accesses if access.writes and access.buffer in views]
    is_one_copy = len(writers) == 1 and writers[0].name in ("linalg.copy", "memref.copy")
    if not is_one_copy or not all(ops.ancestor_in(writers[0].block, op) for op in users):
        cause = "the copy into the buffer has been rewritten, so 'slide' cannot split it"
        raise Refusal(cause, context.quote(allocation), fix=_BUFFERIZE_FIRST)
    copy, parent = writers[0], writers[0].parent
    if parent.name in PARALLEL_LOOPS:
        cause = "the iterations of 'at' run side by side, so none can keep rows for the next"
        raise Refusal(cause, context.quote(parent), fix="slide at a sequential loop")
    if parent.name == "scf.if":
        cause = "the op is inside scf.if, so an iteration of 'at' may fetch no rows to keep"
        raise Refusal(cause, context.quote(parent), fix=LEAVE_OUT)
    if not loops.is_or_remainder_of(context.tracker, parent, at.live()):
        cause = "the copy is no longer directly in the loop 'at', as after unrolling all of that"
        raise Refusal(cause, context.quote(copy), fix=_BUFFERIZE_FIRST)
    if allocation.block != copy.block:  # a user's pass has hoisted it
        with ir.InsertionPoint.at_block_begin(copy.block):
            hoisted, allocation = allocation, context.tracker.clone(allocation)
            replace_within(context, Loop(parent), hoisted.result, allocation.result)
        release_if_unused(context, hoisted)
    _restore_unit_axes(copy)
    hoist_invariants(context, parent)
    window = window_before(copy.operands[0], parent)
    if ops.defined_inside(window.base, parent):
        cause = "the loop makes the source, but 'slide' needs a slice of something from before it"
        fix = "compute it before the loop; only a tensor.pad of such a value may be fused"
        raise Refusal(cause, context.quote(ops.producer(window.base) or parent), fix=fix)
    if hazard := write_of_source(context, copy, [parent]):
        cause = "the loop may write the source, so the rows that it keeps could be out of date"
        raise Refusal(cause, *context.quote_hazard(*hazard), fix=LEAVE_OUT)
    return Fetch(allocation, copy, Loop(parent), window)


def _restore_unit_axes(copy: ir.Operation) -> None:
    """Upstream's folding of unit dimensions takes a slice without them, and then puts them back."""
    expansion = ops.producer(copy.operands[0], "memref.expand_shape")
    if expansion is None or (part := Slice.of(expansion.operands[0])) is None:
        return
    if list(part.op.attributes["static_sizes"]) == expansion.result.type.shape:
        with ir.InsertionPoint(copy), part.op.location:
            copy.operands[0] = build.slice_of(
                part.whole, part.offsets, part.sizes, None, part.strides
            )


def write_of_source(
    context: TransformContext, copy: ir.Operation, within: list[ir.Operation]
) -> tuple[Access, Access] | None:
    """The copy's read and a write `within` these ops that may meet it, in any two iterations."""
    read, aliasing = Access(copy, copy.operands[0], reads=True, writes=False), context.aliasing()
    any_iterations = Dependences(within, dependence.anywhere)
    for other in (access for op in within for access in effects.accesses(op)):
        if aliasing.conflict(read, other) and any_iterations.may_touch_same_element(read, other):
            return read, other
    return None


def size_at(context: TransformContext, fetch: Fetch, axis: int, counter: Linear) -> Linear:
    """Emits the size that the window has in the iteration with this counter."""
    loop, size = fetch.loop, fetch.sizes[axis]
    if not size.varies_in(loop.op):
        return size
    value, type_ = build.index(counter), loop.induction.type
    there = {loop.induction: value if value.type == type_ else arith.index_cast(type_, value)}

    def value_of(value: ir.Value) -> ir.Value:
        if value not in there and ops.defined_inside(value, loop.op):
            if (op := ops.producer(value)) is None or not _is_arithmetic(op):
                cause = "the window's size must follow from the counter of 'at' alone"
                raise Refusal(cause, context.quote(op or loop.op), fix=LEAVE_OUT)
            operands = {operand: value_of(operand) for operand in op.operands}
            there.update(zip(op.results, build.clone(op, operands)))
        return there.get(value, value)

    return size.remapped({atom.value: value_of(atom.value) for atom in size.terms})


def _is_arithmetic(op: ir.Operation) -> bool:
    is_size = op.name in ("memref.dim", "tensor.dim") and ops.constant(op.operands[1]) is not None
    is_index = is_size or op.name.startswith(("arith.", "affine.", "index."))
    is_scalar = all(isinstance(t, ir.IndexType | ir.IntegerType) for t in op.results.types)
    return is_index and is_scalar and not (len(op.regions) or effects.accesses(op) or may_trap(op))


def hoist_invariants(context: TransformContext, loop: ir.Operation) -> None:
    """Hoists index arithmetic, so that whatever is left in the loop may be taken to vary. Equal
    ops are merged, so that a loop and its remainder name one size by one value."""

    def key(op: ir.Operation) -> tuple[object, ...]:
        attributes = (op.attributes[name] for name in op.attributes)
        return op.name, *op.operands, *attributes, *op.results.types

    earlier = ops.between(ops.children(loop.block)[0], loop)[:-1]
    known = {key(op): op for op in filter(_is_arithmetic, earlier)}
    for op in filter(_is_arithmetic, ops.children(ops.body(loop))[:-1]):
        if len(op.results) and not any(ops.defined_inside(v, loop) for v in op.operands):
            if (twin := known.setdefault(key(op), op)) == op:
                op.move_before(loop)
            else:
                context.tracker.supersede(op, twin)
