"""Math functions as plain f32 arithmetic, since PTX has no library to call."""

import math
from collections.abc import Callable, Sequence

from mlir import ir
from mlir.dialects import arith
from mlir.dialects import math as ops

from ...transforms.rewriting import build
from ...transforms.rewriting.exponential import exp
from .emitter import unsupported
from .integers import i32

_NATIVE = ("absf", "absi", "sqrt", "floor", "ceil", "fma", "copysign", "roundeven")
# erf(x) / x in powers of x^2, for |x| < 1.
_ERF_SERIES = [
    2 / math.sqrt(math.pi) * (-1) ** n / (math.factorial(n) * (2 * n + 1)) for n in range(11)
]
# erfc(x) exp(x^2) in powers of 1 / (1 + p x): Abramowitz and Stegun, 7.1.26.
_ERFC_P = 0.3275911
_ERFC_TERMS = (0, 0.254829592, -0.284496736, 1.421413741, -1.453152027, 1.061405429)
# tanh(x) / x in powers of x^2, for |x| < 0.4.
_TANH_SERIES = (1, -1 / 3, 2 / 15, -17 / 315, 62 / 2835, -1382 / 155925, 21844 / 6081075)


def emit(op: ir.Operation, operands: list[ir.Value]) -> ir.Value:
    name, type_, f32 = op.name.removeprefix("math."), op.result.type, ir.F32Type.get()
    if name in _NATIVE:
        return ir.Operation.create(op.name, [operands[0].type], operands).result
    if name not in _EXPANSIONS or operands[0].type.width > 32:
        raise unsupported(op, f" on {type_}")
    if type_ == f32:
        return _EXPANSIONS[name](operands[0])
    return arith.truncf(type_, _EXPANSIONS[name](arith.extf(f32, operands[0])))


def _f32(number: float) -> ir.Value:
    return arith.constant(ir.F32Type.get(), float(number))


def _i32(number: int) -> ir.Value:
    return build.constant(number, i32())


def _cmp(predicate: str, x: ir.Value, bound: float) -> ir.Value:
    return arith.cmpf(arith.CmpFPredicate[predicate], x, _f32(bound))


def _series(x: ir.Value, coefficients: Sequence[float]) -> ir.Value:
    """Evaluates a polynomial, whose `coefficients` have the lowest power first."""
    result = _f32(coefficients[-1])
    for coefficient in coefficients[-2::-1]:
        result = ops.fma(result, x, _f32(coefficient))
    return result


def _log(x: ir.Value) -> ir.Value:
    is_tiny = _cmp("OLT", x, 2.0**-126)
    bits = arith.bitcast(i32(), arith.select(is_tiny, arith.mulf(x, _f32(2**23)), x))
    # x = 2^n m, where m is within a factor of sqrt(2) of 1.
    n = arith.shrsi(arith.subi(bits, _i32(0x3F3504F3)), _i32(23))
    m = arith.bitcast(x.type, arith.subi(bits, arith.shli(n, _i32(23))))
    s = arith.divf(arith.subf(m, _f32(1)), arith.addf(m, _f32(1)))
    fraction = arith.mulf(s, _series(arith.mulf(s, s), [2 / k for k in range(1, 12, 2)]))
    n = arith.subf(arith.sitofp(x.type, n), arith.select(is_tiny, _f32(23), _f32(0)))
    result = ops.fma(n, _f32(math.log(2)), fraction)
    largest = (2 - 2.0**-23) * 2.0**127
    result = arith.select(_cmp("UGT", x, largest), x, result)
    # NaN and -inf are computed, because a SPIR-V constant may have to be finite.
    nan = arith.bitcast(x.type, arith.ori(bits, _i32(0x7FC00000)))
    minus_inf = arith.divf(_f32(-1), ops.absf(x))
    return arith.select(_cmp("OEQ", x, 0), minus_inf, arith.select(_cmp("OLT", x, 0), nan, result))


def _odd(
    x: ir.Value, limit: float, series: Sequence[float], beyond: Callable[[ir.Value], ir.Value]
) -> ir.Value:
    """An odd function: `x * series(x^2)` for |x| below `limit`, and `beyond(|x|)` from there."""
    magnitude = ops.absf(x)
    far = beyond(magnitude)
    signed = arith.select(_cmp("OLT", x, 0), arith.negf(far), far)
    is_near = _cmp("OLT", magnitude, limit)
    return arith.select(is_near, arith.mulf(x, _series(arith.mulf(x, x), series)), signed)


def _tanh(x: ir.Value) -> ir.Value:
    def far(magnitude: ir.Value) -> ir.Value:
        small = exp(arith.mulf(magnitude, _f32(-2)))
        return arith.divf(arith.subf(_f32(1), small), arith.addf(_f32(1), small))

    return _odd(x, 0.4, _TANH_SERIES, far)


def _erf(x: ir.Value) -> ir.Value:
    def far(magnitude: ir.Value) -> ir.Value:
        t = arith.divf(_f32(1), ops.fma(magnitude, _f32(_ERFC_P), _f32(1)))
        gaussian = exp(arith.negf(arith.mulf(magnitude, magnitude)))
        return arith.subf(_f32(1), arith.mulf(_series(t, _ERFC_TERMS), gaussian))

    return _odd(x, 1, _ERF_SERIES, far)


_EXPANSIONS: dict[str, Callable[[ir.Value], ir.Value]] = {
    "exp": exp,
    "log": _log,
    "tanh": _tanh,
    "erf": _erf,
    "rsqrt": lambda x: arith.divf(_f32(1), ops.sqrt(x)),
}
