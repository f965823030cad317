"""Whether a buffer's contents cross the start or the end of a loop's iterations.

The analysis walks the code in order and keeps the *fresh* boxes: the parts of the buffer that were
certainly written since an iteration last began or ended. A read elsewhere may see older data.

    %buf = memref.alloc() : memref<8xf32>
    scf.for %k = %c0 to %n step %c1 {                               // nothing is fresh yet
      scf.for %i = %c0 to %c6 step %c1 {
        memref.store %x, %buf[%i] : memref<8xf32>                   // [i, i + 1)
      }                                                             // over all i: [0, 6)
      vector.store %pair, %buf[%c6] : memref<8xf32>, vector<2xf32>  // [6, 8), joined: [0, 8)
      %all = vector.load %buf[%c0] : memref<8xf32>, vector<8xf32>   // reads [0, 8)
    }

The load reads only fresh elements, so each iteration of %k may have its own copy of %buf. Without
the vector.store only [0, 6) is fresh, and `carried_read` returns the load.
"""

from functools import reduce

from mlir import ir

from ..ir import op_models, ops, transfers
from ..ir.handles import Tracker
from ..ir.loop import Loop, parallel_bounds
from ..ir.reshapes import MEMREF_RESHAPES
from ..ir.structured import Structured, is_structured
from . import effects, pairing
from .bounds import at_most
from .effects import Access
from .elements import element_box, stops_at_view_end
from .linear import Atom, Linear, affine_results, linear
from .transfer_spans import moved_span
from .windows import Window, is_tile_size, window_of

_SAME_ELEMENTS = (*MEMREF_RESHAPES, "memref.transpose", "memref.assume_alignment", ops.DISTINCT)
# The result of these may reach beyond the view that it is made from.
_REINTERPRETS = ("memref.reinterpret_cast", "memref.extract_strided_metadata")


class Overwrites:
    """Marks each of a group of writes that together overwrite the whole view they write to."""


class _Carried(Exception):
    """Ends the walk. Its argument is the op that reads what is not fresh."""


def carried_read(tracker: Tracker, buffer: ir.Value, loop: ir.Operation) -> ir.Operation | None:
    """A read that would notice if each iteration of `loop` had its own copy of `buffer`."""
    allocation = ops.producer(buffer)
    assert allocation is not None
    try:
        _Walk(tracker, buffer, loop).block(allocation.block, [Window.whole(buffer)])
    except _Carried as carried:
        return carried.args[0]
    return None


