"""Reads a target triple, such as aarch64-none-elf."""

import re
from dataclasses import dataclass

from ..support.errors import InputError, suggestion

COMPILED = ("aarch64", "x86_64")  # for any other architecture, we stop at LLVM IR
_ALIASES = {"arm64": "aarch64", "amd64": "x86_64"}
_64_BIT = (*COMPILED, "riscv64", "loongarch64", "powerpc64le", "ppc64le")
_32_BIT = r"(arm|thumb)(v\d[\w.]*)?|riscv32|i[3-6]86|hexagon|xtensa"
_ENVIRONMENTS = {"linux": ("gnu",), "none": ("elf", "eabi", "eabihf")}  # the default first


@dataclass(frozen=True)
class Triple:
    architecture: str
    system: str = "linux"
    environment: str = "gnu"

    def __str__(self) -> str:
        return f"{self.architecture}-unknown-{self.system}-{self.environment}"

    @property
    def is_bare_metal(self) -> bool:
        return self.system == "none"

    @property
    def is_32_bit(self) -> bool:
        return re.fullmatch(_32_BIT, self.architecture) is not None


def parse_triple(text: str) -> Triple:
    """Takes GNU's, LLVM's and Rust's spellings. A vendor is ignored."""
    examples = "write one such as aarch64-none-elf or aarch64-linux-gnu"
    if not re.fullmatch(r"[\w.]{1,30}(-\w{1,30}){1,3}", text, re.ASCII):
        raise InputError(f"{text[:100]!r} is not a target triple; {examples}")
    first, *rest = text.split("-")
    first = re.sub(r"^(riscv\d\d)[a-z]+$", r"\1", _ALIASES.get(first, first))
    if first not in _64_BIT and not Triple(first).is_32_bit:
        advice = suggestion(first, _64_BIT) or f"; {examples}"
        raise InputError(f"the triple {text} has an unknown architecture{advice}")
    system = "linux" if "linux" in rest else "none"
    environment = _ENVIRONMENTS[system][0] if rest[-1] == system else rest[-1]
    if environment not in _ENVIRONMENTS[system] and not Triple(first, system).is_32_bit:
        raise InputError(
            f"the triple {text} must be for Linux with glibc, or for no system; {examples}"
        )
    if Triple(first).is_32_bit and environment not in _ENVIRONMENTS["none"]:
        raise InputError(
            f"{text} is a 32-bit system, whose C library does not take the kernel's 64-bit sizes; "
            f"with --triple {first}-none-elf, `apply --emit llvm` gives IR that calls none"
        )
    return Triple(first, system, environment)
