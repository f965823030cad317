"""`split_reduction` splits a reduction into independent partial reductions."""

from ...ir.handles import Handle
from ...ir.structured import Structured
from ...language.kinds import Kind, Known, Parameter
from ...support import limits
from ...support.errors import Refusal
from ...transforms.context import TransformContext
from ...transforms.rewriting import partial_reductions
from . import checks
from .declaration import statement

_MAX_MULTIPLE = 2**20


@statement(
    "split_reduction",
    Parameter("op", Kind.OP),
    Parameter("dimension", Kind.INTEGER),
    Parameter("parts", Kind.INTEGER),
    Parameter("multiple", Kind.INTEGER, optional=True),
    returns=lambda _: Known(Kind.LIST, (Known(Kind.LOOP), Known(Kind.OP))),
)
def split_reduction(
    context: TransformContext, op: Handle, dimension: int, parts: int, multiple: int = 1
) -> list[Handle]:
    """Splits a reduction dimension into `parts` ranges, reduces each, and combines the results.

    Returns the loop over the parts, which `parallel` accepts, and the combining op, whose first
    dimension runs over the parts. Each output must be
    [combined or selected](language.md#reductions), like a sum or an argmax. Ties, signed zeros and
    NaN give the same result as before. The partial results take `parts` times the memory of the
    outputs, and more for a selection.

    Each range begins at a multiple of `multiple`, so the last ones may be short or empty. Give it
    the size by which the dimension will be tiled: then only the last tile of all is partial, and
    on a GPU the copies [stay aligned](gpu-memory.md#split-k).

    Handles: `op` names the op inside the loop.

    ```sched
    mm = match("linalg.matmul")
    halves, combine = split_reduction(mm, 2, 2)
    parallel(halves, 2)
    ```
    """
    if not 1 <= parts <= limits.THREADS:
        raise Refusal(f"'parts' must be between 1 and {limits.THREADS}, not {parts}")
    if not 1 <= multiple <= _MAX_MULTIPLE:
        raise Refusal(f"'multiple' must be between 1 and {_MAX_MULTIPLE:,}, not {multiple}")
    loops, combining = [], []
    for member in checks.structured_ops(context, op):
        linalg = Structured(member)
        checks.dimension(context, linalg, dimension)
        if dimension not in linalg.reductions:
            cause = f"dimension {dimension} is not a reduction; the op reduces {linalg.reductions}"
            raise Refusal(cause, context.quote(member))
        if not partial_reductions.can_split(linalg):
            cause = (
                "an output is not a single sum, product, minimum, maximum or bitwise reduction, "
            )
            cause += "and is not selected by a comparison"
            raise Refusal(cause, context.quote(member))
        checks.tileable(context, linalg, [(dimension, 2)])
        with context.building_for(member):
            loop, made = partial_reductions.split(
                context.tracker, linalg, int(dimension), int(parts), int(multiple)
            )
        loops.append(loop)
        combining += made
    return [context.tracker.handle(loops), context.tracker.handle(combining)]
