"""Whether a buffer's contents cross the start or the end of a loop's iterations.

It walks the code in order and keeps the boxes of the buffer that are sure to be freshly written.
A read outside them may see what an earlier iteration left.
"""

from mlir import ir

from ..ir import op_models, ops
from ..ir.handles import Tracker
from ..ir.loop import Loop
from ..ir.reshapes import MEMREF_RESHAPES
from ..ir.structured import Structured, is_structured
from . import effects
from .bounds import at_most
from .effects import Access
from .elements import element_box, is_cut_off
from .linear import Atom, Linear, affine_results, linear
from .windows import Window, is_tile_size, window_of

_SAME_ELEMENTS = (*MEMREF_RESHAPES, "memref.transpose", "memref.assume_alignment")


class Overwrites:
    """Marks each of a group of writes that together overwrite the whole view they write to."""


class _Carried(Exception):
    pass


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
        self.around_loop = set() if loop is None else set(ops.ancestors(loop))
        users = effects.buffer_users(buffer)
        self.relevant = {op for user in users for op in (user, *ops.ancestors(user))}

    def block(self, block: ir.Block, fresh: list[Window]) -> list[Window]:
        for op in ops.children(block):
            if op in self.relevant:
                fresh = self.op(op, fresh)
        return fresh

    def op(self, op: ir.Operation, fresh: list[Window]) -> list[Window]:
        own = [access for access in effects.own_accesses(op) if access.buffer in self.views]
        if op.name == "func.call" and (filled := self.filled_by_callee(op, own)) is not None:
            return _add(fresh, filled)
        for access in own:
            if access.reads and not _is_fresh(access, fresh):
                raise _Carried(op)
        blocks = [block for region in op.regions for block in region.blocks]
        if op == self.loop or op in self.around_loop:
            for block in blocks:
                self.block(block, fresh if op.name == "scf.if" else [])
            return []
        ends = [self.block(block, fresh) for block in blocks]
        written = [self.written(access) for access in own if access.writes]
        if op.name == "vector.mask":
            written += ends[0]
        elif op.name == "scf.if" and len(ends) == 2:
            for one, other in (ends, ends[::-1]):
                written += [w for w in one if not _varies(w, op) and any(o.holds(w) for o in other)]
        elif ends:
            written += [_over_all_iterations(w, op) for w in ends[0] if w not in fresh]
        for window in filter(None, written):
            fresh = _add(fresh, window)
        return fresh

    def filled_by_callee(self, call: ir.Operation, own: list[Access]) -> Window | None:
        """The view that the call is given, if the callee overwrites it before any read."""
        given = [number for number, value in enumerate(call.operands) if value in self.views]
        callee = ops.callee_of(call)
        if len(given) != 1 or not own or len(callee.regions[0].blocks) != 1:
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
        if view is None or not ops.is_ranked(view):
            return None
        if self.tracker.fact(op, Overwrites):
            return window_of(view)
        if op_models.complete(op):
            return None if access.reads else window_of(view)
        if is_structured(op):
            linalg = Structured(op)
            whole = any(linalg.operands[n] == view and linalg.covers(n) for n in linalg.outputs)
            return window_of(view) if whole else None
        box = element_box(op, view)
        if (
            box is not None
            and is_cut_off(op)
            and box.base != view
            and not window_of(view).holds(box)
        ):
            return None
        return box


def _is_fresh(access: Access, fresh: list[Window]) -> bool:
    view = access.buffer
    assert view is not None
    if ops.is_ranked(view) and access.op.name in op_models.LOADS:
        box = element_box(access.op, view)
        if box is not None and any(window.holds(box) for window in fresh):
            return True
    while True:
        if ops.is_ranked(view):
            box = window_of(view)
            if any(window.holds(box) for window in fresh):
                return True
            view = box.base
        maker = ops.producer(view)
        if maker is None or (source := op_models.viewed(maker)) is None:
            return False
        # A reinterpreted buffer may reach beyond the view that it was made from.
        reinterprets = maker.name in ("memref.reinterpret_cast", "memref.extract_strided_metadata")
        view = effects.underlying(view) if reinterprets else source


def _add(fresh: list[Window], new: Window) -> list[Window]:
    for window in fresh:
        if window.holds(new):
            return fresh
        if joined := _join(window, new) or _join(new, window):
            return _add([other for other in fresh if other is not window], joined)
    reshape = ops.producer(new.base, *_SAME_ELEMENTS)
    if reshape is not None and new.holds(Window.whole(new.base)):
        return _add(fresh, window_of(reshape.operands[0]))
    return [*fresh, new]


def _join(first: Window, second: Window) -> Window | None:
    """Their union, if `second` goes on along one axis from where `first` reaches."""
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


def _counters(op: ir.Operation) -> list[tuple[ir.Value, Linear, Linear, Linear]] | None:
    """Each induction variable of a loop with its lower bound, upper bound and step."""
    inductions, operands = list(ops.body(op).arguments), list(op.operands)
    if op.name == "scf.for" and not Loop(op).unsigned:
        return [(inductions[0], linear(operands[0]), linear(operands[1]), linear(operands[2]))]
    if op.name == "scf.parallel":
        count, values = len(inductions), [linear(operand) for operand in operands]
        return list(zip(inductions, values, values[count:], values[2 * count :]))
    if op.name == "affine.for":
        count = op.attributes["operandSegmentSizes"][0]
        lower = affine_results(op, operands[:count], "lowerBoundMap")
        upper = affine_results(op, operands[count:], "upperBoundMap")
        if len(lower) == len(upper) == 1 and lower[0] and upper[0]:
            return [(inductions[0], lower[0], upper[0], Linear(op.attributes["step"].value))]
    return None


def _over_all_iterations(window: Window, op: ir.Operation) -> Window | None:
    """What a loop is sure to write, given that each iteration writes `window`."""
    counters = _counters(op)
    if counters is None:
        return None
    for induction, lower, upper, step in counters:
        atom = Atom(induction)
        axes = [axis for axis, offset in enumerate(window.offsets) if atom in offset.terms]
        if not axes and at_most(lower + 1, upper):
            continue
        if len(axes) != 1:
            return None
        offset, size = window.offsets[axes[0]], window.sizes[axes[0]]
        factor, span = offset.terms[atom], upper - lower
        if span.constant is not None and step.constant:
            span = step * -(-span.constant // step.constant)
        if factor == 1 and op.name == "scf.for" and is_tile_size(size, Loop(op)):
            window = _with_span(window, axes[0], offset.replace(atom, lower), upper - lower)
        elif factor > 0 and at_most(step * factor, size):
            window = _with_span(window, axes[0], offset.replace(atom, lower), span * factor)
        elif factor < 0 and step == Linear(1) and at_most(Linear(-factor), size):
            window = _with_span(window, axes[0], offset.replace(atom, upper - 1), span * -factor)
        else:
            return None
    return None if _varies(window, op) else window
