"""The exact remainder of floats. A GPU's own is `x - y * trunc(x / y)`, which rounds.

If x = a 2^i and y = b 2^j for whole a and b, and i >= j, the remainder is (a 2^(i-j) mod b) 2^j.
Long division finds that, as many bits at a time as an integer has to spare above b.
"""

import math

from mlir import ir
from mlir.dialects import arith, scf

from ...transforms.rewriting import build
from .integers import i32, resized

_MANTISSA_BITS = {32: 23, 64: 52}


def remainder(x: ir.Value, y: ir.Value) -> ir.Value:
    """For f32 or f64. The result has the sign of `x`, like that of C's `fmod`."""
    width, integer = x.type.width, ir.IntegerType.get_signless(x.type.width)
    places = _MANTISSA_BITS[width]

    def number(value: int) -> ir.Value:
        return build.constant(value, integer)

    def parts(bits: ir.Value) -> tuple[ir.Value, ir.Value]:
        """The biased exponent, which is 1 for a subnormal number, and the whole mantissa."""
        exponent = arith.maxui(arith.shrui(bits, number(places)), number(1))
        leading = arith.shli(arith.subi(exponent, number(1)), number(places))
        return exponent, arith.subi(bits, leading)

    all_but_sign = (1 << width - 1) - 1
    infinity = number(all_but_sign >> places << places)
    x_size, y_size = (arith.andi(arith.bitcast(integer, v), number(all_but_sign)) for v in (x, y))
    (i, a), (j, b) = parts(x_size), parts(y_size)
    distance = resized(arith.subi(arith.maxui(i, j), j), i32(), signed=False)
    rest = _shifted_modulo(a, distance, arith.maxui(b, number(1)), width - places - 1)
    fraction = arith.mulf(arith.uitofp(x.type, rest), build.constant(2.0**-places, x.type))
    size = arith.mulf(fraction, arith.bitcast(x.type, arith.shli(j, number(places))))
    sign = arith.xori(arith.bitcast(integer, x), x_size)
    result = arith.bitcast(x.type, arith.ori(arith.bitcast(integer, size), sign))
    result = arith.select(build.compare("ult", x_size, y_size), x, result)
    divides = build.compare("ult", arith.subi(y_size, number(1)), infinity)  # not 0, and not NaN
    is_defined = arith.andi(build.compare("ult", x_size, infinity), divides)
    return arith.select(is_defined, result, build.constant(math.nan, x.type))


def _shifted_modulo(a: ir.Value, distance: ir.Value, b: ir.Value, spare_bits: int) -> ir.Value:
    """a 2^distance mod b."""
    types = [a.type, distance.type]
    loop = scf.WhileOp(types, [arith.remui(a, b), distance]).operation
    test, body = (region.blocks.append(*types) for region in loop.regions)
    with ir.InsertionPoint(test):
        has_more = build.compare("ne", test.arguments[1], build.constant(0, i32()))
        scf.ConditionOp(has_more, list(test.arguments))
    with ir.InsertionPoint(body):
        rest, left = body.arguments
        step = arith.minui(left, build.constant(spare_bits, i32()))
        shifted = arith.shli(rest, resized(step, a.type, signed=False))
        scf.YieldOp([arith.remui(shifted, b), arith.subi(left, step)])
    return loop.results[0]
