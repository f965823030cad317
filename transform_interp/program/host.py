"""Describes the CPU that this process runs on: its vectors, caches and cores."""

import platform
import re
from collections.abc import Collection
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

from ..support.errors import counted
from .cores import read_system_file, usable_cores

_CACHES = Path("/sys/devices/system/cpu/cpu0/cache")
_TYPICAL_CACHE_BYTES = {1: 32 << 10, 2: 512 << 10, 3: 8 << 20}


@dataclass(frozen=True)
class Host:
    """Each field is readable in a schedule as `target.NAME`."""

    vector_bytes: int
    vector_registers: int
    l1_bytes: int
    l2_bytes: int
    l3_bytes: int
    cores: int
    int8_dot: str = ""  # the signs of the bytes that a dot product multiplies: "mixed" or "same"
    bf16_dot: bool = False


def host() -> Host:
    caches, machine = _cache_bytes(), another_machine(platform.machine(), cpu_flags())
    return replace(
        machine, l1_bytes=caches[1], l2_bytes=caches[2], l3_bytes=caches[3], cores=usable_cores()
    )


def hardware() -> str:
    """Names this hardware. Timings compare only under one name, so it is part of a study's key."""
    cpu, name = host(), _cpu_field("model name", "CPU part") or platform.processor()
    model = "/".join(filter(None, map(_cpu_field, ("cpu family", "model"))))
    caches = "/".join(str(n >> 10) for n in (cpu.l1_bytes, cpu.l2_bytes, cpu.l3_bytes))
    parts = [platform.machine(), model and f"model {model}", f"{8 * cpu.vector_bytes}-bit vectors"]
    parts += [f"{caches} KiB caches", counted(cpu.cores, "core")]
    return f"{name} ({', '.join(filter(None, parts))})"


@cache
def _cpu_field(*names: str) -> str:
    pattern = rf"^(?:{'|'.join(names)})\s*: (.*)$"
    found = re.search(pattern, read_system_file(Path("/proc/cpuinfo")), re.MULTILINE)
    return found[1] if found else ""


def cpu_flags() -> list[str]:
    return _cpu_field("flags", "Features").split()


def another_machine(architecture: str, flags: Collection[str]) -> Host:
    """A triple and a CPU's name say nothing of caches and cores, so these are typical ones."""
    (width, registers), caches = vector_unit(architecture, flags), _TYPICAL_CACHE_BYTES
    names = {flag.replace("_", "") for flag in flags}  # Linux and LLVM spell them differently
    has_vnni = "avx512vnni" in names or ("avxvnni" in names and width == 32)
    int8_dot = "mixed" if has_vnni else "same" if names & {"asimddp", "dotprod"} else ""
    bf16_dot = "avx512bf16" in names
    return Host(width, registers, caches[1], caches[2], caches[3], 1, int8_dot, bf16_dot)


def vector_unit(architecture: str, flags: Collection[str]) -> tuple[int, int]:
    """The bytes in a vector register, and the number of such registers."""
    if re.match("arm64|aarch64|riscv|loongarch|ppc|powerpc", architecture.lower()):
        return 16, 32
    return (64, 32) if "avx512f" in flags else (32, 16) if "avx" in flags else (16, 16)


@cache
def _cache_bytes() -> dict[int, int]:
    sizes = dict(_TYPICAL_CACHE_BYTES)
    for folder in _CACHES.glob("index*"):
        level, text, kind = (read_system_file(folder / name) for name in ("level", "size", "type"))
        size = re.fullmatch(r"(\d+)([KM])", text)
        if size and level.isdigit() and kind != "Instruction":
            sizes[int(level)] = int(size[1]) << (10 if size[2] == "K" else 20)
    return sizes
