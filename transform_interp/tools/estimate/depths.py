"""Finds the depth past which nothing is gained, by giving every ring one depth after another."""

from bisect import bisect_left
from collections.abc import Callable
from functools import cache

from ...support import limits
from .result import Depth

_TOLERANCE = 1.01
_ALWAYS_TRIED = 4  # a ring that is also written back gains from its third slot, not its second


def sweep(estimate: Callable[[int], Depth], own: int) -> tuple[list[Depth], int | None]:
    """The depths that were tried, and the least that is enough. `own` is the schedule's depth."""
    tried: dict[int, Depth] = {}

    @cache
    def seconds(depth: int) -> float:
        tried[depth] = estimate(depth)
        return float("inf") if (time := tried[depth].seconds) is None else time

    def best() -> int:
        return min(tried, key=lambda depth: (seconds(depth), depth))

    for depth in sorted({*range(1, _ALWAYS_TRIED + 1), own}):
        seconds(depth)
    deepest = max(tried)
    while deepest < limits.RING_DEPTH and seconds(deepest) * _TOLERANCE < seconds(deepest // 2):
        seconds(deepest := min(2 * deepest, limits.RING_DEPTH))
    if tried[best()].seconds is None:
        return [tried[depth] for depth in sorted(tried)], None
    if tried[deepest].refused:  # the deepest that fits may be the fastest
        bisect_left(range(deepest), True, best() + 1, key=lambda d: seconds(d) == float("inf"))
    enough = seconds(best()) * _TOLERANCE
    high = min(depth for depth in tried if seconds(depth) <= enough)
    low = max((depth for depth in tried if depth < high), default=0)
    least = bisect_left(range(high), True, low + 1, key=lambda depth: seconds(depth) <= enough)
    return [tried[depth] for depth in sorted(tried)], least
