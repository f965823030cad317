"""Which ops may fail, or never end, when they are given values that the kernel would not give."""

from collections.abc import Iterable

from mlir import ir

from ..ir import affine, ops
from . import effects

SIGNED_DIVISIONS = frozenset(
    [f"arith.{kind}si" for kind in ("div", "rem", "ceildiv", "floordiv")]
    + [f"index.{kind}s" for kind in ("div", "rem", "ceildiv", "floordiv")]
)
DIVISIONS = SIGNED_DIVISIONS | {
    name for kind in ("div", "rem", "ceildiv") for name in (f"arith.{kind}ui", f"index.{kind}u")
}
_AFFINE = ("affine.apply", "affine.min", "affine.max")
# What is known of an affine expression, from the safest to the one that may divide by zero.
_CONSTANT, _VARIABLE, _UNSAFE = range(3)
_ALWAYS = (
    *("math.ipowi", "affine.delinearize_index"),  # each divides
    *("tensor.extract", "tensor.extract_slice", "scf.while", "func.call_indirect"),
)


def may_trap(op: ir.Operation) -> bool:
    """Of the op itself, leaving aside its regions, its callee and its accesses to memory."""
    if op.name in DIVISIONS:
        return (ops.constant(op.operands[1]) or 0) <= 0
    if op.name in _AFFINE:
        map_, inputs = op.attributes["map"].value, [_VARIABLE] * len(op.operands)
        return _UNSAFE in affine.fold(map_, inputs, lambda _: _CONSTANT, _combine)
    return op.name in _ALWAYS or (op.name == "scf.for" and ops.constant(op.operands[2]) is None)


def _combine(operator: str, left: int, right: int) -> int:
    divides_by_a_value = operator not in ("addi", "muli") and right != _CONSTANT
    return _UNSAFE if divides_by_a_value else max(left, right, _VARIABLE)


def first_unsafe(
    found: Iterable[ir.Operation], calling: tuple[ir.Operation, ...] = ()
) -> ir.Operation | None:
    """An op among these, or in a function that they call, that may trap or touches memory."""
    for op in found:
        if op.name == "func.call" and ops.has_body(callee := ops.callee_of(op)):
            if callee in calling:
                return op  # the recursion might not end
            if (inner := first_unsafe(ops.walk(callee), (*calling, callee))) is not None:
                return inner
        elif may_trap(op) or effects.own_accesses(op):
            return op
    return None
