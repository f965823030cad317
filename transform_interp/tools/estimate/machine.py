"""The model of a machine, read from TOML or from a mapping. Amounts are in bytes and seconds."""

import hashlib
import json
import math
import os
import re
import sys
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from numbers import Integral, Real
from pathlib import Path
from typing import Any

from ...support import limits, sources
from ...support.errors import InputError, printable, suggestion

if sys.version_info >= (3, 11):
    import tomllib
else:
    import tomli as tomllib

MACHINE_FORMAT = 1
MAIN = "main"

_DECIMAL = {"": 1.0, "k": 1e3, "K": 1e3, "M": 1e6, "G": 1e9, "T": 1e12, "P": 1e15}
_BINARY = {"Ki": 2.0**10, "Mi": 2.0**20, "Gi": 2.0**30, "Ti": 2.0**40}
_SECONDS = {"s": 1.0, "ms": 1e-3, "us": 1e-6, "\u00b5s": 1e-6, "ns": 1e-9, "ps": 1e-12}
_AMOUNT = re.compile(r"\s*((?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d{1,3})?)\s*(\S*)\s*", re.ASCII)
_LARGEST = 1e18
# For each kind of amount: its units, its units that need the clock, and examples.
_UNITS: dict[str, tuple[dict[str, float], tuple[str, ...], str]] = {
    "time": (_SECONDS, ("cycle", "cycles"), '"200 ns" or "150 cycles"'),
    "bandwidth": (
        {f"{prefix}B/s": scale for prefix, scale in (_DECIMAL | _BINARY).items()},
        ("B/cycle",),
        '"12.8 GB/s" or "16 B/cycle"',
    ),
    "rate": (
        {f"{p}{op}/s": n for p, n in _DECIMAL.items() for op in ("op", "OP", "FLOP")},
        ("op/cycle", "OP/cycle", "FLOP/cycle"),
        '"100 Gop/s" or "512 op/cycle"',
    ),
    "frequency": ({f"{prefix}Hz": scale for prefix, scale in _DECIMAL.items()}, (), '"1.2 GHz"'),
    "factor": ({}, (), "1.5"),
}


def _key(kind: str, default: Any) -> Any:
    return field(default=default, metadata={"kind": kind})


@dataclass(frozen=True)
class Memory:
    """`local` says that the compute rate covers an op's accesses to this memory."""

    bandwidth: float = _key("bandwidth", math.inf)
    latency: float = _key("time", 0.0)
    local: bool = _key("flag", True)


@dataclass(frozen=True)
class Compute:
    rate: float | None = _key("rate", None)
    cores: int = _key("count", 1)
    copy_bandwidth: float = _key("bandwidth", math.inf)


@dataclass(frozen=True)
class Dma:
    """Each transfer takes the processor for `issue`, and its channel for `setup` and its bytes."""

    channels: int = _key("count", 1)
    bandwidth: float = _key("bandwidth", math.inf)
    setup: float = _key("time", 0.0)
    issue: float = _key("time", 0.0)


@dataclass(frozen=True)
class Thread:
    """A copy thread. Its work takes `slowdown` times as long as in the computing thread."""

    issue: float = _key("time", 0.0)
    latency: float = _key("time", 0.0)
    slowdown: float = _key("factor", 1.0)


@dataclass(frozen=True)
class Op:
    rate: float | None = _key("rate", None)
    time: float | None = _key("time", None)


@dataclass(frozen=True)
class Machine:
    name: str
    compute: Compute
    dma: Dma
    thread: Thread
    memories: dict[str, Memory]
    ops: dict[str, Op]

    def digest(self) -> str:
        """Is the same for models that differ only in their names, comments, units or order."""
        text = json.dumps({**asdict(self), "name": None}, sort_keys=True)
        return hashlib.sha256(text.encode()).hexdigest()[:32]


def read_machine(given: Any) -> Machine:
    """`given` is a mapping, the path of a TOML file, or that file's text."""
    if isinstance(given, Mapping):
        return _Reader("<machine>").machine(given)
    if isinstance(given, os.PathLike) or (isinstance(given, str) and not {*"\n="} & {*given}):
        source = sources.read_file(Path(given), "machine model", limits.SCHEDULE_BYTES)
    elif isinstance(given, str):
        source = sources.load(given.encode(errors="replace"), "machine", limits.SCHEDULE_BYTES)
    else:
        kind = type(given).__name__
        raise InputError(f"the machine model must be a path, text or a mapping, not {kind}")
    try:
        content = tomllib.loads(source.text)
    except (ValueError, RecursionError) as error:
        raise InputError(f"{source.name}: this is not valid TOML: {error}") from None
    return _Reader(source.name).machine(content)


