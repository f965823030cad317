"""Parses a schedule statement by statement, so that a syntax error hides no other mistake."""

from dataclasses import replace
from itertools import groupby, takewhile

from ..support.errors import ScheduleError
from ..support.sources import Source
from . import syntax
from .checker import MAX_DIAGNOSTICS
from .outline import Outline, Word, outline
from .parser import parse

Parsed = tuple[syntax.Block, tuple[ScheduleError, ...]]


def parse_recovering(source: Source) -> Parsed:
    """The statements and the syntax errors. A statement with an error becomes a `Broken`."""
    try:
        return parse(source), ()
    except ScheduleError as error:
        block, errors = parse_by_statement(source)
        return block, errors or (error,)


def parse_by_statement(source: Source) -> Parsed:
    """Each statement's tree is cached, so after a small edit this is far faster than `parse`."""
    errors: list[ScheduleError] = []
    block = _block(outline(source.text), source, errors)
    # A second error on a line mostly follows from the first, and an unclosed brace from the other.
    errors.sort(key=lambda error: (error.line, "'{' is never" in error.cause, error.column))
    return block, tuple(next(same) for _, same in groupby(errors, lambda e: e.line))


def _block(statements: list[Outline], source: Source, errors: list[ScheduleError]) -> syntax.Block:
    wanted = takewhile(lambda _: len(errors) < MAX_DIAGNOSTICS, statements)
    return tuple(node for each in wanted for node in _statement(each, source, errors))


def _statement(statement: Outline, source: Source, errors: list[ScheduleError]) -> syntax.Block:
    words = statement.words
    blocks = [_block(block, source, errors) for block in statement.blocks]
    try:
        nodes = parse(source, _text_of(words), words[0].line)
    except ScheduleError as error:
        errors.append(error)
        return (_broken(words, blocks, source),)
    return tuple(_filled(node, blocks) for node in nodes)


def _text_of(words: list[Word]) -> str:
    """The words at their own columns, from the line of the first."""
    parts, line, column = [], words[0].line, 1
    for word in words:
        gap = word.column - (column if word.line == line else 1)
        parts += ["\n" * (word.line - line), " " * gap, word.text]
        line, column = word.line, word.end_column
    return "".join(parts)


def _filled(node: syntax.Node, blocks: list[syntax.Block]) -> syntax.Node:
    """Puts `blocks` into a statement that was parsed with empty ones."""
    if isinstance(node, syntax.For | syntax.Def):
        return replace(node, body=blocks[0]) if blocks else node
    chain = []
    while isinstance(node, syntax.If | syntax.Try):
        chain.append(node)
        if not node.otherwise:
            break
        node = node.otherwise[0]
    rest = blocks[len(chain)] if len(blocks) > len(chain) else ()
    for link, block in reversed(list(zip(chain, blocks))):
        if isinstance(link, syntax.If):
            node = replace(link, then=block, otherwise=rest)
        else:
            node = replace(link, body=block, otherwise=rest)
        rest = (node,)
    return node


def _broken(words: list[Word], blocks: list[syntax.Block], source: Source) -> syntax.Broken:
    """Guesses what the statement would have bound. Too many names can only hide a mistake."""
    first, kinds = words[0], [word.kind for word in words]
    place = syntax.Span(**vars(source.place(first.line, first.column)), end_column=first.end_column)
    names: list[str] = []
    depth = 0
    for word, following in zip(words, [*words[1:], None]):
        is_called = following is not None and following.text == "("
        is_declared = kinds[0] == "name" and len(words) > 1 and word is words[1]
        is_declared &= first.text not in ("if", "require", "return")
        if word.kind == "name" and (is_declared or not (depth or is_called)):
            names.append(word.text)
        depth = max(0, depth + (word.text in ("(", "[")) - (word.text in (")", "]")))
    # The body of a function, whose keyword may be misspelt, reads names that are not known.
    is_function = first.text not in ("if", "elif", "while") and kinds[:2] == ["name", "name"]
    is_function &= first.text == "def" or (len(words) > 2 and words[2].text == "(")
    # A block on the broken line may be no block at all, but a domain or a stray brace.
    is_doubtful = any(block and block[0].place.line == first.line for block in blocks)
    body = () if is_function or is_doubtful or first.text == "def" else tuple(blocks)
    names += (name for block in blocks for name in syntax.bound_names(block) if is_doubtful)
    is_import = first.text == "import" or kinds[:2] == ["name", "string"]
    is_nameless = first.text in ("def", "param") and kinds[1:2] != ["name"]
    is_nameless |= first.text in ("=", ",")
    return syntax.Broken(place, tuple(names), body, is_import or is_nameless)
