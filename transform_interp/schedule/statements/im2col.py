"""`im2col` rewrites a convolution as a gather and a contraction."""

from itertools import pairwise

from mlir import ir

from ...analysis.linear import size_of, sizes_of
from ...ir import ops, patterns
from ...ir.handles import Handle
from ...ir.structured import Structured
from ...language.kinds import Kind, Parameter
from ...support.errors import Refusal
from ...transforms.context import TransformContext
from ...transforms.rewriting import build, generics, reshaping, tiling
from ...transforms.rewriting.reshaped_tiles import product
from ...transforms.rewriting.window_gathers import gather_windows
from . import checks
from .declaration import statement


@statement(
    "im2col",
    Parameter("op", Kind.OP),
    Parameter("collapse", Kind.BOOLEAN, optional=True),
    Parameter("implicit", Kind.BOOLEAN, optional=True),
    returns=Kind.OP,
)
def im2col(
    context: TransformContext, op: Handle, collapse: bool = True, implicit: bool = False
) -> Handle:
    """Rewrites a convolution as an op that gathers its input windows, followed by a contraction.

    Returns the gathering op. It works on tensors, for named and generic ops of any layout, stride
    and dilation. Dimensions that are adjacent in every operand are collapsed into one, so an NHWC
    convolution becomes a plain matmul. With `collapse=false` they stay separate. The gathering op
    can then be fused or staged, so that the windows are never all stored at once.

    With `implicit=true`, the gathering op writes the collapsed windows itself and computes where
    each element comes from. It reads through a `tensor.pad` with one value, so the padded image is
    not stored either. Any tile of it can be staged, and on a GPU it
    [becomes `cp.async`](gpu-memory.md#gathers-and-convolutions). On the CPU it does not vectorize.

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
            gathers.append(_rewrite(context, linalg, number, collapse, implicit))
    return context.tracker.handle(gathers)


def _rewrite(
    context: TransformContext, linalg: Structured, number: int, collapse: bool, implicit: bool
) -> ir.Operation:
    operands, extents = linalg.operands, [tiling.extent(linalg, d) for d in range(linalg.rank)]
    indexed = [[s.dimension or 0 for s in subscripts] for subscripts in linalg.subscripts]
    used = {d for s in linalg.subscripts[number] for d in s.coefficients}
    # The windows' axes follow those of the output, and then those of the filter.
    others = (d for n in reversed(range(len(indexed))) if n != number for d in indexed[n])
    indexed[number] = axes = [d for d in dict.fromkeys([*others, *used]) if d in used]
    renamed = [axes.index(d) if d in used else 0 for d in range(linalg.rank)]
    to_image = generics.substituted(linalg.maps[number], len(axes), renamed)
    image, shape = operands[number], [extents[d] for d in axes]
    if not implicit:
        identity = generics.projection(len(axes), range(len(axes)))
        gather = generics.copy(image, generics.blank(image, shape), [to_image, identity])
        operands[number] = gather.result
    runs = _runs(indexed, linalg.rank) if collapse else [[d] for d in range(linalg.rank)]
    groups, maps = [], []
    for position, dimensions in enumerate(indexed):
        present = [run for d in dict.fromkeys(dimensions) for run in runs if run[0] == d]
        groups.append([[dimensions.index(d) for d in run] for run in present])
        maps.append(generics.projection(len(runs), [runs.index(run) for run in present]))
        if implicit and position == number:
            gather = gather_windows(image, to_image, shape, groups[-1])
            operands[position] = gather.result
        elif implicit and position in linalg.outputs:
            operands[position] = _collapsed_init(context, operands[position], groups[-1])
        else:
            operands[position] = reshaping.collapse(operands[position], groups[-1])
    sizes = sizes_of(linalg.operands[-1])
    result = generics.rebuilt(context.tracker, linalg, operands, maps).result
    generics.supersede(context.tracker, linalg.op, [reshaping.expand(result, groups[-1], sizes)])
    return gather


def _collapsed_init(context: TransformContext, init: ir.Value, groups: list[list[int]]) -> ir.Value:
    """A fill moves after the reshape, so that it can be fused into any tile of the contraction."""
    fill = ops.producer(init, "linalg.fill")
    if fill is None or sum(user.name != "tensor.dim" for user, _ in ops.uses(init)) > 1:
        return reshaping.collapse(init, groups)
    value, blank = fill.operands
    sizes = [product([size_of(blank, axis) for axis in group]) for group in groups]
    moved = build.fill(value, generics.blank(blank, sizes))
    init.replace_all_uses_with(blank)  # for its sizes, and the convolution that is about to go
    context.tracker.replace(fill, [moved])
    return moved.result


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
