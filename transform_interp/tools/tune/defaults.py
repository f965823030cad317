"""Writes other defaults into a schedule, and changes nothing else in its file."""

import re
from collections.abc import Iterator, Mapping
from itertools import takewhile

from ...language import syntax
from ...language.parser import parse, tokens
from ...support.sources import Source, decode
from .space import Scalar


def with_defaults(source: Source, changed: Mapping[str, Scalar]) -> bytes:
    """A param that the file only imports gets its new default on a line at the end."""
    data = source.text.encode() if source.saved is None else source.saved
    text, encoding = decode(data)
    if text.encode(encoding, errors="replace") != data:
        text, encoding = data.decode("latin-1"), "latin-1"  # keeps each byte as it is
    first = int(text.startswith("\ufeff"))
    line_starts = [first, *(found.end() for found in re.finditer(r"\r\n|\r|\n", text))]
    spans = dict(_default_spans(source))
    for name in reversed([name for name in spans if name in changed]):
        start, end = (line_starts[line - 1] + column - 1 for line, column in spans[name])
        text = text[:start] + syntax.literal(changed[name]) + text[end:]
    newline = found[0] if (found := re.search(r"\r\n|\r|\n", text)) else "\n"
    for name in (name for name in changed if name not in spans):
        text += "" if text.endswith(("\r", "\n")) else newline
        text += f"param {name} = {syntax.literal(changed[name])}{newline}"
    return text.encode(encoding, errors="replace")


def _default_spans(source: Source) -> Iterator[tuple[str, list[tuple[int, int]]]]:
    """For each param of the file, the line and column at which its default starts and ends."""
    every = tokens(source)
    positions = {(token.line, token.column): number for number, token in enumerate(every)}
    for node in (node for node in parse(source) if isinstance(node, syntax.Param)):
        after_equals = every[positions[node.place.line, node.place.column] + 2 :]
        first, *_ = default = list(takewhile(lambda t: t not in ("in", "\n"), after_equals))
        ends = (first.line, first.column), (default[-1].end_line, default[-1].end_column)
        yield node.name, [(line or 0, column or 0) for line, column in ends]
