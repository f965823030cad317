"""`hoist` moves loop-invariant writes out of a loop."""

from functools import reduce

from mlir import ir
from mlir.dialects import arith

from ...analysis import effects
from ...analysis.traps import may_trap
from ...ir import ops
from ...ir.handles import Handle
from ...ir.loop import Loop, loops_around
from ...language.kinds import Kind, Parameter
from ...support.errors import Refusal
from ...transforms.context import TransformContext
from ...transforms.loop_forms.conversion import convert_loops_around
from ...transforms.loop_forms.early_exits import is_guard
from ...transforms.pipelining.ring import erase_deallocations
from ...transforms.rewriting import build, loops
from . import checks
from .declaration import statement


@statement("hoist", Parameter("op", Kind.OP | Kind.BUFFER), Parameter("out_of", Kind.LOOP))
def hoist(context: TransformContext, op: Handle, out_of: Handle) -> None:
    """Moves loop-invariant ops in front of a loop, so that they run once.

    Given a buffer, such as a staged one or a pad, it moves the ops that write the buffer. The
    views, arithmetic and allocations that the ops need move with them. The ops are skipped if the
    loop has no iterations. It refuses an op that depends on the iteration, or that shares memory
    with the rest of the loop so that moving it could change the result. On tensors it is recorded,
    and carried out by `bufferize`.

    Handles: all stay valid.

    ```sched
    mm = match("linalg.matmul")
    i, j = tile(mm, [8, 16])
    a = stage(mm, operand=0, at=j)    # the same rows of A for every j
    hoist(a, out_of=j)
    bufferize()
    require enclosing_loop(a) == i
    ```
    """
    checks.loops(context, out_of, "out_of")

    def directive() -> None:
        named, members = set(checks.loops(context, out_of, "out_of")), op.members()
        writers = [writer for given in members for writer in _writers(given)]
        convert_loops_around(context, writers, lambda o: not named.isdisjoint(ops.ancestors(o)))
        groups: dict[tuple[ir.Operation, ir.Block], list[ir.Operation]] = {}
        for member in (writer for given in op.members() for writer in _writers(given)):
            for loop in reversed(loops_around(member)):
                if loops.is_or_remainder_of(context.tracker, loop, named):
                    groups.setdefault((loop, member.block), []).append(member)
                    break
        for (loop, _), group in groups.items():
            with context.building_for(group[0]):
                _hoist(context, loop, sorted(set(group), key=ops.SOURCE_ORDER))

    context.on_buffers(directive)


def _writers(op: ir.Operation) -> list[ir.Operation]:
    if op.name not in ops.ALLOCATIONS:
        return [op]
    views = set(effects.views_of(op.result))
    users = (user for user in effects.buffer_users(op.result) if user.name != "memref.dealloc")
    accesses = (access for user in users for access in effects.own_accesses(user))
    writers = dict.fromkeys(a.op for a in accesses if a.writes and a.buffer in views)
    if not loops_around(op):
        return list(writers)
    # A tiled writer moves together with its loops, up to the block that allocates the buffer.
    return [ops.ancestor_in(op.block, writer) or writer for writer in writers]


def _hoist(context: TransformContext, loop: ir.Operation, group: list[ir.Operation]) -> None:
    checks.no_copies_in_flight(context, loop)
    crossed = [around for around in ops.ancestors(group[0]) if ops.contains(loop, around)]
    # A loop that exits early runs its work at least once if its flag starts out true.
    guards = [op for op in crossed if is_guard(op)]
    first_flags = [op.parent.operands[ops.position(op.operands[0]) + 2] for op in guards]
    crossed = [op for op in crossed if op not in guards]
    if blocker := next((op for op in crossed if op.name != "scf.for"), None):
        cause = f"the op is inside {blocker.name}, so it may not run at all"
        raise Refusal(cause, context.quote(blocker))
    needed = [*first_flags, *(value for op in group for value in ops.captured(op))]
    needed += [bound for op in crossed for bound in list(op.operands)[:3]]
    dependencies = _dependencies(context, loop, needed, group)
    _check_memory(context, loop, group)
    if any(len(op.results) for op in group):
        cause = "only ops that write memory, and have no result, can be hoisted"
        raise Refusal(cause, context.quote(group[0]))
    for op in dependencies:
        op.move_before(loop)
        if op.name in ops.ALLOCATIONS:
            erase_deallocations(context.tracker, op)
    with ir.InsertionPoint(loop):
        min_trip_count = build.minimum(*(loops.trip_count(Loop(op)) for op in crossed))
        is_entered = build.compare("ne", min_trip_count, build.constant(0))
        with build.only_if(reduce(arith.andi, first_flags, is_entered)):
            for op in group:
                build.move_here(op)


def _dependencies(
    context: TransformContext, loop: ir.Operation, values: list[ir.Value], group: list[ir.Operation]
) -> list[ir.Operation]:
    """The ops in `loop` that compute `values`. Refuses any that is not loop-invariant."""
    makers: set[ir.Operation] = set()
    for value in values:
        maker = ops.producer(value)
        if not ops.defined_inside(value, loop) or maker in makers:
            continue
        if maker is None or effects.accesses(maker) or maker.name == ops.SLOT or may_trap(maker):
            cause = "the op is not loop-invariant: it may do something else in each iteration"
            culprit = context.quote(maker or ops.scope(value), "because of")
            raise Refusal(cause, context.quote(group[0]), culprit)
        makers.add(maker)
        values += ops.captured(maker)
    return sorted(makers, key=ops.SOURCE_ORDER)


def _check_memory(context: TransformContext, loop: ir.Operation, group: list[ir.Operation]) -> None:
    aliasing, hoisted = context.aliasing(loop), [a for op in group for a in effects.accesses(op)]
    others = [
        access
        for access in effects.accesses(loop)
        if access.op.name != "memref.dealloc"
        and not any(ops.contains(op, access.op) for op in group)
    ]
    # The other ops may only read what the group writes, and only after the group.
    disturbing = [a for a in others if a.writes or ops.compare_order(a.op, group[-1]) < 0]
    hazard = aliasing.first_conflict(hoisted, disturbing)
    # Repeating the group must change nothing, so it may read back only buffers made in the loop.
    for access in (a for a in hoisted if a.reads and not hazard):
        allocations = [root.allocation for root in aliasing.roots(access.buffer)]
        if not all(op is not None and ops.contains(loop, op) for op in allocations):
            hazard = hazard or aliasing.first_conflict([access], hoisted)
    if hazard:
        cause = "the op's memory changes from one iteration to the next"
        raise Refusal(cause, *context.quote_hazard(*hazard))
