"""Lowers a thread group, the `scf.parallel` that `parallel` makes, to a job per helper thread."""

from mlir import ir
from mlir.dialects import arith, memref, scf

from ...analysis.linear import Linear, linear
from ...ir import ops
from ...transforms.rewriting import build
from . import thread_engine
from .outlining import PART_PREFIX, outline

_COUNTERS_APART = 16  # so that each has a cache line of its own


def lower_thread_groups(module: ir.Operation) -> None:
    parallel_loops = (op for op in ops.walk(module) if op.name == "scf.parallel")
    groups = [op for op in parallel_loops if ops.THREADS in op.attributes]
    for number, group in enumerate(reversed(groups)):
        with group.location:
            if number == 0:
                thread_engine.define_functions(module)
            _lower(group, f"{PART_PREFIX}team_{number}", module)


def _outline_body(group: ir.Operation, name: str, module: ir.Operation) -> ir.Operation:
    work = ops.children(ops.body(group))[:-1]
    with ir.InsertionPoint.at_block_begin(ops.body(group)):
        region = build.sealed(lambda: [])
    for op in work:
        op.move_before(ops.terminator(ops.body(region)))
    return outline(region, name, module)


def _take_ranges(group: ir.Operation, call: ir.Operation) -> None:
    """Has each thread make `call` for the ranges of its own share, and then for those of others.

    Each share has a counter, from which its ranges are claimed one at a time.
    """
    threads, ranges = ops.thread_count(group), ops.constant(group.operands[1]) or 1
    number, i64 = ops.body(group).arguments[0], ir.IntegerType.get_signless(64)

    def first_of(share: Linear) -> ir.Value:
        return build.index(build.quotient(share * ranges, threads))

    with ir.InsertionPoint(group):
        counters = build.allocate([threads, _COUNTERS_APART], i64, None).result
        with build.inside(build.loop(0, threads, 1)) as shares:
            first = arith.index_cast(i64, first_of(linear(shares.induction)))
            memref.StoreOp(first, counters, [shares.induction, build.constant(0)])
    memref.DeallocOp(counters, ip=ir.InsertionPoint.after(group))
    with ir.InsertionPoint(call), build.inside(build.loop(0, threads, 1)) as turns:
        share = arith.remui(arith.addi(number, turns.induction), build.constant(threads))
        end, claims = first_of(linear(share) + 1), scf.WhileOp([number.type], [])
        with ir.InsertionPoint(claims.before.blocks.append()):
            at, one = [share, build.constant(0)], build.constant(1, i64)
            claimed = build.as_indices(
                memref.atomic_rmw(arith.AtomicRMWKind.addi, one, counters, at)
            )
            scf.ConditionOp(build.compare("ult", claimed, end), [claimed])
        with ir.InsertionPoint(body := claims.after.blocks.append(number.type)):
            build.clone(call, {number: body.arguments[0]})
            scf.YieldOp([])
    call.erase()


def _lower(group: ir.Operation, name: str, module: ir.Operation) -> None:
    block, count = ops.body(group), ops.thread_count(group)
    thread_number, call = block.arguments[0], _outline_body(group, name, module)
    if ops.SHARED_BY in group.attributes:
        _take_ranges(group, call)
        call = _outline_body(group, f"{name}_ranges", module)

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
