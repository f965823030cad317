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
    source, target = (operand.type for operand in copy.operands)
    element = source.element_type
    is_number = isinstance(element, ir.IntegerType | ir.FloatType)
    whole_bytes = is_number and element.width in (8, 16, 32, 64)
    strided = all(map(ops.is_strided, copy.operands))
    if not (whole_bytes and strided and element == target.element_type):
        return False
    return all(kind.get_strides_and_offset()[0][-1:] == [1] for kind in (source, target))


def copy_by_vectors(copy: ir.Operation, host: Host) -> None:
    source, destination = copy.operands
    count, length = (
        host.vector_bytes * 8 // source.type.element_type.width,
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
    row: list[ir.Value] = []

    def move(column: ir.Value, valid: ir.Value | None) -> None:
        lanes, at = Lanes(len(row), count, valid), [*row, column]
        lanes.transfer_to(lanes.transfer_from(source, at, len(row)), destination, at, len(row))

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
