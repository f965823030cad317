"""`min`, `max`, `product`, `len` and `range` compute values without touching the kernel."""

from collections.abc import Callable

from ...ir.handles import Handle
from ...language.kinds import Kind, Parameter
from ...language.parser import LARGEST_INTEGER
from ...support import limits
from ...support.errors import Refusal
from ...transforms.context import TransformContext
from ..values import Value, derived
from .declaration import statement

_NUMBERS = Parameter("values", Kind.INTEGER | Kind.LIST, Kind.INTEGER)


def _flattened(arguments: list[Value]) -> list[int]:
    return [n for a in arguments for n in (a if isinstance(a, list) else [a])]


def _extreme(pick: Callable[[list[int]], int], arguments: list[Value]) -> int:
    if not (numbers := _flattened(arguments)):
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


@statement("product", _NUMBERS, returns=Kind.INTEGER, variadic=True, pure=True)
def product(context: TransformContext, values: list[Value]) -> int:
    """Returns the product of the integers, which may be given one by one or in lists."""
    numbers, result = _flattened(values), 1
    for number in numbers:
        if abs(result := result * number) > LARGEST_INTEGER:
            raise Refusal("the result does not fit in 64 bits")
    return derived(result, *numbers)


@statement("len", Parameter("value", Kind.SEQUENCE | Kind.STRING), returns=Kind.INTEGER, pure=True)
def length(context: TransformContext, value: Value) -> int:
    """Returns the number of items in a list, characters in a string, or ops now in a handle."""
    return len(value.surviving() if isinstance(value, Handle) else value)


@statement(
    "range",
    Parameter("start", Kind.INTEGER),
    Parameter("stop", Kind.INTEGER, optional=True),
    Parameter("step", Kind.INTEGER, optional=True),
    returns=Kind.LIST,
    pure=True,
)
def range_(
    context: TransformContext, start: int, stop: int | None = None, step: int = 1
) -> list[int]:
    """Returns the integers from `start` up to but not including `stop`. `range(n)` starts at 0.

    ```sched
    require range(3) == [0, 1, 2] and range(0) == [] and range(2, -1, -1) == [2, 1, 0]
    ```
    """
    if step == 0:
        raise Refusal("the step is 0")
    numbers = range(0, start, step) if stop is None else range(start, stop, step)
    if numbers[limits.LIST_LENGTH :]:
        raise Refusal(f"the list is longer than the limit of {limits.LIST_LENGTH:,} items")
    return list(numbers)
