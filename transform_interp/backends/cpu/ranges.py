"""Has the threads of a group take its ranges, if there are more ranges than threads.

Each thread's share of the ranges has a counter, from which they are claimed one at a time. A thread
starts with its own share, which is likely to be in its cache, and then helps with the others:

    parallel thread in 0..2:
        for share in thread, thread + 1 (mod 2):
            while (range = counters[share]++) < the end of that share:
                body(range)
"""

from mlir import ir
from mlir.dialects import arith, memref, scf

from ...analysis.linear import Linear, linear
from ...ir import ops
from ...transforms.rewriting import build

_COUNTERS_APART = 16  # so that each has a cache line of its own


def take_ranges(module: ir.Operation) -> None:
    for op in ops.walk(module):
        if op.name == "scf.parallel" and ops.SHARED_BY in op.attributes:
            with op.location:
                _rewrite(op)


def _rewrite(group: ir.Operation) -> None:
    threads, ranges = ops.thread_count(group), ops.constant(group.operands[1]) or 1
    number, i64 = ops.body(group).arguments[0], ir.IntegerType.get_signless(64)
    (*work, end), uses = ops.children(ops.body(group)), ops.uses(number)

    def first_of(share: Linear) -> ir.Value:
        return build.index(build.quotient(share * ranges, threads))

    with ir.InsertionPoint(group):
        group.operands[1] = build.constant(threads)
        counters = build.allocate([threads, _COUNTERS_APART], i64, None).result
        with build.inside(build.loop(0, threads, 1)) as shares:
            first = arith.index_cast(i64, first_of(linear(shares.induction)))
            memref.StoreOp(first, counters, [shares.induction, build.constant(0)])
    del group.attributes[ops.SHARED_BY]
    memref.DeallocOp(counters, ip=ir.InsertionPoint.after(group))
    with ir.InsertionPoint(end), build.inside(build.loop(0, threads, 1)) as turns:
        share = arith.remui(arith.addi(number, turns.induction), build.constant(threads))
        last, claims = first_of(linear(share) + 1), scf.WhileOp([number.type], [])
        with ir.InsertionPoint(claims.before.blocks.append()):
            at, one = [share, build.constant(0)], build.constant(1, i64)
            taken = build.as_indices(memref.atomic_rmw(arith.AtomicRMWKind.addi, one, counters, at))
            scf.ConditionOp(build.compare("ult", taken, last), [taken])
        with ir.InsertionPoint(body := claims.after.blocks.append(number.type)):
            for op in work:
                build.move_here(op)
            scf.YieldOp([])
    build.redirect(uses, body.arguments[0])
