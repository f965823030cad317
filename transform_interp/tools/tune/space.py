"""The points that a schedule's params span, as plain data."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from ...support.sources import Source

Scalar = int | str | bool
Params = dict[str, Scalar]
Point = tuple[Scalar, ...]  # a value for each axis


@dataclass(frozen=True)
class Space:
    """The axes are the params that have a domain and were not set.

    `points` pass every `require` that needs no kernel, and `excluded` counts the points that fail
    one. If the space is not `listed`, it is too large to list, and `points` is a random sample.
    """

    axes: dict[str, tuple[Scalar, ...]]
    defaults: Point
    points: tuple[Point, ...]
    excluded: int
    listed: bool
    imports: Mapping[tuple[Path, str], Source]
    digest: str  # of the schedule and its imports, apart from comments and layout
    kernel_digest: str  # of the kernel, apart from comments and layout
    settings: Params  # the params that the user set, as the schedule reads it

    def params(self, point: Point) -> Params:
        return dict(zip(self.axes, point))

    def point(self, params: Mapping[str, Scalar]) -> Point:
        return tuple(params[name] for name in self.axes)
