"""The statements `map_blocks`, `map_warpgroups`, `map_warps` and `map_threads`."""

from mlir import ir

from ....ir import marks, ops
from ....ir.handles import Handle
from ....ir.loop import Loop
from ....ir.marks import MarkedBy
from ....language.kinds import Kind, Parameter
from ....schedule.statements import checks
from ....schedule.statements.declaration import statement
from ....support.errors import Refusal
from ....transforms.context import TransformContext
from ..loop_forms import as_nests, map_loop

LOOPS = Parameter("loops", Kind.LOOP | Kind.LIST, Kind.LOOP)


@statement("map_blocks", LOOPS)
def map_blocks(context: TransformContext, loops: Handle | list[Handle]) -> None:
    """Makes a GPU launch of loops that lie directly inside each other: a block for each iteration.

    Consecutive iterations of the innermost loop go to consecutive blocks. Buffers allocated in the
    loops are in shared memory. A block's threads divide the iterations of each linalg op that is
    not mapped further. Like [`parallel`](#parallel), it refuses iterations that may touch the same
    element. On tensors it is recorded, and carried out by `bufferize`. [GPUs](gpu.md) has the whole
    model. A parallel loop, such as an `scf.forall`, is mapped in all its dimensions.

    Handles: all stay as they are.

    ```sched
    # for kernels/matmul.mlir on cuda:sm_80
    mm = match("linalg.matmul")
    i, j = tile(mm, [32, 32])
    fuse(match("linalg.fill"), into=j)
    map_blocks([i, j])
    ```
    """
    map_loops(context, loops, marks.BLOCKS)


@statement("map_warpgroups", LOOPS)
def map_warpgroups(context: TransformContext, loops: Handle | list[Handle]) -> None:
    """Gives each iteration of loops inside a block to a warpgroup of 128 threads, on `cuda:sm_90a`.

    [`tensor_core`](#tensor_core) in such a loop uses `wgmma`, which computes 64 rows at a time. In
    other respects it is like `map_warps`.

    ```sched
    # for kernels/matmul_f16.mlir on cuda:sm_90a
    mm = match("contraction")
    i, j, k = tile(mm, [128, 32, 32])
    stage(mm, operand=0, at=k)
    stage(mm, operand=1, at=k)
    map_blocks([i, j])
    map_warpgroups(tile(mm, [64]))    # two of them
    tensor_core(mm)
    ```
    """
    checks.on_gpu(context, [])
    if not context.target.has_warpgroups:
        cause = f"the target {context.target.name} has no warpgroups"
        raise Refusal(cause, fix="compile for cuda:sm_90a, or use map_warps")
    map_loops(context, loops, marks.WARPGROUPS)


@statement("map_warps", LOOPS)
def map_warps(context: TransformContext, loops: Handle | list[Handle]) -> None:
    """Gives each iteration of loops inside a block to a warp of 32 threads. It needs CUDA.

    The loops need constant bounds, which set the size of the block. In other respects it is like
    `map_blocks`. [`tensor_core`](#tensor_core) has an example.
    """
    checks.target_has(context, context.target.has_warps, "warps")
    map_loops(context, loops, marks.WARPS)


@statement("map_threads", LOOPS)
def map_threads(context: TransformContext, loops: Handle | list[Handle]) -> None:
    """Gives each iteration of loops inside a block, or inside a warp, to one thread.

    The loops need constant bounds, which set the size of the block. A buffer allocated in them is
    private to the thread. In other respects it is like `map_blocks`.

    ```sched
    # for kernels/matmul.mlir on cuda:sm_80
    mm = match("linalg.matmul")
    map_blocks(tile(mm, [32, 32]))
    map_threads(tile(mm, [2, 4]))     # 16 x 8 threads
    vectorize(mm)                     # each holds its 2 x 4 sums in registers
    ```
    """
    map_loops(context, loops, marks.THREADS)


class MappedLoops(list[Handle]):
    """Live handles, so that clean-ups keep the loops: even one iteration makes a launch."""


def map_loops(context: TransformContext, loops: Handle | list[Handle], level: str) -> None:
    handles = loops if isinstance(loops, list) else [loops]
    for handle in handles:
        for op in checks.on_gpu(context, checks.loops(context, handle, "loops", parallel=True)):
            calls = (inner for inner in ops.walk(op) if inner.name == "func.call")
            if any(marks.is_on_host(ops.callee_of(call)) for call in calls):
                raise Refusal("the loop holds ops that run on the host", context.quote(op))
            context.tracker.note(op, MarkedBy(context.call.name, context.call.place))
    context.state(MappedLoops).extend(handles)

    def directive() -> None:
        for handle in handles:
            as_nests(context, handle)
        members = {op for handle in handles for op in handle.members()}
        for op in sorted(members, key=ops.SOURCE_ORDER, reverse=True):
            if (earlier := marks.level_of(op)) not in (None, level):
                raise Refusal(f"the loop is already mapped to {earlier}", context.quote(op))
            if not isinstance(op.operands[0].type, ir.IndexType):
                raise Refusal("the loop must count in `index`", context.quote(op))
            with context.building_for(op):
                map_loop(context, Loop(op), level)

    context.on_buffers(directive)
