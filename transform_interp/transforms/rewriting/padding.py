"""Pads an op's operands so that some of its dimensions become multiples of given sizes."""

from functools import reduce

from mlir import ir
from mlir.dialects import arith, tensor
from mlir.dialects import linalg as linalg_ops

from ...analysis.bounds import alignment, at_most
from ...analysis.linear import Linear, sizes_of
from ...analysis.traps import first_unsafe
from ...ir import ops, patterns
from ...ir.reductions import COMBINERS
from ...ir.structured import Structured
from ...support.errors import Refusal
from ..context import TransformContext
from . import build, generics, tiling


def padded_operands(
    context: TransformContext, linalg: Structured, multiples: list[int]
) -> list[ir.Value]:
    """The op's operands, each in a `tensor.pad` if needed. Padding never affects real results."""
    extents = [tiling.extent(linalg, dimension) for dimension in range(linalg.rank)]
    grown = {d: _round_up(extents[d], multiples[d]) for d in _uneven(linalg, multiples)}
    if grown:
        _check(context, linalg, set(grown))
    reduced, fillers = sorted(set(grown) & set(linalg.reductions)), {}
    if needs_mask(linalg, multiples):
        _skip_padding(linalg, {d: build.index(extents[d]) for d in reduced})
    else:
        fillers = _neutral_inputs(context, linalg, set(reduced))
    operands = []
    for number, (operand, subscripts) in enumerate(zip(linalg.operands, linalg.subscripts)):
        if not any(d in grown for s in subscripts for d in s.coefficients):
            operands.append(operand)
            continue
        old = sizes_of(operand)
        dimensions = [subscript.dimension for subscript in subscripts]
        new = [size if d is None else grown.get(d, size) for d, size in zip(dimensions, old)]
        element = operand.type.element_type
        operands.append(pad(operand, old, new, fillers.get(number) or build.constant(0, element)))
    return operands


def _uneven(linalg: Structured, multiples: list[int]) -> list[int]:
    return [d for d, m in enumerate(multiples) if m and alignment(tiling.extent(linalg, d)) % m]


def needs_mask(linalg: Structured, multiples: list[int]) -> bool:
    """Whether the body must skip the padding, as no value is neutral for it. A named op cannot."""
    if not set(_uneven(linalg, multiples)) & set(linalg.reductions):
        return False
    if all(linalg.combiner(output) is not None for output in linalg.outputs):
        has_products = patterns.structure_of(linalg.op) in ("contraction", "convolution")
        return has_products and patterns.factors(linalg) is None
    return linalg.accumulators.selections() is not None or linalg.accumulators.only_selects()


def _skip_padding(linalg: Structured, extents: dict[int, ir.Value]) -> None:
    end = ops.terminator(linalg.body)
    with ir.InsertionPoint(end):
        tests = (build.compare("ult", linalg_ops.IndexOp(d).result, n) for d, n in extents.items())
        is_real = reduce(arith.andi, tests)
        pairs = zip(linalg.yielded, linalg.accumulators.arguments)
        build.set_operands(end, [arith.select(is_real, new, old) for new, old in pairs])


def _round_up(size: Linear, multiple: int) -> Linear:
    fits_one = size.constant is None and at_most(size, multiple)
    return Linear(multiple) if fits_one else build.rounded_up(size, multiple)


def _check(context: TransformContext, linalg: Structured, dimensions: set[int]) -> None:
    for number, subscripts in enumerate(linalg.subscripts):
        for subscript in (s for s in subscripts if s.dimension is None):
            if shared := dimensions & set(subscript.coefficients):
                part = f"is part of a compound subscript of operand {number}"
                fix = "give it size 0, or use im2col first"
                raise Refusal(f"dimension {min(shared)} {part}", context.quote(linalg.op), fix=fix)
    if (op := first_unsafe(ops.walk(linalg.op)[1:])) is not None:
        raise Refusal(f"{op.name} could fail when it runs on the padding", context.quote(op))
    types = linalg.body.arguments.types
    if not all(isinstance(t, ir.FloatType | ir.IndexType) or str(t)[0] == "i" for t in types):
        raise Refusal("only floats and signless integers can be padded", context.quote(linalg.op))


def _neutral_inputs(
    context: TransformContext, linalg: Structured, dimensions: set[int]
) -> dict[int, ir.Value]:
    """For each input that 0 does not suit, the padding that leaves these reductions unchanged."""

    def runs_along_all(number: int) -> bool:
        return dimensions <= {subscript.dimension for subscript in linalg.subscripts[number]}

    factors = patterns.factors(linalg)
    if not dimensions or (factors is not None and all(map(runs_along_all, factors))):
        return {}  # both factors must be padded, because 0 times infinity is not 0
    output = linalg.outputs.start
    combiner, term = linalg.combiner(output), patterns.term(linalg, output)
    inputs = list(linalg.body.arguments)[:output]
    direct = len(linalg.outputs) == 1 and term in inputs
    if combiner and term is not None and direct and runs_along_all(inputs.index(term)):
        return {inputs.index(term): generics.neutral(COMBINERS[combiner.name], term.type)}
    cause = f"no padding value is known that leaves the reduction over {min(dimensions)} unchanged"
    raise Refusal(cause, context.quote(linalg.op), fix="pad only the parallel dimensions")


def pad(source: ir.Value, old: list[Linear], new: list[Linear], filler: ir.Value) -> ir.Value:
    type_ = ir.RankedTensorType.get(build.split_mixed(new)[0], source.type.element_type)
    added = [n - o for n, o in zip(new, old)]
    static, dynamic = zip(build.split_mixed([0] * len(old)), build.split_mixed(added))
    pad = tensor.PadOp(type_, source, *dynamic, *static).operation
    block = pad.regions[0].blocks.append(*[ir.IndexType.get()] * len(old))
    tensor.YieldOp(filler, ip=ir.InsertionPoint(block))
    return pad.result


def without_padding(padded: ir.Value, original: ir.Value) -> ir.Value:
    """Copies the unpadded part of a result into the op's `original` output."""
    sizes = sizes_of(original)
    return build.copy(build.slice_of(padded, [0] * len(sizes), sizes), original).result
