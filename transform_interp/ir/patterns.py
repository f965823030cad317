"""Recognizes what a linalg op computes, whether it is named or generic."""

from mlir import ir

from . import ops
from .structured import Structured, is_structured

STRUCTURES = ("contraction", "convolution", "reduction", "elementwise")

_CASTS = tuple(f"arith.{name}" for name in ("extf", "extsi", "extui", "sitofp", "uitofp", "truncf"))
_PRODUCTS = {"arith.addf": "arith.mulf", "arith.addi": "arith.muli", "arith.ori": "arith.andi"}


def structure_of(op: ir.Operation) -> str | None:
    if not is_structured(op):
        return None
    linalg = Structured(op)
    if not linalg.reductions:
        inputs = linalg.operands[: linalg.outputs.start]
        return "elementwise" if any(map(ops.is_ranked, inputs)) else None
    if len(set(factors(linalg) or _offset_factors(linalg))) != 2:
        return "reduction"
    return "contraction" if windowed_input(linalg) is None else "convolution"


def source_input(linalg: Structured, value: ir.Value) -> int | None:
    """The number of the input that `value` is an element of, looking through casts."""
    while (cast := ops.producer(value, *_CASTS)) is not None:
        value = cast.operands[0]
    arguments = list(linalg.body.arguments)[: linalg.outputs.start]
    return arguments.index(value) if value in arguments else None


def term(linalg: Structured, output: int) -> ir.Value | None:
    """The value that each iteration combines into an output, if the order does not matter."""
    combiner, accumulator = linalg.combiner(output), linalg.body.arguments[output]
    return None if combiner is None else next(v for v in combiner.operands if v != accumulator)


def factors(linalg: Structured) -> list[int] | None:
    """The two inputs, possibly the same, whose products the op sums, if it does nothing else."""
    output = linalg.outputs.start
    combiner, summed = linalg.combiner(output), term(linalg, output)
    if len(linalg.outputs) != 1 or combiner is None or summed is None:
        return None
    product = ops.producer(summed, _PRODUCTS.get(combiner.name, "none"))
    sources = [source_input(linalg, value) for value in product.operands] if product else [None]
    numbers = [number for number in sources if number is not None]
    return numbers if len(numbers) == 2 else None


def _offset_factors(linalg: Structured) -> list[int]:
    """Like `factors`, but the products may be subtracted or masked, and have zero points."""
    updates = linalg.accumulators.updates(0) if len(linalg.outputs) == 1 else None
    if updates is None or len(updates) != 1:
        return []
    (update,) = updates
    name = _PRODUCTS.get(update.name.replace("sub", "add"), "none")
    products = (
        [update] if update.name == "math.fma" else [ops.producer(v, name) for v in update.operands]
    )
    operands = [value for op in products if op is not None for value in list(op.operands)[:2]]
    numbers = [source_input(linalg, _without_zero_point(linalg, value)) for value in operands]
    return [] if None in numbers else [number for number in numbers if number is not None]


def _without_zero_point(linalg: Structured, value: ir.Value) -> ir.Value:
    """`x`, if `value` is the integer `x - z`, and `z` is the same for a whole sum."""
    while (cast := ops.producer(value, *_CASTS)) is not None:
        value = cast.operands[0]
    if (difference := ops.producer(value, "arith.subi")) is None:
        return value
    shifted, zero = difference.operands
    if (number := source_input(linalg, zero)) is None:
        is_fixed = ops.constant(zero) is not None or not ops.defined_inside(zero, linalg.op)
    else:
        is_fixed = not any(
            s.coefficients.keys() & linalg.reductions for s in linalg.subscripts[number]
        )
    return shifted if is_fixed else value


def windowed_input(linalg: Structured) -> int | None:
    """The first input with a subscript that sums several dimensions."""
    subscripts = ((number, s) for number in linalg.inputs for s in linalg.subscripts[number])
    return next((number for number, s in subscripts if len(s.coefficients) > 1), None)
