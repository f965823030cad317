"""How numbers and params are written in every report."""

from collections.abc import Iterable, Mapping
from typing import Any

from ...support import sources
from ...support.errors import printable


def duration(seconds: float) -> str:
    scale, unit = (1, "s") if seconds >= 1 else (1e3, "ms") if seconds >= 1e-3 else (1e6, "us")
    return f"{seconds * scale:.4g} {unit}"


def memory(count: float) -> str:
    scale, unit = (2**20, "MiB") if count >= 2**20 else (1024, "KiB") if count >= 1024 else (1, "B")
    return f"{count / scale:.4g} {unit}"


def scalar(value: object) -> str:
    return printable(str(value).lower() if isinstance(value, bool) else str(value))


def settings(params: Mapping[str, object]) -> str:
    return " ".join(f"{name}={scalar(value)}" for name, value in params.items())


def inputs(sizes: Iterable[Any]) -> str:
    """A shape for each array, and the value of each integer."""
    return ", ".join(map(_input, sizes))


def _input(size: Any) -> str:
    if size is None:
        return "random"
    return str(size) if isinstance(size, int) else "x".join(map(str, size)) or "()"


def decoded(saved: bytes) -> str:
    """The text of a schedule, however it was saved."""
    return "\n".join(sources.load(saved, "schedule", len(saved)).lines)
