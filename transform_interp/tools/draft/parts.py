"""A draft is made of parts, each of which schedules some ops. This file joins them into text.

A part writes its own names as `$kc`, and an op's handle as `@3`. They get their final names
only here, so that two parts never clash, and neither hides a statement or an imported name.
"""

import json
import re
import textwrap
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace

from ...language.formatter import format_schedule
from ...program.request import Build
from ...support import sources
from ...support.errors import printable
from .structure import Op, Structure

Scalar = int | str | bool

_WIDTH = 100
_LIBRARIES = ("library.sched", "tiles.sched", "layers.sched", "gpu.sched")
_KEYWORDS = "and or not in if else try for def return import param require version true false"
_OWN_NAMES = "target threads op region convolution"
_DEFINITION = re.compile(r"^(?:def )?(\w+)(?:\(| =)", re.MULTILINE)


@dataclass(frozen=True)
class Scratchpad:
    name: str
    bytes: int


@dataclass(frozen=True)
class Param:
    name: str
    default: Scalar
    domain: str
    about: str = ""

    def line(self, settings: Mapping[str, Scalar]) -> str:
        text = f"param {self.name} = {json.dumps(settings.get(self.name, self.default))}"
        text += f" in {self.domain}" if self.domain else ""
        return f"{text}   # {self.about}" if self.about else text


THREADS = Param("threads", 1, "{1, target.cores}")


