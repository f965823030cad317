"""The statement `on_host`, which runs a part of a GPU program on the CPU."""

from mlir import ir

from ....ir import marks
from ....ir.handles import Handle
from ....ir.marks import MarkedBy
from ....ir.ops import ancestors, walk
from ....language.kinds import Kind, Parameter
from ....schedule.statements import checks
from ....schedule.statements.declaration import statement
from ....schedule.statements.outline import outline_functions
from ....support.errors import Refusal
from ....transforms.context import TransformContext


@statement("on_host", Parameter("ops", Kind.HANDLE), returns=Kind.OP)
def on_host(context: TransformContext, ops: Handle) -> Handle:
    """In a GPU program, [outlines](#outline) ops and runs them on the CPU. Returns the function.

    Their operands are made row-major and brought to the host, and what they write goes back when a
    launch or the caller needs it. Nothing moves between host ops that follow each other. Later
    statements schedule the ops as for a CPU.

    Handles: all follow their ops into the function.

    ```sched
    # for kernels/matmul_bias_relu.mlir on cuda:sm_80
    epilogue = match("elementwise")
    on_host(epilogue)
    tile(epilogue, [1, 8])
    vectorize(epilogue)
    ```
    """
    for op in checks.on_gpu(context, ops.members()):
        if any(context.tracker.fact(near, MarkedBy) for near in (*walk(op), *ancestors(op))):
            raise Refusal("the op is part of a launch", context.quote(op))
    functions = outline_functions(context, ops, "on_host")
    for function in functions:
        function.attributes[marks.HOST] = ir.UnitAttr.get()
    return context.tracker.handle(functions)
