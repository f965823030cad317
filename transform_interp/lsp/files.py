"""The files as the editor has them, saved or not, and positions in them."""

import contextlib
import os
import re
from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path

from lsprotocol import types
from pygls.uris import to_fs_path

from ..language.outline import Outline, Word, outline
from ..support import limits
from ..support.errors import InputError
from ..support.sources import Imports, Source, import_folders, read_file

_CODECS = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}
_MAX_FOLDERS = 5000  # that are searched for schedules


def real(path: str | Path) -> Path:
    return Path(os.path.realpath(path))


@lru_cache(maxsize=256)
def outline_of(source: Source) -> list[Outline]:
    return outline(source.text)


def statements_in(block: list[Outline]) -> Iterator[Outline]:
    for statement in block:
        yield statement
        for inner in statement.blocks:
            yield from statements_in(inner)


def unquoted(word: Word) -> str:
    return word.text.removeprefix('"').removesuffix('"')


class Files:
    def __init__(self) -> None:
        self.buffers: dict[str, Source] = {}  # by URI
        self.roots: list[Path] = []
        self.encoding = "utf-16"

    def update(self, uri: str, text: str) -> None:
        name = to_fs_path(uri) if uri.startswith("file:") else None
        path = Path(name) if name else (self.roots or [Path.cwd()])[0] / re.sub(r"\W", "-", uri)
        self.buffers[uri] = Source(str(path), re.sub(r"\r\n?", "\n", text), path.parent)

    def uri(self, name: str) -> str:
        path = real(name)
        opened = (uri for uri, source in self.buffers.items() if real(source.name) == path)
        return next(opened, None) or Path(os.path.abspath(name)).as_uri()

    def buffer(self, path: Path) -> Source | None:
        return self.buffers.get(self.uri(str(path)))

    def read(self, path: Path) -> Source:
        return self.buffer(path) or read_file(path, "schedule", limits.SCHEDULE_BYTES)

    def imports(self) -> Imports:
        return _UnsavedImports(self)

    def imported(self, source: Source) -> Iterator[tuple[Word, Source]]:
        """The string of each `import` in `source` that names a file, with that file."""
        for words in (statement.words for statement in outline_of(source)):
            if words[0].text == "import" and words[1:] and words[1].kind == "string":
                with contextlib.suppress(InputError):
                    if found := self.imports().open(unquoted(words[1]), source.folder, "schedule"):
                        yield words[1], found

    def with_imports(self, source: Source) -> dict[Path, Source]:
        """`source`, and then all that it imports, directly or not."""
        found, pending = dict[Path, Source](), [source]
        for each in pending:
            if (path := real(each.name)) not in found:
                found[path] = each
                pending += [imported for _, imported in self.imported(each)]
        return found

    def schedules(self, near: Source) -> Iterator[Source]:
        """Those that are open, in the workspace, or beside `near`."""
        paths = {real(source.name) for source in self.buffers.values()}
        paths.update(map(real, near.folder.glob("*.sched")))
        for root in self.roots:
            for _, (folder, inner, names) in zip(range(_MAX_FOLDERS), os.walk(root)):
                inner[:] = [name for name in inner if name[0] != "." and name != "node_modules"]
                paths.update(real(Path(folder, name)) for name in names if name.endswith(".sched"))
        for path in sorted(paths):
            with contextlib.suppress(InputError):
                if path.suffix != ".mlir" and (self.buffer(path) or path.is_file()):
                    yield self.read(path)

    def position(self, text: str, line: int, column: int) -> types.Position:
        """From our line and column, which count characters from 1, in a line with this text."""
        codec, unit = _CODECS[self.encoding]
        before = text[: max(column - 1, 0)].encode(codec, "surrogatepass")
        return types.Position(max(line - 1, 0), len(before) // unit)

    def range(self, text: str, line: int, column: int, end_column: int) -> types.Range:
        return types.Range(self.position(text, line, column), self.position(text, line, end_column))

    def range_of(self, source: Source, word: Word) -> types.Range:
        return self.range(source.lines[word.line - 1], word.line, word.column, word.end_column)

    def cursor(self, source: Source, position: types.Position) -> tuple[int, int]:
        """The reverse of `position`."""
        codec, unit = _CODECS[self.encoding]
        line = min(position.line + 1, len(source.lines))
        encoded = source.lines[line - 1].encode(codec, "replace")[: position.character * unit]
        return line, len(encoded.decode(codec, "ignore")) + 1


class _UnsavedImports(Imports):
    def __init__(self, files: Files) -> None:
        super().__init__()
        self.files = files

    def open(self, name: str, folder: Path, role: str) -> Source | None:
        for path in (each / name for each in import_folders(folder) if "\0" not in name):
            if buffer := self.files.buffer(path):
                return self.found.setdefault((folder, name), buffer)
            if os.path.isfile(path):
                break
        return super().open(name, folder, role)