@dataclass
class Part:
    """`title` says in a few words what the part does, for the comment if it is refused."""

    title: str
    comment: str
    params: list[Param] = field(default_factory=list)
    lines: list[str] = field(default_factory=list)
    unmet: str = "its defaults do not meet its own limits."  # in place of a `require`'s refusal

    def add(self, *lines: str) -> None:
        self.lines += lines

    def param(self, name: str, default: Scalar, values: Iterable[Scalar], about: str = "") -> None:
        choices = sorted({default, *values})
        domain = "{" + ", ".join(map(json.dumps, choices)) + "}"
        if isinstance(values, range):
            domain = f"{choices[0]}..{choices[-1]}"
        self.params.append(Param(f"${name}", default, domain * (len(choices) > 1), about))

    def flag(self, name: str, default: bool, about: str = "") -> None:
        self.param(name, default, [False, True], about)

    def tile_size(self, name: str, default: int, extent: int, about: str = "") -> None:
        """A param with half and twice the default too. No value is larger than it has to be."""
        values = [max(default // 2, 1), default, 2 * default]
        cap = min([size for size in values if size >= extent], default=values[-1])
        self.param(name, min(default, cap), [min(size, cap) for size in values], about)


def handle(*ops: Op) -> str:
    return " + ".join(f"@{op.number}" for op in ops)


def matching(structure: Structure, name: str, occurrence: int) -> str:
    return f'match("{name}")' + f"[{occurrence}]" * (structure.counts[name] > 1)


class Writer:
    """`params` are those of the last text."""

    def __init__(
        self,
        request: Build,
        structure: Structure,
        statements: Iterable[str],
        memory: Scratchpad | None,
    ) -> None:
        self.request, self.structure, self.memory = request, structure, memory
        folder = sources.examples_folder() / "schedules"
        texts = {name: (folder / name).read_text("utf-8") for name in _LIBRARIES}
        self.defined = {name: set(_DEFINITION.findall(text)) for name, text in texts.items()}
        words = f"{_KEYWORDS} {_OWN_NAMES}".split()
        self.reserved = set(words).union(statements, *self.defined.values())
        self.params: dict[str, Param] = {}

    def text(self, parts: list[Part], settings: Mapping[str, Scalar]) -> str:
        parts = [_without_unused_names(part) for part in parts]
        own = [_names_in(part, r"\$(\w+)") for part in parts]
        taken = self.reserved.union(*own)
        numbers = sorted({int(n) for part in parts for n in _names_in(part, r"@(\d+)")})
        ops = [self.structure.ops[number] for number in numbers]
        handles = {f"@{op.number}": _fresh(_wanted_names(op), taken) for op in ops}
        self.params, sections = {}, []
        taken = self.reserved | set(handles.values())
        for part, names in zip(parts, own):
            final = handles | {f"${name}": _fresh([name], taken) for name in names}
            sections.append(self._section(part, final, settings))
        code = "\n".join(line.partition("#")[0] for lines in sections for line in lines)
        used = set(re.findall(r"\w+", re.sub(r'"[^"\n]*"', "", code)))
        declared = []
        if "threads" in used - {*re.findall(r"(threads)=", code)}:
            self.params["threads"] = THREADS
            declared.append(THREADS.line(settings))
        if self.memory:
            declared.append(f'memory("{self.memory.name}", space=1, bytes={self.memory.bytes})')
        imports = [f'import "{name}"' for name in _LIBRARIES if self.defined[name] & used]
        head = [*self._heading(), "version 1", *imports]
        paragraphs = [head, declared, self._matches(ops, handles), *sections]
        return format_schedule("\n\n".join("\n".join(lines) for lines in paragraphs if lines))

    def _heading(self) -> list[str]:
        request = self.request
        entry = f" entry {request.entry}" if request.entry else ""
        subject = printable(f"{request.kernel.name}{entry}").replace("\n", " ")
        return [f"# for {subject} on {request.target.name}", "# A draft to edit, and to tune."]

    def _matches(self, ops: list[Op], handles: dict[str, str]) -> list[str]:
        """All ops are named first, as later statements make more ops of the same names."""
        lines = []
        for name in dict.fromkeys(op.name for op in ops):
            alike = {handles[handle(op)]: op for op in ops if op.name == name}
            together = f'{", ".join(alike)} = match("{name}")'
            if len(alike) == self.structure.counts[name] and len(together) <= _WIDTH:
                lines.append(together)
            else:
                each = alike.items()
                lines += [
                    f"{n} = {matching(self.structure, name, op.occurrence)}" for n, op in each
                ]
        return lines

    def _section(
        self, part: Part, final: dict[str, str], settings: Mapping[str, Scalar]
    ) -> list[str]:
        def named(text: str) -> str:
            return re.sub(r"\$\w+|@\d+", lambda found: final.get(found[0], found[0]), text)

        params = [Param(named(p.name), p.default, p.domain, named(p.about)) for p in part.params]
        self.params |= {param.name: param for param in params}
        comment = [
            f"# {line}"
            for paragraph in named(part.comment).split("\n")
            for line in textwrap.wrap(paragraph, _WIDTH - 2)
        ]
        return [*comment, *(param.line(settings) for param in params), *map(named, part.lines)]


def _names_in(part: Part, pattern: str) -> list[str]:
    text = "\n".join([*(param.name for param in part.params), *part.lines, part.comment])
    return list(dict.fromkeys(re.findall(pattern, text)))


def _without_unused_names(part: Part) -> Part:
    uses = Counter(re.findall(r"\$\w+", "\n".join(part.lines)))
    bindings = (line.partition(" = ") for line in part.lines)
    lines = [value if uses[name] == 1 else name + sign + value for name, sign, value in bindings]
    return replace(part, lines=lines)


def _wanted_names(op: Op) -> list[str]:
    """The kernel's own name for the op, unless that is too short to say anything."""
    short = op.name.removeprefix("linalg.").partition("_")[0]
    kinds = {
        "contraction": "mm",
        "convolution": "conv",
        "elementwise": "pointwise",
        "other": "made",
    }
    by_kind = kinds.get(op.kind, op.kind) if short == "generic" or op.is_product else short
    return [op.label] * (2 < len(op.label) <= 24) + [by_kind]


def _fresh(wanted: list[str], taken: set[str]) -> str:
    numbered = (f"{wanted[-1]}_{number}" for number in range(2, len(taken) + 3))
    name = next(name for names in (wanted, numbered) for name in names if name not in taken)
    taken.add(name)
    return name
