"""`producer`, `consumers` and `enclosing_loop`."""

from ...analysis import dataflow
from ...ir import ops
from ...ir.handles import Handle
from ...ir.loop import loops_around
from ...language.kinds import Kind, Parameter
from ...support.errors import Refusal, counted
from ...transforms.context import TransformContext
from .declaration import statement


@statement(
    "producer",
    Parameter("op", Kind.OP),
    Parameter("operand", Kind.INTEGER),
    Parameter("optional", Kind.BOOLEAN, optional=True),
    returns=Kind.OP | Kind.BUFFER,
)
def producer(context: TransformContext, op: Handle, operand: int, optional: bool = False) -> Handle:
    """Returns the op that computes an operand of `op`. Operands count from 0, inputs first.

    It looks through slices, casts, reshapes and loops. On buffers, it is the last op before `op`
    that writes the same allocation or argument. An operand that no op computes is an error, unless
    `optional=true`.

    ```sched
    mm = match("linalg.matmul")
    tile(mm, [8, 16, 4])
    require producer(mm, 2) == match("linalg.fill")
    ```
    """
    found = []
    for member in op.members():
        if not 0 <= operand < len(member.operands):
            cause = f"{member.name} has {counted(len(member.operands), 'operand')}, from 0"
            raise Refusal(cause, context.quote(member))
        makers = dataflow.producers(member, member.operands[operand])
        if not makers and not optional:
            raise Refusal(f"no op computes operand {operand}", context.quote(member))
        found += makers
    return context.tracker.handle(sorted(found, key=ops.SOURCE_ORDER))


@statement(
    "consumers",
    Parameter("op", Kind.OP | Kind.BUFFER),
    Parameter("optional", Kind.BOOLEAN, optional=True),
    returns=Kind.OP,
)
def consumers(context: TransformContext, op: Handle, optional: bool = False) -> Handle:
    """Returns the ops that use what `op` computes, in source order.

    It looks through slices, casts, reshapes and loops. On buffers, they are the later ops that read
    the same allocation or argument. If there are none, it is an error, unless `optional=true`.

    ```sched
    require consumers(match("linalg.fill")) == match("linalg.matmul")
    ```
    """
    members = op.members()
    found = {user for member in members for user in dataflow.consumers(member)} - set(members)
    if not found and not optional:
        raise Refusal("no op uses the result", context.quote(members[0]))
    return context.tracker.handle(sorted(found, key=ops.SOURCE_ORDER))


@statement(
    "enclosing_loop",
    Parameter("op", Kind.HANDLE),
    Parameter("level", Kind.INTEGER, optional=True),
    returns=Kind.LOOP,
)
def enclosing_loop(context: TransformContext, op: Handle, level: int = 1) -> Handle:
    """Returns the `scf.for` around each op: the innermost, or with `level=2` the next, and so on.

    ```sched
    mm = match("linalg.matmul")
    i, j = tile(mm, [8, 16])
    require enclosing_loop(mm) == j and enclosing_loop(mm, 2) == i
    ```
    """
    found = []
    for member in op.members():
        around = loops_around(member)
        if not 1 <= level <= len(around):
            cause = f"there is no level {level}, as the op is inside {counted(len(around), 'loop')}"
            raise Refusal(cause, context.quote(member))
        found.append(around[level - 1])
    return context.tracker.handle(sorted(found, key=ops.SOURCE_ORDER))
