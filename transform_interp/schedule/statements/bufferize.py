"""`bufferize`."""

from ...transforms.buffers.bufferization import bufferize_module
from ...transforms.context import Session
from .declaration import builtin


@builtin("bufferize")
def bufferize(session: Session) -> None:
    """Turns tensors into buffers, then runs the recorded directives in order.

    It is implied at the end of a schedule, and does nothing to a kernel that is on buffers. Tensor
    arguments are never written.

    Handles: linalg ops and loops keep theirs. A handle to a `tensor.empty`, `tensor.pad`,
    `bufferization.alloc_tensor` or staged buffer names the `memref.alloc` behind it.

    ```sched
    mm = match("linalg.matmul")
    k = tile(mm, [0, 0, 32])
    b = stage(mm, operand=1, at=k)
    bufferize()
    require b == match("memref.alloc", within=k)
    ```
    """
    if session.on_tensors:
        bufferize_module(session.tracker, session.entry, session.quote)
        session.on_tensors = False
        session.run_directives()
