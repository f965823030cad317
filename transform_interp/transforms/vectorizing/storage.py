"""Tells in which order the elements of an operand lie in memory."""

from mlir import ir

from ...analysis.linear import destination
from ...analysis.windows import window_of
from ...ir import ops
from ...ir.handles import Tracker
from ...ir.loop import Loop
from ..buffers.layout import Layout

_MAX_STEPS = 32


def fastest_axis(tracker: Tracker, value: ir.Value) -> int:
    """The axis of `value` along which elements are neighbours in memory, or -1."""
    order, _ = _storage_order(tracker, value)
    return order[-1] if order else -1


def has_groups(tracker: Tracker, value: ir.Value, across: int, within: int, size: int) -> bool:
    """Whether memory holds `size` elements along `within`, then the next group along `across`."""
    order, run = _storage_order(tracker, value)
    return order[-2:] == [across, within] and run == size


def _storage_order(tracker: Tracker, value: ir.Value) -> tuple[list[int], int]:
    """The axes of the storage, slowest first, and the length of the last one.

    They are numbered as in `value`; -1 stands for an axis that `value` lacks.
    """
    axes, layout = list(range(value.type.rank)), None
    for _ in range(_MAX_STEPS):
        window = window_of(value)
        axes, value = [window.kept[axis] for axis in axes], window.base
        op, loop = ops.producer(value), Loop.of_argument(value)
        allocation = ops.producer(op.operands[0]) if op and op.name == "memref.view" else op
        if allocation is not None and (layout := tracker.fact(allocation, Layout)):
            break
        earlier = loop.inits[ops.position(value) - 1] if loop else destination(value)
        if earlier is None:
            break
        value = earlier
    order = list(range(value.type.rank))
    if layout is not None:  # within a panel, an axis of one element takes no room
        order = [axis for axis in layout.order if layout.block[axis] != 1]
    if not order:
        return [], 1
    panel = layout.block[order[-1]] if layout else 0
    return [axes.index(a) if a in axes else -1 for a in order], panel or value.type.shape[order[-1]]
