"""Elementary functions on f32 as arithmetic without branches, which is the same in every lane.

Each reduces its argument to a short interval, and evaluates a polynomial there. The polynomials
are minimax fits for the relative error of the whole function, with the highest power first.
docs/cli.md states the error bounds, and tests/backends/cpu/test_math.py checks them.
"""

import math
from collections.abc import Callable
from functools import partial

import numpy as np
from mlir import ir
from mlir.dialects import arith
from mlir.dialects import math as math_ops

from ...transforms.rewriting import exponential
from ...transforms.rewriting.arithmetic import (
    add,
    at_least,
    at_most,
    bits_of,
    fma,
    like,
    multiply,
    polynomial,
    where,
)
from ...transforms.rewriting.exponential import LN2_HIGH, ROUNDER

_LN2 = math.log(2)
# (exp(r) - 1 - r) / r^2, where |r| <= ln(2) / 2.
_EXPM1 = (0.00138706458, 0.00836625881, 0.0416674353, 0.166665465, 0.49999997)
# -log(erfc(x)) / x - 1, where 0 <= x <= 4.
_ERF = (
    *(4.03797276e-05, -0.000378815865, 0.00124616781, 0.000212623549),
    *(-0.0193260293, 0.102815688, 0.636616349, 0.128379211),
)
# erfc(x) exp(x^2) (1 + 2 x) - 1 in powers of (x - 2) / (x + 2), where 0 <= x <= 10.1.
_ERFC = (
    *(-0.000401984842, -0.00123587193, 0.00130904617, 0.00863628741, -0.00805483386),
    *(-0.054205209, 0.164053813, -0.166031435, -0.0927638486, 0.276978403),
)
# (log(1 + f) - f) / f^2, where 1 + f is within a factor of sqrt(2) of 1.
_LOG = (
    *(0.0874053761, -0.143098682, 0.149167627, -0.165700302),
    *(0.199621573, -0.250017852, 0.333339483, -0.499999911),
)
_FRACTION_BITS, _BIAS = 23, 127
_SQRT_HALF_BITS = 0x3F3504F3


def _nearest(x: ir.Value, scale: float, offset: int = 0) -> tuple[ir.Value, ir.Value]:
    """The whole number n nearest to `x * scale`, and 2^(n + offset), which must be normal."""
    rounder = ROUNDER + _BIAS + offset
    shifted = fma(x, scale, rounder)
    bits = bits_of(shifted)
    power = arith.bitcast(x.type, arith.shli(bits, like(bits, _FRACTION_BITS)))
    return add(shifted, -rounder), power


def _small_expm1(r: ir.Value) -> ir.Value:
    return fma(polynomial(r, _EXPM1), multiply(r, r), r)


def _one_minus_exp(x: ir.Value) -> ir.Value:
    """1 - exp(-x), where 0 <= x < 80. The result hardly depends on a large x, so ln(2) needs no
    second part."""
    n, power = _nearest(x, -1 / _LN2)
    r = fma(n, -_LN2, arith.negf(x))
    return fma(arith.negf(power), _small_expm1(r), arith.subf(like(x, 1), power))


def _tanh(x: ir.Value) -> ir.Value:
    magnitude = at_most(math_ops.absf(x), 10)
    e = _one_minus_exp(add(magnitude, magnitude))
    return math_ops.copysign(arith.divf(e, arith.subf(like(x, 2), e)), x)


def _erf(x: ir.Value) -> ir.Value:
    magnitude = at_most(math_ops.absf(x), 4)
    exponent = fma(polynomial(magnitude, _ERF), magnitude, magnitude)
    return math_ops.copysign(_one_minus_exp(exponent), x)


