"""`split` cuts a linalg op in two along a dimension."""

from mlir import ir
from mlir.dialects import arith

from ...analysis.linear import Linear, linear
from ...ir.handles import Handle
from ...ir.structured import Structured
from ...language.kinds import Kind, Parameter
from ...support.errors import Refusal
from ...transforms.context import TransformContext
from ...transforms.rewriting import build, tiling
from . import checks
from .declaration import statement


@statement(
    "split",
    Parameter("op", Kind.OP),
    Parameter("dimension", Kind.INTEGER),
    Parameter("at", Kind.INTEGER, optional=True),
    Parameter("multiple", Kind.INTEGER, optional=True),
    returns=Kind.OP,
)
def split(
    context: TransformContext,
    op: Handle,
    dimension: int,
    at: int | None = None,
    multiple: int | None = None,
) -> Handle:
    """Cuts an op in two along a dimension, so that the parts can be scheduled differently.

    Returns the second part. Give either `at` or `multiple`: the first part ends at the index `at`,
    or covers the largest multiple of `multiple` that fits. Either part may be empty.

    Handles: `op` names the first part.

    ```sched
    mm = match("linalg.matmul")
    rest = split(mm, 0, multiple=6)   # whole groups of 6 rows, then the others
    tile(mm, [6, 16, 1])
    tile(rest, [1, 64, 1])
    ```
    """
    if (at is None) == (multiple is None):
        raise Refusal("give either 'at' or 'multiple'")
    if not 0 <= (at or 0) < 2**31 or not 0 < (1 if multiple is None else multiple) < 2**31:
        raise Refusal("'at' must be at least 0, 'multiple' at least 1, and both under 2^31")
    second_parts = []
    for member in checks.structured_ops(context, op):
        linalg = Structured(member)
        checks.dimension(context, linalg, dimension)
        checks.tileable(context, linalg, [(dimension, 2)])
        with context.building_for(member), ir.InsertionPoint(member):
            extent = tiling.extent(linalg, dimension)
            cut = _split_index(extent, int(at or 0), multiple)
            with ir.InsertionPoint.after(member):
                second = context.tracker.clone(member, named=False)
            build.replace_uses(member.results, second.results)
            updated = tiling.restrict_in_place(linalg, {dimension: (Linear(), cut)})
            build.set_operands(second, updated, first=linalg.outputs.start)
            tiling.restrict_in_place(Structured(second), {dimension: (cut, extent - cut)})
            second_parts.append(second)
    return context.tracker.handle(second_parts)


def _split_index(extent: Linear, at: int, multiple: int | None) -> Linear:
    if (size := extent.constant) is not None:
        return Linear(size // multiple * multiple if multiple else min(at, size))
    if multiple:
        return linear(arith.divui(build.index(extent), build.constant(multiple))) * int(multiple)
    return linear(build.minimum(at, extent))
