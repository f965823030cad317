"""Adds the tensors of a safetensors file to a kernel's weights, a piece at a time.

The file has the length of its header in 8 bytes, the header as JSON, and then the data. The
`safetensors` package would load each tensor whole, and cannot give NumPy a bf16.
"""

import json
import math
import os
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any, BinaryIO

from ..errors import InputError, MissingFileError, suggestion
from .file import Tensor, Weights, Writer

_PIECE_BYTES, _MAX_HEADER_BYTES = 1 << 20, 100 << 20
_TYPES = {  # NumPy's name, and the bytes of an element
    "BOOL": ("bool", 1),
    "BF16": ("bfloat16", 2),
    **{f"F{bits}": (f"float{bits}", bits // 8) for bits in (16, 32, 64)},
    **{f"I{bits}": (f"int{bits}", bits // 8) for bits in (8, 16, 32, 64)},
    **{f"U{bits}": (f"uint{bits}", bits // 8) for bits in (8, 16, 32, 64)},
}


def with_tensors(embedded: Weights | None, path: Path, numbered: Mapping[int, str]) -> Weights:
    if embedded is not None and embedded.tensors:
        raise InputError(f"{path}: the kernel already has the weights of {embedded.origin}")
    writer, tensors = Writer(), {}
    for symbol in embedded.extents if embedded else ():
        writer.add([embedded.bytes_of(symbol)] if embedded else [])
    try:
        with path.open("rb") as stream:
            entries, start = _header(stream)
            for name, (kind, shape, first, end) in entries.items():
                dtype, size = _TYPES.get(kind, (kind, 0))
                if size and end - first != size * math.prod(shape):
                    raise ValueError(f"the size of '{name}' does not fit its shape")
                stream.seek(start + first)
                tensors[name] = Tensor(writer.add(_pieces(stream, end - first)), dtype, shape)
    except FileNotFoundError:
        raise MissingFileError(f"{path}: no such weights file") from None
    except InputError:
        raise
    except OSError as error:
        raise InputError(f"{path}: cannot read the weights: {error.strerror}") from None
    except (ValueError, KeyError, TypeError, AttributeError, RecursionError) as error:
        raise InputError(f"{path}: it is not a valid safetensors file: {error}") from None
    for name in (name for name in numbered.values() if name not in tensors):
        raise InputError(f"{path}: it has no tensor '{name}'{suggestion(name, tensors)}")
    if not tensors:
        raise InputError(f"{path}: it has no tensors")
    were_dense = embedded.were_dense if embedded else frozenset()
    return Weights(writer.finish(), writer.extents, were_dense, tensors, dict(numbered), str(path))


def _header(stream: BinaryIO) -> tuple[dict[str, Any], int]:
    """Each tensor's type, shape and range of bytes; and where the data starts."""
    length, total = int.from_bytes(stream.read(8), "little"), os.fstat(stream.fileno()).st_size
    if length > min(_MAX_HEADER_BYTES, total - 8):
        raise ValueError("it does not begin with a header")
    entries = {}
    for name, entry in json.loads(stream.read(length)).items():
        if name != "__metadata__":
            (first, end), shape = entry["data_offsets"], tuple(entry["shape"])
            if not all(type(n) is int and n >= 0 for n in (first, end - first, *shape)):
                raise ValueError(f"'{name}' has a size that is not valid")
            entries[name] = str(entry["dtype"]), shape, first, end
    return entries, 8 + length


def _pieces(stream: BinaryIO, size: int) -> Iterator[bytes]:
    while size:
        if not (piece := stream.read(min(size, _PIECE_BYTES))):
            raise ValueError("it is cut short")
        size -= len(piece)
        yield piece
