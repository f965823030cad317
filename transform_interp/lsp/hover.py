"""The texts of hovers and inlay hints."""

import re
from collections.abc import Callable, Iterator
from typing import Any

from lsprotocol import types

from ..language.catalog import Catalog, Entry
from ..language.outline import scan
from ..support.errors import counted
from ..support.sources import Source
from .files import Files, outline_of, statements_in
from .findings import Findings, Mention, Seen
from .static import TARGET_FIELDS
from .symbols import BINDINGS, Name, Program


def markdown(text: str) -> types.MarkupContent:
    return types.MarkupContent(types.MarkupKind.Markdown, text)


def fenced(text: str, language: str = "text") -> str:
    """The user's text stays text, whatever backticks it has."""
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", text))])
    return f"{fence}{language}\n{text}\n{fence}"


def documentation(entry: Entry) -> str:
    """Links between the pages of the manual lead nowhere in an editor."""
    return re.sub(
        r"\[([^]]*)\]\([\w-]*(?:\.md)?(?:#[\w-]*)?\)", r"\1", entry.section().partition("\n\n")[2]
    )


def declaration(name: Name) -> str:
    """The head of the statement that binds `name`, under the comments that precede it."""
    lines, first = name.source.lines, name.word.line - 1
    last = first
    if name.role == "def" and name.function:
        words = name.function.statement.words
        last = next((word.line for word in words if word.text == "{"), words[-1].line) - 1
    while name.role in ("def", "param") and first and lines[first - 1].lstrip().startswith("#"):
        first -= 1
    return fenced("\n".join(lines[first : last + 1]).strip().removesuffix(" {"), "sched")


def hover_text(
    name: Name,
    program: Program,
    catalog: Catalog,
    findings: Findings | None,
    shortened: Callable[[str], str],
) -> str:
    if name.role == "field":
        kind = TARGET_FIELDS.get(name.text)
        return f"`target.{name.text}` is {kind.describe()}." if kind else ""
    if (symbol := program.symbol(name)) is None:
        wanted = name.callee or name.text
        return "".join(documentation(each) for each in catalog.statements if each.name == wanted)
    mention = Mention(name.word.line, name.text, name.role in BINDINGS)
    runs = findings.seen.get(mention, []) if findings and name.role != "keyword" else []
    parts = [shortened(part) for seen in runs for part in _described(name.text, seen)]
    if findings and not runs and name.role in ("use", "variable"):
        parts.append("This line did not run.")
    declared = [each for each in program.definitions(symbol) if each.role in ("def", "param")]
    shown = declared or ([] if runs else program.definitions(symbol))
    return "\n\n".join([*map(declaration, shown[:1]), *parts])


def _described(name: str, seen: Seen) -> Iterator[str]:
    if not seen.state:
        yield fenced(f"{name} = {seen.lines[0]}", "sched")
        return
    yield f"`{name}` names here, on {seen.state}:"
    yield fenced("\n".join(seen.lines))
    if seen.on_buffers is not None:
        yield "Right after bufferization:"
        yield fenced("\n".join(seen.on_buffers))


def ring_hints(source: Source, findings: Findings, files: Files) -> Iterator[types.InlayHint]:
    by_line: dict[int, list[str]] = {}
    for line, ring in findings.rings:
        by_line.setdefault(line, []).append(_ring(ring))
    simple = [each for each in statements_in(outline_of(source)) if not each.blocks]
    for first, labels in by_line.items():
        ends = (each.last_line for each in simple if each.words[0].line <= first <= each.last_line)
        line = next(ends, first)
        text = source.lines[line - 1]
        end = max((word.end_column for word in scan(text) if word.kind != "comment"), default=1)
        label = "; ".join(labels[:3] + [f"and {len(labels) - 3} more"] * (len(labels) > 3))
        position = files.position(text, line, end)
        yield types.InlayHint(position, label, tooltip="\n".join(labels), padding_left=True)


def _ring(ring: dict[str, Any]) -> str:
    size = "size known at run time" if ring["bytes"] is None else f"{ring['bytes']:,} bytes"
    parts = [counted(ring["depth"], "slot"), size]
    parts += [f"prefetch distance {ring['ahead']}"] * bool(ring["ahead"])
    parts += [f"written back {ring['behind']} behind"] * bool(ring["behind"])
    parts += ["not pipelined"] * (ring["engine"] is None)
    return f"{ring['name']}: {', '.join(parts)}"
