"""The statement `approximate`."""

from mlir import ir

from ....ir import marks
from ....ir.handles import Handle
from ....ir.ops import walk
from ....ir.structured import is_structured
from ....language.kinds import Kind, Parameter
from ....schedule.statements import checks
from ....schedule.statements.declaration import statement
from ....schedule.statements.generalize import generalize_op
from ....support.errors import Refusal
from ....transforms.buffers.decomposition import DECOMPOSABLE
from ....transforms.context import TransformContext
from ..approximations import can_approximate


@statement(
    "approximate",
    Parameter("ops", Kind.HANDLE),
    Parameter("distribute", Kind.BOOLEAN, optional=True),
)
def approximate(context: TransformContext, ops: Handle, distribute: bool = False) -> None:
    """Computes the `exp`, `exp2`, `rsqrt` and divisions in ops or loops faster, and less exactly.

    Each becomes one of the GPU's approximate instructions, in f32, and at most one multiplication.
    It needs CUDA, and leaves f64 alone. Write it after the statements that make such functions, as
    `decompose` and `fuse_reductions` do.

    | Function | Error, in units in the last place |
    |---|---|
    | `exp2(x)`, `rsqrt(x)` | 2 |
    | `exp(x)` | 2 + 1.2 `abs(x)`. Constant factors of `x` join the multiplication by log2(e). |
    | `a / b` | 2. It is `a * (1 / b)`, and that reciprocal is 0 if `abs(b)` is above 2¹²⁶. |

    These instructions take subnormal numbers for 0, and give 0 in place of one. They treat
    infinities and NaN as usual.

    With `distribute`, `exp(c * s - m)` takes a single FMA before the instruction, if `c` is a
    constant. The error then grows with `abs(m)` too, and above 10⁹ the result may be 0 or
    infinite even if the difference is small. That suits attention, unless a mask adds such a number
    to a whole row.

    Handles: all stay, and a named op that has such a function becomes a `linalg.generic`.

    ```sched
    # for kernels/softmax.mlir on cuda:sm_80
    lowest, largest, powers, zero, total, ratios = decompose(match("linalg.softmax"))
    approximate(powers + ratios)
    ```
    """
    members = checks.on_gpu(context, ops.members())
    if not context.target.has_approximations:
        cause = f"the target {context.target.name} has no faster form of these functions"
        raise Refusal(cause, fix="remove this statement")
    if members and not _functions_in(members):
        fix = "decompose it first" if members[0].name in DECOMPOSABLE else ""
        cause = "there is no exp, exp2, rsqrt or division of floats up to f32 in these ops"
        raise Refusal(cause, context.quote(members[0]), fix=fix)
    # The body of a named op is not printed, so it could not keep a mark.
    for holder in dict.fromkeys(op.parent for op in _functions_in(members)):
        if is_structured(holder):
            generalize_op(context, holder)
    mark = ir.StringAttr.get(marks.DISTRIBUTED if distribute else marks.ALONE)
    for op in _functions_in(ops.members()):
        op.attributes[marks.APPROXIMATE] = mark


def _functions_in(members: list[ir.Operation]) -> list[ir.Operation]:
    return [op for member in members for op in walk(member) if can_approximate(op)]
