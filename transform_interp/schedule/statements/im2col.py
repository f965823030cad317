"""`im2col` rewrites a convolution as a gather and a contraction."""

from itertools import pairwise

from mlir import ir

from ...analysis.linear import sizes_of
from ...ir import patterns
from ...ir.handles import Handle
from ...ir.structured import Structured
from ...language.kinds import Kind, Parameter
from ...support.errors import Refusal
from ...transforms.context import TransformContext
from ...transforms.rewriting import generics, reshaping, tiling
from . import checks
from .declaration import statement

_COLLAPSE = Parameter("collapse", Kind.BOOLEAN, optional=True)


@statement("im2col", Parameter("op", Kind.OP), _COLLAPSE, returns=Kind.OP)
def im2col(context: TransformContext, op: Handle, collapse: bool = True) -> Handle:
    """Rewrites a convolution as an op that gathers its input windows, followed by a contraction.

    Returns the gathering op. It works on tensors, for named and generic ops of any layout, stride
    and dilation. Dimensions that are adjacent in every operand are collapsed into one, so an NHWC
    convolution becomes a plain matmul. With `collapse=false` they stay separate. The gathering op
    can then be fused or staged, so that the windows are never all stored at once.

    Handles: `op` names the contraction, a `linalg.generic`.

    ```sched
    # for kernels/conv2d.mlir
    conv = match("convolution")
    windows = im2col(conv)
    require conv == match("contraction")
    tile(conv, [6, 16, 1])
    vectorize(conv)
    ```
    """
    gathers = []
    for member in checks.on_tensors(context, op):
        linalg = Structured(member)
        number = patterns.windowed_input(linalg)
        if number is None or patterns.structure_of(member) != "convolution":
            raise Refusal(f"{member.name} is not a convolution", context.quote(member))
        others = linalg.subscripts[:number] + linalg.subscripts[number + 1 :]
        if any(s.dimension is None for subscripts in others for s in subscripts):
            raise Refusal("more than one operand has a compound subscript", context.quote(member))
        with context.building_for(member), ir.InsertionPoint(member):
            gathers.append(_rewrite(context, linalg, number, collapse))
    return context.tracker.handle(gathers)


def _rewrite(
    context: TransformContext, linalg: Structured, number: int, collapse: bool
) -> ir.Operation:
    operands, extents = linalg.operands, [tiling.extent(linalg, d) for d in range(linalg.rank)]
    indexed = [[s.dimension or 0 for s in subscripts] for subscripts in linalg.subscripts]
    used = {d for s in linalg.subscripts[number] for d in s.coefficients}
    # The windows' axes follow those of the output, and then those of the filter.
    others = (d for n in reversed(range(len(indexed))) if n != number for d in indexed[n])
    indexed[number] = axes = [d for d in dict.fromkeys([*others, *used]) if d in used]
    renamed = [axes.index(d) if d in used else 0 for d in range(linalg.rank)]
    maps = [
        generics.substituted(linalg.maps[number], len(axes), renamed),
        generics.projection(len(axes), range(len(axes))),
    ]
    windows = generics.blank(operands[number], [extents[d] for d in axes])
    gather = generics.copy(operands[number], windows, maps)
    operands[number] = gather.result
    runs = _runs(indexed, linalg.rank) if collapse else [[d] for d in range(linalg.rank)]
    groups, maps = [], []
    for position, dimensions in enumerate(indexed):
        present = [run for d in dict.fromkeys(dimensions) for run in runs if run[0] == d]
        groups.append([[dimensions.index(d) for d in run] for run in present])
        maps.append(generics.projection(len(runs), [runs.index(run) for run in present]))
        operands[position] = reshaping.collapse(operands[position], groups[-1])
    sizes = sizes_of(linalg.operands[-1])
    result = generics.rebuilt(context.tracker, linalg, operands, maps).result
    generics.supersede(context.tracker, linalg.op, [reshaping.expand(result, groups[-1], sizes)])
    return gather


def _runs(indexed: list[list[int]], rank: int) -> list[list[int]]:
    """Runs of dimensions that are adjacent, in the same order, in every operand that uses them."""

    def follows(first: int, second: int) -> bool:
        return all(
            (first, second) in pairwise(axes) and axes.count(first) == axes.count(second) == 1
            for axes in indexed
            if first in axes or second in axes
        )

    following = {a: b for a in range(rank) for b in range(rank) if follows(a, b)}
    runs = [[dimension] for dimension in range(rank) if dimension not in following.values()]
    for run in runs:
        while run[-1] in following:
            run.append(following[run[-1]])
    return runs
