"""`producer`, `consumers` and `enclosing_loop` lead from one handle to another."""

from ...analysis import dataflow
from ...ir import ops
from ...ir.handles import Handle
from ...ir.loop import default_loops
from ...language.kinds import Kind, Parameter
from ...support.errors import Refusal, counted
from ...transforms.context import TransformContext
from . import checks
from .declaration import statement

_OPERAND = Parameter("operand", Kind.INTEGER)
_OPTIONAL = Parameter("optional", Kind.BOOLEAN, optional=True)
_LEVEL = Parameter("level", Kind.INTEGER, optional=True)


@statement(
    "producer",
    Parameter("op", Kind.OP),
    _OPERAND,
    _OPTIONAL,
    returns=Kind.OP | Kind.BUFFER,
    query=True,
)
def producer(context: TransformContext, op: Handle, operand: int, optional: bool = False) -> Handle:
    """Returns the op that computes an operand of `op`. Operands count from 0, inputs first.

    It looks through slices, casts, reshapes and loops. On buffers, the producer is the last op
    before `op` that writes the same allocation or argument. It is an error if no op computes the
    operand, unless `optional=true`.

    ```sched
    mm = match("linalg.matmul")
    tile(mm, [8, 16, 4])
    require producer(mm, 2) == match("linalg.fill")
    ```
    """
    producers = []
    for member in op.members():
        if not 0 <= operand < len(member.operands):
            cause = checks.out_of_range(member.name, len(member.operands), "operand", operand)
            raise Refusal(cause, context.quote(member))
        makers = dataflow.producers(member, member.operands[operand])
        if not makers and not optional:
            raise Refusal(f"no op computes operand {operand}", context.quote(member))
        producers += makers
    return context.tracker.handle(sorted(producers, key=ops.SOURCE_ORDER))


@statement(
    "consumers", Parameter("op", Kind.OP | Kind.BUFFER), _OPTIONAL, returns=Kind.OP, query=True
)
def consumers(context: TransformContext, op: Handle, optional: bool = False) -> Handle:
    """Returns the ops that use the results of `op`, in source order.

    It looks through slices, casts, reshapes and loops. On buffers, the consumers are the later ops
    that read the same allocation or argument. Finding none is an error, unless `optional=true`.

    ```sched
    require consumers(match("linalg.fill")) == match("linalg.matmul")
    ```
    """
    members = op.members()
    users = {user for member in members for user in dataflow.consumers(member)} - set(members)
    if not users and not optional:
        raise Refusal("no op uses the result", context.quote(members[0]))
    return context.tracker.handle(sorted(users, key=ops.SOURCE_ORDER))


@statement("enclosing_loop", Parameter("op", Kind.HANDLE), _LEVEL, returns=Kind.LOOP, query=True)
def enclosing_loop(context: TransformContext, op: Handle, level: int = 1) -> Handle:
    """Returns the innermost `scf.for` around each op. `level=2` gives the next one out, and so on.

    If there are too few of those, loops of [every form](language.md#loops) are counted.

    ```sched
    mm = match("linalg.matmul")
    i, j = tile(mm, [8, 16])
    require enclosing_loop(mm) == j and enclosing_loop(mm, 2) == i
    ```
    """
    loops = []
    for member in op.members():
        around = default_loops(member, level)
        if not 1 <= level <= len(around):
            cause = f"there is no level {level}, as the op is inside {counted(len(around), 'loop')}"
            raise Refusal(cause, context.quote(member))
        loops.append(around[level - 1])
    return context.tracker.handle(sorted(loops, key=ops.SOURCE_ORDER))
