"""Schedule text in colour, for the terminal and for pages."""

from collections.abc import Iterator
from xml.etree.ElementTree import Element

from pygments import token
from rich.text import Text

from ...language.highlighting import ScheduleLexer
from ...support.errors import printable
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
        yield piece, next((name for parent, name in _CLASSES.items() if kind in parent), "")


def without_comment(line: str) -> str:
    return "".join(piece for piece, name in _pieces(line) if name != "comment").rstrip()


def in_terminal(text: str) -> Text:
    return Text.assemble(*((piece, _STYLES.get(name, "")) for piece, name in _pieces(text)))


def in_page(text: str) -> Element:
    parts = (tag(f"span.{name}", piece) if name else piece for piece, name in _pieces(text))
    return tag("code", *parts)
