"""The file that holds a kernel's weights, one after another, and ends with their SHA-256 digest.

It has no name, so it goes when its last user does. It is pickled as a reference, through which
another process of this machine can map the same pages.
"""

from __future__ import annotations

import hashlib
import mmap
import os
import tempfile
import weakref
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, BinaryIO

from ..errors import InputError

# In the IR, a weight is a `dense_resource` with no data. Its name is this and its digest.
SYMBOL_PREFIX, SYMBOL_DIGITS = "transform_interp_weight_", 32
ALIGNMENT, DIGEST_BYTES = 64, 32
_open: weakref.WeakValueDictionary[bytes, WeightFile] = weakref.WeakValueDictionary()


class WeightFile:
    def __init__(self, path: str, size: int, digest: bytes) -> None:
        self.path, self.size, self.digest = path, size, digest
        self._mapped: mmap.mmap | None = None

    def __reduce__(self) -> tuple[Any, ...]:
        return _refer_to, (self.path, self.size, self.digest)

    def contents(self) -> mmap.mmap:
        """Read-only. A page takes memory once it is read."""
        if self._mapped is None:
            try:
                with open(self.path, "rb") as stream:
                    mapped = mmap.mmap(stream.fileno(), 0, access=mmap.ACCESS_READ)
            except (OSError, ValueError) as error:
                reason = getattr(error, "strerror", error)
                raise InputError(f"{self.path}: cannot read the weights: {reason}") from None
            if len(mapped) != self.size or mapped[-DIGEST_BYTES:] != self.digest:
                raise InputError(f"{self.path}: these are not the kernel's weights")
            self._mapped = mapped
        return self._mapped


def _refer_to(path: str, size: int, digest: bytes) -> WeightFile:
    return _open.get(digest) or WeightFile(path, size, digest)


@dataclass(frozen=True)
class Extent:
    offset: int
    size: int


@dataclass(frozen=True)
class Tensor:
    """A tensor of a safetensors file. `dtype` is NumPy's name."""

    symbol: str
    dtype: str
    shape: tuple[int, ...]


@dataclass(frozen=True)
class Weights:
    """`extents` says where each symbol's bytes are. Those in `were_dense` were not resources.

    `tensors` are to take the place of arguments: of those in `numbered`, or else of those that have
    their names. `origin` names the file that they came from. If `are_inlined`, the compiler puts
    them all into the code, which then needs no file.
    """

    file: WeightFile
    extents: Mapping[str, Extent]
    were_dense: frozenset[str] = frozenset()
    tensors: Mapping[str, Tensor] = field(default_factory=dict)
    numbered: Mapping[int, str] = field(default_factory=dict)
    origin: str = ""
    are_inlined: bool = False

    def fingerprint(self) -> bytes:
        return repr((self.file.digest, self.tensors, self.numbered, self.are_inlined)).encode()

    def bytes_of(self, symbol: str) -> bytes:
        extent = self.extents[symbol]
        return self.file.contents()[extent.offset : extent.offset + extent.size]


class Writer:
    def __init__(self) -> None:
        self.extents: dict[str, Extent] = {}
        self._stream: BinaryIO | None = None
        self._size, self._digest = 0, hashlib.sha256()

    def add(self, pieces: Iterable[bytes]) -> str:
        """Returns the symbol of the weight that the pieces make up."""
        self._write(bytes(-self._size % ALIGNMENT))
        start, digest = self._size, hashlib.sha256()
        for piece in pieces:
            digest.update(piece)
            self._write(piece)
        self._digest.update(digest.digest())
        symbol = SYMBOL_PREFIX + digest.hexdigest()[:SYMBOL_DIGITS]
        self.extents.setdefault(symbol, Extent(start, self._size - start))
        return symbol

    def _write(self, data: bytes) -> None:
        try:
            self._stream = self._stream or tempfile.TemporaryFile()  # noqa: SIM115
            self._size += self._stream.write(data)
            self._stream.flush()
        except OSError as error:
            cause = f"cannot keep the weights in {tempfile.gettempdir()}: {error.strerror}"
            raise InputError(f"{cause}; set TMPDIR to a folder with more room") from None

    def finish(self) -> WeightFile:
        self._write(digest := self._digest.digest())
        assert self._stream is not None
        file = WeightFile(f"/proc/{os.getpid()}/fd/{self._stream.fileno()}", self._size, digest)
        weakref.finalize(file, self._stream.close)
        return _open.setdefault(digest, file)
