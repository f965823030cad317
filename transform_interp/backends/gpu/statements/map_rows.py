"""The statement `map_rows`."""

from mlir import ir

from ....ir import marks, ops
from ....ir.handles import Handle
from ....language.kinds import Kind, Parameter
from ....program.targets import WARP
from ....schedule.statements import checks
from ....schedule.statements.declaration import statement
from ....support.errors import Refusal
from ....transforms.context import TransformContext
from ....transforms.rewriting import build
from .mapping import LOOPS, map_loops

_MAX_ELEMENTS = 128


@statement(
    "map_rows",
    LOOPS,
    Parameter("threads", Kind.INTEGER, optional=True),
    Parameter("elements", Kind.INTEGER, optional=True),
)
def map_rows(
    context: TransformContext, loops: Handle | list[Handle], threads: int = 256, elements: int = 32
) -> None:
    """Like [`map_blocks`](#map_blocks), for ops that pass along rows, which then stay in registers.

    The loops hold elementwise ops and reductions along the rows, as in softmax or a layer norm. The
    rows may have any length. Nothing that passes between the ops is stored, so it needs no bound
    on its size. It needs CUDA.

    A block has `threads` threads, and each holds up to `elements` elements of a row, in at most 16
    loads. A short row gets fewer threads, so give a block several. Of a row longer than `threads *
    elements`, each pass reads the rest again and repeats what it needs of the earlier ops.

    It refuses a reduction whose terms cannot be reordered, such as an argmax, and an op that needs
    a result at another row or column than its own.

    Handles: all stay as they are.

    ```sched
    # for kernels/softmax.mlir on cuda:sm_80
    lowest, largest, powers, zero, total, ratios = decompose(match("linalg.softmax"))
    rows = tile(ratios, [4])
    fuse(lowest + largest + powers + zero + total, into=rows)
    map_rows(rows, threads=128)
    ```
    """
    checks.on_gpu(context, [])
    if not context.target.has_warps:
        raise Refusal(f"the target {context.target.name} has no warps", fix="use map_blocks")
    if threads % WARP or not 0 < threads <= context.target.max_threads:
        limit = f"{context.target.max_threads:,}"
        raise Refusal(f"'threads' must be a multiple of {WARP} up to {limit}, not {threads}")
    if not 0 < elements <= _MAX_ELEMENTS:
        raise Refusal(f"'elements' must be between 1 and {_MAX_ELEMENTS}, not {elements}")
    map_loops(context, loops, marks.BLOCKS)

    def directive() -> None:
        for handle in loops if isinstance(loops, list) else [loops]:
            for loop in handle.members():
                loop.attributes[marks.ROWS] = ir.DenseI32ArrayAttr.get([threads, elements])
                for copy in (op for op in ops.walk(loop) if op.name == "memref.copy"):
                    with ir.InsertionPoint(copy), copy.location:
                        context.tracker.supersede(copy, build.copy(*copy.operands))

    context.on_buffers(directive)
