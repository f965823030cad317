"""Cuts any text into words and statements, however broken it is.

Where brackets do not match, indentation decides. So in

    k = tile(mm, [0, 0, 32]
    pipeline(k)

the first statement ends with its line, and the second is whole.
"""

import re
from dataclasses import dataclass, field
from typing import NamedTuple

from ..support import limits

_WORD = re.compile(
    r'(?P<comment>#.*)|(?P<string>"(?:[^"\\]|\\.)*"?)|(?P<name>[^\W\d]\w*)|(?P<number>\d\w*)'
    r"|(?P<sign>[=!<>]=|\.\.|//|&&|\|\||[^\s\ufeff\u200b\x1a])"
)
_CLOSERS = {"(": ")", "[": "]", "{": "}"}
_STARTERS = {"import", "param", "require", "if", "else", "for", "def", "return"}
_HEADS = {"if", "else", "elif", "for", "def", "try"}


class Word(NamedTuple):
    """A token. Its line and column count from 1."""

    kind: str  # "comment", "string", "name", "number" or "sign"
    text: str
    line: int
    column: int

    @property
    def end_column(self) -> int:
        return self.column + len(self.text)


@dataclass
class Outline:
    """One statement. `words` has the braces of its `blocks`, but nothing between them."""

    words: list[Word] = field(default_factory=list)
    blocks: list[list["Outline"]] = field(default_factory=list)
    last_line: int = 0


def scan(text: str) -> list[Word]:
    return [
        Word(found.lastgroup or "", found[0], number, found.start() + 1)
        for number, line in enumerate(text.split("\n"), 1)
        for found in _WORD.finditer(line)
    ]


def outline(text: str) -> list[Outline]:
    return _Cutter([word for word in scan(text) if word.kind != "comment"]).block(None, 0)


class _Cutter:
    def __init__(self, words: list[Word]) -> None:
        self.words, self.position = words, 0
        self.indents = {word.line: word.column for word in reversed(words)}
        self.partners: dict[int, int] = {}  # for the brackets of expressions that are closed
        texts = [word.text for word in words]
        self.lacks_braces = texts.count("{") > texts.count("}")
        self.has_spare_braces = texts.count("{") < texts.count("}")
        opened: list[int] = []
        for index, text in enumerate(texts):
            if text in _STARTERS or self._opens_block(index):
                opened.clear()
            elif text in _CLOSERS:
                opened.append(index)
            elif text in _CLOSERS.values():
                if opened and _CLOSERS[texts[opened[-1]]] == text:
                    self.partners[opened.pop()] = index
                else:
                    opened.clear()

    def _opens_block(self, index: int) -> bool:
        return self.words[index].text == "{" and (not index or self.words[index - 1].text != "in")

    def _next(self) -> Word | None:
        return self.words[self.position] if self.position < len(self.words) else None

    def _starts_line(self, word: Word) -> bool:
        return self.indents[word.line] == word.column

    def block(self, indent: int | None, depth: int, by_indent: bool = False) -> list[Outline]:
        """Reads up to the closing brace. `indent` is that of the block's head, if it has one."""
        statements = []
        while word := self._next():
            is_outside = by_indent and self._starts_line(word) and word.column <= (indent or 0)
            if indent is not None and (word.text == "}" or is_outside):
                break
            statements.append(self.statement(depth))
        return statements

    def statement(self, depth: int) -> Outline:
        result, first = Outline(), self.words[self.position]
        words, indent, unclosed = result.words, self.indents[first.line], list[str]()
        while word := self._next():
            if words and word.line > self.words[self.position - 1].line:
                is_deeper = word.column > indent and word.text not in _STARTERS
                continues = bool(unclosed) and (is_deeper or word.text in (")", "]"))
                continues |= word.text == "{" or (word.text == "else" and bool(result.blocks))
                if not continues:
                    if not self._lost_its_brace(result, word, indent, depth):
                        break
                    self._read_block(result, indent, depth, by_indent=True)
                    continue
            if word.text == "}" and words and depth and "{" not in unclosed:
                is_its_own = self.has_spare_braces and first.text in _HEADS and not result.blocks
                if not is_its_own:  # as in `if a return }`
                    break
            start, self.position = (
                self.position,
                self.partners.get(self.position, self.position) + 1,
            )
            words += self.words[start : self.position]
            if self._opens_block(start) and depth < limits.BRACKET_NESTING:
                unclosed.clear()
                self._read_block(result, indent, depth, self.lacks_braces)
            elif word.text in _CLOSERS and start not in self.partners:
                unclosed.append(word.text)
            elif word.text in _CLOSERS.values() and unclosed:
                unclosed.pop()
        result.last_line = self.words[self.position - 1].line
        return result

    def _lost_its_brace(self, head: Outline, following: Word, indent: int, depth: int) -> bool:
        is_head = head.words[0].text in _HEADS and head.words[-1].text != "}"
        has_body = following.column > indent or (following.text == "}" and self.has_spare_braces)
        return is_head and has_body and depth < limits.BRACKET_NESTING

    def _read_block(self, head: Outline, indent: int, depth: int, by_indent: bool) -> None:
        head.blocks.append(self.block(indent, depth + 1, by_indent))
        if (word := self._next()) and word.text == "}":
            is_outer = by_indent and self._starts_line(word) and word.column < indent
            if not is_outer:
                head.words.append(word)
                self.position += 1
