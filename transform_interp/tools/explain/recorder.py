"""Applies a schedule, and records what each statement did. It runs in a worker."""

import difflib
import re
from collections.abc import Callable
from dataclasses import replace

from mlir import ir

from ...driver import compiler
from ...driver.restarts import restarting
from ...ir import ops, places
from ...ir.handles import Handle
from ...language import syntax
from ...program.explanation import EVERY_LINE, Explanation, Named, StatementRecord, Wanted
from ...program.interface import Interface, Program
from ...program.request import Build
from ...schedule.evaluator import Names
from ...schedule.values import Value, plain
from ...support.errors import KernelError, ScheduleError, printable
from ...support.isolation import channel
from ...transforms.context import TransformContext
from ...transforms.instrumenting.clocks import Pipelines
from ...transforms.memories.maps import Maps
from ...transforms.rewriting.stand_ins import as_upstream_ops
from .summary import Summarizer

_MAX_RECORDS, _MAX_DESCRIBED, _CONTEXT_LINES = 300, 4, 2
_QUADRATIC_LINES = 3000  # above this, difflib needs its heuristic to be fast enough
_NUMBERED = re.compile(r"%[\w$.#-]+|^\s+")


@restarting
def record(
    request: Build, wanted: Wanted | None = EVERY_LINE
) -> tuple[Explanation, Program | None]:
    with compiler.opened(request) as context:
        recorder, name = _Recorder(context, wanted), ops.symbol_name(context.entry)
        program = failure = None
        try:
            program = compiler.schedule(recorder)
            recorder.record()
        except (ScheduleError, KernelError) as error:
            failure = error
        params = {key: plain(value) for key, value in recorder.params.items()}
        pipelines, left_out = context.state(Pipelines).listed, recorder.left_out
        result = Explanation(name, recorder.records, left_out, pipelines, params, failure)
        summary, schedule = recorder.summary(failure), request.schedule or request.kernel
        memories = list(context.state(Maps))
        return replace(result, memories=memories, summary=summary, schedule=schedule.name), program


def interface_of(request: Build) -> Interface:
    with compiler.opened(request) as context:
        return context.interface


