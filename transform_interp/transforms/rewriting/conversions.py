"""Gives a linalg op an input in another type, so that each element is converted only once."""

from collections.abc import Callable
from dataclasses import dataclass

from mlir import ir
from mlir.dialects import arith, linalg

from ...analysis.linear import sizes_of
from ...ir import ops, patterns
from ...ir.handles import Tracker
from ...ir.structured import Structured
from . import build, generics

SIGNED, UNSIGNED, FLOAT = EXTENSIONS = "arith.extsi", "arith.extui", "arith.extf"


def widen(tracker: Tracker, op: Structured, number: int, wide: ir.Type) -> ir.Operation:
    """The body must only extend the input, in one way. Returns the op that now does so."""
    name = ops.users(op.body.arguments[number])[0].name
    widening = _mapped(op.operands[number], wide, lambda x: _extended(name, x, wide))
    # A number that was unsigned has no sign bit now, and more instructions take signed ones.
    _replace_input(tracker, op, number, widening.result, FLOAT if name == FLOAT else SIGNED)
    return widening


@dataclass(frozen=True)
class Factor:
    """`extension(input) - zero`, where `zero` is a scalar from outside the op, if there is one."""

    number: int
    extension: str
    zero: ir.Value | None


def factors_of(op: Structured) -> dict[int, Factor] | None:
    """The two factors by their inputs, if the op only sums their products in an integer."""
    sum_ = op.combiner(op.outputs.start) if len(op.outputs) == 1 else None
    term = patterns.term(op, op.outputs.start) if sum_ and sum_.name == "arith.addi" else None
    if term is None or (product := ops.producer(term, "arith.muli")) is None:
        return None
    if any(len(ops.uses(value)) != 1 for value in (term, *product.operands)):
        return None
    factors = [_factor(op, value) for value in product.operands]
    found = {factor.number: factor for factor in factors if factor is not None}
    return found if len(found) == 2 else None


def _factor(op: Structured, value: ir.Value) -> Factor | None:
    arguments, zero = list(op.body.arguments)[: op.outputs.start], None
    if (difference := ops.producer(value, "arith.subi")) is not None:
        value, zero = difference.operands
        zero = op.operands[arguments.index(zero)] if zero in arguments else zero
        if zero.type != value.type or ops.defined_inside(zero, op.op):
            return None
    extension = ops.producer(value, SIGNED, UNSIGNED)
    if extension is None or (element := extension.operands[0]) not in arguments:
        return None
    number = arguments.index(element)
    is_only_use = len(ops.uses(element)) == len(ops.uses(value)) == 1
    is_tensor = ops.is_ranked(op.operands[number])
    return Factor(number, extension.name, zero) if is_only_use and is_tensor else None


def recenter(
    tracker: Tracker, op: Structured, factor: Factor, other: Factor, extension: str
) -> list[ir.Operation]:
    """Makes a factor plain bytes with that extension. Returns the op that flips them, if any.

    The output then starts from a correction. For signed bytes that become unsigned:

        sum((a - zero) * b)  =  sum((a + 128) * b) - (128 + zero) * sum(b)
    """
    source, argument = op.operands[factor.number], op.body.arguments[factor.number]
    shift, made = 0, []
    if extension != factor.extension:
        shift, top_bit = 128 if extension == UNSIGNED else -128, build.constant(-128, argument.type)
        made = [_mapped(source, argument.type, lambda x: arith.xori(x, top_bit))]
    offset = build.constant(shift, op.yielded[0].type)
    if factor.zero is not None:
        offset, (extended,) = arith.addi(offset, factor.zero), ops.users(argument)
        (difference,) = ops.users(extended.result)
        generics.supersede(tracker, difference, [extended.result])
    fill = ops.producer(op.operands[-1], "linalg.fill")
    op.op.operands[op.outputs.start] = _corrected(op, other, offset)
    if fill is not None and ops.is_unused(fill):
        tracker.erase(fill)
    _replace_input(tracker, op, factor.number, made[0].result if made else source, extension)
    return made


def _corrected(op: Structured, other: Factor, offset: ir.Value) -> ir.Value:
    """The op's initial output, less `offset` times the sums of the `other` factor."""
    source, output, element = op.operands[other.number], op.operands[-1], offset.type
    axes, output_axes = ([s.dimension for s in op.subscripts[n]] for n in (other.number, -1))
    kept = [axes.index(d) for d in output_axes if d in axes]
    blank = generics.blank(output, [sizes_of(source)[axis] for axis in kept])
    zeros = build.fill(build.constant(0, element), blank).result

    def add(x: ir.Value, sum_: ir.Value) -> ir.Value:
        term = _extended(other.extension, x, element)
        return arith.addi(sum_, term if other.zero is None else arith.subi(term, other.zero))

    sums = _generic(source, zeros, [_identity(source), generics.projection(len(axes), kept)], add)
    # Taking over a fill saves a pass over the output.
    fill = ops.producer(output, "linalg.fill")
    is_filled = fill is not None and fill.operands[0].type == element
    value, destination = fill.operands if fill is not None and is_filled else (None, output)

    def start(sum_: ir.Value, old: ir.Value) -> ir.Value:
        return arith.subi(old if value is None else value, arith.muli(sum_, offset))

    spread = generics.projection(len(output_axes), [output_axes.index(axes[axis]) for axis in kept])
    return _generic(sums.result, destination, [spread, _identity(output)], start).result


def _replace_input(
    tracker: Tracker, old: Structured, number: int, tensor: ir.Value, extension: str
) -> None:
    operands = [tensor if n == number else operand for n, operand in enumerate(old.operands)]
    new = generics.rebuilt(tracker, old, operands, old.maps)
    argument = ops.body(new).arguments[number]
    argument.set_type(tensor.type.element_type)
    for user in ops.users(argument):
        with ir.InsertionPoint(user), user.location:
            user.result.replace_all_uses_with(_extended(extension, argument, user.result.type))
        tracker.erase(user)
    generics.supersede(tracker, old.op, list(new.results))


def _extended(name: str, x: ir.Value, wide: ir.Type) -> ir.Value:
    return x if x.type == wide else ir.Operation.create(name, [wide], [x]).result


def _identity(tensor: ir.Value) -> ir.AffineMap:
    return ir.AffineMap.get_identity(tensor.type.rank)


def _mapped(
    source: ir.Value, element: ir.Type, function: Callable[[ir.Value], ir.Value]
) -> ir.Operation:
    blank = generics.blank(source, sizes_of(source), element)
    blank = build.cast(blank, build.with_shape(blank.type, source.type.shape))
    return _generic(source, blank, [_identity(source)] * 2, lambda x, _: function(x))


def _generic(
    source: ir.Value,
    output: ir.Value,
    maps: list[ir.AffineMap],
    function: Callable[[ir.Value, ir.Value], ir.Value],
) -> ir.Operation:
    op = generics.without_body([source], [output], maps)
    block = op.regions[0].blocks.append(source.type.element_type, output.type.element_type)
    with ir.InsertionPoint(block):
        linalg.YieldOp([function(*block.arguments)])
    return op
