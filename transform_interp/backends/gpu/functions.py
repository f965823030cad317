"""Math functions as plain f32 arithmetic, since PTX has no library to call."""

import math
from collections.abc import Callable, Sequence
from functools import partial

from mlir import ir
from mlir.dialects import arith
from mlir.dialects import math as ops

from ...ir import marks
from ...program.faults import DIVISION_BY_ZERO
from ...transforms.rewriting import build
from ...transforms.rewriting.arithmetic import splat_number
from ...transforms.rewriting.exponential import exp
from . import approximations, powers
from .emitter import Approximator, unsupported
from .faults import Faults
from .floats import compare, exponent_and_mantissa, in_f32, real, series
from .remainders import remainder

_NATIVE = ("absf", "absi", "sqrt", "floor", "ceil", "fma", "copysign", "roundeven")
_LARGEST = (2 - 2.0**-23) * 2.0**127
# erf(x) / x in powers of x^2, for |x| < 1.
_ERF_SERIES = [
    2 / math.sqrt(math.pi) * (-1) ** n / (math.factorial(n) * (2 * n + 1)) for n in range(11)
]
# erfc(x) exp(x^2) in powers of 1 / (1 + p x): Abramowitz and Stegun, 7.1.26.
_ERFC_P = 0.3275911
_ERFC_TERMS = (0, 0.254829592, -0.284496736, 1.421413741, -1.453152027, 1.061405429)
# tanh(x) / x in powers of x^2, for |x| < 0.4.
_TANH_SERIES = (1, -1 / 3, 2 / 15, -17 / 315, 62 / 2835, -1382 / 155925, 21844 / 6081075)


def is_function(op: ir.Operation) -> bool:
    """Whether the op is for `emit`, and cannot just be cloned."""
    is_approximate = marks.APPROXIMATE in op.attributes
    return op.name.startswith("math.") or op.name == "arith.remf" or is_approximate


def emit(faults: Faults, op: ir.Operation, operands: list[ir.Value]) -> ir.Value:
    name, type_ = op.name.partition(".")[2], operands[0].type
    if marks.APPROXIMATE in op.attributes and isinstance(faults.emitter, Approximator):
        return approximations.emit(faults.emitter, op, operands)
    if name in _NATIVE or name == "divf":
        return ir.Operation.create(op.name, [type_], operands).result
    if name == "ipowi":
        base, exponent, zero = *operands, build.constant(0, type_)
        is_valid = arith.ori(build.compare("ne", base, zero), build.compare("sge", exponent, zero))
        if (known := splat_number(exponent)) is None or known < 0:
            faults.require(is_valid, op, DIVISION_BY_ZERO)
        return powers.integer_power(base, exponent)
    if name in ("powf", "fpowi") and (product := powers.multiplied_out(*operands)) is not None:
        return product
    if name == "remf" and type_.width == 64:
        return remainder(*operands)
    if name not in _EXPANSIONS or type_.width > 32:
        raise unsupported(op, f" on {op.result.type}")
    return in_f32(_EXPANSIONS[name], *operands)


def _logarithm(x: ir.Value, base: float) -> ir.Value:
    n, m = exponent_and_mantissa(x)
    s = arith.divf(arith.subf(m, real(1)), arith.addf(m, real(1)))
    terms = [2 / (k * math.log(base)) for k in range(1, 12, 2)]
    result = ops.fma(n, real(math.log(2, base)), arith.mulf(s, series(arith.mulf(s, s), terms)))
    result = arith.select(compare("UGT", x, _LARGEST), x, result)
    result = arith.select(compare("OLT", x, 0), real(math.nan), result)
    return arith.select(compare("OEQ", x, 0), real(-math.inf), result)


def _odd(
    x: ir.Value, limit: float, terms: Sequence[float], beyond: Callable[[ir.Value], ir.Value]
) -> ir.Value:
    """An odd function: x times a series in x^2 for |x| below `limit`, and then `beyond(|x|)`."""
    magnitude = ops.absf(x)
    far = beyond(magnitude)
    signed = arith.select(compare("OLT", x, 0), arith.negf(far), far)
    is_near = compare("OLT", magnitude, limit)
    return arith.select(is_near, arith.mulf(x, series(arith.mulf(x, x), terms)), signed)


def _tanh(x: ir.Value) -> ir.Value:
    def far(magnitude: ir.Value) -> ir.Value:
        small = exp(arith.mulf(magnitude, real(-2)))
        return arith.divf(arith.subf(real(1), small), arith.addf(real(1), small))

    return _odd(x, 0.4, _TANH_SERIES, far)


def _erf(x: ir.Value) -> ir.Value:
    def far(magnitude: ir.Value) -> ir.Value:
        t = arith.divf(real(1), ops.fma(magnitude, real(_ERFC_P), real(1)))
        gaussian = exp(arith.negf(arith.mulf(magnitude, magnitude)))
        return arith.subf(real(1), arith.mulf(series(t, _ERFC_TERMS), gaussian))

    return _odd(x, 1, _ERF_SERIES, far)


_EXPANSIONS: dict[str, Callable[..., ir.Value]] = {
    "exp": exp,
    "exp2": powers.exp2,
    "log": partial(_logarithm, base=math.e),
    "log2": partial(_logarithm, base=2),
    "powf": powers.real_power,
    "fpowi": powers.whole_power,
    "remf": remainder,
    "tanh": _tanh,
    "erf": _erf,
    "rsqrt": lambda x: arith.divf(real(1), ops.sqrt(x)),
}
