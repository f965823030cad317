"""`peel` splits a loop into full tiles and a remainder."""

from ...ir.handles import Handle
from ...ir.loop import Loop
from ...language.kinds import Kind, Parameter
from ...transforms.context import TransformContext
from ...transforms.rewriting import loops
from . import checks
from .declaration import statement


@statement("peel", Parameter("loop", Kind.LOOP), returns=Kind.LOOP)
def peel(context: TransformContext, loop: Handle) -> Handle:
    """Splits off a loop's last, partial iteration, so that the main loop sees only full tiles.

    Returns the remainder, a loop of at most one iteration. If the step divides the range evenly,
    the remainder is empty, and is removed at the end of the schedule.

    Handles: `loop` names the main loop. A handle to anything inside it names both copies.

    ```sched
    mm = match("linalg.matmul")
    j = tile(mm, [0, 16, 0])          # for j in 0, 16, ... n
    rest = peel(j)                    # for j up to n - n % 16; then the last n % 16 columns
    require len(mm) == 2
    ```
    """
    remainders = []
    # Inner loops go first, so that an outer loop's remainder is made of peeled loops too.
    for member in reversed(checks.loops(context, loop)):
        with context.building_for(member):
            remainder = loops.peel(context.tracker, Loop(member))
        remainders.append(context.tracker.handle([remainder.op]))
    return context.tracker.handle(op for handle in reversed(remainders) for op in handle.live())
