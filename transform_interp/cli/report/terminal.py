"""Labelled rows and tables. Users' text is never read as markup."""

from collections.abc import Iterable, Sequence

from rich.console import Console
from rich.text import Text

from ...support.errors import printable

Row = tuple[str, str | Text]


def console(stderr: bool = False) -> Console:
    return Console(
        stderr=stderr,
        force_jupyter=False,
        highlight=False,
        soft_wrap=True,
        markup=False,
        emoji=False,
    )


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


def print_columns(heading: Sequence[str], rows: Sequence[Sequence[str | Text] | Text]) -> None:
    """A table whose cells may have styles. Empty columns are left out, and a `Text` in place of a
    row spans the table."""
    cells = [row for row in rows if not isinstance(row, Text)]
    widths = {n: max(map(len, column)) for n, column in enumerate(zip(heading, *cells))}
    used = [number for number in widths if any(len(row[number]) for row in cells)]

    def joined(row: Sequence[str | Text]) -> Text:
        line = Text()
        for number in used:
            cell = row[number]
            line.append(printable(cell) if isinstance(cell, str) else cell)
            line.append(" " * (widths[number] + 2 - len(cell)))
        line.rstrip()
        return line

    out = console()
    out.print(joined(heading), style="bold")
    for row in rows:
        out.print(row if isinstance(row, Text) else joined(row))
