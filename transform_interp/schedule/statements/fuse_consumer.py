"""`fuse_consumer`."""

from ...ir import ops
from ...ir.handles import Handle
from ...ir.structured import Structured
from ...language.kinds import Kind, Parameter
from ...transforms.context import TransformContext
from ...transforms.rewriting import consumer_fusion, reshaping
from . import checks
from .declaration import statement


@statement("fuse_consumer", Parameter("consumer", Kind.OP), Parameter("into", Kind.LOOP))
def fuse_consumer(context: TransformContext, consumer: Handle, into: Handle) -> None:
    """Runs `consumer` on each tile of a loop's result, in the iteration that finishes it.

    The loops from the consumer's level down to `into` must visit each element once, so none may be
    a reduction loop. The consumer may reduce only along axes that they do not tile. An elementwise
    consumer that is the result's only user updates the tile in place, and needs no buffer.

    Handles: `consumer` names the fused op, and the loops keep theirs.

    ```sched
    # for kernels/matmul_bias_relu.mlir
    mm = match("linalg.matmul")
    i, j, k = tile(mm, [8, 16, 4])
    relu = consumers(mm)
    fuse_consumer(relu, into=j)       # for i, j: (for k: multiply); add the bias and clamp
    require enclosing_loop(relu) == j
    ```
    """
    checks.loops(context, into, "into")
    for member in checks.structured_ops(context, consumer):
        named = into.members()
        if any(ops.contains(loop, member) for loop in named):
            continue
        earlier = [loop for loop in named if ops.compare_order(loop, member) < 0]
        loop = (earlier or named)[-1]
        checks.no_copies_in_flight(context, loop)
        reshaping.absorb_unit_axes(context.tracker, member)
        checks.free_to_reorder(context, Structured(member))
        with context.building_for(member):
            consumer_fusion.fuse(context, member, loop)
