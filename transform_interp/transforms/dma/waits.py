"""Finds where to wait for a copy that no pipeline moves.

The rule: a transfer is awaited just before the first op that may touch what it writes, or write
what it reads. It may stay in flight past the end of a branch, and into a loop's next iteration:

    for i:                         for i:
        copy x[i] to a                 start a
        c = f(a)              ->       wait c, if it is in flight;  wait a
        copy c to y[i]                 c = f(a)
                                       start c
                                   wait c, if it is in flight

It never outlasts a buffer's life, or any other kind of region, which another thread may run.
"""

from dataclasses import dataclass

from mlir import ir

from ...analysis import dependence, effects
from ...analysis.aliasing import Aliasing
from ...analysis.dependence import Dependences
from ...analysis.effects import Access
from ...ir import ops
from ...ir.loop import Loop


@dataclass(frozen=True)
class Waits:
    """A wait goes before each op of `in_loops`, and before `last`, which follows `outermost`: the
    copy, or an op around it."""

    outermost: ir.Operation
    in_loops: list[ir.Operation]
    last: ir.Operation


def find_waits(aliasing: Aliasing, copy: ir.Operation) -> Waits:
    moved, in_loops, op = effects.own_accesses(copy), list[ir.Operation](), copy
    allocations = [root.allocation for a in moved for root in aliasing.roots(a.buffer)]
    while True:
        *body, end = ops.children(op.block)
        later, parent = body[body.index(op) + 1 :], op.parent
        if (use := first_use(aliasing, moved, op, later)) is not None:
            return Waits(op, in_loops, use)
        is_loop = parent.name == "scf.for" and Loop(parent).continues is None
        is_local = any(made is not None and ops.contains(parent, made) for made in allocations)
        if is_local or not (is_loop or parent.name == "scf.if"):
            return Waits(op, in_loops, end)
        if is_loop:
            other = Dependences([parent], dependence.in_other_iterations([Loop(parent)]))
            if (use := next((o for o in body if _meets(aliasing, other, moved, o)), None)) in later:
                return Waits(op, in_loops, use)
            if use is not None:
                if not any(map(_accesses, body[: body.index(use)])):  # nothing would overlap
                    return Waits(op, in_loops, end)
                in_loops.append(use)
        op = parent


def first_use(
    aliasing: Aliasing, moved: list[Access], holder: ir.Operation, later: list[ir.Operation]
) -> ir.Operation | None:
    """The first of the `later` ops that must follow the wait for a copy in `holder`."""
    for op in later:
        if _meets(aliasing, Dependences([holder, op], dependence.anywhere), moved, op):
            return op
    return None


def _meets(
    aliasing: Aliasing, dependences: Dependences, moved: list[Access], op: ir.Operation
) -> bool:
    if op.name == ops.MARK and not len(op.operands):  # a buffer gives up its bytes in an arena
        return True
    pairs = ((one, other) for other in _accesses(op) for one in moved)
    return any(aliasing.conflict(*p) and dependences.may_touch_same_element(*p) for p in pairs)


def _accesses(op: ir.Operation) -> list[Access]:
    """Leaves out the reports of a build for `check`, which must test the real build's waits."""

    def is_report(call: ir.Operation) -> bool:
        return call.name == "func.call" and ops.callee_name(call).startswith("transform_interp_")

    return [a for a in effects.accesses(op) if a.buffer is not None or not is_report(a.op)]
