"""The inline engine: early stages run in the loop's own thread, before each trip's other work.

Every early stage is guarded by the trip count, so nothing runs for an iteration that the original
loop would not have run.
"""

from mlir import ir
from mlir.dialects import arith

from ..handles.tracker import Tracker
from ..payload import ops
from ..payload.loop import Loop
from ..rewriting import build, loops
from .plan import Plan, Stage


def emit_inline(tracker: Tracker, loop: Loop, plan: Plan) -> ir.Operation:
    """Returns the pipelined loop."""
    stages, furthest = plan.early_stages, plan.stages[0].lead
    steps, first_state = ops.children(loop.body), len(loop.carried)
    with ir.InsertionPoint(loop.op):
        trips = loops.trip_count(loop)
        state = [loop.inits[number] for stage in stages for number in stage.carried]
        prologue = build.loop(-furthest, 0, 1, state)
    if state:
        loop = loops.recarry(tracker, loop, list(prologue.op.results))

    def run_ahead(now: ir.Value, state: list[ir.Value]) -> list[ir.Value]:
        updated: list[ir.Value] = []
        for stage in stages:
            own = state[len(updated) : len(updated) + len(stage.carried)]
            iteration = arith.addi(now, build.constant(stage.lead))
            updated += _run_stage(
                tracker, loop, [steps[n] for n in stage.ops], stage, iteration, trips, own
            )
        return updated

    with build.inside(prologue):
        build.set_operands(prologue.terminator, run_ahead(prologue.induction, prologue.carried))
    with ir.InsertionPoint.at_block_begin(loop.body):
        state = run_ahead(loops.iteration_number(loop), loop.carried[first_state:])
    build.set_operands(loop.terminator, state, first=first_state)
    staying = set(plan.stages[-1].ops)
    for step in reversed(range(len(steps) - 1)):
        if step not in staying:
            tracker.erase(steps[step])
    return loop.op


def _run_stage(
    tracker: Tracker,
    loop: Loop,
    steps: list[ir.Operation],
    stage: Stage,
    iteration: ir.Value,
    trips: ir.Value,
    state: list[ir.Value],
) -> list[ir.Value]:
    def run() -> list[ir.Value]:
        mapping = {loop.induction: loops.induction_at(loop, iteration)}
        mapping.update(zip((loop.carried[number] for number in stage.carried), state))
        loops.clone_ops(tracker, steps, mapping)
        yielded = (loop.yielded[number] for number in stage.carried)
        return [mapping.get(value, value) for value in yielded]

    # Compared as unsigned, an iteration before the first is past the end too.
    exists = build.compare("ult", iteration, trips)
    return build.branch(exists, run, (lambda: state) if state else None, [v.type for v in state])
