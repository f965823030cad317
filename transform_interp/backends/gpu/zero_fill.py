"""Decides which buffers are filled with zeros past a ragged edge, and who may rely on that.

A buffer is *refilled* if each write overwrites a box at its origin, and each read stays within the
box of the latest write. Nothing reads what lies outside that box, so the write may zero it:

    copy a[i : i + m, k : k + n] -> slot[0:m, 0:n]       # and the rest of the slot gets zeros
    sums += slot[w : w + 16, 0:n] * ...                  # may read up to a multiple of 16

A pipeline moves the write and the reads into different iterations, after which their boxes can no
longer be compared. So the engine proves it beforehand, and marks the ring's allocation.
"""

from collections.abc import Iterable
from dataclasses import replace

from mlir import ir

from ...analysis import effects
from ...analysis.bounds import at_most, constant_bound, equal, loop_of_induction, minimum_terms
from ...analysis.linear import Linear, linear
from ...analysis.windows import Window, window_of
from ...ir import marks, ops
from ...ir.structured import Structured, is_structured
from ...transforms.rewriting.tiling import extent
from .contraction import contraction_of, whole_fragments
from .nests import max_trip_count

REFILLED = "transform_interp.refilled"


def mark_refilled(allocations: Iterable[ir.Operation]) -> None:
    """Call this before a pipeline separates the writes of these buffers from their reads."""
    for allocation in allocations:
        readers = _readers(allocation.result)
        if _is_refilled(allocation.result) and all(_is_cut_evenly(*read) for read in readers):
            allocation.attributes[REFILLED] = ir.UnitAttr.get()


def is_zero_filled(buffer: ir.Value) -> bool:
    """Whether a write to `buffer` may zero the rest of it. If tensor cores read it, each does."""
    root = effects.underlying(buffer)
    return ops.producer(root, *ops.ALLOCATIONS) is not None and _is_refilled(root)


def is_zero_padded(linalg: Structured, operand: int) -> bool:
    """Whether an input of a tensor-core op is zero from the end of its K extent to its padded
    depth, which is the bound on that extent, rounded up to whole fragments."""
    value, k = linalg.operands[operand], contraction_of(linalg).k
    window = _box(value)
    axis = window.kept[[s.dimension for s in linalg.subscripts[operand]].index(k)]
    start, size = window.offsets[axis], window.sizes[axis]
    depth = whole_fragments(constant_bound(size) or 0)
    if depth != whole_fragments(constant_bound(extent(linalg, k)) or 0):
        return False
    short = [each for each in minimum_terms(size) if not at_most(Linear(depth), each)]
    if not short or not is_zero_filled(value):
        return not short
    boxes = filter(None, map(_written_box, _writers(effects.underlying(value))))
    if any(axis not in box.kept for box in boxes):  # only the axes that a write has are filled
        return False
    ends = _ends_of_data(linalg.op, value, axis)
    return all(any(at_most(end, start + each) for end in ends) for each in short)


def _ends_of_data(reader: ir.Operation, value: ir.Value, axis: int) -> list[Linear]:
    """Positions along the axis, from each of which on the buffer that `reader` sees is zero."""
    if (written := _latest_write(reader, value)) is not None:
        return minimum_terms(written.sizes[axis])
    boxes = [_written_box(op) for op in _writers(effects.underlying(value))]
    bounds = [constant_bound(box.sizes[axis]) for box in boxes if box is not None]
    ends = [Linear(max(filter(None, bounds), default=0))] if None not in bounds else []
    # In a marked ring, a slice at the origin whose size varies ends with the data.
    box = _outermost_box(value)
    varying = [end for end in minimum_terms(box.sizes[axis]) if end.terms]
    return ends + (varying if _is_at_origin(box) and None not in bounds else [])


