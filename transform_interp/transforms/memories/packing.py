"""Gives each buffer of a frame an offset, so that those that are live together do not overlap.

The best packing is NP-hard to find. This takes the buffers in a few orders, puts each at the lowest
offset that is free, and keeps the smallest result.
"""

from collections.abc import Callable

from .timeline import Frame, Item

_ORDERS: list[Callable[[Item], float]] = [
    lambda item: 0,  # as they become live
    lambda item: -item.bytes,
    lambda item: -sum(interval.end - interval.start for interval in item.intervals),
    lambda item: -max(interval.end for interval in item.intervals),
    lambda item: -item.bytes % item.align,  # the padding after the last buffer is not needed
]


def pack(frame: Frame) -> None:
    """Sets the offsets of the frame's items, and the frame's own size and alignment."""
    for inner in frame.items:
        if isinstance(inner, Frame):
            pack(inner)
    rivals = _rivals(frame.items)
    packings = (_first_fit(sorted(frame.items, key=order), rivals) for order in _ORDERS)
    best = min(packings, key=_size)
    for item, offset in best.items():
        item.offset = offset
    frame.align = max((item.align for item in frame.items), default=1)
    frame.stride = _rounded_up(_size(best), frame.align)
    frame.bytes = frame.stride * (frame.copies - 1) + _size(best)


def _rivals(items: list[Item]) -> dict[Item, list[Item]]:
    """For each item, those that are live together with it. One sweep, as a model has thousands."""
    found: dict[Item, dict[Item, None]] = {item: {} for item in items}
    spans = [(each.start, each.end, item) for item in items for each in item.intervals]
    live: list[tuple[int, Item]] = []
    for start, end, item in sorted(spans, key=lambda span: span[0]):
        live = [(until, other) for until, other in live if until >= start]
        for other in (other for _, other in live if other is not item):
            found[item][other] = found[other][item] = None
        live.append((end, item))
    return {item: list(others) for item, others in found.items()}


def _first_fit(items: list[Item], rivals: dict[Item, list[Item]]) -> dict[Item, int]:
    offsets: dict[Item, int] = {}
    for item in items:
        offset = 0
        for start, size in sorted((offsets[r], r.bytes) for r in rivals[item] if r in offsets):
            if offset + item.bytes <= start:
                break
            offset = max(offset, _rounded_up(start + size, item.align))
        offsets[item] = offset
    return offsets


def _size(offsets: dict[Item, int]) -> int:
    return max((offset + item.bytes for item, offset in offsets.items()), default=0)


def _rounded_up(number: int, multiple: int) -> int:
    return -(-number // multiple) * multiple
