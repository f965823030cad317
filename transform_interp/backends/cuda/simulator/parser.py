"""Reads the kernels of a PTX module. Text that it does not understand is a fault, never skipped."""

import re
from dataclasses import dataclass, field, replace
from math import prod
from typing import NamedTuple

from ....runtime.gpu.device import SimulatedFault

_NAME = r"[%$\w]+"
_COMMENT_OR_STRING = re.compile(r'"(?:[^"\\\n]|\\.)*"|//.*|/\*(?s:.*?)\*/')
_HEADER = re.compile(r"\.(?:version\s+[\d.]+|target\s+\w+(?:\s*,\s*\w+)*|address_size\s+64)")
_FILE = re.compile(r'\.file\s+(\d+)\s+"((?:[^"\\\n]|\\.)*)"(?:\s*,\s*\d+)*')
_DEBUG_SECTION = re.compile(r"\.section\s+\.debug_\w+\s*\{[^{}]*\}")
_ARRAY = rf"(?:\.align\s+(\d+)\s+)?\.[busf](\d+)\s+({_NAME})\s*(?:\[(\d*)\])?"
_SHARED = re.compile(rf"(?:\.(?:extern|visible|weak)\s+)?\.shared\s+{_ARRAY}\s*;")
_LOCAL = re.compile(rf"\.local\s+{_ARRAY}\s*;")
# A variable in global memory gets no address, so an instruction that names one is a fault.
_GLOBAL = re.compile(rf"(?:\.(?:visible|weak)\s+)?\.global\s+{_ARRAY}\s*(?:=[^;]*)?;")
_ENTRY = re.compile(rf"(?:\.(?:visible|weak)\s+)?\.entry\s+({_NAME})\s*\(")
_PARAMETER = re.compile(
    r"\.param\s+(?:\.align\s+(\d+)\s+)?\.[busf](\d+)\s+(?:\.ptr\s+(?:\.(?:global|shared)\s+)?"
    rf"(?:\.align\s+\d+\s+)?)?({_NAME})\s*(?:\[(\d+)\])?\s*(?:,|(?=\)))"
)
_TUNING = re.compile(r"\.(reqntid|maxntid|maxnreg|minnctapersm)\s+(\d+(?:\s*,\s*\d+)*)")
_LOC = re.compile(
    rf"\.loc\s+(\d+)\s+(\d+)\s+(\d+)(?:\s*,\s*function_name\s+{_NAME}(?:\+\d+)?"
    r"\s*,\s*inlined_at\s+\d+\s+\d+\s+\d+)?"
)
_REGISTERS = re.compile(r"\.reg\s*\.(pred|[busf]\d+|b?f16x2|bf16)\s+([^;]+);")
_PRAGMA = re.compile(r'\.pragma\s+"[^"]*"\s*;')
_LABEL = re.compile(rf"({_NAME})\s*:(?!:)")
_TARGETS = re.compile(rf"({_NAME})\s*:\s*\.branchtargets\s+([^;]+);")
_OPERAND = rf"(?:\{{[^{{}};]*\}}|\[[^\[\];]*\]|[-!]?{_NAME}(?:\.\w+)?(?:\s*[|+]\s*-?{_NAME})?)"
_INSTRUCTION = re.compile(
    rf"(?:@(!?)({_NAME})\s+)?([a-z][\w.:]*)(?![\w.:])\s*({_OPERAND}(?:\s*,\s*{_OPERAND})*)?\s*;"
)
_OPEN, _CLOSE, _END_OF_LIST, _SPACE = map(re.compile, (r"\{", r"\}", r"\)", r"\s*"))


class Source(NamedTuple):
    """What a `.loc` directive says."""

    file: str
    line: int
    column: int


@dataclass(frozen=True)
class Instruction:
    """`guard` is a predicate register, and the value that it must have. Operands have no spaces."""

    name: str
    modifiers: tuple[str, ...]
    operands: tuple[str, ...]
    guard: tuple[str, bool] | None
    line: int
    source: Source | None = None

    @property
    def mnemonic(self) -> str:
        return ".".join((self.name, *self.modifiers))

    def __str__(self) -> str:
        return f"{self.mnemonic} at line {self.line} of the PTX"


@dataclass
class Space:
    """The variables of a state space, each with its offset."""

    offsets: dict[str, int] = field(default_factory=dict)
    sizes: dict[str, int] = field(default_factory=dict)
    size: int = 0

    def add(self, alignment: str | None, bits: str, name: str, count: str | None) -> None:
        element = int(bits) // 8
        self.offsets[name] = self.size + -self.size % int(alignment or element)
        self.sizes[name] = element * (1 if count is None else int(count or 0))
        self.size = self.offsets[name] + self.sizes[name]


@dataclass
class Entry:
    """A kernel. `widths` has the bit width of each register, or family of registers like `%r`.

    `limits` has the directives before the body, such as `maxnreg`. A register or a label of an
    inner scope has `@` and the scope's number after its name.
    """

    parameters: Space = field(default_factory=Space)
    shared: Space = field(default_factory=Space)
    local: Space = field(default_factory=Space)
    limits: dict[str, int] = field(default_factory=dict)
    instructions: list[Instruction] = field(default_factory=list)
    labels: dict[str, int] = field(default_factory=dict)
    widths: dict[str, int] = field(default_factory=dict)


def parse(text: str) -> dict[str, Entry]:
    """Returns the kernels by name."""
    return _Reader(text).module()


