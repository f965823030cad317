"""Loops for the linalg ops and copies that the schedule left alone.

These keep the order of every reduction, so they never change a result.
"""

from contextlib import ExitStack
from functools import partial

from mlir import ir

from ...analysis import effects
from ...analysis.aliasing import Aliasing
from ...analysis.bounds import constant_bound
from ...analysis.linear import Linear, sizes_of
from ...payload import ops
from ...payload.structured import Structured, is_structured
from ...rewriting import build, tiling
from ...vectorizing.lanes import Lanes
from .host import Target

_SHORT_ROW_VECTORS = 16


def prepare_loops(entry: ir.Operation, target: Target) -> None:
    found = [op for op in ops.walk(entry.parent) if op.name == "memref.copy" or is_structured(op)]
    for op in reversed(found):  # inner ops first, as the outer ones may be erased
        if op.name == "memref.copy" and all(map(ops.is_ranked, op.operands)):
            if all(map(ops.has_plain_layout, op.operands)):
                continue  # becomes memcpy
            with ir.InsertionPoint(op), op.location:  # any other would call a slow library routine
                copy = build.copy(*op.operands)
            op.erase()
            op = copy
        if is_structured(op) and _operands_are_separate(op, entry):
            with ir.InsertionPoint(op), op.location:
                if op.name == "linalg.copy" and _has_contiguous_rows(op):
                    _copy_by_vectors(op, target)
                else:
                    _put_output_rows_innermost(Structured(op))


def _operands_are_separate(op: ir.Operation, entry: ir.Operation) -> bool:
    """Without assuming anything about the arguments."""
    assumed: set[tuple[int, int]] = set()
    aliasing, touched = Aliasing(entry, assumed), effects.accesses(op)
    pairs = [(a, b) for number, a in enumerate(touched) for b in touched[:number]]
    own_writes = all(access.op == op for access in touched if access.writes)
    return own_writes and not any(aliasing.conflict(*pair) for pair in pairs) and not assumed


def _has_contiguous_rows(copy: ir.Operation) -> bool:
    if len(copy.operands) != 2 or not all(map(ops.is_memref, copy.operands)):
        return False
    source, target = (operand.type for operand in copy.operands)
    element = source.element_type
    is_number = isinstance(element, ir.IntegerType | ir.FloatType)
    whole_bytes = is_number and element.width in (8, 16, 32, 64)
    strided = all(map(ops.is_strided, copy.operands))
    if not (whole_bytes and strided and element == target.element_type):
        return False
    return all(kind.get_strides_and_offset()[0][-1:] == [1] for kind in (source, target))


def _copy_by_vectors(copy: ir.Operation, target: Target) -> None:
    source, destination = copy.operands
    count, length = (
        target.vector_bytes * 8 // source.type.element_type.width,
        sizes_of(destination)[-1],
    )
    most = constant_bound(length)
    if length.terms and most is not None and 0 < most <= _SHORT_ROW_VECTORS * count:
        # A short row is most often as long as it can be, and then needs no loop and no test.
        full = build.compare("eq", build.index(length), build.constant(most))
        fixed, any_length = (partial(_copy_rows, copy, n, count) for n in (Linear(most), length))
        build.branch(full, fixed, any_length)
    else:
        _copy_rows(copy, length, count)
    copy.erase()


def _copy_rows(copy: ir.Operation, length: Linear, count: int) -> list[ir.Value]:
    source, destination = copy.operands
    axis = source.type.rank - 1
    row: list[ir.Value] = []

    def move(column: ir.Value, valid: ir.Value | None) -> None:
        lanes, at = Lanes(axis, count, valid), [*row, column]
        lanes.transfer_to(lanes.transfer_from(source, at, axis), destination, at, axis)

    whole = build.quotient(length, count) * count
    left = build.index(length - whole)
    with ExitStack() as nest:
        for size in [build.index(size) for size in sizes_of(destination)[:-1]]:
            row.append(nest.enter_context(build.inside(build.loop(0, size, 1))).induction)
        with build.inside(build.loop(0, whole, count)) as columns:
            move(columns.induction, None)
        with build.only_if(build.compare("ne", left, build.constant(0))):
            move(build.index(whole), left)
    return []


def _put_output_rows_innermost(linalg: Structured) -> None:
    """Run reductions outside the output's last axis, which LLVM can then vectorize."""
    subscripts = linalg.subscripts[linalg.outputs.start]
    inner = subscripts[-1].dimension if subscripts else None
    if inner is None or inner in linalg.reductions or all(d < inner for d in linalg.reductions):
        return
    uses = [axes for axes in linalg.subscripts if any(inner in s.coefficients for s in axes)]
    others = [d for d in range(linalg.rank) if d != inner]
    contiguous = all(inner in axes[-1].coefficients for axes in uses)
    if contiguous and all(tiling.unsliceable_operand(linalg, d) is None for d in others):
        for dimension in others:
            tiling.tile_dimension(linalg.op, dimension, 1)
