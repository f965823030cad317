"""What a suspended module carries, in its attribute `transform_interp.suspended`.

This is a stored format: the fields' names are its keys. A change that an older release could
misread needs a new `VERSION`, and tests/stored keeps a sample of each. It is only data. It names
statements, which must be registered, and never Python code or a command.
"""

from dataclasses import dataclass, field

from mlir import ir

from ...schedule.journal import Answer
from ...schedule.values import Value
from ...transforms.anchors import Anchor

VERSION = 1


@dataclass(frozen=True)
class Line:
    file: str
    line: int
    column: int
    text: str


@dataclass(frozen=True)
class Caller:
    """A call as the schedule writes it. A ring is named after a variable in such a call."""

    name: str
    at: Line
    variables: list[tuple[str, str]]  # each argument's keyword and variable, or ""


@dataclass(frozen=True)
class Call:
    """A directive, or another statement that is called again on resuming."""

    statement: str
    arguments: list[tuple[str, Value]]
    callers: list[Caller]  # the schedule's call stack, innermost last


@dataclass(frozen=True)
class Fact:
    kind: str  # a key of `facts.STORED`
    ops: list[int]  # the anchors of the ops that share it
    fields: ir.Attribute  # read once the kind is known


@dataclass(frozen=True)
class File:
    name: str
    text: str
    folder: int  # folders have numbers, since their paths mean nothing where the module is resumed
    imported_as: tuple[int, str] | None = None  # the folder in which it was looked up, and the name


@dataclass(frozen=True)
class Rest:
    """A schedule that goes on after it has asked for buffers. `journal.py` says how."""

    files: list[File]  # the schedule, and then what it reads
    given: list[tuple[str, Value]]  # the caller's params
    answers: list[Answer]


@dataclass(frozen=True)
class Record:
    version: int
    target: str
    entry: str | None = None
    params: list[tuple[str, Value]] = field(default_factory=list)
    disjoint: list[tuple[str, int, int | str]] = field(default_factory=list)
    calls: list[Call] = field(default_factory=list)
    rest: Rest | None = None
    facts: list[Fact] = field(default_factory=list)
    anchors: list[Anchor] = field(default_factory=list)
    deallocate: bool = True
    out_params: bool = False
