"""`partition` cuts a graph into regions, and outlines each."""

from ...ir.handles import Handle
from ...language.kinds import Kind
from ...transforms.context import TransformContext
from ...transforms.graph.regions import find_regions
from ...transforms.graph.sharing import outline_regions
from .declaration import statement
from .simplify import function_blocks


@statement("partition", returns=Kind.OP)
def partition(context: TransformContext) -> Handle:
    """Moves each group of ops that one loop nest can compute into a function, and returns those.

    Groups that are identical, and whose arguments are constant alike, share one function. So the
    layers of a model are scheduled and compiled once. Only the last op of a group has users outside
    it. A group is one of:

    - A convolution, or a contraction that is not a batch of products, with its initial value, its
      padding, and the elementwise ops that alone use its result.
    - Any other op, with the ops that compute just one row for each of its rows, as in a layer norm
      or an attention head. A row is the result's last axis.

    It takes the linalg ops on tensors that are outside loops and branches.

    Handles: all follow their ops. Those of identical groups then name the same ops.

    ```sched
    # for kernels/mlp.mlir
    simplify()
    for region in partition() {
        mm = match("contraction", within=region)
        fuse_consumer(consumers(mm), into=tile(mm, [8]))
    }
    ```
    """
    blocks = function_blocks(context)
    regions = [region for block in blocks for region in find_regions(context.tracker, block)]
    return context.tracker.handle(outline_regions(context, regions))
