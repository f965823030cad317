"""Tests whether an op comes from a given place in the user's source."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from fnmatch import fnmatchcase

from mlir import ir

from ..support.errors import Refusal
from ..support.sources import Source
from . import places

_LINES = re.compile(r"(?P<file>.*?):(?P<first>\d{1,9})(-(?P<last>\d{1,9})|:(?P<column>\d{1,9}))?")


@dataclass(frozen=True)
class Wanted:
    """`text` is a location's name or a file, or else a file followed by a line, by lines as in
    `7-12`, or by a line and a column."""

    text: str
    source: Source

    def __post_init__(self) -> None:
        lines = _LINES.fullmatch(self.text)
        if lines and lines["last"] and int(lines["last"]) < int(lines["first"]):
            raise Refusal(f"the lines of '{self.text}' are in the wrong order")

    def holds_for(self, op: ir.Operation) -> bool:
        return any(map(self._matches, _parts(op.location)))

    def _matches(self, part: ir.Location) -> bool:
        if part.is_a_name():
            return part.name_str == self.text or fnmatchcase(part.name_str, self.text)
        file = _file_of(part, self.source)
        if (lines := _LINES.fullmatch(self.text)) is None:
            return _is_file(file, self.text)
        if lines["file"] and not _is_file(file, lines["file"]):
            return False
        first = int(lines["first"])
        if lines["column"]:
            start, end = (part.start_line, part.start_col), (part.end_line, part.end_col)
            return start <= (first, int(lines["column"])) <= end
        return first <= part.end_line and part.start_line <= int(lines["last"] or first)


def described(op: ir.Operation, source: Source) -> list[str]:
    """The names and the lines in the op's location, as `Wanted` would take them."""
    return [
        part.name_str if part.is_a_name() else f"{_file_of(part, source)}:{part.start_line}"
        for part in _parts(op.location)
    ]


def names(op: ir.Operation) -> list[str]:
    """The names in the op's location, outermost first."""
    return [part.name_str for part in _parts(op.location) if part.is_a_name()]


def _parts(location: ir.Location) -> Iterator[ir.Location]:
    """The names and the file positions in a location. Those of a call site's callers count."""
    pending, seen = [location], set()
    while pending:
        if (part := pending.pop()).attr in seen:  # inlining shares parts many times over
            continue
        seen.add(part.attr)
        if part.is_a_file():
            yield part
        elif part.is_a_name():
            if not places.is_mark(part):
                yield part
            pending.append(part.child_loc)
        elif part.is_a_callsite():
            pending += [part.caller, part.callee]
        elif part.is_a_fused():
            pending += reversed(part.locations)


def _file_of(location: ir.Location, source: Source) -> str:
    return source.name if places.is_parsed(location) else location.filename


def _is_file(path: str, wanted: str) -> bool:
    """A file may be given without its folders."""
    return bool(wanted) and f"/{path}".endswith(f"/{wanted}")
