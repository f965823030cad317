"""`simplify` cleans up the graph that a front end exports."""

from mlir import ir

from ...ir import ops
from ...support.errors import Refusal
from ...transforms.context import TransformContext
from ...transforms.graph.simplification import simplify_block
from .declaration import statement


@statement("simplify")
def simplify(context: TransformContext) -> None:
    """Removes the ops that only move data, and merges chains of elementwise ops.

    Transposes, broadcasts and fills become subscripts and scalars of the ops that read them. Axes
    of size 1 are dropped, and so are outputs that nothing uses. An elementwise op takes the layout
    and the shape of its main input, so a layout carries from layer to layer. It then merges into
    its only user, unless that is a contraction or a convolution, or would compute an element twice.

    Every op that it rewrites becomes a `linalg.generic` or a `linalg.fill`, whose dimensions are
    the result's axes and then the reductions. It rewrites the linalg ops on tensors of static sizes
    that are outside loops and branches, so write it first. No arithmetic changes, but the terms of
    a contraction's sum may be reordered.

    Handles: that of a merged op names the op that now does its work. A copy that became a subscript
    is removed.

    ```sched
    # for kernels/mlp.mlir
    simplify()
    require len(match("linalg.transpose", optional=true)) == 0
    require len(match("elementwise")) == 2
    ```
    """
    for block in function_blocks(context):
        simplify_block(context.tracker, block)


def function_blocks(context: TransformContext) -> list[ir.Block]:
    """The blocks that are directly in the kernel's functions, which must still be on tensors."""
    if not context.on_tensors:
        fix = f"write {context.call.name}() before bufferize()"
        raise Refusal("the kernel is on buffers", fix=fix)
    functions = (op for op in ops.walk(context.module) if op.name == "func.func")
    return [block for function in functions for block in ops.blocks(function)]
