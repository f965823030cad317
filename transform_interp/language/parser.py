"""Turns schedule text into a syntax tree, and syntax errors into advice."""

import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any

from lark import Lark, Token, UnexpectedCharacters, UnexpectedToken, v_args
from lark.exceptions import VisitError
from lark.lark import PostLex
from lark.visitors import Transformer_NonRecursive

from ..support import limits
from ..support.errors import Place, ScheduleError, suggestion
from ..support.sources import Source
from . import syntax

LARGEST_INTEGER = 2**63 - 1
KEYWORDS = "version import param require if else for in def return and or not".split()  # noqa: SIM905
_CLOSERS = {"(": ")", "[": "]", "{": "}"}
_ESCAPES = {"n": "\n", "t": "\t", '"': '"', "\\": "\\"}
_CHARACTER_ADVICE = {
    "/": "divide with '//'",
    '"': "this string is not closed on its line",
    ":": "blocks take braces",
    ";": "a statement ends at the end of its line",
    "&": "write 'and'",
    "|": "write 'or'",
    "!": "write 'not'",
    **dict.fromkeys("'\u2018\u2019\u201c\u201d", 'strings take plain double quotes: "text"'),
}


def parse(source: Source) -> syntax.Block:
    try:
        return _TreeBuilder(source).transform(_parser().parse(source.text))
    except VisitError as error:
        raise error.orig_exc from None
    except _BadBracket as error:
        cause, token = error.args
        raise ScheduleError(cause, source.place(token.line, token.column)) from None
    except UnexpectedCharacters as error:
        advice = _CHARACTER_ADVICE.get(error.char)
        cause = f"unexpected character {error.char!r}" + (f"; {advice}" if advice else "")
        raise ScheduleError(cause, source.place(error.line, error.column)) from None
    except UnexpectedToken as error:
        raise _explain(error.token, source) from None


def tokens(source: Source) -> list[Token]:
    """Of a schedule that parses: without comments, and with only the newlines that matter."""
    return list(_parser().lex(source.text))


def _explain(token: Any, source: Source) -> ScheduleError:
    at_end = token.type == "$END"
    place = source.place(token.line or 1, (token.end_column if at_end else token.column) or 1)
    # A misspelt keyword lexes as a name, so the parser stumbles on it or on the next token.
    before = re.search(r"(?:^|[{}])\s*(\w+)\s*$", place.text[: place.column - 1])
    suspects = [(before[1], before.start(1) + 1)] if before else []
    if token.type == "NAME":
        suspects.append((str(token), place.column))
    for word, column in suspects:
        advice = "; write 'else if'" if word == "elif" else suggestion(word, KEYWORDS)
        if advice and word not in KEYWORDS:
            cause = f"'{word}' is not a keyword{advice}"
            return ScheduleError(cause, source.place(place.line, column))
    if at_end or token.type == "_NEWLINE":
        return ScheduleError("this statement is not complete", place)
    if token.type == "INT" and place.text[: place.column - 1].endswith("."):
        return ScheduleError("numbers must be integers", place)
    advice = {"//": "; comments start with '#'", ",": "; a list takes square brackets"}.get(
        token, ""
    )
    return ScheduleError(f"unexpected '{token[:40]}'{advice}", place)


class _BadBracket(Exception):
    pass


class _Layout(PostLex):
    """Matches brackets and keeps only the newlines that end a statement."""

    def process(self, stream: Iterator[Token]) -> Iterator[Token]:
        opened: list[tuple[Token, bool]] = []
        previous = newline = version = None
        for token in stream:
            if version is not None:
                # `version` is a keyword only before a number, so it stays free as a name.
                yield version.update(type="VERSION") if token.type == "INT" else version
                version = None
            if token.type == "_NEWLINE":
                if newline is None and (not opened or opened[-1][1]):
                    newline = token
                continue
            if newline is not None and token not in ("{", "else"):
                yield newline
            newline = None
            if token in _CLOSERS:
                opened.append((token, token == "{" and previous != "in"))
                if len(opened) > limits.BRACKET_NESTING:
                    limit = limits.BRACKET_NESTING
                    raise _BadBracket(f"brackets nest deeper than the limit of {limit}", token)
            elif token in _CLOSERS.values() and (not opened or _CLOSERS[opened.pop()[0]] != token):
                raise _BadBracket(f"'{token}' has no matching opening bracket", token)
            previous = token
            if token == "version":
                version = token
            else:
                yield token
        if opened:
            raise _BadBracket(f"'{opened[-1][0]}' is never closed", opened[-1][0])
        if version is not None:
            yield version