def _is_refilled(root: ir.Value) -> bool:
    boxes = [_written_box(op) for op in _writers(root)]
    if None in boxes or effects.escape(root) is not None:
        return False
    if REFILLED in root.owner.attributes:
        return True
    for reader, value in _readers(root):
        written = _latest_write(reader, value)
        if written is None or not any(written.holds(_box(v)) for v in _views_behind(value)):
            return False
    return True


def _is_cut_evenly(reader: ir.Operation, value: ir.Value) -> bool:
    """Whether each slice on the way to the reader ends with the data, or else with a tile."""
    written = _latest_write(reader, value)
    return written is not None and all(
        size.terms.keys() <= start.terms.keys() or start + size in minimum_terms(end)
        for box in map(_box, _views_behind(value))
        if box.base == written.base
        for start, sizes, end in zip(box.offsets, box.sizes, written.sizes)
        for size in minimum_terms(sizes)
    )


def _writers(root: ir.Value) -> list[ir.Operation]:
    return list(dict.fromkeys(access.op for access in _accesses(root) if access.writes))


def _readers(root: ir.Value) -> list[tuple[ir.Operation, ir.Value]]:
    return [(a.op, a.buffer) for a in _accesses(root) if a.reads and a.buffer is not None]


def _accesses(root: ir.Value) -> list[effects.Access]:
    views = {None, *effects.views_of(root)}
    users = (op for op in effects.buffer_users(root) if op.name != "memref.dealloc")
    return [access for op in users for access in effects.own_accesses(op) if access.buffer in views]


def overwritten(op: ir.Operation) -> ir.Value | None:
    """The op's only output, if it writes all of that without reading it as an output."""
    if op.name == "memref.copy":
        return op.operands[1]
    if not is_structured(op) or len((linalg := Structured(op)).outputs) != 1:
        return None
    return linalg.operands[-1] if linalg.overwrites(linalg.outputs.start) else None


def _written_box(op: ir.Operation) -> Window | None:
    """The box that the op overwrites, if that is at the origin of a whole buffer or slot."""
    if (output := overwritten(op)) is None or marks.REGISTERS in op.attributes:
        return None
    box = _box(output)
    is_whole = ops.producer(box.base, "memref.view", *ops.ALLOCATIONS) is not None
    is_plain = is_whole and box.base.type.has_static_shape and ops.has_plain_layout(box.base)
    return box if is_plain and _is_at_origin(box) else None


def _latest_write(reader: ir.Operation, value: ir.Value) -> Window | None:
    """The box of the write that is certain to be the last one before the reader."""
    writers = _writers(effects.underlying(value))
    for op in (reader, *ops.ancestors(reader)):
        if op.name == "func.func" or any(ops.contains(op, writer) for writer in writers):
            return None
        siblings = ops.children(op.block)
        for earlier in reversed(siblings[: siblings.index(op)]):
            if any(ops.contains(earlier, writer) for writer in writers):
                box = _written_box(earlier) if earlier in writers else None
                return box if box is not None and box.base in _views_behind(value) else None
    return None


def _box(value: ir.Value) -> Window:
    """The value's window, with its first value for the counter of a loop that makes one trip."""

    def simplified(sum_: Linear) -> Linear:
        for atom in sum_.terms:
            if (loop := loop_of_induction(atom)) is not None and max_trip_count(loop) == 1:
                return simplified(sum_.replace(atom, linear(loop.lower)))
        return sum_

    box = window_of(value)
    return replace(
        box, offsets=[*map(simplified, box.offsets)], sizes=[*map(simplified, box.sizes)]
    )


def _views_behind(value: ir.Value) -> list[ir.Value]:
    return [value, *(source for _, source in effects.view_chain(value))]


def _outermost_box(value: ir.Value) -> Window:
    slices = [op.result for op, _ in effects.view_chain(value) if op.name == "memref.subview"]
    return _box(slices[-1] if slices else value)


def _is_at_origin(box: Window) -> bool:
    return all(equal(offset, 0) for offset in box.offsets)
