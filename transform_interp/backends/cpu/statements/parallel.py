"""The `parallel` statement, which splits a loop's iterations among threads."""

from mlir import ir
from mlir.dialects import arith, scf

from ....ir import ops
from ....ir.handles import Handle
from ....ir.loop import Loop
from ....language.kinds import Kind, Parameter
from ....schedule.statements import checks
from ....schedule.statements.declaration import statement
from ....support import limits
from ....support.errors import Refusal
from ....transforms.context import TransformContext
from ....transforms.privatization import check_independent, privatize
from ....transforms.rewriting import build, loops
from ..bare_metal import require_threads


@statement(
    "parallel",
    Parameter("loop", Kind.LOOP),
    Parameter("threads", Kind.INTEGER, optional=True),
    Parameter("ranges", Kind.INTEGER, optional=True),
)
def parallel(
    context: TransformContext, loop: Handle, threads: int | None = None, ranges: int | None = None
) -> None:
    """Shares a loop's iterations among `threads` threads, by default `target.cores`.

    Each thread takes one contiguous range, and has its own copy of the buffers and rings that are
    allocated in the loop. The calling thread takes a range too, and the others are the persistent
    threads of [the thread engine](pipelines.md#thread). To pipeline the loop itself, or across it,
    write `parallel` first.

    `ranges` cuts the loop into that many ranges, if it is more than `threads`. A thread that has
    finished its share then takes ranges from the others. That pays if iterations differ in cost, or
    cores in speed. A pipeline of the loop starts anew in each range.

    It refuses, even for one thread, a loop that carries a value or whose iterations may touch the
    same element, and names both accesses. On tensors it is recorded, and carried out by
    `bufferize`.

    Handles: `loop` names the loop over one thread's range.

    ```sched
    mm = match("linalg.matmul")
    j, k = tile(mm, [0, 64, 32])
    b = stage(mm, operand=1, at=k)
    parallel(j, 2)
    multibuffer(b, 2)                 # a ring for each thread
    pipeline(k)
    ```
    """
    count = context.host.cores if threads is None else int(threads)
    if not 1 <= count <= limits.THREADS:
        raise Refusal(f"'threads' must be between 1 and {limits.THREADS}, not {count}")
    if ranges is not None and not 1 <= ranges <= limits.THREADS:
        raise Refusal(f"'ranges' must be between 1 and {limits.THREADS}, not {ranges}")
    if count > 1:
        require_threads(context, "use one thread, or `target.cores`")
    checks.on_cpu(context, checks.loops(context, loop), "use map_blocks or map_threads")

    def directive() -> None:
        for member in checks.loops(context, loop):
            with context.building_for(member):
                private = check_independent(context, Loop(member))
                if count > 1:
                    group = _split(context, Loop(member), max(count, ranges or 1), private)
                    if (ranges or 1) > count:
                        group.attributes[ops.SHARED_BY] = ir.IntegerAttr.get(
                            ir.IndexType.get(), count
                        )

    context.on_buffers(directive)


def _split(
    context: TransformContext, loop: Loop, count: int, private: list[ir.Operation]
) -> ir.Operation:
    with ir.InsertionPoint(loop.op):
        trip_count = loops.trip_count(loop)
        zero, threads, one = map(build.constant, (0, count, 1))
        group = scf.ParallelOp([], [zero], [threads], [one], []).operation
    group.attributes[ops.THREADS] = ir.UnitAttr.get()
    block = group.regions[0].blocks.append(ir.IndexType.get())
    with ir.InsertionPoint(block):
        for allocation in private:
            privatize(context, allocation, loop)
        thread, following = block.arguments[0], arith.addi(block.arguments[0], one)
        first, end = (arith.divui(arith.muli(n, trip_count), threads) for n in (thread, following))
        lower, upper = loops.induction_at(loop, first), loops.induction_at(loop, end)
        # The last range ends at the loop's own bound, which one more step could overflow.
        upper = arith.select(build.compare("eq", end, trip_count), loop.upper, upper)
        build.set_operands(loop.op, [lower, upper])
        build.move_here(loop.op)
        scf.ReduceOp([], 0)
    return group
