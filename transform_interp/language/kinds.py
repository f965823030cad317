"""The kinds of value, and the signatures that built-ins declare in terms of them."""

from __future__ import annotations

import enum
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache

from ..support.errors import ScheduleError, counted, suggestion
from . import syntax


class Kind(enum.Flag):
    INTEGER = enum.auto()
    STRING = enum.auto()
    BOOLEAN = enum.auto()
    LIST = enum.auto()
    OP = enum.auto()
    LOOP = enum.auto()
    BUFFER = enum.auto()
    NOTHING = enum.auto()
    TARGET = enum.auto()
    HANDLE = OP | LOOP | BUFFER
    SCALAR = INTEGER | STRING | BOOLEAN
    SEQUENCE = LIST | HANDLE
    VALUE = SCALAR | SEQUENCE
    ANY = VALUE | NOTHING | TARGET

    def overlaps(self, other: Kind) -> bool:
        """`self & other`, without making a flag, which would be most of the evaluator's time."""
        return bool(self._value_ & other._value_)

    def describe(self) -> str:
        words, remaining = [], self
        for kind, word in _WORDS:
            if kind in remaining:
                words.append(word)
                remaining &= ~kind
        return " or ".join(words)


_WORDS = [
    (Kind.VALUE, "a value"),
    (Kind.INTEGER, "an integer"),
    (Kind.STRING, "a string"),
    (Kind.BOOLEAN, "a boolean"),
    (Kind.LIST, "a list"),
    (Kind.HANDLE, "a handle"),
    (Kind.OP, "an op"),
    (Kind.LOOP, "a loop"),
    (Kind.BUFFER, "a buffer"),
    (Kind.NOTHING, "a statement that returns nothing"),
    (Kind.TARGET, "the target"),
]


@dataclass(frozen=True)
class Known:
    """What the checker knows of a value: its possible kinds, a list's items, a literal's value."""

    kind: Kind = Kind.ANY
    items: tuple[Known, ...] | None = None
    constant: int | str | None = None

    def either(self, other: Known) -> Known:
        return self if self == other else Known(self.kind | other.kind)


@dataclass(frozen=True)
class Parameter:
    name: str
    kind: Kind = Kind.ANY
    item_kind: Kind = Kind.ANY
    optional: bool = False
    choices: tuple[str, ...] = ()  # strings that an editor offers; the statement checks its own

    def check(self, callee: str, given: Known, argument: syntax.Argument) -> None:
        what = f"{callee}: '{self.name}'"
        expect(given.kind, self.kind, what, argument.value)
        for item in given.items or ():
            expect(item.kind, self.item_kind, f"each item of {what}", argument.value)


@dataclass(frozen=True)
class Signature:
    """A variadic signature has one parameter, which takes every argument."""

    name: str
    parameters: Sequence[Parameter]
    returns: Kind | Callable[[Sequence[Known | None]], Known] = Kind.NOTHING
    variadic: bool = False

    def __str__(self) -> str:
        names = ", ".join(p.name + "=" * p.optional for p in self.parameters)
        return f"{self.name}({names}{', ...' * self.variadic})"

    def bind(self, call: syntax.Call) -> list[Parameter]:
        """The parameter that receives each argument of `call`."""
        by_name = {parameter.name: parameter for parameter in self.parameters}
        usage = [f"usage: {self}"]
        bound: list[Parameter] = []
        for position, argument in enumerate(call.arguments):
            if argument.keyword is not None:
                if argument.keyword not in by_name:
                    cause = f"{self.name} has no argument '{argument.keyword}'"
                    cause += self._advice(argument.keyword, call)
                    raise ScheduleError(cause, argument.place, usage)
                parameter = by_name[argument.keyword]
            elif position and call.arguments[position - 1].keyword is not None:
                raise ScheduleError("an unnamed argument follows a named one", argument.place)
            elif position < len(self.parameters) or self.variadic:
                parameter = self.parameters[min(position, len(self.parameters) - 1)]
            else:
                limit = counted(len(self.parameters), "argument")
                raise ScheduleError(f"{self.name} takes at most {limit}", argument.place, usage)
            if not self.variadic and parameter in bound:
                raise ScheduleError(f"'{parameter.name}' is given twice", argument.place)
            bound.append(parameter)
        for parameter in self.parameters:
            if not parameter.optional and parameter not in bound:
                cause = f"{self.name} needs the argument '{parameter.name}'"
                raise ScheduleError(cause, call.place, usage)
        return bound

    def _advice(self, keyword: str, call: syntax.Call) -> str:
        """Suggests a parameter that `call` leaves out: by spelling, or by a kind such as `loop`."""
        keywords = [argument.keyword for argument in call.arguments]
        free = [p for p in self.parameters[keywords.count(None) :] if p.name not in keywords]
        of_kind = [p.name for p in free if p.kind is Kind.__members__.get(keyword.upper())]
        by_kind = f"; did you mean '{of_kind[0]}'?" if len(of_kind) == 1 else ""
        return suggestion(keyword, (p.name for p in free)) or by_kind


