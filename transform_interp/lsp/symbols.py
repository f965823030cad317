"""Says what each name in a schedule stands for. It reads words, so a syntax error does no harm.

A name in a `def` is local if it is a formal, or if the function binds it before each use. After

    def f(c) {
        if c { n = 1 }
        return n
    }

`n` may still be the global one, so then the two count as one name.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path

from ..language.outline import Outline, Word
from ..language.parser import KEYWORDS
from ..support.sources import Source
from .files import Files, outline_of, real

RESERVED = {*KEYWORDS, "true", "false"} - {"version"}
BINDINGS = ("def", "param", "formal", "variable")


@dataclass(frozen=True)
class Name:
    """`role` is one of `BINDINGS`, or "use", "call", "keyword" or "field"."""

    source: Source
    word: Word
    role: str
    function: "Function | None"
    callee: str = ""  # of a keyword

    @property
    def text(self) -> str:
        return self.word.text


@dataclass(unsafe_hash=True)
class Function:
    """It reads the names in `maybe_global` where it may not yet have bound them."""

    file: Path
    name: Word
    statement: Outline = field(compare=False)
    formals: list[str] = field(default_factory=list, compare=False)
    bound: set[str] = field(default_factory=set, compare=False)
    maybe_global: set[str] = field(default_factory=set, compare=False)


@dataclass(frozen=True)
class Symbol:
    """A variable, a param or a function. It is local to `function`, if there is one."""

    name: str
    function: Function | None


@lru_cache(maxsize=256)
def names_in(source: Source) -> list[Name]:
    return list(_block(outline_of(source), source, None, set()))


def _block(
    block: list[Outline], source: Source, outer: Function | None, bound: set[str]
) -> Iterator[Name]:
    """`bound` has the names that are sure to be local so far, and gets those of this block."""
    for statement in block:
        words, function = statement.words, outer
        if words[0].text == "def" and words[1:] and words[1].kind == "name":
            function = Function(real(source.name), words[1], statement)
        names = [Name(source, word, role, function, callee) for word, role, callee in _roles(words)]
        yield from names
        inside = bound if function is outer and words[0].text != "for" else set(bound)
        if function is not None:
            function.formals += [name.text for name in names if name.role == "formal"]
            function.maybe_global |= {n.text for n in names if n.role in ("use", "call")} - bound
            inside |= {name.text for name in names if name.role in ("formal", "variable")}
            function.bound |= inside
        branches = [set(inside) for _ in statement.blocks]
        for inner, known in zip(statement.blocks, branches):
            yield from _block(inner, source, function, known)
        if [word.text for word in words[-3:]] == ["else", "{", "}"]:
            bound |= set.intersection(*branches) if branches else set()


def _roles(words: list[Word]) -> Iterator[tuple[Word, str, str]]:
    texts = ["", *(word.text for word in words), ""]
    head, callees = texts[1], list[str]()  # for each open bracket, what it calls
    targets = next(
        (n for n, text in enumerate(texts) if text == ("in" if head == "for" else "=")), 0
    )
    binds = all(w.kind == "name" or w.text == "," for w in words[: max(targets - 1, 0)])
    for index, word in enumerate(words, 1):
        before, after = texts[index - 1], texts[index + 1]
        if word.text in ("(", "["):
            callees.append(before if word.text == "(" else "")
        elif word.text in (")", "]") and callees:
            callees.pop()
        is_soft_keyword = (word.text == "try" and after == "{") or (
            word.text == "version" and after[:1].isdigit()
        )
        if word.kind != "name" or word.text in RESERVED or is_soft_keyword:
            continue
        starts_argument = bool(callees and callees[-1]) and before in ("(", ",")
        if before == ".":
            role = "field"
        elif index == 2 and head in ("def", "param"):
            role = head
        elif starts_argument and head == "def" and len(callees) == 1:
            role = "formal"
        elif starts_argument and after == "=":
            role = "keyword"
        elif binds and index < targets and head not in RESERVED - {"for"}:
            role = "variable"
        else:
            role = "call" if after == "(" else "use"
        yield word, role, callees[-1] if role == "keyword" else ""


class Program:
    """The names of a schedule and of all that it imports, its own first."""

    def __init__(self, source: Source, files: Files) -> None:
        self.source, self.sources = source, files.with_imports(source)
        self.names = [name for each in self.sources.values() for name in names_in(each)]
        self.globals: dict[str, Name] = {}
        for name in self.names:
            if name.role in ("def", "param") or (name.role == "variable" and not name.function):
                self.globals.setdefault(name.text, name)

    def at(self, line: int, column: int) -> Name | None:
        names = (name for name in names_in(self.source) if name.word.line == line)
        return next((n for n in names if n.word.column <= column <= n.word.end_column), None)

    def function(self, name: str) -> Function | None:
        found = self.globals.get(name)
        return found.function if found and found.role == "def" else None

    def function_around(self, line: int) -> Function | None:
        functions = (n.function for n in names_in(self.source) if n.role == "def" and n.function)
        return next((f for f in functions if f.name.line <= line <= f.statement.last_line), None)

    def symbol(self, name: Name) -> Symbol | None:
        """None for a built-in, and for a name that is unknown."""
        function, text = name.function, name.text
        if name.role == "keyword":
            callee = self.function(name.callee)
            return Symbol(text, callee) if callee and text in callee.formals else None
        if name.role == "field":
            return None
        if name.role == "call":  # `size = size(0, 0)` calls the built-in
            return Symbol(text, None) if self.function(text) else None
        if function and name.role != "def" and text in function.bound:
            is_shared = text in function.maybe_global and text in self.globals
            if text in function.formals or not is_shared:
                return Symbol(text, function)
        return Symbol(text, None) if text in self.globals else None

    def mentions(self, symbol: Symbol) -> list[Name]:
        return [n for n in self.names if n.text == symbol.name and self.symbol(n) == symbol]

    def definitions(self, symbol: Symbol) -> list[Name]:
        return [name for name in self.mentions(symbol) if name.role in BINDINGS]
