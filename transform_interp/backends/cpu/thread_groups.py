"""Lowers a thread group, the `scf.parallel` that `parallel` makes, to a job per helper thread."""

from mlir import ir
from mlir.dialects import memref

from ...ir import ops
from ...transforms.rewriting import build
from . import thread_engine
from .outlining import PART_PREFIX, outline


def lower_thread_groups(module: ir.Operation) -> None:
    parallel_loops = (op for op in ops.walk(module) if op.name == "scf.parallel")
    groups = [op for op in parallel_loops if ops.THREADS in op.attributes]
    for number, group in enumerate(reversed(groups)):
        with group.location:
            if number == 0:
                thread_engine.define_functions(module)
            _lower(group, f"{PART_PREFIX}team_{number}", module)


def _lower(group: ir.Operation, name: str, module: ir.Operation) -> None:
    block, count = ops.body(group), ops.constant(group.operands[1]) or 1
    thread_number, work = block.arguments[0], ops.children(block)[:-1]
    with ir.InsertionPoint.at_block_begin(block):
        region = build.sealed(lambda: [])
    for op in work:
        op.move_before(ops.terminator(ops.body(region)))
    call = outline(region, name, module)

    def hand_over() -> list[ir.Value]:
        ticket = thread_engine.call("hand_over", thread)
        build.clone(call, {thread_number: helpers.induction})
        return ticket

    with ir.InsertionPoint(group):
        threads = build.allocate([count], ir.IndexType.get(), None).result
        with build.inside(build.loop(1, count, 1)) as helpers:
            (thread,) = thread_engine.call("open")
            memref.StoreOp(thread, threads, [helpers.induction])
            build.sealed(hand_over, [thread.type])
        build.clone(call, {thread_number: build.constant(0)})
        with build.inside(build.loop(1, count, 1)) as helpers:
            thread_engine.call("close", memref.load(threads, [helpers.induction]))
        memref.dealloc(threads)
    group.erase()