def signature_of(function: syntax.Def) -> Signature:
    formals = function.formals
    return Signature(function.name, [Parameter(f.name, optional=bool(f.default)) for f in formals])


_ADDABLE = (Kind.INTEGER, Kind.STRING, Kind.LIST, Kind.HANDLE)
_ARITHMETIC = (Kind.INTEGER, Kind.INTEGER, Kind.INTEGER)
# The forms of each operator: the kinds of the left operand, the right operand and the result.
_OPERATORS = {
    "+": [(kind, kind, kind) for kind in _ADDABLE],
    "-": [(kind, kind, kind) for kind in (Kind.INTEGER, Kind.LIST, Kind.HANDLE)],
    "*": [_ARITHMETIC, (Kind.LIST, Kind.INTEGER, Kind.LIST), (Kind.INTEGER, Kind.LIST, Kind.LIST)],
    "..": [(Kind.INTEGER, Kind.INTEGER, Kind.LIST)],
    "in": [
        (Kind.VALUE, Kind.LIST, Kind.BOOLEAN),
        *((kind, kind, Kind.BOOLEAN) for kind in (Kind.STRING, Kind.HANDLE)),
    ],
    **dict.fromkeys(["//", "%"], (_ARITHMETIC,)),
    **dict.fromkeys(["<", "<=", ">", ">="], ((Kind.INTEGER, Kind.INTEGER, Kind.BOOLEAN),)),
    **dict.fromkeys(["and", "or", "not"], ((Kind.BOOLEAN, Kind.BOOLEAN, Kind.BOOLEAN),)),
    **dict.fromkeys(["==", "!="], tuple((k, k, Kind.BOOLEAN) for k in (*_ADDABLE, Kind.BOOLEAN))),
}


def operator_result(node: syntax.Unary | syntax.Binary, *operands: Kind) -> Kind:
    """The kinds of result that an operator may give. Raises if it does not take these operands."""
    if not (result := _result_of(node.operator, operands)):
        given = " and ".join(operand.describe() for operand in operands)
        raise ScheduleError(f"'{node.operator}' does not apply to {given}", node.place)
    return result


@cache
def _result_of(operator: str, operands: tuple[Kind, ...]) -> Kind:
    result = Kind(0)
    is_negation = operator == "-" and len(operands) == 1
    for *takes, gives in [_ARITHMETIC] if is_negation else _OPERATORS[operator]:
        if all(map(Kind.overlaps, operands, takes)):
            result |= gives
    return result


def expect(actual: Kind, wanted: Kind, what: str, node: syntax.Node) -> None:
    if not actual.overlaps(wanted):
        cause = f"{what} must be {wanted.describe()}, not {actual.describe()}"
        raise ScheduleError(cause, node.place)


def expect_count(names: Sequence[str], count: int, node: syntax.Node) -> None:
    if len(names) != count:
        cause = f"{counted(len(names), 'name')} on the left, but {counted(count, 'value')}"
        raise ScheduleError(cause, node.place)
