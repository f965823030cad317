"""The part of a value that an op touches over all iterations of the loops around it."""

from collections.abc import Callable, Sequence
from itertools import chain

from mlir import ir

from ...analysis.bounds import at_most, equal, invariant_bound, outer_bounds, tightest
from ...analysis.linear import Linear, linear, size_of
from ...analysis.windows import Window, partitions
from ...ir import ops
from ...ir.loop import Loop, loops_around
from ...ir.slices import Slice
from ...ir.structured import is_structured
from . import build


def anchor_in(loop: ir.Operation, op: ir.Operation) -> ir.Operation:
    """The outermost op inside `loop` that holds `op`, not counting `scf.if`; else `op` itself."""
    anchor = op
    for around in ops.ancestors(op):
        if around == loop:
            break
        anchor = anchor if around.name == "scf.if" else around
    return anchor


def footprint(windows: Sequence[Window], anchor: ir.Operation) -> Window:
    """A box of the windows' base that holds every window, throughout the loops in `anchor`."""
    base = windows[0].base
    offsets, sizes = [], []
    for axis in range(base.type.rank):
        spans = [(window.offsets[axis], window.sizes[axis]) for window in windows]
        offset, size = _span(spans, size_of(base, axis), anchor)
        offsets.append(offset)
        sizes.append(size)
    return Window(base, offsets, sizes, list(range(base.type.rank)))


def _span(
    spans: list[tuple[Linear, Linear]], whole: Linear, anchor: ir.Operation
) -> tuple[Linear, Linear]:
    repeats = len(anchor.regions) > 0 and not is_structured(anchor)
    if not repeats and all(span == spans[0] for span in spans):
        return spans[0]
    starts = _common_bounds([outer_bounds(offset * -1, anchor) for offset, _ in spans])
    ends = _common_bounds([outer_bounds(offset + size, anchor) for offset, size in spans])
    # The bounds of an inner loop with no iterations can lie outside the value, so they are clamped.
    start = _extreme(build.maximum, [bound * -1 for bound in tightest([Linear(), *starts])])
    size = _extreme(build.minimum, tightest([whole, *ends])) - start
    return start, size if at_most(Linear(), size) else linear(build.maximum(size, 0))


def _common_bounds(bounds_by_span: list[list[Linear]]) -> list[Linear]:
    """The upper bounds of any one span that hold for every span."""
    return [
        bound
        for bound in chain.from_iterable(bounds_by_span)
        if all(any(at_most(other, bound) for other in others) for others in bounds_by_span)
    ]


def _extreme(choose: Callable[..., ir.Value], bounds: list[Linear]) -> Linear:
    return bounds[0] if len(bounds) == 1 else linear(choose(*bounds))


def extract(window: Window) -> ir.Value:
    """The window as a value: its base, or a slice of that."""
    return relocate(window, Window.whole(window.base), window.base)


def relocate(window: Window, held: Window, holder: ir.Value) -> ir.Value:
    """The slice for `window`, taken from `holder`, which is a copy of the box `held`."""
    if len(window.kept) == len(window.sizes) and window.same_box(held):
        return holder
    offsets = [offset - start for offset, start in zip(window.offsets, held.offsets)]
    return build.slice_of(holder, offsets, window.sizes, window.kept)


def capacity(size: Linear, loop: ir.Operation) -> Linear:
    """A loop-invariant upper bound of `size`, or `size` itself if none is known."""
    bound = invariant_bound(size, loop)
    if bound is None or equal(bound, size):
        return size if bound is None else bound
    if bound.constant is not None:
        return Linear(max(bound.constant, 0))
    return bound if at_most(Linear(), bound) else linear(build.maximum(bound, 0))


def tiled_exactly(part: ir.Value, user: ir.Operation, anchor: ir.Operation) -> ir.Value | None:
    """The value that the tiles `part` cover exactly once over the loops in `anchor`, if any."""
    around = [loop for loop in loops_around(user) if ops.contains(anchor, loop)]
    for op in around:
        loop, tile = Loop(op), Slice.of(part)
        if user.parent != op or tile is None or tile.op.parent != op or not partitions(loop, tile):
            return None
        part, user = tile.whole, op
        if part in loop.carried:
            part = loop.inits[loop.carried.index(part)]
    return part if user == anchor else None
