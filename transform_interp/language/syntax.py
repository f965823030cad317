"""The syntax tree of a schedule."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

from ..support.errors import Place


@dataclass(frozen=True, kw_only=True)
class Span(Place):
    """The token that errors about a node point at: its name, keyword, operator or literal."""

    end_column: int  # just past the last character


@dataclass(frozen=True, eq=False)
class Node:
    place: Span


@dataclass(frozen=True, eq=False)
class Literal(Node):
    value: int | str | bool


@dataclass(frozen=True, eq=False)
class Name(Node):
    name: str


@dataclass(frozen=True, eq=False)
class List(Node):
    items: tuple[Node, ...]


@dataclass(frozen=True, eq=False)
class Unary(Node):
    operator: str
    operand: Node


@dataclass(frozen=True, eq=False)
class Binary(Node):
    operator: str
    left: Node
    right: Node


@dataclass(frozen=True, eq=False)
class Index(Node):
    container: Node
    position: Node


@dataclass(frozen=True, eq=False)
class Slice(Node):
    container: Node
    start: Node
    stop: Node


@dataclass(frozen=True, eq=False)
class WithItem(Node):
    """A copy of a list with another item at `position`. `x[0] = 1` assigns such a copy to `x`."""

    container: Node
    position: Node
    item: Node


@dataclass(frozen=True, eq=False)
class Field(Node):
    owner: Node
    name: str


@dataclass(frozen=True, eq=False)
class Argument(Node):
    keyword: str | None
    value: Node


@dataclass(frozen=True, eq=False)
class Call(Node):
    name: str
    arguments: tuple[Argument, ...]


@dataclass(frozen=True, eq=False)
class Version(Node):
    number: int


@dataclass(frozen=True, eq=False)
class Import(Node):
    path: str


@dataclass(frozen=True, eq=False)
class Param(Node):
    name: str
    default: Node
    domain: Node | None


@dataclass(frozen=True, eq=False)
class Require(Node):
    condition: Node


@dataclass(frozen=True, eq=False)
class Assign(Node):
    names: tuple[str, ...]
    value: Node


@dataclass(frozen=True, eq=False)
class If(Node):
    condition: Node
    then: Block
    otherwise: Block


@dataclass(frozen=True, eq=False)
class Try(Node):
    body: Block
    otherwise: Block


@dataclass(frozen=True, eq=False)
class For(Node):
    names: tuple[str, ...]
    items: Node
    body: Block


@dataclass(frozen=True, eq=False)
class Formal(Node):
    name: str
    default: Node | None


@dataclass(frozen=True, eq=False)
class Def(Node):
    name: str
    formals: tuple[Formal, ...]
    body: Block


@dataclass(frozen=True, eq=False)
class Return(Node):
    value: Node | None


@dataclass(frozen=True, eq=False)
class Evaluate(Node):
    value: Node


@dataclass(frozen=True, eq=False)
class Script(Node):
    """Runs a script in upstream's transform dialect. `text` has no comments and no layout."""

    text: str


@dataclass(frozen=True, eq=False)
class Broken(Node):
    """Stands for a statement whose mistake is already reported, so that the rest can be checked.

    It may have bound `names`. An import `binds_any` name, and so does a binding that lacks one.
    """

    names: tuple[str, ...] = ()
    blocks: tuple[Block, ...] = ()
    binds_any: bool = False


Block = tuple[Node, ...]


def nodes(block: Block) -> Iterator[Node]:
    """Every node in `block`, parents before their children."""
    pending: list[object] = list(reversed(block))
    while pending:
        item = pending.pop()
        if isinstance(item, Node):
            yield item
            pending += reversed(vars(item).values())
        elif isinstance(item, tuple):
            pending += reversed(item)


def bound_names(block: Block) -> Iterator[str]:
    """The names that `block` binds in its own scope, once for each statement that binds them."""
    for statement in block:
        if isinstance(statement, Param | Def):
            yield statement.name
        elif isinstance(statement, Assign):
            yield from statement.names
        elif isinstance(statement, For):
            yield from statement.names
            yield from bound_names(statement.body)
        elif isinstance(statement, If):
            yield from bound_names(statement.then)
            yield from bound_names(statement.otherwise)
        elif isinstance(statement, Try):
            yield from bound_names((*statement.body, *statement.otherwise))
        elif isinstance(statement, Broken):
            yield from statement.names
            for inner in statement.blocks:
                yield from bound_names(inner)


def literal(value: int | str | bool) -> str:
    """`value` as a literal of the schedule language."""
    if isinstance(value, str):
        escapes = {"\\": "\\\\", '"': '\\"', "\n": "\\n", "\t": "\\t"}
        return f'"{value.translate(str.maketrans(escapes))}"'
    return str(value).lower()
