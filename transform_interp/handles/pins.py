"""Keeps clean-ups from folding away what a handle names, by hiding it behind opaque ops."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager

from mlir import ir

from ..payload import ops
from ..payload.slices import Slice
from ..payload.structured import is_structured

# Unregistered, so MLIR assumes that it has side effects and knows nothing of its result.
PIN = "transform_interp.pin"
_CONSTANT_FOR_EQUAL_OPERANDS = ("arith.cmpi", "arith.subi", "arith.xori")


@contextmanager
def pinned(named: Iterable[ir.Operation], module: ir.Operation) -> Iterator[None]:
    chosen = set(named)
    chosen |= {around for op in chosen for around in ops.ancestors(op) if around.name == "scf.if"}
    with _hidden(module, chosen, _pin):
        yield


@contextmanager
def writes_pinned(named: Iterable[ir.Operation], module: ir.Operation) -> Iterator[None]:
    """For the folding before bufferization, which would drop a write of what was just read."""
    writes = {op for op in named if op.name == "vector.transfer_write"}
    with _hidden(module, writes, lambda op: _hide_operand(op, 0)):
        yield


@contextmanager
def _hidden(
    module: ir.Operation, chosen: set[ir.Operation], hide: Callable[[ir.Operation], None]
) -> Iterator[None]:
    is_any_hidden = bool(chosen)
    for op in ops.walk(module):
        if _would_abort_the_folder(op):
            is_any_hidden = True
            for number in range(len(op.operands)):
                _hide_operand(op, number)
            _hide_results(op)
        elif op in chosen:
            hide(op)
    yield
    if is_any_hidden:
        _unpin(module)


def _would_abort_the_folder(op: ir.Operation) -> bool:
    if op.name == "memref.subview":
        return op.result.type.rank < op.operands[0].type.rank and _drops_doubtful_axes(Slice(op))
    # With equal operands, upstream folds these to a constant, even one of a dynamic shape.
    if op.name not in _CONSTANT_FOR_EQUAL_OPERANDS or not ops.is_tensor(op.results[0]):
        return False
    return not op.results[0].type.has_static_shape


def _drops_doubtful_axes(part: Slice) -> bool:
    """If a subview keeps an axis of size 1, upstream tells by the strides which others it drops.

    That fails for a subview that has steps, and where a kept axis has the stride of a dropped one.
    """
    sizes = [size if isinstance(size, int) else ops.constant(size) for size in part.sizes]
    strides = part.whole.type.get_strides_and_offset()[0]
    units = [axis for axis in part.kept if sizes[axis] == 1]
    dropped = [axis for axis in range(len(sizes)) if axis not in part.kept]
    return bool(units) and (
        not part.is_dense
        or any(
            strides[kept] == strides[other]
            and set(sizes[min(kept, other) : max(kept, other)]) != {1}
            for kept in units
            for other in dropped
        )
    )


def _unpin(module: ir.Operation) -> None:
    for op in ops.walk(module):
        if op.name == PIN:
            for result in op.results:
                result.replace_all_uses_with(op.operands[0])
            op.erase()


def _pin(op: ir.Operation) -> None:
    if op.name == "scf.for":
        _hide_operand(op, 1)
        ir.Operation.create(PIN, ip=ir.InsertionPoint.at_block_begin(ops.body(op)))
    elif op.name == "scf.if":
        ir.Operation.create(PIN, ip=ir.InsertionPoint.after(op))  # or neighbours would merge
    elif op.name in ops.ALLOCATIONS:
        ir.Operation.create(PIN, operands=[op.result], ip=ir.InsertionPoint.after(op))
    elif op.name in ops.TENSOR_ALLOCATIONS or op.name in ("vector.transfer_write", "tensor.insert"):
        if op.name == "tensor.pad":
            op.attributes["nofold"] = ir.UnitAttr.get()
        elif op.name == "vector.transfer_write":
            _hide_operand(op, 0)
        _hide_results(op)
    elif is_structured(op):
        if op.name == "linalg.generic":
            _hide_operand(ops.terminator(ops.body(op)), 0)  # or an identity op would fold
        _hide_results(op)


def _hide_operand(op: ir.Operation, number: int) -> None:
    value = op.operands[number]
    pin = ir.Operation.create(PIN, [value.type], [value], ip=ir.InsertionPoint(op))
    op.operands[number] = pin.result


def _hide_results(op: ir.Operation) -> None:
    for value in op.results:
        pin = ir.Operation.create(PIN, [value.type], [value], ip=ir.InsertionPoint.after(op))
        value.replace_all_uses_except(pin.result, pin.operation)
