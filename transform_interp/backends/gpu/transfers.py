"""A kernel's own `nvgpu` copies. One thread of the group moves each.

Aligned pieces of 4, 8 or 16 bytes from global to shared memory go by `cp.async` where the target
has it. The rest is copied at once, which any wait allows.
"""

from mlir import ir

from ...ir import marks, transfers
from ...ir.transfers import Element, Transfer
from .bounds_checks import check_element, check_index, needs_guards
from .copies import is_aligned, piece_lengths
from .emitter import GLOBAL, SHARED, ChunkCopier, View
from .indices import Index
from .integers import Bool, Int, all_of, as_value, i32
from .values import Values


def may_become_cp_async(op: ir.Operation) -> bool:
    return op.name == transfers.ASYNC_COPY and bool(_piece_lengths(op))


def _piece_lengths(copy: ir.Operation) -> list[int]:
    lengths = piece_lengths(copy.operands[0].type.element_type)
    return [length for length in lengths if copy.attributes["dstElements"].value % length == 0]


def emit_copy(values: Values, op: ir.Operation) -> None:
    transfer, emitter = Transfer(op), values.emitter
    with values.only_if(_is_in_bounds(values, transfer)):
        sides = transfer.source, transfer.destination
        source, destination = (_run_from(values, side) for side in sides)
        read, count = (values.index(transfer.count_at(side)) for side in sides)

        def by_element() -> None:
            with values.counting(0, count) as at:
                element = values.load_if(at.less(read), source, lambda: [at])
                emitter.store(element, destination.memory, destination.position([at]))

        def by_piece(length: int) -> None:
            assert isinstance(emitter, ChunkCopier)
            for at in map(Int, range(0, count.offset, length)):
                start, end = ((view.memory, view.position([at])) for view in (source, destination))
                emitter.copy_piece(start, end, length, (read - at).maximum(0).minimum(length))

        def widest(lengths: list[int]) -> None:
            if not lengths:
                return by_element()
            length, *shorter = lengths
            aligned = all_of([is_aligned(values, view, length) for view in (source, destination)])
            values.either(aligned, lambda: by_piece(length), lambda: widest(shorter))

        spaces = source.memory.space, destination.memory.space
        has_pieces = isinstance(emitter, ChunkCopier) and spaces == (GLOBAL, SHARED)
        widest(_piece_lengths(op) if has_pieces else [])


def emit_commit_or_wait(values: Values, op: ir.Operation) -> None:
    if not isinstance(values.emitter, ChunkCopier):
        return
    if op.name == transfers.ASYNC_COMMIT:
        ir.Operation.create(marks.COMMIT)
    else:
        await_groups(max(transfers.groups_left(op), 0))


def await_groups(left: int) -> None:
    """Waits until at most this many of the thread's latest groups of copies are in flight."""
    ir.Operation.create(marks.WAIT, attributes={"n": ir.IntegerAttr.get(i32(), left)})


def _run_from(values: Values, side: Element) -> View:
    """The memory from the element on, as one row."""
    view = values.view(side.buffer)
    terms = (values.index(index) * stride for index, stride in zip(side.inputs, view.strides))
    return View(view.memory, sum(terms, view.offset), [], [Int(1)])


def _is_in_bounds(values: Values, transfer: Transfer) -> Bool:
    op = transfer.op
    if not needs_guards(op):
        return True
    guards = [_run_fits(values, transfer, transfer.destination)]
    if transfer.source_count is None:
        return all_of([*guards, _run_fits(values, transfer, transfer.source)])
    read = values.indices.of(transfer.source_count)
    guards.append(check_index(values, op, read, values.index(transfer.count) + 1))

    def source_fits() -> list[ir.Value]:
        return [as_value(_run_fits(values, transfer, transfer.source))]

    return all_of([*guards, *values.choose(Index.of(0).less(read), source_fits, [as_value(True)])])


def _run_fits(values: Values, transfer: Transfer, side: Element) -> Bool:
    view, op = values.view(side.buffer), transfer.op
    begins_inside = check_element(values, op, side.buffer, side.inputs)
    span = sum(((size - 1) * stride for size, stride in zip(view.sizes, view.strides)), Int(1))
    last = _run_from(values, side).offset - view.offset + values.index(transfer.count_at(side)) - 1
    return all_of([begins_inside, check_index(values, op, Index.of(last), span)])
