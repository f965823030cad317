"""`fuse` moves a producer into the loop that uses its result."""

from mlir import ir

from ...ir import ops
from ...ir.handles import Handle
from ...ir.reshapes import TENSOR_RESHAPES
from ...language.kinds import Kind, Parameter
from ...support.errors import Refusal
from ...transforms.context import TransformContext
from ...transforms.rewriting import buffer_fusion, obstacles, tensor_fusion
from . import checks
from .declaration import statement


@statement("fuse", Parameter("producer", Kind.OP), Parameter("into", Kind.LOOP))
def fuse(context: TransformContext, producer: Handle, into: Handle) -> None:
    """Moves `producer` into a loop, where each iteration computes only the part that it uses.

    The producer is a linalg op, or a `tensor.pad` with a constant value. If it gives the loop its
    initial value, like the fill before a matmul, the loop must visit each element once, so it
    cannot be a reduction loop. The original op stays if anything else uses it. If the handle names
    several ops, they are fused from the last to the first.

    Reshapes, transposes and broadcasts between the producer and the loop are fused with it. Where a
    tile is not a box on the other side of a reshape, the producer computes the box around it.

    On buffers, the loop's tiles must cover the producer's output exactly, or the producer must
    overwrite a local buffer that only the loop reads. Nothing may lie between the two.

    Handles: `producer` names the fused op, and the original if that stays. A handle to the
    producer's `tensor.empty` now names the `tensor.empty` of the tile.

    ```sched
    mm = match("linalg.matmul")
    i, j, k = tile(mm, [8, 16, 4])
    fill = match("linalg.fill")       # c = 0; for i, j, k: ...
    fuse(fill, into=j)                # for i, j: c[i:i+8, j:j+16] = 0; for k: ...
    require fill == match("linalg.fill", within=j)
    ```
    """
    loops = checks.loops_to_fuse_into(context, into, producer)
    for loop in loops:
        checks.no_copies_in_flight(context, loop)
    # Each op is used by later ones only, so those go first.
    for member in sorted(producer.members(), key=ops.SOURCE_ORDER, reverse=True):
        if any(ops.contains(loop, member) for loop in loops):
            continue
        _check_producer(context, member)
        fusion = tensor_fusion if len(member.results) else buffer_fusion
        with context.building_for(member):
            if not fusion.fuse(context, member, loops):
                raise obstacles.not_used_by_loop(context, member, loops)


def _check_producer(context: TransformContext, op: ir.Operation) -> None:
    if op.name == "tensor.pad":
        if any(ops.uses(index) for index in ops.body(op).arguments):
            raise Refusal("the padding value depends on the element's indices", context.quote(op))
        return
    if op.name in TENSOR_RESHAPES:
        return
    checks.structured_ops(context, context.tracker.handle([op]))
    linalg = checks.with_plain_subscripts(context, op)
    checks.free_to_reorder(context, linalg)
    for output in linalg.outputs:
        dimensions = [subscript.dimension for subscript in linalg.subscripts[output]]
        for axis, (subscript, dimension) in enumerate(zip(linalg.subscripts[output], dimensions)):
            is_unit_axis = (
                not subscript.coefficients and linalg.operands[output].type.shape[axis] == 1
            )
            if not is_unit_axis and (dimension is None or dimensions.count(dimension) > 1):
                cause = "a slice of the result is not computed from slices of the operands"
                raise Refusal(cause, context.quote(op))
