"""The small pieces of scalar arithmetic from which the math functions are built."""

from collections.abc import Callable, Sequence

from mlir import ir
from mlir.dialects import arith, math

from ...transforms.rewriting import build
from .integers import i32

MANTISSA_BITS, EXPONENT_BIAS = 23, 127
_ROOT_OF_HALF = 0x3F3504F3  # its bits


def real(number: float) -> ir.Value:
    return arith.constant(ir.F32Type.get(), float(number))


def word(number: int) -> ir.Value:
    return build.constant(number, i32())


def compare(predicate: str, x: ir.Value, bound: float | ir.Value) -> ir.Value:
    other = bound if isinstance(bound, ir.Value) else real(bound)
    return arith.cmpf(arith.CmpFPredicate[predicate], x, other)


def in_f32(function: Callable[..., ir.Value], *operands: ir.Value) -> ir.Value:
    """Applies a function of f32 to narrower floats too. Integer operands stay as they are."""
    type_, f32 = operands[0].type, ir.F32Type.get()
    if type_ == f32:
        return function(*operands)
    widened = (arith.extf(f32, x) if x.type == type_ else x for x in operands)
    return arith.truncf(type_, function(*widened))


def series(x: ir.Value, coefficients: Sequence[float]) -> ir.Value:
    """Evaluates a polynomial, whose `coefficients` have the lowest power first."""
    result = real(coefficients[-1])
    for coefficient in coefficients[-2::-1]:
        result = math.fma(result, x, real(coefficient))
    return result


def exponent_and_mantissa(x: ir.Value) -> tuple[ir.Value, ir.Value]:
    """For a positive, finite x = 2^n m, gives n and m, which is within a factor of sqrt(2) of 1."""
    is_tiny = compare("OLT", x, 2.0 ** (1 - EXPONENT_BIAS))
    bits = arith.bitcast(i32(), arith.select(is_tiny, arith.mulf(x, real(2**MANTISSA_BITS)), x))
    n = arith.shrsi(arith.subi(bits, word(_ROOT_OF_HALF)), word(MANTISSA_BITS))
    m = arith.bitcast(x.type, arith.subi(bits, arith.shli(n, word(MANTISSA_BITS))))
    scaled_by = arith.select(is_tiny, real(MANTISSA_BITS), real(0))
    return arith.subf(arith.sitofp(x.type, n), scaled_by), m
