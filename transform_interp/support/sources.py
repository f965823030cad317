"""Reads kernels and schedules from paths or text, however an editor saved them."""

import os
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import chain
from pathlib import Path
from typing import IO

from . import limits
from .errors import InputError, MissingFileError, Place
from .weights import embedded
from .weights.file import Weights, Writer

BYTECODE_MAGIC = b"ML\xefR"
_CHUNK_BYTES = 1 << 20
_PATH_LIKE = re.compile(r'[^\s(){}"#=]+|[^\n(){}"#=]*\.(mlir|mlirbc|sched)')


@dataclass(frozen=True)
class Source:
    """A kernel or schedule. Its imports are looked up in `folder`.

    `saved` has the file's original bytes, if they differ from `text` encoded as UTF-8. A kernel's
    large constants are not in `text`, but in `weights`.
    """

    name: str
    text: str
    folder: Path
    bytecode: bytes | None = None
    saved: bytes | None = None
    weights: Weights | None = None

    @cached_property
    def lines(self) -> list[str]:
        return self.text.split("\n")

    def place(self, line: int, column: int) -> Place:
        text = self.lines[line - 1] if 0 < line <= len(self.lines) else ""
        return Place(self.name, line, column, text, self.folder)


def examples_folder() -> Path:
    """The parent of the bundled `kernels` and `schedules`, in a checkout or in a wheel."""
    package = Path(__file__).parent.parent
    return package / "examples" if (package / "examples").is_dir() else package.parent


def import_folders(folder: Path) -> list[Path]:
    return [folder, examples_folder() / "schedules"]


class Imports:
    """The files that a schedule reads, by the folder in which it looks and the name it gives.

    A file in `pinned` is never read again, so it may since have changed or be on another machine.
    """

    def __init__(self, pinned: Mapping[tuple[Path, str], Source] | None = None) -> None:
        self.found = dict(pinned or {})

    def open(self, name: str, folder: Path, role: str) -> Source | None:
        if (folder, name) not in self.found:
            paths = (each / name for each in import_folders(folder))
            if (path := next(filter(os.path.isfile, paths), None)) is None:
                return None
            self.found[folder, name] = read_file(path, role, limits.SCHEDULE_BYTES)
        return self.found[folder, name]


def load(given: object, role: str, limit: int) -> Source:
    """Read `given`, which is a path, text or bytes. `role` names it in messages."""
    if isinstance(given, os.PathLike) or (isinstance(given, str) and _is_path(given)):
        return read_file(Path(given), role, limit)
    if not isinstance(given, str | bytes):
        raise InputError(f"the {role} must be a path or text, not {type(given).__name__}")
    parts = (given[start : start + _CHUNK_BYTES] for start in range(0, len(given), _CHUNK_BYTES))
    chunks = (part.encode(errors="replace") if isinstance(part, str) else part for part in parts)
    return _read_chunks(chunks, f"<{role}>", role, limit, Path.cwd())


def read_file(path: Path, role: str, limit: int) -> Source:
    try:
        with path.open("rb") as stream:
            return read_stream(stream, str(path), role, limit, path.absolute().parent)
    except FileNotFoundError:
        hint = ""
        if not path.is_absolute() and (examples_folder() / path).is_file():
            hint = "; `transform-interp examples .` writes out the bundled file of that name"
        raise MissingFileError(f"{path}: no such {role} file{hint}") from None
    except InputError:
        raise
    except (OSError, ValueError) as error:
        reason = getattr(error, "strerror", error)
        raise InputError(f"{path}: cannot read the {role}: {reason}") from None


def read_stream(stream: IO[bytes], name: str, role: str, limit: int, folder: Path) -> Source:
    return _read_chunks(iter(partial(stream.read, _CHUNK_BYTES), b""), name, role, limit, folder)


def _read_chunks(chunks: Iterator[bytes], name: str, role: str, limit: int, folder: Path) -> Source:
    first, data, writer = next(chunks, b""), bytearray(), Writer()
    chunks = chain([first], chunks)
    has_weights = role == "kernel" and not first.startswith(BYTECODE_MAGIC)
    for chunk in embedded.cut_out(chunks, writer) if has_weights else chunks:
        data += chunk
        if len(data) > limit:
            break
    source = _decode(bytes(data), name, folder, limit)
    if not writer.extents:
        return source
    text, weights = embedded.with_references(source.text, writer)
    return Source(name, text, folder, weights=weights)


def _is_path(text: str) -> bool:
    if "\n" in text or len(text) > 4096:
        return False
    return os.path.isfile(text) or _PATH_LIKE.fullmatch(text) is not None


def _decode(data: bytes, name: str, folder: Path, limit: int) -> Source:
    if len(data) > limit:
        raise InputError(f"{name}: larger than the limit of {limit:,} bytes")
    if data.startswith(BYTECODE_MAGIC):
        return Source(name, "", folder, data)
    import webencodings  # here, since `ti.load` needs only NumPy

    text = webencodings.decode(data, "utf-8")[0].replace("\r\n", "\n").replace("\r", "\n")
    return Source(name, text, folder, saved=None if text.encode() == data else data)
