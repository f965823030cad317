"""Makes one plan of the ops in a `map_rows` loop, so that no value passes through memory.

An operand that an earlier op wrote gets that op's result as its source. Only the last result in
each buffer from outside the loop is stored. Dimensions that index the same axis of a buffer become
one axis of the plan, so an op needs an earlier op's result only at its own row and column.
"""

from collections.abc import Hashable
from itertools import product

from mlir import ir

from ....analysis import effects
from ....analysis.aliasing import Aliasing
from ....analysis.effects import Access
from ....analysis.windows import Window, window_of
from ....ir import marks, ops
from ....ir.reshapes import MEMREF_RESHAPES, Reshape
from ....ir.structured import Structured, is_structured
from ....support.errors import Refusal
from ..nests import Nest, has_assertion, has_effects, row_settings
from .plans import Result, RowPlan, Step, combiners, is_unit, plain_axes

_FIX = "move the op out of the loop, or use map_blocks"


def fused_plan(nest: Nest, aliasing: Aliasing) -> RowPlan | None:
    """None if the nest is not one of `map_rows`."""
    if nest.level != marks.BLOCKS or (settings := row_settings(nest.loops[0].op)) is None:
        return None
    boxes, steps = _Boxes(), []
    for op in filter(has_effects, ops.children(nest.body)):
        if _is_step(op):
            linalg = Structured(op)
            shaped = [(n, v) for n, v in enumerate(linalg.operands) if ops.is_memref(v)]
            steps.append(Step(linalg, [], {n: boxes.number(v) for n, v in shaped}, []))
    _check_memory(nest, steps, boxes, aliasing)
    _find_axes(steps)
    _find_sources(steps, nest.loops[0].op)
    reduced = [[a for d in s.linalg.reductions if (a := s.axes[d]) is not None] for s in steps]
    axes = list(dict.fromkeys(a for step in reversed(steps) for a in step.axes if a is not None))
    columns = next(filter(None, reduced), axes[-1:])
    plan = RowPlan(
        steps, [axis for axis in axes if axis not in columns], columns, held=settings.elements
    )
    for step, own in zip(steps, reduced):
        _check_step(plan, step, own)
    return plan


def _is_step(op: ir.Operation) -> bool:
    if op.name in ("memref.load", "cf.assert", *ops.ALLOCATIONS):
        return False
    if not is_structured(op) or marks.REGISTERS in op.attributes:
        cause = "a loop over rows can hold only linalg ops that are not tiled or vectorized further"
        raise Refusal(cause, fix="use map_blocks", op=op)
    if has_assertion(op) or any(a.writes and a.op != op for a in effects.accesses(op)):
        raise Refusal("the op's body has side effects", fix=_FIX, op=op)
    return True


class _Boxes:
    """Numbers the distinct boxes of memory."""

    def __init__(self) -> None:
        self.windows: list[Window] = []

    def number(self, buffer: ir.Value) -> int:
        window = _without_unit_reshapes(buffer)[0]
        if not any(map(window.same_box, self.windows)):
            self.windows.append(window)
        return list(map(window.same_box, self.windows)).index(True)


def _without_unit_reshapes(buffer: ir.Value) -> tuple[Window, list[int | None]]:
    """The buffer's box, and the box's axis for each of its own, which a new unit axis lacks."""
    window = window_of(buffer)
    op = ops.producer(window.base, *MEMREF_RESHAPES)
    if op is not None and window.same_box(Window.whole(window.base)):
        reshape = Reshape(op)
        long = [[a for a in g if reshape.expanded.type.shape[a] != 1] for g in reshape.groups]
        if all(len(axes) <= 1 for axes in long):
            pairs = [(axes[0], collapsed) for collapsed, axes in enumerate(long) if axes]
            in_source = dict(pair if reshape.expands else pair[::-1] for pair in pairs)
            box, axes = _without_unit_reshapes(reshape.source)
            return box, [axes[in_source[a]] if a in in_source else None for a in window.kept]
    return window, list(window.kept)