class _Walk:
    def __init__(self, tracker: Tracker, buffer: ir.Value, loop: ir.Operation | None) -> None:
        self.tracker, self.loop = tracker, loop
        self.views = set(effects.views_of(buffer))
        self.loop_and_ancestors = set() if loop is None else {loop, *ops.ancestors(loop)}
        users = effects.buffer_users(buffer)
        self.relevant = {op for user in users for op in (user, *ops.ancestors(user))}
        # What is also fresh on one side of a branch, from an earlier branch on the same condition.
        self.fresh_if: dict[tuple[ir.Value, int], list[Window]] = {}

    def block(self, block: ir.Block, fresh: list[Window]) -> list[Window]:
        outside, self.fresh_if = self.fresh_if, dict(self.fresh_if)
        for op in ops.children(block):
            if op in self.relevant:
                fresh = self.op(op, fresh)
        self.fresh_if = outside
        return fresh

    def side(self, branch: ir.Operation, number: int, fresh: list[Window]) -> list[Window]:
        taken = branch.operands[0], number
        fresh = reduce(_add, self.fresh_if.get(taken, []), fresh)
        fresh = self.block(ops.body(branch, number), fresh)
        self.fresh_if[taken] = [window for window in fresh if not _varies(window, branch)]
        return fresh

    def op(self, op: ir.Operation, fresh: list[Window]) -> list[Window]:
        accesses = [access for access in effects.own_accesses(op) if access.buffer in self.views]
        if transfers.kind(op) in transfers.ALL:
            accesses = self.of_transfer(op, accesses)
        if op.name == "func.call" and accesses and (filled := self.filled_by_callee(op)):
            return _add(fresh, filled)
        if any(access.reads and not _is_fresh(access, fresh) for access in accesses):
            raise _Carried(op)
        blocks = ops.blocks(op)
        if op in self.loop_and_ancestors:
            self.fresh_if = {}
            for block in blocks:
                self.block(block, fresh if op.name == "scf.if" else [])
            return []
        if op.name == "scf.if":
            ends = [self.side(op, number, fresh) for number in range(len(blocks))]
        else:
            ends = [self.block(block, fresh) for block in blocks]
        written = [self.written(access) for access in accesses if access.writes]
        if op.name == "vector.mask":
            written += ends[0]
        elif op.name in ("memref.alloca_scope", "scf.execute_region") and len(ends) == 1:
            written += [w for w in ends[0] if not _varies(w, op)]
        elif op.name == "scf.if" and len(ends) == 2:
            for one, other in (ends, ends[::-1]):
                written += [w for w in one if not _varies(w, op) and any(o.holds(w) for o in other)]
        elif ends:
            written += [_over_all_iterations(w, op) for w in ends[0] if w not in fresh]
        for window in filter(None, written):
            fresh = _add(fresh, window)
        return fresh

    def of_transfer(self, op: ir.Operation, accesses: list[Access]) -> list[Access]:
        """A transfer counts at its start. A tag carries nothing but a start to its wait."""
        if transfers.kind(op) in transfers.STARTS:
            return [access for access in accesses if not effects.is_of_tag(access)]
        awaited, loop = pairing.awaited_by(op), self.loop
        crosses = loop and any(ops.contains(loop, s) != ops.contains(loop, op) for s in awaited)
        if crosses or not awaited or not all(awaited.values()):
            return list(filter(effects.is_of_tag, accesses))
        return []

    def filled_by_callee(self, call: ir.Operation) -> Window | None:
        """The view that the call is given, if the callee overwrites it before any read."""
        given = [number for number, value in enumerate(call.operands) if value in self.views]
        callee = ops.callee_of(call)
        if len(given) != 1 or len(callee.regions[0].blocks) != 1:
            return None
        parameter = ops.body(callee).arguments[given[0]]
        if not ops.is_ranked(parameter) or any(a.buffer is None for a in effects.accesses(call)):
            return None
        try:
            fresh = _Walk(self.tracker, parameter, None).block(ops.body(callee), [])
        except _Carried:
            return None
        whole = any(window.holds(Window.whole(parameter)) for window in fresh)
        return window_of(call.operands[given[0]]) if whole else None

    def written(self, access: Access) -> Window | None:
        """What the access is sure to write."""
        op, view = access.op, access.buffer
        if not ops.is_ranked(view):
            return None
        if self.tracker.fact(op, Overwrites):
            return window_of(view)
        if transfers.kind(op) == transfers.WHOLE_START:
            return None if access.reads else window_of(view)
        if transfers.kind(op) in transfers.ALL:
            return _moved_box(access, exactly=True)
        if op_models.complete(op):
            return None if access.reads else window_of(view)
        if is_structured(op):
            linalg = Structured(op)
            whole = any(linalg.operands[n] == view and linalg.covers(n) for n in linalg.outputs)
            return window_of(view) if whole else None
        box = element_box(op, view)
        # A transfer that stops at the end of a slice does not write the rest of its box.
        may_stop_early = stops_at_view_end(op) and window_of(view).base != view
        return None if box and may_stop_early and not window_of(view).holds(box) else box


def _moved_box(access: Access, exactly: bool) -> Window | None:
    span = moved_span(access.side, exactly) if access.side else None
    return None if span is None else window_of(access.buffer).narrowed(*span)


def _is_fresh(access: Access, fresh: list[Window]) -> bool:
    view = access.buffer
    is_load = ops.is_ranked(view) and access.op.name in op_models.LOADS
    box = element_box(access.op, view) if is_load else _moved_box(access, exactly=False)
    if box is not None and any(window.holds(box) for window in fresh):
        return True
    while True:
        if ops.is_ranked(view):
            box = window_of(view)
            if any(window.holds(box) for window in fresh):
                return True
            view = box.base
        if (step := next(effects.view_chain(view), None)) is None:
            return False
        producer, source = step
        view = effects.underlying(view) if producer.name in _REINTERPRETS else source


