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
    """A kernel. `widths` has the bit width of each register, or family of registers like `%r`."""

    parameters: list[str]
    instructions: list[Instruction] = field(default_factory=list)
    labels: dict[str, int] = field(default_factory=dict)
    widths: dict[str, int] = field(default_factory=dict)
    local_symbols: dict[str, int] = field(default_factory=dict)
    local_bytes: int = 0


def parse(text: str) -> tuple[dict[str, Entry], list[str]]:
    """Returns the kernels by name, and the symbols of dynamic shared memory."""
    text = re.sub(r"//.*", "", text)
    entries = {}
    for match in _ENTRY.finditer(text):
        parameters = [p.split()[-1].partition("[")[0] for p in match[2].split(",") if p.strip()]
        entry = entries[match[1]] = Entry(parameters)
        _read_body(entry, match[3], text.count("\n", 0, match.start(3)) + 1)
    return entries, re.findall(r"\.extern\s+\.shared[^;]*?([\w$]+)\[\]", text)


def _read_body(entry: Entry, body: str, line: int) -> None:
    at = 0
    while match := _STATEMENT.match(body, at):
        line, at = line + match[0].count("\n"), match.end()
        label, negated, guard, word, arguments = match.groups()
        if label:
            entry.labels[label] = len(entry.instructions)
        elif word == ".reg":
            type_, *names = arguments.replace(",", " ").split()
            bits = 1 if type_ == ".pred" else int(type_[2:])
            entry.widths.update({name.partition("<")[0]: bits for name in names})
        elif word == ".local" and (array := re.search(r"([\w$]+)\[(\d+)\]", arguments)):
            entry.local_symbols[array[1]] = entry.local_bytes
            entry.local_bytes += -(-int(array[2]) // 16) * 16
        elif word != ".pragma":
            name, *modifiers = word.split(".")
            operands = tuple(operand.strip() for operand in _OPERAND.findall(arguments))
            condition = (guard, not negated) if guard else None
            instruction = Instruction(name, tuple(modifiers), operands, condition, line)
            entry.instructions.append(instruction)
    if body[at:].strip("{} \t\n"):
        raise SimulatedFault(f"the simulator cannot read the PTX after line {line}")
