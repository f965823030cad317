"""Turns schedule text into a syntax tree, and syntax errors into advice."""

import re
from collections.abc import Iterator
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

from lark import Lark, Token, Tree, UnexpectedCharacters, UnexpectedToken, v_args
from lark.exceptions import VisitError
from lark.lark import PostLex
from lark.visitors import Transformer_NonRecursive

from ..support import limits
from ..support.errors import ScheduleError, suggestion
from ..support.sources import Source
from . import syntax
from .syntax import Block, Node

LARGEST_INTEGER = 2**63 - 1
KEYWORDS = "version import param require if else for in def return and or not".split()  # noqa: SIM905
_CLOSERS = {"(": ")", "[": "]", "{": "}"}
_ESCAPES = {"n": "\n", "t": "\t", '"': '"', "\\": "\\"}
_CHARACTER_ADVICE = {
    "/": "divide with '//'",
    '"': "this string is not closed on its line",
    ";": "a statement ends at the end of its line",
    "&": "write 'and'",
    "|": "write 'or'",
    "!": "write 'not'",
    "\0": "save the file as UTF-8, or as UTF-16 with a byte order mark",
    **dict.fromkeys("'\u2018\u2019\u201c\u201d", 'strings take plain double quotes: "text"'),
}
_WORD_ADVICE = {"elif": "; write 'else if'", **dict.fromkeys(["catch", "except"], "; write 'else'")}
_TOKEN_ADVICE = {
    "//": "; comments start with '#'",
    ",": "; a list takes square brackets",
    ":": "; blocks take braces",
}


def parse(source: Source, part: str | None = None, first_line: int = 1) -> Block:
    """Parses all of `source`, or only the text `part`, which stands there from `first_line` on."""
    above = first_line - 1
    try:
        tree = _parser().parse(source.text) if part is None else _tree_of(part)
        return _TreeBuilder(source, above).transform(tree)
    except VisitError as error:
        raise error.orig_exc from None
    except _BadBracket as error:
        cause, token = error.args
        raise ScheduleError(cause, source.place(above + token.line, token.column)) from None
    except UnexpectedCharacters as error:
        advice = _CHARACTER_ADVICE.get(error.char)
        cause = f"unexpected character {error.char!r}" + (f"; {advice}" if advice else "")
        raise ScheduleError(cause, source.place(above + error.line, error.column)) from None
    except UnexpectedToken as error:
        raise _syntax_error(error.token, source, above) from None


def tokens(source: Source) -> list[Token]:
    """The tokens of a valid schedule, without comments or the newlines that end no statement."""
    return list(_parser().lex(source.text))


def _syntax_error(token: Any, source: Source, above: int) -> ScheduleError:
    at_end = token.type == "$END"
    column = token.end_column if at_end else token.column
    place = source.place(above + (token.line or 1), column or 1)
    # A misspelt keyword lexes as a name, so the parser fails on it or on the next token.
    before = re.search(r"(?:^|[{}])\s*(\w+)\s*$", place.text[: place.column - 1])
    suspects = [(before[1], before.start(1) + 1)] if before else []
    if token.type == "NAME":
        suspects.append((str(token), place.column))
    for word, column in suspects:
        advice = _WORD_ADVICE.get(word) or suggestion(word, [*KEYWORDS, "try"])
        if advice and word not in (*KEYWORDS, "try"):
            cause = f"'{word}' is not a keyword{advice}"
            return ScheduleError(cause, source.place(place.line, column))
    if at_end or token.type == "_NEWLINE":
        return ScheduleError("this statement is not complete", place)
    if token.type == "INT" and place.text[: place.column - 1].endswith("."):
        return ScheduleError("numbers must be integers", place)
    advice = _TOKEN_ADVICE.get(token, "")
    update = re.search(r"\b(\w+)\s*([-+*%]|//)$", place.text[: place.column - 1][-100:])
    if token == "=" and update:
        name, operator = update.groups()
        advice = f"; there is no '{operator}=', so write {name} = {name} {operator} ..."
    return ScheduleError(f"unexpected '{token[:40]}'{advice}", place)


class _BadBracket(Exception):
    """Its arguments are the cause and the token at fault."""


class _Layout(PostLex):
    """Matches brackets and keeps only the newlines that end a statement."""

    def process(self, stream: Iterator[Token]) -> Iterator[Token]:
        opened: list[tuple[Token, bool]] = []  # each open bracket, and whether it opens a block
        previous = newline = version = try_ = None
        for token in stream:
            if version is not None:
                # `version` is a keyword only before a number, so it stays free as a name.
                yield version.update(type="VERSION") if token.type == "INT" else version
                version = None
            if token.type == "_NEWLINE":
                if newline is None and (not opened or opened[-1][1]):
                    newline = token
                continue
            if try_ is not None:
                # No other statement starts with a name and a brace, so `try` stays free too.
                yield try_.update(type="TRY") if token.type == "LBRACE" else try_
                try_ = None
            text = token.value  # comparing a token itself is several times slower
            if newline is not None and text not in ("{", "else"):
                yield newline
            starts_statement = newline is not None or previous in (None, "{", "else")
            newline = None
            if text in _CLOSERS:
                opened.append((token, text == "{" and previous != "in"))
                if len(opened) > limits.BRACKET_NESTING:
                    limit = limits.BRACKET_NESTING
                    raise _BadBracket(f"brackets nest deeper than the limit of {limit}", token)
            elif text in _CLOSERS.values() and (not opened or _CLOSERS[opened.pop()[0]] != text):
                raise _BadBracket(f"'{token}' has no matching opening bracket", token)
            previous = text
            if text == "version":
                version = token
            elif text == "try" and starts_statement:
                try_ = token
            else:
                yield token
        if opened:
            raise _BadBracket(f"'{opened[-1][0]}' is never closed", opened[-1][0])
        yield from (word for word in (version, try_) if word is not None)


