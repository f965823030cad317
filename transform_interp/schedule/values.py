"""The values of a running schedule, and the operators on them."""

import operator
from collections.abc import Callable
from typing import Any

from ..ir.handles import Handle, Tracker
from ..language import syntax
from ..language.kinds import Kind, Known, operator_result
from ..language.parser import LARGEST_INTEGER
from ..support import limits
from ..support.errors import ScheduleError

Value = Any  # int, str, bool, list, Handle, None or the target

_ARITHMETIC: dict[str, Callable[[Any, Any], Any]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "//": operator.floordiv,
    "%": operator.mod,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}


class ParamDependent(int):
    """An integer computed from a param, which `tile` therefore does not accept as a size of 0."""


_KINDS: dict[type, Kind] = {
    bool: Kind.BOOLEAN,
    int: Kind.INTEGER,
    str: Kind.STRING,
    list: Kind.LIST,
    Handle: Kind.HANDLE,
    type(None): Kind.NOTHING,
}


def derived(result: int, *operands: object) -> int:
    """`result`, marked as depending on a param if any of `operands` does."""
    return ParamDependent(result) if ParamDependent in map(type, operands) else result


def plain(value: Value) -> Value:
    return int(value) if isinstance(value, ParamDependent) else value


def kind_of(value: Value) -> Kind:
    for type_ in type(value).__mro__:
        if type_ in _KINDS:
            return _KINDS[type_]
    return Kind.TARGET


def known(value: Value) -> Known:
    items = tuple(Known(kind_of(item)) for item in value) if isinstance(value, list) else None
    return Known(kind_of(value), items)


def weight(value: Value) -> int:
    """The cost of a value for the evaluation budget: its items, those of nested lists included."""
    if isinstance(value, list):
        return 1 + sum(weight(item) for item in value)
    return 1 + len(value) // 16 if isinstance(value, str) else 1


def _check_length(length: int, node: syntax.Node) -> None:
    if length > limits.LIST_LENGTH:
        cause = f"this value is longer than the limit of {limits.LIST_LENGTH:,} items"
        raise ScheduleError(cause, node.place)


def apply_binary(node: syntax.Binary, left: Value, right: Value, tracker: Tracker) -> Value:
    operator_result(node, kind_of(left), kind_of(right))
    if node.operator in ("==", "!="):
        return _equal(left, right) == (node.operator == "==")
    if node.operator == "..":
        _check_length(right - left + 1, node)
        return list(range(left, right + 1))
    if node.operator == "in":
        return _contains(right, left)
    if isinstance(left, Handle):
        if node.operator == "+":
            return tracker.handle(left.members_or_empty() + right.members_or_empty())
        unwanted = set(right.surviving())
        return tracker.handle(op for op in left.surviving() if op not in unwanted)
    if node.operator == "*" and list in (type(left), type(right)):
        items, count = (left, right) if isinstance(left, list) else (right, left)
        _check_length((weight(items) - 1) * count, node)
        return items * count
    if node.operator == "-" and isinstance(left, list):
        _check_length(weight(left) * weight(right) // 16, node)
        return [item for item in left if not _contains(right, item)]
    if isinstance(left, list | str):
        _check_length(len(left) + len(right), node)
        return left + right
    if right == 0 and node.operator in ("//", "%"):
        raise ScheduleError("division by zero", node.place)
    result = _ARITHMETIC[node.operator](left, right)
    if abs(result) > LARGEST_INTEGER:
        raise ScheduleError("this result does not fit in 64 bits", node.place)
    return result if isinstance(result, bool) else derived(result, left, right)


def _contains(container: Value, item: Value) -> bool:
    if isinstance(container, Handle):
        return set(item.members()) <= set(container.surviving())
    if isinstance(container, str):
        return item in container
    return any(_equal(item, other) for other in container)


def _equal(left: Value, right: Value) -> bool:
    if kind_of(left) != kind_of(right):
        return False
    if isinstance(left, Handle):
        return set(left.surviving()) == set(right.surviving())
    if isinstance(left, list):
        return len(left) == len(right) and all(map(_equal, left, right))
    return left == right


def without_ops(value: Value) -> object:
    """The part of a value that is the same in every evaluation of a schedule."""
    if isinstance(value, list):
        return list(map(without_ops, value))
    return plain(value) if isinstance(value, int | str) else None


def format_value(value: Value) -> str:
    """`value` as a schedule would write it."""
    if isinstance(value, list):
        return f"[{', '.join(map(format_value, value))}]"
    if isinstance(value, Handle):
        return f"<{', '.join(op.name for op in value.live())}>"
    return syntax.literal(value) if isinstance(value, int | str) else str(value)
