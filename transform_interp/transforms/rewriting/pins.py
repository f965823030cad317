"""Keeps clean-ups from folding away what a handle names, by hiding it behind opaque ops."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager

from mlir import ir

from ...analysis.misfolds import is_folded_wrongly
from ...ir import ops
from ...ir.structured import is_structured

# Unregistered, so MLIR assumes that it has side effects and knows nothing of its result.
PIN = "transform_interp.pin"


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
        if is_folded_wrongly(op):
            is_any_hidden = True
            for number in range(len(op.operands)):
                _hide_operand(op, number)
            _hide_results(op)
        if op in chosen:
            hide(op)
    yield
    if is_any_hidden:
        _unpin(module)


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
