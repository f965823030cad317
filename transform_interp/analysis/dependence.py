"""Whether two accesses to one buffer, in given iterations, may touch the same element."""

import math
from collections.abc import Callable, Sequence

from mlir import ir

from ..ir import layouts, op_models, ops
from ..ir.loop import Loop
from ..ir.reshapes import MEMREF_RESHAPES, Reshape
from ..ir.slices import Slice
from . import effects
from .constraints import Execution, System
from .effects import Access
from .elements import Span, element_span
from .linear import Linear, sizes_of
from .transfer_spans import moved_span

_SAME_INDICES = ("memref.cast", "memref.memory_space_cast", "memref.assume_alignment", ops.DISTINCT)
# Gives a constraint, in isl's syntax, on the iterations in which the two accesses run.
Relation = Callable[[Execution, Execution], str]


def anywhere(first: Execution, second: Execution) -> str:
    return "true"


def later(loop: Loop) -> Relation:
    """The first access runs in a later iteration of `loop` than the second."""

    def relation(first: Execution, second: Execution) -> str:
        one, other, step = first(loop.induction), second(loop.induction), first(loop.step)
        return "true" if loop.unsigned else f"{one} >= {other} + {step} and {one} > {other}"

    return relation


def later_by_at_most(loop: Loop, iterations: int) -> Relation:
    def relation(first: Execution, second: Execution) -> str:
        gap, step = f"{first(loop.induction)} - {second(loop.induction)}", first(loop.step)
        return "true" if loop.unsigned else f"{step} <= {gap} <= {iterations} * {step}"

    return relation


def in_other_iterations(loops: Sequence[Loop]) -> Relation:
    """The accesses run in different iterations of the nest `loops`, given outermost first."""

    def relation(first: Execution, second: Execution) -> str:
        if any(loop.unsigned for loop in loops):
            return "true"
        cases, same = [], "true"
        for loop in loops:  # in the outermost loop that differs, both have the same step
            one, other, step = first(loop.induction), second(loop.induction), first(loop.step)
            cases.append(f"({same} and ({one} >= {other} + {step} or {other} >= {one} + {step}))")
            same += f" and {one} = {other}"
        return " or ".join(cases) or "false"

    return relation


class Dependences:
    """Answers dependence queries, and caches them, so the IR must not change between queries."""

    def __init__(self, varying: Sequence[ir.Operation], relation: Relation) -> None:
        """Values defined inside `varying` may differ between the two accesses."""
        self.varying, self.relation = varying, relation
        self._views_meet: dict[tuple[ir.Value, ir.Value], bool] = {}

    def may_touch_same_element(self, first: Access, second: Access) -> bool:
        views = first.buffer, second.buffer
        if not all(view is not None and ops.is_ranked(view) for view in views):
            return True
        # A vectorized op has many accesses to one view, so whole views are compared first.
        if views not in self._views_meet:
            self._views_meet[views] = self._solve(views, (None, None))
        return self._views_meet[views] and self._solve(views, (first, second))

    def _solve(self, views: Sequence[ir.Value], accesses: Sequence[Access | None]) -> bool:
        system, runs, elements = System(), [], []
        for view, access in zip(views, accesses):
            runs.append(run := Execution(system, self.varying))
            span = None if access is None else _touched(run, access)
            offsets, sizes = span or ([Linear()] * view.type.rank, sizes_of(view))
            element = [system.variable() for _ in sizes]
            for index, offset, size in zip(element, offsets, sizes):
                system.add(f"{run(offset)} <= {index} < {run(offset + size)}")
            elements.append(_in_base(run, view, element))
        (base, one), (other_base, other) = elements
        if base != other_base or runs[0].owns(base) or not _has_distinct_elements(base):
            return True
        system.add(self.relation(*runs), *(f"{a} = {b}" for a, b in zip(one, other)))
        return system.may_hold()


def _touched(run: Execution, access: Access) -> Span | None:
    """A box of the access's view that holds all that it touches, if one is known."""
    run.reaches(op := access.op)
    if access.side is not None:
        return moved_span(access.side, exactly=False)
    is_plain = op.name in op_models.LOADS_AND_STORES
    return element_span(op, access.buffer, exactly=False) if is_plain else None


def _in_base(run: Execution, view: ir.Value, element: list[str]) -> tuple[ir.Value, list[str]]:
    """The buffer that `view` is made from, and the indices that `element` has in it."""
    for op, source in effects.view_chain(view):
        outer = _in_source(run, op, element) if ops.is_ranked(source) else None
        if outer is None:
            break
        view, element = source, outer
    return view, element


def _in_source(run: Execution, op: ir.Operation, element: list[str]) -> list[str] | None:
    if op.name in _SAME_INDICES:
        return element
    if op.name == "memref.subview":
        part = Slice(op)
        strides = [ops.constant(stride) for stride in part.strides]
        inner = dict(zip(part.kept, element))
        if None in strides:
            return None
        return [
            f"({run(offset)} + {stride} * {inner.get(axis, 0)})"
            for axis, (offset, stride) in enumerate(zip(part.offsets, strides))
        ]
    if op.name == "memref.transpose":
        order = [axis.position for axis in op.attributes["permutation"].value.results]
        return [element[order.index(axis)] for axis in range(len(order))]
    return _through_reshape(run, Reshape(op), element) if op.name in MEMREF_RESHAPES else None


def _through_reshape(run: Execution, reshape: Reshape, element: list[str]) -> list[str] | None:
    shape, groups = reshape.expanded.type.shape, reshape.groups
    if not groups or any(shape[axis] < 0 for group in groups for axis in group[1:]):
        return None
    expanded = element if reshape.expands else [run.system.variable() for _ in shape]
    collapsed = []
    for group in groups:
        weights = [math.prod(shape[a] for a in group[n + 1 :]) for n in range(len(group))]
        collapsed.append(f"({' + '.join(f'{w} * {expanded[a]}' for w, a in zip(weights, group))})")
        run.system.add(*(f"0 <= {expanded[axis]} < {shape[axis]}" for axis in group[1:]))
    if reshape.expands:
        return collapsed
    run.system.add(*(f"{a} = {b}" for a, b in zip(collapsed, element)))
    return expanded


def _has_distinct_elements(buffer: ir.Value) -> bool:
    """Whether different indices mean different addresses. A call checks this for the arguments
    that the kernel writes."""
    holder = ops.scope(buffer)
    public = holder.name == "func.func" and "sym_visibility" not in holder.attributes
    if ops.has_plain_layout(buffer) or (public and buffer.owner == ops.body(holder)):
        return True
    return layouts.is_one_to_one(buffer.type)
