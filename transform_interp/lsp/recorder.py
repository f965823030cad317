"""Applies a schedule in a worker, and records the values on each of its lines."""

import weakref
from collections import Counter
from collections.abc import Callable
from functools import partial

from mlir import ir

from ..driver import compiler
from ..driver.restarts import restarting
from ..ir import ops, patterns, places
from ..ir.handles import Handle
from ..language import syntax
from ..program.request import Build
from ..schedule.evaluator import Evaluator, Names
from ..schedule.statements.declaration import Statement
from ..schedule.values import Value, format_value
from ..support.errors import Error, Place
from ..transforms.context import TransformContext
from ..transforms.pipelining.ring import Ring
from .findings import Findings, Mention, Seen

_MAX_RUNS, _MAX_OPS, _MAX_WIDTH = 3, 8, 300


class _Withheld(BaseException):
    """Ends the schedule at a statement that may act outside the compiler."""


def survey(request: Build) -> dict[str, int]:
    """The names that `match` finds in the kernel."""
    with compiler.opened(request) as context:
        names = Counter[str]()
        for op in ops.walk(context.module)[1:]:
            is_terminator = op.name.endswith((".yield", ".return"))
            if not is_terminator and not op.parent.name.startswith("linalg."):
                names.update(filter(None, [op.name, patterns.structure_of(op)]))
        return dict(names)


@restarting
def record(request: Build) -> Findings:
    findings = Findings()
    try:
        with compiler.opened(request) as context:
            recorder = _Recorder(context, findings)
            for ring in compiler.schedule(recorder).describe_rings(None):
                if line := recorder.ring_lines.get(ring["name"].partition(" (copy")[0]):
                    findings.rings.append((line, ring))
    except _Withheld as withheld:
        findings.stopped_at = withheld.args
    except Error as error:
        findings.error = error
    return findings


class _Recorder(Evaluator):
    def __init__(self, context: TransformContext, findings: Findings) -> None:
        super().__init__(context)
        assert context.request.schedule is not None
        self.file, self.seen = context.request.schedule.name, findings.seen
        self.runs = Counter[tuple[Place, str]]()
        self.ring_lines: dict[str, int] = {}
        self.acting_line = 0  # of the statement that ran last
        # A handle that is held keeps its ops from being folded away, so these are weak.
        self.waiting: list[tuple[Seen, Callable[[], Value]]] = []
        context.watch = self._before_phase

    def value(self, node: syntax.Node, names: Names) -> Value:
        value = super().value(node, names)
        if isinstance(node, syntax.Name):
            self._see(node.place, node.name, value, is_binding=False)
        return value

    def assign(self, node: syntax.Assign | syntax.For, value: Value, names: Names) -> None:
        super().assign(node, value, names)
        for name in node.names:
            self._see(node.place, name, names[name], is_binding=True)

    def param(self, node: syntax.Param, names: Names) -> None:
        super().param(node, names)
        self._see(node.place, node.name, names[node.name], is_binding=True)

    def call_function(self, function: syntax.Def, names: Names, call: syntax.Call) -> Value:
        for formal in function.formals:
            if formal.name in names:
                self._see(formal.place, formal.name, names[formal.name], is_binding=True)
        return super().call_function(function, names, call)

    def attempt_block(self, node: syntax.Try, names: Names) -> str:
        count, ring_lines = len(self.waiting), dict(self.ring_lines)
        if why := super().attempt_block(node, names):
            del self.waiting[count:]  # their ops are gone
            self.ring_lines = ring_lines
        return why

    def call_builtin(self, statement: Statement, arguments: list[tuple[str, Value]]) -> Value:
        name = statement.signature.name
        # An option of a pass may name a file to write, and a sequence may run any pass.
        has_options = name == "run_pass" and "=" in arguments[0][1]
        if has_options or name in ("run_tool", "run_sequence"):
            raise _Withheld(name, self._own_place())
        if statement.is_query:
            return super().call_builtin(statement, arguments)
        self.acting_line = self._own_place().line
        result = super().call_builtin(statement, arguments)
        self._catch_up()
        return result

    def _own_place(self) -> Place:
        """The innermost call that is in the editor's file, or else the outermost."""
        calls = [call.place for call in self.context.callers]
        return next((place for place in reversed(calls) if place.file == self.file), calls[0])

    def _before_phase(self, phase: str) -> None:
        """An empty `phase` is a directive that is now carried out."""
        self._catch_up()
        if not phase:
            place = self._own_place()
            self.acting_line = place.line if place.file == self.file else 0

    def _catch_up(self) -> None:
        if self.context.on_tensors:
            return
        for seen, recall in self.waiting:
            if (value := recall()) is not None:
                seen.on_buffers = self._describe(value)
        self.waiting = []
        for _, ring in self.context.tracker.noted(Ring):
            self.ring_lines.setdefault(ring.name, self.acting_line)

    def _see(self, place: Place, name: str, value: Value, is_binding: bool) -> None:
        if place.file != self.file or not isinstance(value, int | str | list | Handle):
            return
        self.runs[place, name] += 1
        runs = self.seen.setdefault(Mention(place.line, name, is_binding), [])
        if self.runs[place, name] > _MAX_RUNS:
            return
        if not _holds_handles(value):
            seen = Seen("", [format_value(value)[:_MAX_WIDTH]])
        else:
            seen = Seen("tensors" if self.context.on_tensors else "buffers", self._describe(value))
        if all((seen.state, seen.lines) != (other.state, other.lines) for other in runs):
            runs.append(seen)
            if seen.state == "tensors":
                self.waiting.append((seen, _weakly(value)))

    def _describe(self, value: Value) -> list[str]:
        if isinstance(value, list):
            items = enumerate(value[:_MAX_OPS])
            lines = [f"[{n}] {line}" for n, item in items for line in self._describe(item)]
            return lines + [f"and {len(value) - _MAX_OPS} more"] * (len(value) > _MAX_OPS)
        if not isinstance(value, Handle):
            return [format_value(value)[:_MAX_WIDTH]]
        if not (members := value.live()):
            remover = value.losses()[0].partition("\n")[0]
            return [f"no op: removed by {remover}" if remover else "no op"]
        rest = len(members) - _MAX_OPS
        return [*map(self._describe_op, members[:_MAX_OPS]), *[f"and {rest} more"] * (rest > 0)]

    def _describe_op(self, op: ir.Operation) -> str:
        if op.name != "scf.for":
            return places.with_types(op, self.context.source)
        step = ops.constant(op.operands[2])
        return places.mention(op, self.context.source) + (f", step {step}" if step else "")


def _holds_handles(value: Value) -> bool:
    return any(map(_holds_handles, value)) if isinstance(value, list) else isinstance(value, Handle)


def _weakly(value: Value) -> Callable[[], Value]:
    """Gives `value` back for as long as something else holds its handles, and then None."""
    if isinstance(value, list):
        return partial(_recall_all, list(map(_weakly, value)))
    return weakref.ref(value) if isinstance(value, Handle) else lambda: value


def _recall_all(recalls: list[Callable[[], Value]]) -> Value:
    items = [recall() for recall in recalls]
    return None if any(item is None for item in items) else items
