"""What each line of a schedule did, in the terminal and as a table of a page."""

from collections.abc import Iterator
from pathlib import PurePath
from typing import NamedTuple
from xml.etree.ElementTree import Element

from rich.text import Text

from ...program.explanation import Explanation
from ...support.errors import Place, printable
from . import code, terminal
from .page import tag

_MAX_WIDTH = 52  # of a statement


class _Row(NamedTuple):
    where: str
    statement: str
    runs: str
    effect: str
    is_note: bool = False


def _rows(result: Explanation) -> Iterator[_Row]:
    def where(place: Place) -> str:
        file = "" if place.file == result.schedule else f"{PurePath(place.file).name}:"
        return printable(f"{file}{place.line}")

    def runs(count: int) -> str:
        return f"x{count}" if count > 1 else ""

    for line in result.summary:
        indent = "  " * min(line.depth, 4)
        is_script = "transform." in line.title  # where `#` starts an attribute
        text = indent + (line.title if is_script else code.without_comment(line.title)).expandtabs(
            1
        )
        text = text if len(text) <= _MAX_WIDTH else text[: _MAX_WIDTH - 3] + "..."
        yield _Row(where(line.place), text, runs(line.runs), line.effect)
        for each in line.definitions:
            yield _Row(where(each.place), f"{indent}  {each.name}()", runs(each.runs), each.effect)
        for note in line.notes:
            yield _Row("", "", "", note if note.startswith("fix:") else f"note: {note}", True)


def print_statements(result: Explanation) -> None:
    rows = list(_rows(result))
    indent = " " * (max([4, *(len(row.where) for row in rows)]) + 4)
    terminal.print_columns(
        ["line", "statement", "runs", "effect"],
        [
            Text(indent + row.effect, "yellow")
            if row.is_note
            else [Text(row.where, "dim"), code.in_terminal(row.statement), row.runs, row.effect]
            for row in rows
        ],
    )


def as_table(result: Explanation) -> Element:
    body = []
    for row in _rows(result):
        if row.is_note:
            cells = [tag("td"), tag("td.wraps", tag("span.single", row.effect), colspan=3)]
        else:
            cells = [tag("td.faint", row.where), tag("td", code.in_page(row.statement))]
            cells += [tag("td", row.runs), tag("td.wraps", row.effect)]
        body.append(tag("tr", *cells))
    heading = tag("tr", *(tag("th", name) for name in ("line", "statement", "runs", "effect")))
    return tag("div.scrolls", tag("table", tag("thead", heading), tag("tbody", *body)))
