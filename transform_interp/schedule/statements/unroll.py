"""`unroll`."""

from mlir import ir
from mlir.dialects import arith

from ...ir import ops
from ...ir.handles import Handle, Tracker
from ...ir.loop import Loop
from ...language.kinds import Kind, Parameter
from ...support.errors import Refusal
from ...transforms.context import TransformContext
from ...transforms.pipelining.ring import Unrolled, rings_of
from ...transforms.rewriting import build, loops
from . import checks
from .declaration import builtin


@builtin("unroll", Parameter("loop", Kind.LOOP), Parameter("n", Kind.INTEGER))
def unroll(context: TransformContext, loop: Handle, n: int) -> None:
    """Runs `n` iterations in each trip of a loop. A remainder loop runs those left over.

    If the loop is known to have at most `n` trips, it is unrolled in full and removed; a later use
    of it is an error that gives both lines. `n = 1` changes nothing.

    Handles: `loop` keeps the main loop. A handle to anything inside names all its copies.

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
    in_full = values is not None and len(values) <= factor
    copies = len(values) if values is not None and in_full else factor
    tracker.make_room(copies * len(ops.walk(loop.op)))
    if values is not None and in_full:
        loops.replace_by_iterations(tracker, loop, values)
        return
    if rings_of(context, loop.op):
        tracker.note(loop.op, Unrolled(context.call.place))
    loops.keep_whole_groups(context, loop, factor)
    _repeat_body(tracker, loop, factor)


def _repeat_body(tracker: Tracker, loop: Loop, factor: int) -> None:
    originals, yielded, carried = ops.children(loop.body)[:-1], loop.yielded, loop.yielded
    with build.inside(loop):
        for copy in range(1, factor):
            induction = arith.addi(loop.induction, loops.steps(loop, copy))
            mapping = dict(zip(loop.body.arguments, [induction, *carried]))
            loops.clone_ops(tracker, originals, mapping)
            carried = [mapping.get(value, value) for value in yielded]
    build.set_operands(loop.terminator, carried)
    with ir.InsertionPoint(loop.op):
        loop.op.operands[2] = loops.steps(loop, factor)
