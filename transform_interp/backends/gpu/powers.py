"""Powers, with the special cases of IEEE 754.

x^y is 2^(y log2 x), and that exponent may be near 128, so rounding it to f32 would lose 7 bits of
the result. It is therefore carried as a *head* and a small *tail*. A head has 12 bits, so that the
product of two is exact even where a driver does not fuse an FMA.
"""

import math

from mlir import ir
from mlir.dialects import arith, scf
from mlir.dialects import math as ops
from mlir.dialects.arith import addf, mulf, select, subf

from ...transforms.rewriting import build
from ...transforms.rewriting.arithmetic import splat_number
from .floats import (
    EXPONENT_BIAS,
    MANTISSA_BITS,
    compare,
    exponent_and_mantissa,
    real,
    series,
    word,
)
from .integers import i32, negated

_HEAD_MASK = -(1 << 12)
_EXP2_SERIES = [math.log(2) ** n / math.factorial(n) for n in range(8)]  # for |x| <= 1/2
_SATURATING_EXPONENT = 160.0  # 2 to the power of plus or minus this is infinite or 0
_LOG_FACTOR = 2 / math.log(2)
_LOG_FACTOR_HEAD = round(_LOG_FACTOR * 1024) / 1024


def exp2(head: ir.Value, tail: ir.Value | None = None) -> ir.Value:
    """2^(head + tail). Where `head` alone overflows or underflows, `tail` is ignored."""
    for bound, beyond in [(-_SATURATING_EXPONENT, "OLT"), (_SATURATING_EXPONENT, "OGT")]:
        head = select(compare(beyond, head, bound), real(bound), head)
    is_moderate = compare("OLT", ops.absf(head), _SATURATING_EXPONENT)
    tail = None if tail is None else select(is_moderate, tail, real(0))
    whole = ops.roundeven(head if tail is None else addf(head, tail))
    fraction = subf(head, whole) if tail is None else addf(subf(head, whole), tail)
    n = arith.fptosi(i32(), select(compare("UNO", whole, 0), real(0), whole))
    # 2^n may be out of range when the result is not, so it is applied in two halves.
    result, half = series(fraction, _EXP2_SERIES), arith.shrsi(n, word(1))
    for part in (half, arith.subi(n, half)):
        bits = arith.shli(arith.addi(part, word(EXPONENT_BIAS)), word(MANTISSA_BITS))
        result = mulf(result, arith.bitcast(head.type, bits))
    return result


def multiplied_out(x: ir.Value, exponent: ir.Value) -> ir.Value | None:
    """The power for a constant exponent that needs at most two roundings, or else None."""
    number, one = splat_number(exponent), build.constant(1, x.type)
    if number == -1:
        return arith.divf(one, x)
    if number not in (0, 1, 2) and (number != 3 or x.type.width < 32):
        return None
    result = x if number else one
    for _ in range(1, int(number)):
        result = mulf(result, x)
    return result


def real_power(x: ir.Value, y: ir.Value) -> ir.Value:
    is_whole, half = compare("OEQ", ops.floor(y), y), mulf(y, real(0.5))
    is_odd = arith.andi(is_whole, compare("ONE", ops.floor(half), half))
    result = _power(x, y, subf(y, _head(y)), is_odd)
    is_negative = arith.andi(compare("OLT", x, 0), compare("OGT", x, -math.inf))
    return select(arith.andi(is_negative, negated(is_whole)), real(math.nan), result)


def whole_power(x: ir.Value, n: ir.Value) -> ir.Value:
    """An f32 cannot hold every `n`, but it holds the low 7 bits, and the others of an i32."""
    low, y = arith.andi(n, build.constant(127, n.type)), arith.sitofp(x.type, n)
    high = subf(arith.sitofp(x.type, arith.subi(n, low)), _head(y))
    one = build.constant(1, n.type)
    is_odd = build.compare("eq", arith.andi(n, one), one)
    return _power(x, y, addf(high, arith.sitofp(x.type, low)), is_odd)


def _power(x: ir.Value, y: ir.Value, y_tail: ir.Value, is_odd: ir.Value) -> ir.Value:
    size = ops.absf(x)
    log_head, log_tail = _log2(size)
    # These make the exponent infinite or NaN, so that its tail does not count.
    log_head = select(compare("UGE", size, math.inf), size, log_head)
    log_head = select(compare("OEQ", size, 0), real(-math.inf), log_head)
    y_head = select(compare("OGE", ops.absf(y), 2.0**-100), _head(y), y)  # keeps NaN, and not 0
    tail = ops.fma(y_tail, log_head, mulf(y, log_tail))
    result = exp2(mulf(y_head, log_head), tail)
    is_unit = arith.andi(compare("OEQ", size, 1), compare("ORD", y, 0))
    is_one = arith.ori(is_unit, arith.ori(compare("OEQ", x, 1), compare("OEQ", y, 0)))
    result = select(is_one, real(1), result)
    has_sign = build.compare("slt", arith.bitcast(i32(), x), word(0))
    return select(arith.andi(has_sign, is_odd), arith.negf(result), result)


def _log2(x: ir.Value) -> tuple[ir.Value, ir.Value]:
    """The head and tail of log2 x = n + 2 atanh(s) / ln 2, for x = 2^n m and s = (m-1) / (m+1)."""
    n, m = exponent_and_mantissa(x)
    above, below = subf(m, real(1)), addf(m, real(1))
    inverse = arith.divf(real(1), below)
    s = mulf(above, inverse)
    s_head, below_head = _head(s), _head(below)
    below_tail = subf(m, subf(below_head, real(1)))
    residue = subf(subf(above, mulf(s_head, below_head)), mulf(s_head, below_tail))
    s_tail = mulf(residue, inverse)
    s = addf(s_head, s_tail)
    square = mulf(s, s)
    rest = ops.fma(mulf(s, square), series(square, [1 / k for k in range(3, 14, 2)]), s_tail)
    large = mulf(s_head, real(_LOG_FACTOR_HEAD))
    small = ops.fma(rest, real(_LOG_FACTOR), mulf(s_head, real(_LOG_FACTOR - _LOG_FACTOR_HEAD)))
    head = _head(addf(addf(large, small), n))
    return head, addf(addf(subf(n, head), large), small)


def _head(x: ir.Value) -> ir.Value:
    return arith.bitcast(x.type, arith.andi(arith.bitcast(i32(), x), word(_HEAD_MASK)))


def integer_power(base: ir.Value, exponent: ir.Value) -> ir.Value:
    """It wraps around. A negative exponent gives 0, unless the base is 1 or -1."""
    type_ = base.type
    zero, one = build.constant(0, type_), build.constant(1, type_)
    is_negative = build.compare("slt", exponent, zero)
    is_unit = build.compare("ule", arith.addi(base, one), arith.addi(one, one))
    first = select(arith.andi(is_negative, negated(is_unit)), zero, one)
    bits = select(is_negative, arith.andi(exponent, one), exponent)
    loop = scf.WhileOp([type_] * 3, [first, base, bits]).operation
    test, body = (region.blocks.append(type_, type_, type_) for region in loop.regions)
    with ir.InsertionPoint(test):
        scf.ConditionOp(build.compare("ne", test.arguments[2], zero), list(test.arguments))
    with ir.InsertionPoint(body):
        result, square, bits = body.arguments
        factor = select(build.compare("eq", arith.andi(bits, one), zero), one, square)
        moved = [arith.muli(result, factor), arith.muli(square, square), arith.shrui(bits, one)]
        scf.YieldOp(moved)
    return loop.results[0]
