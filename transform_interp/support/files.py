"""Writes files atomically, hashes code, and finds the cache folder."""

import hashlib
import os
import secrets
import shutil
from pathlib import Path

from .errors import InputError

CACHE_VARIABLE = "TRANSFORM_INTERP_CACHE"


def write_atomically(path: Path, data: bytes) -> None:
    try:
        if path.exists() and not path.is_file():  # a pipe or a device cannot be replaced
            path.write_bytes(data)
            return
        destination = path.resolve()
        temporary = destination.with_name(f".{secrets.token_hex(8)}.tmp")
        try:
            with temporary.open("xb") as stream:
                stream.write(data)
                stream.flush()
                os.fsync(stream.fileno())
            if destination.exists():
                shutil.copymode(destination, temporary)
            temporary.replace(destination)
        finally:
            temporary.unlink(missing_ok=True)
    except OSError as error:
        raise InputError(f"{path}: cannot write: {error.strerror}") from None


def check_output(path: Path | None, *inputs: str | None) -> None:
    """Refuse, before any work is done, an output that would fail or would replace an input."""
    if path is None:
        return
    if os.path.isdir(path) or not os.path.isdir(path.absolute().parent):
        problem = "it is a folder" if os.path.isdir(path) else "its folder does not exist"
        raise InputError(f"{path}: cannot write: {problem}")
    for name in filter(None, inputs):
        if os.path.isfile(name) and os.path.isfile(path) and path.samefile(name):
            raise InputError(f"{path}: the output would replace an input")


def digest_of_code(place: Path) -> bytes:
    """Hashes a module's file, or all files in a package's folder except compiled Python."""
    digest = hashlib.sha256()
    for path in [place, *sorted(place.rglob("*"))]:
        if path.is_file() and "__pycache__" not in path.parts:
            digest.update(path.read_bytes())
    return digest.digest()


def cache_folder() -> Path:
    from platformdirs import user_cache_dir  # an exported kernel loads without it

    return Path(os.environ.get(CACHE_VARIABLE) or user_cache_dir("transform-interp"))
