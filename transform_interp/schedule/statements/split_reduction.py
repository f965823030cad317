"""`split_reduction` splits a reduction into independent partial reductions."""

from mlir import ir
from mlir.dialects import arith
from mlir.dialects import linalg as linalg_ops

from ...analysis.linear import linear, sizes_of
from ...ir import ops
from ...ir.handles import Handle
from ...ir.structured import Structured
from ...language.kinds import Kind, Known, Parameter
from ...support import limits
from ...support.errors import Refusal
from ...transforms.context import TransformContext
from ...transforms.rewriting import build, generics, tiling
from . import checks
from .declaration import statement


@statement(
    "split_reduction",
    Parameter("op", Kind.OP),
    Parameter("dimension", Kind.INTEGER),
    Parameter("parts", Kind.INTEGER),
    returns=lambda _: Known(Kind.LIST, (Known(Kind.LOOP), Known(Kind.OP))),
)
def split_reduction(
    context: TransformContext, op: Handle, dimension: int, parts: int
) -> list[Handle]:
    """Splits a reduction dimension into `parts` ranges, reduces each, and combines the results.

    Returns the loop over the parts, which `parallel` accepts, and the combining op, whose first
    dimension runs over the parts. The op must have one output, and be a sum, product, minimum,
    maximum or bitwise reduction. The partial results take `parts` times the memory of the output.

    Handles: `op` names the op inside the loop.

    ```sched
    mm = match("linalg.matmul")
    halves, combine = split_reduction(mm, 2, 2)
    parallel(halves, 2)
    ```
    """
    if not 1 <= parts <= limits.THREADS:
        raise Refusal(f"'parts' must be between 1 and {limits.THREADS}, not {parts}")
    loops_and_combiners = []
    for member in checks.structured_ops(context, op):
        linalg = Structured(member)
        checks.dimension(context, linalg, dimension)
        if dimension not in linalg.reductions:
            cause = f"dimension {dimension} is not a reduction; the op reduces {linalg.reductions}"
            raise Refusal(cause, context.quote(member))
        if len(linalg.outputs) != 1 or not linalg.commutes:
            cause = "the op is not a single sum, product, minimum, maximum or bitwise reduction"
            raise Refusal(cause, context.quote(member))
        checks.tileable(context, linalg, [(dimension, 2)])
        with context.building_for(member), ir.InsertionPoint(member):
            loops_and_combiners.append(_split(linalg, int(dimension), int(parts)))
    return [context.tracker.handle(members) for members in zip(*loops_and_combiners)]


def _split(linalg: Structured, dimension: int, parts: int) -> tuple[ir.Operation, ir.Operation]:
    op, number = linalg.op, linalg.outputs.start
    output, combiner = linalg.operands[number], linalg.combiner(number)
    uses = ops.uses(generics.contents(op))
    assert combiner is not None
    sizes, extent = sizes_of(output), tiling.extent(linalg, dimension)
    partials = generics.blank(output, [parts, *sizes])
    part_size = linear(arith.ceildivui(build.index(extent), build.constant(parts)))
    neutral = generics.neutral(combiner, output.type.element_type)
    loop = build.loop(0, parts, 1, [partials] if linalg.on_tensors else [])
    box = [loop.induction, *[0] * len(sizes)], [1, *sizes]
    destination = loop.carried[0] if linalg.on_tensors else partials
    with build.inside(loop):
        partial = build.slice_of(destination, *box, kept=range(1, len(sizes) + 1))
        op.operands[number] = generics.contents(build.fill(neutral, partial))
        start = linear(build.minimum(arith.muli(loop.induction, build.index(part_size)), extent))
        size = linear(build.minimum(part_size, extent - start))
        build.move_here(op)
    with ir.InsertionPoint(op):
        tiling.restrict(linalg, {dimension: (start, size)})
    if linalg.on_tensors:
        with build.inside(loop):
            loop.terminator.operands[0] = build.insert_slice(op.result, destination, *box)
    rank = len(sizes) + 1
    maps = [generics.projection(rank, range(first, rank)) for first in (0, 1)]
    filled = loop.op.result if linalg.on_tensors else partials
    with ir.InsertionPoint.after(loop.op):
        combine = generics.without_body([filled], [output], maps)
    block = combine.regions[0].blocks.append(*[neutral.type] * 2)
    with ir.InsertionPoint(block):
        combined = combiner.clone().operation
        build.set_operands(combined, list(block.arguments))
        linalg_ops.YieldOp([combined.result])
    if linalg.on_tensors:
        build.redirect(uses, combine.result)
    return loop.op, combine
