"""Lays out a schedule in one style. It changes only white space, and so never the syntax tree.

The author chooses where lines break, and whether a block fits on one line. The formatter chooses
the spaces, the indentation and the column of trailing comments:

    param depth=2 in 1 .. 4 # slots          param depth = 2 in 1..4                  # slots
    if depth>1                               if depth > 1 {
    { pipeline( k,engine = "dma" )    ->         pipeline(k, engine="dma")
    }                                        } else { print(depth) }
    else {print(depth)}
"""

import codecs
import re
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path

from lark import Token

from ..support.errors import InputError
from ..support.sources import Source
from .parser import parse, tokens
from .scripts import is_mlir

_INDENT = 4
_COMMENT_COLUMN, _COMMENT_GAP = 41, 3
_LONGEST_ALIGNED = 52  # a longer line would push its neighbours' comments too far to the right
_LINE_END = re.compile(r"\r\n|\r|\n")
_OPENERS, _CLOSERS = ("(", "[", "{"), (")", "]", "}")
_OPERANDS = ("NAME", "INT", "STRING", "TRUE", "FALSE")
_UTF_8 = "utf-8", "surrogateescape"
_UTF_16 = {codecs.BOM_UTF16_LE: "utf-16-le", codecs.BOM_UTF16_BE: "utf-16-be"}


def format_schedule(text: str, name: str = "<schedule>") -> str:
    """The formatted text, with the same byte order mark and with the line ends of its first line.

    A syntax error raises a `ScheduleError` that is located in the file `name`.
    """
    mark = "\ufeff" if text.startswith("\ufeff") else ""
    line_end = found[0] if (found := _LINE_END.search(text)) else "\n"
    source = Source(name, _LINE_END.sub("\n", text[len(mark) :]), Path())
    parse(source)
    return mark + "".join(line + line_end for line in _aligned(_Layout(source).lines))


def format_file(source: Source) -> tuple[bytes, bytes]:
    """The bytes of a file as they are, and as formatted. Invalid ones in a comment are kept."""
    if is_mlir(source):
        raise InputError(f"{source.name}: this is MLIR, and fmt formats only the schedule language")
    parse(source)  # so that an error reads as it does in the other commands
    data = source.saved or source.text.encode()
    codec = (_UTF_16[data[:2]], "surrogatepass") if data[:2] in _UTF_16 else _UTF_8
    try:
        text = data.decode(*codec)
    except UnicodeDecodeError:
        raise InputError(f"{source.name}: this UTF-16 file ends in half a character") from None
    return data, format_schedule(text, source.name).encode(*codec)


@dataclass
class _Line:
    """`code` includes the indentation. A line that `continues` has only a comment, which the author
    put right under the trailing comment of the line before."""

    code: str = ""
    comment: str = ""
    continues: bool = False


@dataclass(frozen=True)
class _Bracket:
    """An open bracket, with the columns at which lines inside it and its closing bracket start."""

    inside: int
    closer: int
    is_block: bool = False
    is_broken: bool = False  # a block of several lines, whose braces end and start lines
    holds_formals: bool = False


