"""Walks a checked syntax tree, and calls the built-ins."""

import hashlib
from collections.abc import Callable
from functools import partial
from types import SimpleNamespace

from ..ir.handles import Handle
from ..language import syntax
from ..language.checker import called_from, not_callable
from ..language.kinds import Kind, Parameter, expect, expect_count, operator_result, signature_of
from ..program.request import Build
from ..program.targets import SCHEDULE_FIELDS
from ..support import limits
from ..support.errors import Refusal, Refused, ScheduleError, counted
from ..transforms.context import TransformContext
from ..transforms.deferred import reason
from . import params, values
from .attempts import Attempts
from .journal import Journal
from .kept_calls import KeptCall
from .script.interpreter import check_can_suspend, run_script
from .statements.declaration import Statement
from .values import Value, format_value, kind_of

Names = dict[str, Value]


class _Returned(Exception):
    """Carries the value of a `return` out of its function."""


class CutShort(Exception):
    """The schedule has run as many statements as the request's `max_statements` allows."""


def target_fields(request: Build) -> SimpleNamespace:
    """What a schedule can read as `target.NAME`."""
    fields = {key: getattr(request.target, key) for key in SCHEDULE_FIELDS}
    return SimpleNamespace(**vars(request.host), **fields)


def _check_index(position: int, count: int, noun: str, node: syntax.Node) -> None:
    if not -count <= position < count:
        cause = f"index {position} is out of range for {counted(count, noun)}"
        raise ScheduleError(cause, node.place)


