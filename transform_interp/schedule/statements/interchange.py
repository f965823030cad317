"""`interchange` swaps two loops, or permutes the dimensions of a linalg op."""

from mlir import ir

from ...analysis import dependence, effects
from ...analysis.constraints import Execution
from ...analysis.independence import dependence_across
from ...ir import ops
from ...ir.handles import Handle
from ...ir.loop import Loop
from ...ir.structured import Structured
from ...language.kinds import Kind, Parameter
from ...support.errors import Refusal
from ...transforms.context import TransformContext
from ...transforms.pipelining.plan import KeepNested
from ...transforms.rewriting import generics, loops
from . import checks
from .declaration import statement

_INNER = Parameter("inner", Kind.LIST | Kind.LOOP, Kind.INTEGER)


@statement("interchange", Parameter("outer", Kind.OP | Kind.LOOP), _INNER)
def interchange(context: TransformContext, outer: Handle, inner: Handle | list[int]) -> None:
    """Swaps two loops or, given an op and a list, reorders the op's dimensions.

    `interchange(op, order)` makes a `linalg.generic` whose dimension `n` is the old `order[n]`. It
    refuses to reorder a reduction whose result depends on the order.

    In `interchange(outer, inner)`, `inner` must be directly inside `outer`, with only views and
    arithmetic between them, and its bounds may not depend on `outer`. It refuses if the swap would
    reorder two accesses that may touch the same element, and names both. On tensors it is recorded,
    and carried out by `bufferize`.

    Handles: `op` names the generic. A loop's handle follows its induction variable, so after the
    swap `outer` names the inner loop.

    ```sched
    mm = match("linalg.matmul")
    i, j = tile(mm, [8, 16])
    interchange(mm, [0, 2, 1])        # within a tile: rows, then K, then columns
    interchange(i, j)                 # for j: for i
    bufferize()
    require enclosing_loop(i) == j
    ```
    """
    if isinstance(inner, list):
        for member in checks.structured_ops(context, outer):
            _reorder(context, Structured(member), [int(dimension) for dimension in inner])
        return
    checks.loops(context, outer, "outer")
    for member in checks.loops(context, inner, "inner") if context.on_tensors else []:
        context.tracker.note(member, KeepNested())

    fix = "interchange before fusing or staging"
    if context.on_tensors:
        fix = "on tensors the swap waits for bufferize(), and comes after a later fuse or stage; "
        fix += "write bufferize() before those, or tile the loops in the wanted order"

    def directive() -> None:
        named = set(checks.loops(context, outer, "outer"))
        for member in checks.loops(context, inner, "inner"):
            if not loops.is_or_remainder_of(context.tracker, member.parent, named):
                raise Refusal("'inner' is not directly inside 'outer'", context.quote(member))
            with context.building_for(member):
                _swap(context, Loop(member.parent), Loop(member), fix)

    context.on_buffers(directive)


def _reorder(context: TransformContext, linalg: Structured, order: list[int]) -> None:
    checks.permutation(order, range(linalg.rank), "the op's dimensions")
    linalg = checks.ready_for_order(context, linalg, [(d, 1) for d in order])
    position = [order.index(dimension) for dimension in range(linalg.rank)]
    for op in ops.walk(linalg.op):
        if op.name == "linalg.index":
            old = op.attributes["dim"]
            op.attributes["dim"] = ir.IntegerAttr.get(old.type, position[old.value])
    maps = [generics.substituted(map_, linalg.rank, position) for map_ in linalg.maps]
    with ir.InsertionPoint(linalg.op), linalg.op.location:
        new = generics.rebuilt(context.tracker, linalg, linalg.operands, maps)
        generics.supersede(context.tracker, linalg.op, list(new.results))


def _swap(context: TransformContext, outer: Loop, inner: Loop, fix: str) -> None:
    """`fix` is the advice for when work lies between the loops."""
    between = [op for op in ops.children(outer.body)[:-1] if op != inner.op]
    for loop in (outer, inner):
        checks.rearrangeable_loop(context, loop)
    for op in between:
        if effects.accesses(op) or op.name in ops.ALLOCATIONS:
            cause = f"{op.name} lies between the loops"
            raise Refusal(cause, context.quote(op), fix=fix)
    if not all(loops.hoist_operand(inner.op, number, outer.op) for number in range(3)):
        raise Refusal("the inner loop's bounds depend on the outer loop", context.quote(inner.op))

    def swapped(first: Execution, second: Execution) -> str:
        later = dependence.later(outer)(first, second)
        return f"{later} and {dependence.later(inner)(second, first)}"

    if hazard := dependence_across(context.aliasing(outer.op), outer.op, lambda *_: swapped):
        cause = "iterations that the swap would reorder may touch the same memory"
        raise Refusal(cause, *context.quote_hazard(*hazard))
    inner.op.move_before(outer.op)
    work = ops.children(inner.body)[:-1]
    outer.op.move_before(inner.terminator)
    for op in work:
        op.move_before(outer.terminator)
