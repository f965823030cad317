"""`unroll` repeats the body of a loop."""

from mlir import ir
from mlir.dialects import arith

from ...ir import ops
from ...ir.handles import Handle
from ...ir.loop import Loop
from ...language.kinds import Kind, Parameter
from ...support.errors import Refusal
from ...transforms.context import TransformContext
from ...transforms.pipelining.ring import Unrolled, rings_of
from ...transforms.rewriting import build, loops
from . import checks
from .declaration import statement


@statement("unroll", Parameter("loop", Kind.LOOP), Parameter("n", Kind.INTEGER))
def unroll(context: TransformContext, loop: Handle, n: int) -> None:
    """Repeats a loop's body `n` times in each iteration. A remainder loop runs what is left over.

    If the trip count is known to be at most `n`, the loop is fully unrolled and removed. Using its
    handle afterwards is an error, which gives the line of the `unroll`. `n = 1` changes nothing.

    Handles: `loop` names the main loop. A handle to anything inside it names all the copies.

    ```sched
    mm = match("linalg.matmul")
    k = tile(mm, [0, 0, 1])           # for k: body(k)
    unroll(k, 2)                      # for k in 0, 2, ...: body(k), body(k + 1); then the rest
    require len(mm) == 3
    ```
    """
    if n < 1:
        raise Refusal(f"the factor must be at least 1, not {n}")
    members = checks.loops(context, loop)
    for member in reversed(members) if n > 1 else []:
        with context.building_for(member):
            _unroll(context, Loop(member), int(n))


def _unroll(context: TransformContext, loop: Loop, factor: int) -> None:
    tracker, values = context.tracker, loop.static_bounds()
    if values is not None and len(values) <= factor:
        tracker.check_op_limit(len(values) * len(ops.walk(loop.op)))
        if loop.continues is not None:  # no loop is left for its markers to end
            for marker in (op for op in ops.children(loop.body) if op.name == ops.EXIT):
                tracker.erase(marker)
        loops.replace_by_iterations(tracker, loop, values)
        return
    tracker.check_op_limit(factor * len(ops.walk(loop.op)))
    if rings_of(context, loop.op):
        tracker.note(loop.op, Unrolled(context.call.place))
    loops.keep_whole_groups(context, loop, factor)
    body, carried = ops.children(loop.body)[:-1], loop.yielded
    with build.inside(loop):
        for copy in range(1, factor):
            induction = arith.addi(loop.induction, loops.scaled_step(loop, copy))
            carried = loops.clone_iteration(tracker, loop, body, [induction, *carried])
    build.set_operands(loop.terminator, carried)
    with ir.InsertionPoint(loop.op):
        loop.op.operands[2] = loops.scaled_step(loop, factor)
