"""`size`, `rank` and `value`: what is known of the entry's arguments."""

import numpy as np
from mlir import ir

from ...language.kinds import Kind, Parameter
from ...support.errors import Refusal, UnknownSizeError, counted
from ...transforms.context import TransformContext
from .declaration import statement

_ARGUMENT = Parameter("argument", Kind.INTEGER)
_UNKNOWN = Parameter("unknown", Kind.INTEGER, optional=True)


@statement("size", _ARGUMENT, Parameter("axis", Kind.INTEGER), _UNKNOWN, returns=Kind.INTEGER)
def size(context: TransformContext, argument: int, axis: int, unknown: int | None = None) -> int:
    """The size of an axis of an argument of the entry. Both count from 0; axis -1 is the last.

    A size is known if the kernel's type has it, or if the kernel is
    [specialized](embedding.md#specialization) for it. Otherwise the result is `unknown`, and
    without that the schedule serves only specialized kernels.

    ```sched
    depth = size(0, 1, unknown=256)
    tile(match("linalg.matmul"), [0, 0, max(min(depth, 256), 1)])
    ```
    """
    shape = _shaped(context, argument).shape
    if not -len(shape) <= axis < len(shape):
        raise Refusal(f"argument {argument} has rank {len(shape)}, so no axis {axis}")
    what = f"the size of axis {axis} of argument {argument}"
    facts = context.request.specialized
    given = facts[argument].shape if facts else None
    known = shape[axis] if shape[axis] >= 0 else given and given[axis]
    return known if isinstance(known, int) else _instead(context, unknown, what)


@statement("rank", _ARGUMENT, returns=Kind.INTEGER)
def rank(context: TransformContext, argument: int) -> int:
    """The number of axes of an argument of the entry.

    ```sched
    require rank(0) == 2
    ```
    """
    return _shaped(context, argument).rank


@statement("value", _ARGUMENT, _UNKNOWN, returns=Kind.INTEGER)
def value(context: TransformContext, argument: int, unknown: int | None = None) -> int:
    """The value of an argument that is one integer, where the kernel is specialized for it.

    `unknown` is as for [`size`](#size).
    """
    kind = _type_of(context, argument)
    shaped = isinstance(kind, ir.ShapedType)
    is_single = not shaped or (kind.has_rank and all(size == 1 for size in kind.shape))
    element = kind.element_type if shaped else kind
    if not is_single or not isinstance(element, ir.IntegerType | ir.IndexType):
        raise Refusal(f"argument {argument} has type {kind}, which is not one integer")
    facts = context.request.specialized
    if not facts or (data := facts[argument].value) is None:
        return _instead(context, unknown, f"the value of argument {argument}")
    return int(np.frombuffer(data, f"i{len(data)}")[0])


def _type_of(context: TransformContext, argument: int) -> ir.Type:
    kinds = context.argument_types
    if not 0 <= argument < len(kinds):
        raise Refusal(f"the entry has {counted(len(kinds), 'argument')}, from 0; not {argument}")
    return kinds[argument]


def _shaped(context: TransformContext, argument: int) -> ir.Type:
    kind = _type_of(context, argument)
    if not isinstance(kind, ir.RankedTensorType | ir.MemRefType):
        raise Refusal(f"argument {argument} has type {kind}, which has no rank")
    return kind


def _instead(context: TransformContext, unknown: int | None, what: str) -> int:
    if unknown is None:
        fix = "fix: give unknown=, or specialize the kernel with ti.jit or --specialize"
        raise UnknownSizeError(f"{what} is not known", context.call.place, [fix])
    return unknown
