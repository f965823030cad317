"""Reads the kernels of a PTX module."""

import re
from dataclasses import dataclass, field

from ....runtime.gpu.device import SimulatedFault

_ENTRY = re.compile(r"\.entry\s+([\w$]+)\s*\((.*?)\)[^{]*\{(.*?)^\}", re.DOTALL | re.MULTILINE)
_STATEMENT = re.compile(r"[\s{}]*(?:([\w$]+):|(?:@(!?)(%?\w+)\s+)?([\w.:]+)([^;]*);)")
_OPERAND = re.compile(r"\{[^}]*\}|[^,\s][^,]*")


@dataclass(frozen=True)
class Instruction:
    """`guard` is a predicate register, and the value that it must have."""

    name: str
    modifiers: tuple[str, ...]
    operands: tuple[str, ...]
    guard: tuple[str, bool] | None
    line: int

    def __str__(self) -> str:
        return f"{'.'.join((self.name, *self.modifiers))} at line {self.line} of the PTX"


@dataclass
class Entry:
    """`widths` has the bits of each register, or of each family of them, as in `%r`."""

    parameters: list[str]
    instructions: list[Instruction] = field(default_factory=list)
    labels: dict[str, int] = field(default_factory=dict)
    widths: dict[str, int] = field(default_factory=dict)
    local_symbols: dict[str, int] = field(default_factory=dict)
    local_bytes: int = 0


def parse(text: str) -> tuple[dict[str, Entry], list[str]]:
    """The entries, and the symbols of dynamic shared memory."""
    text = re.sub(r"//.*", "", text)
    entries = {}
    for found in _ENTRY.finditer(text):
        entry = entries[found[1]] = Entry(
            [part.split()[-1].partition("[")[0] for part in found[2].split(",") if part.strip()]
        )
        _read_body(entry, found[3], text.count("\n", 0, found.start(3)) + 1)
    return entries, re.findall(r"\.extern\s+\.shared[^;]*?([\w$]+)\[\]", text)


def _read_body(entry: Entry, body: str, line: int) -> None:
    at = 0
    while found := _STATEMENT.match(body, at):
        line, at = line + found[0].count("\n"), found.end()
        label, negated, guard, word, rest = found.groups()
        if label:
            entry.labels[label] = len(entry.instructions)
        elif word == ".reg":
            kind, *names = rest.replace(",", " ").split()
            entry.widths.update(
                {name.partition("<")[0]: int(kind[2:]) if kind != ".pred" else 1 for name in names}
            )
        elif word == ".local" and (array := re.search(r"([\w$]+)\[(\d+)\]", rest)):
            entry.local_symbols[array[1]] = entry.local_bytes
            entry.local_bytes += -(-int(array[2]) // 16) * 16
        elif word != ".pragma":
            name, *modifiers = word.split(".")
            operands = tuple(operand.strip() for operand in _OPERAND.findall(rest))
            condition = (guard, not negated) if guard else None
            entry.instructions.append(
                Instruction(name, tuple(modifiers), operands, condition, line)
            )
    if body[at:].strip("{} \t\n"):
        raise SimulatedFault(f"the simulator cannot read the PTX after line {line}")