@cache
def _parser() -> Lark:
    grammar = Path(__file__).with_name("grammar.lark").read_text(encoding="utf-8")
    return Lark(grammar, parser="lalr", lexer="basic", postlex=_Layout())


@lru_cache(maxsize=2048)
def _tree_of(statement: str) -> Tree[Token]:
    """From one keystroke to the next, only one statement changes."""
    return _parser().parse(statement)


@v_args(inline=True)
class _TreeBuilder(Transformer_NonRecursive[Token, Block]):
    def __init__(self, source: Source, above: int) -> None:
        super().__init__(visit_tokens=False)
        self.source, self.above = source, above

    def _span(self, token: Any) -> syntax.Span:
        source, line = self.source, self.above + token.line
        start = source.name, line, token.column, source.lines[line - 1], source.folder
        return syntax.Span(*start, end_column=token.end_column)

    def _sequence(self, *items: Any) -> tuple[Any, ...]:
        return items

    start = block = chained = formals = arguments = _sequence

    def version(self, keyword: Token, number: Token) -> Node:
        return syntax.Version(self._span(keyword), int(self.integer(number).value))

    def import_(self, keyword: Token, path: Token) -> Node:
        return syntax.Import(self._span(path), str(self.string(path).value))

    def param(self, name: Token, default: Node, _: Token | None, domain: Node | None) -> Node:
        return syntax.Param(self._span(name), str(name), default, domain)

    def require(self, keyword: Token, condition: Node) -> Node:
        return syntax.Require(self._span(keyword), condition)

    def assign(self, names: list[Token], value: Node) -> Node:
        return syntax.Assign(self._span(names[0]), tuple(map(str, names)), value)

    def assign_item(self, container: Node, position: Node, item: Node) -> Node:
        if not isinstance(container, syntax.Name):
            cause = "only an item of a named list can be assigned, as in x[0] = 1"
            raise ScheduleError(cause, container.place)
        changed = syntax.WithItem(container.place, container, position, item)
        return syntax.Assign(container.place, (container.name,), changed)

    def if_(self, word: Token, test: Node, then: Block, else_: Block | None) -> Node:
        return syntax.If(self._span(word), test, then, else_ or ())

    def try_(self, keyword: Token, body: Block, else_: Block | None) -> Node:
        return syntax.Try(self._span(keyword), body, else_ or ())

    def for_(self, keyword: Token, names: list[Token], _: Token, items: Node, body: Block) -> Node:
        return syntax.For(self._span(keyword), tuple(map(str, names)), items, body)

    def def_(self, name: Token, formals: tuple[syntax.Formal, ...], body: Block) -> Node:
        return syntax.Def(self._span(name), str(name), formals, body)

    def return_(self, keyword: Token, value: Node | None) -> Node:
        return syntax.Return(self._span(keyword), value)

    def evaluate(self, value: Node) -> Node:
        return syntax.Evaluate(value.place, value)

    def names(self, *tokens: Token) -> list[Token]:
        return [token for token in tokens if token.type == "NAME"]

    def expressions(self, *parts: Any) -> Node:
        items = tuple(part for part in parts if isinstance(part, Node))
        if len(items) == 1:
            return items[0]
        return syntax.List(items[0].place, items)

    def formal(self, name: Token, default: Node | None) -> Node:
        return syntax.Formal(self._span(name), str(name), default)

    def binary(self, left: Node, operator: Token, right: Node) -> Node:
        return syntax.Binary(self._span(operator), str(operator), left, right)

    def not_in(self, item: Node, not_: Token, in_: Token, container: Node) -> Node:
        return self.unary(not_, self.binary(item, in_, container))

    def unary(self, operator: Token, operand: Node) -> Node:
        return syntax.Unary(self._span(operator), str(operator), operand)

    def call(self, name: Token, arguments: tuple[syntax.Argument, ...]) -> Node:
        return syntax.Call(self._span(name), str(name), arguments)

    def argument(self, keyword: Token | None, value: Node) -> Node:
        if keyword is None:
            return syntax.Argument(value.place, None, value)
        return syntax.Argument(self._span(keyword), str(keyword), value)

    def index(self, container: Node, position: Node) -> Node:
        return syntax.Index(container.place, container, position)

    def slice(self, container: Node, start: Node | None, stop: Node | None) -> Node:
        first, last = (syntax.Literal(container.place, end) for end in (0, LARGEST_INTEGER))
        return syntax.Slice(container.place, container, start or first, stop or last)

    def field(self, owner: Node, name: Token) -> Node:
        return syntax.Field(self._span(name), owner, str(name))

    def integer(self, digits: Token) -> syntax.Literal:
        if len(digits) > 40 or int(digits) > LARGEST_INTEGER:
            raise ScheduleError("this integer does not fit in 64 bits", self._span(digits))
        return syntax.Literal(self._span(digits), int(digits))

    def string(self, quoted: Token) -> syntax.Literal:
        text = re.sub(r"\\(.)", lambda escape: _ESCAPES.get(escape[1], escape[0]), quoted[1:-1])
        return syntax.Literal(self._span(quoted), text)

    def boolean(self, word: Token) -> Node:
        return syntax.Literal(self._span(word), word == "true")

    def name(self, word: Token) -> Node:
        return syntax.Name(self._span(word), str(word))

    def list_(self, bracket: Token, *items: Node) -> Node:
        return syntax.List(self._span(bracket), items)
