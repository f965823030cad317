"""Builds float arithmetic that is the same for a scalar and for a vector."""

from collections.abc import Sequence
from typing import TypeAlias

from mlir import ir
from mlir.dialects import arith, llvm, vector

from ...ir import ops

Operand: TypeAlias = ir.Value | float


def element_type(type_: ir.Type) -> ir.Type:
    return type_.element_type if isinstance(type_, ir.VectorType) else type_


def with_element(type_: ir.Type, element: ir.Type) -> ir.Type:
    return ir.VectorType.get(type_.shape, element) if isinstance(type_, ir.VectorType) else element


def fits_llvm(type_: ir.Type) -> bool:
    """Whether it is a scalar, or a vector that LLVM has as one value."""
    if isinstance(type_, ir.VectorType):
        return type_.rank == 1 and not type_.scalable
    return not isinstance(type_, ir.ShapedType)


def splat(number: float, type_: ir.Type) -> ir.Value:
    element = element_type(type_)
    value = arith.constant(element, float(number) if isinstance(element, ir.FloatType) else number)
    return value if element == type_ else vector.broadcast(type_, value)


def splat_number(value: ir.Value) -> float | None:
    """The number in every lane, if that is a constant."""
    if (broadcast := ops.producer(value, "vector.broadcast")) is not None:
        return splat_number(broadcast.operands[0])
    op = ops.producer(value, "arith.constant")
    attribute = None if op is None else op.attributes["value"]
    if isinstance(attribute, ir.DenseElementsAttr) and attribute.is_splat:
        attribute = attribute.get_splat_value()
    is_narrow = isinstance(attribute, ir.FloatAttr | ir.IntegerAttr) and attribute.type.width <= 64
    return attribute.value if is_narrow and attribute is not None else None


def bits_of(x: ir.Value) -> ir.Value:
    integer = ir.IntegerType.get_signless(element_type(x.type).width)
    return arith.bitcast(with_element(x.type, integer), x)


def converted(x: ir.Value, element: ir.Type) -> ir.Value:
    """Widens or rounds a float."""
    if element_type(x.type) == element:
        return x
    convert = arith.extf if element.width > element_type(x.type).width else arith.truncf
    return convert(with_element(x.type, element), x)


def like(x: ir.Value, operand: Operand) -> ir.Value:
    return operand if isinstance(operand, ir.Value) else splat(operand, x.type)


def add(x: ir.Value, y: Operand) -> ir.Value:
    return arith.addf(x, like(x, y))


def multiply(x: ir.Value, y: Operand) -> ir.Value:
    return arith.mulf(x, like(x, y))


def fma(x: ir.Value, y: Operand, z: Operand) -> ir.Value:
    """Rounds once if the CPU can, and never calls the C library."""
    return llvm.intr_fmuladd(x, like(x, y), like(x, z))


def polynomial(x: ir.Value, coefficients: Sequence[float]) -> ir.Value:
    """The highest power comes first."""
    result = like(x, coefficients[0])
    for coefficient in coefficients[1:]:
        result = fma(result, x, coefficient)
    return result


def where(x: ir.Value, predicate: str, y: Operand, then: Operand, otherwise: Operand) -> ir.Value:
    holds = arith.cmpf(arith.CmpFPredicate[predicate], x, like(x, y))
    return arith.select(holds, like(x, then), like(x, otherwise))


def at_most(x: ir.Value, bound: Operand) -> ir.Value:
    """Gives `x` if the two are equal or unordered, which is one instruction on x86."""
    return where(x, "OGT", bound, bound, x)


def at_least(x: ir.Value, bound: Operand) -> ir.Value:
    """Gives `x` if the two are equal or unordered, which is one instruction on x86."""
    return where(x, "OLT", bound, bound, x)
