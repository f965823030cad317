"""Schedule text in colour, for the terminal and for pages."""

import sys
from collections.abc import Iterator
from xml.etree.ElementTree import Element

from pygments import token
from rich.text import Text

from ...language.highlighting import ScheduleLexer
from ...support.errors import ScheduleError, printable
from . import terminal
from .page import tag

# The terminal's own named colours suit its theme. page.css has a rule for each class.
_STYLES = {"comment": "dim", "keyword": "magenta", "call": "blue", "string": "green"}
_STYLES |= {"number": "cyan"}
_CLASSES = {
    token.Comment: "comment",
    token.Keyword.Constant: "number",
    token.Keyword: "keyword",
    token.Operator.Word: "keyword",
    token.Name.Function: "call",
    token.Name.Builtin: "call",
    token.String: "string",
    token.Number: "number",
}


def _pieces(text: str) -> Iterator[tuple[str, str]]:
    for _, kind, piece in ScheduleLexer().get_tokens_unprocessed(printable(text)):
        yield piece, next((_CLASSES[each] for each in kind.split()[::-1] if each in _CLASSES), "")


def without_comment(line: str) -> str:
    return "".join(piece for piece, name in _pieces(line) if name != "comment").rstrip()


def in_terminal(text: str) -> Text:
    return Text.assemble(*((piece, _STYLES.get(name, "")) for piece, name in _pieces(text)))


def print_mistake(error: ScheduleError) -> None:
    """On a terminal, the quoted line has colours. Elsewhere the text is exactly the error's."""
    if not sys.stderr.isatty() or error.file.endswith(".mlir"):
        print(error, file=sys.stderr)
        return
    excerpt = error.place.excerpt()
    (line, _, caret), (cause, _, notes) = excerpt.partition("\n"), str(error).partition(excerpt)
    text = Text.assemble((cause, "bold"), in_terminal(line), "\n", (caret, "bold red"), notes)
    terminal.console(stderr=True).print(text)


def in_page(text: str) -> Element:
    parts = (tag(f"span.{name}", piece) if name else piece for piece, name in _pieces(text))
    return tag("code", *parts)