@cache
def _parser() -> Lark:
    grammar = Path(__file__).with_name("grammar.lark").read_text(encoding="utf-8")
    return Lark(grammar, parser="lalr", lexer="basic", postlex=_Layout())


@v_args(inline=True)
class _TreeBuilder(Transformer_NonRecursive[Token, syntax.Block]):
    def __init__(self, source: Source) -> None:
        super().__init__(visit_tokens=False)
        self.source = source

    def _at(self, token: Any) -> Place:
        return self.source.place(token.line, token.column)

    def _sequence(self, *items: Any) -> tuple[Any, ...]:
        return items

    start = block = else_if = formals = arguments = _sequence

    def version(self, keyword: Token, number: Token) -> syntax.Node:
        return syntax.Version(self._at(keyword), int(self.integer(number).value))

    def import_(self, keyword: Token, path: Token) -> syntax.Node:
        return syntax.Import(self._at(path), str(self.string(path).value))

    def param(self, name: Token, default: syntax.Node, domain: syntax.Node | None) -> syntax.Node:
        return syntax.Param(self._at(name), str(name), default, domain)

    def require(self, keyword: Token, condition: syntax.Node) -> syntax.Node:
        return syntax.Require(self._at(keyword), condition)

    def assign(self, names: list[Token], value: syntax.Node) -> syntax.Node:
        return syntax.Assign(self._at(names[0]), tuple(map(str, names)), value)

    def if_(
        self, keyword: Token, test: syntax.Node, then: syntax.Block, otherwise: syntax.Block | None
    ) -> syntax.Node:
        return syntax.If(self._at(keyword), test, then, otherwise or ())

    def for_(
        self, keyword: Token, names: list[Token], items: syntax.Node, body: syntax.Block
    ) -> syntax.Node:
        return syntax.For(self._at(keyword), tuple(map(str, names)), items, body)

    def def_(
        self, name: Token, formals: tuple[syntax.Formal, ...], body: syntax.Block
    ) -> syntax.Node:
        return syntax.Def(self._at(name), str(name), formals, body)

    def return_(self, keyword: Token, value: syntax.Node | None) -> syntax.Node:
        return syntax.Return(self._at(keyword), value)

    def evaluate(self, value: syntax.Node) -> syntax.Node:
        return syntax.Evaluate(value.place, value)

    def names(self, *tokens: Token) -> list[Token]:
        return [token for token in tokens if token.type == "NAME"]

    def expressions(self, *parts: Any) -> syntax.Node:
        items = tuple(part for part in parts if isinstance(part, syntax.Node))
        return items[0] if len(items) == 1 else syntax.List(items[0].place, items)

    def formal(self, name: Token, default: syntax.Node | None) -> syntax.Node:
        return syntax.Formal(self._at(name), str(name), default)

    def binary(self, left: syntax.Node, operator: Token, right: syntax.Node) -> syntax.Node:
        return syntax.Binary(self._at(operator), str(operator), left, right)

    def unary(self, operator: Token, operand: syntax.Node) -> syntax.Node:
        return syntax.Unary(self._at(operator), str(operator), operand)

    def call(self, name: Token, arguments: tuple[syntax.Argument, ...]) -> syntax.Node:
        return syntax.Call(self._at(name), str(name), arguments)

    def argument(self, keyword: Token | None, value: syntax.Node) -> syntax.Node:
        if keyword is None:
            return syntax.Argument(value.place, None, value)
        return syntax.Argument(self._at(keyword), str(keyword), value)

    def index(self, container: syntax.Node, position: syntax.Node) -> syntax.Node:
        return syntax.Index(container.place, container, position)

    def field(self, owner: syntax.Node, name: Token) -> syntax.Node:
        return syntax.Field(self._at(name), owner, str(name))

    def integer(self, digits: Token) -> syntax.Literal:
        if len(digits) > 40 or int(digits) > LARGEST_INTEGER:
            raise ScheduleError("this integer does not fit in 64 bits", self._at(digits))
        return syntax.Literal(self._at(digits), int(digits))

    def string(self, quoted: Token) -> syntax.Literal:
        text = re.sub(r"\\(.)", lambda escape: _ESCAPES.get(escape[1], escape[0]), quoted[1:-1])
        return syntax.Literal(self._at(quoted), text)

    def boolean(self, word: Token) -> syntax.Node:
        return syntax.Literal(self._at(word), word == "true")

    def name(self, word: Token) -> syntax.Node:
        return syntax.Name(self._at(word), str(word))

    def list_(self, bracket: Token, *items: syntax.Node) -> syntax.Node:
        return syntax.List(self._at(bracket), items)