class Evaluator:
    def __init__(self, context: TransformContext) -> None:
        self.context, self.given = context, context.request.params
        self.globals: Names = {}
        self.params: Names = {}
        self.defaults: Names = {}
        self.steps = 0  # how much of the evaluation budget is spent
        self.calls: list[syntax.Call] = []  # the calls of built-ins so far
        self.target_fields = target_fields(context.request)
        self.journal = Journal(is_recording=context.request.until is not None)
        self.attempts = Attempts(context)
        self.iterations: list[int] = []  # of each `for` that is running
        self._bound: dict[tuple[syntax.Call, int], list[Parameter]] = {}  # by call and callee

    def run(self, program: syntax.Block) -> None:
        for statement in program:
            try:
                self.statement(statement, self.globals)
            except RecursionError:
                raise ScheduleError("this statement nests too deeply", statement.place) from None

    def block(self, block: syntax.Block, names: Names) -> None:
        for statement in block:
            self.statement(statement, names)

    def statement(self, node: syntax.Node, names: Names) -> None:
        try:
            self._statement(node, names)
        except Refusal as refusal:  # from using a handle whose ops were all removed
            raise Refused(refusal.cause, node.place, refusal.notes) from None

    def _statement(self, node: syntax.Node, names: Names) -> None:
        match node:
            case syntax.Evaluate():
                self.value(node.value, names)
            case syntax.Assign():
                self.assign(node, self.value(node.value, names), names)
            case syntax.Param():
                self.param(node, names)
            case syntax.Require():
                if not self.typed(node.condition, names, Kind.BOOLEAN, "a condition"):
                    chosen = ", ".join(f"{k} = {format_value(v)}" for k, v in self.params.items())
                    notes = [f"with {chosen}"] if chosen else []
                    raise Refused("this 'require' does not hold", node.place, notes)
            case syntax.If():
                holds = self.typed(node.condition, names, Kind.BOOLEAN, "a condition")
                self.block(node.then if holds else node.otherwise, names)
            case syntax.Try():
                if self.attempt_block(node, names):
                    self.block(node.otherwise, names)
            case syntax.For():
                self.loop(node, names)
            case syntax.Def():
                names[node.name] = node
            case syntax.Script():
                run_script(self)
            case syntax.Return():
                raise _Returned(node.value and self.value(node.value, names))

    def loop(self, node: syntax.For, names: Names) -> None:
        items = self.typed(node.items, names, Kind.SEQUENCE, "what 'for' runs over")
        self.iterations.append(0)
        try:
            for item in self.items(items, node):
                self.iterations[-1] += 1
                self.spend(1, node)
                self.assign(node, item, names)
                self.block(node.body, names)
        finally:
            self.iterations.pop()

    def attempt_block(self, node: syntax.Try, names: Names) -> str:
        """Runs the first block of a `try`. Returns why it was refused and undone, or ""."""
        key, has_begun_earlier = self._key_of(node, names), self.journal.is_replaying
        if why := self.journal.ask(node.place, lambda: self.context.refused_tries.get(key, "")):
            return why
        if has_begun_earlier:  # before the module was suspended, so it cannot be undone
            self.block(node.body, names)
            return ""
        variables, answers, calls = dict(names), len(self.journal), len(self.calls)
        with self.attempts.running(key):
            try:
                self.block(node.body, names)
                return ""
            except Refused as error:
                why = reason(error)
            self.attempts.undo(why)
        names.clear()
        names.update(variables)
        self.journal.amend(answers, why)
        del self.calls[calls:]
        return why

    def _key_of(self, node: syntax.Try, names: Names) -> str:
        """Names this run of a `try` in a way that holds when the schedule is evaluated again, even
        if an earlier `try` then takes its other block. The values that it reads are part of it."""
        read = {each.name for each in syntax.nodes(node.body) if isinstance(each, syntax.Name)}
        read -= set(syntax.bound_names(node.body))
        inputs = [names.get(name, self.globals.get(name)) for name in sorted(read)]
        self.spend(values.weight(inputs) // 4, node)
        path = [str(each.place) for each in (*self.context.callers, node)], self.iterations
        return hashlib.sha256(repr((path, values.without_ops(inputs))).encode()).hexdigest()[:24]

    def param(self, node: syntax.Param, names: Names) -> None:
        default = self.defaults[node.name] = self.typed(node.default, names, Kind.SCALAR, "a param")
        names[node.name] = self.params[node.name] = params.choose(node, default, self.given)

    def assign(self, node: syntax.Assign | syntax.For, value: Value, names: Names) -> None:
        expect(kind_of(value), Kind.VALUE | Kind.TARGET, "what is assigned", node)
        if len(node.names) == 1:
            names[node.names[0]] = value
            return
        expect(kind_of(value), Kind.SEQUENCE, "what is unpacked", node)
        items = self.items(value, node)
        expect_count(node.names, len(items), node)
        names.update(zip(node.names, items))

    def items(self, sequence: Value, node: syntax.Node) -> list[Value]:
        if not isinstance(sequence, Handle):
            return sequence
        handle = self.context.tracker.handle
        return self.journal.ask(
            node.place, lambda: [handle([op]) for op in sequence.members_or_empty()]
        )

    def spend(self, steps: int, node: syntax.Node) -> None:
        self.steps += steps
        if self.steps > limits.EVALUATION_STEPS:
            cause = f"the schedule takes more than the limit of {limits.EVALUATION_STEPS:,} steps"
            raise ScheduleError(cause, node.place)

    def typed(self, node: syntax.Node, names: Names, kind: Kind, what: str) -> Value:
        value = self.value(node, names)
        expect(kind_of(value), kind, what, node)
        return value

    def lookup(self, node: syntax.Name | syntax.Call, names: Names) -> Value:
        for scope in (names, self.globals, self.context.statements):
            if node.name in scope:
                return scope[node.name]
        if node.name == "target":
            return self.target_fields
        raise ScheduleError(f"'{node.name}' has no value yet", node.place)

    def value(self, node: syntax.Node, names: Names) -> Value:
        self.spend(1, node)
        match node:
            case syntax.Literal():
                return node.value
            case syntax.Name():
                value = self.lookup(node, names)
                if isinstance(value, syntax.Def) or callable(value):
                    raise ScheduleError(f"'{node.name}' must be called", node.place)
                return value
            case syntax.List():
                items = [self.typed(i, names, Kind.VALUE, "an item of a list") for i in node.items]
                self.spend(values.weight(items), node)
                return items
            case syntax.Unary():
                operand = self.value(node.operand, names)
                operator_result(node, kind_of(operand))
                return not operand if node.operator == "not" else values.derived(-operand, operand)
            case syntax.Binary(operator="and" | "or"):
                left = self.typed(node.left, names, Kind.BOOLEAN, "a condition")
                if left == (node.operator == "or"):
                    return left
                return self.typed(node.right, names, Kind.BOOLEAN, "a condition")
            case syntax.Binary():
                left, right = self.value(node.left, names), self.value(node.right, names)
                apply = partial(values.apply_binary, node, left, right, self.context.tracker)
                compares_lists = isinstance(left, list) and node.operator != "+"
                reads_ops = isinstance(left, Handle) or compares_lists or node.operator == "in"
                result = self.journal.ask(node.place, apply) if reads_ops else apply()
                self.spend(
                    values.weight([left, right if node.operator == "in" else result]) // 4, node
                )
                return result
            case syntax.Index():
                return self.index(node, names)
            case syntax.Slice():
                return self.slice(node, names)
            case syntax.WithItem():
                return self.with_item(node, names)
            case syntax.Field():
                target = self.typed(node.owner, names, Kind.TARGET, "what precedes '.'")
                return self.journal.ask(node.place, partial(getattr, target, node.name))
            case _:
                assert isinstance(node, syntax.Call)
                return self.call(node, names)

    def index(self, node: syntax.Index, names: Names) -> Value:
        container = self.typed(node.container, names, Kind.SEQUENCE, "what is indexed")
        position = self.typed(node.position, names, Kind.INTEGER, "an index")
        pick = partial(self._item, node, container, position)
        return self.journal.ask(node.place, pick) if isinstance(container, Handle) else pick()

    def _item(self, node: syntax.Index, container: Value, position: int) -> Value:
        is_handle = isinstance(container, Handle)
        items = container.members() if is_handle else container
        _check_index(position, len(items), "member" if is_handle else "item", node.position)
        item = items[position]
        if is_handle:
            return self.context.tracker.handle([item])
        return values.derived(item, position) if kind_of(item) == Kind.INTEGER else item

    def slice(self, node: syntax.Slice, names: Names) -> Value:
        whole = self.typed(node.container, names, Kind.SEQUENCE, "what is sliced")
        start, stop = (
            self.typed(e, names, Kind.INTEGER, "an index") for e in (node.start, node.stop)
        )
        if isinstance(whole, Handle):
            handle = self.context.tracker.handle
            return self.journal.ask(
                node.place, lambda: handle(whole.members_or_empty()[start:stop])
            )
        self.spend(len(whole) // 4, node)
        return whole[start:stop]

    def with_item(self, node: syntax.WithItem, names: Names) -> Value:
        items = list(self.typed(node.container, names, Kind.LIST, "what has an item assigned"))
        position = self.typed(node.position, names, Kind.INTEGER, "an index")
        _check_index(position, len(items), "item", node.position)
        items[position] = self.typed(node.item, names, Kind.VALUE, "an item of a list")
        self.spend(values.weight(items) // 4, node)
        return items

    def call(self, node: syntax.Call, names: Names) -> Value:
        callee = self.lookup(node, names)
        is_def = isinstance(callee, syntax.Def)
        if not is_def and not callable(callee):
            raise not_callable(node, kind_of(callee), self.context.statements)
        if (node, id(callee)) not in self._bound:
            signature = signature_of(callee) if is_def else callee.signature
            self._bound[node, id(callee)] = signature.bind(node)
        arguments: list[tuple[str, Value]] = []
        for parameter, argument in zip(self._bound[node, id(callee)], node.arguments):
            value = self.value(argument.value, names)
            if not is_def:
                self.spend(values.weight(value) // 4, node)
                parameter.check(node.name, values.known(value), argument)
            arguments.append((parameter.name, value))
        if len(self.context.callers) >= limits.CALL_DEPTH:
            cause = f"calls nest deeper than the limit of {limits.CALL_DEPTH}"
            raise ScheduleError(cause, node.place)
        self.context.callers.append(node)
        try:
            if is_def:
                return self.call_function(callee, dict(arguments), node)
            return self.journal.ask(node.place, partial(self.call_builtin, callee, arguments))
        finally:
            self.context.callers.pop()

    def call_builtin(self, statement: Statement, arguments: list[tuple[str, Value]]) -> Value:
        context = self.context
        given = [value for _, value in arguments]
        with self.attempts.calling(statement, given):
            if statement.signature.variadic:
                return self._perform(lambda: statement(context, given))
            return self._perform(lambda: statement(context, **dict(arguments)))

    def call_again(self, call: KeptCall) -> None:
        """Makes a call that a suspended module has stored."""
        self.context.callers = call.callers
        self.call_builtin(self.context.statements[call.name], call.arguments)
        self.context.callers = []

    def script_op(self, call: syntax.Call, names: Names, work: Callable[[], None]) -> None:
        """Runs one op of a transform script as a statement. `work` adds its results to `names`."""
        self.context.callers.append(call)
        try:
            if self.context.request.until:
                check_can_suspend(call)
            self._perform(work)
        finally:
            self.context.callers.pop()

    def _perform(self, work: Callable[[], Value]) -> Value:
        if len(self.calls) == self.context.request.max_statements:
            raise CutShort
        self.calls.append(self.context.call)
        return self.context.perform(work)

    def call_function(self, function: syntax.Def, names: Names, call: syntax.Call) -> Value:
        try:
            for formal in function.formals:
                if formal.default is not None and formal.name not in names:
                    names[formal.name] = self.value(formal.default, names)
            self.block(function.body, names)
        except _Returned as returned:
            return returned.args[0]
        except ScheduleError as error:
            raise called_from(error, call) from None
        return None
