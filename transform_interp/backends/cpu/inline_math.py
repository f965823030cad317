"""Replaces the math ops for which LLVM would call the C library once for each lane."""

import math
from collections.abc import Callable

from mlir import ir
from mlir.dialects import arith
from mlir.dialects import math as math_ops

from ...ir import ops
from ...transforms.rewriting.arithmetic import (
    add,
    converted,
    element_type,
    fits_llvm,
    like,
    multiply,
    splat_number,
    where,
)
from .elementary import FUNCTIONS

_MAX_EXPONENT = 16
_EXACT_EXPONENTS = (-1, 0, 0.5, 1, 2)  # these round at most once


def expand_functions(module: ir.Operation) -> None:
    for op in ops.walk(module):
        if op.name in FUNCTIONS and _is_at_most_f32(op.result.type):
            _replace(op, ir.F32Type.get(), FUNCTIONS[op.name])


def expand_powers(module: ir.Operation) -> None:
    """Multiplies out the powers whose exponent is a small constant, whole or half."""
    for op in ops.walk(module):
        if op.name in ("math.powf", "math.fpowi") and fits_llvm(op.result.type):
            _expand_power(op)


def _expand_power(op: ir.Operation) -> None:
    exponent = splat_number(op.operands[1])
    if exponent is None or not abs(exponent) <= _MAX_EXPONENT or exponent % 0.5:
        return
    is_narrow = _is_at_most_f32(op.result.type)
    if is_narrow:
        # A longer chain of products would add up their errors, or overflow before a division.
        is_short = exponent in (*_EXACT_EXPONENTS, -0.5, 3)
        _replace(op, ir.F32Type.get() if is_short else ir.F64Type.get(), _power(exponent))
    elif exponent in _EXACT_EXPONENTS:
        _replace(op, element_type(op.result.type), _power(exponent))


def _power(exponent: float) -> Callable[[ir.Value], ir.Value]:
    def emit(x: ir.Value) -> ir.Value:
        result, whole = like(x, 1), int(abs(exponent))
        if exponent % 1:  # unlike sqrt, pow treats -0 and -inf as positive
            x = where(x, "OEQ", -math.inf, math.inf, add(x, 0))
            result = math_ops.sqrt(x)
        for bit in range(whole.bit_length()):
            x = multiply(x, x) if bit else x
            result = multiply(result, x) if whole >> bit & 1 else result
        return arith.divf(like(x, 1), result) if exponent < 0 else result

    return emit


def _is_at_most_f32(type_: ir.Type) -> bool:
    narrow = ir.F32Type | ir.F16Type | ir.BF16Type
    return fits_llvm(type_) and isinstance(element_type(type_), narrow)


def _replace(op: ir.Operation, working: ir.Type, function: Callable[[ir.Value], ir.Value]) -> None:
    with ir.InsertionPoint(op), op.location:
        result = function(converted(op.operands[0], working))
        if working.width > 32 > element_type(op.result.type).width:  # no vector op goes that far
            result = converted(result, ir.F32Type.get())
        op.result.replace_all_uses_with(converted(result, element_type(op.result.type)))
    op.erase()
