"""Finds unknown names, misspelt keywords and wrong kinds, in every branch, before anything runs."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import takewhile

from ..support import limits
from ..support.errors import ScheduleError, suggestion
from . import syntax
from .kinds import Kind, Known, Signature, expect, expect_count, operator_result, signature_of

# Functions are checked again for each new mix of argument kinds, up to this many times.
_MAX_FUNCTION_VARIANTS = 2000
MAX_DIAGNOSTICS = 100


def mistakes_in(
    program: syntax.Block, builtins: Mapping[str, Signature], target_fields: Mapping[str, Kind]
) -> list[ScheduleError]:
    """The mistakes in `program`, in the order in which they are found."""
    checker = _Checker(builtins, target_fields, Counter(syntax.bound_names(program)))
    checker.run(program)
    return checker.errors[:MAX_DIAGNOSTICS]


@dataclass
class _Scope:
    names: dict[str, Known | syntax.Def] = field(default_factory=dict)
    returns: Kind | None = None  # None outside a function


@dataclass
class _Checker:
    builtins: Mapping[str, Signature]
    target_fields: Mapping[str, Kind]
    bindings: Counter[str]  # how many statements bind each global name
    lacks_names: bool = False  # a broken statement may have bound any name
    globals: _Scope = field(default_factory=_Scope)
    params: set[str] = field(default_factory=set)
    results: dict[tuple[syntax.Def, tuple[Kind, ...]], Kind] = field(default_factory=dict)
    errors: list[ScheduleError] = field(default_factory=list)
    depth: int = 0

    @contextmanager
    def recovering(self, node: syntax.Node, scope: _Scope) -> Iterator[None]:
        """Records a mistake in `node`. The names it binds get any kind, to avoid further errors."""
        try:
            yield
        except ScheduleError as error:
            # A function is checked for each mix of argument kinds, so a mistake may come up again.
            if all(error.place != earlier.place for earlier in self.errors):
                self.errors.append(error)
            scope.names.update(dict.fromkeys(syntax.bound_names((node,)), Known()))
            if isinstance(node, syntax.Return) and scope.returns is not None:
                scope.returns = Kind.ANY

    def until_limit(self, block: syntax.Block) -> Iterator[syntax.Node]:
        return takewhile(lambda _: len(self.errors) < MAX_DIAGNOSTICS, block)

    def run(self, program: syntax.Block) -> None:
        functions = tuple(node for node in program if isinstance(node, syntax.Def))
        for visit, nodes in (self.top_level, program), (self.function, functions):
            for node in self.until_limit(nodes):
                with self.recovering(node, self.globals):
                    try:
                        visit(node)
                    except RecursionError:
                        self.depth = 0
                        raise ScheduleError("this statement nests too deeply", node.place) from None

    def function(self, node: syntax.Node) -> None:
        """Checks a function for arguments of any kind, so that an unused one is checked too."""
        assert isinstance(node, syntax.Def)
        self.function_result(node, (Kind.ANY,) * len(node.formals))

    def top_level(self, node: syntax.Node) -> None:
        if isinstance(node, syntax.Param):
            self.param(node)
        elif isinstance(node, syntax.Def):
            for name, count in Counter(formal.name for formal in node.formals).items():
                if count > 1:
                    raise ScheduleError(f"two arguments are named '{name}'", node.place)
            self.globals.names[node.name] = node
        else:
            self.statement(node, self.globals)

    def param(self, node: syntax.Param) -> None:
        if node.name in self.params:
            raise ScheduleError(f"param '{node.name}' is declared twice", node.place)
        self.params.add(node.name)
        kind = self.typed(node.default, self.globals, Kind.SCALAR, "a param").kind
        if node.domain is not None:
            domain = self.typed(node.domain, self.globals, Kind.LIST, "a param's domain")
            for item in domain.items or ():
                expect(item.kind, kind, "each value in this domain", node.domain)
        self.globals.names[node.name] = Known(kind & Kind.SCALAR)

    def block(self, block: syntax.Block, scope: _Scope) -> None:
        for statement in self.until_limit(block):
            with self.recovering(statement, scope):
                self.statement(statement, scope)

    def statement(self, node: syntax.Node, scope: _Scope) -> None:
        match node:
            case syntax.Assign():
                self.assign(node, self.value(node.value, scope), scope)
            case syntax.Evaluate(value=syntax.Binary(operator="//") as division):
                cause = "the result of '//' is not used; comments start with '#'"
                raise ScheduleError(cause, division.place)
            case syntax.Evaluate():
                self.value(node.value, scope)
                if not isinstance(node.value, syntax.Call):
                    raise ScheduleError("this value is not used", node.place)
            case syntax.Require():
                expect(self.value(node.condition, scope).kind, Kind.BOOLEAN, "a condition", node)
            case syntax.If():
                with self.recovering(node, scope):
                    condition = self.value(node.condition, scope)
                    expect(condition.kind, Kind.BOOLEAN, "a condition", node)
                self.branches([node.then, node.otherwise], scope)
            case syntax.Try():
                self.branches([node.body, node.otherwise], scope)
            case syntax.For():
                items = Known()
                with self.recovering(node, scope):
                    items = self.typed(node.items, scope, Kind.SEQUENCE, "what 'for' runs over")
                # A later iteration sees what an earlier one bound.
                changed = dict.fromkeys([*node.names, *syntax.bound_names(node.body)], Known())
                scope.names.update(changed)
                if items.kind in Kind.HANDLE:
                    self.assign(node, Known(items.kind), scope)
                self.block(node.body, scope)
                scope.names.update(changed)
            case syntax.Return():
                if scope.returns is None:
                    raise ScheduleError("'return' is outside a def", node.place)
                scope.returns |= self.value(node.value, scope).kind if node.value else Kind.NOTHING
            case syntax.Broken():
                self.lacks_names |= node.binds_any
                changed = dict.fromkeys(syntax.bound_names((node,)), Known())
                for block in node.blocks:
                    scope.names.update(changed)
                    self.block(block, scope)
                scope.names.update(changed)
                if scope.returns is not None:
                    scope.returns = Kind.ANY
            case syntax.Version():
                raise ScheduleError("'version' must be the first statement", node.place)
            case _:
                word = type(node).__name__.lower()  # param, def or import
                raise ScheduleError(f"'{word}' cannot be inside a block", node.place)

    def branches(self, blocks: list[syntax.Block], scope: _Scope) -> None:
        changed = {name for block in blocks for name in syntax.bound_names(block)}
        before = {name: scope.names[name] for name in changed if name in scope.names}
        after: dict[str, Known | syntax.Def] = {}
        for block in blocks:
            scope.names.update(before)
            self.block(block, scope)
            for name in changed & scope.names.keys():
                new = scope.names.pop(name)
                old = after.get(name, new)
                if isinstance(old, Known) and isinstance(new, Known):
                    after[name] = old.either(new)
                else:
                    after[name] = old if isinstance(old, syntax.Def) else new
        scope.names.update(after)

    def assign(self, node: syntax.Assign | syntax.For, value: Known, scope: _Scope) -> None:
        expect(value.kind, Kind.VALUE | Kind.TARGET, "what is assigned", node)
        if len(node.names) == 1:
            scope.names[node.names[0]] = value
            return
        expect(value.kind, Kind.SEQUENCE, "what is unpacked", node)
        if value.items is not None:
            expect_count(node.names, len(value.items), node)
        member = Known(value.kind) if value.kind in Kind.HANDLE else Known()
        scope.names.update(zip(node.names, value.items or [member] * len(node.names)))

    def lookup(
        self, node: syntax.Name | syntax.Call, scope: _Scope
    ) -> Known | syntax.Def | Signature:
        name = node.name
        if name in scope.names:
            return scope.names[name]
        in_function = scope is not self.globals
        if in_function and self.bindings[name]:
            # A global has the same kind at every call only if one statement binds it.
            once = self.bindings[name] == 1 and name not in self.builtins
            return self.globals.names.get(name, Known()) if once else Known()
        if name in self.builtins:
            return self.builtins[name]
        if name == "target":
            return Known(Kind.TARGET)
        if self.lacks_names:
            return Known()
        if self.bindings[name]:
            raise ScheduleError(f"'{name}' is used before it is defined", node.place)
        visible = [*scope.names, *self.globals.names, *self.builtins, "target", "true", "false"]
        raise ScheduleError(f"unknown name '{name}'{suggestion(name, visible)}", node.place)

    def typed(self, node: syntax.Node, scope: _Scope, kind: Kind, what: str) -> Known:
        value = self.value(node, scope)
        expect(value.kind, kind, what, node)
        return value

    def value(self, node: syntax.Node, scope: _Scope) -> Known:
        match node:
            case syntax.Literal(value=bool()):
                return Known(Kind.BOOLEAN)
            case syntax.Literal():
                kind = Kind.STRING if isinstance(node.value, str) else Kind.INTEGER
                return Known(kind, constant=node.value)
            case syntax.Name():
                if isinstance(value := self.lookup(node, scope), Known):
                    return value
                raise ScheduleError(f"'{node.name}' must be called: {node.name}(...)", node.place)
            case syntax.List():
                items = [self.value(item, scope) for item in node.items]
                for item, known in zip(node.items, items):
                    expect(known.kind, Kind.VALUE, "an item of a list", item)
                return Known(Kind.LIST, tuple(Known(i.kind, None, i.constant) for i in items))
            case syntax.Unary():
                return Known(operator_result(node, self.value(node.operand, scope).kind))
            case syntax.Binary():
                left, right = self.value(node.left, scope), self.value(node.right, scope)
                return Known(operator_result(node, left.kind, right.kind))
            case syntax.Index():
                container = self.value(node.container, scope).kind
                expect(container, Kind.SEQUENCE, "what is indexed", node)
                self.typed(node.position, scope, Kind.INTEGER, "an index")
                return Known(container if container in Kind.HANDLE else Kind.VALUE)
            case syntax.Slice():
                whole = self.typed(node.container, scope, Kind.SEQUENCE, "what is sliced").kind
                for end in node.start, node.stop:
                    self.typed(end, scope, Kind.INTEGER, "an index")
                return Known(whole & Kind.SEQUENCE)
            case syntax.WithItem():
                self.typed(node.container, scope, Kind.LIST, "what has an item assigned")
                self.typed(node.position, scope, Kind.INTEGER, "an index")
                self.typed(node.item, scope, Kind.VALUE, "an item of a list")
                return Known(Kind.LIST)
            case syntax.Field():
                expect(self.value(node.owner, scope).kind, Kind.TARGET, "what precedes '.'", node)
                if node.name not in self.target_fields:
                    advice = suggestion(node.name, self.target_fields)
                    raise ScheduleError(f"the target has no '{node.name}'{advice}", node.place)
                return Known(self.target_fields[node.name])
            case _:
                assert isinstance(node, syntax.Call)
                return self.call(node, scope)

    def call(self, node: syntax.Call, scope: _Scope) -> Known:
        # The callee and each argument may have a mistake of their own.
        callee: Known | syntax.Def | Signature = Known()
        values, count = [Known()] * len(node.arguments), len(self.errors)
        with self.recovering(node, scope):
            callee = self.lookup(node, scope)
        for position, argument in enumerate(node.arguments):
            with self.recovering(argument, scope):
                values[position] = self.value(argument.value, scope)
        if isinstance(callee, Known):
            if callee.kind != Kind.ANY:
                raise not_callable(node, callee.kind, self.builtins)
            return Known()
        signature = signature_of(callee) if isinstance(callee, syntax.Def) else callee
        given = {}
        for parameter, argument, value in zip(signature.bind(node), node.arguments, values):
            with self.recovering(argument, scope):
                parameter.check(node.name, value, argument)
            given[parameter.name] = value
        if isinstance(callee, syntax.Def):
            kinds = tuple(given.get(formal.name, Known()).kind for formal in callee.formals)
            count = len(self.errors)
            result = self.function_result(callee, kinds)
            self.errors[count:] = [called_from(error, node) for error in self.errors[count:]]
            return Known(result)
        if len(self.errors) > count:
            return Known()
        if isinstance(signature.returns, Kind):
            return Known(signature.returns)
        return signature.returns([given.get(p.name) for p in signature.parameters])

    def function_result(self, function: syntax.Def, arguments: tuple[Kind, ...]) -> Kind:
        key = (function, arguments)
        general = all(kind == Kind.ANY for kind in arguments)
        within_budget = general or len(self.results) < _MAX_FUNCTION_VARIANTS
        if key not in self.results and within_budget and self.depth < limits.CALL_DEPTH:
            self.results[key] = Kind.ANY  # what a recursive call returns
            scope = _Scope(returns=Kind(0))
            self.depth += 1
            for formal, kind in zip(function.formals, arguments):
                if formal.default is not None:
                    with self.recovering(formal, scope):
                        self.value(formal.default, scope)
                scope.names[formal.name] = Known(kind)
            self.block(function.body, scope)
            self.depth -= 1
            ends_in_return = function.body and isinstance(function.body[-1], syntax.Return)
            returns = scope.returns or Kind.NOTHING
            self.results[key] = returns if ends_in_return else returns | Kind.NOTHING
        return self.results.get(key, Kind.ANY)


def not_callable(node: syntax.Call, kind: Kind, builtins: Collection[str]) -> ScheduleError:
    cause = f"'{node.name}' is {kind.describe()}, and cannot be called"
    hides = "; this name hides the built-in, so choose another" if node.name in builtins else ""
    return ScheduleError(cause + hides, node.place)


def called_from(error: ScheduleError, call: syntax.Call) -> ScheduleError:
    """`error` with a note of the call that led to it. A recursive call is noted only once."""
    note = f"in {call.name}, called at {call.place}"
    notes = error.notes if note in error.notes else (*error.notes, note)
    return type(error)(error.cause, error.place, notes)
