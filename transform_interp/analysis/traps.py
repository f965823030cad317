"""Which ops may fail, or never end, if they run on values that the kernel never gives them."""

from collections.abc import Iterable

from mlir import ir

from ..ir import affine, op_models, ops
from . import effects

_SIGNED, _UNSIGNED = ("div", "rem", "ceildiv", "floordiv"), ("div", "rem", "ceildiv")
SIGNED_DIVISIONS = frozenset(op for name in _SIGNED for op in (f"arith.{name}si", f"index.{name}s"))
DIVISIONS = SIGNED_DIVISIONS.union(*((f"arith.{name}ui", f"index.{name}u") for name in _UNSIGNED))
_MAY_TRAP = (
    *("math.ipowi", "affine.delinearize_index"),  # each divides
    *("tensor.extract", "tensor.extract_slice", "scf.while", "func.call_indirect"),
)


def may_trap(op: ir.Operation) -> bool:
    """Whether the op itself may trap, ignoring its regions, its callee and its memory accesses."""
    if (model := op_models.added(op)) is not None:
        return model.like in (*DIVISIONS, *_MAY_TRAP)
    if op.name in DIVISIONS:
        return (ops.constant(op.operands[1]) or 0) <= 0
    if op.name in affine.ARITHMETIC:
        return any(divisor is None or divisor <= 0 for divisor in _affine_divisors(op))
    return op.name in _MAY_TRAP or (op.name == "scf.for" and ops.constant(op.operands[2]) is None)


def _affine_divisors(op: ir.Operation) -> list[int | None]:
    """The divisors in the op's map, with None for each that is not a constant."""
    divisors: list[int | None] = []

    def visit(operator: str, left: int | None, right: int | None) -> None:
        if operator not in ("addi", "muli"):
            divisors.append(right)

    affine.fold(op.attributes["map"].value, [None] * len(op.operands), int, visit)
    return divisors


def first_unsafe(
    candidates: Iterable[ir.Operation], calling: tuple[ir.Operation, ...] = ()
) -> ir.Operation | None:
    """The first candidate, or op in a function that one calls, that may trap or touches memory."""
    for op in candidates:
        if op.name == "func.call" and ops.has_body(callee := ops.callee_of(op)):
            if callee in calling:
                return op  # the recursion might not end
            if (inner := first_unsafe(ops.walk(callee), (*calling, callee))) is not None:
                return inner
        elif may_trap(op) or effects.own_accesses(op):
            return op
    return None
