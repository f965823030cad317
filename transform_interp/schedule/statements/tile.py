"""`tile` wraps a linalg op in loops over its tiles."""

from mlir import ir

from ...ir.handles import Handle
from ...language.kinds import Kind, Parameter
from ...language.results import loop_for_each_size
from ...support.errors import Refusal
from ...transforms.context import TransformContext
from ...transforms.rewriting import tiling
from ..values import ParamDependent
from . import checks
from .declaration import statement


@statement(
    "tile",
    Parameter("op", Kind.OP),
    Parameter("sizes", Kind.LIST, Kind.INTEGER),
    Parameter("order", Kind.LIST, Kind.INTEGER, optional=True),
    returns=loop_for_each_size,
)
def tile(
    context: TransformContext, op: Handle, sizes: list[int], order: list[int] | None = None
) -> Handle | list[Handle]:
    """Wraps a linalg op in one loop for each non-zero size, and shrinks the op to one tile.

    Returns a list of the loops in dimension order, or just the loop if there is only one. Missing
    trailing sizes are 0. `order` lists the tiled dimensions, outermost first. A size that depends
    on a param may not be 0, because a param may not change the number of loops.

    It refuses to reorder a reduction, unless its outputs are
    [combined or selected](language.md#reductions). On buffers, it refuses an op whose output may
    overlap another operand. The op's body may have no side effect other than `cf.assert`.

    Subscripts may have `floordiv`, `ceildiv`, `mod` and negative terms. A size that divides the
    divisor removes the division: in a tile of 16, `scale[k floordiv 32]` is one element. A size
    that neither divides it nor is a multiple of it gives slower code, and is refused for an output.

    Handles: `op` names the tiled op.

    ```sched
    mm = match("linalg.matmul")       # c += a @ b
    j, k = tile(mm, [0, 64, 32])      # for j, k: c[:, j:j+64] += a[:, k:k+32] @ b[k:k+32, j:j+64]
    ```
    """
    for dimension, size in enumerate(sizes):
        if size == 0 and isinstance(size, ParamDependent):
            cause = f"a param makes size {dimension} zero, which would change the number of loops"
            fix = "use a size as large as the dimension, which gives a loop of one iteration"
            raise Refusal(cause, fix=fix)
    tiled = [dimension for dimension, size in enumerate(sizes) if size]
    if order is not None:
        checks.permutation(order, tiled, "the tiled dimensions")
    tiles = [(int(d), int(sizes[d])) for d in (tiled if order is None else order)]
    loops: dict[int, list[ir.Operation]] = {dimension: [] for dimension in tiled}
    for member in checks.structured_ops(context, op):
        linalg = checks.with_plain_subscripts(context, member)
        checks.sizes_for(context, linalg, sizes)
        checks.nesting(member, len(tiles))
        member = checks.ready_for_order(context, linalg, tiles).op
        with context.building_for(member):
            for dimension, size in tiles:
                try:
                    loops[dimension].append(tiling.tile_dimension(member, dimension, size).op)
                except tiling.OutputIsNoSlice as refusal:
                    raise Refusal(refusal.cause, context.quote(member), *refusal.notes) from None
    handles = [context.tracker.handle(members) for members in loops.values()]
    return handles[0] if len(handles) == 1 else handles
