"""Completion and signature help. Both read only the words before the cursor."""

import contextlib
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

from lsprotocol import types
from lsprotocol.types import CompletionItem as Item
from lsprotocol.types import CompletionItemKind as ItemKind

from ..language.catalog import Catalog
from ..language.kinds import Parameter, Signature
from ..language.outline import Word, outline, scan
from ..language.parser import KEYWORDS
from ..support.errors import counted
from ..support.sources import import_folders
from .files import Files, outline_of, real, statements_in, unquoted
from .header import Header
from .hover import declaration, documentation, markdown
from .static import TARGET_FIELDS
from .symbols import Program

_ITEM_KINDS = {"def": ItemKind.Function, "param": ItemKind.Constant}
_IN_EXPRESSIONS = ["and", "or", "not", "in", "true", "false"]


@dataclass
class _OpenCall:
    name: str
    position: int = 0
    keyword: str = ""  # of the argument at the cursor
    given: set[str] = field(default_factory=set)
    unnamed: int = 0


class Cursor:
    def __init__(self, program: Program, catalog: Catalog, line: int, column: int) -> None:
        self.program, self.catalog, self.line, self.column = program, catalog, line, column
        self.before = program.source.lines[line - 1][: column - 1]
        self.last = next(reversed(scan(self.before)), None)
        self.statements = {entry.name: entry for entry in catalog.statements}
        text = "\n".join([*program.source.lines[: line - 1], self.before])
        # The mark stands for what is being typed, and so belongs to the statement at the cursor.
        statements = statements_in(outline(text + ("" if self.in_string else " \0")))
        self.words = max((each.words for each in statements), key=lambda w: w[-1][2:], default=[])
        self.call = _open_call(self.words)

    @property
    def in_string(self) -> bool:
        text = self.last.text if self.last and self.last.kind == "string" else '""'
        return re.fullmatch(r'"(?:[^"\\]|\\.)*"', text) is None

    def signature(self) -> Signature | None:
        if self.call is None:
            return None
        if function := self.program.function(self.call.name):
            return Signature(self.call.name, [Parameter(name) for name in function.formals])
        entry = self.statements.get(self.call.name)
        return entry.signature if entry else None

    def parameter(self) -> Parameter | None:
        if self.call is None or not (signature := self.signature()):
            return None
        if self.call.keyword or self.call.given:
            return next((p for p in signature.parameters if p.name == self.call.keyword), None)
        position = 0 if signature.variadic else self.call.position
        return next(iter(signature.parameters[position:]), None)

    def signature_help(self) -> types.SignatureHelp | None:
        if not (signature := self.signature()):
            return None
        label, infos = str(signature), []
        start, is_def = len(signature.name) + 1, self.program.function(signature.name)
        for parameter in signature.parameters:
            end = start + len(parameter.name.encode("utf-16-le")) // 2 + parameter.optional
            about = None if is_def else parameter.kind.describe()
            infos.append(types.ParameterInformation((start, end), about))
            start = end + len(", ")
        if is_def:
            summary = declaration(self.program.globals[signature.name])
        else:
            summary = "".join(documentation(self.statements[signature.name]).split("\n\n")[1:2])
        current = self.parameter()
        active = signature.parameters.index(current) if current else len(infos)
        information = types.SignatureInformation(label, markdown(summary), infos)
        return types.SignatureHelp([information], 0, active)

    def completions(
        self, header: Header | None, op_names: Mapping[str, int], files: Files
    ) -> list[Item]:
        typed = re.search(r"\w*$", self.before)
        start = typed.start() if typed else 0
        if self.last and self.last.kind == "comment":
            found = re.search(r"\bfor\s.*\.mlir\w*\s(?:.*\s)?on\s+(\S*)$", self.before)
            items = [Item(name, kind=ItemKind.EnumMember) for name in self.catalog.targets if found]
            start = found.start(1) if found else start
        elif self.last and self.in_string:
            items, start = list(self._strings(header, op_names)), self.last.column
        elif re.search(r"(?<!\.)\.$", self.before[:start]):
            fields = TARGET_FIELDS.items()
            items = [Item(n, kind=ItemKind.Field, detail=kind.describe()) for n, kind in fields]
        else:
            items = list(self._strings(header, op_names))
            for item in items:
                item.label = f'"{item.label}"'
            items += self._names(is_typing=start < len(self.before))
        range_ = files.range(self.before, self.line, start + 1, self.column)
        unique = {item.label: item for item in reversed(items)}
        for rank, item in enumerate(items):
            item.text_edit, item.sort_text = types.TextEdit(range_, item.label), f"{rank:05}"
        return [item for item in items if unique[item.label] is item]

    def _strings(self, header: Header | None, op_names: Mapping[str, int]) -> Iterator[Item]:
        source = self.program.source
        if self.words and self.words[0].text == "import":
            for folder in import_folders(source.folder):
                with contextlib.suppress(OSError):
                    paths = (
                        p for p in sorted(folder.glob("*.sched")) if real(p) != real(source.name)
                    )
                    yield from (Item(path.name, kind=ItemKind.File) for path in paths)
        if self.call is None or not (parameter := self.parameter()):
            return
        choices = list(parameter.choices)
        if parameter.name == "name" and self.call.name in ("match", "is_a"):
            for name, count in op_names.items():
                yield Item(
                    name, kind=ItemKind.Value, detail=f"{counted(count, 'op')} in the kernel"
                )
        elif parameter.name == "engine":
            engines = self.catalog.engines
            choices += [n for family, n in engines if not header or family == header.target.family]
        elif parameter.name in ("space", "memory") and self.call.name != "memory":
            choices += self._memories()
        yield from (Item(choice, kind=ItemKind.EnumMember) for choice in choices)

    def _memories(self) -> Iterator[str]:
        for source in self.program.sources.values():
            for words in (each.words for each in statements_in(outline_of(source))):
                if words[0].text == "memory" and words[2:] and words[2].kind == "string":
                    yield unquoted(words[2])

    def _names(self, is_typing: bool) -> Iterator[Item]:
        earlier = self.words[: -1 - is_typing]
        if self.call and earlier[-1].text in ("(", ",") and (signature := self.signature()):
            for parameter in signature.parameters[self.call.unnamed :]:
                if parameter.name not in self.call.given and not signature.variadic:
                    detail = parameter.kind.describe()
                    yield Item(f"{parameter.name}=", kind=ItemKind.Property, detail=detail)
        if function := self.program.function_around(self.line):
            yield from (Item(name, kind=ItemKind.Variable) for name in sorted(function.bound))
        for text, name in self.program.globals.items():
            is_later = name.source == self.program.source and name.word.line >= self.line
            if function or not is_later:
                kind = _ITEM_KINDS.get(name.role, ItemKind.Variable)
                yield Item(text, kind=kind, documentation=markdown(declaration(name)))
        yield Item("target", kind=ItemKind.Variable)
        for entry in self.catalog.statements:
            about, usage = markdown(documentation(entry)), str(entry.signature)
            yield Item(entry.name, kind=ItemKind.Function, detail=usage, documentation=about)
        starters = [word for word in (*KEYWORDS, "try") if word not in _IN_EXPRESSIONS]
        if earlier and earlier[-1].text in ("}", "else"):
            earlier = []
        yield from (
            Item(w, kind=ItemKind.Keyword) for w in (_IN_EXPRESSIONS if earlier else starters)
        )


def _open_call(words: list[Word]) -> _OpenCall | None:
    """The innermost call that `words` leave open."""
    opened: list[_OpenCall | None] = []
    for before, word in zip([None, *words], words):
        call = opened[-1] if opened else None
        if word.text in ("(", "["):
            is_call = word.text == "(" and before and before.kind == "name"
            is_call = is_call and before and before.text not in KEYWORDS
            opened.append(_OpenCall(before.text) if before and is_call else None)
        elif word.text in (")", "]") and opened:
            opened.pop()
        elif call and before and word.text == "=":
            call.keyword = before.text
            call.given.add(before.text)
        elif call and word.text == ",":
            call.position, call.unnamed = call.position + 1, call.unnamed + (not call.keyword)
            call.keyword = ""
    return next(filter(None, reversed(opened)), None)
