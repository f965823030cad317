"""Parses a script, and finds its entry point and the places and names of its ops."""

import re
from dataclasses import replace

from mlir import ir

from ...ir import ops, places
from ...ir.reading import embedded_scripts
from ...language import syntax
from ...support import limits
from ...support.errors import ScheduleError, printable
from ...support.sources import Source

ENTRY_POINT = "__transform_main"
_ANONYMOUS = ("transform.sequence", "transform.with_pdl_patterns")
_NAME = r"%[\w$.-]+"
_RESULTS = re.compile(rf"((?:{_NAME}(?::\d+)?\s*,\s*)*{_NAME}(?::\d+)?)\s*=\s*$")


class Script:
    """A parsed script. The file may also hold a kernel, which is no part of the script."""

    def __init__(self, source: Source) -> None:
        self.source = source
        if source.bytecode is not None:  # errors quote its textual form
            self.source = replace(source, text=str(self._parse()), bytecode=None)
        self.module = self._parse()
        self.roots = embedded_scripts(self.module.operation)
        self.ops = [op for root in self.roots for op in ops.walk(root)]
        # The parser gives every file the same name, which `places` takes to mean the kernel.
        for op in self.ops:
            at = places.place_of(op.location, self.source) or self.source.place(1, 1)
            op.location = ir.Location.file(self.source.name, at.line, at.column)
            if sum(1 for _ in ops.ancestors(op)) > limits.BRACKET_NESTING:
                cause = f"regions nest deeper than the limit of {limits.BRACKET_NESTING}"
                raise ScheduleError(cause, self.place(op))
        self.entry = self._entry()

    def _parse(self) -> ir.Module:
        try:
            return ir.Module.parse(self.source.bytecode or self.source.text)
        except ir.MLIRError as error:
            first = next(iter(error.error_diagnostics), None)
            place = first and places.place_of(first.location, self.source)
            cause = printable(first.message if first else str(error))[:600]
            notes = (
                [f"note: {printable(note.message)[:300]}" for note in first.notes[:2]]
                if first
                else []
            )
            notes = [note for note in notes if "see current operation" not in note]
            place = place if place and place.line else self.source.place(1, 1)
            raise ScheduleError(f"invalid script: {cause}", place, notes) from None

    def _entry(self) -> ir.Operation:
        named = [op for op in self.ops if op.name == "transform.named_sequence"]
        entries = [op for op in named if ops.symbol_name(op) == ENTRY_POINT] or [
            op for op in self.ops if op.name in _ANONYMOUS and op.parent.name == "builtin.module"
        ]
        if len(entries) > 1:
            notes = [f"the first is at {self.place(entries[0])}", "fix: keep one script in a file"]
            raise ScheduleError("this is a second entry point", self.place(entries[1]), notes)
        if not entries and not named:
            cause = "this is MLIR with no transform script in it, so it is not a schedule"
            fix = "fix: give the kernel first, and then the schedule"
            raise ScheduleError(cause, self.source.place(1, 1), [fix])
        if not entries:
            fix = f"fix: name a sequence @{ENTRY_POINT}, or call one with run_sequence"
            raise ScheduleError("the script has no entry point", self.place(named[0]), [fix])
        if not ops.has_body(entries[0]) or len(ops.body(entries[0]).arguments) != 1:
            cause = "the entry point needs a body, and one argument: the kernel's module"
            raise ScheduleError(cause, self.place(entries[0]))
        return entries[0]

    def text(self) -> str:
        """The script apart from its comments, its layout and the names of its values."""
        return "\n".join(op.get_asm(use_local_scope=True) for op in self.roots)

    def owns(self, location: ir.Location) -> bool:
        return location.is_a_file() and location.filename == self.source.name

    def place(self, op: ir.Operation) -> syntax.Span:
        return self.place_at(op.location)

    def place_at(self, location: ir.Location) -> syntax.Span:
        at = self.source.place(location.start_line, location.start_col)
        word = re.match(r"[\w.\"]*", at.text[at.column - 1 :])
        return syntax.Span(**vars(at), end_column=at.column + (word.end() if word else 1))

    def name(self, value: ir.Value) -> str:
        """What the script calls `value`. MLIR's parser drops the names, so they are in the text.

        It is "" for a result that has no name and no use.
        """
        if (op := ops.producer(value)) is None:
            at = places.place_of(value.location, self.source)
            found = at and re.match(_NAME, at.text[at.column - 1 :])
            return found[0] if found else value.get_name()
        at, names = self.place(op), []
        before = [*self.source.lines[max(at.line - 4, 0) : at.line - 1], at.text[: at.column - 1]]
        found = _RESULTS.search("\n".join(line.partition("//")[0] for line in before)[-1000:])
        for name, count in re.findall(rf"({_NAME})(?::(\d+))?", found[1] if found else ""):
            names += [f"{name}#{number}" for number in range(int(count))] if count else [name]
        if len(names) == len(op.results):
            return names[ops.position(value)]
        return value.get_name() if ops.uses(value) else ""


class Parsed:
    """Where a compilation keeps its script, between reading and running it."""

    script: Script


def sequence_named(symbol: ir.Attribute, user: ir.Operation) -> ir.Operation:
    """The named sequence that `user` refers to. The verifier has checked that there is one."""
    scope = next(op for op in ops.ancestors(user) if op.name == "builtin.module")
    for name in ir.SymbolRefAttr(symbol).value:
        scope = ir.SymbolTable(scope)[name].operation
    return scope
