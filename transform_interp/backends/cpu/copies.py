"""Copies between buffers whose rows are contiguous, a vector at a time."""

from contextlib import ExitStack
from functools import partial

from mlir import ir

from ...analysis.bounds import constant_bound
from ...analysis.linear import Linear, sizes_of
from ...ir import ops
from ...program.host import Host
from ...transforms.rewriting import build
from ...transforms.vectorizing.lanes import Lanes

_SHORT_ROW_VECTORS = 16


def has_contiguous_rows(copy: ir.Operation) -> bool:
    if len(copy.operands) != 2 or not all(map(ops.is_memref, copy.operands)):
        return False
    source, destination = (operand.type for operand in copy.operands)
    element = source.element_type
    is_number = isinstance(element, ir.IntegerType | ir.FloatType)
    if not (is_number and element.width in (8, 16, 32, 64) and element == destination.element_type):
        return False
    strided = all(map(ops.is_strided, copy.operands))
    return strided and all(t.get_strides_and_offset()[0][-1:] == [1] for t in (source, destination))


def copy_by_vectors(copy: ir.Operation, host: Host) -> None:
    source, destination = copy.operands
    width = host.vector_bytes * 8 // source.type.element_type.width
    length = sizes_of(destination)[-1]
    bound = constant_bound(length)
    if length.terms and bound is not None and 0 < bound <= _SHORT_ROW_VECTORS * width:
        # A short row usually has its maximum length, for which it needs no loop and no mask.
        full = build.compare("eq", build.index(length), build.constant(bound))
        fixed, any_length = (partial(_copy_rows, copy, n, width) for n in (Linear(bound), length))
        build.branch(full, fixed, any_length)
    else:
        _copy_rows(copy, length, width)
    copy.erase()


def _copy_rows(copy: ir.Operation, length: Linear, width: int) -> list[ir.Value]:
    source, destination = copy.operands
    row: list[ir.Value] = []

    def move(column: ir.Value, valid: ir.Value | None) -> None:
        lanes, at = Lanes(len(row), width, valid), [*row, column]
        lanes.transfer_to(lanes.transfer_from(source, at, len(row)), destination, at, len(row))

    whole = build.quotient(length, width) * width
    remainder = build.index(length - whole)
    with ExitStack() as nest:
        for size in [build.index(size) for size in sizes_of(destination)[:-1]]:
            row.append(nest.enter_context(build.inside(build.loop(0, size, 1))).induction)
        with build.inside(build.loop(0, whole, width)) as columns:
            move(columns.induction, None)
        with build.only_if(build.compare("ne", remainder, build.constant(0))):
            move(build.index(whole), remainder)
    return []
