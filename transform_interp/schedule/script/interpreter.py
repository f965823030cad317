"""Walks a script op by op.

Upstream's interpreter drops a handle when an op consumes it, or consumes an op around it. Here the
handles are the tracker's, so they last through bufferization and passes. An op is one of three:

    control flow and the plumbing of handles     carried out here, and in `plumbing.py`
    multi-buffering and pipelining               the checked statements (`checked_ops.py`)
    anything else                                upstream's, one op at a time (`upstream_ops.py`)
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from typing import Protocol

from mlir import ir

from ...ir import ops
from ...ir.loop import LOOPS, loops_around
from ...ir.structured import is_structured
from ...language import syntax
from ...support import limits
from ...support.errors import Refusal, Removed, ScheduleError
from ...support.isolation import channel
from ...support.sources import Source
from ...transforms.context import TransformContext
from ..values import Value
from . import knobs, payloads, upstream_ops
from .bridge import SUPPRESS
from .bufferizing import catch_up, retype_byte_buffers
from .checked_ops import CHECKED, checked_op_inside
from .payloads import Payload, Silenceable
from .plumbing import PLUMBING
from .reading import Parsed, Script, sequence_named

_STEPS_PER_OP = 10  # of the evaluation budget, which ends a script that includes without end


class Evaluator(Protocol):
    context: TransformContext
    params: dict[str, Value]

    def spend(self, steps: int, node: syntax.Node) -> None: ...

    def script_op(
        self, call: syntax.Call, names: dict[str, Value], work: Callable[[], None]
    ) -> None: ...


def read_script(context: TransformContext, source: Source) -> syntax.Block:
    """A script as a program: a param for each knob, and then one statement that runs it."""
    script = context.state(Parsed).script = Script(source)
    return *knobs.as_params(script), syntax.Script(script.place(script.entry), script.text())


def run_script(evaluator: Evaluator) -> None:
    script = evaluator.context.state(Parsed).script
    knobs.select(script, evaluator.params)
    Interpreter(evaluator, script).run()
    retype_byte_buffers(evaluator.context)


def check_can_suspend(call: syntax.Call) -> None:
    """A script has no stored form, so all of it must run on tensors."""
    if call.name in (*CHECKED, "transform.bufferization.one_shot_bufferize"):
        cause = f'{call.name}: a transform script cannot be suspended at "tensors" before this op'
        fix = (
            "fix: use a schedule, which runs the script's first part with run_sequence, "
            "and then has multibuffer and pipeline"
        )
        raise ScheduleError(cause, call.place, [fix])


class _Failed(Exception):
    """Carries a silenceable failure to the op that silences it. It holds the text to show."""


class Interpreter:
    def __init__(self, evaluator: Evaluator, script: Script) -> None:
        self.evaluator, self.context, self.script = evaluator, evaluator.context, script
        self.tracker = self.context.tracker
        self.root = payloads.of_ops(self.tracker, [self.context.module])
        self.values: dict[ir.Value, Payload] = {}
        self.names: dict[str, Value] = {}  # the same payloads, by the script's names
        self.silenced = False  # whether an op around the running one silences failures
        self.matching = False  # whether a matcher is running, whose ops are no statements

    def run(self) -> None:
        self.block(ops.body(self.script.entry), [self.root], _suppresses(self.script.entry))

    def block(
        self, block: ir.Block, arguments: list[Payload], suppresses: bool = False
    ) -> list[Payload]:
        """Runs the block, and returns what it yields. `arguments` is emptied."""
        children = [op for op in ops.children(block) if not op.name.startswith("pdl.")]
        last_use = {value: op for op in children for value in ops.captured(op)}
        own, yielded = list(block.arguments), []
        self._bind(own, arguments)
        arguments.clear()
        try:
            for op in children:
                # A handle keeps its loops and buffers from being folded, so it goes once unused.
                self._forget([value for value in own if value not in last_use])
                if op.name == "transform.yield":
                    yielded = self._operands(op)
                    break
                own += op.results
                self._run_op(op, suppresses)
                last_use = {value: user for value, user in last_use.items() if user != op}
        finally:
            self._forget(own)
        return yielded

    def _run_op(self, op: ir.Operation, suppresses: bool) -> None:
        self.evaluator.spend(_STEPS_PER_OP, syntax.Node(self.script.place(op)))
        try:
            with self._silencing(suppresses):
                if op.name in _CONTROL_FLOW and (
                    op.name != _ALTERNATIVES or checked_op_inside(op) is not None
                ):
                    self._control_flow(op)
                else:
                    self._statement(op, lambda: self._bind(op.results, self._apply(op)))
        except _Failed as failure:
            if not suppresses:
                raise
            if failure.args[0]:
                channel.show(f"warning: suppressed: {failure.args[0]}")
            self._bind(op.results, [[] for _ in op.results])

    def _control_flow(self, op: ir.Operation) -> None:
        try:
            self._bind(op.results, _CONTROL_FLOW[op.name](self, op))
        except Refusal as refusal:
            if isinstance(refusal, Silenceable) and self.silenced:
                raise _Failed(self._failure_text(op, refusal)) from None
            cause = f"{op.name}: {refusal.cause}"
            raise ScheduleError(cause, self.script.place(op), refusal.notes) from None

    def _statement(self, op: ir.Operation, work: Callable[[], None]) -> None:
        """Does `work` as one statement, which errors, `explain` and `--dump-ir` name after `op`."""
        failures = []

        def attempt() -> None:
            try:
                work()
            except Silenceable as refusal:
                if not self.silenced:
                    raise
                failures.append(self._failure_text(op, refusal))

        if self.matching:
            attempt()
        else:
            self.evaluator.script_op(self._call(op), self.names, attempt)
        if failures:
            raise _Failed(failures[0])

    def _failure_text(self, op: ir.Operation, refusal: Refusal) -> str:
        """A query that fails is how scripts test for things, so there is nothing to say."""
        is_quiet = self.matching or upstream_ops.only_reads(op) or op.name in PLUMBING
        return "" if is_quiet else f"{self.script.place(op)}: {op.name}: {refusal.cause}"

    def _call(self, op: ir.Operation) -> syntax.Call:
        """The op as a call. A ring takes its name from the first argument."""
        place = self.script.place(op)
        names = [syntax.Name(place, self.script.name(v)[1:]) for v in list(op.operands)[:1]]
        return syntax.Call(place, op.name, tuple(syntax.Argument(place, None, n) for n in names))

    @contextmanager
    def _silencing(self, more: bool, matching: bool = False) -> Iterator[None]:
        before = self.silenced, self.matching
        self.silenced, self.matching = self.silenced or more, self.matching or matching
        try:
            yield
        finally:
            self.silenced, self.matching = before

    def _bind(self, values: list[ir.Value], given: list[Payload]) -> None:
        for value, payload in zip(values, given):
            self.values[value] = payload
            if not self.matching and (name := self.script.name(value)):
                self.names[name] = payload

    def _forget(self, values: list[ir.Value]) -> None:
        gone = [self.values.pop(value) for value in values if value in self.values]
        for name, payload in list(self.names.items()) if gone else ():
            if any(payload is each for each in gone):
                del self.names[name]

    def _operands(self, op: ir.Operation) -> list[Payload]:
        return [self.values[operand] for operand in op.operands]

    def _apply(self, op: ir.Operation) -> list[Payload]:
        if op.name in CHECKED:
            return [self._checked(op)]
        plumbing = PLUMBING.get(op.name)
        results = plumbing(self.context, op, self._operands(op)) if plumbing else self._upstream(op)
        for result, payload in zip(op.results, results):
            for member in payloads.live(payload) if payloads.required_name(result.type) else ():
                if not payloads.fits(member, result.type):
                    cause = f"a handle of type {result.type} cannot name {member.name}"
                    raise Silenceable(cause, self.context.quote(member))
        return results

    def _upstream(self, op: ir.Operation) -> list[Payload]:
        context, given = self.context, {value: self.values[value] for value in ops.captured(op)}
        if (hidden := checked_op_inside(op)) is not None:
            cause = f"{hidden.name} at {self.script.place(hidden)} cannot be checked inside this op"
            raise Refusal(cause, fix="move it out")
        if op.name == "transform.match.structured":  # a shortcut, as matchers try every op
            members = payloads.resolve(self._operands(op)[0])
            if self.matching and not _suppresses(op) and not all(map(is_structured, members)):
                raise Silenceable("this is not a linalg op")
        if upstream_ops.only_reads(op):
            return upstream_ops.run(context, self.script, op, given, self.silenced)
        if len(op.operands) and not self._operands(op)[0]:
            cause = f"{op.name} does nothing, as {self.script.name(op.operands[0])} is empty"
            channel.show(f"warning: {self.script.place(op)}: {cause}")
        bystanders = self._bystanders(op)
        results = upstream_ops.run(context, self.script, op, given, self.silenced)
        for payload, number, member in bystanders:
            if member in (now := payload[number].live()) and len(now) > 1:
                payload[number] = self.tracker.handle([member])
        self._bind(op.results, results)  # for `explain`, which records the op before any directive
        catch_up(context)
        return results

    def _bystanders(self, op: ir.Operation) -> list[tuple[Payload, int, ir.Operation]]:
        """Items for ops outside the targets of `op`. As upstream, they do not come to name the ops
        that are modelled on theirs, such as the loops of a hoisted pad."""
        handles = [(v, p) for v, p in self.values.items() if payloads.names_ops(v.type)]
        targets = {m for v, p in handles if v in list(op.operands) for m in payloads.live(p)}
        return [
            (payload, number, members[0])
            for _, payload in handles
            for number, members in enumerate(item.live() for item in payload)
            if len(members) == 1 and targets.isdisjoint([*members, *ops.ancestors(members[0])])
        ]

    def _checked(self, op: ir.Operation) -> Payload:
        context, result = self.context, list(self._operands(op)[0])
        if not result:
            name = self.script.name(op.operands[0])
            raise Silenceable(f"{name} names no op", fix="see what the op that made it matches")
        targets = self.tracker.handle(payloads.resolve(result))
        catch_up(context, boundaries=True)
        silenced = self.silenced or _suppresses(op)
        is_deferred, text = context.on_tensors, partial(self._failure_text, op)

        def directive() -> None:
            try:
                CHECKED[op.name](context, op, targets, result)
            except Removed:
                raise
            except Refusal as refusal:
                if not silenced:
                    raise
                if not is_deferred and not _suppresses(op):
                    raise Silenceable(refusal.cause) from None
                channel.show(f"warning: suppressed: {text(refusal)}")

        # Until then, this handle keeps a buffer's default loop from being folded away.
        around = self.tracker.handle(o for m in targets.members() for o in loops_around(m, LOOPS))
        context.on_buffers(directive, holding=around)
        return result

    def _sequence(self, op: ir.Operation) -> list[Payload]:
        arguments = self._operands(op) or [self.values[ops.body(op.parent).arguments[0]]]
        return self.block(ops.body(op), arguments, _suppresses(op))

    def _include(self, op: ir.Operation) -> list[Payload]:
        return self._call_sequence(op, op.attributes["target"], self._operands(op), _suppresses(op))

    def _call_sequence(
        self, op: ir.Operation, symbol: ir.Attribute, given: list[Payload], suppresses: bool = False
    ) -> list[Payload]:
        if not ops.has_body(callee := sequence_named(symbol, op)):
            raise Refusal(f"{symbol} is only declared", fix="define it in this file")
        callers, names = self.context.callers, self.names
        if len(callers) >= limits.CALL_DEPTH // 2:
            raise Refusal(f"includes nest deeper than the limit of {limits.CALL_DEPTH // 2}")
        call = self._call(op)
        callers.append(syntax.Call(call.place, str(symbol), call.arguments))
        self.names = {}
        try:
            return self.block(ops.body(callee), given, suppresses)
        finally:
            callers.pop()
            self.names = names

    def _foreach(self, op: ir.Operation) -> list[Payload]:
        columns = [payloads.items(self.tracker, payload) for payload in self._operands(op)]
        if len(set(map(len, columns))) > 1 and "with_zip_shortest" not in op.attributes:
            sizes = " and ".join(str(len(column)) for column in columns)
            raise Silenceable(f"the handles have {sizes} members", fix="add with_zip_shortest")
        results: list[Payload] = [[] for _ in op.results]
        for row in zip(*columns):
            for result, more in zip(results, self.block(ops.body(op), [[item] for item in row])):
                result += more
        return results

    def _foreach_match(self, op: ir.Operation) -> list[Payload]:
        root, *forwarded = self._operands(op)
        candidates = roots = payloads.resolve(root)
        if "restrict_root" not in op.attributes:
            candidates = [o for r in roots for o in ops.walk(r, ir.WalkOrder.POST_ORDER)[:-1]]
        pending = payloads.of_ops(self.tracker, candidates[::-1])
        pairs = list(zip(op.attributes["matchers"], op.attributes["actions"]))
        results: list[Payload] = [root, *([] for _ in range(len(op.results) - 1))]
        found: list[tuple[ir.Attribute, list[Payload]]] = []

        def find_next() -> None:
            while pending and not found:
                candidate = pending.pop()
                for matcher, action in pairs if len(candidate.live()) == 1 else ():
                    with suppress(_Failed), self._silencing(True, matching=True):
                        given = [[candidate], *forwarded]
                        found.append((action, self._call_sequence(op, matcher, given)))
                        break

        while pending:
            self._statement(op, find_next)
            if not found:
                break
            for result, more in zip(results[1:], self._call_sequence(op, *found.pop())):
                result += more
        return results

    def _chosen_alternative(self, op: ir.Operation) -> list[Payload]:
        chosen = (
            self._operands(op)[0] if len(op.operands) else [op.attributes["selected_region_attr"]]
        )
        if [knobs.scalar(each) for each in chosen] not in [[n] for n in range(len(op.regions))]:
            raise Refusal(f"the selected region must be one number from 0 to {len(op.regions) - 1}")
        return self.block(ops.body(op, int(chosen[0].value)), [])

    def _alternatives(self, op: ir.Operation) -> list[Payload]:
        """Upstream runs those without a checked op. Here a region that fails cannot be undone."""
        scope = self._operands(op)[0] if len(op.operands) else self.root
        for number in range(len(op.regions)):
            if self.context.on_tensors:
                raise Refusal(
                    "on tensors, the checked ops inside cannot tell yet whether they fail",
                    fix="bufferize first",
                )
            before = str(self.context.module)
            try:
                with self._silencing(True):
                    return self.block(ops.body(op, number), [scope])
            except _Failed as failure:
                if str(self.context.module) != before:
                    cause = f"region {number} fails after it has changed the kernel"
                    fix = "put the op that may fail first in its region"
                    raise Refusal(
                        f"{cause}, which cannot be undone", *failure.args, fix=fix
                    ) from None
        raise Silenceable("all alternatives failed")


def _suppresses(op: ir.Operation) -> bool:
    mode = op.attributes.get("failure_propagation_mode")
    return mode is not None and mode.value == SUPPRESS


_ALTERNATIVES = "transform.alternatives"
_CONTROL_FLOW = {
    "transform.sequence": Interpreter._sequence,
    "transform.with_pdl_patterns": Interpreter._sequence,
    "transform.include": Interpreter._include,
    "transform.foreach": Interpreter._foreach,
    "transform.foreach_match": Interpreter._foreach_match,
    knobs.ALTERNATIVES: Interpreter._chosen_alternative,
    _ALTERNATIVES: Interpreter._alternatives,
}
