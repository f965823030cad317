"""The `dma` statement, which moves a buffer's copies by DMA whether or not they are pipelined."""

from mlir import ir

from ...analysis import effects
from ...ir import ops
from ...ir.handles import Handle
from ...language.kinds import Kind, Parameter
from ...support.errors import Refusal
from ...transforms.context import TransformContext
from ...transforms.dma.controller import OPTIONS, Controller
from ...transforms.dma.lowering import is_routed, keeps_copies, lower_request
from ...transforms.dma.own_ops import promise_ops
from ...transforms.dma.routes import Request, Requests, is_plain_copy, requested_copies
from ..values import Value
from . import checks
from .declaration import statement
from .multibuffer import allocations_behind


@statement("dma", Parameter("buffer", Kind.BUFFER | Kind.OP), *OPTIONS)
def dma(context: TransformContext, buffer: Handle, **options: Value) -> None:
    """Moves the copies into and out of a buffer [by DMA](dma.md), at any depth.

    `buffer` is as for `multibuffer`, or names copies. A transfer starts where its copy was, and is
    awaited as late as is legal. In a `pipeline`, it starts and is awaited with its stage. The DMA
    engine has the same options, and a buffer's take precedence over its pipeline's.

    - `start` and `wait` name your C functions, or your ops, such as `"npu.dma_start"`. The default
      is `memref.dma_start`. With `token`, a type, your start op returns one and takes no tag.
    - `channel` is the buffer's channel. With `channels`, their number, it gets the least used one.
    - `max_rank`, `max_bytes`, `max_rows`, `max_row_bytes` and `max_stride` limit one transfer.

    It refuses a buffer that has no `linalg.copy` or `memref.copy` between equal element types. On
    tensors the statement is recorded, and `bufferize` applies it.

    Handles: all stay valid, since the copies are replaced only when the schedule has ended.

    ```sched
    mm = match("linalg.matmul")
    i, k = tile(mm, [16, 0, 32])
    a = stage(mm, operand=0, at=k, space=1)
    dma(a, channel=0)                 # for k: start, wait, multiply
    multibuffer(a, 2)
    pipeline(k, engine="dma")         # the same transfers, one iteration ahead
    ```
    """
    for op in buffer.members():
        if checks.runs_on_gpu(context, op):
            cause = f"the target {context.target.name} has no DMA controller"
            fix = "leave this out: multibuffer and pipeline overlap a GPU's copies"
            raise Refusal(cause, context.quote(op), fix=fix)
    request, requests = Request(buffer, Controller.of(**options)), context.state(Requests)
    requests.append(request)
    promise_ops(context, request.controller)

    def directive() -> None:
        named = [o for op in buffer.members() for o in _named_by(context, op)]
        request.named = context.tracker.handle(named)
        for other in requests[: requests.index(request)]:
            if other.controller != request.controller and set(named) & set(other.named.live()):
                cause = "the buffer is already moved by DMA, with other options"
                raise Refusal(cause, fix="give all its options in one statement")
        _require_copies(context, request)
        if not keeps_copies(context):
            context.at_end(finish)

    def finish() -> None:
        if not is_routed(context, request):  # a later statement has rewritten its copies
            _require_copies(context, request)
        lower_request(context, request)

    context.on_buffers(directive)


def _named_by(context: TransformContext, op: ir.Operation) -> list[ir.Operation]:
    return [op] if is_plain_copy(op) else allocations_behind(context, op)


def _require_copies(context: TransformContext, request: Request) -> None:
    if (named := request.named.live()) and not requested_copies(context, [request]):
        users = effects.buffer_users(named[0].result) if named[0].name in ops.ALLOCATIONS else []
        cause = "a DMA controller can only copy, and the buffer has no plain copy"
        fix = "stage an operand and name that buffer, and do not vectorize its copies"
        raise Refusal(cause, context.quote([*users, *named][0]), fix=fix)
