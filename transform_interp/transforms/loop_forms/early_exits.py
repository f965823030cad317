"""Makes an `scf.while` of each `scf.for` that exits early, once the schedule has ended.

Such a loop does nothing from the first iteration whose flag is false, so it may as well end there:

    scf.for %k = %c0 to %n step %c1 iter_args(%go = %first) {     scf.while (%k, %go) {
      "transform_interp.exit_unless"(%go)                    ->     scf.condition(%k < %n && %go)
      scf.if %go { work }                                         } do { work }

Until then every analysis, and the placing of allocations, sees an ordinary `scf.for`.
"""

from mlir import ir
from mlir.dialects import arith, scf

from ...ir import ops
from ...ir.handles import Handle, Tracker
from ...ir.loop import Loop
from ...support.errors import Refusal
from ..context import TransformContext
from ..rewriting import build
from .written import take_over

# The upper bound of a loop that only its flag ends.
UNBOUNDED = 2**62


def is_guard(op: ir.Operation) -> bool:
    """Whether the op is the `scf.if` that holds the work of a loop that exits early."""
    is_branch = op.name == "scf.if" and op.parent.name == "scf.for"
    return is_branch and op.operands[0] == Loop(op.parent).continues


def check_runs_to_end(context: TransformContext, loop: Loop, option: str = "") -> None:
    """For statements that reorder a loop's iterations, or rely on all of them being run.

    `option` is the argument that makes the statement do so, if it can do without.
    """
    if loop.continues is not None:
        cause = "the loop is not counted: each iteration decides whether the next one runs"
        fix = f"leave out '{option}'" if option else "name a loop inside it"
        fix += ", or make its condition a test of a counter alone"
        raise Refusal(cause, context.quote(loop.op), fix=fix)


def restore_while_loops(tracker: Tracker, module: ir.Operation) -> Handle:
    """Returns the new loops."""
    markers = [op for op in ops.walk(module) if op.name == ops.EXIT]
    holders = dict.fromkeys(ops.scope(marker.operands[0]) for marker in markers)
    loops = [Loop(op) for op in holders if op.name == "scf.for"]
    flags = {loop: flag for loop in loops if (flag := loop.continues) is not None}
    restored = tracker.handle(loop.op for loop in flags)
    for marker in markers:
        tracker.erase(marker)
    for loop, flag in flags.items():
        with ir.InsertionPoint(loop.op), loop.op.location:
            _restore(tracker, loop, flag)
    return restored


def _restore(tracker: Tracker, loop: Loop, flag: ir.Value) -> None:
    types, position = list(loop.body.arguments.types), ops.position(flag)
    for guard in (op for op in ops.users(flag) if op.name == "scf.if" and op.parent == loop.op):
        *work, end = ops.children(ops.body(guard))
        for op in work:
            op.move_before(guard)
        build.replace_uses(guard.results, end.operands)
        tracker.erase(guard)
    flag.replace_all_uses_with(build.constant(1, flag.type))
    new = scf.WhileOp(types, [loop.lower, *loop.inits]).operation
    before, after = (region.blocks.append(*types) for region in new.regions)
    with ir.InsertionPoint(before):
        goes_on = before.arguments[position]
        if (ops.constant(loop.upper) or 0) < UNBOUNDED // 2:  # unrolling rounds the bound down
            below = "ult" if loop.unsigned else "slt"
            goes_on = arith.andi(build.compare(below, before.arguments[0], loop.upper), goes_on)
        scf.ConditionOp(goes_on, list(before.arguments))
    build.replace_uses(loop.body.arguments, after.arguments)
    for op in ops.children(loop.body)[:-1]:
        after.append(op)
    with ir.InsertionPoint(after):
        scf.YieldOp([_next(loop, after.arguments[0]), *loop.yielded])
    build.replace_uses(loop.op.results, list(new.results)[1:])
    take_over(tracker, loop.op, new, ["unsignedCmp"])


def _next(loop: Loop, induction: ir.Value) -> ir.Value:
    """The next value of the induction variable, which must not wrap around past the bound."""
    following = arith.addi(induction, loop.step)
    if ops.constant(loop.step) == 1 or isinstance(induction.type, ir.IndexType):
        return following
    has_room = build.compare("ult", loop.step, arith.subi(loop.upper, induction))
    return arith.select(has_room, following, loop.upper)
