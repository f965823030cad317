"""`canonicalize`."""

from ..interpreter.session import Session
from ..rewriting.passes import clean_up
from .declaration import builtin


@builtin("canonicalize")
def canonicalize(session: Session) -> None:
    """Runs MLIR's canonicalizer on the whole kernel. No other statement needs it.

    Handles: a loop, buffer or linalg op that a variable or a recorded directive names is kept, even
    a loop of one trip or a buffer that nothing reads. Any other op may be folded away, and a later
    use of a handle that has lost all its ops is an error that gives both lines.

    ```sched
    mm = match("linalg.matmul")
    j, k = tile(mm, [0, 16, 1000000])
    canonicalize()
    require len(k) == 1
    ```
    """
    clean_up(session.tracker, session.module, "canonicalize", session.tracker.named())
