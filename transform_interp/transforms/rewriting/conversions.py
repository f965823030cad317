"""Gives a linalg op an input in another type, so that each element is converted only once."""

from collections.abc import Callable

from mlir import ir
from mlir.dialects import arith, linalg

from ...analysis.linear import sizes_of
from ...ir import ops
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


def flip(tracker: Tracker, op: Structured, number: int, other: int) -> ir.Operation:
    """Changes an input's bytes from signed to unsigned, or back. Returns the op that does so.

    The op must sum the products of the two extended inputs. The output starts from a correction:

        sum(a * b)  =  sum((a + 128) * b) - 128 * sum(b)
    """
    was_signed = ops.users(op.body.arguments[number])[0].name == SIGNED
    byte = op.body.arguments[number].type
    flipping = _mapped(
        op.operands[number], byte, lambda x: arith.xori(x, build.constant(-128, byte))
    )
    fill = ops.producer(op.operands[-1], "linalg.fill")
    op.op.operands[op.outputs.start] = _corrected(op, other, -128 if was_signed else 128)
    if fill is not None and ops.is_unused(fill):
        tracker.erase(fill)
    _replace_input(tracker, op, number, flipping.result, UNSIGNED if was_signed else SIGNED)
    return flipping


def _corrected(op: Structured, other: int, factor: int) -> ir.Value:
    """The op's initial output, plus `factor` times the sums of the input `other`."""
    source, output = op.operands[other], op.operands[op.outputs.start]
    element, name = output.type.element_type, ops.users(op.body.arguments[other])[0].name
    axes, output_axes = ([s.dimension for s in op.subscripts[n]] for n in (other, op.outputs.start))
    kept = [d for d in output_axes if d is not None and d in axes]
    blank = generics.blank(output, [sizes_of(source)[axes.index(d)] for d in kept])
    zeros = build.fill(build.constant(0, element), blank).result
    sums = _generic(
        source,
        zeros,
        [_identity(source), generics.projection(len(axes), [axes.index(d) for d in kept])],
        lambda x, sum_: arith.addi(sum_, _extended(name, x, element)),
    )
    spread = generics.projection(len(output_axes), [output_axes.index(d) for d in kept])
    # Taking over a fill saves a pass over the output.
    fill = ops.producer(output, "linalg.fill")
    value, destination = fill.operands if fill is not None else (None, output)
    if value is None or value.type != element:
        value, destination = None, output

    def start(sum_: ir.Value, old: ir.Value) -> ir.Value:
        correction = arith.muli(sum_, build.constant(factor, element))
        return arith.addi(old if value is None else value, correction)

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
