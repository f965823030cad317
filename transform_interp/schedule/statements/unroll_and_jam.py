"""`unroll_and_jam` unrolls a loop and fuses the copies of its inner loop."""

from mlir import ir
from mlir.dialects import arith

from ...analysis import dependence
from ...analysis.constraints import Execution
from ...analysis.effects import Access
from ...analysis.independence import dependence_across
from ...ir import ops
from ...ir.handles import Handle
from ...ir.loop import SEQUENTIAL_LOOPS, Loop
from ...language.kinds import Kind, Parameter
from ...support.errors import Refusal, counted
from ...transforms.context import TransformContext
from ...transforms.loop_forms.conversion import as_for_loops
from ...transforms.rewriting import build, loops
from . import checks
from .declaration import statement


@statement("unroll_and_jam", Parameter("loop", Kind.LOOP), Parameter("n", Kind.INTEGER))
def unroll_and_jam(context: TransformContext, loop: Handle, n: int) -> None:
    """Unrolls a loop by `n`, and fuses the `n` copies of its inner loop into one.

    The body must directly contain exactly one loop, whose bounds do not depend on the outer loop.
    The outer loop may carry no value. A remainder loop runs the iterations left over. It refuses if
    it would reorder two accesses that may touch the same element, and names both. On tensors it is
    recorded, and carried out by `bufferize`.

    Handles: `loop` names the main loop. The inner loop's handle names the fused loop and the one in
    the remainder. A handle to anything else inside names all the copies.

    ```sched
    mm = match("linalg.matmul")
    i, k = tile(mm, [1, 0, 1])
    unroll_and_jam(i, 4)              # for i in 0, 4, ...: for k: four rows; then the rest
    bufferize()
    require len(k) == 2 and len(mm) == 5
    ```
    """
    if n < 1:
        raise Refusal(f"the factor must be at least 1, not {n}")
    checks.loops(context, loop)

    def directive() -> None:
        for member in reversed(checks.loops(context, loop)):
            with context.building_for(member):
                _unroll_and_jam(context, Loop(member), int(n))

    if n > 1:
        context.on_buffers(directive)


def _unroll_and_jam(context: TransformContext, outer: Loop, factor: int) -> None:
    tracker, body = context.tracker, ops.children(outer.body)[:-1]
    checks.rearrangeable_loop(context, outer)
    inner_loops = [op for op in body if op.name == "scf.for"]
    inner_loops = inner_loops or as_for_loops(
        context, (o for o in body if o.name in SEQUENTIAL_LOOPS)
    )
    if len(inner_loops) != 1:
        cause = f"the loop directly contains {counted(len(inner_loops), 'loop')}, not one"
        fix = "peel loops with a partial last tile before vectorizing"
        raise Refusal(cause, context.quote(outer.op), fix=fix)
    inner = Loop(inner_loops[0])
    checks.rearrangeable_loop(context, inner, may_carry=True)
    if not all(loops.hoist_operand(inner.op, number, outer.op) for number in range(3)):
        raise Refusal("the inner loop's bounds depend on the outer loop", context.quote(inner.op))
    _check_order(context, outer, inner, factor)
    tracker.check_op_limit(factor * len(ops.walk(outer.op)))
    loops.keep_whole_groups(context, outer, factor)
    body = ops.children(outer.body)[:-1]
    before, after = body[: body.index(inner.op)], body[body.index(inner.op) + 1 :]
    work, inits, count = ops.children(inner.body)[:-1], inner.inits, len(inner.inits)
    with ir.InsertionPoint(inner.op):
        later = [arith.addi(outer.induction, loops.scaled_step(outer, n)) for n in range(1, factor)]
        copies = [{outer.induction: induction} for induction in later]
        for mapping in copies:
            loops.clone_ops(tracker, before, mapping)
    fused = loops.with_iter_args(tracker, inner, [m.get(v, v) for m in copies for v in inits])
    carried, yielded = fused.carried[:count], fused.yielded[:count]
    results = list(fused.op.results)
    for number, mapping in enumerate(copies, 1):
        mapping.update(zip(carried, fused.carried[number * count :]))
        mapping.update(zip(results[:count], results[number * count :]))
        with build.inside(fused):
            loops.clone_ops(tracker, work, mapping)
        build.set_operands(fused.terminator, [mapping.get(v, v) for v in yielded], number * count)
        with build.inside(outer):
            loops.clone_ops(tracker, after, mapping)
    with ir.InsertionPoint(outer.op):
        outer.op.operands[2] = loops.scaled_step(outer, factor)


def _check_order(context: TransformContext, outer: Loop, inner: Loop, factor: int) -> None:
    in_one_group = dependence.later_by_at_most(outer, factor - 1)

    def overtakes(first: Execution, second: Execution) -> str:
        return f"{in_one_group(first, second)} and {dependence.later(inner)(second, first)}"

    def part(access: Access) -> int:
        """-1 for an access before the inner loop, 0 inside it, and 1 after it."""
        if ops.contains(inner.op, access.op):
            return 0
        return 1 if ops.compare_order(access.op, inner.op) > 0 else -1

    def relation_for(later: Access, earlier: Access) -> dependence.Relation | None:
        if part(later) == part(earlier) == 0:
            return overtakes
        return in_one_group if part(later) < part(earlier) else None

    if hazard := dependence_across(context.aliasing(outer.op), outer.op, relation_for):
        cause = "accesses that would be reordered may touch the same memory"
        raise Refusal(cause, *context.quote_hazard(*hazard))