class _Reader:
    def __init__(self, text: str) -> None:
        self.text = _COMMENT_OR_STRING.sub(_without_comment, text)
        self.at, self.line, self.scopes = 0, 1, 0
        self.files = dict(_FILE.findall(self.text))
        self.source: Source | None = None
        self.shared = list[re.Match[str]]()
        self.targets = dict[str, tuple[str, ...]]()
        self.take(_SPACE)

    def take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        """If the pattern matches here, moves past it and the white space after it."""
        if match := pattern.match(self.text, self.at):
            end = (_SPACE.match(self.text, match.end()) or match).end()
            self.line, self.at = self.line + self.text.count("\n", self.at, end), end
        return match

    def unreadable(self) -> SimulatedFault:
        found = self.text[self.at :].partition("\n")[0].strip()[:80] or "the text ends too early"
        return SimulatedFault(f"the simulator cannot read line {self.line} of the PTX: {found}")

    def module(self) -> dict[str, Entry]:
        entries = {}
        while self.at < len(self.text):
            if match := self.take(_ENTRY):
                entries[match[1]] = self.entry()
            elif match := self.take(_SHARED):
                self.shared.append(match)
            elif not any(map(self.take, (_HEADER, _FILE, _DEBUG_SECTION, _PRAGMA, _GLOBAL))):
                raise self.unreadable()
        return entries

    def entry(self) -> Entry:
        entry, of_module, self.source = Entry(), list(self.shared), None
        while match := self.take(_PARAMETER):
            entry.parameters.add(*match.groups())
        if not self.take(_END_OF_LIST):
            raise self.unreadable()
        while match := self.take(_TUNING):
            entry.limits[match[1]] = prod(map(int, match[2].split(",")))
        if not self.take(_OPEN):
            raise self.unreadable()
        entry.widths, entry.labels = self.scope(entry)
        for match in sorted(self.shared, key=lambda match: match[4] == ""):  # dynamic ones last
            entry.shared.add(*match.groups())
        self.shared = of_module
        for branch in (each for each in entry.instructions if each.name in ("bra", "brx")):
            if not set(branch.operands[branch.name == "brx" :] or [""]) <= entry.labels.keys():
                raise SimulatedFault(f"{branch} goes to a label that does not exist")
        entry.instructions.append(Instruction("ret", (), (), None, self.line))
        return entry

    def scope(self, entry: Entry) -> tuple[dict[str, int], dict[str, int]]:
        """Reads up to the closing brace. Returns the scope's registers and labels."""
        widths, labels = dict[str, int](), dict[str, int]()
        while True:
            line = self.line
            if match := self.take(_TARGETS):
                self.targets[match[1]] = tuple(name.strip() for name in match[2].split(","))
            elif match := self.take(_LABEL):
                labels[match[1]] = len(entry.instructions)
            elif match := self.take(_INSTRUCTION):
                entry.instructions.append(self.instruction(match, line))
            elif match := self.take(_LOC):
                self.source = Source(self.files.get(match[1], ""), int(match[2]), int(match[3]))
            elif match := self.take(_REGISTERS):
                bits = {"pred": 1, "f16x2": 32, "bf16x2": 32}.get(match[1])
                for name in match[2].split(","):
                    widths[name.partition("<")[0].strip()] = bits or int(match[1].lstrip("busf"))
            elif match := self.take(_LOCAL):
                entry.local.add(*match.groups())
            elif match := self.take(_SHARED):
                self.shared.append(match)
            elif self.take(_OPEN):
                self.inner_scope(entry, widths, labels)
            elif self.take(_CLOSE):
                return widths, labels
            elif not self.take(_PRAGMA):
                raise self.unreadable()

    def inner_scope(self, entry: Entry, widths: dict[str, int], labels: dict[str, int]) -> None:
        """Adds the scope's names to those of the scope around it, with a suffix of their own."""
        first, self.scopes = len(entry.instructions), self.scopes + 1
        suffix = f"@{self.scopes}"
        own_widths, own_labels = self.scope(entry)

        def rename(match: re.Match[str]) -> str:
            name = match[0]
            bits = own_widths.get(name) or own_widths.get(name.rstrip("0123456789"))
            if "@" in name or not (bits or name in own_labels):
                return name
            if bits:
                widths[name + suffix] = bits
            return name + suffix

        def renamed(text: str) -> str:
            return re.sub(r"(?<![.\w])[%$\w@]+", rename, text)

        for at, old in enumerate(entry.instructions[first:], first):
            guard = old.guard and (renamed(old.guard[0]), old.guard[1])
            operands = tuple(map(renamed, old.operands))
            entry.instructions[at] = replace(old, guard=guard, operands=operands)
        widths.update({name: bits for name, bits in own_widths.items() if "@" in name})
        labels.update({n if "@" in n else n + suffix: at for n, at in own_labels.items()})

    def instruction(self, match: re.Match[str], line: int) -> Instruction:
        negated, predicate, mnemonic, arguments = match.groups()
        name, *modifiers = mnemonic.split(".")
        operands = tuple(re.findall(_OPERAND, "".join((arguments or "").split())))
        if name == "brx":  # its list of labels takes the place of the list's name
            operands = operands[:1] + self.targets.get(operands[-1], operands[1:])
        guard = (predicate, not negated) if predicate else None
        return Instruction(name, tuple(modifiers), operands, guard, line, self.source)


def _without_comment(match: re.Match[str]) -> str:
    return match[0] if match[0].startswith('"') else " " + "\n" * match[0].count("\n")