class _Layout:
    def __init__(self, source: Source) -> None:
        self.text = source.text
        self.tokens = [token for token in tokens(source) if token.type != "_NEWLINE"]
        self.lines: list[_Line] = []
        self.opened = [_Bracket(0, 0, is_block=True)]
        self.closers = self._closers()
        end = 0
        for number, token in enumerate(self.tokens):
            self._place(number, self._gap(end, token.start_pos, number))
            end = token.end_pos or 0
        self._gap(end, len(self.text), len(self.tokens))
        while self.lines and self.lines[-1] == _Line():
            self.lines.pop()

    def _closers(self) -> dict[int, Token]:
        closers, opened = {}, []
        for number, token in enumerate(self.tokens):
            if token.value in _OPENERS:
                opened.append(number)
            elif token.value in _CLOSERS:
                closers[opened.pop()] = token
        return closers

    def _word(self, number: int) -> str:
        return self.tokens[number].value if 0 <= number < len(self.tokens) else ""

    def _gap(self, start: int, end: int | None, following: int) -> bool:
        """Adds the comments and the blank lines between two tokens. Returns whether a line ends."""
        parts, bracket = self.text[start:end].split("\n"), self.opened[-1]
        before, after = self._word(following - 1), self._word(following)
        if after in ("{", "else") and "#" not in self.text[start:end]:
            return False
        column = None  # of a trailing comment on the line before
        for number, part in enumerate(parts):
            at = part.find("#")
            comment = part[at:].rstrip(" \t") if at >= 0 else ""
            if number == 0 and before:
                self.lines[-1].comment = comment
                line_start = self.text.rfind("\n", 0, start) + 1 if comment else start
                column = len(self.text[line_start : start + at].expandtabs()) if comment else None
            elif comment and len(part[:at].expandtabs()) == column:
                self.lines.append(_Line("", comment, continues=True))
            elif comment:
                self.lines.append(_Line(" " * bracket.inside, comment))
                column = None
            elif number < len(parts) - 1:
                is_first = not self.lines or (self.lines[-1].code.endswith(_OPENERS))
                self.lines += [] if is_first or self.lines[-1] == _Line() else [_Line()]
                column = None
        if after in _CLOSERS and self.lines[-1] == _Line():
            self.lines.pop()
        return len(parts) > 1 or not before or (bracket.is_broken and self._is_at_brace(following))

    def _is_at_brace(self, number: int) -> bool:
        return self._word(number - 1) == "{" or self._word(number) == "}"

    def _place(self, number: int, starts_line: bool) -> None:
        word, bracket = self._word(number), self.opened[-1]
        if starts_line:
            self.lines.append(_Line(" " * (bracket.closer if word in _CLOSERS else bracket.inside)))
        elif self._is_spaced(number):
            self.lines[-1].code += " "
        self.lines[-1].code += word
        if word in _CLOSERS:
            self.opened.pop()
        elif word in _OPENERS:
            self.opened.append(self._bracket(number))

    def _bracket(self, number: int) -> _Bracket:
        token, code = self.tokens[number], self.lines[-1].code
        if token.value == "{" and self._word(number - 1) != "in":
            outer = self.opened[-1].inside
            return _Bracket(outer + _INDENT, outer, True, self.closers[number].line != token.line)
        indent, formals = len(code) - len(code.lstrip(" ")), self._word(number - 2) == "def"
        between = self.text[token.end_pos : self.tokens[number + 1].start_pos]
        inside = indent + _INDENT if "\n" in between else len(code)
        return _Bracket(inside, indent, holds_formals=formals)

    def _ends_operand(self, number: int) -> bool:
        token = self.tokens[number]
        return number >= 0 and (token.type in _OPERANDS or token.value in _CLOSERS)

    def _is_negation(self, number: int) -> bool:
        if self._word(number) != "-" or not self._ends_operand(number - 1):
            return self._word(number) == "-"
        return self.opened[-1].is_block and self.tokens[number - 1].line != self.tokens[number].line

    def _is_spaced(self, number: int) -> bool:
        """Whether a space goes between this token and the one before it."""
        before, word, bracket = self._word(number - 1), self._word(number), self.opened[-1]
        if self._is_at_brace(number):
            return bracket.is_block
        if before in ("(", "[", ".", "..", ":") or word in (")", "]", ",", ".", "..", ":"):
            return False
        if "=" in (before, word):
            return bracket.is_block or bracket.holds_formals
        if word in ("(", "[") and self._ends_operand(number - 1):
            return False
        return not self._is_negation(number - 1)


def _aligned(lines: list[_Line]) -> list[str]:
    """The trailing comments of a paragraph share one column."""
    texts = []
    for _, group in groupby(lines, lambda line: line == _Line()):
        paragraph = list(group)
        widths = [len(line.code) for line in paragraph if line.comment and line.code.strip()]
        needed = [width + _COMMENT_GAP for width in widths if width <= _LONGEST_ALIGNED]
        shared = column = max([_COMMENT_COLUMN, *needed])
        for line in paragraph:
            if line.comment and line.code.strip():
                column = max(shared, len(line.code) + _COMMENT_GAP)
            is_trailing = line.continues or (line.comment and line.code.strip())
            texts.append(line.code.ljust(column if is_trailing else 0) + line.comment)
    return texts
