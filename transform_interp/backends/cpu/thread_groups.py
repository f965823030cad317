"""Lowers the loop over the threads of a `parallel` to one job for each thread but the caller's."""

from mlir import ir
from mlir.dialects import memref

from ...ir import ops
from ...transforms.rewriting import build
from . import thread_engine
from .outlining import PART_PREFIX, outline


def lower_thread_groups(module: ir.Operation) -> None:
    teams = [
        op for op in ops.walk(module) if op.name == "scf.parallel" and ops.THREADS in op.attributes
    ]
    for number, team in enumerate(reversed(teams)):
        with team.location:
            thread_engine.define_functions(module)
            _lower(team, f"{PART_PREFIX}team_{number}", module)


def _lower(team: ir.Operation, name: str, module: ir.Operation) -> None:
    block, count = ops.body(team), ops.constant(team.operands[1]) or 1
    member, work = block.arguments[0], ops.children(block)[:-1]
    with ir.InsertionPoint.at_block_begin(block):
        region = build.sealed(list)
    for op in work:
        op.move_before(ops.terminator(ops.body(region)))
    call = outline(region, name, module)

    def hand_over() -> list[ir.Value]:
        ticket = thread_engine.call("hand_over", thread)
        build.clone(call, {member: helpers.induction})
        return ticket

    with ir.InsertionPoint(team):
        threads = build.allocate([count], ir.IndexType.get(), None).result
        with build.inside(build.loop(1, count, 1)) as helpers:
            (thread,) = thread_engine.call("open")
            memref.StoreOp(thread, threads, [helpers.induction])
            build.sealed(hand_over, [thread.type])
        build.clone(call, {member: build.constant(0)})
        with build.inside(build.loop(1, count, 1)) as helpers:
            thread_engine.call("close", memref.load(threads, [helpers.induction]))
        memref.dealloc(threads)
    team.erase()