def _check_memory(nest: Nest, steps: list[Step], boxes: _Boxes, aliasing: Aliasing) -> None:
    """What the loop writes may be touched only as the same box, and with plain subscripts."""
    written = [(step, n) for step in steps for n in step.linalg.outputs]
    operands = [(step, n) for step in steps for n in step.buffers]
    loads = [a for a in effects.accesses(nest.loops[-1].op) if not is_structured(a.op)]
    for step, n in written:
        write = _access(step, n)
        for load in (a for a in loads if a.reads and aliasing.conflict(write, a)):
            raise Refusal("this op reads single elements of a row's result", fix=_FIX, op=load.op)
    for (step, n), (other, m) in product(written, operands):
        if step.buffers[n] == other.buffers[m]:
            is_valid = plain_axes(other.linalg, m) is not None
        else:
            is_valid = not aliasing.conflict(_access(step, n), _access(other, m))
            first, second = (window_of(s.linalg.operands[k]) for s, k in ((step, n), (other, m)))
            is_valid = is_valid or first.disjoint(second)
        if not is_valid:
            cause = f"operand {m} is a shifted, reshaped or partial view of what the loop writes"
            raise Refusal(cause, fix=_FIX, op=other.linalg.op)


def _access(step: Step, operand: int) -> Access:
    linalg = step.linalg
    return Access(linalg.op, linalg.operands[operand], True, operand in linalg.outputs)


def _find_axes(steps: list[Step]) -> None:
    leaders: dict[Hashable, Hashable] = {}

    def leader(member: Hashable) -> Hashable:
        while member in leaders:
            member = leaders[member]
        return member

    for step in steps:
        for n, box in step.buffers.items():
            in_box = _without_unit_reshapes(step.linalg.operands[n])[1]
            for axis, d in (plain_axes(step.linalg, n) or {}).items():
                one, other = leader((step, d)), leader((box, in_box[axis]))
                if in_box[axis] is not None and one != other:
                    leaders[one] = other
    dimensions = [(step, d) for step in steps for d in range(step.linalg.rank)]
    units = {leader((step, d)) for step, d in dimensions if is_unit(step.linalg, d)}
    distinct = [each for each in dict.fromkeys(map(leader, dimensions)) if each not in units]
    for step, d in dimensions:
        own = None if leader((step, d)) in units else distinct.index(leader((step, d)))
        if own is not None and own in step.axes:
            cause = "the op needs other elements of a row than those at its own column"
            raise Refusal(cause, fix=_FIX, op=step.linalg.op)
        step.axes.append(own)


def _find_sources(steps: list[Step], launch: ir.Operation) -> None:
    def is_temporary(step: Step, operand: int) -> bool:
        allocation = ops.producer(
            effects.underlying(step.linalg.operands[operand]), *ops.ALLOCATIONS
        )
        return allocation is not None and ops.contains(launch, allocation)

    latest: dict[Hashable, Result] = {}
    for step in steps:
        for n, box in step.buffers.items():
            if step.linalg.reads(n) and (box in latest or is_temporary(step, n)):
                step.sources[n] = latest.get(box)
        latest |= {step.buffers[n]: Result(step, n) for n in step.linalg.outputs}
    for step, n in latest.values():
        if not is_temporary(step, n):
            step.stored.append(n)


def _check_step(plan: RowPlan, step: Step, reduced: list[int]) -> None:
    op = step.linalg.op
    if reduced:
        step.kinds = combiners(step.linalg)
        if not step.kinds:
            cause = "the result of this reduction depends on the order of its terms"
            raise Refusal(cause, fix=_FIX, op=op)
        if set(reduced) != set(plan.columns):
            cause = "this op reduces along other dimensions than the loop's first reduction"
            raise Refusal(cause, fix=_FIX, op=op)
        if not any(set(reduced) <= set(step.axes_of(n)) for n in step.buffers):
            raise Refusal("no operand of this reduction has a whole row", fix=_FIX, op=op)
    for n in step.stored:
        if set(step.axes_of(n)) not in ({*plan.rows}, {*plan.rows, *plan.columns}):
            cause = (
                f"operand {n} has neither one element for each row, nor one for each column of it"
            )
            raise Refusal(cause, fix=_FIX, op=op)
