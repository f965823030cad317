"""`size`, `rank` and `value` read what is known about the entry function's arguments."""

import numpy as np
from mlir import ir

from ...language.kinds import Kind, Parameter
from ...support.errors import Refusal, UnknownSizeError
from ...transforms.context import TransformContext
from ...transforms.scope import Scope
from . import checks
from .declaration import statement

_ARGUMENT = Parameter("argument", Kind.INTEGER)
_UNKNOWN = Parameter("unknown", Kind.INTEGER, optional=True)


@statement(
    "size", _ARGUMENT, Parameter("axis", Kind.INTEGER), _UNKNOWN, returns=Kind.INTEGER, query=True
)
def size(context: TransformContext, argument: int, axis: int, unknown: int | None = None) -> int:
    """Returns the size of one axis of an argument of the entry function.

    Arguments and axes count from 0, and axis -1 is the last. A size is known if it is static in the
    kernel's type, or if the kernel is [specialized](embedding.md#specialization) for it. For any
    other size the result is the value of `unknown`; without `unknown`, that is an error.

    ```sched
    depth = size(0, 1, unknown=256)
    tile(match("linalg.matmul"), [0, 0, max(min(depth, 256), 1)])
    ```
    """
    shape = _ranked_type_of(context, argument).shape
    if not -len(shape) <= axis < len(shape):
        raise Refusal(f"argument {argument} has rank {len(shape)}, so it has no axis {axis}")
    what = f"the size of axis {axis} of argument {argument}"
    facts = context.request.specialized
    specialized = facts[argument].shape if facts else None
    known = shape[axis] if shape[axis] >= 0 else specialized and specialized[axis]
    return known if isinstance(known, int) else _fallback(context, unknown, what)


@statement("rank", _ARGUMENT, returns=Kind.INTEGER, query=True)
def rank(context: TransformContext, argument: int) -> int:
    """Returns the number of axes of an argument of the entry function.

    ```sched
    require rank(0) == 2
    ```
    """
    return _ranked_type_of(context, argument).rank


@statement("value", _ARGUMENT, _UNKNOWN, returns=Kind.INTEGER, query=True)
def value(context: TransformContext, argument: int, unknown: int | None = None) -> int:
    """Returns the value of an integer argument, if the kernel is specialized for that value.

    The argument is a scalar, or an array of one element. `unknown` works as in [`size`](#size).
    """
    type_ = _type_of(context, argument)
    shaped = isinstance(type_, ir.ShapedType)
    is_single = not shaped or (type_.has_rank and all(size == 1 for size in type_.shape))
    element = type_.element_type if shaped else type_
    if not is_single or not isinstance(element, ir.IntegerType | ir.IndexType):
        raise Refusal(f"argument {argument} has type {type_}, which is not a single integer")
    facts = context.request.specialized
    if not facts or (data := facts[argument].value) is None:
        return _fallback(context, unknown, f"the value of argument {argument}")
    return int(np.frombuffer(data, f"i{len(data)}")[0])


def _type_of(context: TransformContext, argument: int) -> ir.Type:
    types, public = context.argument_types, context.state(Scope).public
    if len(public) > 1:
        cause = f"the module has several public functions: {', '.join(public[:8])}"
        raise Refusal(cause, fix="say whose argument this is, with --entry or entry=")
    if not 0 <= argument < len(types):
        raise Refusal(checks.out_of_range("the entry", len(types), "argument", argument))
    return types[argument]


def _ranked_type_of(context: TransformContext, argument: int) -> ir.Type:
    type_ = _type_of(context, argument)
    if not isinstance(type_, ir.RankedTensorType | ir.MemRefType):
        raise Refusal(f"argument {argument} has type {type_}, which has no rank")
    return type_


def _fallback(context: TransformContext, unknown: int | None, what: str) -> int:
    if unknown is None:
        fix = "fix: give unknown=, or specialize the kernel with ti.jit or --specialize"
        raise UnknownSizeError(f"{what} is not known", context.call.place, [fix])
    return unknown