def _erfc(x: ir.Value) -> ir.Value:
    a = at_most(math_ops.absf(x), 10.1)
    numerator = polynomial(arith.divf(add(a, -2), add(a, 2)), _ERFC)
    factor = arith.divf(add(numerator, 1), fma(a, 2, 1))
    # exp would magnify the rounding of a^2, so a is split into halves with an exact square.
    bits = bits_of(a)
    high = arith.bitcast(x.type, arith.andi(bits, like(bits, -1 << 12)))
    n, power = _nearest(multiply(a, a), -1 / _LN2, offset=64)
    r = fma(n, -LN2_HIGH, multiply(high, arith.negf(high)))
    r = add(r, fma(arith.subf(high, a), add(high, a), multiply(n, LN2_HIGH - _LN2)))
    tail = multiply(multiply(fma(factor, _small_expm1(r), factor), power), 2.0**-64)
    return where(x, "OLT", 0, arith.subf(like(x, 2), tail), tail)


def _expm1(x: ir.Value) -> ir.Value:
    clamped = at_least(at_most(x, 89), -20)
    n, half = _nearest(clamped, 1 / _LN2, offset=-1)  # 2^n itself may overflow
    r = fma(n, LN2_HIGH - _LN2, fma(n, -LN2_HIGH, clamped))
    result = multiply(fma(half, _small_expm1(r), add(half, -0.5)), 2)
    return where(math_ops.absf(x), "OLT", 2.0**-25, x, result)


def _exp2(x: ir.Value) -> ir.Value:
    x = at_least(at_most(x, 129), -151)
    n, low = _nearest(x, 0.5)  # 2^x may be in range when its nearest power of two is not
    rest = arith.subf(x, n)
    m, high = _nearest(rest, 1)
    fraction = arith.subf(x, add(n, m))
    return multiply(fma(_small_expm1(multiply(fraction, _LN2)), low, low), high)


def _split(x: ir.Value) -> tuple[ir.Value, ir.Value]:
    """n and log(m), where x = 2^n m and m is near 1. `x` must be positive and normal."""
    bits = bits_of(x)
    shift = like(bits, _FRACTION_BITS)
    n = arith.shrsi(arith.subi(bits, like(bits, _SQRT_HALF_BITS)), shift)
    f = add(arith.bitcast(x.type, arith.subi(bits, arith.shli(n, shift))), -1)
    return arith.sitofp(x.type, n), fma(multiply(polynomial(f, _LOG), f), f, f)


def _with_log_limits(x: ir.Value, result: ir.Value) -> ir.Value:
    result = where(x, "ULT", 0, math.nan, where(x, "OEQ", 0, -math.inf, result))
    return where(x, "OEQ", math.inf, x, result)


def _log(x: ir.Value, base: float) -> ir.Value:
    tiny = 2.0**-126
    n, fraction = _split(where(x, "OLT", tiny, multiply(x, 2.0**_FRACTION_BITS), x))
    n = where(x, "OLT", tiny, add(n, -_FRACTION_BITS), n)
    scale = 1 / math.log(base)
    if base != math.e:  # in two parts, since the rounding of `scale` alone costs most of a unit
        high = float(np.float32(scale))
        fraction = fma(fraction, high, multiply(fraction, scale - high))
    return _with_log_limits(x, fma(n, _LN2 * scale, fraction))


def _log1p(x: ir.Value) -> ir.Value:
    rounded = add(x, 1)
    n, fraction = _split(rounded)
    lost = arith.divf(arith.subf(x, add(rounded, -1)), rounded)
    result = _with_log_limits(rounded, fma(n, _LN2, add(fraction, lost)))
    return where(x, "OEQ", 0, x, result)


FUNCTIONS: dict[str, Callable[[ir.Value], ir.Value]] = {
    "math.exp": partial(exponential.exp, for_llvm=True),
    "math.exp2": _exp2,
    "math.expm1": _expm1,
    "math.log": partial(_log, base=math.e),
    "math.log2": partial(_log, base=2),
    "math.log10": partial(_log, base=10),
    "math.log1p": _log1p,
    "math.tanh": _tanh,
    "math.erf": _erf,
    "math.erfc": _erfc,
    "math.rsqrt": lambda x: arith.divf(like(x, 1), math_ops.sqrt(x)),
}