class _Reader:
    def __init__(self, name: str) -> None:
        self.name = name
        self.clock: float | None = None

    def machine(self, content: Mapping[Any, Any]) -> Machine:
        if (version := content.get("version", MACHINE_FORMAT)) != MACHINE_FORMAT:
            raise self._error("version", f"is {version!r}, but this release reads {MACHINE_FORMAT}")
        self._check_keys(
            "", content, ["version", "clock", "compute", "memory", "dma", "thread", "op"]
        )
        if "clock" in content:
            self.clock = self._value("clock", "frequency", content["clock"])
        memories, ops = (self._table(key, content.get(key, {})) for key in ("memory", "op"))
        if "bandwidth" not in self._table(f"memory.{MAIN}", memories.get(MAIN, {})):
            raise self._error(f"memory.{MAIN}", 'needs a bandwidth, such as "12.8 GB/s"')
        memories[MAIN] = {"local": False, **memories[MAIN]}
        return Machine(
            self.name,
            self._section("compute", Compute, content.get("compute", {})),
            self._section("dma", Dma, content.get("dma", {})),
            self._section("thread", Thread, content.get("thread", {})),
            {name: self._section(f"memory.{name}", Memory, t) for name, t in memories.items()},
            {name: self._op(name, table) for name, table in ops.items()},
        )

    def _op(self, name: str, table: Any) -> Op:
        for key, value in self._table(f'op."{name}"', table).items():
            if isinstance(value, Mapping):
                raise self._error(f"op.{name}.{key}", f'needs quotes: [op."{name}.{key}"]')
        if not table:
            raise self._error(f'op."{name}"', "needs a rate, a time or both")
        return self._section(f'op."{name}"', Op, table)

    def _section(self, path: str, kind: Any, given: Any) -> Any:
        table, known = self._table(path, given), kind.__dataclass_fields__
        self._check_keys(f"{path}.", table, list(known))
        kinds = {key: known[key].metadata["kind"] for key in table}
        return kind(**{key: self._value(f"{path}.{key}", kinds[key], table[key]) for key in table})

    def _table(self, path: str, given: Any) -> dict[str, Any]:
        if not isinstance(given, Mapping):
            raise self._error(path, f"must be a table, not {given!r:.40}")
        return {str(key): value for key, value in given.items()}

    def _check_keys(self, prefix: str, table: Mapping[Any, Any], known: list[str]) -> None:
        for key in (str(key) for key in table if key not in known):
            advice = suggestion(key, known) or f"; the keys are {', '.join(known)}"
            raise self._error(prefix + key, f"is not part of a machine model{advice}")

    def _value(self, path: str, kind: str, given: Any) -> Any:
        if kind == "flag":
            if not isinstance(given, bool):
                raise self._error(path, f"must be true or false, not {given!r:.40}")
            return given
        is_number = isinstance(given, Real) and not isinstance(given, bool)
        if kind == "count":
            if not (
                is_number and isinstance(given, Integral) and 1 <= int(given) <= limits.THREADS
            ):
                raise self._error(path, f"must be from 1 to {limits.THREADS}, not {given!r:.40}")
            return int(given)
        amount = given if is_number else self._with_unit(path, kind, given)
        if not (0 if kind == "time" else 1 / _LARGEST) <= amount <= _LARGEST:
            least = "0 or more" if kind == "time" else "positive"
            raise self._error(path, f"must be {least} and at most {_LARGEST:g}, not {given!r:.40}")
        return float(f"{float(amount):.14g}")  # so that the choice of unit changes no bit

    def _with_unit(self, path: str, kind: str, given: Any) -> float:
        units, in_cycles, examples = _UNITS[kind]
        match = _AMOUNT.fullmatch(given[:100]) if isinstance(given, str) else None
        if match is None or match[2] not in (*units, *in_cycles):
            raise self._error(path, f"cannot be {given!r:.40}; write it as in {examples}")
        if match[2] in units:
            return float(match[1]) * units[match[2]]
        if self.clock is None:
            raise self._error(
                path, 'counts cycles, so the model needs a clock = "1 GHz" or the like'
            )
        return float(match[1]) / self.clock if kind == "time" else float(match[1]) * self.clock

    def _error(self, path: str, problem: str) -> InputError:
        return InputError(printable(f"{self.name}: {path[:120]} {problem}"))
