"""`channels_last` chooses the layout of a convolution's result."""

from mlir import ir

from ...ir import ops, patterns
from ...ir.handles import Handle
from ...ir.structured import Structured
from ...language.kinds import Kind, Parameter
from ...support.errors import Refusal
from ...transforms.context import TransformContext
from ...transforms.graph.formulas import permuted
from ...transforms.graph.reading import formula_of
from ...transforms.graph.writing import replace_op, restored, write
from . import checks
from .declaration import statement


@statement("channels_last", Parameter("op", Kind.OP))
def channels_last(context: TransformContext, op: Handle) -> None:
    """Has a convolution store the features of each pixel together, as its result's last axes.

    A transpose then restores the old layout. `simplify` moves that transpose down the graph,
    through elementwise ops, pooling, pads and concatenations, until the next convolution absorbs
    it. The op must be on tensors of static sizes.

    Handles: `op` names the new convolution, a `linalg.generic` with no dimension of size 1.

    ```sched
    # for kernels/conv_block.mlir
    convolutions = match("convolution")
    channels_last(convolutions)
    simplify()
    require sizes(convolutions[0], operand=2) == [28, 28, 64]
    ```
    """
    for member in checks.on_tensors(context, op):
        if patterns.structure_of(member) != "convolution":
            raise Refusal(f"{member.name} is not a convolution", context.quote(member))
        if ops.is_unused(member):
            continue
        formula = formula_of(context.tracker, member)
        if formula is None:
            cause = "the op must have static sizes and no staged operand, and a window that takes "
            raise Refusal(f"{cause}only one position must fill its input", context.quote(member))
        filter_ = formula.inputs[patterns.windowed_input(Structured(member)) == 0]
        order = sorted(range(formula.rank), key=lambda d: d in filter_.dimensions)
        with ir.InsertionPoint(member), member.location:
            stored = write(context.tracker, permuted(formula, order))
            result = restored(context.tracker, stored, formula.shape, order)
        replace_op(context.tracker, member, result)
