"""Converts a loop to `scf.for` at the moment that a statement needs it as one.

Loops that no statement needs come out as they went in.
"""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager

from mlir import ir

from ...ir import ops
from ...ir.loop import loops_around
from ..context import TransformContext
from .affine_loops import convert_affine_ops
from .early_exits import restore_while_loops
from .while_loops import convert_while

_CONVERTED = ("affine.for", "scf.while")


def as_for_loops(context: TransformContext, loops: Iterable[ir.Operation]) -> list[ir.Operation]:
    """Converts the sequential loops among `loops`, and the counted loops in those. Returns what
    `loops` are now."""
    handles = [context.tracker.handle([loop]) for loop in loops]
    for handle in handles:
        if any(loop.name in _CONVERTED for loop in handle.live()):
            for loop in handle.live():
                if loop.name == "scf.while":
                    convert_while(context, loop)
            for loop in handle.live():
                convert_affine_ops(context.tracker, loop)
            for loop in handle.live():
                count_while_loops(context, ops.walk(loop))
    return [loop for handle in handles for loop in handle.live()]


def convert_loops_around(
    context: TransformContext,
    inner: Iterable[ir.Operation],
    is_wanted: Callable[[ir.Operation], bool],
) -> None:
    """Converts the wanted loops around these ops, such as those that an op is to be moved past."""
    around = (loop for op in inner for loop in loops_around(op, _CONVERTED))
    as_for_loops(context, [loop for loop in dict.fromkeys(around) if is_wanted(loop)])


@contextmanager
def as_while_loops(context: TransformContext) -> Iterator[None]:
    """Shows a user's pass, which would not obey their markers, the loops that exit early."""
    restored = restore_while_loops(context.tracker, context.module)
    yield
    as_for_loops(context, restored.live())


def count_while_loops(context: TransformContext, candidates: Iterable[ir.Operation]) -> None:
    """Converts the counted `scf.while` loops among `candidates`, for the analyses to read."""
    loops = sorted({op for op in candidates if op.name == "scf.while"}, key=ops.SOURCE_ORDER)
    for loop in reversed(loops):
        convert_while(context, loop, only_counted=True)
