"""Writes new defaults into a schedule, and changes nothing else in its file."""

import re
from collections.abc import Iterator, Mapping
from itertools import takewhile

import webencodings

from ...backends.llvm_tools import run_tool
from ...language import syntax
from ...language.parser import parse, tokens
from ...language.scripts import is_mlir, knob_edits
from ...support.sources import Source
from ...support.weights.embedded import put_back
from .space import Scalar


def with_defaults(source: Source, changed: Mapping[str, Scalar]) -> bytes:
    """The file's bytes with `changed` as defaults. An imported param gets a line at the end."""
    if source.weights is not None and source.bytecode is None:  # the kernel is in this file too
        source = Source(source.name, put_back(source.text, source.weights), source.folder)
    if source.bytecode is not None or (is_mlir(source) and '"transform.tune.' in source.text):
        given = source.bytecode or source.text.encode()  # knobs are edited in their usual form
        printed = run_tool("mlir-opt", "--allow-unregistered-dialect", given=given)
        source = Source(source.name, printed.decode(errors="replace"), source.folder)
    data = source.text.encode() if source.saved is None else source.saved
    # The bytes are edited, not the text, since a comment may hold bytes that do not decode.
    decoder = webencodings.IncrementalDecoder("utf-8")
    decoded = [decoder.decode(bytes([byte])) for byte in data]
    offsets = [0, *(end for end, characters in enumerate(decoded, 1) for _ in characters)]
    text = "".join(decoded) + decoder.decode(b"", final=True)
    if is_mlir(source):
        for start, end, new in sorted(knob_edits(text, changed), reverse=True):
            encoded = webencodings.encode(new, decoder.encoding, "replace")
            data = data[: offsets[start]] + encoded + data[offsets[end] :]
        return data
    line_starts = [0, *(match.end() for match in re.finditer(r"\r\n|\r|\n", text))]
    spans = dict(_default_spans(source))
    for name in reversed([name for name in spans if name in changed]):
        start, end = (offsets[line_starts[line - 1] + column - 1] for line, column in spans[name])
        default = webencodings.encode(syntax.literal(changed[name]), decoder.encoding, "replace")
        data = data[:start] + default + data[end:]
    newline = match[0] if (match := re.search(r"\r\n|\r|\n", text)) else "\n"
    imported = (name for name in changed if name not in spans)
    added = "".join(f"param {name} = {syntax.literal(changed[name])}{newline}" for name in imported)
    if added and not text.endswith(("\r", "\n")):
        added = newline + added
    return data + webencodings.encode(added, decoder.encoding, "replace")


def _default_spans(source: Source) -> Iterator[tuple[str, list[tuple[int, int]]]]:
    """For each param of the file, the line and column at which its default starts and ends."""
    all_tokens = tokens(source)
    positions = {(token.line, token.column): number for number, token in enumerate(all_tokens)}
    for node in (node for node in parse(source) if isinstance(node, syntax.Param)):
        after_equals = all_tokens[positions[node.place.line, node.place.column] + 2 :]
        default = list(takewhile(lambda t: t not in ("in", "\n"), after_equals))
        ends = (default[0].line, default[0].column), (default[-1].end_line, default[-1].end_column)
        yield node.name, [(line or 0, column or 0) for line, column in ends]
