"""What integer ops compute, on the numbers of `values.py`. An `i1` is 0 or 1; others are signed."""

import operator
from collections.abc import Callable, Sequence
from functools import reduce
from typing import Any

from mlir import ir

from ...ir import affine
from .values import Number, Undetermined, Unknown, Value, at_most, divided, equal, fixed, present

Term = Callable[[], Value]  # gives a value of the iteration that is running
Function = Callable[..., Value]

_PREDICATES = ("eq", "ne", "slt", "sle", "sgt", "sge", "ult", "ule", "ugt", "uge")


def constant(value: Value) -> Term:
    return lambda: value


def lifted(function: Function, *terms: Term) -> Term:
    """The term for `function` of `terms`. It is unknown if one of them is."""

    def term() -> Value:
        values = [each() for each in terms]
        for value in values:
            if type(value) is Unknown:
                return value
        try:
            return function(*values)
        except Undetermined as error:
            return error.args[0]

    return term


def product(*factors: Number) -> Number:
    return reduce(operator.mul, factors, 1)


def width_of(type_: ir.Type) -> int | None:
    if isinstance(type_, ir.IntegerType):
        return type_.width
    return 64 if isinstance(type_, ir.IndexType) else None


def wrapped(value: Number, width: int) -> Number:
    low = 0 if width == 1 else -(1 << width - 1)
    if width >= 64 and low <= present(value) < -low:  # no loop is long enough to wrap these
        return value
    return divided(value - low, 1 << width)[1] + low


def _signed(value: Number, width: int) -> Number:
    return -value if width == 1 else value


def _unsigned(value: Number, width: int) -> Number:
    return value if at_most(0, value) else value + (1 << width)


def floor(left: Number, right: Number) -> Number:
    if not (divisor := fixed(right)):
        raise Undetermined(Unknown("a division by zero"))
    return divided(left if divisor > 0 else -left, abs(divisor))[0]


def ceiling(left: Number, right: Number) -> Number:
    return -floor(-left, right)


def _truncated(left: Number, right: Number) -> Number:
    return (floor if at_most(0, left) == (fixed(right) > 0) else ceiling)(left, right)


def _minimum(left: Number, right: Number) -> Number:
    return left if at_most(left, right) else right


def _maximum(left: Number, right: Number) -> Number:
    return right if at_most(left, right) else left


def _and(left: Number, right: Number) -> Number:
    mask = fixed(right)
    return divided(left, mask + 1)[1] if mask >= 0 and not mask & mask + 1 else fixed(left) & mask


def _power(exponent: Number) -> int:
    return 1 << min(abs(fixed(exponent)), 1024)


_BINARY: dict[str, Callable[[Any, Any], Number]] = {
    "addi": operator.add,
    "subi": operator.sub,
    "muli": operator.mul,
    "andi": _and,
    "ori": lambda left, right: fixed(left) | fixed(right),
    "xori": lambda left, right: fixed(left) ^ fixed(right),
    "shli": lambda left, right: left * _power(right),
    "mod": lambda left, right: left - floor(left, right) * right,
}
_WITH_SIGN: dict[str, Callable[[Any, Any], Number]] = {
    "div": _truncated,
    "floordiv": floor,
    "ceildiv": ceiling,
    "rem": lambda left, right: left - _truncated(left, right) * right,
    "min": _minimum,
    "max": _maximum,
    "shr": lambda left, right: floor(left, _power(right)),
}
_ORDERS: dict[str, Callable[[Number, Number], bool]] = {
    "eq": equal,
    "ne": lambda left, right: not equal(left, right),
    "lt": lambda left, right: not at_most(right, left),
    "le": at_most,
    "gt": lambda left, right: not at_most(left, right),
    "ge": lambda left, right: at_most(right, left),
}


def meaning_of(op: ir.Operation) -> Function | None:
    """The function from the op's operands to its one result, if all are scalar integers."""
    widths = [width_of(value.type) or 0 for value in (*op.operands, *op.results)]
    if len(op.results) != 1 or not all(widths):
        return None
    if op.name in affine.ARITHMETIC:
        return _affine(op)
    dialect, _, name = op.name.partition(".")
    if dialect == "index":  # "divs" is `arith.divsi`, and so on
        name = "cmpi" if name == "cmp" else f"{name}i"
    elif dialect != "arith":
        return None
    given, width = widths[0], widths[-1]
    view = _unsigned if name.endswith("ui") else _signed
    if name in ("index_cast", "index_castui", "extsi", "extui", "trunci", "castsi", "castui"):
        return lambda value: wrapped(view(value, given), width)
    if name == "cmpi":
        predicate = _predicate(op)
        order, view = _ORDERS[predicate[-2:]], _unsigned if predicate[0] == "u" else _signed
        return lambda left, right: int(order(view(left, given), view(right, given)))
    if (plain := _BINARY.get(name)) is not None:
        return lambda left, right: wrapped(plain(left, right), width)
    if (with_sign := _WITH_SIGN.get(name[:-2])) is not None:
        return lambda left, right: wrapped(with_sign(view(left, given), view(right, given)), width)
    return None


def _predicate(op: ir.Operation) -> str:
    if op.name == "arith.cmpi":
        return _PREDICATES[op.attributes["predicate"].value]
    return str(op.attributes["pred"]).rstrip(">").split()[-1]


def _affine(op: ir.Operation) -> Function:
    Part = Callable[[Sequence[Number]], Number]

    def number(value: int) -> Part:
        return lambda inputs: value

    def combine(name: str, left: Part, right: Part) -> Part:
        function = _BINARY.get(name) or _WITH_SIGN[name[:-2]]
        return lambda inputs: function(left(inputs), right(inputs))

    getters: list[Part] = [operator.itemgetter(n) for n in range(len(op.operands))]
    parts = affine.fold(op.attributes["map"].value, getters, number, combine)
    pick = _maximum if op.name == "affine.max" else _minimum
    return lambda *inputs: reduce(pick, [part(inputs) for part in parts])
