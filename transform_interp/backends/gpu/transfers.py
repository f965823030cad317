"""A kernel's own `nvgpu` copies. One thread of the group moves each.

Whole, aligned chunks from global to shared memory go by `cp.async` where the target has it. The
rest is copied at once, which any wait allows.
"""

from mlir import ir

from ...ir import marks, ops, transfers
from ...ir.transfers import Element, Transfer
from .bounds_checks import check_element, check_index, needs_guards
from .emitter import CHUNK_BYTES, GLOBAL, SHARED, ChunkCopier, View
from .indices import Index
from .integers import Bool, Int, all_of, as_value, i32
from .values import Values


def may_become_cp_async(op: ir.Operation) -> bool:
    """Whether the op is a copy of whole chunks."""
    if op.name != transfers.ASYNC_COPY:
        return False
    size = ops.element_bytes(op.operands[0].type.element_type) or 1
    return op.attributes["dstElements"].value * size % CHUNK_BYTES == 0


def emit_copy(values: Values, op: ir.Operation) -> None:
    transfer = Transfer(op)
    with values.only_if(_is_in_bounds(values, transfer)):
        sides = transfer.source, transfer.destination
        source, destination = (_run_from(values, side) for side in sides)
        read, count = (values.index(transfer.count_at(side)) for side in sides)
        width, emitter = destination.memory.chunk_elements, values.emitter

        def by_element() -> None:
            with values.counting(0, count) as at:
                element = values.load_if(at.less(read), source, lambda: [at])
                emitter.store(element, destination.memory, destination.position([at]))

        def by_chunk() -> None:
            assert isinstance(emitter, ChunkCopier)
            for at in map(Int, range(0, count.offset, width)):
                read_at, write_at = source.position([at]), destination.position([at])
                emitter.copy_chunk(source.memory, read_at, destination.memory, write_at, True)

        is_whole: Bool = False
        spaces = source.memory.space, destination.memory.space
        if isinstance(emitter, ChunkCopier) and spaces == (GLOBAL, SHARED):
            terms = source.offset, destination.offset, count
            aligned = [emitter.is_aligned(source.memory), *((t % width).equals(0) for t in terms)]
            is_whole = all_of([*aligned, read.equals(count)])
        values.either(is_whole, by_chunk, by_element)


def emit_commit_or_wait(values: Values, op: ir.Operation) -> None:
    if not isinstance(values.emitter, ChunkCopier):
        return
    if op.name == transfers.ASYNC_COMMIT:
        ir.Operation.create(marks.COMMIT)
    else:
        left = ir.IntegerAttr.get(i32(), max(transfers.groups_left(op), 0))
        ir.Operation.create(marks.WAIT, attributes={"n": left})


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