class _Recorder(Summarizer):
    def __init__(self, context: TransformContext, wanted: Wanted | None) -> None:
        super().__init__(context)
        self.wanted, self.is_wanted = wanted, False
        self.records: list[StatementRecord] = []
        self.left_out = 0
        self.lines: list[str] | None = None  # None after changes that were not wanted
        self.has_rewritten = False  # since the last record
        self.described: dict[str, list[str]] = {}
        self.current: tuple[str, syntax.Node | None, str] = (
            "",
            None,
            "",
        )  # title, node and context
        self.names, self.acted = self.globals, False  # `acted`: the IR may have changed
        self._choose(None)

    def statement(self, node: syntax.Node, names: Names) -> None:
        if self.has_rewritten:  # as the header of a `for` or an `if` may have
            self.record()
        outer = self.current, self.names, self.is_wanted
        self.current, self.names = ("", node, self._callers()), names
        self._choose(node)
        try:
            super().statement(node, names)
        except Exception as error:
            if not isinstance(error, ScheduleError):  # a `return` is on its way out
                self._end(node)
                self.current, self.names, self.is_wanted = outer
            raise
        self._end(node)
        self.current, self.names, self.is_wanted = outer

    def _end(self, node: syntax.Node) -> None:
        if self.has_rewritten or isinstance(node, syntax.Assign | syntax.Evaluate | syntax.Return):
            self.record()

    def _choose(self, node: syntax.Node | None) -> None:
        """Decides whether to record the statement that begins, or with no `node` the phase."""
        path = [None] if node is None else [each.place for each in (*self.context.callers, node)]
        self.is_wanted = self.wanted is not None and any(map(self.wanted.holds_for, path))
        if self.is_wanted and self.lines is None and len(self.records) < _MAX_RECORDS:
            self.lines = _lines(self.context)

    def attempt_block(self, node: syntax.Try, names: Names) -> str:
        """The records of a block that is undone give way to one that says why."""
        count, before = len(self.records), (self.lines, dict(self.described), self.left_out)
        outer = self.current, self.names, self.is_wanted
        self._record_try(node, "its block is applied")
        if why := super().attempt_block(node, names):
            del self.records[count:]
            self.lines, self.described, self.left_out = before
            self.current, self.names, self.is_wanted = outer
            self.acted = self.has_rewritten = False
            outcome = "its 'else' runs" if node.otherwise else "it does nothing"
            self._record_try(node, f"{outcome}, as its block was refused at {printable(why)}")
        return why

    def _record_try(self, node: syntax.Try, outcome: str) -> None:
        if self.is_wanted and len(self.records) < _MAX_RECORDS:
            context = ", ".join(filter(None, [self._callers(), outcome]))
            self.records.append(StatementRecord("try", node.place, context, [], []))

    def script_op(self, call: syntax.Call, names: Names, work: Callable[[], None]) -> None:
        outer = self.current, self.names, self.is_wanted
        self.current, self.names, self.acted = ("", call, self._callers()), names, True
        self._choose(call)
        super().script_op(call, names, work)
        self.record()
        self.current, self.names, self.is_wanted = outer

    def _callers(self) -> str:
        callers = self.context.callers[::-1]
        return ", ".join(f"in {c.name}, called at line {c.place.line}" for c in callers)

    def call(self, node: syntax.Call, names: Names) -> Value:
        callee = self.lookup(node, names)
        result = super().call(node, names)
        self.acted |= not isinstance(callee, syntax.Def) and not callee.is_pure
        self.has_rewritten |= not isinstance(callee, syntax.Def) and not callee.is_query
        return result

    def begin(self, phase: str) -> None:
        """Start the record of a compiler phase or, if `phase` is empty, of a deferred statement."""
        super().begin(phase)
        self.record()
        context = "" if phase else "recorded earlier, and carried out now"
        self.current = phase, None if phase else self.context.call, context
        self.acted = not phase
        self._choose(self.current[1])

    def record(self) -> None:
        self.has_rewritten = False
        if not self.is_wanted or len(self.records) >= _MAX_RECORDS:
            self.left_out += self.acted and self.is_wanted
            self.lines, self.acted = None if self.acted or self.current[0] else self.lines, False
            return
        channel.announce("explaining the schedule")
        title, node, context = self.current
        lines = _lines(self.context) if self.acted or title or self.lines is None else self.lines
        visible = {**self.globals, **self.names}
        described = {n: self._describe(v) for n, v in visible.items() if _holds_handles(v)}
        handles = [
            Named(name, len(texts), texts[:_MAX_DESCRIBED], texts != self.described.get(name))
            for name, texts in described.items()
        ]
        bound = isinstance(node, syntax.Assign) and not described.keys().isdisjoint(node.names)
        if self.acted or bound or lines != (self.lines or lines):
            place = None if node is None else node.place
            title = title or printable(place.text.strip() if place else "")
            diff = _diff(self.lines or lines, lines)
            self.records.append(StatementRecord(title, place, context, handles, diff))
            self.described.update(described)
        self.lines, self.acted = lines, False

    def _describe(self, value: Value) -> list[str]:
        if isinstance(value, list):
            return [line for item in value if _holds_handles(item) for line in self._describe(item)]
        return [describe(op, self.context) for op in value.live()]


def _lines(context: TransformContext) -> list[str]:
    with as_upstream_ops(context.tracker, context.module):
        return context.module.get_asm(use_local_scope=True).splitlines()  # with affine maps inline


def describe(op: ir.Operation, context: TransformContext) -> str:
    if op == context.module:
        return "the whole module"
    mention, loop = places.mention(op, context.source), op.name == "scf.for"
    if loop and (step := ops.constant(op.operands[2])):
        return f"{mention}, step {step}"
    return mention if loop else places.with_types(op, context.source)


def _holds_handles(value: Value) -> bool:
    return any(map(_holds_handles, value)) if isinstance(value, list) else isinstance(value, Handle)


def _diff(before: list[str], after: list[str]) -> list[str]:
    """Lines that differ only in indentation, or in how values are numbered, count as equal."""
    if before == after:
        return []
    old, new = ([_NUMBERED.sub("", line) for line in lines] for lines in (before, after))
    matcher = difflib.SequenceMatcher(None, old, new, autojunk=len(new) > _QUADRATIC_LINES)
    diff = []
    for group in matcher.get_grouped_opcodes(_CONTEXT_LINES):
        diff.append(f"@@ line {group[0][3] + 1}")
        for change, old_start, old_end, start, end in group:
            if change != "equal":
                diff += [f"-{line}" for line in before[old_start:old_end]]
            diff += [(" " if change == "equal" else "+") + line for line in after[start:end]]
    return [printable(line[:400]) for line in diff]
