"""Emits the ops that `approximate` has marked, with the hardware's own approximations.

The hardware has 2^x, so exp(x) is 2^(x log2(e)). Constant factors of x join that of log2(e). If
the mark allows it, the factor also goes into a sum, and `exp(c * s - m)` becomes

    2^fma(s, c log2(e), m * -log2(e))

which is one instruction for each `s`, if many share an `m`. The product with `m` is rounded down.
So where `s` is `m`, and so large that the rounding matters, the result is too small and not
infinite. In flash attention, a later block of keys then makes up for one that a mask has lowered.
"""

import math

from mlir import ir
from mlir.dialects import arith
from mlir.dialects import math as math_ops

from ...ir import marks, ops
from ...transforms.rewriting.arithmetic import splat_number
from .emitter import Approximator
from .floats import in_f32, real

_TO_BASE_2 = {"math.exp": 1 / math.log(2), "math.exp2": 1.0}
_APPROXIMABLE = (*_TO_BASE_2, "math.rsqrt", "arith.divf")
_FACTOR_RANGE = 2.0**60  # a product of constants is kept well within that of f32


def can_approximate(op: ir.Operation) -> bool:
    type_ = op.result.type if op.name in _APPROXIMABLE else None
    return isinstance(type_, ir.FloatType) and type_.width <= 32


def emit(emitter: Approximator, op: ir.Operation, operands: list[ir.Value]) -> ir.Value:
    def function(x: ir.Value, *others: ir.Value) -> ir.Value:
        if op.name == "arith.divf":  # dividends that share a divisor share its reciprocal
            return arith.mulf(x, emitter.approximate("reciprocal", *others))
        if op.name == "math.rsqrt":
            return emitter.approximate("rsqrt", x)
        distributes = marks.text(op, marks.APPROXIMATE) == marks.DISTRIBUTED
        return emitter.approximate("exp2", _scaled(emitter, x, _TO_BASE_2[op.name], distributes))

    return in_f32(function, *operands)


def _scaled(emitter: Approximator, x: ir.Value, factor: float, distributes: bool) -> ir.Value:
    x, factor = _without_factors(x, factor)
    total = ops.producer(x, "arith.addf", "arith.subf") if distributes else None
    if total is None:
        return arith.mulf(x, real(factor))
    factors = factor, factor if total.name == "arith.addf" else -factor
    (a, a_factor), (b, b_factor) = map(_without_factors, total.operands, factors)
    return math_ops.fma(a, real(a_factor), emitter.product_rounded_down(b, real(b_factor)))


def _without_factors(x: ir.Value, factor: float) -> tuple[ir.Value, float]:
    """Moves the constant factors of `x` into `factor`."""
    op = ops.producer(x, "arith.negf", "arith.mulf", "arith.divf")
    if op is None:
        return x, factor
    if op.name == "arith.negf":
        return _without_factors(op.operands[0], -factor)
    is_product, (left, right) = op.name == "arith.mulf", op.operands
    for other, scale in [(left, right), (right, left)] if is_product else [(left, right)]:
        if number := splat_number(scale):
            joined = factor * number if is_product else factor / number
            if 1 / _FACTOR_RANGE < abs(joined) < _FACTOR_RANGE:
                return _without_factors(other, joined)
    return x, factor
