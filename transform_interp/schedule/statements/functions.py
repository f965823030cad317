"""`min`, `max` and `len` compute values without touching the kernel."""

from collections.abc import Callable

from ...ir.handles import Handle
from ...language.kinds import Kind, Parameter
from ...support.errors import Refusal
from ...transforms.context import TransformContext
from ..values import Value, derived
from .declaration import statement

_NUMBERS = Parameter("values", Kind.INTEGER | Kind.LIST, Kind.INTEGER)


def _extreme(pick: Callable[[list[int]], int], arguments: list[Value]) -> int:
    numbers = [n for a in arguments for n in (a if isinstance(a, list) else [a])]
    if not numbers:
        raise Refusal("the list is empty")
    return derived(pick(numbers), *numbers)


@statement("min", _NUMBERS, returns=Kind.INTEGER, variadic=True, pure=True)
def minimum(context: TransformContext, values: list[Value]) -> int:
    """Returns the smallest of the integers, which may be given one by one or in lists."""
    return _extreme(min, values)


@statement("max", _NUMBERS, returns=Kind.INTEGER, variadic=True, pure=True)
def maximum(context: TransformContext, values: list[Value]) -> int:
    """Returns the largest of the integers, which may be given one by one or in lists."""
    return _extreme(max, values)


@statement("len", Parameter("value", Kind.SEQUENCE | Kind.STRING), returns=Kind.INTEGER, pure=True)
def length(context: TransformContext, value: Value) -> int:
    """Returns the number of items in a list, characters in a string, or ops now in a handle."""
    return len(value.surviving() if isinstance(value, Handle) else value)
