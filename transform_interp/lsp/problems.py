"""Turns our errors into the editor's diagnostics, with links and quick fixes."""

import os
import re
from collections.abc import Iterator
from difflib import SequenceMatcher
from pathlib import Path

from lsprotocol import types

from ..language.outline import Word, scan
from ..support.errors import Error, Place, ScheduleError
from .files import Files, outline_of, real, statements_in, unquoted
from .static import Checked

_SUGGESTED = re.compile(r"; (?:did you mean|write|divide with|comments start with) '(.+?)'\??$")
_CLOSE_ENOUGH = 0.6  # as for the suggestion itself


class Problems:
    def __init__(self, checked: Checked, files: Files) -> None:
        self.checked, self.source, self.files = checked, checked.source, files
        kernel = [str(checked.header.kernel)] if checked.header else []
        self.known = [*kernel, self.source.name, *(s.name for s in checked.imports.found.values())]
        names = "|".join(map(re.escape, self.known))
        self.places = re.compile(rf"({names}|(?<!\S)[^\s:]+):(\d+):(\d+)")

    def of(self, error: Error) -> types.Diagnostic:
        if not isinstance(error, ScheduleError):  # of the kernel, or of the worker
            cause, *notes = str(error).split("\n")
            place = self.checked.header.place if self.checked.header else self.source.place(1, 1)
            error = ScheduleError(cause, place, notes)
        # The lines that are indented quote a file, and the links take their place.
        notes = "\n".join([error.cause, *error.notes]).split("\n")
        lines = [line for line in notes if not line.startswith("    ")]
        place = error.place
        if real(place.file) != real(self.source.name):
            lines[0] = f"{place}: {lines[0]}"
            place = self._own_place(place, lines)
        links = [link for line in lines for link in self._links(line)]
        diagnostic = self.at(place, self.shortened("\n".join(lines)))
        diagnostic.related_information = links or None
        return diagnostic

    def at(
        self,
        place: Place,
        message: str,
        severity: types.DiagnosticSeverity = types.DiagnosticSeverity.Error,
    ) -> types.Diagnostic:
        if real(place.file) != real(self.source.name):
            place = self._own_place(place, [])
        word = _word_at(place)
        range_ = self.files.range(place.text, place.line, word.column, word.end_column)
        return types.Diagnostic(range_, message, severity=severity, source="transform-interp")

    def shortened(self, text: str) -> str:
        for name in self.known:
            text = text.replace(f"{name}:", f"{Path(name).name}:")
        return text

    def _own_place(self, foreign: Place, notes: list[str]) -> Place:
        """For a mistake in an imported file: the call that led to it, or else the import."""
        for found in (self.places.search(note) for note in notes if ", called at " in note):
            if found and found[1] == self.source.name:
                return self.source.place(int(found[2]), int(found[3]))
        for word, imported in self.files.imported(self.source):
            if real(foreign.file) in self.files.with_imports(imported):
                return self.source.place(word.line, word.column)
        return self.source.place(1, 1)

    def _links(self, note: str) -> Iterator[types.DiagnosticRelatedInformation]:
        for found in self.places.finditer(note):
            # A kernel's own locations may name the program that it was made from.
            paths = (
                folder / found[1] for folder in (Path(self.known[0]).parent, *self.files.roots)
            )
            if path := next((p for p in paths if self.files.buffer(p) or os.path.isfile(p)), None):
                line, column = int(found[2]), int(found[3])
                text = self._line_of(path, line)
                end = _word_at(Place("", line, column, text)).end_column
                range_ = self.files.range(text, line, column, max(end, len(text.rstrip()) + 1))
                location = types.Location(self.files.uri(str(path)), range_)
                yield types.DiagnosticRelatedInformation(location, self.shortened(note))

    def _line_of(self, path: Path, line: int) -> str:
        try:
            return self.files.read(path).place(line, 1).text
        except Error:  # such as a kernel that is too large to read on a keystroke
            return ""

    def fix(self, error: Error) -> tuple[str, types.TextEdit] | None:
        """The title and the edit that carry out an error's suggestion."""
        if not isinstance(error, ScheduleError) or error.file != self.source.name:
            return None
        word = _word_at(error.place)
        if "strings take plain double quotes" in error.cause:
            rest = error.place.text[word.column - 1 :]
            if not (found := re.match("['\u2018\u201c]([^\"]*?)['\u2019\u201d]", rest)):
                return None
            word, new = word._replace(text=found[0]), f'"{found[1]}"'
        elif found := _SUGGESTED.search(error.cause):
            new = found[1]
            if "did you mean" in found[0]:
                if not (meant := self._misspelt(word, new, error.cause[: found.start()])):
                    return None
                word, new = meant, f'"{new}"' if meant.kind == "string" else new
            elif word.kind == "sign" and new.isalpha():  # `a&&b` needs spaces, and `!a` one
                before, after = (
                    error.place.text[n - 1 : n] for n in (word.column - 1, word.end_column)
                )
                new = " " * (before.isalnum() or before in (")", "]")) + new + " " * (after != " ")
        else:
            return None
        title = f"Change {word.text} to {new.strip()}"
        return title, types.TextEdit(self.files.range_of(self.source, word), new)

    def _misspelt(self, blamed: Word, new: str, cause: str) -> Word | None:
        """A refusal points at its statement, so the word that it quotes may be an argument."""
        statements = statements_in(outline_of(self.source))
        words = next((each.words for each in statements if blamed in each.words), [blamed])
        candidates = [blamed, *(w for w in words[words.index(blamed) :] if w.kind == "string")]

        def likeness(word: Word) -> float:
            return SequenceMatcher(None, unquoted(word).lower(), new.lower()).ratio()

        quoted = [w for w in candidates if re.search(f"['\"]{re.escape(unquoted(w))}['\"]", cause)]
        if f"has no argument '{blamed.text}'" in cause:  # `loop=` may stand for `at=`
            return blamed
        best = max(quoted, key=likeness, default=None)
        return best if best and likeness(best) >= _CLOSE_ENOUGH else None


def _word_at(place: Place) -> Word:
    """The word that starts at `place`. At the end of a line, it is the last character."""
    if not (rest := place.text[place.column - 1 :]).strip():
        return Word("sign", place.text[-1:], place.line, max(len(place.text), 1))
    if place.text.lstrip("\ufeff \t").startswith("#"):  # a part of the header
        part = re.match(r".*?\.mlir(?:bc)?|\S*", rest)
        return Word("name", part[0] if part else "", place.line, place.column)
    first = next(iter(scan(rest)), Word("sign", rest[0], 1, 1))
    return first._replace(line=place.line, column=place.column + first.column - 1)
