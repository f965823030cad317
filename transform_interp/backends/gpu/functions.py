"""Math functions as plain f32 arithmetic, since PTX has no library to call."""

import math
from collections.abc import Callable, Sequence

from mlir import ir
from mlir.dialects import arith
from mlir.dialects import math as ops

from ...support.errors import Refusal
from ...transforms.rewriting.exponential import exp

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
    name, kind, f32 = op.name.removeprefix("math."), op.result.type, ir.F32Type.get()
    if name in _NATIVE:
        return ir.Operation.create(op.name, [operands[0].type], operands).result
    if name not in _EXPANSIONS or operands[0].type.width > 32:
        cause = f"a GPU target cannot compile {op.name} on {kind}"
        raise Refusal(cause, fix="put it on the CPU with on_host", op=op)
    if kind == f32:
        return _EXPANSIONS[name](operands[0])
    return arith.truncf(kind, _EXPANSIONS[name](arith.extf(f32, operands[0])))


def _real(number: float) -> ir.Value:
    return arith.constant(ir.F32Type.get(), float(number))


def _whole(number: int) -> ir.Value:
    return arith.constant(ir.IntegerType.get_signless(32), number)


def _test(predicate: str, x: ir.Value, bound: float) -> ir.Value:
    return arith.cmpf(arith.CmpFPredicate[predicate], x, _real(bound))


def _series(x: ir.Value, coefficients: Sequence[float]) -> ir.Value:
    """The lowest power first."""
    result = _real(coefficients[-1])
    for coefficient in coefficients[-2::-1]:
        result = ops.fma(result, x, _real(coefficient))
    return result


def _log(x: ir.Value) -> ir.Value:
    is_tiny = _test("OLT", x, 2.0**-126)
    bits = arith.bitcast(_whole(0).type, arith.select(is_tiny, arith.mulf(x, _real(2**23)), x))
    # x = 2^n m, where m is within a factor of sqrt(2) of 1.
    n = arith.shrsi(arith.subi(bits, _whole(0x3F3504F3)), _whole(23))
    m = arith.bitcast(x.type, arith.subi(bits, arith.shli(n, _whole(23))))
    s = arith.divf(arith.subf(m, _real(1)), arith.addf(m, _real(1)))
    fraction = arith.mulf(s, _series(arith.mulf(s, s), [2 / k for k in range(1, 12, 2)]))
    n = arith.subf(arith.sitofp(x.type, n), arith.select(is_tiny, _real(23), _real(0)))
    result = ops.fma(n, _real(math.log(2)), fraction)
    largest = (2 - 2.0**-23) * 2.0**127
    result = arith.select(_test("UGT", x, largest), x, result)
    # These are computed, since a SPIR-V constant may have to be finite.
    nan = arith.bitcast(x.type, arith.ori(bits, _whole(0x7FC00000)))
    lowest = arith.divf(_real(-1), ops.absf(x))
    return arith.select(_test("OEQ", x, 0), lowest, arith.select(_test("OLT", x, 0), nan, result))


def _odd(
    x: ir.Value, limit: float, series: Sequence[float], beyond: Callable[[ir.Value], ir.Value]
) -> ir.Value:
    size = ops.absf(x)
    far = beyond(size)
    signed = arith.select(_test("OLT", x, 0), arith.negf(far), far)
    return arith.select(
        _test("OLT", size, limit), arith.mulf(x, _series(arith.mulf(x, x), series)), signed
    )


def _tanh(x: ir.Value) -> ir.Value:
    def far(size: ir.Value) -> ir.Value:
        small = exp(arith.mulf(size, _real(-2)))
        return arith.divf(arith.subf(_real(1), small), arith.addf(_real(1), small))

    return _odd(x, 0.4, _TANH_SERIES, far)


def _erf(x: ir.Value) -> ir.Value:
    def far(size: ir.Value) -> ir.Value:
        t = arith.divf(_real(1), ops.fma(size, _real(_ERFC_P), _real(1)))
        fall = exp(arith.negf(arith.mulf(size, size)))
        return arith.subf(_real(1), arith.mulf(_series(t, _ERFC_TERMS), fall))

    return _odd(x, 1, _ERF_SERIES, far)


_EXPANSIONS: dict[str, Callable[[ir.Value], ir.Value]] = {
    "exp": exp,
    "log": _log,
    "tanh": _tanh,
    "erf": _erf,
    "rsqrt": lambda x: arith.divf(_real(1), ops.sqrt(x)),
}
