"""The result of `ops`, as plain data. Field names are the keys of its JSON."""

from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Dimension:
    """An iteration dimension. If its `size` is not known, `at_most` may be, as in a ragged tile."""

    size: int | None
    at_most: int | None
    reduction: bool


@dataclass(frozen=True)
class Range:
    lower: int | None
    upper: int | None
    step: int | None


@dataclass(frozen=True)
class ListedOp:
    """`arithmetic` is for one call of the kernel, and includes what the op holds or calls."""

    name: str
    structure: str | None
    match: str
    handles: list[str]  # the schedule's variables that name it
    function: str
    depth: int  # how many listed ops lie around it
    file: str | None
    line: int | None
    column: int | None
    dimensions: list[Dimension]
    ranges: list[Range]
    inputs: list[str]
    outputs: list[str]
    body: list[str]
    callee: str | None
    arithmetic: int | None
    arithmetic_per_point: int | None


@dataclass(frozen=True)
class OpList:
    kernel: str
    params: dict[str, Any]
    ops: list[ListedOp]
    left_out: int
    arithmetic: int | None
