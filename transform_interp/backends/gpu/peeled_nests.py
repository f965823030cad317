"""Gives what `peel` splits off an inner mapped loop a nest of its own.

The iterations of the outer loops are independent, so they may run all their main parts first:

    for i in blocks:                     for i in blocks:
        for j in blocks: whole(i, j)         for j in blocks: whole(i, j)
        edge(i)                    ->    for i in blocks:
                                             edge(i)
"""

from mlir import ir

from ...analysis import effects
from ...ir import marks, ops
from ...ir.handles import CloneGroup
from ...transforms.context import TransformContext
from .nests import has_effects


def separate_remainders(context: TransformContext) -> None:
    while found := next(filter(None, (_remainder(context, op) for op in _mapped(context))), None):
        main, rest = found
        top = main.parent
        while marks.level_of(top.parent) == marks.level_of(main):
            top = top.parent
        originals = ops.walk(top)
        with ir.InsertionPoint.after(top):
            copy = context.tracker.clone(top)
        copy_of = dict(zip(originals, ops.walk(copy)))
        for op in (copy_of[main], *reversed(rest)):
            context.tracker.erase(op)


def _mapped(context: TransformContext) -> list[ir.Operation]:
    return list(filter(marks.level_of, ops.walk(context.module)))


def _remainder(
    context: TransformContext, loop: ir.Operation
) -> tuple[ir.Operation, list[ir.Operation]] | None:
    """The loop and the work after it, if it was peeled, and nothing passes between the two."""
    level, outer = marks.level_of(loop), loop.parent
    if marks.level_of(outer) != level or context.tracker.fact(loop, CloneGroup) is None:
        return None
    first, *rest = [op for op in ops.children(loop.block) if has_effects(op) or op == loop]
    if first != loop or not rest or any(len(op.results) for op in (loop, *rest)):
        return None
    while marks.level_of(outer.parent) == level:
        if any(has_effects(op) and op != outer for op in ops.children(outer.block)):
            return None
        outer = outer.parent
    shared = _buffers([loop]) & _buffers(rest)
    return None if any(ops.defined_inside(each, outer) for each in shared) else (loop, rest)


def _buffers(run: list[ir.Operation]) -> set[ir.Value]:
    touched = (access.buffer for op in run for access in effects.accesses(op))
    return {effects.underlying(buffer) for buffer in touched if buffer is not None}