def _add(fresh: list[Window], new: Window) -> list[Window]:
    for window in fresh:
        if window.holds(new):
            return fresh
        if joined := _join(window, new) or _join(new, window):
            return _add([other for other in fresh if other is not window], joined)
    reshape = ops.producer(new.base, *_SAME_ELEMENTS)
    if reshape is not None and new.holds(Window.whole(new.base)):
        return _add(fresh, window_of(reshape.operands[ops.position(new.base)]))
    return [*fresh, new]


def _join(first: Window, second: Window) -> Window | None:
    """The union of the boxes, if they differ in one axis, where `second` extends `first`."""
    if first.base != second.base:
        return None
    spans = zip(zip(first.offsets, first.sizes), zip(second.offsets, second.sizes))
    differing = [axis for axis, (one, other) in enumerate(spans) if one != other]
    if len(differing) != 1:
        return None
    axis = differing[0]
    start, end = first.offsets[axis], first.offsets[axis] + first.sizes[axis]
    later, later_end = second.offsets[axis], second.offsets[axis] + second.sizes[axis]
    meets = later == end or (at_most(later, end) and at_most(end, later_end))
    return _with_span(first, axis, start, later_end - start) if meets else None


def _with_span(window: Window, axis: int, offset: Linear, size: Linear) -> Window:
    offsets, sizes = list(window.offsets), list(window.sizes)
    offsets[axis], sizes[axis] = offset, size
    return Window(window.base, offsets, sizes, window.kept)


def _varies(window: Window, op: ir.Operation) -> bool:
    parts = window.offsets + window.sizes
    return ops.defined_inside(window.base, op) or any(part.varies_in(op) for part in parts)


def _induction_ranges(op: ir.Operation) -> list[tuple[ir.Value, Linear, Linear, Linear]] | None:
    """Each induction variable of a loop with its lower bound, upper bound and step."""
    inductions, operands = list(ops.body(op).arguments), list(op.operands)
    if op.name == "scf.for" and not Loop(op).unsigned:
        return [(inductions[0], linear(operands[0]), linear(operands[1]), linear(operands[2]))]
    if bounds := parallel_bounds(op):
        return [(i, linear(a), linear(b), linear(c)) for i, (a, b, c) in zip(inductions, bounds)]
    if op.name == "affine.for":
        count = op.attributes["operandSegmentSizes"][0]
        lower = affine_results(op, operands[:count], "lowerBoundMap")
        upper = affine_results(op, operands[count:], "upperBoundMap")
        if len(lower) == len(upper) == 1 and lower[0] and upper[0]:
            return [(inductions[0], lower[0], upper[0], Linear(op.attributes["step"].value))]
    return None


def _over_all_iterations(window: Window, op: ir.Operation) -> Window | None:
    """What a loop is sure to write, given that each iteration writes `window`."""
    if (ranges := _induction_ranges(op)) is None:
        return None
    for induction, lower, upper, step in ranges:
        atom = Atom(induction)
        axes = [axis for axis, offset in enumerate(window.offsets) if atom in offset.terms]
        if not axes and at_most(lower + 1, upper):
            continue
        if len(axes) != 1:
            return None
        offset, size = window.offsets[axes[0]], window.sizes[axes[0]]
        factor, span = offset.terms[atom], upper - lower
        if span.constant is not None and step.constant:
            span = step * -(-span.constant // step.constant)  # rounded up to whole steps
        if factor == 1 and op.name == "scf.for" and is_tile_size(size, Loop(op)):
            window = _with_span(window, axes[0], offset.replace(atom, lower), upper - lower)
        elif factor > 0 and at_most(step * factor, size):
            window = _with_span(window, axes[0], offset.replace(atom, lower), span * factor)
        elif factor < 0 and step == Linear(1) and at_most(Linear(-factor), size):
            window = _with_span(window, axes[0], offset.replace(atom, upper - 1), span * -factor)
        else:
            return None
    return None if _varies(window, op) else window
