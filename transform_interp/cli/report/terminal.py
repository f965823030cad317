"""Labelled rows and tables. Users' text is never read as markup."""

from collections.abc import Iterable, Sequence

from rich.console import Console
from rich.text import Text

from ...support.errors import printable

Row = tuple[str, str | Text]


def console() -> Console:
    return Console(highlight=False, soft_wrap=True, markup=False, emoji=False)


def print_rows(rows: Sequence[Row]) -> None:
    width, out = max(7, *(len(label) for label, _ in rows)) + 1, console()
    for label, text in rows:
        safe = printable(text) if isinstance(text, str) else text
        out.print(Text.assemble((f"{label:<{width}}", "bold"), safe))


def print_table(rows: Sequence[Sequence[str]], styles: Iterable[str] = ()) -> None:
    """The first row is the heading. No cell is ever cut or wrapped."""
    widths, out = [max(map(len, column)) for column in zip(*rows)], console()
    for row, style in zip(rows, ["bold", *styles, *[""] * len(rows)]):
        cells = (cell.ljust(width) for cell, width in zip(row, widths))
        out.print(Text(printable("  " + "  ".join(cells).rstrip()), style))
