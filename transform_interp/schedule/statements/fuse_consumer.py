"""`fuse_consumer` moves a consumer into the loop that computes its operand."""

from ...ir import ops
from ...ir.handles import Handle
from ...language.kinds import Kind, Parameter
from ...transforms.context import TransformContext
from ...transforms.rewriting import consumer_fusion
from . import checks
from .declaration import statement


@statement("fuse_consumer", Parameter("consumer", Kind.OP), Parameter("into", Kind.LOOP))
def fuse_consumer(context: TransformContext, consumer: Handle, into: Handle) -> None:
    """Moves `consumer` into a loop, where it runs on each tile of the result as it is completed.

    `into`, and the loops around it that do not contain the consumer, must visit each element once,
    so none may be a reduction loop. The consumer may reduce only along axes that these loops do not
    tile. An elementwise consumer that is the result's only user updates the tile in place, and
    needs no buffer of its own.

    The consumer may read several results of the loop, those of consumers fused earlier included. If
    the handle names several ops, they are fused from the first to the last.

    On tensors, reshapes, transposes and broadcasts between the loop and the consumer are fused with
    it. Where a tile is not a box on the other side of a reshape, the consumer is first rewritten
    for the loop's shape, which splits or joins its dimensions.

    Handles: `consumer` names the fused op. The loops' handles stay valid.

    ```sched
    # for kernels/matmul_bias_relu.mlir
    mm = match("linalg.matmul")
    i, j, k = tile(mm, [8, 16, 4])
    relu = consumers(mm)
    fuse_consumer(relu, into=j)       # for i, j: (for k: multiply); add the bias and clamp
    require enclosing_loop(relu) == j
    ```
    """
    checks.loops_to_fuse_into(context, into, consumer)
    # Each op uses earlier ones only, so those go first. Fusing one may rebuild a later one.
    members = sorted(checks.structured_ops(context, consumer), key=ops.SOURCE_ORDER)
    for handle in [context.tracker.handle([member]) for member in members]:
        loops, member = into.members(), handle.members()[-1]
        if any(ops.contains(loop, member) for loop in loops):
            continue
        earlier = [loop for loop in loops if ops.compare_order(loop, member) < 0]
        loop = (earlier or loops)[-1]
        checks.no_copies_in_flight(context, loop)
        checks.free_to_reorder(context, checks.with_plain_subscripts(context, member))
        with context.building_for(member):
            consumer_fusion.fuse(context, member, loop)
