"""`math.exp` on f32 as plain arithmetic, which vectorizes and is the same in every lane and loop.

It is within one unit in the last place, and handles subnormal results, infinities and NaN.
"""

import math

from mlir import ir
from mlir.dialects import arith, llvm, vector
from mlir.dialects import math as math_ops

# Fitted to (exp(r) - 1 - r) / r^2 for the least relative error of exp, where |r| <= ln(2) / 2.
_POLYNOMIAL = (0.00138144672, 0.00836878084, 0.0416683927, 0.166665196, 0.49999994)
LN2_HIGH = 0.693359375  # has few bits, so that its product with a whole number is exact
ROUNDER = 1.5 * 2**23  # adding it leaves the nearest whole number in the low bits
_LOWEST, _HIGHEST = -104.0, 89.0  # beyond these, the result is 0 or infinite


def exp(x: ir.Value, for_llvm: bool = False) -> ir.Value:
    """`for_llvm` gives shorter code, which breaks under reassociation, as a GPU compiler may do."""
    fma = llvm.intr_fmuladd if for_llvm else math_ops.fma
    f32, i32 = ir.F32Type.get(), ir.IntegerType.get_signless(32)
    is_vector = isinstance(x.type, ir.VectorType)
    floats, integers = x.type, ir.VectorType.get(x.type.shape, i32) if is_vector else i32

    def constant(number: float) -> ir.Value:
        is_integer = isinstance(number, int)
        value = arith.constant(i32 if is_integer else f32, number)
        return vector.broadcast(integers if is_integer else floats, value) if is_vector else value

    def compare(predicate: str, value: ir.Value, bound: float) -> ir.Value:
        return arith.cmpf(arith.CmpFPredicate[predicate], value, constant(bound))

    for bound, beyond in [(_LOWEST, "OLT"), (_HIGHEST, "OGT")]:
        x = arith.select(compare(beyond, x, bound), constant(bound), x)
    # x = n ln(2) + r, so exp(x) = 2^n exp(r). The low bits of `exponent` are n.
    shifted = fma(x, constant(1 / math.log(2)), constant(ROUNDER if for_llvm else 0.5))
    n = arith.subf(shifted, constant(ROUNDER)) if for_llvm else math_ops.floor(shifted)
    r_coarse = fma(n, constant(-LN2_HIGH), x)
    if for_llvm:
        exponent = arith.bitcast(integers, shifted)
    else:
        exponent = arith.fptosi(integers, arith.select(compare("UNO", n, 0.0), constant(0.0), n))
        # This select keeps a Vulkan driver from merging the two FMAs, which would lose digits.
        r_coarse = arith.select(compare("OLT", x, 2 * _HIGHEST), r_coarse, x)
    r = fma(n, constant(LN2_HIGH - math.log(2)), r_coarse)
    result = constant(_POLYNOMIAL[0])
    for coefficient in (*_POLYNOMIAL[1:], 1.0, 1.0):
        result = fma(result, r, constant(coefficient))
    # 2^n may be out of range when the result is not, so it is applied in two halves.
    half = arith.shli(arith.shrui(exponent, constant(1)), constant(23))
    halves = half, arith.subi(arith.shli(exponent, constant(23)), half)
    scale = [arith.bitcast(floats, arith.addi(part, constant(127 << 23))) for part in halves]
    return arith.mulf(arith.mulf(result, scale[0]), scale[1])
