"""What a worker finds out about a schedule by applying it, as plain data."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

from ..support.errors import Error, Place


class Mention(NamedTuple):
    """A variable on one line of the schedule, which either binds it or reads it."""

    line: int
    name: str
    is_binding: bool


@dataclass
class Seen:
    """A variable's value in one run of its line. `state` is empty if it holds no handle."""

    state: str
    lines: list[str]
    on_buffers: list[str] | None = None  # what a handle that was on tensors names later


@dataclass
class Findings:
    op_names: dict[str, int] = field(default_factory=dict)  # for `match`, with their counts
    seen: dict[Mention, list[Seen]] = field(default_factory=dict)
    rings: list[tuple[int, dict[str, Any]]] = field(default_factory=list)  # each with its line
    error: Error | None = None
    stopped_at: tuple[str, Place] | None = None  # a statement that an editor must not run
