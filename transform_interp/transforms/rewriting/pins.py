"""Keeps canonicalization and CSE from removing the ops that handles name.

A pin is an opaque op that passes a value through, and exists only while the passes run. Here it
hides the trip count, so that a loop of one iteration is not inlined:

    scf.for %i = %c0 to %c1 ...    ->    %end = "transform_interp.pin"(%c1)
                                         scf.for %i = %c0 to %end ...

The operands and results of ops that upstream folds wrongly are pinned too.
"""

from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager

from mlir import ir

from ...analysis.misfolds import is_folded_wrongly
from ...ir import ops
from ...ir.loop import Loop
from ...ir.structured import is_structured
from . import build

# Unregistered, so MLIR assumes that it has side effects and knows nothing of its result.
PIN = "transform_interp.pin"
# On a pin before a loop whose tensors may change their sizes, which no shape must pass through.
HIDES_SHAPE = "hides_shape"


def pinned(named: Iterable[ir.Operation], module: ir.Operation) -> AbstractContextManager[None]:
    chosen = set(named)
    chosen |= {around for op in chosen for around in ops.ancestors(op) if around.name == "scf.if"}
    return _pinning(module, chosen, _pin)


def writes_pinned(named: set[ir.Operation], module: ir.Operation) -> AbstractContextManager[None]:
    """Pins only vector writes, which folding would drop if they write back what was just read."""
    writes = {op for op in named if op.name == "vector.transfer_write"}
    return _pinning(module, writes, lambda op: _hide_operand(op, 0))


@contextmanager
def _pinning(
    module: ir.Operation, chosen: set[ir.Operation], pin: Callable[[ir.Operation], object]
) -> Iterator[None]:
    has_pins = bool(chosen)
    for op in ops.walk(module):
        if op.name == "scf.for" and (flag := Loop(op).continues) is not None:
            has_pins = True  # the flag must stay a carried value of this loop
            _pin(op)
            _hide_operand(op, ops.position(flag) + 2)
            _hide_operand(Loop(op).terminator, ops.position(flag) - 1)
        if is_folded_wrongly(op):
            has_pins = True
            for number in range(len(op.operands)):
                hidden = _hide_operand(op, number)
                if op.name == "scf.for":
                    hidden.attributes[HIDES_SHAPE] = ir.UnitAttr.get()
            _hide_results(op)
        if op in chosen:
            pin(op)
    yield
    for op in ops.walk(module) if has_pins else []:
        if op.name == PIN:
            build.replace_uses(op.results, op.operands)
            op.erase()


def _pin(op: ir.Operation) -> None:
    if op.name == "scf.for":
        _hide_operand(op, 1)
        ir.Operation.create(PIN, ip=ir.InsertionPoint.at_block_begin(ops.body(op)))
    elif op.name == "scf.while":
        _hide_operand(ops.terminator(ops.body(op)), 0)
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


def _hide_operand(op: ir.Operation, number: int) -> ir.Operation:
    value = op.operands[number]
    pin = ir.Operation.create(PIN, [value.type], [value], ip=ir.InsertionPoint(op))
    op.operands[number] = pin.result
    return pin


def _hide_results(op: ir.Operation) -> None:
    for value in op.results:
        pin = ir.Operation.create(PIN, [value.type], [value], ip=ir.InsertionPoint.after(op))
        value.replace_all_uses_except(pin.result, pin.operation)
