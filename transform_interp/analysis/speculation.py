"""Whether an op can run for an iteration that the kernel might never reach, and not fault.

Only the bounds of the loops around it, and tests of indices, are taken for granted.
"""

from collections.abc import Iterator

from mlir import ir

from ..ir import op_models, ops, places
from ..ir.slices import Slice
from ..ir.structured import Structured, is_structured
from . import effects
from .constraints import Execution, System
from .elements import element_span, stops_at_view_end
from .linear import Linear, linear, size_of, sizes_of
from .traps import may_trap

_Condition = tuple[Linear, Linear]  # the first is at most the second
_NEVER = Linear(1), Linear()
_KEEP_ELEMENTS = ("memref.transpose", "memref.memory_space_cast", "memref.collapse_shape")


def may_fault(op: ir.Operation) -> bool:
    """Ignores the ops in its regions."""
    if may_trap(op):
        return True
    conditions = [c for access in effects.own_accesses(op) for c in _in_bounds(op, access.buffer)]
    if op.name in ops.ALLOCATIONS:
        conditions += [(Linear(), size) for size in sizes_of(op.result)]
    return any(_may_fail(op, condition) for condition in [*conditions, *_sizes_agree(op)])


def _may_fail(op: ir.Operation, condition: _Condition) -> bool:
    excess = condition[0] - condition[1]
    if excess.constant is not None:
        return excess.constant > 0
    run = Execution(system := System(), [])
    run.reaches(op)
    system.add(f"{run(excess)} > 0")
    system.add(
        *(f"{name} >= 0" for (atom, _), name in system.names.items() if atom.axis is not None)
    )
    return system.may_hold()


def _in_bounds(op: ir.Operation, view: ir.Value | None) -> Iterator[_Condition]:
    if view is None or not ops.is_ranked(view):
        yield _NEVER
        return
    if op.name in op_models.LOADS_AND_STORES and (span := element_span(op, view, exactly=False)):
        for offset, size, extent in zip(*span, sizes_of(view)):
            yield from [
                (Linear(), offset),
                (offset + (1 if stops_at_view_end(op) else size), extent),
            ]
    elif not is_structured(op) and op.name not in ("memref.copy", "memref.dealloc"):
        yield _NEVER
    for maker, source in effects.view_chain(view):
        yield from _within_source(maker, source)


def _within_source(op: ir.Operation, source: ir.Value) -> Iterator[_Condition]:
    if op.name == "memref.subview":
        part = Slice(op)
        for axis, (offset, size) in enumerate(
            zip(map(linear, part.offsets), map(linear, part.sizes))
        ):
            stride = ops.constant(part.strides[axis]) or 0
            yield from [(Linear(1), Linear(stride)), (Linear(), offset), (Linear(), size)]
            yield offset + (size - 1) * stride + 1, size_of(source, axis)
    elif op.name == "memref.cast" and ops.is_ranked(source) and ops.is_ranked(op.result):
        for pair in zip(sizes_of(source), sizes_of(op.result)):
            yield from _equal(*pair)
    elif op.name not in _KEEP_ELEMENTS and not places.is_built_by_statement(op):
        yield _NEVER  # a view that a statement makes, such as a slot, fits by construction


def _sizes_agree(op: ir.Operation) -> Iterator[_Condition]:
    if op.name == "memref.copy" and all(map(ops.is_ranked, op.operands)):
        for pair in zip(*map(sizes_of, op.operands)):
            yield from _equal(*pair)
    elif is_structured(op):
        linalg = Structured(op)
        if any(subscript.dimension is None for row in linalg.subscripts for subscript in row):
            yield _NEVER
        for dimension in range(linalg.rank):
            sizes = [size_of(linalg.operands[n], axis) for n, axis in linalg.sources_of(dimension)]
            yield from (condition for size in sizes for condition in _equal(sizes[0], size))


def _equal(left: Linear, right: Linear) -> list[_Condition]:
    return [(left, right), (right, left)]
